/* step.h - single steps, for all who go more slowly than the search does. */
#ifndef COST_STEP_H
#define COST_STEP_H

#include "cost/graph.h"

typedef ARRAY(struct step) step_array;

/* Gives a step whose length and rise are set its cost and its time, but no penalty. */
void step_price(const struct graph *graph, const struct formula *formula,
		const struct profile *profile, float friction, struct step *step);

/* An unpriced step along the straight line between two nodes. */
struct step step_straight(const struct graph *graph, node_id from, node_id to, enum step_kind kind);
/* Prices such a step as its kind, and the ground at its ends, require. */
void step_price_across(const struct graph *graph, struct step *step);

/* The step along a direction that graph_moves() allows. */
struct step step_along(const struct graph *graph, node_id from, int dir);
/* Overwrites steps with all that lead out of a node. */
void steps_from(const struct graph *graph, node_id from, step_array *steps);
/* The cheapest step from one node to another. False if there is none. */
bool step_between(const struct graph *graph, node_id from, node_id to, struct step *step);

/* The part of its penalty that comes of some kinds of term; parts is as for terms_at(). */
float step_penalty(const struct graph *graph, const struct step *step, unsigned kinds,
		   float *parts);
/* Its whole cost but for its risks, which a clock supplies. surcharge may be NULL. */
float step_total_without_risk(const struct graph *graph, const struct step *step,
			      const struct surcharge *surcharge);

/* How long it takes in still air. speed matters only where the search chooses it. */
static inline float
step_seconds(const struct step *step, double speed)
{
	return fmaxf(step->least_seconds, (float)(step->run / speed));
}

#endif
