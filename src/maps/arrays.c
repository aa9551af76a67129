#include "maps/arrays.h"

#include "base/limits.h"

#define HIGHEST 1e7F /* metres */

static const void *
copy_of(struct arena *arena, const void *cells, size_t count, size_t size)
{
	return cells != NULL ? arena_copy(arena, cells, count, size) : NULL;
}

int
cell_arrays_copy(const struct cell_arrays *given, struct arena *arena, struct cell_arrays *copy,
		 struct error *err)
{
	const size_t width = (size_t)given->width, count = width * (size_t)given->height;
	const size_t each = sizeof(float) *
				    ((given->heights != NULL) + (given->frictions != NULL)) +
			    (given->walls != NULL);

	if (int_min(given->width, given->height) < 1 ||
	    int_max(given->width, given->height) > LIMIT_MAP_SIDE)
		return error_set(err, "the arrays are %d by %d; a side must be from 1 to %d",
				 given->width, given->height, LIMIT_MAP_SIDE);
	if (memory_check((double)count * (double)each, "a copy of the arrays", err) < 0)
		return -1;
	for (size_t i = 0; given->heights != NULL && i < count; i++)
		if (fabsf(given->heights[i]) > HIGHEST)
			return error_set(
				err,
				"cell %zu,%zu has the height %g; give metres, or NaN for no data",
				i % width, i / width, given->heights[i]);
	for (size_t i = 0; given->frictions != NULL && i < count; i++)
		if (!(given->frictions[i] >= 0 && given->frictions[i] <= MOST_FRICTION))
			return error_set(err,
					 "cell %zu,%zu has the friction %g; give one from 0 to %g, "
					 "or make it a wall",
					 i % width, i / width, given->frictions[i], MOST_FRICTION);
	*copy = (struct cell_arrays){given->width, given->height,
				     copy_of(arena, given->heights, count, sizeof(float)),
				     copy_of(arena, given->frictions, count, sizeof(float)),
				     copy_of(arena, given->walls, count, 1)};
	return 0;
}

void
cell_arrays_fill(const struct cell_arrays *arrays, struct raster *raster)
{
	const struct box box = raster->lattice.box;
	const size_t count = (size_t)(box.x1 - box.x0);
	float *heights = arrays->heights != NULL ? raster_add_layer(raster, LAYER_HEIGHT) : NULL;
	float *frictions = arrays->frictions != NULL ? raster_add_layer(raster, LAYER_FRICTION)
						     : NULL;

	for (int y = box.y0; y < box.y1; y++) {
		const size_t first = (size_t)y * (size_t)arrays->width + (size_t)box.x0;
		const node_id node = lattice_node(&raster->lattice, (struct cell){box.x0, y, 0});

		if (heights != NULL)
			memcpy(heights + node, arrays->heights + first, count * sizeof(float));
		if (frictions != NULL)
			memcpy(frictions + node, arrays->frictions + first, count * sizeof(float));
		for (size_t x = 0; x < count; x++) {
			const bool wall = arrays->walls != NULL && arrays->walls[first + x] != 0;

			raster->surface[node + x] = heights != NULL && isnan(heights[node + x])
							    ? SURFACE_VOID
						    : wall ? SURFACE_WALL
							   : SURFACE_GROUND;
		}
	}
}
