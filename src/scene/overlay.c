#include "scene/overlay.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "search/regions.h"

/* Of much the same lightness, so that the relief still reads through them. */
static const uint32_t ramp[] = {0x5f5faf, 0x5f87af, 0x5fafaf, 0x5faf87,
				0x87af5f, 0xafaf5f, 0xd7af5f, 0xd7875f};

enum { RAMP_STEPS = COUNT_OF(ramp), GENTLEST_CLASS = 30, SLOPE_CLASS = 5 };

/* clang-format off */
static const struct key slopes = {.thin = true, .count = 4, .swatches = {
	{0xafaf5f, ',', {"30"}}, {0xd7875f, ';', {"35"}}, {0xaf5f5f, '%', {"40"}},
	{0x875faf, '#', {"45 deg and over"}}}};
static const struct key barriers = {.thin = true, .count = 3, .swatches = {
	{0x875fd7, '#', {"wall or water"}}, {0xd75f5f, '%', {"too steep or tight"}},
	{0xd7af5f, 'x', {"closed zone"}}}};
static const struct key sight = {.count = 1, .swatches = {{0xaf5f5f, '!', {"in sight"}}}};
static const struct key regions = {.count = 3, .swatches = {
	{0x5f87af, '1', {"a region"}}, {0x5fafaf, '2', {"the next"}},
	{0xd7875f, '3', {"a second patch"}}}};
static const struct key biomes = {.count = BIOME_COUNT, .swatches = {
	{0x5f875f, 'w', {"woodland"}}, {0xd75f5f, 't', {"town"}}, {0xd7af5f, 's', {"savannah"}},
	{0x9e9e9e, 'm', {"mountains"}}, {0x87d75f, 'g', {"grassland"}}, {0x5f87d7, '~', {"water"}}}};
/* clang-format on */

void
overlay_list(const struct settings *settings, const char *names[OVERLAY_COUNT + 1])
{
	static const char *const own[OVERLAY_CHANNEL] = {
		"none",	     "cost",	"isochrones", "corridor", "slope", "friction",
		"knowledge", "blocked", "regions",    "biomes",	  "flow",  "risk"};

	memcpy(names, own, sizeof(own));
	memcpy(names + OVERLAY_CHANNEL, channel_names, CHANNEL_COUNT * sizeof(*names));
	for (size_t i = 0; i <= LIMIT_TERMS; i++)
		names[OVERLAY_TERM + i] = i < settings->cost.terms.count
						  ? settings->cost.terms.at[i].entry.name
						  : NULL;
}

enum shade
overlay_shade(enum overlay overlay)
{
	static const enum shade shades[OVERLAY_COUNT] = {[OVERLAY_COST] = SHADE_COST,
							 [OVERLAY_ISOCHRONES] = SHADE_TIME,
							 [OVERLAY_CORRIDOR] = SHADE_CORRIDOR,
							 [OVERLAY_FLOW] = SHADE_FLOW};

	return shades[overlay];
}

static bool
is_of_risk(enum overlay overlay)
{
	return overlay >= OVERLAY_RISK && overlay < OVERLAY_TERM;
}

bool
overlay_applies(enum overlay overlay, struct network network)
{
	const struct raster *raster = &network.graph->world->raster;

	if (overlay >= OVERLAY_TERM)
		return raster->layers[LAYER_TERM + overlay - OVERLAY_TERM] != NULL;
	if (is_of_risk(overlay))
		return graph_has_risk(network.graph) ||
		       (network.clock != NULL && network.clock->risky);
	if (overlay == OVERLAY_SLOPE)
		return raster->layers[LAYER_HEIGHT] != NULL || raster->layers[LAYER_SLOPE] != NULL;
	if (overlay == OVERLAY_FRICTION)
		return raster->layers[LAYER_FRICTION] != NULL || raster->cover != NULL ||
		       network.graph->rules->has_tiles;
	if (overlay == OVERLAY_KNOWLEDGE)
		return raster->layers[LAYER_KNOWLEDGE] != NULL;
	return overlay != OVERLAY_BIOMES || raster->biome != NULL;
}

