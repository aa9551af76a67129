#include "grid/grid.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/line.h"

#define SQRT3 1.7320508075688772

enum {
	STENCIL_4 = 1 << DIR_N | 1 << DIR_W | 1 << DIR_E | 1 << DIR_S,
	STENCIL_HEX = STENCIL_4 | 1 << DIR_NE | 1 << DIR_SW,
	ONE_TILE = 30, /* a shift that leaves nothing */
};

const struct cell direction_offsets[DIR_COUNT] = {
	{-1, -1, 0}, {0, -1, 0}, {1, -1, 0},  {-1, 0, 0}, {1, 0, 0},   {-1, 1, 0},
	{0, 1, 0},   {1, 1, 0},	 {-1, -2, 0}, {1, -2, 0}, {-2, -1, 0}, {2, -1, 0},
	{-2, 1, 0},  {2, 1, 0},	 {-1, 2, 0},  {1, 2, 0},
};

static struct vec
extent_size(const struct grid *grid)
{
	return (struct vec){grid->extent.x1 - grid->extent.x0, grid->extent.y1 - grid->extent.y0};
}

bool
grid_is_full(const struct grid_settings *settings, struct box extent)
{
	return settings->shape == GRID_SQUARE &&
	       (settings->size.word != AMOUNT_NUMBER ||
		settings->size.quantity.value >=
			int_max(extent.x1 - extent.x0, extent.y1 - extent.y0));
}

static struct box
lay_squares(struct grid *grid, const struct grid_settings *settings)
{
	static const unsigned stencils[] = {STENCIL_4, 0xff, 0xffff, 0xffff};
	const struct vec size = extent_size(grid);
	const double longer = fmax(size.x, size.y);
	double share;
	int columns, rows;

	grid->stencil =
		stencils[georef_is_staggered(grid->georef) ? NEIGHBOURS_8 : settings->neighbours];
	grid->full = grid_is_full(settings, grid->extent);
	share = grid->full ? 1 : floor(settings->size.quantity.value) / longer;
	columns = int_max(1, (int)lround(size.x * share));
	rows = int_max(1, (int)lround(size.y * share));
	grid->across = (struct vec){size.x / columns, 0};
	grid->down = (struct vec){0, size.y / rows};
	grid->stride = 1 / share;
	grid->origin = vec_scale(vec_add(grid->across, grid->down), 0.5);
	if (grid->full)
		return grid->extent;
	grid->origin = vec_add(grid->origin, (struct vec){grid->extent.x0, grid->extent.y0});
	return (struct box){0, 0, columns, rows};
}

/* The first and last hexes of a row whose centres lie in the window. */
static int
first_hex(int row)
{
	return -(row / 2);
}

static int
last_hex(const struct grid *grid, int row)
{
	return int_floor(extent_size(grid).x / grid->across.x - row / 2.0 + 1e-9);
}

static int
lay_hexes(struct grid *grid, const struct grid_settings *settings, struct box *blocks,
	  struct error *err)
{
	const struct vec sides = georef_cell_sides(grid->georef), size = extent_size(grid);
	const double cell = georef_cell_size(grid->georef);
	const bool south_up = georef_is_south_up(grid->georef);
	const double least = fmax(sides.x, sides.y), most = size.x * sides.x / SQRT3;
	int rows;

	grid->radius = quantity_metres(settings->hex_radius.quantity, cell);
	if (grid->radius < least || grid->radius > most)
		return error_set(
			err,
			"hexes of %s do not suit this map; set grid.hex_radius between %s and %s",
			label_length(grid->radius).text, label_length(least).text,
			label_length(most).text);
	grid->stencil = STENCIL_HEX;
	grid->stride = SQRT3 * grid->radius / cell;
	grid->origin = (struct vec){grid->extent.x0, south_up ? grid->extent.y0 : grid->extent.y1};
	grid->across = (struct vec){SQRT3 * grid->radius / sides.x, 0};
	grid->down = (struct vec){grid->across.x / 2,
				  (south_up ? 1.5 : -1.5) * grid->radius / sides.y};
	rows = int_floor(size.y / fabs(grid->down.y) + 1e-9) + 1;
	*blocks = (struct box){first_hex(rows - 1), 0, last_hex(grid, 0) + 1, rows};
	return 0;
}

