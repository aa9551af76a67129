/*
 * graph.h - what a search sees: nodes, and what it costs to step between them.
 *
 * Nodes are the grid's blocks, then the lesser components of a coarse grid, then
 * the nodes of roads. Steps between blocks are not stored, but worked out from
 * a few layers; everything else is an arc.
 */
#ifndef COST_GRAPH_H
#define COST_GRAPH_H

#include "cost/terms.h"
#include "grid/grid.h"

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

enum search_direction { FORWARD, BACKWARD };

enum graph_kind {
	GRAPH_STRATEGIC, /* on the grid that the settings ask for */
	GRAPH_TACTICAL, /* cell by cell */
	GRAPH_BREACH, /* cell by cell, with blocked ground open but very dear */
};

struct bounds {
	float least, most;
};

/* Borrows world and rules. */
int graph_new(const struct world *world, const struct rules *rules, enum graph_kind kind,
	      struct progress *progress, struct graph **out, struct error *err);
/* Accepts NULL. */
void graph_free(struct graph *graph);
/* Redoes only what the world's changes touched. False if the graph must be made anew instead. */
bool graph_refresh(struct graph *graph);

/* As memory_check(), for a job on this graph. The error says how to make it smaller. */
int graph_check_memory(const struct graph *graph, double bytes, const char *job, struct error *err);

const struct world *graph_world(const struct graph *graph);
const struct rules *graph_rules(const struct graph *graph);
const struct grid *graph_grid(const struct graph *graph);
/* It changes whenever any cost may have, and no two graphs share one. */
uint64_t graph_version(const struct graph *graph);

/* Whether each step costs just the seconds that it takes. */
bool graph_charges_time(const struct graph *graph);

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
bool graph_has_layer(const struct graph *graph, enum layer layer);
/* Of a node below first_road. */
float graph_layer(const struct graph *graph, enum layer layer, node_id node);

/* surcharge may be NULL. */
static inline float
price_total(struct price price, const struct surcharge *surcharge)
{
	if (surcharge != NULL)
		price.penalty =
			fmaxf(0, surcharge->scale * price.penalty + surcharge->extra[price.ground]);
	return price.cost + price.flat * price.penalty;
}

#endif
