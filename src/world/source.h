/* source.h - a map that has been opened, and can be asked for its cells. */
#ifndef WORLD_SOURCE_H
#define WORLD_SOURCE_H

#include "world/atlas.h"
#include "world/generator.h"
#include "world/roads.h"
#include "world/tile_kind.h"

/* Stairs, a lift, a drop, a ferry or an aqueduct. */
struct link {
	const char *name;
	struct cell from, to;
	double cost, duration; /* NaN to charge as for a step */
	bool one_way;
	word_list modes; /* empty for all */
};

struct place {
	const char *name;
	struct cell cell;
};

/* Where read() puts what it finds. roads and links may be NULL. */
struct reading {
	struct raster *raster;
	struct roads *roads;
	struct link_array *links;
	int threads;
	struct progress *progress;
};

struct link_array {
	struct link *at;
	size_t count, capacity;
};

/* A ring of a polygon, in map cells. A hole takes back what its shell gave. */
typedef void ring_visitor(void *context, const struct polygon *ring, bool hole);

struct source {
	const char *name; /* for messages */
	const char *kind;
	struct georef georef;
	int levels;
	const struct generator *generator; /* or NULL */
	struct atlas atlas; /* from roads.file */
	bool is_plan; /* of walls and floors rather than of relief */
	bool in_tiles; /* its cells have no size in metres */
	ARRAY(struct tile_kind) tile_kinds;
	ARRAY(struct place) places; /* that a tile map names */
	double relief; /* metres that the terrain model calls 1; 0 to measure */
	double bytes_a_cell;
	/* What had to be assumed, as sentences without their full stops. */
	ARRAY(const char *) assumptions;
	ARRAY(const char *) files; /* all that its cells are read from */

	/* Defaults that the map brings. Those it lacks are NaN, or POINT_NONE. */
	enum model model;
	double weights[WEIGHT_COUNT], max_slope;
	struct point start;

	/* Fills a raster that has been laid over some window of the map. */
	int (*read)(struct source *source, const struct reading *reading, struct error *err);
	int (*read_rings)(struct source *source, const char *path, ring_visitor *visit,
			  void *context, struct error *err);
	void (*close)(struct source *source);
	struct arena arena;
};

/* Adds to its assumptions, unless that is among them. */
void source_assume(struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
