#include "cost/coarse.h"

#include <stdlib.h>
#include <string.h>

#include "cost/closure_labels.h"
#include "cost/footing.h"

/* What is averaged besides the layers. Speeds, unlike times, favour the easy ground. */
enum { SUM_SPEED = LAYER_COUNT, SUM_AFLOAT, SUM_COUNT };

/* What the cells of one component add up to. */
struct tally {
	double cells, sums[SUM_COUNT];
	struct vec centre; /* of its block */
	struct vec nearest; /* its own point that is nearest to that */
	double distance; /* squared */
	node_id block;
	bool closes; /* a timed closure covers it */
};

struct builder {
	const struct graph *graph;
	struct coarse *coarse;
	ARRAY(struct tally) tallies; /* of each draft component */
	bool has[SUM_COUNT];
	struct closure_labels closures;
	/* Of the row in hand. */
	node_id *blocks, *labels;
	float *slopes, *speeds, *afloat;
};

static void
tally_run(struct builder *builder, const float *const *rows, struct cell first, struct run run)
{
	const struct grid *grid = &builder->graph->grid;
	const node_id block = builder->blocks[run.x0];
	struct tally *tally;
	struct vec centre, at;

	if (run.component == builder->tallies.count)
		ARRAY_PUSH(builder->tallies,
			   (struct tally){.block = block,
					  .closes = builder->labels[run.x0] != block,
					  .distance = INFINITY,
					  .centre = grid_centre(
						  grid, lattice_cell(&grid->lattice, block))});
	tally = &builder->tallies.at[run.component];
	tally->cells += run.x1 - run.x0;
	for (int layer = 0; layer < SUM_COUNT; layer++) {
		float sum = 0;

		if (rows[layer] == NULL)
			continue;
		for (int x = run.x0; x < run.x1; x++)
			sum += rows[layer][x];
		tally->sums[layer] += sum;
	}
	centre = tally->centre;
	at = (struct vec){clamp(centre.x, first.x + run.x0 + 0.01, first.x + run.x1 - 0.01),
			  clamp(centre.y, first.y + 0.01, first.y + 0.99)};
	if (vec_dot(vec_sub(at, centre), vec_sub(at, centre)) < tally->distance) {
		tally->distance = vec_dot(vec_sub(at, centre), vec_sub(at, centre));
		tally->nearest = at;
	}
}

/* Points rows at each value that is to be averaged. */
static void
find_values(struct builder *builder, const struct raster *raster, struct cell first,
	    const float **rows)
{
	const struct rules *rules = builder->graph->rules;
	const node_id node = lattice_node(&raster->lattice, first);
	const int width = builder->coarse->components.width;
	/* Every strip must give the same rows, whether or not it has any relief of its own. */
	float *speeds = rules->model == MODEL_SWISS ? builder->speeds : NULL;
	float *afloat = rules->enters[SURFACE_WATER] && !rules_float(rules) ? builder->afloat
									    : NULL;

	for (int layer = 0; layer < LAYER_COUNT; layer++)
		rows[layer] = raster->layers[layer] != NULL ? raster->layers[layer] + node : NULL;
	if (rules->weights[WEIGHT_SLOPE] > 0 || speeds != NULL) {
		raster_slopes(raster, builder->graph->world->georef, first, width, builder->slopes);
		rows[LAYER_SLOPE] = builder->slopes;
	}
	footing_find(rules, raster,
		     (struct footing_row){node, width, builder->slopes, speeds, afloat});
	for (int x = 0; speeds != NULL && x < width; x++)
		speeds[x] = 1 / speeds[x];
	rows[SUM_SPEED] = speeds;
	rows[SUM_AFLOAT] = afloat;
	for (int layer = 0; layer < SUM_COUNT; layer++)
		builder->has[layer] = rows[layer] != NULL;
}

