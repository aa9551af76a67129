/* itinerary.h - a route told as directions. */
#ifndef PLAN_ITINERARY_H
#define PLAN_ITINERARY_H

#include "plan/route.h"
#include "plan/stop.h"

struct direction_line {
	double time, distance; /* when and where it begins */
	struct cell cell;
	char text[320];
};

typedef ARRAY(struct direction_line) itinerary;

/*
 * Appends the few lines that a person would write: one for each long stretch of a way, each link,
 * wait and arrival. stops holds one more than there are legs.
 */
void itinerary_add(itinerary *lines, const struct route *route, const struct stop *stops,
		   struct network network);

/* Whether the directions say more than a table of legs would. */
bool route_has_directions(const struct route *route);

#endif
