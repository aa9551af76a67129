/* trail.h - what a search finds: the nodes of a way, in order. */
#ifndef SEARCH_TRAIL_H
#define SEARCH_TRAIL_H

#include "cost/step.h"

/* When a node is left, after any wait there, and how fast. */
struct departure {
	double time;
	float speed;
};

/* Zeroed, it is empty. */
struct trail {
	ARRAY(node_id) nodes;
	ARRAY(struct departure)
	departures; /* one a node, or none with no clock */
	ARRAY(size_t) arrivals; /* the index of each leg's last node */
};

void trail_clear(struct trail *trail);
void trail_release(struct trail *trail);
/* Turns round the nodes from index first on. */
void trail_reverse(struct trail *trail, size_t first);
/* Adds a trail that starts where this one ends, as further legs. */
void trail_append(struct trail *trail, const struct trail *more);

struct measure {
	double cost, length, flat, seconds;
};

/* With no regard to the clock. */
struct measure trail_measure(const struct graph *graph, const struct trail *trail);

#endif
