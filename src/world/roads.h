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

enum structure { STRUCTURE_NONE, STRUCTURE_BRIDGE, STRUCTURE_TUNNEL };

/* What the edges of one road have in common. Its strings are borrowed. */
struct way {
	const char *name; /* or NULL */
	const char *road_class;
	bool one_way; /* from each edge's a to its b */
	enum structure structure;
};

struct road_node {
	struct vec at;
	int level;
	float height; /* set by roads_settle() */
	bool sealed; /* inside a bridge or tunnel: nobody joins or leaves here */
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
	size_t settled; /* nodes that have their heights */
};

struct roads_mark {
	size_t nodes, edges, ways, removals;
};

/* The line that a road follows, in map cells. */
struct polyline {
	const struct vec *at;
	size_t count;
	int level;
};

enum joining {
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
/* Holds every edge that has been added or removed. */
struct box roads_changed_since(const struct roads *roads, struct roads_mark mark);
void roads_revert(struct roads *roads, struct roads_mark mark);
void roads_release(struct roads *roads);

/*
 * Gives new nodes their heights: the ground's, except that bridges, tunnels and
 * gaps in the data run evenly between their ends.
 */
void roads_settle(struct roads *roads, const struct raster *raster);

typedef ARRAY(uint32_t) edge_array;

/* Overwrites found with the edges that may pass within two cells of at. */
void roads_near(const struct roads *roads, struct vec at, int level, edge_array *found);

/*
 * Overwrites found with the edges, removed ones included, that may touch some cells. The work
 * follows the lesser of their area and the number of edges.
 */
void roads_within(const struct roads *roads, struct box cells, int level, edge_array *found);

#endif
