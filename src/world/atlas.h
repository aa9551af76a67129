/*
 * atlas.h - what a vector map says lies on the ground: roads, water, obstacles, land cover and
 * named places, in map cells. conf/osm.yaml says which tags make which.
 */
#ifndef WORLD_ATLAS_H
#define WORLD_ATLAS_H

#include "world/obstacles.h"
#include "world/roads.h"

struct atlas_road {
	struct way way;
	struct polyline line; /* with no vertices, it joins whatever it overlaps */
};

struct atlas_obstacle {
	enum obstacle_kind kind;
	struct polyline line;
};

enum { COVER_WATER = -1 };

struct atlas_area {
	int cover; /* an index into define.osm.cover, or COVER_WATER */
	LIST(struct polyline) lines; /* in any order; together they close */
	struct box bounds;
};

struct atlas_place {
	const char *name; /* as it is shown */
	const char *key; /* this one of its names, folded */
	const char *kind;
	int rank; /* 0 for the most prominent kind */
	bool alias; /* key is not its first name */
	struct vec at;
	double radius; /* metres within which the same name is the same place */
};

/* A bit for each thing that some tags can make. */
enum use {
	USE_WAY = 1,
	USE_ROUTE = 2,
	USE_WATER = 4,
	USE_RIVER = 8,
	USE_WALL = 16,
	USE_COVER = 32,
	USE_NAMED = 64,
	USE_ON_WAY = 128, /* a barrier or a ford */
	USE_STREAM = 256,
	USES_OF_AREAS = USE_WATER | USE_COVER | USE_NAMED,
};

/* Zeroed, it is empty. */
struct atlas {
	const struct osm_settings *osm;
	const struct georef *georef;
	ARRAY(struct atlas_road) roads;
	ARRAY(struct atlas_obstacle) obstacles;
	ARRAY(struct polyline) streams;
	ARRAY(struct atlas_area) areas; /* largest first, then the water */
	ARRAY(struct atlas_place) places; /* by key */
	ARRAY(struct marked_vertex) marks;
	uint32_t vertex_count; /* every vertex's number is below this */
	struct hash meanings; /* by the digest of a tag */
	struct arena arena;
};

struct marked_vertex {
	uint32_t vertex;
	struct tags tags;
};

/* Borrows both. All that is added is copied. */
void atlas_begin(struct atlas *atlas, const struct osm_settings *osm, const struct georef *georef);
void atlas_release(struct atlas *atlas);

/* What a thing with these tags would become; 0 for nothing. */
unsigned atlas_uses(const struct atlas *atlas, struct tags tags);

/* vertex is its number in any line that passes through it. */
void atlas_add_point(struct atlas *atlas, struct tags tags, struct vec at, uint32_t vertex);
/* As a road or an obstacle, if its tags make it one. route is a name to fall back on, or NULL. */
void atlas_add_line(struct atlas *atlas, struct tags tags, struct polyline line, const char *route);
/* As a road, from a file that is not OpenStreetMap's. */
void atlas_add_plain_road(struct atlas *atlas, struct tags tags, struct polyline line);
/* If the lines do not close, all that is kept of water is its shore. */
void atlas_add_area(struct atlas *atlas, struct tags tags, const struct polyline *lines,
		    size_t count, bool closed);
void atlas_finish(struct atlas *atlas);

/* In atlas_places.c. The places that go by a name are side by side, the most prominent first. */
void atlas_add_place(struct atlas *atlas, struct tags tags, int rank, struct vec at, double radius);
void atlas_sort_places(struct atlas *atlas);
const struct atlas_place *atlas_find_places(const struct atlas *atlas, const char *name,
					    size_t *count);

/* In atlas_lay.c. Puts all of it that lies on a raster there. */
void atlas_lay(const struct atlas *atlas, struct raster *raster, struct roads *roads,
	       struct obstacles *obstacles);

/* The most notable one in a cell, or NULL. */
const struct atlas_place *atlas_place_in(const struct atlas *atlas, struct cell cell);

#endif