static void
measure_tile(struct grid *grid, struct vec centre, lanes *lengths)
{
	for (int dir = 0; dir < DIR_COUNT; dir++) {
		const struct vec step = vec_sub(grid_centre(grid, direction_offsets[dir]),
						grid->origin);
		/* Measured at the step's middle, it is the same both ways. */
		const struct vec middle = {grid->column_shift == ONE_TILE ? centre.x
									  : centre.x + step.x / 2,
					   centre.y + step.y / 2};
		const float length =
			(float)(grid->full && georef_is_staggered(grid->georef)
					? georef_cell_size(grid->georef)
					: metric_length(georef_metric(grid->georef, middle), step));

		lengths[dir / LANE_COUNT][dir % LANE_COUNT] = length;
		grid->shortest[dir] = fminf(grid->shortest[dir], length);
	}
}

static void
measure_steps(struct grid *grid)
{
	const struct box box = grid->lattice.box;
	/* The scale barely changes over 16 cells. */
	const int tile_shift = int_max(0, int_floor(log2(16 / grid->stride)));
	int tiles_down;

	grid->varies = grid->georef->samples != NULL;
	grid->row_shift = grid->varies ? 0 : ONE_TILE;
	grid->column_shift = ONE_TILE;
	if (grid->georef->varies_by_column)
		grid->row_shift = grid->column_shift = tile_shift;
	grid->tiles_across = ((box.x1 - box.x0 - 1) >> grid->column_shift) + 1;
	tiles_down = ((box.y1 - box.y0 - 1) >> grid->row_shift) + 1;
	grid->lengths = memory_new((size_t)grid->tiles_across * (size_t)tiles_down,
				   2 * sizeof(lanes));
	for (int dir = 0; dir < DIR_COUNT; dir++)
		grid->shortest[dir] = INFINITY;
	for (ptrdiff_t i = 0; i < (ptrdiff_t)grid->tiles_across * tiles_down; i++) {
		const int half = grid->georef->varies_by_column ? (1 << tile_shift) / 2 : 0;
		const struct cell block = {
			box.x0 + ((int)(i % grid->tiles_across) << grid->column_shift) + half,
			box.y0 + ((int)(i / grid->tiles_across) << grid->row_shift) + half, 0};

		measure_tile(grid, grid_centre(grid, block), grid->lengths + 2 * i);
	}
}

int
grid_init(struct grid *grid, const struct georef *georef, const struct lattice *cells,
	  const struct grid_settings *settings, struct error *err)
{
	struct box blocks;

	*grid = (struct grid){.georef = georef, .extent = cells->box, .shape = settings->shape};
	if (settings->shape == GRID_SQUARE)
		blocks = lay_squares(grid, settings);
	else if (lay_hexes(grid, settings, &blocks, err) < 0)
		return -1;
	grid->lattice = lattice_over(blocks, cells->levels);
	if (grid->lattice.count > LIMIT_MAP_CELLS)
		return error_set(err,
				 "the grid would have %zu cells, and the limit is %d; lower "
				 "grid.size, or raise grid.hex_radius",
				 grid->lattice.count, LIMIT_MAP_CELLS);
	for (int dir = 0; dir < DIR_COUNT; dir++)
		grid->offsets[dir] = (int32_t)(direction_offsets[dir].y * grid->lattice.stride +
					       direction_offsets[dir].x);
	for (int leap = 0; leap < LANE_COUNT; leap++) {
		const struct cell far = direction_offsets[DIR_KNIGHT + leap];

		grid->crossed[0][leap] = (int32_t)(far.y / 2 * grid->lattice.stride + far.x / 2);
		grid->crossed[1][leap] = grid->offsets[DIR_KNIGHT + leap] - grid->crossed[0][leap];
	}
	measure_steps(grid);
	return 0;
}

unsigned
grid_directions_at(const struct grid *grid, struct cell block)
{
	static const unsigned diagonals[][2] = {
		[STAGGER_ROWS] = {1 << DIR_NW | 1 << DIR_SW, 1 << DIR_NE | 1 << DIR_SE},
		[STAGGER_COLUMNS] = {1 << DIR_NW | 1 << DIR_NE, 1 << DIR_SW | 1 << DIR_SE}};
	const struct vec shift = georef_shift(grid->georef, cell_centre(block));

	return grid->full && georef_is_staggered(grid->georef)
		       ? STENCIL_4 | diagonals[grid->georef->stagger.axis][shift.x + shift.y > 0]
		       : grid->stencil;
}

