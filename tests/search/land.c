#include "search/land.h"

#include <stdlib.h>

#include "io/config.h"
#include "io/yaml.h"
#include "maps/open.h"

uint32_t
trials(uint32_t usual)
{
	const char *soak = getenv("FELLWAY_SOAK");

	return soak != NULL ? usual * (uint32_t)strtoul(soak, NULL, 10) : usual;
}

static int
read_drawing(struct source *source, const struct reading *reading, struct error *err)
{
	const struct land *land = (const struct land *)source;
	struct raster *raster = reading->raster;
	const struct box box = raster->lattice.box;
	const size_t width = (size_t)(box.x1 - box.x0);

	(void)err;
	for (struct cell at = {box.x0, 0, 0}; at.level < source->levels; at.level++) {
		for (at.y = box.y0; at.y < box.y1; at.y++) {
			const node_id node = lattice_node(&raster->lattice, at);
			const size_t index = land_index(land, at);

			memcpy(raster->surface + node, land->surface + index, width);
			for (int layer = 0; layer < LAYER_COUNT; layer++)
				if (land->layers[layer] != NULL)
					memcpy(raster_add_layer(raster, layer) + node,
					       land->layers[layer] + index, width * sizeof(float));
		}
	}
	raster_measure(raster);
	return 0;
}

void
land_begin(struct land *land, uint32_t seed)
{
	*land = (struct land){
		.drawn = {.name = "drawing",
			  .model = MODEL_DISTANCE,
			  .max_slope = NAN,
			  .read = read_drawing},
		.seed = seed,
		.random = seed,
	};
	for (int i = 0; i < WEIGHT_COUNT; i++)
		land->drawn.weights[i] = NAN;
}

static float *
scatter(struct land *land, enum layer layer, size_t count, double most)
{
	land->layers[layer] = arena_new(&land->arena, count, sizeof(float));
	for (size_t i = 0; i < count; i++)
		land->layers[layer][i] = (float)land_between(land, 0, most);
	return land->layers[layer];
}

static void
draw_hills(struct land *land, struct sketch sketch, size_t count)
{
	const double step = sketch.roughness * fmin(sketch.sides.x, sketch.sides.y);
	const struct vec phase = {land_between(land, 0, 6), land_between(land, 0, 6)};
	float *heights = scatter(land, LAYER_HEIGHT, count, step / 2);

	for (int i = 0; i < (int)count; i++) {
		const int x = i % sketch.width, y = i / sketch.width;

		heights[i] += (float)(step * 2 * (sin(x / 3.0 + phase.x) + sin(y / 4.0 + phase.y)));
		if (land->surface[i] == SURFACE_VOID)
			heights[i] = NAN;
	}
}

void
land_draw(struct land *land, struct sketch sketch)
{
	const int levels = int_max(sketch.levels, 1);
	const size_t count = (size_t)sketch.width * (size_t)sketch.height * (size_t)levels;

	if (sketch.sides.x == 0)
		sketch.sides = (struct vec){1, 1};
	land->drawn.georef = georef_plain(sketch.width, sketch.height, sketch.sides);
	land->drawn.levels = levels;
	land->surface = arena_new(&land->arena, count, 1);
	for (size_t i = 0; i < count; i++) {
		land->surface[i] = land_chance(land, sketch.water) ? SURFACE_WATER : SURFACE_GROUND;
		if (land_chance(land, sketch.walls))
			land->surface[i] = SURFACE_WALL;
		if (land_chance(land, sketch.voids))
			land->surface[i] = SURFACE_VOID;
	}
	if (sketch.roughness > 0)
		draw_hills(land, sketch, count);
	if (sketch.decades > 0) {
		float *friction = scatter(land, LAYER_FRICTION, count, sketch.decades);

		for (size_t i = 0; i < count; i++)
			friction[i] = land_chance(land, sketch.free)
					      ? 0
					      : (float)pow(10, friction[i] - sketch.decades / 3);
	}
	if (sketch.wet)
		scatter(land, LAYER_WATER, count, 0.3);
	if (sketch.unknown)
		scatter(land, LAYER_KNOWLEDGE, count, 1);
	for (int channel = 0; sketch.risky && channel < CHANNEL_COUNT; channel++)
		scatter(land, LAYER_CHANNEL + channel, count, 1);
}

