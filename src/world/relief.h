/* relief.h - the map at every scale, so that drawing it costs what the picture does. */
#ifndef WORLD_RELIEF_H
#define WORLD_RELIEF_H

#include "world/world.h"

/* What some cells are like, taken together. */
struct glance {
	float value; /* the mean height; on a friction map, the logarithm of that */
	float ground, wall, water; /* shares of the cells; the rest have no data */
	float knowledge, wetness;
};

struct relief {
	const struct world *world;
	enum layer layer; /* that value comes from */
	bool has_values;
	float lowest, highest;
	int first_shift; /* the finest tier has a glance for each 2^this cells a side */
	ARRAY(struct tier) tiers;
	size_t changes_seen;
};

struct tier {
	int width, height;
	struct glance *glances;
};

/* Borrows world. Release it even if this fails. */
int relief_init(struct relief *relief, const struct world *world, struct progress *progress,
		struct error *err);
void relief_release(struct relief *relief);
/* Catches up with the world's edits. */
void relief_refresh(struct relief *relief);

/* Reads a bounded number of values, however many cells there are. */
struct glance relief_glance(const struct relief *relief, struct box cells, int level);

/* From -1, in shadow, to 1, facing a sun in the north-west; slopes are rise over run. */
static inline double
relief_light(double eastward, double southward)
{
	return tanh((eastward + southward) * 1.6);
}

#endif
