/* text_map.h - maps drawn in characters: plans, and Moving AI's benchmarks. */
#ifndef MAPS_TEXT_MAP_H
#define MAPS_TEXT_MAP_H

#include "world/source.h"

enum tile_role { TILE_PLAIN, TILE_ROAD, TILE_UP, TILE_DOWN };

struct tile {
	uint32_t character;
	enum surface surface;
	enum tile_role role;
	float friction;
	uint8_t own; /* one more than its index in map.tiles, or 0 */
};

struct text_map {
	int width, height;
	bool ragged; /* some rows were short, and end in void */
	ARRAY(struct tile) legend;
	uint8_t *cells; /* an index into legend for each, row by row */
};

enum text_format { TEXT_PLAN, TEXT_MOVING_AI };

/* Changes text as it reads. Release the map even if this fails. */
int text_map_parse(char *text, const char *path, enum text_format format, tile_list tiles,
		   struct text_map *map, struct error *err);
void text_map_release(struct text_map *map);

/* Lays one level on a raster, with its roads and its stairs to above, which may be NULL. */
void text_map_fill(const struct text_map *map, const struct text_map *above, int level,
		   const struct reading *reading);

#endif
