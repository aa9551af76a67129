#include "scene/viewport.h"

/* The closest zoom, in columns to a map cell. A picture, with far more columns, goes closer. */
#define MOST_COLUMNS 8

/* Staggered hexes are drawn as bricks, each a square. */
static struct vec
drawn_sides(const struct viewport *viewport)
{
	const double apart = georef_cell_size(viewport->georef);

	return georef_is_staggered(viewport->georef) ? (struct vec){apart, apart}
						     : georef_cell_sides(viewport->georef);
}

static void
set_scale(struct viewport *viewport, double metres)
{
	const struct vec sides = drawn_sides(viewport);
	const double down = CELL_ASPECT * metres / sides.y;

	viewport->metres = metres;
	viewport->step = (struct vec){metres / sides.x,
				      georef_is_south_up(viewport->georef) ? -down : down};
}

double
viewport_scale_of_rows(const struct viewport *viewport)
{
	return drawn_sides(viewport).y / CELL_ASPECT;
}

/* Close in, whole rows to a tile keep every wall the same thickness. */
static double
even_scale(const struct viewport *viewport, double metres)
{
	const double one_row = viewport_scale_of_rows(viewport);

	metres = fmax(metres, one_row * CELL_ASPECT / fmax(MOST_COLUMNS, viewport->columns / 30.0));
	return viewport->tiled && metres <= 2 * one_row
		       ? one_row * exp2(ceil(log2(metres / one_row) - 1e-9))
		       : metres;
}

/* The scales that fit some cells across, and down. */
static struct vec
scales_for(const struct viewport *viewport, struct box cells)
{
	const struct vec sides = drawn_sides(viewport);

	return (struct vec){(cells.x1 - cells.x0) * sides.x / viewport->columns,
			    (cells.y1 - cells.y0) * sides.y / CELL_ASPECT / viewport->rows};
}

double
viewport_scale_to_fit(const struct viewport *viewport, struct box cells)
{
	return even_scale(viewport,
			  fmax(scales_for(viewport, cells).x, scales_for(viewport, cells).y));
}

double
viewport_scale_to_fill(const struct viewport *viewport, struct box cells)
{
	return even_scale(viewport,
			  fmin(scales_for(viewport, cells).x, scales_for(viewport, cells).y));
}

/* Puts a map position in a screen cell, with screen cells aligned to the map's corner. */
static void
pin(struct viewport *viewport, struct vec at, struct cell spot)
{
	viewport->corner =
		(struct vec){(floor(at.x / viewport->step.x) - spot.x) * viewport->step.x,
			     (floor(at.y / viewport->step.y) - spot.y) * viewport->step.y};
}

struct cell
viewport_spot(const struct viewport *viewport, struct cell cell)
{
	/* A shade before the centre, which close in lies exactly on an edge. */
	return cell_under(
		vec_sub(viewport_place(viewport, cell_centre(cell)), (struct vec){1e-6, 1e-6}),
		cell.level);
}

bool
viewport_shows(const struct viewport *viewport, struct cell cell)
{
	const struct cell spot = viewport_spot(viewport, cell);

	return box_holds((struct box){0, 0, viewport->columns, viewport->rows}, spot.x, spot.y);
}

static void
span(double a, double b, int *first, int *end)
{
	*first = int_floor(fmin(a, b) + 0.5 + 1e-7);
	*end = int_floor(fmax(a, b) + 0.5 + 1e-7);
	if (fabs(a - b) < 1 || *first == *end) {
		*first = int_floor((a + b) / 2);
		*end = *first + 1;
	}
}

struct box
viewport_cells_between(const struct viewport *viewport, struct vec near, struct vec far)
{
	struct box cells;
	struct vec shift;

	near = viewport_map(viewport, near);
	far = viewport_map(viewport, far);
	shift = georef_shift(viewport->georef, vec_between(near, far, 0.5));
	span(near.x - shift.x, far.x - shift.x, &cells.x0, &cells.x1);
	span(near.y - shift.y, far.y - shift.y, &cells.y0, &cells.y1);
	return cells;
}

static struct box
viewport_cells(const struct viewport *viewport, int column, int row)
{
	return viewport_cells_between(viewport, (struct vec){column, row},
				      (struct vec){column + 1, row + 1});
}

