/* edge_cache.h - the steps out of a node, kept ready to be taken at any time. */
#ifndef SEARCH_EDGE_CACHE_H
#define SEARCH_EDGE_CACHE_H

#include "cost/clock.h"

/* Up to eight steps. Each costs cost + flat * the penalty of its risks. */
struct exits {
	struct edge_batch batch;
	node_id to[LANE_COUNT];
	lanes cost, flat;
	lanes effort; /* seconds, at the usual speed and in still air */
};

struct node_edges {
	node_id node;
	ARRAY(struct exits) exits;
	struct wait_state wait_state;
};

/* A cache of fixed size: a node's edges may be pushed out by another's. */
struct edge_cache {
	const struct clock *clock;
	const struct surcharge *surcharge; /* or NULL */
	struct node_edges **slots;
	node_id count; /* of those */
	step_array steps;
};

void edge_cache_init(struct edge_cache *cache, const struct clock *clock,
		     const struct surcharge *surcharge);
void edge_cache_release(struct edge_cache *cache);
/* Valid until the next call. */
const struct node_edges *edge_cache_get(struct edge_cache *cache, node_id node);

#endif
