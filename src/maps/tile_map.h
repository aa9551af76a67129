/* tile_map.h - one level of tiles, whatever file it came from, and laying it on a raster. */
#ifndef MAPS_TILE_MAP_H
#define MAPS_TILE_MAP_H

#include "world/source.h"

enum tile_role { TILE_PLAIN, TILE_ROAD, TILE_UP, TILE_DOWN };

struct tile {
	uint32_t character; /* in a text map */
	enum surface surface;
	enum tile_role role;
	float friction;
	uint8_t kind; /* one more than its index in the source's tile_kinds, or 0 */
};

struct tile_map {
	int width, height;
	struct stagger stagger;
	ARRAY(struct tile) legend;
	uint8_t *cells; /* an index into legend for each, row by row */
};

/* What one level is read into, and under which settings. */
struct tile_reading {
	const char *path;
	const struct settings *settings;
	struct source
		*source; /* gets its kinds of tile, its places, its files and what was assumed */
	struct tile_map *map; /* to be released even after a failure */
	int level;
};

/* Refuses a size that cannot be held. */
int tile_map_allocate(struct tile_map *map, double width, double height, const char *path,
		      struct error *err);
void tile_map_release(struct tile_map *map);

/* The number that a tile has for a kind, which is copied if it is new. 0 if there are too many. */
uint8_t tile_kind_number(struct source *source, struct tile_kind kind);

/* Lays one level on a raster, with its roads and its stairs to above, which may be NULL. */
void tile_map_fill(const struct tile_map *map, const struct tile_map *above, int level,
		   const struct reading *reading);

#endif
