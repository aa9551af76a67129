/* open.c - opening a map's parts, and reading them in order. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "base/path.h"
#include "io/file.h"
#include "maps/map_parts.h"
#include "vectors/vector.h"
#include "world/locate.h"
#include "world/waters.h"

static void
close_map(struct source *source)
{
	struct map_parts *map = (struct map_parts *)source;

	EACH (level_source, map->levels) {
		image_close(level_source->image);
		tile_map_release(&level_source->tiles);
	}
	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++)
		map_close_layer(&map->layers[layer]);
	atlas_release(&source->atlas);
	crs_close(map->crs);
	free(map->levels.at);
	free(source->assumptions.at);
	free(source->files.at);
	free(source->tile_kinds.at);
	free(source->places.at);
	arena_free(&map->source.arena);
	free(map);
}

static int
read_levels(struct map_parts *map, const struct reading *reading, struct error *err)
{
	const struct source *source = &map->source;

	if (map->arrays != NULL)
		cell_arrays_fill(map->arrays, reading->raster);
	if (source->generator != NULL)
		generator_fill(source->generator, &source->georef, reading->raster,
			       reading->threads, reading->progress);
	if (progress_cancelled(reading->progress))
		return error_cancelled(err);
	for (int level = 0; level < (int)map->levels.count; level++) {
		const struct level_source *level_source = &map->levels.at[level];

		if (level_source->image == NULL)
			tile_map_fill(&level_source->tiles,
				      level + 1 < source->levels ? &level_source[1].tiles : NULL,
				      level, reading);
		else if (map_read_image(map, level, reading, err) < 0)
			return -1;
	}
	raster_measure(reading->raster);
	return 0;
}

/* A part with no land above 0 is open sea if the map has some elsewhere, and else a low plain. */
static int
look_for_land(struct map_parts *map, const struct reading *reading, struct error *err)
{
	enum { BANDS = 64, BAND_CELLS = 1 << 18 }; /* which is all of a map of 4096 by 4096 */
	const struct box whole = georef_cells(&map->source.georef);
	const int rows = int_max(1, BAND_CELLS / whole.x1), apart = int_max(rows, whole.y1 / BANDS);
	const bool has_seen_all = box_covers(reading->raster->lattice.box, whole);
	int rc = 0;

	if (reading->raster->highest > 0)
		map->land = LAND_SOME;
	for (int y = 0; y < whole.y1 && !has_seen_all && map->land == LAND_UNKNOWN && rc == 0;
	     y += apart) {
		struct raster strip;

		raster_init(&strip, box_overlap(whole, (struct box){0, y, whole.x1, y + rows}), 1);
		rc = read_levels(map,
				 &(struct reading){.raster = &strip, .progress = reading->progress},
				 err);
		if (rc == 0 && strip.highest > 0)
			map->land = LAND_SOME;
		raster_release(&strip);
	}
	if (rc == 0 && map->land == LAND_UNKNOWN)
		map->land = LAND_NONE;
	return rc;
}

static int
find_water(struct map_parts *map, const struct reading *reading, struct error *err)
{
	const struct map_settings *settings = &map->settings->map;
	struct raster *raster = reading->raster;

	if (settings->sea.word == AMOUNT_NUMBER) {
		waters_find_sea(raster, (float)settings->sea.quantity.value);
	} else if (settings->sea.word == WORD_AUTO && raster->lowest <= 0) {
		if (map->land == LAND_UNKNOWN && look_for_land(map, reading, err) < 0)
			return -1;
		if (map->land == LAND_SOME)
			waters_find_sea(raster, 0);
	}
	if (settings->lakes == WORD_AUTO)
		waters_find_lakes(raster);
	return 0;
}

static int
read_map(struct source *source, const struct reading *reading, struct error *err)
{
	struct map_parts *map = (struct map_parts *)source;

	if (read_levels(map, reading, err) < 0 ||
	    (map->finds_water && find_water(map, reading, err) < 0))
		return -1;
	return map_read_layers(map, reading, err);
}

static int
read_rings(struct source *source, const char *path, ring_visitor *visit, void *context,
	   struct error *err)
{
	struct text notes = {0};
	const int rc = vector_read_rings(path, &source->georef, visit, context, &notes, err);

