/*
 * tile_kernel.h - bringing square windows of a field to their fixed point, one in each lane.
 *
 * The file is built once for each width of vector, and each build gives the same bits.
 */
#ifndef SEARCH_TILE_KERNEL_H
#define SEARCH_TILE_KERNEL_H

#include "cost/strides.h"

enum {
	WINDOW = 16, /* blocks along a side */
	TILE_GROUP = 16, /* the most that one call takes */
	TILE_SCRATCH_BYTES = 448 << 10,
	SIDE_COUNT = 8, /* of a window, with its corners, in the order of enum direction */
	FIELD_INFINITY = 0x7f800000,
};

/* All that stays the same through one search. */
struct tile_job {
	struct formula formula;
	struct step_layers layers;
	const uint8_t *moves, *leaps; /* the second may be NULL */
	ptrdiff_t stride;
	bool backward;
	/* As a grid has them, sixteen for each of its tiles of lengths. */
	const float *lengths;
	bool by_row, by_column; /* whether they vary so */
	int row_shift, column_shift, tiles_across;

	float *costs;
	const float *rival; /* the costs of a search from the other end, or NULL */
};

struct tile_visit {
	uint32_t tile, first; /* the second is the node at its top left */
	int x, y; /* of that, from the grid's own first block */
	int columns, rows; /* that lie within the grid */

	/* What came of it. */
	float lowered[SIDE_COUNT]; /* the least new cost on the edge that each neighbour shares */
	uint16_t improved[WINDOW]; /* a bit for each block */
	int reached, bettered; /* blocks that had no cost, and that had a higher one */
	float meeting_cost; /* given as the least known, and lowered */
	uint32_t meeting;
};

/*
 * The windows must not overlap. So many more follow them, which are fetched meanwhile. scratch
 * starts zeroed, on a cache line.
 */
typedef void tile_kernel(const struct tile_job *job, struct tile_visit *visits, int count,
			 int following, void *scratch);

tile_kernel tile_kernel_plain, tile_kernel_avx2, tile_kernel_avx512;

#endif
