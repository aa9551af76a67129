/* node_path.h - what a search finds: the nodes of a way, in order. */
#ifndef SEARCH_NODE_PATH_H
#define SEARCH_NODE_PATH_H

#include "cost/chord.h"

/* When a node is left, after any wait there, and how fast. */
struct departure {
	double time;
	float speed;
};

/* How a straightened path comes to one of its nodes, and where in that it turns. */
struct corner {
	struct vec at;
	bool by_chord; /* or else by one of the graph's own steps */
};

/* Zeroed, it is empty. */
struct node_path {
	ARRAY(node_id) nodes;
	ARRAY(struct corner) corners; /* one for each node, once it is straightened; or none */

	ARRAY(struct departure)
	departures; /* one a node, or none with no clock */
	ARRAY(size_t) arrivals; /* the index of each leg's last node */
};

void node_path_clear(struct node_path *path);
void node_path_release(struct node_path *path);
/* Turns round the nodes from index first on. */
void node_path_reverse(struct node_path *path, size_t first);
/* Adds a path that starts where this one ends, as further legs. */
void node_path_append(struct node_path *path, const struct node_path *more);

struct measure {
	double cost, length, flat, seconds;
};

/* With no regard to the clock. */
struct measure node_path_measure(const struct graph *graph, const struct node_path *path);

static inline bool
node_path_has_chord(const struct node_path *path, size_t index)
{
	return path->corners.count > 0 && path->corners.at[index].by_chord;
}

/* The one that leads to a node. */
struct chord node_path_chord(const struct graph *graph, const struct node_path *path, size_t index);

#endif
