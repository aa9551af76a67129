/* raster.h - the cells of a map, or of a window on it, held in memory. */
#ifndef WORLD_RASTER_H
#define WORLD_RASTER_H

#include "base/lanes.h"
#include "base/work.h"
#include "settings/settings.h"
#include "world/georef.h"
#include "world/lattice.h"

enum surface {
	SURFACE_VOID, /* no data, or the border */
	SURFACE_GROUND,
	SURFACE_WALL,
	SURFACE_WATER,
	SURFACE_SEA, /* these two were found from the heights */
	SURFACE_LAKE,
	SURFACE_COUNT,
};

#define MOST_FRICTION 1e12F

struct raster {
	struct lattice lattice; /* in the whole map's columns and rows */
	uint8_t *surface; /* enum surface */
	uint8_t *biome; /* enum biome; NULL unless generated */
	uint8_t *cover; /* one more than an index into define.osm.cover, or 0; NULL if none is
			   mapped */
	uint8_t *tiles; /* one more than an index into the source's tile_kinds, or 0; or NULL */
	float *layers[LAYER_COUNT]; /* NULL for one that the map lacks */
	float lowest, highest; /* metres */
	/* Cells that were read as sea or lake, or that a layer missed. */
	size_t sea_cells, lake_cells, uncovered[LAYER_FILE_COUNT];
};

/* All void, with no layers. */
void raster_init(struct raster *raster, struct box box, int levels);
void raster_release(struct raster *raster);

/* Adds the layer, at its default everywhere, unless it is there already. */
float *raster_add_layer(struct raster *raster, enum layer layer);

static inline bool
surface_is_water(enum surface surface)
{
	return surface >= SURFACE_WATER;
}

static inline float
layer_default(enum layer layer)
{
	return layer == LAYER_KNOWLEDGE ? 1 : 0;
}

static inline float
raster_value(const struct raster *raster, enum layer layer, node_id node)
{
	return raster->layers[layer] != NULL ? raster->layers[layer][node] : layer_default(layer);
}

/* Sets lowest and highest. */
void raster_measure(struct raster *raster);

/* Blends the nearest cells that have a height. NaN if none has. */
float raster_height_at(const struct raster *raster, struct vec at, int level);

/*
 * The slope, in degrees, of count cells eastward from first: from the slope
 * layer, else by Horn's method. out needs room for whole vectors.
 */
void raster_slopes(const struct raster *raster, const struct georef *georef, struct cell first,
		   int count, float *out);
float raster_slope(const struct raster *raster, const struct georef *georef, struct cell cell);

/* The same for the way that they face, in degrees clockwise from north; 0 on the level. */
void raster_aspects(const struct raster *raster, const struct georef *georef, struct cell first,
		    int count, float *out);

/* As its tiles number them: 0 for none. */
static inline uint8_t
raster_tile(const struct raster *raster, node_id node)
{
	return raster->tiles != NULL ? raster->tiles[node] : 0;
}

#endif
