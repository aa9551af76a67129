/* edge_cache.h - the steps out of a node, kept ready to be taken at any time. */
#ifndef SEARCH_EDGE_CACHE_H
#define SEARCH_EDGE_CACHE_H

#include "cost/clock.h"

/* Up to eight steps. Each costs cost + flat * the penalty of its risks. */
struct exits {
	struct edge_batch batch;
	node_id to[LANE_COUNT];
	lanes cost, flat;
};

struct node_edges {
	node_id node;
	ARRAY(struct exits) exits;
	struct wait_state wait_state;
	/* What a second's wait here costs, if that never changes; else infinite. */
	float wait_rate;
};

/* A cache of fixed size: a node's outlook may be pushed out by another's. */
struct edge_cache {
	const struct clock *clock;
	struct node_edges **slots;
	step_array steps;
};

void edge_cache_init(struct edge_cache *cache, const struct clock *clock);
void edge_cache_release(struct edge_cache *cache);
/* Valid until the next call. */
const struct node_edges *edge_cache_get(struct edge_cache *cache, node_id node);

#endif
