/* penalty.h - what entering a cell adds, for each unit of cost on the level. */
#ifndef COST_PENALTY_H
#define COST_PENALTY_H

#include "cost/risk.h"

/* Indexed by WEIGHT_SLOPE, WEIGHT_WATER and WEIGHT_UNKNOWN. */
struct penalties {
	lanes parts[WEIGHT_COUNT];
};

INLINE struct penalties
penalty_parts(const struct rules *rules, lanes slope, lanes water, lanes knowledge)
{
	return (struct penalties){{
		[WEIGHT_SLOPE] = slope * (float)(rules->weights[WEIGHT_SLOPE] / 90),
		[WEIGHT_WATER] = water * (float)rules->weights[WEIGHT_WATER],
		[WEIGHT_UNKNOWN] = (1 - knowledge) * (float)rules->weights[WEIGHT_UNKNOWN],
	}};
}

/* The same for one node below first_road. */
struct penalties penalty_parts_at(const struct graph *graph, node_id node);

/* Whether any node could have a penalty. */
bool penalty_exists(const struct graph *graph);

/* Nodes in a row. slopes may be NULL, for none. */
struct span {
	node_id first;
	int count;
	const float *slopes;
};

/* Folds every part, and the risks at the rules' speed, into graph->penalty. */
void penalty_fold(struct graph *graph, struct span span);

/* What is left of a node's penalty when its risks are to be taken at some time. */
float penalty_without_risk(const struct graph *graph, node_id node);

#endif
