/*
 * straighten.h - turning a path over the grid into chords at any angle.
 *
 * Three moves are made while they lower the cost. A corner is dropped; or it is pulled taut, onto
 * the convex hull of the blocked cells inside its bend; or, where the ground varies, it is shifted
 * by a pattern search. Stops, roads and links stay where they are.
 */
#ifndef SEARCH_STRAIGHTEN_H
#define SEARCH_STRAIGHTEN_H
#include "search/node_path.h"

/* Overwrites out, which has corners and no departures. It is never dearer than path. */
void straighten(const struct graph *graph, const struct node_path *path, struct node_path *out);

#endif
