#include "cost/passability.h"

#include <stdlib.h>

enum {
	SPAN = 1024, /* cells of a row that are worked on together */
	SHARED_CELLS = 1 << 17, /* fewer are not worth a second thread */
	BAND = 16, /* rows that a thread takes at a time */
};

typedef uint8_t bytes __attribute__((vector_size(16), aligned(1)));

struct job {
	struct passability *passability;
	struct survey survey;
	void (*work)(const struct job *job, struct cell first, int count, int thread);
};

void
passability_init(struct passability *passability, const struct rules *rules,
		 const struct world *world, const struct raster *raster, bool breach)
{
	const struct grid_settings *given = &rules->settings->grid;
	const struct grid_settings full = {
		.size = {.word = 0},
		.neighbours = given->shape == GRID_SQUARE ? given->neighbours : NEIGHBOURS_8,
	};
	struct error impossible;

	*passability = (struct passability){
		.rules = rules,
		.world = world,
		.raster = raster,
		.breach = breach,
		.barriers = pages_new(raster->lattice.count, 1),
		.moves = pages_new(raster->lattice.count, 1),
	};
	grid_init(&passability->grid, world->georef, &raster->lattice, &full, &impossible);
}

void
passability_release(struct passability *passability)
{
	grid_release(&passability->grid);
	pages_free(passability->barriers);
	pages_free(passability->moves);
	*passability = (struct passability){0};
}

float
passability_steepest(const struct rules *rules)
{
	return (rules->in_seconds || !isnan(rules->mode->max_slope)) && rules->max_slope < 90 &&
			       !rules_float(rules)
		       ? (float)(tan(RADIANS(rules->max_slope)) * (1 + 1e-6))
		       : INFINITY;
}

static bytes
bytes_load(const uint8_t *first)
{
	bytes loaded;

	memcpy(&loaded, first, sizeof(loaded));
	return loaded;
}

static void
bytes_store(uint8_t *first, bytes value, int count)
{
	if (count >= (int)sizeof(value))
		memcpy(first, &value, sizeof(value));
	else
		memcpy(first, &value, (size_t)count);
}

static void
bar_surfaces(const struct rules *rules, const uint8_t *surface, uint8_t *barriers, int count)
{
	const uint8_t ground = rules->enters[SURFACE_GROUND] ? BARRIER_NONE : 0;
	const uint8_t wall = rules->enters[SURFACE_WALL] ? BARRIER_NONE : 0;
	const uint8_t water = rules->enters[SURFACE_WATER] ? BARRIER_NONE : 0;

	for (int i = 0; i < count; i += (int)sizeof(bytes)) {
		const bytes here = bytes_load(surface + i);

		bytes_store(barriers + i,
			    ((bytes)(here != SURFACE_VOID) & BARRIER_SURFACE) |
				    ((bytes)(here == SURFACE_GROUND) & ground) |
				    ((bytes)(here == SURFACE_WALL) & wall) |
				    ((bytes)(here >= SURFACE_WATER) & water),
			    count - i);
	}
}

INLINE void
bar_slopes_body(const float *slopes, float limit, const uint8_t *surface, uint8_t *barriers,
		int count)
{
	for (int i = 0; i < count; i += LANE_COUNT) {
		for (unsigned steep = lanes_bits(lanes_load(slopes + i) > limit); steep != 0;
		     steep &= steep - 1) {
			const int at = i + __builtin_ctz(steep);

			/* Water is level, whatever its banks make it seem. */
			if (at < count && barriers[at] == BARRIER_NONE &&
			    !surface_is_water(surface[at]))
				barriers[at] = BARRIER_STEEP;
		}
	}
}

DISPATCHED(bar_slopes,
	   (const float *slopes, float limit, const uint8_t *surface, uint8_t *barriers, int count),
	   bar_slopes_body, (slopes, limit, surface, barriers, count))

static void
find_barriers(const struct job *job, struct cell first, int count, int thread)
{
	const struct passability *passability = job->passability;
	const struct raster *raster = passability->raster;
	const node_id node = lattice_node(&raster->lattice, first);
	const bool limited = passability->rules->max_slope < 90;
	float slopes[SPAN + LANE_COUNT] = {0};

	bar_surfaces(passability->rules, raster->surface + node, passability->barriers + node,
		     count);
	for (node_id at = node; passability->rules->has_tiles && at < node + (node_id)count; at++)
		if (raster->surface[at] != SURFACE_VOID)
			passability->barriers[at] = rules_enter(passability->rules, raster, at)
							    ? BARRIER_NONE
							    : BARRIER_SURFACE;
	if (limited || job->survey.wants_slopes)
		raster_slopes(raster, passability->world->georef, first, count, slopes);
	if (limited)
		bar_slopes(slopes, (float)(passability->rules->max_slope * (1 + 1e-6)),
			   raster->surface + node, passability->barriers + node, count);
	if (job->survey.listener != NULL)
		job->survey.listener(job->survey.context, first, count, slopes, thread);
}

