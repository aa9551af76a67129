/* loop.h - the planner at a terminal, from opening the map to quitting. */
#ifndef TERM_LOOP_H
#define TERM_LOOP_H

#include "app/session.h"

/* first is a command to run on opening, or NULL. */
int loop_run(const struct launch *launch, const char *first, struct error *err);

#endif
