/* landmarks.h - fields from round the map's edge, which guide later queries. */
#ifndef SEARCH_LANDMARKS_H
#define SEARCH_LANDMARKS_H

#include "search/heuristic.h"

/* Read-only once made, so threads may share it. */
struct landmarks;

/* How many are worth making, for queries that would expand this many nodes without. */
int landmarks_earned(const struct graph *graph, double effort);

/* seed is any node of the part of the map that queries will use. */
struct landmarks *landmarks_new(const struct graph *graph, node_id seed, int count, int threads,
				struct progress *progress);
/* Accepts NULL. */
void landmarks_free(struct landmarks *landmarks);

/* Takes the bearings that say most about this query. */
struct heuristic landmarks_heuristic(const struct landmarks *landmarks, node_id from, node_id to);

#endif
