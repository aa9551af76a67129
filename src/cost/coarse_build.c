/*
 * coarse_build.c - building a coarse grid in one pass down the map.
 *
 * Components become nodes, and are forgotten, soon after the last row of their block. So the
 * working memory is that of a few rows of blocks.
 */
#include <stdlib.h>

#include "cost/coarse.h"
#include "cost/tally.h"
#include "grid/components.h"

struct builder {
	const struct grid *grid;
	struct coarse *coarse;
	struct components components;
	ARRAY(struct tally) tallies; /* of each draft component */
	size_t runs_kept; /* when it last forgot any */
	float **means[SUM_COUNT]; /* the members of coarse that take them */
	size_t room; /* the nodes that those can hold */
	struct closure_labels closures;
	/* Of the row in hand. */
	struct tally_row row;
	node_id *blocks;
	uint64_t *labels;
	struct error *err;
	bool failed;
};

/* Folds each draft's tally into its component's, which is never a later one. */
static void
merge_tallies(struct builder *builder)
{
	struct tally *tallies = builder->tallies.at;
	size_t count = 0;

	components_finish(&builder->components);
	for (size_t draft = 0; draft < builder->tallies.count; draft++) {
		const uint32_t component = builder->components.merged.at[draft];

		if (component < count)
			tally_merge(&tallies[component], &tallies[draft]);
		else if (count++ < draft)
			tallies[component] = tallies[draft];
	}
	builder->tallies.count = count;
}

static void
reserve_means(struct builder *builder, size_t nodes)
{
	const size_t before = builder->room, blocks = builder->grid->lattice.count;

	if (nodes <= before)
		return;
	builder->room = nodes + 2 * builder->coarse->lesser.count + blocks / 16;
	for (int sum = 0; sum < SUM_COUNT; sum++) {
		float *old = *builder->means[sum];

		if (builder->row.values[sum] == NULL && old == NULL)
			continue;
		*builder->means[sum] = pages_new(builder->room + LATTICE_SLACK, sizeof(float));
		if (old != NULL)
			memcpy(*builder->means[sum], old, before * sizeof(float));
		pages_free(old);
	}
}

static void
make_node(struct builder *builder, struct tally *tally, bool largest)
{
	struct coarse *coarse = builder->coarse;
	const struct grid *grid = builder->grid;
	const struct site site = {tally->block, tally->site.at};

	if (largest) {
		const struct vec centred = coarse_position(coarse, grid, tally->block);
		const bool displaced = centred.x != site.at.x || centred.y != site.at.y;

		tally->node = tally->block;
		coarse->states[tally->block] = displaced ? BLOCK_DISPLACED : BLOCK_CENTRED;
		if (displaced)
			ARRAY_PUSH(coarse->displaced, site);
	} else {
		tally->node = (node_id)(grid->lattice.count + coarse->lesser.count);
		ARRAY_PUSH(coarse->lesser, site);
	}
	reserve_means(builder, grid->lattice.count + coarse->lesser.count);
	for (int sum = 0; sum < SUM_COUNT; sum++)
		if (*builder->means[sum] != NULL)
			(*builder->means[sum])[tally->node] = tally_mean(tally, sum);
}

/* Ground that never closes comes first, so a closure leaves what a fixed one would. */
static bool
outranks(const struct tally *a, const struct tally *b)
{
	return a->closes != b->closes ? b->closes : a->cells > b->cells;
}

/* Blocks from first to last. */
struct block_range {
	node_id first, last;
};

static struct block_range
range_with(struct block_range range, node_id block)
{
	return (struct block_range){block < range.first ? block : range.first,
				    block > range.last ? block : range.last};
}

static const struct block_range no_blocks = {NO_NODE, 0};

/* Holds every block that may have cells in a later row of the map. */
static struct block_range
growing_blocks(const struct builder *builder)
{
	const node_id stride = (node_id)builder->grid->lattice.stride;
	struct block_range range = no_blocks;

	for (int x = 0; x < builder->components.width; x++)
		range = range_with(range, builder->blocks[x]);
	return (struct block_range){range.first - range.first % stride - stride,
				    range.last + 2 * stride};
}

