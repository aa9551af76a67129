/*
 * viewshed.h - the cells that can be seen from one, over heights and past walls.
 *
 * Each quarter of the view is swept outward, a line of cells at a time. The horizon of the heights
 * is carried from line to line as in Franklin and Ray's XDraw, and the shadows of walls are cast
 * exactly. Sight that only grazes a wall's corner is cut off.
 */
#ifndef WORLD_VIEWSHED_H
#define WORLD_VIEWSHED_H

#include "world/raster.h"

struct lookout {
	struct cell cell; /* in the raster */
	double eye, target; /* metres above the ground */
	double range; /* metres; may be infinite */
};

/* Values for the cells round a lookout: at least all those that are in range and in the raster. */
struct sightings {
	float *own; /* that of its own cell */
	ptrdiff_t stride;
};

/* Sets the value of each cell in sight to 1, and leaves the rest. */
void viewshed_mark(const struct raster *raster, const struct georef *georef, struct lookout lookout,
		   int threads, struct sightings seen);

#endif