static void
add_row(struct builder *builder, const struct passability *passability, struct cell first)
{
	struct components *components = &builder->coarse->components;
	const node_id node = lattice_node(&passability->raster->lattice, first);
	const size_t earlier = components->runs.count;
	const float *rows[SUM_COUNT];

	grid_row_blocks(&builder->graph->grid, first.y, first.level, builder->blocks);
	memcpy(builder->labels, builder->blocks, (size_t)components->width * sizeof(node_id));
	closure_labels_apply(&builder->closures, first, components->width, builder->labels);
	components_add_row(components,
			   (struct component_row){passability->barriers + node,
						  passability->moves + node, builder->labels});
	if (components->runs.count == earlier)
		return;
	find_values(builder, passability->raster, first, rows);
	for (size_t i = earlier; i < components->runs.count; i++)
		tally_run(builder, rows, first, components->runs.at[i]);
}

static void
add_strip(void *context, const struct raster *raster, struct box rows)
{
	struct builder *builder = context;
	struct passability passability;

	builder->coarse->lowest = fminf(builder->coarse->lowest, raster->lowest);
	builder->coarse->highest = fmaxf(builder->coarse->highest, raster->highest);
	passability_init(&passability, builder->graph->rules, builder->graph->world, raster, false);
	for (int level = 0; level < raster->lattice.levels; level++) {
		passability_survey(&passability,
				   (struct survey){.cells = raster->lattice.box, .level = level});
		closure_labels_take_diagonals(&builder->closures, &passability, rows, level);
		for (int y = rows.y0; y < rows.y1; y++)
			add_row(builder, &passability, (struct cell){rows.x0, y, level});
	}
	passability_release(&passability);
}

/* Folds each draft's tally into its component's, which is never a later one. */
static void
merge_tallies(struct builder *builder)
{
	const struct components *components = &builder->coarse->components;
	size_t count = 0;

	for (size_t draft = 0; draft < builder->tallies.count; draft++) {
		const struct tally part = builder->tallies.at[draft];
		struct tally *whole = &builder->tallies.at[components->merged.at[draft]];

		if (components->merged.at[draft] == count) {
			*whole = part;
			count++;
			continue;
		}
		whole->cells += part.cells;
		for (int layer = 0; layer < SUM_COUNT; layer++)
			whole->sums[layer] += part.sums[layer];
		if (part.distance < whole->distance) {
			whole->distance = part.distance;
			whole->nearest = part.nearest;
		}
	}
	builder->tallies.count = count;
}

/* Ground that never closes comes first, so a closure leaves what a fixed one would. */
static bool
outranks(const struct tally *a, const struct tally *b)
{
	return a->closes != b->closes ? b->closes : a->cells > b->cells;
}

static void
number_nodes(struct builder *builder)
{
	struct coarse *coarse = builder->coarse;
	const struct grid *grid = &builder->graph->grid;
	const struct tally *tallies = builder->tallies.at;
	uint32_t *largest = memory_new(grid->lattice.count, sizeof(*largest));

	coarse->nodes = memory_new(builder->tallies.count, sizeof(*coarse->nodes));
	coarse->centres = memory_new(grid->lattice.count, sizeof(*coarse->centres));
	for (uint32_t component = 0; component < builder->tallies.count; component++) {
		uint32_t *best = &largest[tallies[component].block];

		if (*best == 0 || outranks(&tallies[component], &tallies[*best - 1]))
			*best = component + 1;
	}
	for (uint32_t component = 0; component < builder->tallies.count; component++) {
		const struct tally *tally = &tallies[component];

		if (largest[tally->block] == component + 1) {
			coarse->nodes[component] = tally->block;
			coarse->centres[tally->block] = tally->nearest;
		} else {
			coarse->nodes[component] =
				(node_id)(grid->lattice.count + coarse->lesser.count);
			ARRAY_PUSH(coarse->lesser,
				   (struct lesser_component){tally->block, tally->nearest});
		}
	}
	free(largest);
}

/* NULL for a value that the map lacks. */
static float *
means_of(const struct builder *builder, int sum)
{
	const struct coarse *coarse = builder->coarse;
	float *means;

	if (!builder->has[sum])
		return NULL;
	means = pages_new(builder->graph->grid.lattice.count + coarse->lesser.count + LATTICE_SLACK,
			  sizeof(float));
	for (size_t component = 0; component < builder->tallies.count; component++) {
		const struct tally *tally = &builder->tallies.at[component];

		means[coarse->nodes[component]] =
			(float)(sum == SUM_SPEED ? tally->cells / tally->sums[sum]
						 : tally->sums[sum] / tally->cells);
	}
	return means;
}

