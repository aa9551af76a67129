/* corridor.h - how much dearer than the best a route becomes by passing each cell. */
#ifndef PLAN_CORRIDOR_H
#define PLAN_CORRIDOR_H

#include "plan/cost_surface.h"

/*
 * Its costs are shares of the best route's through the stops, which are settled. The cell is passed
 * on whichever leg that costs least.
 */
int corridor_find(struct network network, struct searcher *searcher, const struct stop *stops,
		  size_t count, struct cost_surface *surface, struct error *err);

#endif
