/* change.h - changing the session, and catching the planner up with it. */
#ifndef PLANNER_CHANGE_H
#define PLANNER_CHANGE_H

#include "planner/planner.h"

/* Runs change on the document, which is put back as it was if that fails. */
typedef int change_function(void *context, struct error *err);
int planner_change(struct planner *planner, const char *name, change_function *change,
		   void *context, struct error *err);

/* Catches up with the session after it has changed. */
int planner_refresh(struct planner *planner, struct error *err);
/* Reads another part of a huge map, if a leg from this cell needs it. */
int planner_cover(struct planner *planner, struct cell cell, struct error *err);

#endif