void
land_curve(struct land *land)
{
	enum { COUNT = GEOREF_SAMPLES * GEOREF_SAMPLES };
	struct georef *georef = &land->drawn.georef;
	struct metric *samples = arena_new(&land->arena, COUNT, sizeof(*samples));

	for (int i = 0; i < COUNT; i++) {
		const int south_of_middle = i / GEOREF_SAMPLES - GEOREF_SAMPLES / 2;

		samples[i] = georef->middle;
		samples[i].xx *= pow(1.02, south_of_middle);
	}
	georef->samples = samples;
}

void
land_say(struct land *land, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&land->yaml, format, arguments);
	va_end(arguments);
	text_add_character(&land->yaml, '\n');
}

int
land_decode(struct land *land, struct error *err)
{
	const struct value built_in = config_built_in(&land->arena);
	struct value tree;

	if (yaml_parse(&land->arena, text_string(&land->yaml), (struct origin){"land.yaml", 1},
		       &tree, err) < 0 ||
	    schema_check(&land->arena, &settings_schema, &tree, NULL, &tree, err) < 0)
		return -1;
	tree = settings_merge(&land->arena, &built_in, &tree);
	return settings_decode(&land->arena, &tree, NULL, &land->settings, err);
}

void
land_load(struct land *land)
{
	const struct settings *settings = &land->settings;
	struct world_request request = {.threads = 1};
	struct error err;

	assert_ok(land_decode(land, &err), err);
	land->source = &land->drawn;
	if (settings_name_a_map(&settings->tree))
		assert_ok(source_open(settings, NULL, &land->source, &err), err);
	assert_ok(locate_extent((struct gazetteer){land->source, settings}, &request.extent, &err),
		  err);
	assert_ok(world_load(land->source, settings, request, &land->world, &err), err);
	assert_ok(features_locate(&land->world->features, land->source, settings, &err), err);
	assert_ok(rules_init(&land->rules, settings, land->world, NULL, &err), err);
	assert_ok(graph_new(land->world, &land->rules, GRAPH_STRATEGIC, NULL, &land->graph, &err),
		  err);
}

void
land_refresh(struct land *land)
{
	struct error err;

	if (graph_refresh(land->graph))
		return;
	graph_free(land->graph);
	assert_ok(graph_new(land->world, &land->rules, GRAPH_STRATEGIC, NULL, &land->graph, &err),
		  err);
}

void
land_flat(struct land *land, struct sketch sketch, const char *yaml)
{
	land_begin(land, 1);
	land_draw(land, sketch);
	land_say(land, "%s", yaml);
	land_load(land);
}

void
land_release(struct land *land)
{
	graph_free(land->graph);
	world_free(land->world);
	if (land->source != NULL && land->source != &land->drawn)
		land->source->close(land->source);
	text_free(&land->yaml);
	arena_free(&land->arena);
}

static void
say_weights(struct land *land)
{
	static const char *const weights[] = {"base",  "height", "friction",
					      "slope", "water",	 "unknown"};

	for (size_t i = 0; i < COUNT_OF(weights); i++)
		if (land_chance(land, 0.2))
			land_say(land, "cost.weights.%s: %d", weights[i], land_below(land, 4));
	if (land_chance(land, 0.3))
		land_say(land, "cost.max_slope: %ddeg", 30 + 10 * land_below(land, 7));
	if (land_chance(land, 0.3))
		land_say(land, "risk: {weight: 3, appetite: {cold: 0, humans: 0.9}}");
	if (land_chance(land, 0.3))
		land_say(land, "journey.speed: %dkm/h", 5 + land_below(land, 26));
	if (land_chance(land, 0.2))
		land_say(land, "mode: %s", land_chance(land, 0.5) ? "ghost" : "amphibious");
}

