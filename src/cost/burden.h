/* burden.h - what entering a cell adds, for each unit of cost on the level. */
#ifndef COST_BURDEN_H
#define COST_BURDEN_H

#include "cost/risk.h"

/* Indexed by WEIGHT_SLOPE, WEIGHT_WATER and WEIGHT_UNKNOWN. */
struct burdens {
	lanes parts[WEIGHT_COUNT];
};

INLINE struct burdens
burden_parts(const struct rules *rules, lanes slope, lanes water, lanes knowledge)
{
	return (struct burdens){{
		[WEIGHT_SLOPE] = slope * (float)(rules->weights[WEIGHT_SLOPE] / 90),
		[WEIGHT_WATER] = water * (float)rules->weights[WEIGHT_WATER],
		[WEIGHT_UNKNOWN] = (1 - knowledge) * (float)rules->weights[WEIGHT_UNKNOWN],
	}};
}

/* The same for one node below first_road. */
struct burdens burden_parts_at(const struct graph *graph, node_id node);

/* Whether any node could have a burden. */
bool burden_exists(const struct graph *graph);

/* Nodes in a row. slopes may be NULL, for none. */
struct span {
	node_id first;
	int count;
	const float *slopes;
};

/* Folds every part, and the risks at the rules' speed, into graph->burden. */
void burden_fold(struct graph *graph, struct span span);

/* What is left of a node's burden when its risks are to be taken at some time. */
float burden_without_risk(const struct graph *graph, node_id node);

#endif
