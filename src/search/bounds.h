/* bounds.h - the least that the rest of a journey can cost, at any time. */
#ifndef SEARCH_BOUNDS_H
#define SEARCH_BOUNDS_H

#include "search/timed.h"

/* The speeds on offer. A journey keeps to one gear, which may hold several. */
struct gearbox {
	int gears, paces_a_gear;
	struct pace paces[SPEED_CHOICES];
};

struct gearbox gearbox_for(const struct rules *rules);

/* For each gear, the least burden that each node can have; NULL for the graph's. */
struct least_burdens {
	float *of_gear[SPEED_CHOICES];
};

struct least_burdens least_burdens_of(const struct clock *clock, const struct gearbox *gearbox,
				      double earliest);
void least_burdens_release(struct least_burdens *burdens);

/*
 * Fills bounds, which is zeroed and laid out by leg, then node, with costs to
 * the last leg's end as field_flip() holds them. False if cancelled.
 */
bool bounds_fill(struct searcher *searcher, const struct graph *graph,
		 const struct timed_request *request, float *bounds);

#endif
