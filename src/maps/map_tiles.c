/* map_tiles.c - opening a level that is made of tiles, by whichever reader suits it. */
#include "io/file.h"
#include "maps/map_parts.h"
#include "maps/text_map.h"
#include "maps/tile_stack.h"

enum tile_format { NOT_TILES, PLAN, MOVING_AI, TILED, TILE_IDS };

static enum tile_format
format_of(const struct settings *settings, const char *path)
{
	if (text_ends(path, ".map"))
		return MOVING_AI;
	/* ArcGIS saves its grids of heights as .txt too. */
	if (text_ends(path, ".txt"))
		return file_starts(path, "ncols") ? NOT_TILES : PLAN;
	if (text_ends(path, ".tmx") || text_ends(path, ".tmj") || text_ends(path, ".json"))
		return TILED;
	/* Three columns are x, y and a height, unless tiles are spoken of. */
	return (text_ends(path, ".csv") && settings->map.tiles.count > 0) ||
			       number_grid_columns(path) > 3
		       ? TILE_IDS
		       : NOT_TILES;
}

bool
map_is_of_tiles(const struct settings *settings, const char *path)
{
	return format_of(settings, path) != NOT_TILES;
}

int
map_open_tiles(struct map_parts *map, const char *path, struct tile_map *tiles, struct error *err)
{
	static const char *const kinds[] = {NULL, "plan", "Moving AI map", "Tiled map", "tile ids"};
	const enum tile_format format = format_of(map->settings, path);
	const double given = map->settings->map.cell_size, side = isnan(given) ? 1 : given;
	struct source *source = &map->source;
	const struct tile_reading reading = {path, map->settings, source, tiles,
					     (int)map->levels.count - 1};
	const struct stagger *lowest = &map->levels.at->tiles.stagger;
	int width, height;

	ARRAY_PUSH(source->files, path);
	source->kind = kinds[format];
	source->model = MODEL_DISTANCE;
	source->is_plan = true;
	source->in_tiles = isnan(given) && format >= TILED;
	if (isnan(given) && format < TILED)
		source_assume(source, "cells are 1 m (map.cell_size)");
	if ((format == TILED ? tiled_read(&reading, err)
	     : format == TILE_IDS
		     ? tile_csv_read(&reading, err)
		     : text_map_read(&reading, format == PLAN ? TEXT_PLAN : TEXT_MOVING_AI, err)) <
	    0)
		return -1;
	if (tiles->stagger.axis != lowest->axis || tiles->stagger.parity != lowest->parity)
		return error_set(err,
				 "%s has cells of another shape than level 0; make them the same",
				 path);
	width = int_max(source->georef.width, tiles->width);
	height = int_max(source->georef.height, tiles->height);
	source->georef = lowest->axis != STAGGER_NONE
				 ? georef_staggered(width, height, side, *lowest)
				 : georef_plain(width, height, (struct vec){side, side});
	return 0;
}

static bool
is_used(const struct source *source, const char *name)
{
	EACH (kind, source->tile_kinds)
		EACH (key, kind->keys)
			if (strcmp(*key, name) == 0)
				return true;
	return false;
}

void
map_check_tiles(struct map_parts *map)
{
	struct text unused = {0};

	EACH (tile, map->settings->map.tiles)
		if (!is_used(&map->source, tile->entry.name) &&
		    strcmp(tile->entry.name, "empty") != 0)
			text_add_item(&unused, tile->entry.name);
	if (unused.count > 0 && map->source.is_plan)
		source_assume(&map->source, "no tile on the map is %s (map.tiles)", unused.at);
	text_free(&unused);
}
