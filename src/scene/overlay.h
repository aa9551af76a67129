/* overlay.h - tinting a scene by something other than its height. */
#ifndef SCENE_OVERLAY_H
#define SCENE_OVERLAY_H

#include "engine/preview.h"
#include "scene/scene.h"
#include "search/regions.h"

enum overlay {
	OVERLAY_NONE = SHADE_NONE,
	OVERLAY_COST = SHADE_COST,
	OVERLAY_ISOCHRONES = SHADE_TIME,
	OVERLAY_CORRIDOR = SHADE_CORRIDOR, /* these three come of a field */
	OVERLAY_SLOPE,
	OVERLAY_FRICTION,
	OVERLAY_KNOWLEDGE,
	OVERLAY_BLOCKED,
	OVERLAY_REGIONS,
	OVERLAY_BIOMES,
	OVERLAY_RISK,
	OVERLAY_CHANNEL, /* and one more for each later channel */
	OVERLAY_COUNT = OVERLAY_CHANNEL + CHANNEL_COUNT,
};

extern const char *const overlay_names[OVERLAY_COUNT + 1];

/* All that one is made from. It borrows everything. */
struct overlay_source {
	enum overlay overlay;
	struct network network;
	/* Of a field: for each of the graph's nodes a cost, seconds, or a share over the best. */
	const float *values; /* infinite where there is none; NULL until they are ready */
	struct regions *regions;
	const char *origin; /* what a field is measured from, or NULL */
};

bool overlay_applies(enum overlay overlay, struct network network);
/* Sets the scene's key, too. */
void scene_add_overlay(struct scene *scene, const struct overlay_source *source);

/* The risks of the block under a cell, at some time. */
void risks_at(struct network network, struct cell cell, double time, float risks[CHANNEL_COUNT]);

/* In isochrones.c. seconds has a value for each pixel, and is changed. */
void scene_add_isochrones(struct scene *scene, float *seconds, double blur);

#endif
