/* step.h - single steps, for all who go more slowly than the search does. */
#ifndef COST_STEP_H
#define COST_STEP_H

#include "cost/graph.h"

struct arc;

enum step_kind {
	STEP_OPEN, /* across open country */
	STEP_ACCESS, /* between a road and the cell that it is in */
	STEP_ROAD,
	STEP_LINK,
};

struct step {
	node_id from, to;
	enum step_kind kind;
	float length, rise, ascent; /* metres; it may climb more than it rises */
	struct price price;
	float base, height, friction, toll; /* the terms that price.cost adds up */
	/* In still air it takes run over the speed chosen, but no less than least_seconds. */
	float run, least_seconds;
	const char *name; /* of a road or a link, or NULL */
	unsigned spared; /* the kinds of term that do not apply to it */
	int dir; /* of a step between blocks */
	const struct arc *arc; /* NULL for a step between blocks */
};

typedef ARRAY(struct step) step_array;

/* Gives a step whose length and rise are set its cost and its time, but no penalty. */
void step_price(const struct graph *graph, const struct formula *formula,
		const struct profile *profile, float friction, struct step *step);

/* Likewise up to eight over open ground, whose lengths and rises it sets too. */
void steps_price(const struct graph *graph, const struct strides *strides, struct step *steps,
		 int count);

/* A straight stretch of some way. */
struct segment {
	struct vec from, to; /* in map cells, among those that have been read */
	int level;
	float rise;
	enum structure structure;
};

/* Prices it over the cells that it crosses. The step has no nodes. */
struct step step_over(const struct graph *graph, const struct profile *profile,
		      struct segment segment);

/* The step along the straight line between two nodes, over open ground. */
struct step step_straight(const struct graph *graph, node_id from, node_id to, float least_length);
/* The step that an arc stands for. Only its ends, kind and source are read. */
struct step step_of_arc(const struct graph *graph, const struct arc *arc);

/* The step along a direction that graph_moves() allows. */
struct step step_along(const struct graph *graph, node_id from, int dir);
/* Overwrites steps with all of those; or with every one that leads out of a node. */
void steps_around(const struct graph *graph, node_id from, step_array *steps);
void steps_from(const struct graph *graph, node_id from, step_array *steps);
/* The cheapest step from one node to another. False if there is none. */
bool step_between(const struct graph *graph, node_id from, node_id to, struct step *step);

/* The way that a step is on, or NULL. */
const struct way *step_way(const struct graph *graph, const struct step *step);
/* Gives the two blocks that a knight's move passes through. False for any other step. */
bool step_crosses(const struct graph *graph, const struct step *step, node_id crossed[2]);

/* The part of its penalty that comes of some kinds of term; parts is as for terms_at(). */
float step_penalty(const struct graph *graph, const struct step *step, unsigned kinds,
		   float *parts);
/* Its whole cost; without its risks, if a clock is to supply those. surcharge may be NULL. */
float step_charged(const struct graph *graph, const struct step *step,
		   const struct surcharge *surcharge, bool with_risks);

/* How long it takes in still air. speed matters only where the search chooses it. */
static inline float
step_seconds(const struct step *step, double speed)
{
	return fmaxf(step->least_seconds, (float)(step->run / speed));
}

static inline float
step_total(const struct step *step)
{
	return price_total(step->price, NULL);
}

#endif
