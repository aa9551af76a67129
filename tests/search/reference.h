/*
 * reference.h - the slow and obvious way: every step in a list, priced one at a
 * time in doubles from the manual's formula, and searched with a plain heap.
 */
#ifndef TESTS_SEARCH_REFERENCE_H
#define TESTS_SEARCH_REFERENCE_H

#include "search/land.h"
#include "search/node_path.h"

/* Floats are summed along a way and in the Swiss polynomial, so a cost may be off by this. */
#define ROUNDING 8e-5

struct edge {
	node_id from, to;
	double cost;
	size_t next[2]; /* by direction: one more than the index of the next */
};

/* Nodes are numbered as in the land's graph. */
struct reference {
	const struct land *land;
	ARRAY(struct edge) edges;
	size_t *first[2];
	double *costs; /* from the last flood */
};

/* For roads, coarse grids and curved ground, only the prices are its own: not the steps. */
void reference_init(struct reference *reference, const struct land *land);
void reference_release(struct reference *reference);

struct flood {
	const node_id *sources;
	size_t count;
	enum search_direction direction;
	struct disc range; /* with no radius, for none */
};

void reference_flood(struct reference *reference, struct flood flood);
/* Infinite unless every step is one that exists. */
double reference_price(const struct reference *reference, const struct node_path *path);

static inline bool
costs_agree(double cost, double expected)
{
	return cost == expected ||
	       (!isinf(expected) && fabs(cost - expected) <= ROUNDING * expected + 1e-4);
}

#endif
