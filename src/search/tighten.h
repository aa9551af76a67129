/* tighten.h - of ways that are equally free, taking the shortest. */
#ifndef SEARCH_TIGHTEN_H
#define SEARCH_TIGHTEN_H

#include "grid/grid.h"
#include "search/trail.h"

/*
 * Where steps cost nothing, a search has no reason not to wander. This replaces each run of them
 * in a trail of one leg with the shortest run of free steps within range, at the same cost.
 */
void trail_tighten(const struct graph *graph, struct disc range, struct trail *trail);

#endif