void
viewport_show(struct viewport *viewport, struct box cells, double metres)
{
	struct vec near, far;

	set_scale(viewport, metres);
	viewport->corner = (struct vec){cells.x0, viewport->step.y > 0 ? cells.y0 : cells.y1};
	near = viewport_screen(viewport, (struct vec){cells.x0, cells.y0});
	far = viewport_screen(viewport, (struct vec){cells.x1, cells.y1});
	viewport_pan(viewport, -int_floor((viewport->columns - fabs(far.x - near.x)) / 2 + 1e-6),
		     -int_floor((viewport->rows - fabs(far.y - near.y)) / 2 + 1e-6));
}

void
viewport_fit(struct viewport *viewport, struct box cells)
{
	viewport_show(viewport, cells, viewport_scale_to_fit(viewport, cells));
}

/* Along one axis, on which the map runs from low to high. A map that is smaller is centred. */
static int
pan_inward(int size, double low, double high)
{
	if (high - low <= size)
		return -int_floor((size - high - low) / 2 + 1e-6);
	return low > 0 ? -int_floor(1e-6 - low) : int_min(0, int_floor(high - size + 1e-6));
}

void
viewport_keep_within(struct viewport *viewport, struct box bounds)
{
	const struct vec a = viewport_screen(viewport, (struct vec){bounds.x0, bounds.y0});
	const struct vec b = viewport_screen(viewport, (struct vec){bounds.x1, bounds.y1});

	viewport_pan(viewport, pan_inward(viewport->columns, a.x, b.x),
		     pan_inward(viewport->rows, fmin(a.y, b.y), fmax(a.y, b.y)));
}

void
viewport_zoom(struct viewport *viewport, double factor, struct cell about, struct box bounds)
{
	const struct cell spot = viewport_spot(viewport, about);
	const double metres = even_scale(viewport, viewport->metres / factor);

	if (factor < 1 && metres >= viewport_scale_to_fit(viewport, bounds)) {
		viewport_fit(viewport, bounds);
		return;
	}
	set_scale(viewport, metres);
	pin(viewport, vec_sub(cell_centre(about), vec_scale(viewport->step, 1e-6)), spot);
}

void
viewport_pan(struct viewport *viewport, int columns, int rows)
{
	viewport->corner = viewport_map(viewport, (struct vec){columns, rows});
}

void
viewport_centre(struct viewport *viewport, struct cell cell)
{
	const struct cell spot = viewport_spot(viewport, cell);

	viewport_pan(viewport, spot.x - viewport->columns / 2, spot.y - viewport->rows / 2);
}

/* How far to pan along one axis, on which the map runs from low to high. */
static int
pan_needed(int spot, int size, double low, double high)
{
	const int margin = size / 12;

	if (spot < margin && low < -1e-6)
		return int_min(
			spot, int_max(spot - size / (spot < -size ? 2 : 3), int_floor(low + 1e-6)));
	if (spot >= size - margin && high > size + 1e-6)
		return int_max(spot - size + 1,
			       int_min(spot - size + size / (spot > 2 * size ? 2 : 3),
				       -int_floor(size - high + 1e-6)));
	return spot - int_clamp(spot, 0, size - 1);
}

void
viewport_reveal(struct viewport *viewport, struct cell cell, struct box bounds)
{
	const struct cell spot = viewport_spot(viewport, cell);
	const struct vec a = viewport_screen(viewport, (struct vec){bounds.x0, bounds.y0});
	const struct vec b = viewport_screen(viewport, (struct vec){bounds.x1, bounds.y1});

	viewport_pan(viewport, pan_needed(spot.x, viewport->columns, a.x, b.x),
		     pan_needed(spot.y, viewport->rows, fmin(a.y, b.y), fmax(a.y, b.y)));
}

struct cell
viewport_cell_at(const struct viewport *viewport, struct cell spot)
{
	const struct box cells = viewport_cells(viewport, spot.x, spot.y);

	return (struct cell){cells.x0 + (cells.x1 - cells.x0) / 2,
			     cells.y0 + (cells.y1 - cells.y0) / 2, spot.level};
}

struct cell
viewport_step(const struct viewport *viewport, struct cell cell, int columns, int rows)
{
	const struct cell spot = viewport_spot(viewport, cell);
	const struct cell shown =
		viewport_cell_at(viewport, (struct cell){spot.x + columns, spot.y + rows, 0});

	if (columns != 0)
		cell.x = viewport->step.x > 1 ? shown.x : cell.x + columns;
	if (rows != 0)
		cell.y = fabs(viewport->step.y) > 1
				 ? shown.y
				 : cell.y + (viewport->step.y > 0 ? rows : -rows);
	return cell;
}