void
risks_at(struct network network, struct cell cell, double time, float risks[CHANNEL_COUNT])
{
	const struct graph *graph = network.graph;
	const node_id block = lattice_node(&graph->grid.lattice,
					   grid_block(&graph->grid, cell_centre(cell), cell.level));
	const struct pace pace = pace_at(graph->rules, graph->rules->speed);
	struct arrival arrival;
	struct edge_batch batch = {0};

	for (int i = 0; i < CHANNEL_COUNT; i++)
		arrival.risks[i] = risk_at_speed(lanes_of(graph_risk(graph, i, block)),
						 &pace.factors, i);
	if (network.clock != NULL) {
		edge_batch_add(&batch, network.clock,
			       &(struct step){.from = block, .to = block, .price.ground = block});
		clock_travel(network.clock, &batch, time, &pace, &arrival);
		edge_batch_release(&batch);
	}
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = arrival.risks[i][0];
}

static float
region_class(const struct overlay_source *source, struct cell cell)
{
	const struct lattice *lattice = &source->network.graph->grid.lattice;
	const node_id node = graph_node_at(source->network.graph, cell);
	struct box region;

	if (node == NO_NODE)
		return NAN;
	if (!regions_is_first_component(source->regions, node))
		return 2;
	region = region_around(lattice, lattice_cell(lattice, node));
	return (float)(((region.x0 - lattice->box.x0) / REGION_SIDE +
			(region.y0 - lattice->box.y0) / REGION_SIDE) %
		       2);
}

static float
barrier_class(const struct graph *graph, struct cell cell)
{
	const struct raster *raster = &graph->world->raster;
	const node_id node = lattice_node(&raster->lattice, cell);

	if (graph_node_at(graph, cell) != NO_NODE)
		return NAN;
	if (closing_zone(&graph->world->features, cell) != NULL)
		return 2;
	if (!world_is_resident(graph->world))
		return 0;
	return raster->surface[node] == SURFACE_VOID
		       ? NAN
		       : (float)rules_enter(graph->rules, raster, node);
}

/* A road may reach a cell that nothing else does. */
static float
field_value(const struct overlay_source *source, struct cell cell)
{
	const struct graph *graph = source->network.graph;
	node_id node = graph_node_at(graph, cell);

	if ((node == NO_NODE || isinf(source->values[node])) && graph->rules->roads_only)
		node = graph_road_near(graph, cell_centre(cell), cell.level, 2);
	return node != NO_NODE ? source->values[node] : NAN;
}

static float
risk_value(const struct overlay_source *source, struct cell cell, double time)
{
	float risks[CHANNEL_COUNT], sum = 0;

	risks_at(source->network, cell, time, risks);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		sum += risks[i];
	return source->overlay == OVERLAY_RISK ? sum : risks[source->overlay - OVERLAY_CHANNEL];
}

/* With no layer, the share by which the land cover slows a walker. */
static float
friction_value(const struct graph *graph, node_id node)
{
	const struct world *world = graph->world;
	const struct raster *raster = &world->raster;

	if (raster->layers[LAYER_FRICTION] != NULL || raster->cover == NULL)
		return rules_friction(graph->rules, raster, node);
	return raster->cover[node] != 0
		       ? (float)world->source->atlas.osm->cover.at[raster->cover[node] - 1].factor -
				 1
		       : 0;
}

/* An amount, or the index of a swatch; not finite where there is nothing to show. */
static float
value_at(const struct scene *scene, const struct overlay_source *source, struct cell cell)
{
	const struct world *world = scene->pyramid->world;
	const node_id node = lattice_node(&world->raster.lattice, cell);

	if (source->overlay <= OVERLAY_CORRIDOR)
		return field_value(source, cell);
	if (is_of_risk(source->overlay))
		return risk_value(source, cell, scene->time);
	if (source->overlay == OVERLAY_BLOCKED)
		return barrier_class(source->network.graph, cell);
	if (source->overlay == OVERLAY_REGIONS)
		return region_class(source, cell);
	if (world->raster.surface[node] == SURFACE_VOID)
		return NAN;
	if (source->overlay == OVERLAY_SLOPE)
		return raster_slope(&world->raster, world->georef, cell);
	if (source->overlay == OVERLAY_FRICTION)
		return friction_value(source->network.graph, node);
	if (source->overlay >= OVERLAY_TERM)
		return world->raster.surface[node] == SURFACE_WALL
			       ? NAN
			       : world->raster
					 .layers[LAYER_TERM + source->overlay - OVERLAY_TERM][node];
	return source->overlay == OVERLAY_BIOMES ? world->raster.biome[node]
						 : world->raster.layers[LAYER_KNOWLEDGE][node];
}

