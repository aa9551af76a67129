/* pyramid.h - the map at every scale, so that drawing it costs what the picture does. */
#ifndef WORLD_PYRAMID_H
#define WORLD_PYRAMID_H

#include "world/world.h"

/* What some cells are like, taken together. */
struct sample {
	float value; /* the mean height; on a friction map, the logarithm of that */
	float ground, wall, water; /* shares of the cells; the rest have no data */
	float knowledge, wetness;
};

struct pyramid {
	const struct world *world;
	enum layer layer; /* that value comes from */
	bool has_values;
	float lowest, highest;
	int first_shift; /* the finest tier has a sample for each 2^this cells a side */
	ARRAY(struct tier) tiers;
	size_t changes_seen;
};

struct tier {
	int width, height;
	struct sample *samples;
};

/* Borrows world. Release it even if this fails. */
int pyramid_init(struct pyramid *pyramid, const struct world *world, struct progress *progress,
		 struct error *err);
void pyramid_release(struct pyramid *pyramid);
/* Catches up with the world's edits. */
void pyramid_refresh(struct pyramid *pyramid);

/* Reads a bounded number of values, however many cells there are. */
struct sample pyramid_sample(const struct pyramid *pyramid, struct box cells, int level);

/* The value at a position, blended from means of about span cells a side. NaN with no data. */
float pyramid_value_at(const struct pyramid *pyramid, struct vec at, double span, int level);

/* Whether its values are heights, and not all the same. */
static inline bool
pyramid_has_relief(const struct pyramid *pyramid)
{
	return pyramid->has_values && pyramid->layer == LAYER_HEIGHT &&
	       pyramid->highest > pyramid->lowest;
}

static inline bool
pyramid_is_tiled(const struct pyramid *pyramid)
{
	return pyramid->world == NULL || pyramid->world->source->is_plan ||
	       !pyramid_has_relief(pyramid);
}

#endif
