#include "cost/risk.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "grid/coverage.h"

enum { HEX_SAMPLES = 7 };

struct speed_factors
speed_factors_at(const struct rules *rules, double speed)
{
	/* The multipliers were made for 5 to 30 km/h; 5 changes nothing. */
	const double kmh = rules->walks ? 5 : clamp(speed * 3.6, 5, 30);
	const float elusive = (float)(3 / kmh + 0.4);

	return (struct speed_factors){{
		[CHANNEL_ANIMALS] = elusive,
		[CHANNEL_COLD] = (float)(1 + (kmh - 5) / 25),
		[CHANNEL_HEAT] = 1,
		[CHANNEL_THIRST] = 1,
		[CHANNEL_HUMANS] = elusive,
	}};
}

static bool
is_sampled(const struct graph *graph)
{
	return graph->world->source->generator != NULL && graph->rules->model == MODEL_RISK;
}

unsigned
risk_channels(const struct graph *graph)
{
	unsigned channels = is_sampled(graph) ? (1U << CHANNEL_COUNT) - 1
					      : graph->world->features.channels;

	for (int i = 0; i < CHANNEL_COUNT; i++)
		if (graph->layers[LAYER_CHANNEL + i] != NULL ||
		    graph->world->raster.layers[LAYER_CHANNEL + i] != NULL)
			channels |= 1U << i;
	return channels;
}

/* Some blocks of one level, whose risks are being worked out. */
struct assessment {
	struct graph *graph;
	struct box blocks;
	int level;
};

/* A hex is sampled at its centre and halfway to each corner. */
static void
sample_row(void *context, size_t row, int thread)
{
	const struct assessment *assessment = context;
	struct graph *graph = assessment->graph;
	const struct grid *grid = &graph->grid;
	const struct cell first = {grid->lattice.box.x0, assessment->blocks.y0 + (int)row, 0};
	const size_t count = (size_t)(assessment->blocks.x1 - first.x);
	const size_t samples = grid->shape == GRID_HEX ? HEX_SAMPLES : 1;
	const struct vec centre = grid_centre(grid, first);
	const node_id node = lattice_node(&grid->lattice, first);
	struct climate *climates = memory_new(count * samples, sizeof(*climates));
	struct polygon outline = {0};

	(void)thread;
	grid_outline(grid, first, &outline);
	for (size_t s = 0; s < samples; s++) {
		const struct vec at = s == 0 ? centre : vec_between(centre, outline.at[s - 1], 0.5);

		generator_sample(graph->world->source->generator,
				 vec_scale(georef_to_map(grid->georef, at), 1e-3),
				 grid->across.x * grid->georef->transform[1] / 1000, count,
				 climates + s * count);
	}
	for (size_t i = (size_t)(assessment->blocks.x0 - first.x); i < count; i++) {
		struct climate own[HEX_SAMPLES], mean;
		double risks[CHANNEL_COUNT];

		for (size_t s = 0; s < samples; s++)
			own[s] = climates[s * count + i];
		mean = climate_mean(own, samples);
		climate_risks(&mean, risks);
		graph->towns[node + i] = mean.biome == BIOME_TOWN;
		for (int channel = 0; channel < CHANNEL_COUNT; channel++)
			graph->risks[channel][node + i] = (float)risks[channel];
	}
	free(outline.at);
	free(climates);
}

/* From the map's layers, or else from nothing unless the terrain has given them. */
static void
take_layers(const struct assessment *assessment, bool sampled)
{
	const struct graph *graph = assessment->graph;
	const struct box blocks = assessment->blocks;
	const size_t bytes = (size_t)(blocks.x1 - blocks.x0) * sizeof(float);

	for (int i = 0; i < CHANNEL_COUNT; i++) {
		const float *layer = graph->layers[LAYER_CHANNEL + i];

		for (int y = blocks.y0; graph->risks[i] != NULL && y < blocks.y1; y++) {
			const node_id node =
				lattice_node(&graph->grid.lattice,
					     (struct cell){blocks.x0, y, assessment->level});

			if (layer != NULL)
				memcpy(graph->risks[i] + node, layer + node, bytes);
			else if (!sampled)
				memset(graph->risks[i] + node, 0, bytes);
		}
	}
}