/* Slopes are averaged. A cliff or a corridor may be thinner than a pixel, so the least counts. */
static float
value_over(const struct scene *scene, const struct overlay_source *source, struct box cells)
{
	const int width = cells.x1 - cells.x0, height = cells.y1 - cells.y0;
	const bool mean = source->overlay == OVERLAY_SLOPE || source->overlay == OVERLAY_FRICTION;
	const int most = mean || source->overlay == OVERLAY_BLOCKED ||
					 source->overlay == OVERLAY_CORRIDOR
				 ? 5
				 : 1;
	const int count = (int)fmin(box_area(cells), most);
	float sum = 0, least = NAN;

	for (int i = 0; i < count; i++) {
		const float value = value_at(
			scene, source,
			(struct cell){
				cells.x0 + width * (2 * i + 1) / (2 * count),
				cells.y0 + height * (2 * (i * (count == 5 ? 2 : 1) % count) + 1) /
						   (2 * count),
				scene->level});

		sum += value;
		least = fminf(least, value);
	}
	return mean && !isnan(sum) ? sum / (float)count : least;
}

static float *
sample_values(const struct scene *scene, const struct overlay_source *source)
{
	float *values = memory_new((size_t)scene->width * (size_t)scene->height, sizeof(*values));
	float *value = values;

	for (int y = 0; y < scene->height; y++) {
		struct box last = {0};

		for (int x = 0; x < scene->width; x++, value++) {
			const struct box cells =
				box_overlap(scene_cells(scene, x, y),
					    scene->pyramid->world->raster.lattice.box);

			if (box_is_empty(cells))
				*value = NAN;
			else
				*value = x > 0 && cells.x0 == last.x0 && cells.x1 == last.x1
						 ? value[-1]
						 : value_over(scene, source, cells);
			last = cells;
		}
	}
	return values;
}

/* The two ends of a ramp. Most span what is in view, in round numbers. */
static struct bounds
ramp_ends(const struct scene *scene, enum overlay overlay, const float *values)
{
	struct bounds seen = {INFINITY, 0};
	double step;

	if (overlay == OVERLAY_CORRIDOR)
		return (struct bounds){0, (float)scene->settings->view.corridor};
	if (overlay == OVERLAY_KNOWLEDGE || (overlay >= OVERLAY_CHANNEL && overlay < OVERLAY_TERM))
		return (struct bounds){0, 1};
	for (const float *value = values; value < values + (ptrdiff_t)scene->width * scene->height;
	     value++)
		if (isfinite(*value))
			seen = (struct bounds){fminf(seen.least, *value), fmaxf(seen.most, *value)};
	if (!(seen.most > seen.least))
		return (struct bounds){0, fmaxf(seen.most, 1)};
	step = round_down_neatly((seen.most - seen.least) / 5);
	return (struct bounds){(float)(step * floor(seen.least / step)),
			       (float)(step * ceil(seen.most / step))};
}

static struct label
ramp_label(const struct overlay_source *source, double value, bool last)
{
	const struct rules *rules = source->network.graph->rules;

	if (source->overlay == OVERLAY_COST && rules->in_seconds)
		return label_duration(value);
	if (source->overlay == OVERLAY_COST)
		return label_format("%.16s %s", label_number(value).text,
				    last && !rules->in_tiles ? model_unit(rules->model) : "");
	if (source->overlay == OVERLAY_CORRIDOR)
		return last ? label_format("%g%% dearer", 100 * value) : label_format("the best");
	if (source->overlay == OVERLAY_KNOWLEDGE)
		return label_format(last ? "known" : "unknown");
	if (source->overlay == OVERLAY_FRICTION &&
	    source->network.graph->world->raster.layers[LAYER_FRICTION] == NULL &&
	    !rules->has_tiles)
		return label_format("%.0f%%%s", 100 * value, last ? " slower, off paths" : "");
	return label_format("%.3g", value);
}