	map_take_notes((struct map_parts *)source, &notes);
	return rc;
}

static void
open_generated(struct map_parts *map)
{
	const struct generate_settings *given = &map->settings->map.generate;
	const int *size = given->size.at;
	struct source *source = &map->source;

	map->generator = generator_from(given);
	source->generator = &map->generator;
	source->name = arena_format(&map->source.arena, "seed %.0f", given->seed);
	source->kind = "generated world";
	source->model = MODEL_TERRAIN;
	source->relief = GENERATOR_RELIEF;
	source->georef = georef_plain(
		size[0], size[1],
		(struct vec){given->extent.at[0] / size[0], given->extent.at[1] / size[1]});
	source->bytes_a_cell += 1 + 2 * sizeof(float);
}

static void
open_arrays(struct map_parts *map)
{
	const double given = map->settings->map.cell_size, side = isnan(given) ? 1 : given;
	const bool has_heights = map->arrays->heights != NULL;
	struct source *source = &map->source;

	source->name = source->kind = "arrays";
	source->model = has_heights ? MODEL_SWISS : MODEL_DISTANCE;
	source->is_plan = !has_heights;
	source->georef = georef_plain(map->arrays->width, map->arrays->height,
				      (struct vec){side, side});
	source->bytes_a_cell += (double)sizeof(float) *
				(has_heights + (map->arrays->frictions != NULL));
	/* A program knows where its water is, so none is guessed unless that is asked for. */
	map->finds_water = has_heights && (settings_have(map->settings, "map.sea") ||
					   settings_have(map->settings, "map.lakes"));
}

static int
open_level(struct map_parts *map, word_list paths, struct error *err)
{
	const char *path = paths.at[0];
	const bool of_tiles = map_is_of_tiles(map->settings, path);
	const struct georef *georef = &map->source.georef;
	struct level_source *level_source;
	struct stat status;

	EACH (tile, paths)
		if (paths.count > 1 && map_is_of_tiles(map->settings, *tile))
			return error_set(
				err,
				"%s is made of tiles, and cannot adjoin another; name one, "
				"or stack them as floors in map.levels",
				*tile);
	if (map->levels.count > 0 && of_tiles != map->source.is_plan)
		return error_set(err, "%s: levels must be all tiles or all rasters", path);
	ARRAY_PUSH(map->levels, (struct level_source){0});
	level_source = &ARRAY_LAST(map->levels);
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
		return error_set(err, "%s is not an ordinary file; save it as one", path);
	if (of_tiles)
		return map_open_tiles(map, path, &level_source->tiles, err);
	if (paths.count == 1 && map_open_folder(map, path, &path, err) < 0)
		return -1;
	if (map_open_image(map, paths.count == 1 ? (word_list){&path, 1} : paths,
			   &level_source->image, err) < 0)
		return -1;
	if (map->levels.count == 1 && map_place_image(map, level_source->image, err) < 0)
		return error_wrap(err, "%s", path);
	if (map->levels.count > 1 && (level_source->image->width != georef->width ||
				      level_source->image->height != georef->height))
		return error_set(err, "%s is %d by %d, but level 0 is %d by %d; make them the same",
				 path, level_source->image->width, level_source->image->height,
				 georef->width, georef->height);
	return map_interpret(map, level_source, err) < 0 ? error_wrap(err, "%s", path) : 0;
}

static bool
holds_friction(const struct settings *settings)
{
	return settings->cost.model == MODEL_FRICTION &&
	       settings->map.layers[LAYER_FRICTION].file == NULL;
}

