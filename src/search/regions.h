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
 * Overwrites buoys with a node in every fourth region of a likely way, chosen by the regions' real
 * costs; the last is the goal. False, always rightly, if there is no way.
 */
bool regions_lay_buoys(struct regions *regions, node_id from, node_id to, struct node_path *buoys,
		       size_t *expanded);

/*
 * A traveller aims at the buoy after next, and goes half of the way, so that it need not touch
 * either. These give that buoy's index among those that are left, and the steps to take.
 */
static inline size_t
stretch_aim(size_t buoys_left)
{
	return buoys_left > 1 ? 1 : 0;
}

static inline size_t
stretch_steps(size_t steps, size_t buoys_left)
{
	return buoys_left > 1 ? (steps + 1) / 2 : steps;
}

/* The blocks of the region that holds a block. */
struct box region_around(const struct lattice *lattice, struct cell block);

#endif
