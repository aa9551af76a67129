/*
 * roads.h - a sparse graph of roads, with nodes at most a cell apart.
 *
 * Nothing is ever taken out of the arrays: a removed edge is only marked, so
 * any change can be undone by going back to a mark.
 */
#ifndef WORLD_ROADS_H
#define WORLD_ROADS_H

#include "base/hash.h"
#include "world/raster.h"
#include "world/tags.h"

/* All but the first are off the ground. */
enum structure { STRUCTURE_NONE, STRUCTURE_BRIDGE, STRUCTURE_TUNNEL, STRUCTURE_FERRY };

/* What the edges of one road have in common. Its strings and tags are borrowed. */
struct way {
	const char *name; /* or NULL */
	const char *road_class;
	bool one_way; /* from each edge's a to its b, whatever its tags say */
	enum structure structure;
	bool mapped; /* its class is OpenStreetMap's, whether or not that is a known one */
	struct tags tags;
	double length; /* in metres, on the map or off it: of a ferry, or of a whole tunnel */
};

struct road_node {
	struct vec at;
	int level;
	float height; /* NaN until roads_settle() */
	const struct tags *tags; /* of a barrier or a ford; else NULL */
	bool cut; /* the road goes on from here, beyond what was read */
	bool sealed; /* off the ground: nobody joins or leaves here */
};

struct road_edge {
	uint32_t a, b, way;
	uint32_t next; /* one more than the next edge in its part of the index */
	bool removed;
};

/* Zeroed, there are no roads. */
struct roads {
	ARRAY(struct road_node) nodes;
	ARRAY(struct road_edge) edges;
	ARRAY(struct way) ways;
	ARRAY(uint32_t) removals;
	struct hash index;
	size_t settled_nodes, settled_edges; /* those that have their heights */
};

struct roads_mark {
	size_t nodes, edges, ways, removals;
};

/* The line that a road follows, in map cells. */
struct polyline {
	const struct vec *at;
	size_t count;
	int level;
	const uint32_t *vertices; /* for JOIN_VERTICES: a number for each position */
	uint32_t *nodes; /* and by those: one more than the node that each has become, or 0 */
	bool cut[2]; /* whether it goes on, unmapped, before its start and after its end */
};

enum joining {
	JOIN_VERTICES, /* only where another road has the same vertex */
	JOIN_SHARED_POINTS, /* only where another road has the same point */
	JOIN_OVERLAPS, /* also where it crosses or runs along one */
	JOIN_NEARBY, /* also where it ends in a cell that one passes through */
};

/* Leaves out what lies beyond bounds. */
void roads_build(struct roads *roads, struct way way, struct polyline polyline,
		 enum joining joining, struct box bounds);
/* Removes the stretch, junction to junction, nearest to at. False if none. */
bool roads_demolish(struct roads *roads, struct vec at, int level);

struct roads_mark roads_mark(const struct roads *roads);

typedef ARRAY(struct box) box_array;

/* Appends small boxes that, between them, hold every edge that has come or gone. */
void roads_changed_since(const struct roads *roads, struct roads_mark mark, box_array *boxes);
void roads_revert(struct roads *roads, struct roads_mark mark);
void roads_release(struct roads *roads);

/*
 * Gives new nodes their heights: the ground's, less its noise. Bridges, tunnels and gaps in the
 * data run evenly between their ends.
 */
void roads_settle(struct roads *roads, const struct raster *raster, const struct georef *georef);

typedef ARRAY(uint32_t) edge_array;

/* Overwrites found with the edges that may pass within two cells of at. */
void roads_near(const struct roads *roads, struct vec at, int level, edge_array *found);

/*
 * Overwrites found with the edges, removed ones included, that may touch some cells. The work
 * follows the lesser of their area and the number of edges.
 */
void roads_within(const struct roads *roads, struct box cells, int level, edge_array *found);

/* The cells that hold nearly all of them, stragglers apart. Empty with none. */
struct box roads_focus(const struct roads *roads);

#endif
