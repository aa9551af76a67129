/* life.h - starting the planner on a session, changing that for another, and ending. */
#ifndef PLANNER_LIFE_H
#define PLANNER_LIFE_H

#include "planner/planner.h"

/*
 * Call once its session has been begun, with out set if it runs a script. Only
 * an interactive one has a worker, and keeps unsaved work.
 */
int planner_start(struct planner *planner, const struct repertoire *repertoire, bool interactive,
		  struct error *err);
/* Finishes what was typed, and keeps unsaved work unless the user declined to. */
void planner_release(struct planner *planner);

/* Takes session in place of its own, with all that goes with that. */
int planner_adopt(struct planner *planner, struct session *session, struct error *err);

#endif