static void
make_nodes(struct builder *builder, struct block_range growing)
{
	struct block_range held = no_blocks;
	const struct tally **largest;

	EACH (tally, builder->tallies)
		held = range_with(held, tally->block);
	largest = memory_new(builder->tallies.count > 0 ? held.last - held.first + 1 : 0,
			     sizeof(struct tally *));
	EACH (tally, builder->tallies) {
		const struct tally **best = &largest[tally->block - held.first];

		if (*best == NULL || outranks(tally, *best))
			*best = tally;
	}
	EACH (tally, builder->tallies)
		if (tally->node == NO_NODE &&
		    (tally->block < growing.first || tally->block > growing.last))
			make_node(builder, tally, largest[tally->block - held.first] == tally);
	free(largest);
}

static void
add_stray(struct coarse *coarse, struct stray_run run)
{
	if (run.x0 < run.x1)
		ARRAY_PUSH(coarse->strays, run);
}

/* Stores the first rows whose cells all have nodes. Returns how many. */
static size_t
store_rows(struct builder *builder)
{
	const struct components *components = &builder->components;
	const struct run *runs = components->runs.at;
	struct coarse *coarse = builder->coarse;
	size_t row = 0;

	for (size_t i = 0; row < components->row_ends.count; row++) {
		const size_t before = coarse->strays.count;
		int x = 0;

		for (; i < components->row_ends.at[row]; x = runs[i++].x1) {
			const struct tally *tally = &builder->tallies.at[runs[i].component];

			if (tally->node == NO_NODE) {
				coarse->strays.count = before;
				return row;
			}
			add_stray(coarse, (struct stray_run){x, runs[i].x0, NO_NODE});
			if (tally->node != tally->block)
				add_stray(coarse,
					  (struct stray_run){runs[i].x0, runs[i].x1, tally->node});
		}
		add_stray(coarse, (struct stray_run){x, components->width, NO_NODE});
		ARRAY_PUSH(coarse->row_ends, coarse->strays.count);
	}
	return row;
}

/* The first component that a row after these, or a contact without its two nodes, still needs. */
static uint32_t
first_needed(const struct builder *builder, size_t rows)
{
	const struct components *components = &builder->components;
	const struct tally *tallies = builder->tallies.at;
	uint32_t first = components->count;

	for (size_t i = rows > 0 ? components->row_ends.at[rows - 1] : 0;
	     i < components->runs.count; i++)
		if (components->runs.at[i].component < first)
			first = components->runs.at[i].component;
	EACH (contact, components->contacts)
		if (contact->a < first && tallies[contact->b].node == NO_NODE)
			first = contact->a;
	return first;
}

static void
join_nodes(struct coarse *coarse, const struct grid *grid, node_id a, node_id b)
{
	const int dir = a < grid->lattice.count && b < grid->lattice.count
				? grid_direction(grid, grid->stencil & 0xff, a, b)
				: -1;

	if (dir < 0) {
		ARRAY_PUSH(coarse->crossings, (struct crossing){a, b});
		return;
	}
	coarse->moves[a] |= (uint8_t)(1 << dir);
	coarse->moves[b] |= (uint8_t)(1 << (DIR_SE - dir));
}

/* Moves all that no later row can change from the builder to the grid. */
static void
flush(struct builder *builder, struct block_range growing)
{
	size_t rows;
	uint32_t count;

	merge_tallies(builder);
	make_nodes(builder, growing);
	rows = store_rows(builder);
	count = first_needed(builder, rows);
	EACH (contact, builder->components.contacts)
		if (contact->a < count)
			join_nodes(builder->coarse, builder->grid,
				   builder->tallies.at[contact->a].node,
				   builder->tallies.at[contact->b].node);
	components_resume(&builder->components, rows, count);
	ARRAY_DROP(builder->tallies, count);
	builder->runs_kept = builder->components.runs.count;
}

/* Rough ground has many strays and lesser nodes, and each of their arrays may yet double. */
static int
check_growth(const struct builder *builder)
{
	const struct coarse *coarse = builder->coarse;
	const size_t bytes = coarse->strays.count * sizeof(struct stray_run) +
			     coarse->crossings.count * sizeof(struct crossing) +
			     (coarse->displaced.count + 3 * coarse->lesser.count) *
				     sizeof(struct site);

	return graph_check_memory(builder->row.graph, 2.0 * (double)bytes, "this grid",
				  builder->err);
}

