/* tiled_parts.h - a map of the Tiled editor, as the files that read it share it. */
#ifndef MAPS_TILED_PARTS_H
#define MAPS_TILED_PARTS_H

#include "maps/tile_stack.h"
#include "maps/tiled_file.h"

struct tileset {
	uint32_t first; /* the number that its tile 0 has in the map */
	json_t *description;
	struct hash tiles; /* by id: one more than an index among those that it describes */
};

struct tiled {
	const struct tile_reading *reading;
	json_t *root;
	ARRAY(struct tileset) tilesets;
	struct box cells; /* in Tiled's own columns and rows */
	struct tile_stack stack;
	struct hash names; /* by digest: how many places have had each */
	size_t left_out; /* objects */
};

/* In tiled_tilesets.c. Reads a file that the map names, and counts it among the map's. */
int tiled_read_beside(struct tiled *tiled, const char *name, json_t **out, struct error *err);
int tiled_read_tilesets(struct tiled *tiled, struct error *err);
/* A face_finder, whose context is the map. */
int tiled_find_face(void *context, uint32_t number, struct tile_face *face, struct error *err);

/* In tiled_places.c. offset is in pixels. */
int tiled_add_places(struct tiled *tiled, const json_t *layer, struct vec offset,
		     struct error *err);

#endif
