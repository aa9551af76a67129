/* graph_parts.h - the inside of a graph, for those that build it and search it. */
#ifndef COST_GRAPH_PARTS_H
#define COST_GRAPH_PARTS_H

#include "cost/access.h"
#include "cost/graph.h"
#include "cost/passability.h"

enum arc_kind {
	ARC_SPARE, /* not in use */
	ARC_CROSSING, /* between two components of a coarse grid */
	ARC_BREACH, /* over an obstacle, where blocked ground may be crossed */
	ARC_SEAM, /* between the two sides of a map of the whole world */
	ARC_ACCESS,
	ARC_ROAD,
	ARC_LINK,
};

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
	bool priced; /* or else they are still being listed, and will be priced together */
	uint32_t spare; /* one more than the index of the first that is not */
	/* For the nodes below first_road; NULL if none has any. Most pages are never touched. */
	struct arc_heads *heads;
	uint64_t *linked; /* a bit for each of those that has had an arc */
	ARRAY(struct arc_heads) road_heads;
	ARRAY(struct way_rules) ways;
	ARRAY(struct arc_heads) of_link; /* its own arcs, each way */
};

struct extremes {
	struct bounds frictions, penalties, drags;
};

/* Where the prices of some steps have changed: between blocks, or else of the arcs at a node. */
struct alteration {
	uint64_t after; /* the last version that had the old prices */
	struct box blocks;
	int level;
	node_id node; /* NO_NODE for blocks */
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
	float *own_friction; /* at full resolution, of a mode with tiles of its own; or NULL */
	float slowdown; /* off roads, as the formula takes it */
	float *drags; /* the share of that which each node's own ground adds; or NULL */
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
	/* Cost is length times that, no corners are cut, and routes may be found on eight
	 * neighbours. */
	bool uniform;
	bool any_angle; /* routes are straightened once they are found */
	bool symmetric; /* every step costs the same both ways */

	struct features widened; /* for a wide mode, the zones as its top left cell meets them */
	struct passability passability; /* at full resolution */
	struct coarse *coarse; /* otherwise */
	size_t changes_seen;
	/* No two graphs share either. version changes whenever any cost may have. */
	uint64_t identity, version;
	/* All that its latest refreshes did, for searches to catch up with. Oldest first. */
	ARRAY(struct alteration) alterations;
	uint64_t logged_since; /* the version that they start from; 0 while it is being built */
};

/* The penalty of blocked ground in a breach: a metre of it outweighs 10 km. */
#define BREACH_PENALTY 1e4F

/* Estimates of what is yet to be built: the layers once there is a grid, and then the arcs. */
double graph_layer_bytes(const struct graph *graph);
double graph_arc_bytes(const struct graph *graph);

/* Only its zones may be read. Their cells are those where the mode would touch them. */
static inline const struct features *
graph_features(const struct graph *graph)
{
	return graph->rules->mode->size > 1 ? &graph->widened : &graph->world->features;
}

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
