/* map_parts.h - an open map, as the files that read its parts share it. */
#ifndef MAPS_MAP_PARTS_H
#define MAPS_MAP_PARTS_H

#include "io/crs.h"
#include "maps/number_grid.h"
#include "maps/open.h"
#include "maps/tile_map.h"
#include "rasters/image.h"

/* One level: an image, or else tiles. */
struct level_source {
	struct image *image;
	struct tile_map tiles;
	/* How an image's values become metres, or friction. */
	enum encoding encoding;
	double scale, offset;
};

/* An image, or else a grid of numbers. Zeroed, it is neither. */
struct layer_source {
	const struct layer_settings *settings;
	struct image *image;
	struct number_grid grid;
};

struct map_parts {
	struct source source; /* first, so that each leads to the other */
	const struct settings *settings;
	const struct cell_arrays *arrays; /* or NULL */
	ARRAY(struct level_source) levels;
	struct layer_source layers[LAYER_FILE_COUNT];
	struct crs *crs;
	struct generator generator;
	bool is_friction; /* the images hold friction rather than heights */
	bool finds_water;
	enum { LAND_UNKNOWN, LAND_NONE, LAND_SOME } land; /* above 0, anywhere on the map */
};

/* Assumes each line of notes, and frees them. */
void map_take_notes(struct map_parts *map, struct text *notes);
/* Opens an image and counts its files among the map's. */
int map_open_image(struct map_parts *map, word_list paths, struct image **image, struct error *err);

/* map_folder.c: if it is a folder with a height.png, gives that name and takes in the rest. */
int map_open_folder(struct map_parts *map, const char *folder, const char **heights,
		    struct error *err);

/* map_raster.c: the ground of a map that is an image, and the meaning of its values. */
int map_place_image(struct map_parts *map, const struct image *image, struct error *err);
int map_interpret(struct map_parts *map, struct level_source *level_source, struct error *err);
int map_read_image(struct map_parts *map, int level, const struct reading *reading,
		   struct error *err);

/* map_tiles.c: a level that is a text map or a tile map. */
bool map_is_of_tiles(const struct settings *settings, const char *path);
int map_open_tiles(struct map_parts *map, const char *path, struct tile_map *tiles,
		   struct error *err);
/* Once every level is open. */
void map_check_tiles(struct map_parts *map);

/* map_layers.c. Close a layer even if opening it fails. */
int map_open_layer(struct map_parts *map, const struct layer_settings *settings,
		   struct layer_source *layer, struct error *err);
void map_close_layer(struct layer_source *layer);
/* As LAYER_TERM, it may hold any values. */
int map_read_layer(struct map_parts *map, const struct layer_source *source, enum layer layer,
		   const struct reading *reading, struct error *err);
int map_read_layers(struct map_parts *map, const struct reading *reading, struct error *err);

#endif
