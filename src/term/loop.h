/* loop.h - the planner at a terminal, from opening the map to quitting. */
#ifndef TERM_LOOP_H
#define TERM_LOOP_H

#include "session/session.h"

/* first has commands to run on opening. */
int loop_run(const struct launch *launch, word_list first, struct error *err);

#endif
