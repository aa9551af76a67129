/*
 * graph.h - what a search sees: nodes, and what it costs to step between them.
 *
 * Nodes are the grid's blocks, then the lesser components of a coarse grid, then
 * the nodes of roads. Steps between blocks are not stored, but worked out from
 * a few layers; everything else is an arc.
 */
#ifndef COST_GRAPH_H
#define COST_GRAPH_H

#include "cost/passability.h"
#include "cost/terms.h"

enum step_kind {
	STEP_OPEN, /* across open country */
	STEP_ACCESS, /* between a road and the cell that it is in */
	STEP_ROAD,
	STEP_LINK,
};

/* One step, priced. Its whole cost is cost + flat * penalty. */
struct step {
	node_id from, to;
	node_id ground; /* the node whose penalty and risks apply */
	enum step_kind kind;
	float length, rise; /* metres */
	float base, height, friction, toll; /* the terms that cost adds up */
	float cost, flat, penalty;
	/* In still air it takes run over the speed chosen, but no less than least_seconds. */
	float run, least_seconds;
	const char *name; /* of a road or a link, or NULL */
};

/* One query's own change to the penalties: each becomes scale * itself + extra, or else 0. */
struct surcharge {
	float scale;
	const float *extra; /* for each node below first_road */
};

struct arc {
	struct step step;
	uint32_t next[2]; /* by direction: one more than the next arc's index */
};

enum search_direction { FORWARD, BACKWARD };

struct arcs {
	ARRAY(struct arc) all;
	/* By node and direction: one more than its first arc. Pages with none are never touched. */
	uint32_t (*first)[2];
	uint8_t *footings; /* a bit for each cell under a road or a link's end; or NULL */
	uint64_t *linked; /* a bit for each node with arcs; NULL if none has */
};

struct bounds {
	float least, most;
};

struct graph {
	const struct world *world;
	const struct rules *rules;
	struct grid grid;
	struct formula formula; /* for steps between blocks */
	node_id first_road, count;

	/* All that the search reads for a step between blocks. */
	uint8_t *moves, *leaps; /* leaps is NULL without knight's moves */
	const float *height, *friction; /* NULL where they change no cost */
	float *penalty; /* likewise */
	float slowdown; /* off roads, as the formula takes it */
	struct term_table terms;
	struct arcs arcs;

	/* For each node below first_road, or NULL; slope only on a coarse grid. */
	const float *layers[LAYER_COUNT];
	/* For each block, or NULL: after overrides and zones with no window. */
	float *risks[CHANNEL_COUNT];
	uint8_t *towns;

	struct bounds frictions, penalties; /* over open cells */
	float least_rate; /* no step between blocks costs less, for each metre */
	bool uniform; /* eight neighbours, no corners, and cost is length times that */
	bool symmetric; /* every step costs the same both ways */

	struct passability passability; /* at full resolution */
	struct coarse *coarse; /* otherwise */
	size_t changes_seen;
	/* No two graphs share either. version changes whenever any cost may have. */
	uint64_t identity, version;
};

enum graph_kind {
	GRAPH_STRATEGIC, /* on the grid that the settings ask for */
	GRAPH_TACTICAL, /* cell by cell */
	GRAPH_BREACH, /* cell by cell, with blocked ground open but very dear */
};

/* Borrows world and rules. */
int graph_new(const struct world *world, const struct rules *rules, enum graph_kind kind,
	      struct progress *progress, struct graph **out, struct error *err);
/* Accepts NULL. */
void graph_free(struct graph *graph);
/* Catches up with the world's edits, redoing only what they touched. */
void graph_refresh(struct graph *graph);

/* Whether the two kinds would be the same graph. */
bool graph_is_tactical(const struct grid_settings *grid, struct box extent);

/* NO_NODE where the cell cannot be entered. */
node_id graph_node_at(const struct graph *graph, struct cell cell);
bool graph_block_is_open(const struct graph *graph, node_id block);
/* The nearest road node that can be used, within reach cells; or NO_NODE. */
node_id graph_road_near(const struct graph *graph, struct vec at, int level, double reach);
/* In map cells. */
struct vec graph_position(const struct graph *graph, node_id node, int *level);
/* The block that a node lies in, as a node. */
node_id graph_home(const struct graph *graph, node_id node);
/* Where the grid takes a node to be: a component counts as at its block's centre. */
struct vec graph_nominal_position(const struct graph *graph, node_id node);
/* The node below first_road whose ground a node lies on. */
node_id graph_ground(const struct graph *graph, node_id node);
float graph_height(const struct graph *graph, node_id node);
/* Of a node below first_road. */
float graph_layer(const struct graph *graph, enum layer layer, node_id node);

static inline bool
graph_has_arcs(const struct graph *graph, node_id node)
{
	return graph->arcs.linked != NULL && (graph->arcs.linked[node / 64] >> node % 64 & 1) != 0;
}

/* One more than an arc's index, or 0 after the last. */
#define EACH_ARC(link, graph, node, direction) \
	for (uint32_t link = graph_has_arcs(graph, node) ? (graph)->arcs.first[node][direction] \
							 : 0; \
	     (link) != 0; (link) = (graph)->arcs.all.at[(link)-1].next[direction])

/* surcharge may be NULL. */
static inline float
step_total(const struct step *step, const struct surcharge *surcharge)
{
	return step->cost + step->flat * (surcharge != NULL
						  ? fmaxf(0, surcharge->scale * step->penalty +
								     surcharge->extra[step->ground])
						  : step->penalty);
}

/* The directions, knight's moves included, that lead out of a node. */
static inline unsigned
graph_moves(const struct graph *graph, node_id node)
{
	if (node >= graph->grid.lattice.count)
		return 0;
	return graph->moves[node] |
	       (graph->leaps != NULL ? (unsigned)graph->leaps[node] << DIR_KNIGHT : 0);
}

#endif