static void
take_means(const struct builder *builder)
{
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		builder->coarse->layers[layer] = means_of(builder, layer);
	builder->coarse->slowdowns = means_of(builder, SUM_SPEED);
	builder->coarse->afloat = means_of(builder, SUM_AFLOAT);
}

static void
add_diagonals(const struct builder *builder)
{
	struct coarse *coarse = builder->coarse;

	EACH (diagonal, builder->closures.diagonals) {
		const struct crossing crossing = {
			coarse_node_at(coarse, &builder->graph->grid, diagonal->from),
			coarse_node_at(coarse, &builder->graph->grid, diagonal->to),
			{diagonal->from, diagonal->to}};

		if (crossing.a != crossing.b)
			ARRAY_PUSH(coarse->crossings, crossing);
	}
}

static void
join_nodes(struct coarse *coarse, const struct grid *grid)
{
	coarse->moves = pages_new(grid->lattice.count, 1);
	EACH (contact, coarse->components.contacts) {
		const node_id a = coarse->nodes[contact->a], b = coarse->nodes[contact->b];
		const int dir = a < grid->lattice.count && b < grid->lattice.count
					? grid_direction(grid, grid->stencil & 0xff, a, b)
					: -1;

		if (dir < 0) {
			ARRAY_PUSH(coarse->crossings, (struct crossing){.a = a, .b = b});
			continue;
		}
		coarse->moves[a] |= (uint8_t)(1 << dir);
		coarse->moves[b] |= (uint8_t)(1 << (DIR_SE - dir));
	}
}

struct coarse *
coarse_new(const struct graph *graph, struct progress *progress, struct error *err)
{
	const int width = graph->grid.extent.x1 - graph->grid.extent.x0;
	struct builder builder = {
		.graph = graph,
		.coarse = memory_new(1, sizeof(struct coarse)),
		.closures = {.features = &graph->world->features,
			     .next = (node_id)graph->grid.lattice.count},
		.blocks = memory_new((size_t)width, sizeof(node_id)),
		.labels = memory_new((size_t)width, sizeof(node_id)),
		.slopes = memory_new((size_t)width + LANE_COUNT, sizeof(float)),
		.speeds = memory_new((size_t)width, sizeof(float)),
		.afloat = memory_new((size_t)width, sizeof(float)),
	};
	int rc;

	builder.coarse->lowest = INFINITY;
	builder.coarse->highest = -INFINITY;
	components_init(&builder.coarse->components, width);
	rc = world_visit_strips(graph->world, add_strip, &builder, progress, err);
	if (rc == 0) {
		components_finish(&builder.coarse->components);
		merge_tallies(&builder);
		number_nodes(&builder);
		take_means(&builder);
		join_nodes(builder.coarse, &graph->grid);
		add_diagonals(&builder);
	} else {
		coarse_free(builder.coarse);
	}
	free(builder.tallies.at);
	free(builder.blocks);
	free(builder.labels);
	free(builder.slopes);
	free(builder.speeds);
	free(builder.afloat);
	closure_labels_release(&builder.closures);
	return rc == 0 ? builder.coarse : NULL;
}

void
coarse_free(struct coarse *coarse)
{
	if (coarse == NULL)
		return;
	components_release(&coarse->components);
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		pages_free(coarse->layers[layer]);
	pages_free(coarse->moves);
	free(coarse->nodes);
	free(coarse->centres);
	free(coarse->lesser.at);
	free(coarse->crossings.at);
	free(coarse);
}

node_id
coarse_node_at(const struct coarse *coarse, const struct grid *grid, struct cell cell)
{
	const struct box extent = grid->extent;
	const size_t row = (size_t)cell.level * (size_t)(extent.y1 - extent.y0) +
			   (size_t)(cell.y - extent.y0);
	const uint32_t component = components_at(&coarse->components, row, cell.x - extent.x0);

	return component != NO_COMPONENT ? coarse->nodes[component] : NO_NODE;
}
