/* field.c - setting a search up, running it and reading it. */
#include "search/field.h"

#include <stdlib.h>

#include "base/random.h"

enum { FEW_NODES = 1500 }; /* the frontier of a search this small is too narrow for tiles */

struct field *
field_new(void)
{
	return memory_new(1, sizeof(struct field));
}

static void
release_arrays(struct field *field)
{
	pages_free(field->costs);
	pages_free(field->explored);
	free(field->touched);
	field->costs = NULL;
	field->explored = field->touched = NULL;
}

void
field_free(struct field *field)
{
	if (field == NULL)
		return;
	release_arrays(field);
	hash_free(&field->links);
	free(field->sources.at);
	tiles_release(&field->tiles);
	queue_release(&field->queue);
	free(field);
}

double
field_bytes_wanted(const struct field *field, const struct graph *graph)
{
	return graph->count > field->capacity
		       ? (double)(graph->count - field->capacity) * FIELD_BYTES
		       : 0;
}

static void
clear(struct field *field, size_t nodes)
{
	const size_t block = (size_t)1 << TOUCH_SHIFT;
	uint8_t *mark = field->touched, *end;

	if (nodes > field->capacity) {
		release_arrays(field);
		/* With some to spare, so that building a road need not move it. */
		field->capacity = (nodes / block + 16) * block;
		field->costs = pages_new(field->capacity, sizeof(*field->costs));

		field->touched = memory_new(field->capacity / block, 1);
		return;
	}
	end = mark + field->capacity / block;
	while ((mark = memchr(mark, 1, (size_t)(end - mark))) != NULL) {
		memset(field->costs + (size_t)(mark - field->touched) * block, 0,
		       block * sizeof(*field->costs));
		*mark++ = 0;
	}
}

