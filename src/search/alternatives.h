/* alternatives.h - routes that are nearly as cheap as the best, and really differ. */
#ifndef SEARCH_ALTERNATIVES_H
#define SEARCH_ALTERNATIVES_H

#include "search/query.h"

/* Under a clock: rewrites path with its times. Infinite if it cannot be taken. */
typedef double node_path_scorer(void *context, struct node_path *path);

struct choice_request {
	const struct query *legs;
	size_t leg_count;
	size_t wanted;
	struct alternative_settings limits;
	node_path_scorer *score; /* NULL to take the graph's own costs */
	void *context;
};

struct choices {
	size_t count;
	struct node_path paths[LIMIT_ALTERNATIVES];
	double costs[LIMIT_ALTERNATIVES];
};

/* choices holds the best route; adds what others exist, cheapest first. */
enum finding alternatives_find(struct searcher *searcher, const struct choice_request *request,
			       struct choices *choices);
void choices_release(struct choices *choices);

enum { ALTERNATIVES_BYTES = sizeof(uint16_t) + sizeof(float) }; /* for each node */

#endif