/* Turns amounts into the indices of its swatches. */
static void
make_ramp(struct scene *scene, const struct overlay_source *source, float *values)
{
	const struct bounds ends = ramp_ends(scene, source->overlay, values);
	const bool thin = source->overlay == OVERLAY_CORRIDOR;

	scene->key = (struct key){.ramp = true, .thin = thin, .count = RAMP_STEPS};
	for (int i = 0; i < RAMP_STEPS; i++)
		scene->key.swatches[i] = (struct swatch){ramp[i], (char)('1' + i), {""}};
	scene->key.swatches[0].name = ramp_label(source, ends.least, false);
	scene->key.swatches[RAMP_STEPS - 1].name = ramp_label(source, ends.most, true);
	for (float *value = values; value < values + (ptrdiff_t)scene->width * scene->height;
	     value++) {
		const bool plain =
			(thin && *value > ends.most) ||
			((source->overlay == OVERLAY_FRICTION || source->overlay >= OVERLAY_TERM) &&
			 *value == 0);

		*value = plain || !isfinite(*value)
				 ? NAN
				 : (float)clamp(RAMP_STEPS * (*value - ends.least) /
							(ends.most - ends.least),
						0, RAMP_STEPS - 1);
	}
}

static void
tint(struct scene *scene, const struct overlay_source *source, float *values)
{
	static const struct key *const keys[OVERLAY_COUNT] = {[OVERLAY_SLOPE] = &slopes,
							      [OVERLAY_BLOCKED] = &barriers,
							      [OVERLAY_REGIONS] = &regions,
							      [OVERLAY_BIOMES] = &biomes};
	const bool sloped = source->overlay == OVERLAY_SLOPE,
		   dry = sloped || source->overlay == OVERLAY_KNOWLEDGE;
	const bool seen = source->overlay >= OVERLAY_TERM &&
			  scene->settings->cost.terms.at[source->overlay - OVERLAY_TERM].formula ==
				  NULL;

	if (keys[source->overlay] != NULL || seen)
		scene->key = seen ? sight : *keys[source->overlay];
	else
		make_ramp(scene, source, values);
	for (ptrdiff_t i = 0; i < (ptrdiff_t)scene->width * scene->height; i++) {
		const float index = sloped ? (values[i] - GENTLEST_CLASS) / SLOPE_CLASS
					   : values[i] - (float)seen;
		struct pixel *pixel = &scene->pixels[i];

		if (!(index >= 0) || pixel->paint <= PAINT_GAP ||
		    (dry && pixel->paint == PAINT_WATER))
			continue;
		pixel->tint = (uint8_t)(1 + fminf(index, (float)scene->key.count - 1));
		/* The overlay counts the weather and the zones already. */
		if (is_of_risk(source->overlay) && pixel->veil < VEIL_CLOSED)
			pixel->veil = VEIL_NONE;
	}
}

void
scene_add_overlay(struct scene *scene, const struct overlay_source *source)
{
	const struct graph *graph = source->network.graph;
	const char *names[OVERLAY_COUNT + 1];
	float *values;

	if (source->overlay == OVERLAY_NONE && source->reached != NULL)
		scene_add_reach(scene, source);
	if (source->overlay == OVERLAY_NONE || !overlay_applies(source->overlay, source->network))
		return;
	overlay_list(scene->settings, names);
	if (source->overlay == OVERLAY_FLOW) {
		scene_add_flow(scene, source);
	} else if (source->overlay > OVERLAY_CORRIDOR || source->values != NULL) {
		if (source->overlay == OVERLAY_REGIONS)
			regions_follow(source->regions, graph);
		values = sample_values(scene, source);
		if (source->overlay == OVERLAY_ISOCHRONES)
			scene_add_isochrones(scene, values,
					     graph->grid.stride / scene->viewport.step.x);
		else
			tint(scene, source, values);
		free(values);
	}
	scene->key.title = source->overlay < OVERLAY_CORRIDOR && source->origin != NULL
				   ? arena_format(&scene->arena, "%s from %.*s",
						  names[source->overlay],
						  CLIPPED(source->origin, 24))
				   : names[source->overlay];
}
