/* coverage.h - what share of each block a zone covers. */
#ifndef GRID_COVERAGE_H
#define GRID_COVERAGE_H

#include "grid/grid.h"
#include "world/features.h"

/* Less than this is rounding, not overlap. */
#define COVERAGE_TRACE 1e-5F

struct coverage {
	struct box blocks;
	int level;
	float *shares;
};

/* Measures only the blocks in within. Release it with free(shares). */
struct coverage coverage_of(const struct grid *grid, const struct zone *zone, struct box within);

static inline float *
coverage_slot(const struct coverage *coverage, int x, int y)
{
	const struct box box = coverage->blocks;

	return coverage->shares + (ptrdiff_t)(y - box.y0) * (box.x1 - box.x0) + (x - box.x0);
}

static inline float
coverage_at(const struct coverage *coverage, struct cell block)
{
	float share;

	if (block.level != coverage->level || !box_holds(coverage->blocks, block.x, block.y))
		return 0;
	share = *coverage_slot(coverage, block.x, block.y);
	return share < COVERAGE_TRACE ? 0 : fminf(share, 1);
}

#endif
