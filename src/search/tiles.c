#include "search/tiles.h"

#include <stdlib.h>

#include "base/crew.h"
#include "cost/strides_around.h"
#include "search/field.h"

enum {
	CACHE_LINE = 64,
	FRONTIER_SHARE = 6, /* a round takes about one in so many of the tiles that wait */
	MOST_GROUPS = 32,
	GROUP_WORTH = 400, /* nodes that the bucket queue expands while a group is swept */
	PATIENCE = 24 * GROUP_WORTH,
};

struct tile_state {
	float news; /* the least new cost in it that has not been taken on; infinite for none */

	uint32_t shunned_in; /* the last round in which it lay beside a cheaper one */
	bool seen;
};

struct tiling
tiling_of(const struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const int pitch = WINDOW - (graph->leaps != NULL ? 2 : 1);
	const int across = (lattice->box.x1 - lattice->box.x0 - 1) / pitch + 3;
	const int down = (lattice->box.y1 - lattice->box.y0 - 1) / pitch + 3;

	return (struct tiling){pitch, across, down,
			       (size_t)across * (size_t)down * (size_t)lattice->levels};
}

static uint32_t
tile_at(const struct tiling *tiling, int column, int row, int level)
{
	return (uint32_t)(((size_t)level * (size_t)tiling->down + (size_t)row + 1) *
				  (size_t)tiling->across +
			  (size_t)column + 1);
}

int
tiling_holders(const struct tiling *tiling, const struct lattice *lattice, node_id block,
	       uint32_t tiles[4])
{
	const struct cell at = lattice_cell(lattice, block);
	const int x = at.x - lattice->box.x0, y = at.y - lattice->box.y0,
		  shared = WINDOW - tiling->pitch;
	int count = 0;

	for (int row = int_max(y - shared, 0) / tiling->pitch; row <= y / tiling->pitch; row++)
		for (int column = int_max(x - shared, 0) / tiling->pitch;
		     column <= x / tiling->pitch; column++)
			tiles[count++] = tile_at(tiling, column, row, at.level);
	return count;
}

struct box
tiling_window(const struct tiling *tiling, const struct lattice *lattice, uint32_t tile, int *level)
{
	const uint32_t row = tile / (uint32_t)tiling->across;
	const int x = lattice->box.x0 +
		      ((int)(tile % (uint32_t)tiling->across) - 1) * tiling->pitch;
	const int y = lattice->box.y0 + ((int)(row % (uint32_t)tiling->down) - 1) * tiling->pitch;

	*level = (int)(row / (uint32_t)tiling->down);
	if (!box_holds(lattice->box, x, y))
		return (struct box){0};
	return box_overlap((struct box){x, y, x + WINDOW, y + WINDOW}, lattice->box);
}

void
tiles_release(struct tiles *tiles)
{
	EACH (scratch, tiles->scratches)
		free(*scratch);
	free(tiles->scratches.at);
	free(tiles->states.at);
	free(tiles->heap.at);
	free(tiles->arcs.at);
	free(tiles->deferred.at);
	free(tiles->visits.at);
}

void
tiles_follow_graph(struct field *field)
{
	const struct graph *graph = field->graph;
	const struct grid *grid = &graph->grid;

	field->tiles.job = (struct tile_job){
		.formula = graph->formula,
		.layers = step_layers_of(graph, field->setup.surcharge),
		.moves = graph->moves,
		.leaps = graph->leaps,
		.stride = grid->lattice.stride,
		.backward = field->setup.direction == BACKWARD,
		.lengths = (const float *)grid->lengths,
		.by_row = grid->varies,
		.by_column = grid->tiles_across > 1,
		.row_shift = grid->row_shift,
		.column_shift = grid->column_shift,
		.tiles_across = grid->tiles_across,
		.costs = field->costs,
		.rival = field->setup.rival != NULL ? field->setup.rival->costs : NULL,
	};
	field->tiles.surplus = PATIENCE;
}

static void
reserve_scratches(struct tiles *tiles, int threads)
{
	while (tiles->scratches.count < (size_t)threads)
		ARRAY_PUSH(tiles->scratches, memory_new(1, TILE_SCRATCH_BYTES + CACHE_LINE));
}

void
tiles_begin(struct field *field)
{
	struct tiles *tiles = &field->tiles;

	tiles->tiling = tiling_of(field->graph);
	ARRAY_RESERVE(tiles->states, tiles->tiling.count);
	for (size_t i = 0; i < tiles->tiling.count; i++)
		tiles->states.at[i] = (struct tile_state){INFINITY, 0, false};
	tiles->heap.count = tiles->arcs.count = 0;
	tiles->round = 0;
	reserve_scratches(tiles, 1);
	tiles_follow_graph(field);
}

static inline void
tell(struct field *field, uint32_t tile, float cost)
{
	struct tile_state *state = &field->tiles.states.at[tile];

	if (!(cost < state->news))
		return;
	state->news = cost;
	heap_push(&field->tiles.heap, (struct heap_item){cost, cost, tile});
}

