/*
 * strides.h - what the formula needs to know of the eight steps round a block.
 *
 * A knight's move lies a quarter in each of four blocks. It enters three, and the last counts
 * twice.
 */
#ifndef COST_STRIDES_H
#define COST_STRIDES_H

#include "cost/graph_parts.h"

#define CROSSED_SHARE 0.25F

/* A copy of all that those steps are priced from, which a loop can hold in registers. */
struct step_layers {
	const struct grid *grid;
	const float *height, *friction, *penalty, *slowdowns, *afloat; /* NULL for none */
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
				    graph->slowdowns,
				    graph->afloat,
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

/* The mean of the two blocks that each knight's move passes through. */
INLINE lanes
values_crossed(const struct step_layers *layers, const float *here)
{
	return (lanes_gather(here, layers->grid->crossed[0]) +
		lanes_gather(here, layers->grid->crossed[1])) *
	       0.5F;
}

INLINE lanes
values_entered(const struct step_layers *layers, const float *here, struct step_set set)
{
	const lanes last = set.inward ? lanes_of(*here) : values_around(layers, here, set);

	return set.knights ? (last + values_crossed(layers, here)) * 0.5F : last;
}

/* Water is level, whatever heights lie under it. */
INLINE void
find_rises(const struct step_layers *layers, node_id node, struct step_set set,
	   struct strides *step)
{
	const float *height = layers->height + node;
	const lanes far = values_around(layers, height, set), here = lanes_of(*height);
	lanes dry = lanes_of(1);

	step->rise = set.inward ? here - far : far - here;
	if (set.knights)
		step->first_rise = values_crossed(layers, height) - (set.inward ? far : here);
	if (layers->afloat == NULL)
		return;
	dry -= layers->afloat[node] * values_around(layers, layers->afloat + node, set) *
	       (set.knights ? values_crossed(layers, layers->afloat + node) : dry);
	step->rise *= dry;
	step->first_rise *= dry;
}

INLINE struct strides
strides_around(const struct step_layers *layers, node_id node, lanes lengths, struct step_set set)
{
	struct strides step = {
		.length = lengths, .slowdown = lanes_of(layers->slowdown), .halved = set.knights};

	if (layers->height != NULL)
		find_rises(layers, node, set, &step);
	if (layers->friction != NULL)
		step.friction = (values_around(layers, layers->friction + node, set) +
				 layers->friction[node]) *
				0.5F;
	if (layers->friction != NULL && set.knights)
		step.friction = (step.friction + values_crossed(layers, layers->friction + node)) *
				0.5F;
	if (layers->slowdowns != NULL)
		step.slowdown *= values_entered(layers, layers->slowdowns + node, set);
	return step;
}

INLINE lanes
penalties_around(const struct step_layers *layers, node_id node, struct step_set set)
{
	return layers->penalty != NULL ? values_entered(layers, layers->penalty + node, set)
				       : lanes_of(0);
}

#endif