static void
bar_zone(struct passability *passability, const struct zone *zone, struct box cells)
{
	const struct cell_set *set = &zone->cells;

	for (size_t i = cell_set_seek(set, cells.x0, cells.y0);
	     i < set->runs.count && set->runs.at[i].y < cells.y1; i++) {
		const struct cell_run run = set->runs.at[i];
		const struct cell first = {int_max(run.x0, cells.x0), run.y, zone->level};
		const int count = int_min(run.x1, cells.x1) - first.x;

		if (count > 0)
			memset(passability->barriers +
				       lattice_node(&passability->grid.lattice, first),
			       BARRIER_ZONE, (size_t)count);
	}
}

static bytes
open_at(const struct passability *passability, ptrdiff_t node)
{
	return passability->breach
		       ? (bytes)(bytes_load(passability->raster->surface + node) != SURFACE_VOID)
		       : (bytes)(bytes_load(passability->barriers + node) == BARRIER_NONE);
}

/* Whether a diagonal may pass between two cells. */
static bytes
may_pass(enum corners corners, bytes one, bytes other)
{
	if (corners == CORNERS_NEVER)
		return one & other;
	return corners == CORNERS_ONE ? one | other : one | ~one;
}

static bytes
open_moves(const struct passability *passability, ptrdiff_t node)
{
	const enum corners corners = passability->rules->corners;
	const ptrdiff_t row = passability->grid.lattice.stride;
	const bytes north = open_at(passability, node - row),
		    south = open_at(passability, node + row);
	const bytes west = open_at(passability, node - 1), east = open_at(passability, node + 1);

	return open_at(passability, node) & (uint8_t)passability->grid.stencil &
	       ((north & 1 << DIR_N) | (south & 1 << DIR_S) | (west & 1 << DIR_W) |
		(east & 1 << DIR_E) |
		(open_at(passability, node - row - 1) & may_pass(corners, north, west) &
		 1 << DIR_NW) |
		(open_at(passability, node - row + 1) & may_pass(corners, north, east) &
		 1 << DIR_NE) |
		(open_at(passability, node + row - 1) & may_pass(corners, south, west) &
		 1 << DIR_SW) |
		(open_at(passability, node + row + 1) & may_pass(corners, south, east) &
		 1 << DIR_SE));
}

static bytes
cut_moves(const struct passability *passability, ptrdiff_t node)
{
	bytes cut = {0};

	for (int kind = 0; kind < OBSTACLE_KINDS; kind++)
		if ((passability->rules->stopped_by >> kind & 1) != 0 &&
		    passability->world->obstacles.cuts[kind] != NULL)
			cut |= bytes_load(passability->world->obstacles.cuts[kind] + node);
	return cut;
}

unsigned
passability_cut_moves(const struct passability *passability, node_id node)
{
	return open_moves(passability, node)[0] & cut_moves(passability, node)[0];
}

/* The directions on which a step from node rises or falls too steeply. */
INLINE unsigned
steep_directions(const struct passability *passability, node_id node, float steepest)
{
	const float *height = passability->raster->layers[LAYER_HEIGHT] + node;
	const lanes rise = lanes_around(height, passability->grid.lattice.stride) - *height;
	unsigned steep = lanes_bits(lanes_abs(rise) >
				    *grid_lengths(&passability->grid, node) * steepest);

	for (int dir = 0; steep != 0 && dir < LANE_COUNT; dir++) {
		const node_id next = node + (node_id)passability->grid.offsets[dir];
		const uint8_t *surface = passability->raster->surface;

		if ((surface_is_water(surface[node]) && surface_is_water(surface[next])) ||
		    (passability->breach &&
		     (passability->barriers[node] & passability->barriers[next]) != BARRIER_NONE))
			steep &= ~(1U << dir);
	}
	return steep;
}

INLINE void
drop_steep_body(struct passability *passability, node_id first, int count, float steepest)
{
	const struct grid *grid = &passability->grid;

	for (int i = 0; i < count; i += LANE_COUNT) {
		const float *height = passability->raster->layers[LAYER_HEIGHT] + first + i;
		lane_ints suspect = {0};

		for (int dir = 0; dir < LANE_COUNT; dir++)
			suspect |= lanes_abs(lanes_load(height + grid->offsets[dir]) -
					     lanes_load(height)) > grid->shortest[dir] * steepest;
		for (unsigned bits = lanes_bits(suspect); bits != 0; bits &= bits - 1) {
			const int at = i + __builtin_ctz(bits);

			if (at < count)
				passability->moves[first + (node_id)at] &=
					(uint8_t)~steep_directions(passability, first + (node_id)at,
								   steepest);
		}
	}
}

DISPATCHED(drop_steep, (struct passability * passability, node_id first, int count, float steepest),
	   drop_steep_body, (passability, first, count, steepest))