static void
queue_arcs(struct field *field, node_id node, float cost)
{
	if (graph_first_arc(field->graph, node, field->setup.direction) != 0)
		heap_push(&field->tiles.arcs, (struct heap_item){cost, cost, node});
}

void
tiles_wake(struct field *field, node_id node)
{
	const struct lattice *lattice = &field->graph->grid.lattice;
	const float cost = field_cost(field, node);
	uint32_t holders[4];

	for (int i = node < lattice->count
			     ? tiling_holders(&field->tiles.tiling, lattice, node, holders)
			     : 0;
	     i-- > 0;)
		tell(field, holders[i], cost);
	queue_arcs(field, node, cost);
	if (field->setup.rival != NULL &&
	    cost + field_cost(field->setup.rival, node) < field->meeting_cost) {
		field->meeting_cost = cost + field_cost(field->setup.rival, node);
		field->meeting = node;
	}
}

void
tiles_wake_whole(struct field *field, uint32_t tile)
{
	const struct lattice *lattice = &field->graph->grid.lattice;
	int level;
	const struct box window = tiling_window(&field->tiles.tiling, lattice, tile, &level);
	float least = INFINITY;

	for (int y = window.y0; y < window.y1; y++) {
		const node_id first = lattice_node(lattice, (struct cell){window.x0, y, level});

		for (node_id node = first; node < first + (node_id)(window.x1 - window.x0); node++)
			least = field_flip(field->costs[node]) < least
					? field_flip(field->costs[node])
					: least;
	}
	tell(field, tile, least);
}

static float
least_key(const struct heap *heap)
{
	return heap->count > 0 ? heap->at[0].key : INFINITY;
}

float
tiles_floor(const struct tiles *tiles)
{
	return fminf(least_key(&tiles->heap), least_key(&tiles->arcs));
}

static void
follow_arcs(struct field *field, node_id from)
{
	const enum search_direction direction = field->setup.direction;
	const float cost = field_cost(field, from);

	field->expanded += from >= field->graph->grid.lattice.count;
	EACH_ARC (arc, field->graph, from, direction) {
		const node_id node = direction == FORWARD ? arc->to : arc->from;
		const float offer = cost + price_total(arc->price, field->setup.surcharge);

		if (offer < field_flip(field->costs[node]) && field_in_range(field, node)) {
			field_set_cost(field, node, offer);
			tiles_wake(field, node);
		}
	}
}

/* Only so many at a time, so that a run can stop. */
static void
follow_arcs_below(struct field *field, float most)
{
	enum { AT_A_TIME = 4096 };
	struct heap *arcs = &field->tiles.arcs;

	for (int i = 0; i < AT_A_TIME && arcs->count > 0 && arcs->at[0].key <= most; i++) {
		const struct heap_item item = heap_pop(arcs);

		if (item.cost == field_cost(field, item.id))
			follow_arcs(field, item.id);
	}
}

static size_t
round_size(const struct tiles *tiles)
{
	return TILE_GROUP *
	       (size_t)int_clamp((int)(tiles->heap.count / FRONTIER_SHARE / TILE_GROUP), 1,
				 MOST_GROUPS);
}

static void
add_visit(struct field *field, uint32_t tile)
{
	const struct lattice *lattice = &field->graph->grid.lattice;
	struct tiles *tiles = &field->tiles;
	int level;
	const struct box window = tiling_window(&tiles->tiling, lattice, tile, &level);
	struct tile_visit *visit = &tiles->visits.at[tiles->visits.count];

	if (box_is_empty(window))
		return;
	tiles->visits.count++;
	visit->tile = tile;
	visit->first = lattice_node(lattice, (struct cell){window.x0, window.y0, level});
	visit->x = window.x0 - lattice->box.x0;
	visit->y = window.y0 - lattice->box.y0;
	visit->columns = window.x1 - window.x0;
	visit->rows = window.y1 - window.y0;
	visit->meeting_cost = field->meeting_cost;
}

static uint32_t
beside(const struct tiles *tiles, uint32_t tile, int side)
{
	return tile + (uint32_t)(direction_offsets[side].y * tiles->tiling.across +
				 direction_offsets[side].x);
}

/* The cheapest that do not touch. Returns the dearest key among them. */
static float
choose_round(struct field *field)
{
	struct tiles *tiles = &field->tiles;
	const size_t wanted = round_size(tiles);
	float dearest = 0;

	ARRAY_RESERVE(tiles->visits, wanted);
	tiles->visits.count = tiles->deferred.count = 0;
	tiles->round++;
	while (tiles->heap.count > 0 && tiles->visits.count < wanted) {
		const struct heap_item item = heap_pop(&tiles->heap);
		struct tile_state *state = &tiles->states.at[item.id];
		const size_t before = tiles->visits.count;

		if (item.cost != state->news)
			continue;
		if (state->shunned_in == tiles->round) {
			ARRAY_PUSH(tiles->deferred, item);
			continue;
		}
		state->news = INFINITY;
		add_visit(field, item.id);
		for (int side = 0; tiles->visits.count > before && side < SIDE_COUNT; side++)
			tiles->states.at[beside(tiles, item.id, side)].shunned_in = tiles->round;
		dearest = item.key;
	}
	EACH (item, tiles->deferred)
		heap_push(&tiles->heap, *item);
	return dearest;
}

