/*
 * terms.h - the terms of a cost, and the table of those that belong to a cell.
 *
 * A cell's penalty is what entering it adds for each unit of cost on the level. It is the sum of
 * the table's rows, and the search, the breakdown and the panels all get it from here.
 */
#ifndef COST_TERMS_H
#define COST_TERMS_H

#include "cost/rules.h"

/* The first terms are the weights, in their order. */
enum term {
	TERM_CHANNEL = WEIGHT_COUNT, /* and one more for each later channel */
	TERM_LINKS = TERM_CHANNEL + CHANNEL_COUNT,
	TERM_WAIT,
	TERM_OWN, /* and one more for each later one of cost.terms */
	TERM_COUNT = TERM_OWN + LIMIT_TERMS,
};

/* A stale leg may have a term that the settings no longer do, which then goes by its number. */
const char *term_name(const struct settings *settings, int term);

/* Bits, so that several kinds can be asked for at once. */
enum term_kind {
	TERMS_TERRAIN = 1, /* of the ground itself */
	TERMS_KNOWLEDGE = 2,
	TERMS_RISK = 4, /* these are the block's, and a clock changes them */
	TERMS_OWN = 8,
	TERMS_ALL = 15,
};

/* It adds weight * min(gain * (value - origin), ceiling). */
struct cell_term {
	int term;
	enum term_kind kind;
	const float *values; /* by node; NULL for slopes that are worked out from the heights */
	float origin, gain, ceiling, weight;
};

/* Holds only the terms that can be other than zero on one graph. */
struct term_table {
	int count;
	struct cell_term rows[TERM_COUNT];
};

struct graph;

/* Fills graph->terms, once it has its layers and risks. */
void terms_gather(struct graph *graph);

/* Nodes in a row. slopes may be NULL if no term needs them. */
struct span {
	node_id first;
	int count;
	const float *slopes;
};

/* Sums every term into graph->penalty. */
void terms_fold(struct graph *graph, struct span span);

/*
 * The sum of some kinds of term at a node below first_road. Unless parts is NULL, each term times
 * share is also added to its place there.
 */
float terms_at(const struct graph *graph, node_id node, unsigned kinds, float share, float *parts);

#endif
