/* grid.h - the lattice that routes follow, laid over a window of the map. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "world/raster.h"

/*
 * The eight cells round one, in reading order, so that the opposite of a direction
 * is 7 less it. Axial hexes use six of them. Knight's moves are a second eight.
 */
enum direction {
	DIR_NW,
	DIR_N,
	DIR_NE,
	DIR_W,
	DIR_E,
	DIR_SW,
	DIR_S,
	DIR_SE,
	DIR_KNIGHT,
	DIR_COUNT = 2 * LANE_COUNT,
};

extern const struct cell direction_offsets[DIR_COUNT];

/*
 * A "block" is a cell of the grid, in the grid's own columns and rows. At full
 * resolution those are the map's.
 */
struct grid {
	const struct georef *georef;
	struct box extent; /* map cells */
	struct lattice lattice;
	enum grid_shape shape;
	bool full;
	unsigned stencil; /* a bit for each direction in use */
	int32_t offsets[DIR_COUNT];
	int32_t crossed[2][LANE_COUNT]; /* the two blocks that each knight's move passes through */
	/* Block x,y has its centre at origin + x * across + y * down. */
	struct vec origin, across, down;
	double stride; /* map cells from one block to the next */
	double radius; /* of a hex, in metres */

	/* Step lengths in metres: two vectors for each tile of blocks. */
	lanes *lengths;
	bool varies;
	int row_shift, column_shift, tiles_across;
	float shortest[DIR_COUNT];
};

/* Whether the settings give a block for every cell of this window. */
bool grid_is_full(const struct grid_settings *settings, struct box extent);

/* Borrows ground. */
int grid_init(struct grid *grid, const struct georef *georef, const struct lattice *cells,
	      const struct grid_settings *settings, struct error *err);
void grid_release(struct grid *grid);

/* Those of its stencil that lead to a neighbour of a block: on staggered hexes, six. */
unsigned grid_directions_at(const struct grid *grid, struct cell block);

/* Whether its blocks are the map's cells, and are squares of one size. */
static inline bool
grid_is_even(const struct grid *grid)
{
	return grid->full && !grid->varies && !georef_is_staggered(grid->georef) &&
	       grid->shortest[DIR_E] == grid->shortest[DIR_S] &&
	       grid->shortest[DIR_NE] == grid->shortest[DIR_SE];
}

/* And whether each has just eight neighbours. */
static inline bool
grid_is_octile(const struct grid *grid)
{
	return grid_is_even(grid) && grid->stencil == 0xff;
}

/* The lengths of the sixteen steps out of a node. */
INLINE const lanes *
grid_lengths(const struct grid *grid, node_id node)
{
	struct cell block;
	int row, column;

	if (!grid->varies)
		return grid->lengths;
	block = lattice_cell(&grid->lattice, node);
	row = (block.y - grid->lattice.box.y0) >> grid->row_shift;
	column = (block.x - grid->lattice.box.x0) >> grid->column_shift;
	return grid->lengths + 2 * ((ptrdiff_t)row * grid->tiles_across + column);
}

/* Which of some directions, a bit for each, leads from a to b; or -1. */
static inline int
grid_direction(const struct grid *grid, unsigned among, node_id a, node_id b)
{
	for (unsigned left = among; left != 0; left &= left - 1)
		if (a + (node_id)grid->offsets[__builtin_ctz(left)] == b)
			return __builtin_ctz(left);
	return -1;
}

/* In map cells. */
static inline struct vec
grid_centre(const struct grid *grid, struct cell block)
{
	return vec_add(grid->origin,
		       vec_add(vec_scale(grid->across, block.x), vec_scale(grid->down, block.y)));
}

/* The block that a position in the window belongs to. */
struct cell grid_block(const struct grid *grid, struct vec at, int level);
/* The node of that block, for each cell of one row of the window. */
void grid_row_blocks(const struct grid *grid, int y, int level, node_id *nodes);
/* A square block's map cells, or those round the centre of a hex. */
struct box grid_core(const struct grid *grid, struct cell block);
/* Overwrites outline with a block's corners, in map cells. */
void grid_outline(const struct grid *grid, struct cell block, struct polygon *outline);
/* Holds every block that overlaps some map cells. */
struct box grid_blocks_over(const struct grid *grid, struct box cells);
/* Holds every map cell, in the window or not, that some blocks overlap. */
struct box grid_cells_under(const struct grid *grid, struct box blocks);

struct disc {
	struct vec centre; /* map cells */
	double radius; /* metres */
};

/* A radius of 0 or infinity is no limit. */
static inline bool
disc_limits(struct disc disc)
{
	return disc.radius > 0 && !isinf(disc.radius);
}

bool disc_holds(struct disc disc, const struct georef *georef, struct vec at);
/* Holds every block whose centre is in the disc. */
struct box grid_disc_bounds(const struct grid *grid, struct disc disc);
/* Those of one row exactly, as a box one block high. */
struct box grid_disc_row(const struct grid *grid, struct disc disc, int y);

#endif
