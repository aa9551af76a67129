/*
 * coarse.h - a strategic grid that tells the truth about the map beneath it.
 *
 * Each block is split into the components that can be crossed without leaving it.
 * The largest is the block's node and the rest are extra nodes, and two nodes
 * are joined only where the full map has a step between their cells. So no
 * wall is crossed and no gap missed, however thin. The edge of a timed closure
 * parts components too, so that it shuts whole nodes and no more than its own cells.
 */
#ifndef COST_COARSE_H
#define COST_COARSE_H

#include "cost/graph.h"
#include "grid/components.h"

struct lesser_component {
	node_id home;
	struct vec at;
};

/* Two nodes that touch, but not by a direction. */
struct crossing {
	node_id a, b;
	/* The move that it stands for, if that brushes a timed closure; else zeroed. */
	struct cell diagonal[2];
};

struct coarse {
	struct components components;
	node_id *nodes; /* of each component */
	ARRAY(struct lesser_component) lesser;
	/* For each block: where its node is drawn, in map cells. */
	struct vec *centres;
	ARRAY(struct crossing) crossings;
	float *layers[LAYER_COUNT]; /* means over each node's cells */
	float *slowdowns, *afloat; /* likewise; the graph takes these over */
	uint8_t *moves;
	float lowest, highest;
};

/* NULL on failure. */
struct coarse *coarse_new(const struct graph *graph, struct progress *progress, struct error *err);
void coarse_free(struct coarse *coarse);

/* NO_NODE where the cell cannot be entered. */
node_id coarse_node_at(const struct coarse *coarse, const struct grid *grid, struct cell cell);

#endif
