/*
 * graph.h - what a search sees: nodes, and what it costs to step between them.
 *
 * Nodes are the grid's blocks, then the lesser components of a coarse grid, then
 * the nodes of roads. Steps between blocks are not stored, but worked out from
 * a few layers; everything else is an arc.
 */
#ifndef COST_GRAPH_H
#define COST_GRAPH_H

#include "cost/access.h"
#include "cost/passability.h"
#include "cost/terms.h"

/* One query's own change to the penalties: each becomes scale * itself + extra, or else 0. */
struct surcharge {
	float scale;
	const float *extra; /* for each node below first_road */
};

/* What the search needs of a step's price. In all it costs cost + flat * penalty. */
struct price {
	float cost, flat, penalty;
	node_id ground; /* the node whose penalty and risks apply */
};

enum arc_kind {
	ARC_SPARE, /* not in use */
	ARC_CROSSING, /* between two components of a coarse grid */
	ARC_BREACH, /* over an obstacle, where blocked ground may be crossed */
	ARC_SEAM, /* between the two sides of a map of the whole world */
	ARC_ACCESS,
	ARC_ROAD,
	ARC_LINK,
};

enum search_direction { FORWARD, BACKWARD };

/* step_of_arc() gives the rest of what there is to know of one. */
struct arc {
	node_id from, to;
	struct price price;
	uint32_t next[2]; /* by direction: one more than the next arc's index */
	uint32_t source; /* the index of its crossing, road edge or link */
	enum arc_kind kind;
};

/* By direction: one more than the index of a node's first arc. */
struct arc_heads {
	uint32_t first[2];
};

struct arcs {
	ARRAY(struct arc) all;
	size_t count; /* of those in use */
	uint32_t spare; /* one more than the index of the first that is not */
	/* For the nodes below first_road; NULL if none has any. Most pages are never touched. */
	struct arc_heads *heads;
	uint64_t *linked; /* a bit for each of those that has had an arc */
	ARRAY(struct arc_heads) road_heads;
	ARRAY(struct way_rules) ways;
	ARRAY(struct arc_heads) of_link; /* its own arcs, each way */
};

enum graph_kind {
	GRAPH_STRATEGIC, /* on the grid that the settings ask for */
	GRAPH_TACTICAL, /* cell by cell */
	GRAPH_BREACH, /* cell by cell, with blocked ground open but very dear */
};

struct bounds {
	float least, most;
};

struct extremes {
	struct bounds frictions, penalties, slowdowns;
};

struct graph {
	const struct world *world;
	const struct rules *rules;
	enum graph_kind kind;
	struct grid grid;
	struct formula formula; /* for steps between blocks */
	node_id first_road, count;

	/* All that the search reads for a step between blocks. */
	uint8_t *moves, *leaps; /* leaps is NULL without knight's moves */
	const float *height, *friction; /* NULL where they change no cost */
	float *penalty; /* likewise */
	float slowdown; /* off roads, as the formula takes it */
	float *slowdowns; /* what each node's own ground multiplies that by; or NULL */
	float *afloat; /* the share of each node that is water, where that matters; or NULL */
	float bridge_friction; /* in the friction model, where nothing is free: the map's least */
	struct term_table terms;
	struct arcs arcs;

	/* For each node below first_road, or NULL; slope only on a coarse grid. */
	const float *layers[LAYER_COUNT];
	/* For each block, or NULL: after overrides and zones with no window. */
	float *risks[CHANNEL_COUNT];
	uint8_t *towns;

	struct extremes seen; /* over open cells */
	float least_rate; /* no step between blocks costs less, for each metre */
	bool uniform; /* eight neighbours, no corners, and cost is length times that */
	bool symmetric; /* every step costs the same both ways */

	struct passability passability; /* at full resolution */
	struct coarse *coarse; /* otherwise */
	size_t changes_seen;
	/* No two graphs share either. version changes whenever any cost may have. */
	uint64_t identity, version;
};

/* The penalty of blocked ground in a breach: a metre of it outweighs 10 km. */
#define BREACH_PENALTY 1e4F

/* Borrows world and rules. */
int graph_new(const struct world *world, const struct rules *rules, enum graph_kind kind,
	      struct progress *progress, struct graph **out, struct error *err);
/* Accepts NULL. */
void graph_free(struct graph *graph);
/* Redoes only what the world's changes touched. False if the graph must be made anew instead. */
bool graph_refresh(struct graph *graph);

/* Estimates of what is yet to be built: the layers once there is a grid, and then the arcs. */
double graph_layer_bytes(const struct graph *graph);
double graph_arc_bytes(const struct graph *graph);
/* As memory_check(), for a job on this graph. The error says how to make it smaller. */
int graph_check_memory(const struct graph *graph, double bytes, const char *job, struct error *err);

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
/* The node below first_road that a map cell belongs to, or else its block. */
node_id graph_ground_at(const struct graph *graph, struct cell cell);
/* Likewise, that whose ground a node lies on. */
node_id graph_ground(const struct graph *graph, node_id node);
float graph_height(const struct graph *graph, node_id node);
/* From one to the other; over water, nothing. */
float graph_rise(const struct graph *graph, node_id from, node_id to);
/* Of a node below first_road. */
float graph_layer(const struct graph *graph, enum layer layer, node_id node);

/* One more than the index of a node's first arc, or 0 if it has none. */
static inline uint32_t
graph_first_arc(const struct graph *graph, node_id node, enum search_direction direction)
{
	const struct arcs *arcs = &graph->arcs;

	if (node >= graph->first_road)
		return arcs->road_heads.at[node - graph->first_road].first[direction];
	return arcs->linked != NULL && (arcs->linked[node / 64] >> node % 64 & 1) != 0
		       ? arcs->heads[node].first[direction]
		       : 0;
}

static inline bool
graph_has_arcs(const struct graph *graph, node_id node)
{
	return (graph_first_arc(graph, node, FORWARD) | graph_first_arc(graph, node, BACKWARD)) !=
	       0;
}

/* NULL for 0. */
static inline const struct arc *
graph_arc(const struct graph *graph, uint32_t number)
{
	return number != 0 ? &graph->arcs.all.at[number - 1] : NULL;
}

/* Points arc at each one out of a node, or with BACKWARD into it. */
#define EACH_ARC(arc_, graph, node, direction) \
	for (const struct arc *(arc_) = graph_arc(graph, graph_first_arc(graph, node, direction)); \
	     (arc_) != NULL; (arc_) = graph_arc(graph, (arc_)->next[direction]))

/* surcharge may be NULL. */
static inline float
price_total(struct price price, const struct surcharge *surcharge)
{
	if (surcharge != NULL)
		price.penalty =
			fmaxf(0, surcharge->scale * price.penalty + surcharge->extra[price.ground]);
	return price.cost + price.flat * price.penalty;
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
