#include "world/waters.h"

#include <stdlib.h>

enum {
	LAKE_LEAST_CELLS = 100,
	LAKE_RIM_PERCENT = 80,
	VISITED = 0x80, /* borrowed from the surface while lakes are sought */
};

typedef ARRAY(node_id) node_array;

static void
flood_sea(struct raster *raster, float level, node_id seed, node_array *stack)
{
	const ptrdiff_t sides[] = {-1, 1, -raster->lattice.stride, raster->lattice.stride};
	float *heights = raster->layers[LAYER_HEIGHT];

	ARRAY_PUSH(*stack, seed);
	while (stack->count > 0) {
		const node_id node = stack->at[--stack->count];

		if (raster->surface[node] != SURFACE_GROUND || heights[node] > level)
			continue;
		raster->surface[node] = SURFACE_SEA;
		heights[node] = level;
		raster->sea_cells++;
		for (size_t i = 0; i < COUNT_OF(sides); i++)
			if (raster->surface[node + sides[i]] == SURFACE_GROUND)
				ARRAY_PUSH(*stack, (node_id)(node + sides[i]));
	}
}

void
waters_find_sea(struct raster *raster, float level)
{
	const struct box box = raster->lattice.box;
	const int across = int_max(1, box.x1 - 1 - box.x0);
	node_array stack = {0};

	for (int y = box.y0; y < box.y1; y++)
		for (int x = box.x0; x < box.x1; x += y == box.y0 || y == box.y1 - 1 ? 1 : across)
			flood_sea(raster, level,
				  lattice_node(&raster->lattice, (struct cell){x, y, 0}), &stack);
	free(stack.at);
}

/* Gathers the level patch round seed, and says whether it is a lake. */
static bool
gather_patch(struct raster *raster, node_id seed, node_array *patch)
{
	const ptrdiff_t sides[] = {-1, 1, -raster->lattice.stride, raster->lattice.stride};
	const float *heights = raster->layers[LAYER_HEIGHT];
	const float level = heights[seed];
	size_t higher = 0, lower = 0;

	patch->count = 0;
	ARRAY_PUSH(*patch, seed);
	raster->surface[seed] |= VISITED;
	for (size_t done = 0; done < patch->count; done++) {
		for (size_t i = 0; i < COUNT_OF(sides); i++) {
			const node_id next = (node_id)(patch->at[done] + sides[i]);

			higher += heights[next] > level;
			lower += heights[next] < level;
			if (heights[next] == level && raster->surface[next] == SURFACE_GROUND) {
				raster->surface[next] |= VISITED;
				ARRAY_PUSH(*patch, next);
			}
		}
	}
	return patch->count >= LAKE_LEAST_CELLS && higher > 0 &&
	       100 * higher >= LAKE_RIM_PERCENT * (higher + lower);
}

/*
 * Any patch of four cells or more has one with two level neighbours, and few
 * other cells do, so only those need be tried.
 */
INLINE void
find_seeds_body(const struct raster *raster, size_t first, uint8_t *seeds, size_t count)
{
	const ptrdiff_t stride = raster->lattice.stride;

	for (size_t i = 0; i < count; i++) {
		const float *at = raster->layers[LAYER_HEIGHT] + first + i * LANE_COUNT;
		const lanes here = lanes_load(at);
		const lane_ints level =
			(here == lanes_load(at - 1)) + (here == lanes_load(at + 1)) +
			(here == lanes_load(at - stride)) + (here == lanes_load(at + stride));

		seeds[i] = (uint8_t)lanes_bits(level <= -2);
	}
}

DISPATCHED(find_seeds, (const struct raster *raster, size_t first, uint8_t *seeds, size_t count),
	   find_seeds_body, (raster, first, seeds, count))

void
waters_find_lakes(struct raster *raster)
{
	const struct lattice *lattice = &raster->lattice;
	const size_t first = (size_t)lattice->stride;
	const size_t groups = (lattice->plane - 2 * first) / LANE_COUNT + 1;
	uint8_t *seeds = memory_new(groups, 1);
	uint8_t *surface = raster->surface;
	node_array patch = {0};

	find_seeds(raster, first, seeds, groups);
	for (size_t group = 0; group < groups; group++) {
		for (unsigned bits = seeds[group]; bits != 0; bits &= bits - 1) {
			const node_id seed = (node_id)(first + group * LANE_COUNT) +
					     (node_id)__builtin_ctz(bits);

			if (surface[seed] != SURFACE_GROUND || !gather_patch(raster, seed, &patch))
				continue;
			EACH (node, patch)
				surface[*node] = SURFACE_LAKE;
			raster->lake_cells += patch.count;
		}
	}
	for (size_t i = 0, count = lattice->count; i < count; i++)
		surface[i] &= (uint8_t)~VISITED;
	free(patch.at);
	free(seeds);
}
