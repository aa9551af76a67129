/* network.h - a graph with its clock: all that a search needs. */
#ifndef PLAN_NETWORK_H
#define PLAN_NETWORK_H

#include "cost/clock.h"

struct searcher;

/* Any thread may read it. */
struct network {
	const struct graph *graph;
	const struct clock *clock; /* NULL when nothing depends on time or speed */
	/* Steers the search, but is no part of a cost; or NULL. */
	const struct surcharge *surcharge;
};

#endif
