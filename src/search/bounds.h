/* bounds.h - the least that the rest of a journey can cost, at any time. */
#ifndef SEARCH_BOUNDS_H
#define SEARCH_BOUNDS_H

#include "cost/clock.h"
#include "search/query.h"

/* The speeds on offer. A journey keeps to one option, which may hold several. */
struct speed_options {
	int options, paces_each;
	struct pace paces[SPEED_CHOICES];
};

struct speed_options speed_options_for(const struct rules *rules);

/* For each option, what takes each node's penalty to the least that it can be; or NULL. */
struct least_penalties {
	float *of_option[SPEED_CHOICES];
};

struct least_penalties least_penalties_of(const struct clock *clock,
					  const struct speed_options *speeds, double earliest);
void least_penalties_release(struct least_penalties *penalties);

/* The least that it can cost from each node to one goal, within one range, at one option. */
struct bound_field {
	node_id to;
	struct disc range;
	int option;
	float *costs; /* as field_flip() holds them */
};

/* Searches that share a goal share its field. Zeroed, it is empty. */
struct bound_cache {
	ARRAY(struct bound_field) fields;
};

/* Lasts until the cache is released. least may be NULL. NULL if cancelled. */
const float *bounds_to_goal(struct bound_cache *cache, struct searcher *searcher,
			    struct query query, int option, const struct surcharge *least);
/* The same for just the nodes of one leg of a path. Release it with pages_free(). */
float *bounds_along(const struct graph *graph, const struct node_path *along, size_t leg,
		    const struct surcharge *least);
void bound_cache_release(struct bound_cache *cache);

#endif
