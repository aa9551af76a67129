#include "cost/risk.h"

#include <stdlib.h>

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

static float *
channel_of(struct graph *graph, enum channel channel)
{
	if (graph->risks[channel] == NULL)
		graph->risks[channel] = pages_new(graph->grid.lattice.count, sizeof(float));
	return graph->risks[channel];
}

/* A hex is sampled at its centre and halfway to each corner. */
static void
sample_row(void *context, size_t row, int thread)
{
	struct graph *graph = context;
	const struct grid *grid = &graph->grid;
	const struct cell first = {grid->lattice.box.x0, grid->lattice.box.y0 + (int)row, 0};
	const size_t count = (size_t)(grid->lattice.box.x1 - first.x);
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
	for (size_t i = 0; i < count; i++) {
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

static void
apply_overrides(struct graph *graph)
{
	const struct grid *grid = &graph->grid;

	EACH (override, graph->world->features.overrides) {
		const struct cell cell = override->cell;
		const node_id block = lattice_node(&grid->lattice,
						   grid_block(grid, cell_centre(cell), cell.level));

		for (int i = 0; i < CHANNEL_COUNT && box_holds(grid->extent, cell.x, cell.y); i++)
			if (!isnan(override->channels[i]))
				channel_of(graph, i)[block] = (float) override->channels[i];
	}
}

static void
apply_zone(struct graph *graph, const struct zone *zone)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const struct coverage coverage = coverage_of(&graph->grid, zone, lattice->box);
	float *risks = channel_of(graph, zone->settings->channel);

	for (int y = coverage.blocks.y0; y < coverage.blocks.y1; y++) {
		for (int x = coverage.blocks.x0; x < coverage.blocks.x1; x++) {
			const struct cell block = {x, y, zone->level};

			risks[lattice_node(lattice, block)] += (float)zone->settings->offset *
							       coverage_at(&coverage, block);
		}
	}
	free(coverage.shares);
}

void
risk_assess(struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;

	if (graph->world->source->generator != NULL && graph->rules->model == MODEL_RISK) {
		for (int i = 0; i < CHANNEL_COUNT; i++)
			channel_of(graph, i);
		graph->towns = pages_new(lattice->count, 1);
		work_share(graph->world->threads, (size_t)(lattice->box.y1 - lattice->box.y0),
			   sample_row, graph);
	}
	for (int i = 0; i < CHANNEL_COUNT; i++)
		if (graph->layers[LAYER_CHANNEL + i] != NULL)
			memcpy(channel_of(graph, i), graph->layers[LAYER_CHANNEL + i],
			       lattice->count * sizeof(float));
	apply_overrides(graph);
	EACH (zone, graph->world->features.zones)
		if (!zone->settings->block && !window_is_timed(zone->settings->window))
			apply_zone(graph, zone);
	/* Only now, so that zones which overlap add up. */
	for (int i = 0; i < CHANNEL_COUNT; i++)
		for (size_t node = 0; graph->risks[i] != NULL && node < lattice->count; node++)
			graph->risks[i][node] = (float)clamp(graph->risks[i][node], 0, 1);
}

void
risk_release(struct graph *graph)
{
	for (int i = 0; i < CHANNEL_COUNT; i++) {
		pages_free(graph->risks[i]);
		graph->risks[i] = NULL;
	}
	pages_free(graph->towns);
	graph->towns = NULL;
}
