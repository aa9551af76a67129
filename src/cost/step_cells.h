/*
 * step_cells.h - the map's cells that a step needs to be open.
 *
 * Closures that come and go are judged by these, so that each is exactly as tight as a fixed one.
 */
#ifndef COST_STEP_CELLS_H
#define COST_STEP_CELLS_H

#include "cost/step.h"

enum { MOST_PAIRS = 8 };

/*
 * The step is barred when both cells of any pair are. A cell that it enters is a pair by itself.
 * Over open ground, the first is where it ends and the rest are passed on the way.
 */
struct step_cells {
	int count;
	struct cell pairs[MOST_PAIRS][2];
};

/* A step from a node to itself stands still. */
void step_cells(const struct graph *graph, const struct step *step, struct step_cells *cells);
/* For a move to a neighbour at full resolution. */
void move_cells(const struct graph *graph, struct cell from, struct cell to,
		struct step_cells *cells);
/* Whether a wall, or a zone that is closed for good, lies across it. */
bool road_is_stopped(const struct graph *graph, const struct road_edge *edge);

#endif
