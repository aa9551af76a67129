/* shorten_free_runs.h - of ways that are equally free, taking the shortest. */
#ifndef SEARCH_SHORTEN_FREE_RUNS_H
#define SEARCH_SHORTEN_FREE_RUNS_H

#include "grid/grid.h"
#include "search/node_path.h"

/*
 * Where steps cost nothing, a search has no reason not to wander. This replaces each run of them
 * in a path of one leg with the shortest run of free steps within range, at the same cost.
 */
void shorten_free_runs(const struct graph *graph, struct disc range, struct node_path *path);

#endif
