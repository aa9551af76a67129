/* map_parts.h - an open map, as the files that read its parts share it. */
#ifndef MAPS_MAP_PARTS_H
#define MAPS_MAP_PARTS_H

#include "io/crs.h"
#include "maps/open.h"
#include "maps/text_map.h"
#include "rasters/image.h"

/* One level: an image, or else text. */
struct level_source {
	struct image *image;
	struct text_map text;
	/* How an image's values become metres, or friction. */
	enum encoding encoding;
	double scale, offset;
};

struct map_parts {
	struct source source; /* first, so that each leads to the other */
	const struct settings *settings;
	const struct cell_arrays *arrays; /* or NULL */
	ARRAY(struct level_source) levels;
	struct image *layers[LAYER_FILE_COUNT];
	struct crs *crs;
	struct generator generator;
	bool is_friction; /* the images hold friction rather than heights */
	bool finds_water;
	enum { LAND_UNKNOWN, LAND_NONE, LAND_SOME } land; /* above 0, anywhere on the map */
	struct arena arena;
};

void map_assume(struct map_parts *map, const char *format, ...) PRINTF_LIKE(2, 3);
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

/* map_layers.c */
int map_read_layers(struct map_parts *map, const struct reading *reading, struct error *err);

#endif
