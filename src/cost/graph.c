/* graph.c - building a graph, and keeping it in step with its world. */
#include "cost/graph.h"

#include <stdlib.h>

#include "cost/arcs.h"
#include "cost/coarse.h"
#include "cost/footing.h"
#include "cost/risk.h"
#include "cost/terms.h"

enum { MOST_ALTERATIONS = 1 << 14 };

static const struct extremes none_seen = {
	{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};

struct folding {
	struct graph *graph;
	struct extremes *seen; /* by thread */
};

static uint64_t
next_version(void)
{
	static atomic_uint_least64_t last;

	return ++last;
}

static struct bounds
bounds_union(struct bounds a, struct bounds b)
{
	return (struct bounds){fminf(a.least, b.least), fmaxf(a.most, b.most)};
}

static void
note_extremes(struct graph *graph, struct extremes more)
{
	graph->seen = (struct extremes){bounds_union(graph->seen.frictions, more.frictions),
					bounds_union(graph->seen.penalties, more.penalties),
					bounds_union(graph->seen.drags, more.drags)};
}

/* Widens bounds to hold the values of the open cells. */
INLINE void
widen_body(struct bounds *bounds, const float *values, const uint8_t *open, int count)
{
	const lane_ints order = {0, 1, 2, 3, 4, 5, 6, 7};
	lanes least = lanes_of(bounds->least), most = lanes_of(bounds->most);

	for (int i = 0; i < count; i += LANE_COUNT) {
		const uint8_t *o = open + i;
		const lane_ints counted = ((lane_ints){o[0], o[1], o[2], o[3], o[4], o[5], o[6],
						       o[7]} == BARRIER_NONE) &
					  (order < count - i);
		const lanes value = lanes_pick(counted, lanes_load(values + i), lanes_of(NAN));

		least = lanes_min(value, least);
		most = lanes_max(value, most);
	}
	*bounds = (struct bounds){lanes_least(least), lanes_most(most)};
}

DISPATCHED(widen, (struct bounds * bounds, const float *values, const uint8_t *open, int count),
	   widen_body, (bounds, values, open, count))

static void
fold_row(void *context, struct cell first, int count, const float *slopes, int thread)
{
	const struct folding *folding = context;
	struct graph *graph = folding->graph;
	const node_id node = lattice_node(&graph->grid.lattice, first);
	const uint8_t *open = graph->passability.barriers + node;

	if (graph->penalty != NULL) {
		terms_fold(graph, (struct span){node, count, slopes});
		widen(&folding->seen[thread].penalties, graph->penalty + node, open, count);
	}
	footing_find(graph->rules, &graph->world->raster,
		     (struct footing_row){node, count, slopes,
					  graph->drags != NULL ? graph->drags + node : NULL,
					  graph->afloat != NULL ? graph->afloat + node : NULL});
	if (graph->drags != NULL)
		widen(&folding->seen[thread].drags, graph->drags + node, open, count);
	for (node_id at = node; graph->own_friction != NULL && at < node + (node_id)count; at++)
		graph->own_friction[at] = rules_friction(graph->rules, &graph->world->raster, at);
	if (graph->friction != NULL)
		widen(&folding->seen[thread].frictions, graph->friction + node, open, count);
}

/* Knight's moves, and the price of a breach, for some blocks of one level. */
static void
finish_blocks(struct graph *graph, struct box blocks, int level)
{
	const struct grid *grid = &graph->grid;
	const float *heights = graph->layers[LAYER_HEIGHT];
	const float steepest = grid->full && heights != NULL ? passability_steepest(graph->rules)
							     : INFINITY;
	const int count = blocks.x1 - blocks.x0;
	const bool breach = graph->passability.breach && graph->penalty != NULL;

	for (int y = blocks.y0; y < blocks.y1; y++) {
		const node_id first = lattice_node(&grid->lattice,
						   (struct cell){blocks.x0, y, level});

		for (node_id node = first; breach && node < first + (node_id)count; node++)
			if (graph->passability.barriers[node] != BARRIER_NONE)
				graph->penalty[node] = BREACH_PENALTY;
		if (graph->leaps != NULL)
			passability_leaps(
				grid,
				(struct leaping){graph->moves, graph->leaps, heights, steepest},
				first, count);
	}
}

static void
survey_cells(struct graph *graph, struct box cells, int level)
{
	const int threads = graph->world->threads;
	struct folding folding = {graph, memory_new((size_t)threads, sizeof(struct extremes))};

	for (int i = 0; i < threads; i++)
		folding.seen[i] = none_seen;
	passability_survey(
		&graph->passability,
		(struct survey){cells, level, fold_row,
				graph->rules->weights[WEIGHT_SLOPE] > 0 || graph->drags != NULL,
				&folding});
	for (int i = 0; i < threads; i++)
		note_extremes(graph, folding.seen[i]);
	free(folding.seen);
	passability_erode(&graph->passability, level);
	if (graph->leaps != NULL || graph->passability.breach)
		finish_blocks(graph, box_overlap(box_grow(cells, 3), graph->grid.extent), level);
}

static void
fold_nodes(struct graph *graph, node_id first, int count)
{
	const float *slopes = graph->coarse->layers[LAYER_SLOPE];

	if (graph->penalty != NULL)
		terms_fold(graph,
			   (struct span){first, count, slopes != NULL ? slopes + first : NULL});
	for (node_id node = first; node < first + (node_id)count; node++) {
		const float penalty = graph->penalty != NULL ? graph->penalty[node] : 0;
		const float friction = graph_layer(graph, LAYER_FRICTION, node);
		const float drag = graph->drags != NULL ? graph->drags[node] : 0;

		if (node >= graph->grid.lattice.count || graph_block_is_open(graph, node))
			note_extremes(graph, (struct extremes){{friction, friction},
							       {penalty, penalty},
							       {drag, drag}});
	}
}

/* Some blocks of one level of a coarse grid, and the lesser nodes in them. */
static void
fold_blocks(struct graph *graph, struct box blocks, int level)
{
	const struct lattice *lattice = &graph->grid.lattice;

	for (int y = blocks.y0; y < blocks.y1; y++)
		fold_nodes(graph, lattice_node(lattice, (struct cell){blocks.x0, y, level}),
			   blocks.x1 - blocks.x0);
	for (node_id node = (node_id)lattice->count; node < graph->first_road; node++) {
		const struct cell home = lattice_cell(lattice, graph_home(graph, node));

		if (home.level == level && box_holds(blocks, home.x, home.y))
			fold_nodes(graph, node, 1);
	}
}

static struct bounds
seen_or(struct bounds seen, float usual)
{
	return seen.most >= 0 ? seen : (struct bounds){usual, usual};
}

/* Works out what lets a search take short cuts. */
static void
summarise(struct graph *graph)
{
	const struct formula *formula = &graph->formula;
	const struct bounds frictions = seen_or(graph->seen.frictions, 0),
			    penalties = seen_or(graph->seen.penalties, 0);
	const struct bounds drags = seen_or(graph->seen.drags, 0);
	const float slowdown = graph->slowdown * (1 + drags.least);
	const float level = formula->base *
			    (graph->height != NULL ? formula->least_rate : formula->flat_rate);

	if (formula->shape == FORMULA_FRICTION)
		graph->least_rate = slowdown * frictions.least *
				    (formula->friction + penalties.least);
	else
		graph->least_rate = slowdown * (level + formula->flat_rate * penalties.least) +
				    formula->friction * frictions.least;
	graph->symmetric = graph->height == NULL && penalties.least == penalties.most &&
			   drags.least == drags.most && graph->arcs.count == 0 &&
			   !graph->passability.breach;
	graph->uniform =
		graph->symmetric && frictions.least == frictions.most && graph->least_rate > 0 &&
		(graph->any_angle ? grid_is_even(&graph->grid) : grid_is_octile(&graph->grid)) &&
		graph->rules->corners == CORNERS_NEVER &&
		graph->world->obstacles.pieces.count == 0 &&
		(graph->layers[LAYER_HEIGHT] == NULL || isinf(passability_steepest(graph->rules)));
	graph->version = next_version();
	if (graph->logged_since == 0)
		graph->logged_since = graph->version;
}

static float
least_friction(const struct raster *raster)
{
	const float *frictions = raster->layers[LAYER_FRICTION];
	float least = INFINITY;

	for (size_t node = 0; frictions != NULL && node < raster->lattice.count; node++)
		if (raster->surface[node] != SURFACE_VOID && frictions[node] < least)
			least = frictions[node];
	return isinf(least) ? 0 : least;
}

static void
choose_layers(struct graph *graph, float *const *layers, float relief)
{
	const struct rules *rules = graph->rules;
	const bool climbs = rules->walks ||
			    (rules->formula.shape == FORMULA_LINEAR && rules->formula.height > 0);

	for (int layer = 0; layer < LAYER_COUNT; layer++)
		graph->layers[layer] = layers[layer];
	graph->height = climbs && relief > 0 && !rules_float(rules) ? layers[LAYER_HEIGHT] : NULL;
	if (graph->own_friction != NULL)
		graph->layers[LAYER_FRICTION] = graph->own_friction;
	graph->friction = graph->layers[LAYER_FRICTION];
	if (rules->model == MODEL_FRICTION && graph->world->source->atlas.roads.count > 0)
		graph->bridge_friction = least_friction(&graph->world->raster);
	graph->formula = rules->formula;
	graph->slowdown = profile_slowdown(rules, &rules->open);
	/* A long stride climbs no more than the short ones that it stands for. */
	graph->formula.climb_rate /= (float)graph->grid.stride;
	if (!world_is_resident(graph->world) && graph->world->source->relief == 0 && relief > 0)
		graph->formula.climb_rate /= relief;
	graph->seen = none_seen;
	if (graph->grid.stencil > 0xff)
		graph->leaps = pages_new(graph->grid.lattice.count, 1);
	risk_assess(graph);
	terms_gather(graph);
	if (graph->terms.count > 0 || graph->passability.breach)
		graph->penalty = pages_new(graph->first_road + (size_t)LATTICE_SLACK,
					   sizeof(float));
}

static int
build_coarse(struct graph *graph, struct progress *progress, struct error *err)
{
	graph->coarse = coarse_new(graph, progress, err);
	if (graph->coarse == NULL)
		return -1;
	graph->moves = graph->coarse->moves;
	graph->drags = graph->coarse->drags;
	graph->afloat = graph->coarse->afloat;
	graph->first_road = (node_id)(graph->grid.lattice.count + graph->coarse->lesser.count);
	choose_layers(graph, graph->coarse->layers, graph->coarse->highest - graph->coarse->lowest);
	for (int level = 0; level < graph->grid.lattice.levels; level++) {
		fold_blocks(graph, graph->grid.lattice.box, level);
		finish_blocks(graph, graph->grid.lattice.box, level);
	}
	return 0;
}

static void
build_full(struct graph *graph, bool breach)
{
	const struct raster *raster = &graph->world->raster;

	passability_init(&graph->passability, graph->rules, graph->world, raster, breach);
	graph->moves = graph->passability.moves;
	graph->first_road = (node_id)raster->lattice.count;
	if (graph->rules->has_tiles)
		graph->own_friction = pages_new(raster->lattice.count, sizeof(float));
	choose_layers(graph, raster->layers, raster->highest - raster->lowest);
	if (footing_slows(graph->rules, raster))
		graph->drags = pages_new(raster->lattice.count, sizeof(float));
	if (footing_mixes(graph->rules, raster))
		graph->afloat = pages_new(raster->lattice.count, sizeof(float));
	for (int level = 0; level < raster->lattice.levels; level++)
		survey_cells(graph, raster->lattice.box, level);
	pages_trim(graph->drags);
}

static void
widen_zones(struct graph *graph)
{
	EACH (zone, graph->world->features.zones) {
		ARRAY_PUSH(graph->widened.zones, *zone);
		ARRAY_LAST(graph->widened.zones).cells = cell_set_widen(&zone->cells,
									graph->rules->mode->size);
	}
}

bool
graph_is_tactical(const struct grid_settings *grid, struct box extent)
{
	return grid_is_full(grid, extent) && grid->neighbours < NEIGHBOURS_16;
}

int
graph_new(const struct world *world, const struct rules *rules, enum graph_kind kind,
	  struct progress *progress, struct graph **out, struct error *err)
{
	struct graph *graph = memory_new(1, sizeof(*graph));
	struct grid_settings grid = rules->settings->grid;
	int rc;

	if (kind != GRAPH_STRATEGIC) {
		grid.size.word = 0;
		if (grid.neighbours >= NEIGHBOURS_16 || grid.shape == GRID_HEX)
			grid.neighbours = NEIGHBOURS_8;
		grid.shape = GRID_SQUARE;
	}
	graph->identity = next_version();
	graph->world = world;
	graph->rules = rules;
	graph->kind = kind;
	graph->changes_seen = world->changes.count;
	if (rules->mode->size > 1)
		widen_zones(graph);
	if (!world_is_resident(world) && grid_is_full(&grid, world->raster.lattice.box))
		rc = error_set(err, "this map is too large to hold cell by cell; choose a part "
				    "with map.window");
	else
		rc = grid_init(&graph->grid, world->georef, &world->raster.lattice, &grid, err);
	graph->any_angle = grid.neighbours == NEIGHBOURS_ANY && graph->grid.full &&
			   !georef_is_staggered(world->georef);
	if (rc == 0)
		rc = graph_check_memory(graph, graph_layer_bytes(graph), "this grid", err);
	if (rc == 0 && graph->grid.full)
		build_full(graph, kind == GRAPH_BREACH);
	else if (rc == 0)
		rc = build_coarse(graph, progress, err);
	if (rc < 0 || graph_check_memory(graph, graph_arc_bytes(graph), "this grid", err) < 0) {
		graph_free(graph);
		return -1;
	}
	arcs_build(graph);
	summarise(graph);
	*out = graph;
	return 0;
}

void
graph_free(struct graph *graph)
{
	if (graph == NULL)
		return;
	risk_release(graph);
	passability_release(&graph->passability);
	if (graph->coarse == NULL) {
		pages_free(graph->drags);
		pages_free(graph->afloat);
	}
	coarse_free(graph->coarse);
	pages_free(graph->leaps);
	pages_free(graph->penalty);
	pages_free(graph->own_friction);
	EACH (zone, graph->widened.zones)
		free(zone->cells.runs.at);
	free(graph->widened.zones.at);
	arcs_release(&graph->arcs);
	free(graph->alterations.at);
	grid_release(&graph->grid);
	free(graph);
}

static void
follow_change(struct graph *graph, const struct change *change)
{
	const struct box blocks = grid_blocks_over(&graph->grid, change->box);

	if (box_is_empty(change->box))
		return;
	/* A cell's height or surface bears on the slopes beside it, and those on the moves beyond.
	 */
	if (graph->logged_since != 0)
		ARRAY_PUSH(graph->alterations,
			   (struct alteration){
				   graph->version,
				   box_overlap(box_grow(blocks, 4), graph->grid.lattice.box),
				   change->level, NO_NODE});
	if (change->cause == BY_RISK)
		risk_reassess(graph, blocks, change->level);
	if (graph->grid.full)
		survey_cells(graph, change->cause == BY_RISK ? blocks : change->box, change->level);
	else
		fold_blocks(graph, blocks, change->level);
}

/*
 * A coarse grid's nodes follow the barriers, a wide mode's barriers are eroded in place, and a new
 * channel of risk is a new term.
 */
static bool
can_follow(const struct graph *graph, const struct change *changes, size_t count)
{
	bool risks = false;

	for (const struct change *change = changes; change < changes + count; change++) {
		/* The map's least friction prices its bridges. */
		if (change->kind == EDIT_FRICTION &&
		    (graph->friction == NULL || graph->world->source->atlas.roads.count > 0))
			return false;
		if (!graph->grid.full && change->cause != BY_RISK && !box_is_empty(change->box))
			return false;
		if (graph->rules->mode->size > 1 &&
		    (change->cause != BY_EDIT || !box_is_empty(change->box)))
			return false;
		risks |= change->cause == BY_RISK;
	}
	for (int i = 0; risks && i < CHANNEL_COUNT; i++)
		if (graph->risks[i] == NULL && (graph->world->features.channels >> i & 1) != 0)
			return false;
	return true;
}

bool
graph_refresh(struct graph *graph)
{
	const struct world *world = graph->world;
	const size_t count = world->changes.count - graph->changes_seen;
	const bool mends = graph->grid.full && !graph->passability.breach &&
			   world->georef->turn == 0;
	const struct change *changes;

	if (count == 0)
		return true;
	changes = &world->changes.at[graph->changes_seen];
	if (!can_follow(graph, changes, count))
		return false;
	graph->changes_seen += count;
	if (!mends || graph->alterations.count > MOST_ALTERATIONS) {
		graph->alterations.count = 0;
		graph->logged_since = mends ? graph->version : 0;
	}
	for (const struct change *change = changes; change < changes + count; change++)
		follow_change(graph, change);
	if (mends)
		arcs_mend(graph, changes, count);
	else
		arcs_build(graph);
	summarise(graph);
	return true;
}
