/* footing.h - what the ground of each cell does to a step's time. */
#ifndef COST_FOOTING_H
#define COST_FOOTING_H

#include "cost/rules.h"

#define STEEP_GROUND 30.0F /* degrees; beyond this, going off paths is slow and needs care */

/* Whether slope or land cover slows the mode anywhere. */
bool footing_slows(const struct rules *rules, const struct raster *raster);
/* Whether it goes both over water, which is level, and over ground that is not. */
bool footing_mixes(const struct rules *rules, const struct raster *raster);

/* Cells in a row, and where to put what is found of them. Either may be NULL. */
struct footing_row {
	node_id first;
	int count;
	const float *slopes;
	float *drags; /* the share of its time that each cell's ground adds */
	float *afloat;
};

void footing_find(const struct rules *rules, const struct raster *raster, struct footing_row row);

#endif
