/* arrays.h - a map that a program hands over in memory. */
#ifndef MAPS_ARRAYS_H
#define MAPS_ARRAYS_H

#include "world/source.h"

/* Row by row from the top. Any may be NULL. */
struct cell_arrays {
	int width, height;
	const float *heights; /* NaN for no data */
	const float *frictions;
	const uint8_t *walls; /* not 0 for one */
};

/* Refuses values that no map could hold. */
int cell_arrays_copy(const struct cell_arrays *given, struct arena *arena, struct cell_arrays *copy,
		     struct error *err);
void cell_arrays_fill(const struct cell_arrays *arrays, struct raster *raster);

#endif