void
grid_release(struct grid *grid)
{
	free(grid->lengths);
	grid->lengths = NULL;
}

/* Of count blocks across size cells, block i starts at cell i * size / count. */
static int
block_start(int block, int size, int count)
{
	return (int)((int64_t)block * size / count);
}

static int
block_holding(int cell, int size, int count)
{
	return (int)((((int64_t)int_clamp(cell, 0, size - 1) + 1) * count - 1) / size);
}

/* Hexes whose centres are off the map give their ground to the nearest on it. */
static struct cell
nearest_hex(const struct grid *grid, struct vec at, int level)
{
	const double row = (at.y - grid->origin.y) / grid->down.y;
	const double column = (at.x - grid->origin.x) / grid->across.x;
	struct cell nearest = {0};
	double least = INFINITY;

	for (int i = 0; i < 2; i++) {
		const int r = int_clamp(int_floor(row) + i, 0, grid->lattice.box.y1 - 1);
		const double along = column - r / 2.0;
		const int q = int_clamp(int_floor(along + 0.5), first_hex(r), last_hex(grid, r));
		const double square = (along - q) * (along - q) + 0.75 * (row - r) * (row - r);

		if (square < least) {
			least = square;
			nearest = (struct cell){q, r, level};
		}
	}
	return nearest;
}

struct cell
grid_block(const struct grid *grid, struct vec at, int level)
{
	const struct box extent = grid->extent, blocks = grid->lattice.box;
	const struct cell cell = cell_under(at, level);

	if (grid->shape == GRID_HEX)
		return nearest_hex(grid, at, level);
	return (struct cell){blocks.x0 + block_holding(cell.x - extent.x0, extent.x1 - extent.x0,
						       blocks.x1 - blocks.x0),
			     blocks.y0 + block_holding(cell.y - extent.y0, extent.y1 - extent.y0,
						       blocks.y1 - blocks.y0),
			     level};
}

static node_id
node_under(const struct grid *grid, struct cell cell)
{
	return lattice_node(&grid->lattice, grid_block(grid, cell_centre(cell), cell.level));
}

/* Blocks are convex, so cells between two of one block are of that block. */
static void
fill_between(const struct grid *grid, struct cell first, int count, node_id *nodes)
{
	const int half = count / 2;

	if (nodes[0] == nodes[count] || count == 1) {
		for (int i = 1; i < count; i++)
			nodes[i] = nodes[0];
		return;
	}
	nodes[half] = node_under(grid, (struct cell){first.x + half, first.y, first.level});
	fill_between(grid, first, half, nodes);
	first.x += half;
	fill_between(grid, first, count - half, nodes + half);
}

void
grid_row_blocks(const struct grid *grid, int y, int level, node_id *nodes)
{
	const struct box extent = grid->extent;
	const int width = extent.x1 - extent.x0;
	const struct cell first = {extent.x0, y, level};

	nodes[0] = node_under(grid, first);
	if (grid->shape == GRID_HEX) {
		nodes[width - 1] = node_under(grid, (struct cell){extent.x1 - 1, y, level});
		fill_between(grid, first, width - 1, nodes);
		return;
	}
	for (int block = 0, x = 0, count = grid->lattice.box.x1 - grid->lattice.box.x0;
	     block < count; block++)
		for (const int end = block_start(block + 1, width, count); x < end; x++)
			nodes[x] = nodes[0] + (node_id)block;
}

struct box
grid_core(const struct grid *grid, struct cell block)
{
	const struct box extent = grid->extent, blocks = grid->lattice.box;
	const int width = extent.x1 - extent.x0, columns = blocks.x1 - blocks.x0;
	const int height = extent.y1 - extent.y0, rows = blocks.y1 - blocks.y0;

	if (grid->shape == GRID_HEX)
		return box_overlap(box_grow(cells_touching(grid_centre(grid, block)), 1), extent);
	return (struct box){extent.x0 + block_start(block.x - blocks.x0, width, columns),
			    extent.y0 + block_start(block.y - blocks.y0, height, rows),
			    extent.x0 + block_start(block.x - blocks.x0 + 1, width, columns),
			    extent.y0 + block_start(block.y - blocks.y0 + 1, height, rows)};
}

