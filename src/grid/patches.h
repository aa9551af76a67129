/*
 * patches.h - the connected pieces of each block of cells.
 *
 * Rows are fed in one at a time and only their runs are kept, so a map can be
 * labelled without ever being held whole.
 */
#ifndef GRID_PATCHES_H
#define GRID_PATCHES_H

#include "grid/grid.h"

#define NO_PATCH UINT32_MAX

/* Cells from x0 up to x1, counted from the row's start, of one patch. */
struct run {
	int x0, x1;
	uint32_t patch;
};

/* Two patches, of different blocks, with a move between them. */
struct contact {
	uint32_t a, b;
	uint32_t next; /* one more than the index of b's previous contact */
};

struct patches {
	int width;
	ARRAY(struct run) runs;
	ARRAY(size_t) row_ends;
	ARRAY(struct contact) contacts;
	/* For each draft patch: its block, and what it turned out to be part of. */
	ARRAY(node_id) blocks;
	ARRAY(uint32_t) merged;
	ARRAY(uint32_t)
	newest; /* one more than the index of its last contact */
	uint32_t count; /* of patches, once finished */
	uint32_t *above; /* the draft patch of each cell in the last row */
};

void patches_init(struct patches *patches, int width);
void patches_release(struct patches *patches);

struct patch_row {
	const uint8_t *open; /* all ones for a cell that can be entered */
	const uint8_t *moves; /* a bit for each lane that leads out of a cell */
	const node_id *blocks;
};

/* Appends the row's runs, with draft patches. Moves off the sides are ignored. */
void patches_add_row(struct patches *patches, struct patch_row row);

/* Numbers the patches from 0, in merged, runs and contacts, each contact once. */
void patches_finish(struct patches *patches);

/* row counts those that were added. NO_PATCH for a cell that is not open. */
uint32_t patches_at(const struct patches *patches, size_t row, int x);

#endif
