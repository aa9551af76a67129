/* editing.h - what several commands and screens do to the document. */
#ifndef PLANNER_EDITING_H
#define PLANNER_EDITING_H

#include "planner/planner.h"

/* These are parts of a change. */
int planner_set_origin(struct planner *planner, struct stop stop, struct error *err);
int planner_edit(struct planner *planner, struct edit edit, struct error *err);
int planner_set(struct planner *planner, const char *key, struct value value, struct error *err);
/*
 * Adds the legs of a route to the plan, from its anchor, with the stops' names where they will do.
 */
int planner_extend(struct planner *planner, const struct route *route, const struct stop *stops,
		   struct error *err);

/* Empties the plan in hand. */
void planner_clear_plan(struct planner *planner, struct cell start);

/* The override on the block that holds a cell, or NULL. */
const struct override *planner_override_at(const struct planner *planner, struct cell cell);

void planner_say_difference(struct planner *planner, const char *what, const struct totals *was,
			    const struct totals *now);

#endif
