/* waters.h - finding the sea and lakes in heights that do not mark them. */
#ifndef WORLD_WATERS_H
#define WORLD_WATERS_H

#include "world/raster.h"

/*
 * Ground at or below level that joins the raster's edge becomes sea, and takes
 * that height, so that a ship does not follow the sea bed.
 */
void waters_find_sea(struct raster *raster, float level);

/* Exactly level patches of 100 cells or more, with 80% of the rim higher. */
void waters_find_lakes(struct raster *raster);

#endif