static void
apply_overrides(const struct assessment *assessment)
{
	const struct graph *graph = assessment->graph;
	const struct grid *grid = &graph->grid;

	EACH (override, graph->world->features.overrides) {
		const struct cell cell = override->cell;
		const struct cell block = grid->full
						  ? cell
						  : grid_block(grid, cell_centre(cell), cell.level);

		if (cell.level != assessment->level || !box_holds(grid->extent, cell.x, cell.y) ||
		    !box_holds(assessment->blocks, block.x, block.y))
			continue;
		for (int i = 0; i < CHANNEL_COUNT; i++)
			if (!isnan(override->channels[i]))
				graph->risks[i][lattice_node(&grid->lattice, block)] =
					(float) override->channels[i];
	}
}

static void
apply_zone(const struct assessment *assessment, const struct zone *zone)
{
	const struct graph *graph = assessment->graph;
	const struct coverage coverage = coverage_of(&graph->grid, zone, assessment->blocks);
	float *risks = graph->risks[zone->settings->channel];

	for (int y = coverage.blocks.y0; y < coverage.blocks.y1; y++) {
		for (int x = coverage.blocks.x0; x < coverage.blocks.x1; x++) {
			const struct cell block = {x, y, zone->level};

			risks[lattice_node(&graph->grid.lattice, block)] +=
				(float)zone->settings->offset * coverage_at(&coverage, block);
		}
	}
	free(coverage.shares);
}

static void
clamp_risks(const struct assessment *assessment)
{
	const struct graph *graph = assessment->graph;
	const struct box blocks = assessment->blocks;

	for (int i = 0; i < CHANNEL_COUNT; i++) {
		for (int y = blocks.y0; graph->risks[i] != NULL && y < blocks.y1; y++) {
			float *row = graph->risks[i] +
				     lattice_node(&graph->grid.lattice,
						  (struct cell){blocks.x0, y, assessment->level});

			for (int x = 0; x < blocks.x1 - blocks.x0; x++)
				row[x] = (float)clamp(row[x], 0, 1);
		}
	}
}

void
risk_reassess(struct graph *graph, struct box blocks, int level)
{
	struct assessment assessment = {graph, blocks, level};
	const struct box cells = grid_cells_under(&graph->grid, blocks);
	const bool sampled = is_sampled(graph) && level == 0;

	if (box_is_empty(blocks))
		return;
	if (sampled)
		work_share(graph->world->threads, (size_t)(blocks.y1 - blocks.y0), sample_row,
			   &assessment);
	take_layers(&assessment, sampled);
	apply_overrides(&assessment);
	EACH (zone, graph->world->features.zones)
		if (!box_is_empty(box_overlap(zone->bounds, cells)) && zone->level == level &&
		    zone_is_fixed_risk(zone))
			apply_zone(&assessment, zone);
	/* Only now, so that zones which overlap add up. */
	clamp_risks(&assessment);
}

void
risk_assess(struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const unsigned channels = risk_channels(graph);

	for (int i = 0; i < CHANNEL_COUNT; i++)
		if ((channels >> i & 1) != 0)
			graph->risks[i] = pages_new(lattice->count, sizeof(float));
	if (is_sampled(graph))
		graph->towns = pages_new(lattice->count, 1);
	for (int level = 0; level < lattice->levels && channels != 0; level++)
		risk_reassess(graph, lattice->box, level);
}

void
risk_release(struct graph *graph)
{
	for (int i = 0; i < CHANNEL_COUNT; i++)
		pages_free(graph->risks[i]);
	pages_free(graph->towns);
}

bool
graph_has_risk(const struct graph *graph)
{
	for (int i = 0; i < CHANNEL_COUNT; i++)
		if (graph->risks[i] != NULL)
			return true;
	return false;
}

float
graph_risk(const struct graph *graph, enum channel channel, node_id block)
{
	return graph->risks[channel] != NULL ? graph->risks[channel][block] : 0;
}
