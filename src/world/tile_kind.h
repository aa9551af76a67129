/* tile_kind.h - a tile that the settings, or its own properties, give a meaning. */
#ifndef WORLD_TILE_KIND_H
#define WORLD_TILE_KIND_H

#include "world/raster.h"

struct tile_kind {
	const char *name; /* as the legend has it; may be empty */
	uint32_t character; /* to draw it with, or 0 */
	/* What it is to a mode that has no entry for it. */
	enum surface surface;
	float friction;
	word_list keys; /* the names that an entry for it may have; the first wins */
	int hue; /* tells it from the others; 0 is a green, and 1 a brown */
};

/* A mode's own entry for it, or NULL. */
static inline const struct tile_settings *
tile_kind_entry(const struct tile_kind *kind, const struct mode_settings *mode)
{
	EACH (key, kind->keys)
		if (tile_named(mode->tiles, *key) != NULL)
			return tile_named(mode->tiles, *key);
	return NULL;
}

static inline enum surface
tile_entry_surface(const struct tile_settings *entry)
{
	if (entry->friction.word == AMOUNT_NUMBER)
		return SURFACE_GROUND;
	return entry->friction.word == WORD_WATER ? SURFACE_WATER : SURFACE_WALL;
}

static inline float
tile_entry_friction(const struct tile_settings *entry)
{
	return entry->friction.word == AMOUNT_NUMBER ? (float)entry->friction.quantity.value : 0;
}

#endif
