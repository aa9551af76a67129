/* strides.h - what the formula needs to know of the eight steps round a block. */
#ifndef COST_STRIDES_H
#define COST_STRIDES_H

#include "cost/graph.h"

/* A copy of all that those steps are priced from, which a loop can hold in registers. */
struct step_layers {
	const struct grid *grid;
	const float *height, *friction, *penalty; /* NULL for none */
	ptrdiff_t stride;
	float slowdown;
};

/* Which eight: the neighbours or the knight's moves, out of the block or into it. */
struct step_set {
	bool knights, inward;
};

INLINE struct step_layers
step_layers_of(const struct graph *graph)
{
	return (struct step_layers){&graph->grid,
				    graph->height,
				    graph->friction,
				    graph->penalty,
				    graph->grid.lattice.stride,
				    graph->slowdown};
}

/* The values at the steps' far ends. */
INLINE lanes
values_around(const struct step_layers *layers, const float *here, struct step_set set)
{
	return set.knights ? lanes_gather(here, layers->grid->offsets + DIR_KNIGHT)
			   : lanes_around(here, layers->stride);
}

/* The values of the blocks entered. */
INLINE lanes
values_entered(const struct step_layers *layers, const float *here, struct step_set set)
{
	return set.inward ? lanes_of(*here) : values_around(layers, here, set);
}

INLINE struct strides
strides_around(const struct step_layers *layers, node_id node, lanes lengths, struct step_set set)
{
	struct strides step = {.length = lengths, .slowdown = lanes_of(layers->slowdown)};

	if (layers->height != NULL) {
		step.rise = values_around(layers, layers->height + node, set) -
			    layers->height[node];
		step.rise = set.inward ? -step.rise : step.rise;
	}
	if (layers->friction != NULL)
		step.friction = (values_around(layers, layers->friction + node, set) +
				 layers->friction[node]) *
				0.5F;
	return step;
}

INLINE lanes
penalties_around(const struct step_layers *layers, node_id node, struct step_set set)
{
	return layers->penalty != NULL ? values_entered(layers, layers->penalty + node, set)
				       : lanes_of(0);
}

#endif