static int
compare_floats(const void *a, const void *b)
{
	return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* About as wide as the cheaper steps: few are taken twice, and few buckets are bare. */
static float
sample_width(const struct graph *graph)
{
	enum { SAMPLES = 48, TRIES = 1024 };
	float costs[SAMPLES];
	uint32_t seed = 1;
	size_t count = 0;

	for (int i = 0; i < TRIES && count < SAMPLES; i++) {
		const node_id node = (node_id)random_between(&seed, 0,
							     (double)graph->grid.lattice.count);
		const int dir = i % LANE_COUNT;
		struct step step;

		if ((graph->moves[node] >> dir & 1) == 0)
			continue;
		step = step_along(graph, node, dir);
		costs[count] = step_total(&step);
		count += costs[count] > 0;
	}
	qsort(costs, count, sizeof(*costs), compare_floats);
	return count > 0 ? costs[count / 8] : 1;
}

void
field_fence(struct field *field, node_id node)
{
	field_set_cost(field, node, NAN);
}

static void
fence_row(struct field *field, int from, int until, int y)
{
	const struct lattice *lattice = &field->graph->grid.lattice;

	for (int level = 0; level < lattice->levels; level++)
		for (int x = int_max(from, lattice->box.x0); x < int_min(until, lattice->box.x1);
		     x++)
			field_fence(field, lattice_node(lattice, (struct cell){x, y, level}));
}

/* Rings the range with blocks that no step can enter or leap. */
static void
fence_range(struct field *field)
{
	const struct grid *grid = &field->graph->grid;
	const struct box bounds =
		box_overlap(box_grow(grid_disc_bounds(grid, field->setup.range), LATTICE_BORDER),
			    grid->lattice.box);

	for (int y = bounds.y0; y < bounds.y1; y++) {
		const struct box inside = grid_disc_row(grid, field->setup.range, y);
		struct box near = {0};

		for (int row = y - LATTICE_BORDER; row <= y + LATTICE_BORDER; row++)
			near = box_union(near, grid_disc_row(grid, field->setup.range, row));
		if (box_is_empty(near))
			continue;
		near = box_grow(near, LATTICE_BORDER);
		fence_row(field, near.x0, box_is_empty(inside) ? near.x1 : inside.x0, y);
		if (!box_is_empty(inside))
			fence_row(field, inside.x1, near.x1, y);
	}
}

static void
reset_queue(struct field *field, float floor)
{
	const struct graph *graph = field->graph;

	if (field->sampled_version != graph->version) {
		field->sampled_version = graph->version;
		field->sampled_width = sample_width(graph);
	}
	/* Under a heuristic, keys rise by much less than a step. */
	queue_reset(&field->queue, floor,
		    field->sampled_width / (field->setup.heuristic != NULL ? 64 : 1),
		    field->setup.stepwise);
}

static void
enqueue(struct field *field, node_id node)
{
	const struct heuristic *heuristic = field->setup.heuristic;
	const float cost = field_cost(field, node);

	queue_push(&field->queue, field->queue.scale,
		   heuristic != NULL ? cost + heuristic_estimate(heuristic, node) : cost,
		   (struct queued){node, cost}, 1);
}

void
field_start(struct field *field, const struct graph *graph, struct field_setup setup)
{
	clear(field, graph->count);
	hash_clear(&field->links);
	pages_free(field->explored);
	field->explored = NULL;
	field->explored = setup.stepwise ? pages_new(graph->count, 1) : NULL;
	field->graph = graph;
	field->setup = setup;
	field->finished = false;
	field->expanded = 0;
	field->meeting = NO_NODE;
	field->meeting_cost = INFINITY;
	field->identity = graph->identity;
	field->version = graph->version;
	field->count = graph->count;
	field->sources.count = 0;
	field->tiled = false;
	/* A guided search is too narrow for tiles, and would sweep the same ones again and again.
	 */
	field->tile_at = setup.stepwise || setup.heuristic != NULL ? SIZE_MAX : FEW_NODES;
	reset_queue(field, 0);
	if (disc_limits(field->setup.range))
		fence_range(field);
}

void
field_add_source(struct field *field, node_id node)
{
	if (field_cost(field, node) == 0)
		return;
	field_set_cost(field, node, 0);
	*hash_at(&field->links, node) = node + 1;
	ARRAY_PUSH(field->sources, node);
	enqueue(field, node);
}

void
field_go_alone(struct field *field)
{
	field->setup.rival = NULL;
	field->tiles.job.rival = NULL;
	field->tile_at -= field->tile_at < field->expanded ? field->tile_at : field->expanded;
	field->expanded = 0;
}

float *
field_take_costs(struct field *field)
{
	float *costs = field->costs;

	field->costs = NULL;
	release_arrays(field);
	field->capacity = field->identity = field->version = 0;
	return costs;
}

static void
wake_if_live(void *context, struct queued entry)
{
	struct field *field = context;

	if (entry.cost == field_cost(field, entry.node))
		tiles_wake(field, entry.node);
}

void
field_take_to_tiles(struct field *field)
{
	tiles_begin(field);
	queue_visit(&field->queue, wake_if_live, field);
	field->tiled = true;
}

/* Along a corridor or in a maze, most of each tile is swept for nothing. */
static void
take_to_queue(struct field *field)
{
	reset_queue(field, tiles_floor(&field->tiles));
	tiles_drain(field, enqueue);
	field->tiled = false;
	field->tile_at = 2 * field->expanded + 64 * (size_t)FEW_NODES;
}

static void
advance_tiles(struct field *field)
{
	const bool worthwhile = tiles_advance(field);

	field->finished = isinf(tiles_floor(&field->tiles));
	if (!worthwhile && !field->finished)
		take_to_queue(field);
}

bool
field_advance(struct field *field)
{
	const struct queued *entries;
	size_t count;

	if (!field->tiled && !field->finished && field->expanded >= field->tile_at)
		field_take_to_tiles(field);
	if (field->tiled) {
		advance_tiles(field);
		return !field->finished;
	}
	while (!field->finished && (count = queue_take(&field->queue, &entries)) > 0) {
		const size_t before = field->expanded;

		field_relax(field, entries, count);
		if (field->setup.stepwise && field->expanded > before) {
			field->explored[entries->node] = 1;
			return true;
		}
	}
	field->finished = field->finished || !queue_advance(&field->queue);
	return !field->finished;
}

float
field_floor(const struct field *field)
{
	if (field->finished)
		return INFINITY;
	return field->tiled ? tiles_floor(&field->tiles) : queue_floor(&field->queue);
}

static bool
has_passed(const struct field *field, float key)
{
	return field->tiled ? key < tiles_floor(&field->tiles)
			    : queue_has_passed(&field->queue, key);
}

bool
field_is_final(const struct field *field, node_id node)
{
	const struct heuristic *heuristic = field->setup.heuristic;
	const float cost = field_cost(field, node);

	if (field->finished || field->setup.stepwise)
		return field->finished || field->explored[node] != 0;
	return !isinf(cost) &&
	       has_passed(field,
			  heuristic != NULL ? cost + heuristic_estimate(heuristic, node) : cost);
}

struct run {
	struct field *field;
	node_id goal;
	float limit;
	struct progress *progress;
	bool alone; /* it stops if it could do with help */
	bool ended;
};

static void
keep_running(void *context)
{
	struct run *run = context;
	struct field *field = run->field;

	while (!progress_cancelled(run->progress) && !(run->alone && tiles_want_help(field))) {
		run->ended = (run->goal != NO_NODE && field_is_final(field, run->goal)) ||
			     has_passed(field, run->limit) || !field_advance(field);
		if (run->ended)
			return;
		progress_report(run->progress, (double)field->expanded / field->graph->count);
	}
}

bool
field_run(struct field *field, node_id goal, float limit, struct progress *progress)
{
	struct run run = {field, goal, limit, progress, true, false};

	if (field->finished || (goal != NO_NODE && field_is_final(field, goal)))
		return true;
	keep_running(&run);
	run.alone = false;
	if (!run.ended && !progress_cancelled(progress))
		tiles_with_help(field, keep_running, &run);
	return run.ended;
}

node_id
field_next_reached(const struct field *field, node_id node)
{
	for (; node < field->graph->count; node++) {
		if (field->touched[node >> TOUCH_SHIFT] == 0)
			node |= (1U << TOUCH_SHIFT) - 1;
		else if (!isinf(field_cost(field, node)))
			return node;
	}
	return NO_NODE;
}
