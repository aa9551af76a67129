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

#include "cost/closure_labels.h"
#include "cost/graph_parts.h"

/* Where a node is drawn, in map cells: its own point that is nearest to its block's centre. */
struct site {
	node_id home;
	struct vec at;
};

enum block_state {
	BLOCK_SHUT,
	BLOCK_CENTRED, /* its node has the site that it would have if it were all open */
	BLOCK_DISPLACED,
};

/* Cells of one row, counted from the row's start, that do not belong to their block's node. */
struct stray_run {
	int x0, x1;
	node_id node; /* a lesser one, or NO_NODE */
};

/* Two nodes that touch, but not by a direction. */
struct crossing {
	node_id a, b;
};

/* What is true of most blocks is not stored, so that even the smallest need little memory. */
struct coarse {
	uint8_t *states; /* enum block_state */
	ARRAY(struct site) displaced; /* sorted by home */
	ARRAY(struct site) lesser;
	ARRAY(struct stray_run) strays;
	ARRAY(size_t) row_ends; /* among those */
	ARRAY(struct crossing) crossings;
	/* The moves that the last crossings stand for, each of which brushes a timed closure. */
	ARRAY(struct diagonal) diagonals;
	float *layers[LAYER_COUNT]; /* means over each node's cells */
	float *drags, *afloat; /* likewise */
	uint8_t *moves;
	float lowest, highest;
};

/* For qsort() and bsearch(), by home. */
int site_compare(const void *a, const void *b);

/* NULL on failure. */
struct coarse *coarse_new(const struct graph *graph, struct progress *progress, struct error *err);
void coarse_free(struct coarse *coarse);

/* NO_NODE where the cell cannot be entered. */
node_id coarse_node_at(const struct coarse *coarse, const struct grid *grid, struct cell cell);
/* Of a node below first_road. */
struct vec coarse_position(const struct coarse *coarse, const struct grid *grid, node_id node);

#endif