static int
open_parts(struct map_parts *map, struct error *err)
{
	const struct map_settings *given = &map->settings->map;
	const word_list paths = given->files.count > 0 ? given->files : given->levels;
	struct source *source = &map->source;

	if (map->arrays != NULL && (given->generate.enabled || paths.count > 0))
		return error_set(err,
				 "this map is made of arrays, so its settings may name no other");
	if (map->arrays != NULL)
		open_arrays(map);
	else if (given->generate.enabled)
		open_generated(map);
	else if (paths.count == 0)
		return error_set(
			err,
			"the settings name no map; give one with -m FILE, or set map.generate");
	else
		source->name = paths.at[0];
	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++)
		if (given->layers[layer].file != NULL &&
		    map_open_layer(map, &given->layers[layer], &map->layers[layer], err) < 0)
			return -1;
	if (given->files.count > 0 && open_level(map, given->files, err) < 0)
		return -1;
	EACH (path, given->levels)
		if (open_level(map, (word_list){path, 1}, err) < 0)
			return -1;
	if (given->layers[LAYER_HEIGHT].file != NULL && !source->is_plan && !map->is_friction)
		return error_at(err, given->layers[LAYER_HEIGHT].entry.origin,
				"%s has heights of its own; remove map.layers.height",
				source->name);
	map_check_tiles(map);
	source->levels = int_max(1, (int)given->levels.count);
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		source->bytes_a_cell += map->layers[layer].settings != NULL ? sizeof(float) : 0;
	if (int_max(source->georef.width, source->georef.height) > LIMIT_MAP_SIDE)
		return error_set(err, "%s is %d by %d cells; the limit is %d a side", source->name,
				 source->georef.width, source->georef.height, LIMIT_MAP_SIDE);
	return 0;
}

/* It is read before any cells are, as its places can be what chooses those. */
static int
open_atlas(struct map_parts *map, const char *path, struct error *err)
{
	struct source *source = &map->source;
	struct box cells;
	struct text notes = {0};
	int rc;

	/* A window that is given by places has to wait for them. */
	if (locate_extent((struct gazetteer){source, map->settings}, &cells, err) < 0)
		cells = georef_cells(&source->georef);
	atlas_begin(&source->atlas, &map->settings->define.osm, &source->georef);
	rc = vector_read_atlas(path, cells, &source->atlas, &notes, err);
	map_take_notes(map, &notes);
	if (source->atlas.roads.count == 0)
		source_assume(&map->source, "no road in %s crosses the map", path_name(path));
	return rc;
}

int
source_open(const struct settings *settings, const struct cell_arrays *arrays, struct source **out,
	    struct error *err)
{
	struct map_parts *map = memory_new(1, sizeof(*map));

	map->settings = settings;
	map->arrays = arrays;
	map->is_friction = holds_friction(settings);
	map->source = (struct source){
		.bytes_a_cell = 1,
		.max_slope = NAN,
		.read = read_map,
		.read_rings = read_rings,
		.close = close_map,
	};
	for (int i = 0; i < WEIGHT_COUNT; i++)
		map->source.weights[i] = NAN;
	if (open_parts(map, err) < 0 ||
	    (settings->roads.file != NULL && open_atlas(map, settings->roads.file, err) < 0)) {
		close_map(&map->source);
		return -1;
	}
	*out = &map->source;
	return 0;
}

/* A map keeps apart only those tiles that some entry names. */
static bool
names_more_tiles(const struct settings *a, const struct settings *b)
{
	EACH (mode, b->define.modes)
		EACH (tile, mode->tiles)
			if (!settings_name_tile(a, tile->entry.name))
				return true;
	return false;
}

bool
source_settings_differ(const struct settings *a, const struct settings *b)
{
	/* These are located as the map is read, and may name places. */
	const bool has_points =
		b->map.window.count + b->roads.lines.count + b->knowledge.known.count > 0;

	return (has_points && settings_differ(a, b, "places")) || settings_differ(a, b, "map") ||
	       settings_differ(a, b, "roads.file") || names_more_tiles(a, b) ||
	       (b->roads.file != NULL && settings_differ(a, b, "define.osm")) ||
	       settings_differ(a, b, "roads.lines") || settings_differ(a, b, "knowledge.known") ||
	       (a->cost.model == MODEL_FRICTION) != (b->cost.model == MODEL_FRICTION);
}

uint64_t
source_digest(const struct source *source)
{
	enum { MOST_FILES = 16 }; /* a mosaic may have thousands */
	uint64_t digest = 0;

	/* Other programs leave statistics beside a map without changing it. */
	for (size_t i = 0; i < source->files.count && i < MOST_FILES; i++)
		if (!text_ends(source->files.at[i], ".aux.xml") &&
		    !text_ends(source->files.at[i], ".ovr"))
			digest = digest * 31 + file_digest(source->files.at[i]);
	return digest;
}
