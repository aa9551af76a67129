/*
 * components.h - the connected pieces of each block of cells.
 *
 * Run-based labelling with union-find. Rows are fed in one at a time, and earlier ones can be
 * dropped, so a map is labelled without ever being held whole.
 */
#ifndef GRID_COMPONENTS_H
#define GRID_COMPONENTS_H

#include "grid/grid.h"

#define NO_COMPONENT UINT32_MAX

/* Cells from x0 up to x1, counted from the row's start, of one component. */
struct run {
	int x0, x1;
	uint32_t component;
};

/* Two components, of different blocks, with a move between them. */
struct contact {
	uint32_t a, b;
	uint32_t next; /* one more than the index of b's previous contact */
};

struct components {
	int width;
	ARRAY(struct run) runs;
	ARRAY(size_t) row_ends;
	ARRAY(struct contact) contacts;
	/* For each draft component: its block, and what it turned out to be part of. */
	ARRAY(uint64_t) blocks;
	ARRAY(uint32_t) merged;
	ARRAY(uint32_t) newest; /* one more than its last contact's index */
	uint32_t count; /* of components, once finished */
	uint32_t *above; /* the draft component of each cell in the last row */
};

void components_init(struct components *components, int width);
void components_release(struct components *components);

struct component_row {
	const uint8_t *open; /* all ones for a cell that can be entered */
	const uint8_t *moves; /* a bit for each direction that leads out of a cell */
	const uint64_t *blocks; /* equal for the cells of one block */
};

/* Appends the row's runs, with draft components. Moves off the sides are ignored. */
void components_add_row(struct components *components, struct component_row row);

/* Numbers the components from 0, in merged, runs and contacts, each contact once. */
void components_finish(struct components *components);

/*
 * After components_finish(), forgets the first rows, and the first count components with their
 * contacts, and makes drafts of the rest. No later row may hold one that is forgotten.
 */
void components_resume(struct components *components, size_t rows, uint32_t count);

#endif