void
land_invent(struct land *land, enum model model, int longest_side, int levels)
{
	struct sketch sketch = {.levels = levels};

	/* One draw a statement, since C leaves the order within an initialiser open. */
	sketch.width = longest_side - land_below(land, longest_side * 2 / 3);
	sketch.height = longest_side - land_below(land, longest_side * 2 / 3);
	sketch.sides.x = 10;
	sketch.sides.y = land_chance(land, 0.7) ? 10 : 14;
	sketch.roughness = land_chance(land, 0.8) ? land_between(land, 0.05, 1) : 0;
	sketch.walls = land_between(land, -0.1, 0.3);
	sketch.water = land_between(land, -0.1, 0.1);
	sketch.voids = land_between(land, -0.1, 0.05);
	sketch.decades = model == MODEL_FRICTION || land_chance(land, 0.3) ? 2 : 0;
	sketch.wet = land_chance(land, 0.3);
	sketch.unknown = land_chance(land, 0.3);
	sketch.risky = model == MODEL_RISK || land_chance(land, 0.2);
	land_draw(land, sketch);
	land_say(land, "cost.model: %s", model_names[model]);
	if (model == MODEL_PACE)
		land_say(land,
			 "cost.pace: [{gradient: -0.4, pace: 2s/m}, {gradient: -0.1, pace: "
			 "0.6s/m}, {gradient: 0.1, pace: 1s/m}, {gradient: 0.5, pace: 4s/m}]");
	say_weights(land);
}

void
land_say_stencil(struct land *land)
{
	static const char *const corners[] = {"never", "one", "always"};

	land_say(land, "grid.neighbours: %d", 4 << land_below(land, 3));
	land_say(land, "grid.corners: %s", corners[land_below(land, 3)]);
}

struct cell
land_any_cell(struct land *land)
{
	const struct source *source = land->source != NULL ? land->source : &land->drawn;
	struct cell cell;

	cell.x = land_below(land, source->georef.width);
	cell.y = land_below(land, source->georef.height);
	cell.level = land_below(land, source->levels);
	return cell;
}

node_id
land_any_node(struct land *land)
{
	node_id node = NO_NODE;

	for (int i = 0; i < 200 && node == NO_NODE; i++)
		node = graph_node_at(land->graph, land_any_cell(land));
	return node;
}

void
land_say_links(struct land *land, int count)
{
	static const char *const costs[] = {"null", "0", "0.01", "5", "300"};

	land_say(land, "links:");
	for (int i = 0; i < count; i++) {
		land_say(land, "- from: \"%s\"", cell_label(land_any_cell(land)).text);
		land_say(land, "  to: \"%s\"", cell_label(land_any_cell(land)).text);
		land_say(land, "  cost: %s", costs[land_below(land, COUNT_OF(costs))]);
		land_say(land, "  one_way: %s", land_chance(land, 0.4) ? "true" : "false");
	}
}

void
land_say_roads(struct land *land, int count)
{
	land_say(land, "roads.factor: %g", land_chance(land, 0.5) ? 0.6 : 0.1);
	land_say(land, "roads.lines:");
	for (int i = 0; i < count; i++) {
		const int level = land_any_cell(land).level;

		land_say(land, "- points:");
		for (int left = 2 + land_below(land, 2); left > 0; left--) {
			const struct cell cell = land_any_cell(land);

			land_say(land, "  - \"%d,%d@%d\"", cell.x, cell.y, level);
		}
	}
}

void
land_say_coarse(struct land *land, enum grid_shape shape)
{
	const struct georef *georef = &land->drawn.georef;

	if (shape == GRID_HEX)
		land_say(land, "grid: {shape: hex, hex_radius: %.3fcells}",
			 land_between(land, 1.2, fmin(5, georef->width / 2.2)));
	else
		land_say(land, "grid.size: %d",
			 2 + land_below(land, int_max(georef->width, georef->height) - 2));
}

void
land_edit(struct land *land, enum edit_kind kind, struct cell a, struct cell b)
{
	const struct cell cells[] = {a, b};
	const struct edit *earlier = land->world->edits;
	const struct edit edit = {
		.earlier = earlier,
		.depth = earlier != NULL ? earlier->depth + 1 : 1,
		.kind = kind,
		.cells = {arena_copy(&land->arena, cells, COUNT_OF(cells), sizeof(a)),
			  COUNT_OF(cells)},
		.radius = georef_distance(land->world->georef, cell_centre(a), cell_centre(b)) + 1,
	};

	world_set_edits(land->world, arena_copy(&land->arena, &edit, 1, sizeof(edit)));
}