static tile_kernel *
best_kernel(void)
{
#if defined(__x86_64__) && !defined(FELLWAY_PLAIN_CPU)
	if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
		return tile_kernel_avx512;
	if (__builtin_cpu_supports("avx2"))
		return tile_kernel_avx2;
#endif
	return tile_kernel_plain;
}

static void
sweep_group(void *context, size_t group, int thread)
{
	const struct tiles *tiles = context;
	const int left = (int)(tiles->visits.count - group * TILE_GROUP),
		  count = int_min(left, TILE_GROUP);
	char *scratch = tiles->scratches.at[thread];

	best_kernel()(&tiles->job, tiles->visits.at + group * TILE_GROUP, count, left - count,
		      scratch + (-(uintptr_t)scratch & (CACHE_LINE - 1)));
}

static void
follow_arcs_of(struct field *field, const struct tile_visit *visit)
{
	const uint64_t *linked = field->graph->arcs.linked;

	for (int y = 0; y < visit->rows; y++) {
		const node_id first = visit->first + (node_id)(y * field->tiles.job.stride),
			      last = first + (node_id)visit->columns - 1;
		const uint64_t row = linked[first / 64] >> first % 64 |
				     linked[last / 64] << 1 << (63 - first % 64);

		for (unsigned bits = visit->improved[y] & (unsigned)row; bits != 0;
		     bits &= bits - 1)
			follow_arcs(field, first + (node_id)__builtin_ctz(bits));
	}
}

static void
take_news(struct field *field, const struct tile_visit *visit)
{
	struct tiles *tiles = &field->tiles;
	struct tile_state *state = &tiles->states.at[visit->tile];

	for (int y = 0; !state->seen && y < visit->rows; y++) {
		const size_t first = visit->first + (size_t)(y * tiles->job.stride);

		field->touched[first >> TOUCH_SHIFT] = 1;
		field->touched[(first + WINDOW - 1) >> TOUCH_SHIFT] = 1;
	}
	state->seen = true;
	for (int side = 0; side < SIDE_COUNT; side++)
		tell(field, beside(tiles, visit->tile, side), visit->lowered[side]);
	if (field->graph->arcs.linked != NULL)
		follow_arcs_of(field, visit);
	if (visit->meeting_cost < field->meeting_cost) {
		field->meeting_cost = visit->meeting_cost;
		field->meeting = visit->meeting;
	}
	field->expanded += (size_t)visit->reached;
	tiles->surplus += (float)visit->reached + (float)visit->bettered / 8;
}

bool
tiles_advance(struct field *field)
{
	struct tiles *tiles = &field->tiles;
	size_t groups;
	float dearest;

	if (least_key(&tiles->arcs) <= least_key(&tiles->heap)) {
		follow_arcs_below(field, least_key(&tiles->heap));
		if (tiles->heap.count == 0)
			return true;
	}
	dearest = choose_round(field);
	groups = (tiles->visits.count + TILE_GROUP - 1) / TILE_GROUP;
	crew_share(tiles->crew, groups, sweep_group, tiles);
	EACH (visit, tiles->visits)
		take_news(field, visit);
	follow_arcs_below(field, dearest);
	tiles->surplus = fminf(tiles->surplus - (float)(groups * GROUP_WORTH), 4 * PATIENCE);
	return tiles->surplus > 0;
}

void
tiles_drain(struct field *field, frontier_function *take)
{
	const struct lattice *lattice = &field->graph->grid.lattice;
	struct tiles *tiles = &field->tiles;

	EACH (item, tiles->heap) {
		struct cell at;
		const struct box window = tiling_window(&tiles->tiling, lattice, item->id,
							&at.level);

		if (item->cost != tiles->states.at[item->id].news)
			continue;
		for (at.y = window.y0; at.y < window.y1; at.y++) {
			for (at.x = window.x0; at.x < window.x1; at.x++) {
				const float cost = field_cost(field, lattice_node(lattice, at));

				if (cost >= item->cost && !isinf(cost))
					take(field, lattice_node(lattice, at));
			}
		}
	}
	EACH (item, tiles->arcs)
		if (item->cost == field_cost(field, item->id))
			take(field, item->id);
	tiles->heap.count = tiles->arcs.count = 0;
}

bool
tiles_want_help(const struct field *field)
{
	return field->tiled && field->setup.threads > 1 &&
	       round_size(&field->tiles) >= 3 * (size_t)TILE_GROUP;
}

void
tiles_with_help(struct field *field, void (*lead)(void *context), void *context)
{
	const int threads = int_min(field->setup.threads, MOST_GROUPS / 4);

	reserve_scratches(&field->tiles, threads);
	crew_run(threads, &field->tiles.crew, lead, context);
}