static void
find_moves(const struct job *job, struct cell first, int count, int thread)
{
	struct passability *passability = job->passability;
	const node_id node = lattice_node(&passability->grid.lattice, first);
	const float steepest = passability_steepest(passability->rules);

	(void)thread;
	for (int i = 0; i < count; i += (int)sizeof(bytes))
		bytes_store(passability->moves + node + i,
			    open_moves(passability, (ptrdiff_t)node + i) &
				    ~cut_moves(passability, (ptrdiff_t)node + i),
			    count - i);
	for (int i = 0; georef_is_staggered(passability->grid.georef) && i < count; i++)
		passability->moves[node + (node_id)i] &= (uint8_t)grid_directions_at(
			&passability->grid, (struct cell){first.x + i, first.y, 0});
	if (!isinf(steepest) && passability->raster->layers[LAYER_HEIGHT] != NULL)
		drop_steep(passability, node, count, steepest);
}

static void
work_on_band(void *context, size_t band, int thread)
{
	const struct job *job = context;
	const struct box box = job->survey.cells;
	const int top = box.y0 + (int)band * BAND;

	for (int y = top; y < int_min(top + BAND, box.y1); y++)
		for (int x = box.x0; x < box.x1; x += SPAN)
			job->work(job, (struct cell){x, y, job->survey.level},
				  int_min(SPAN, box.x1 - x), thread);
}

static void
run(struct job *job)
{
	const struct box box = job->survey.cells;

	if (!box_is_empty(box))
		work_share(box_area(box) < SHARED_CELLS ? 1 : job->passability->world->threads,
			   (size_t)(box.y1 - box.y0 + BAND - 1) / BAND, work_on_band, job);
}

void
passability_survey(struct passability *passability, struct survey survey)
{
	struct job job = {passability, survey, find_barriers};

	run(&job);
	EACH (zone, passability->world->features.zones)
		if (zone->settings->block && !window_is_timed(zone->settings->window) &&
		    zone->level == survey.level)
			bar_zone(passability, zone, survey.cells);
	job.survey.cells = box_overlap(box_grow(survey.cells, 1), passability->grid.extent);
	job.work = find_moves;
	run(&job);
}

/* Morphological erosion by a square: along rows and then columns, doubling the reach each time. */
void
passability_erode(struct passability *passability, int level)
{
	const struct lattice *lattice = &passability->grid.lattice;
	const int size = passability->rules->mode->size;
	uint8_t *barriers = passability->barriers + lattice->plane * (size_t)level;
	uint8_t *moves = passability->moves + lattice->plane * (size_t)level;

	for (int axis = 0; axis < 2; axis++) {
		for (int done = 1; done < size; done += int_min(done, size - done)) {
			const size_t apart = (size_t)(int_min(done, size - done) *
						      (axis == 0 ? 1 : lattice->stride));

			for (size_t i = 0; i + apart < lattice->plane; i++) {
				moves[i] &= moves[i + apart];
				if (barriers[i] == BARRIER_NONE &&
				    barriers[i + apart] != BARRIER_NONE)
					barriers[i] = BARRIER_NARROW;
			}
		}
	}
}

/* Each is three steps: along, across and along. */
static const struct {
	int along, across;
} leap_steps[LANE_COUNT] = {
	{DIR_N, DIR_W}, {DIR_N, DIR_E}, {DIR_W, DIR_N}, {DIR_E, DIR_N},
	{DIR_W, DIR_S}, {DIR_E, DIR_S}, {DIR_S, DIR_W}, {DIR_S, DIR_E},
};

INLINE void
leap_body(const struct grid *grid, const struct leaping *leaping, node_id first, int count)
{
	for (int i = 0; i < count; i += (int)sizeof(bytes)) {
		const uint8_t *moves = leaping->moves + first + i;
		bytes leaps = {0};

		for (int dir = 0; dir < LANE_COUNT; dir++) {
			const int along = leap_steps[dir].along, across = leap_steps[dir].across;
			const uint8_t *next = moves + grid->offsets[along];

			leaps |= ((bytes_load(moves) >> along) & (bytes_load(next) >> across) &
				  (bytes_load(next + grid->offsets[across]) >> along) & 1)
				 << dir;
		}
		bytes_store(leaping->leaps + first + i, leaps, count - i);
	}
	for (node_id node = first; !isinf(leaping->steepest) && node < first + (node_id)count;
	     node++) {
		const float *height = leaping->heights + node;
		const lanes rise = lanes_gather(height, grid->offsets + DIR_KNIGHT) - *height;

		leaping->leaps[node] &= (uint8_t)~lanes_bits(
			lanes_abs(rise) > grid_lengths(grid, node)[1] * leaping->steepest);
	}
}

DISPATCHED(leap, (const struct grid *grid, const struct leaping *leaping, node_id first, int count),
	   leap_body, (grid, leaping, first, count))

void
passability_leaps(const struct grid *grid, struct leaping leaping, node_id first, int count)
{
	leap(grid, &leaping, first, count);
}
