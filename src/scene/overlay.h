/* overlay.h - tinting a scene by something other than its height. */
#ifndef SCENE_OVERLAY_H
#define SCENE_OVERLAY_H

#include "engine/preview.h"
#include "scene/scene.h"
#include "search/regions.h"

enum overlay {
	OVERLAY_NONE,
	OVERLAY_COST,
	OVERLAY_ISOCHRONES,
	OVERLAY_CORRIDOR,
	OVERLAY_SLOPE,
	OVERLAY_FRICTION,
	OVERLAY_KNOWLEDGE,
	OVERLAY_BLOCKED,
	OVERLAY_REGIONS,
	OVERLAY_BIOMES,
	OVERLAY_FLOW,
	OVERLAY_RISK,
	OVERLAY_CHANNEL, /* and one more for each later channel */
	OVERLAY_TERM = OVERLAY_CHANNEL + CHANNEL_COUNT, /* likewise for each of cost.terms */
	OVERLAY_COUNT = OVERLAY_TERM + LIMIT_TERMS,
};

/* Their names, in order, and then NULL. */
void overlay_list(const struct settings *settings, const char *names[OVERLAY_COUNT + 1]);
/* What it needs of a field. */
enum shade overlay_shade(enum overlay overlay);

/* All that one is made from. It borrows everything. */
struct overlay_source {
	enum overlay overlay;
	struct network network;
	/* Of a field: for each of the graph's nodes a cost, seconds, or a share over the best. */
	const float *values; /* infinite where there is none; NULL until they are ready */
	const node_id *nexts; /* these two are as a shading has them, or NULL */
	const uint8_t *reached;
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

/* In moves.c: the arrows of a flow field, and the ground that one turn reaches. */
void scene_add_flow(struct scene *scene, const struct overlay_source *source);
void scene_add_reach(struct scene *scene, const struct overlay_source *source);

#endif