void
grid_outline(const struct grid *grid, struct cell block, struct polygon *outline)
{
	static const struct vec hex[] = {{1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}};

	const struct box cells = grid_core(grid, block);
	const struct vec centre = grid_centre(grid, block);

	outline->count = 0;
	for (size_t i = 0; grid->shape == GRID_HEX && i < COUNT_OF(hex); i++)
		ARRAY_PUSH(*outline, (struct vec){centre.x + hex[i].x * grid->across.x / 2,
						  centre.y + hex[i].y * grid->down.y / 3});
	for (int i = 0; grid->shape == GRID_SQUARE && i < 4; i++)
		ARRAY_PUSH(*outline, (struct vec){i % 3 == 0 ? cells.x0 : cells.x1,
						  i < 2 ? cells.y0 : cells.y1});
}

struct box
grid_blocks_over(const struct grid *grid, struct box cells)
{
	struct box blocks = {0};

	for (int i = 0; i < 4; i++) {
		const struct vec corner = {i % 2 == 0 ? cells.x0 : cells.x1,
					   i / 2 == 0 ? cells.y0 : cells.y1};
		const double row = (corner.y - grid->origin.y) / grid->down.y;
		const double column = (corner.x - grid->origin.x - row * grid->down.x) /
				      grid->across.x;
		const struct cell block = cell_under((struct vec){column, row}, 0);

		blocks = box_union(blocks, box_spanning(block, block));
	}
	return box_overlap(box_grow(blocks, 2), grid->lattice.box);
}

struct box
grid_cells_under(const struct grid *grid, struct box blocks)
{
	struct box cells = {0};

	for (int i = 0; i < 4; i++) {
		const struct cell corner = {i % 2 == 0 ? blocks.x0 - 2 : blocks.x1 + 1,
					    i / 2 == 0 ? blocks.y0 - 2 : blocks.y1 + 1, 0};

		cells = box_union(cells, cells_touching(grid_centre(grid, corner)));
	}
	return cells;
}

bool
disc_holds(struct disc disc, const struct georef *georef, struct vec at)
{
	return georef_distance(georef, disc.centre, at) <= disc.radius * (1 + 1e-12);
}

struct box
grid_disc_bounds(const struct grid *grid, struct disc disc)
{
	return grid_blocks_over(grid, georef_around(grid->georef, disc.centre, disc.radius));
}

/* Exact unless the scale changes along the row. */
static struct box
solve_disc_row(const struct grid *grid, struct disc disc, int y)
{
	const struct box blocks = grid->lattice.box;
	const struct vec start = vec_sub(grid_centre(grid, (struct cell){0, y, 0}), disc.centre);
	const struct metric metric = georef_metric(
		grid->georef, (struct vec){disc.centre.x, disc.centre.y + start.y / 2});
	/* Solves metric_length({middle +- half, start.y}) = radius. */
	const double middle = -metric.xy * start.y / metric.xx;
	const double half = sqrt(disc.radius * disc.radius * (1 + 1e-12) * metric.xx -
				 metric_determinant(metric) * start.y * start.y) /
			    metric.xx;

	if (isnan(half) || y < blocks.y0 || y >= blocks.y1)
		return (struct box){0};
	return box_overlap(blocks,
			   (struct box){-int_floor((start.x - middle + half) / grid->across.x), y,
					int_floor((middle + half - start.x) / grid->across.x) + 1,
					y + 1});
}

static bool
disc_holds_block(const struct grid *grid, struct disc disc, int x, int y)
{
	return box_holds(grid->lattice.box, x, y) &&
	       disc_holds(disc, grid->georef, grid_centre(grid, (struct cell){x, y, 0}));
}

struct box
grid_disc_row(const struct grid *grid, struct disc disc, int y)
{
	struct box row = solve_disc_row(grid, disc, y);

	if (!grid->georef->varies_by_column && !georef_is_staggered(grid->georef))
		return row;
	/* Start from the nearest block if need be, and move each end to where it belongs. */
	if (box_is_empty(row)) {
		const double start = grid_centre(grid, (struct cell){0, y, 0}).x;
		const int x = int_floor((disc.centre.x - start) / grid->across.x + 0.5);

		row = (struct box){x, y, x + 1, y + 1};
	}
	while (disc_holds_block(grid, disc, row.x0 - 1, y))
		row.x0--;
	while (disc_holds_block(grid, disc, row.x1, y))
		row.x1++;
	while (row.x0 < row.x1 && !disc_holds_block(grid, disc, row.x0, y))
		row.x0++;
	while (row.x0 < row.x1 && !disc_holds_block(grid, disc, row.x1 - 1, y))
		row.x1--;
	return row;
}
