/*
 * regions.h - a graph seen from high up: squares of 16 by 16 blocks.
 *
 * Each region is split into components that can be crossed without leaving it, and
 * each component knows which others it leads to. A region is worked out when first
 * needed, and again after an edit in it or beside it.
 */
#ifndef SEARCH_REGIONS_H
#define SEARCH_REGIONS_H

#include "search/node_path.h"

enum { REGION_SIDE = 16 };

struct regions;

struct regions *regions_new(void);
/* Accepts NULL. */
void regions_free(struct regions *regions);

/* Call before the rest, and again whenever the graph may have changed. */
void regions_follow(struct regions *regions, const struct graph *graph);

/* Whether an open node is in its region's first component. */
bool regions_is_first_component(struct regions *regions, node_id node);

/*
 * Overwrites components with the first node of each in a likely run from one node
 * to another, chosen by their real costs. False, always rightly, if there is no
 * way.
 */
bool regions_find(struct regions *regions, node_id from, node_id to, struct node_path *components,
		  size_t *expanded);

/* The blocks of the region that holds a block. */
struct box region_around(const struct lattice *lattice, struct cell block);

#endif