static void
add_run(struct builder *builder, struct run run)
{
	const struct grid *grid = builder->grid;
	const node_id block = builder->blocks[run.x0];

	if (run.component == builder->tallies.count)
		ARRAY_PUSH(builder->tallies,
			   (struct tally){.site = nearest_to(grid_centre(
						  grid, lattice_cell(&grid->lattice, block))),
					  .block = block,
					  .node = NO_NODE,
					  .closes = builder->labels[run.x0] != block});
	tally_add_run(&builder->tallies.at[run.component], &builder->row, run.x0, run.x1);
}

static void
add_row(struct builder *builder, const struct passability *passability, struct cell first)
{
	struct components *components = &builder->components;
	const node_id node = lattice_node(&passability->raster->lattice, first);
	const size_t earlier = components->runs.count;

	grid_row_blocks(builder->grid, first.y, first.level, builder->blocks);
	for (int x = 0; x < components->width; x++)
		builder->labels[x] = builder->blocks[x];
	closure_labels_apply(&builder->closures, first, components->width, builder->labels);
	components_add_row(components,
			   (struct component_row){passability->barriers + node,
						  passability->moves + node, builder->labels});
	if (components->runs.count > earlier)
		tally_row_read(&builder->row, passability->raster, first);
	for (size_t i = earlier; i < components->runs.count; i++)
		add_run(builder, components->runs.at[i]);
	if (components->runs.count > 3 * builder->runs_kept) {
		flush(builder, growing_blocks(builder));
		builder->failed = check_growth(builder) < 0;
	}
}

static void
add_strip(void *context, const struct raster *raster, struct box rows)
{
	struct builder *builder = context;
	const struct graph *graph = builder->row.graph;
	struct passability passability;

	builder->coarse->lowest = fminf(builder->coarse->lowest, raster->lowest);
	builder->coarse->highest = fmaxf(builder->coarse->highest, raster->highest);
	passability_init(&passability, graph->rules, graph->world, raster, false);
	for (int level = 0; level < raster->lattice.levels; level++) {
		passability_survey(&passability,
				   (struct survey){.cells = raster->lattice.box, .level = level});
		passability_erode(&passability, level);
		closure_labels_take_diagonals(&builder->closures, &passability, rows, level);
		for (int y = rows.y0; y < rows.y1 && !builder->failed; y++)
			add_row(builder, &passability, (struct cell){rows.x0, y, level});
	}
	passability_release(&passability);
}

static void
finish(struct builder *builder)
{
	struct coarse *coarse = builder->coarse;

	flush(builder, no_blocks);
	if (coarse->displaced.count > 0)
		qsort(coarse->displaced.at, coarse->displaced.count, sizeof(struct site),
		      site_compare);
	EACH (diagonal, builder->closures.diagonals) {
		const struct crossing crossing = {
			coarse_node_at(coarse, builder->grid, diagonal->from),
			coarse_node_at(coarse, builder->grid, diagonal->to)};

		if (crossing.a == crossing.b)
			continue;
		ARRAY_PUSH(coarse->crossings, crossing);
		ARRAY_PUSH(coarse->diagonals, *diagonal);
	}
}

struct coarse *
coarse_new(const struct graph *graph, struct progress *progress, struct error *err)
{
	const int width = graph->grid.extent.x1 - graph->grid.extent.x0;
	struct coarse *coarse = memory_new(1, sizeof(*coarse));
	struct builder builder = {
		.grid = &graph->grid,
		.coarse = coarse,
		.means = {[SUM_SPEED] = &coarse->drags, [SUM_AFLOAT] = &coarse->afloat},
		.closures = {.features = graph_features(graph)},
		.blocks = memory_new((size_t)width, sizeof(node_id)),
		.labels = memory_new((size_t)width, sizeof(uint64_t)),
		.err = err,
	};
	int rc;

	*coarse = (struct coarse){.states = pages_new(graph->grid.lattice.count, 1),
				  .moves = pages_new(graph->grid.lattice.count, 1),
				  .lowest = INFINITY,
				  .highest = -INFINITY};
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		builder.means[layer] = &coarse->layers[layer];
	components_init(&builder.components, width);
	tally_row_init(&builder.row, graph);
	rc = world_visit_strips(graph->world, add_strip, &builder, progress, err);
	if (builder.failed)
		rc = -1;
	if (rc == 0)
		finish(&builder);
	else
		coarse_free(coarse);
	components_release(&builder.components);
	tally_row_release(&builder.row);
	closure_labels_release(&builder.closures);
	free(builder.tallies.at);
	free(builder.blocks);
	free(builder.labels);
	return rc == 0 ? coarse : NULL;
}
