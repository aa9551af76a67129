/* strides_around.h - the eight steps round a block, one in each lane. */
#ifndef COST_STRIDES_AROUND_H
#define COST_STRIDES_AROUND_H

#include "cost/graph_parts.h"
#include "cost/strides.h"

/* surcharge may be NULL. */
INLINE struct step_layers
step_layers_of(const struct graph *graph, const struct surcharge *surcharge)
{
	return (struct step_layers){{graph->height, graph->friction, graph->penalty, graph->drags,
				     graph->afloat, surcharge != NULL ? surcharge->extra : NULL},
				    graph->slowdown,
				    surcharge != NULL ? surcharge->scale : 1};
}

struct around {
	const struct step_layers *layers;
	const struct grid *grid;
	ptrdiff_t stride; /* the grid's, which a loop can hold in a register */
	node_id node;
	struct step_set set;
};

/* The values at the steps' far ends. */
INLINE lanes
values_around(const struct around *around, const float *values)
{
	return around->set.knights
		       ? lanes_gather(values + around->node, around->grid->offsets + DIR_KNIGHT)
		       : lanes_around(values + around->node, around->stride);
}

INLINE struct under
read_around(const void *context, enum step_layer layer)
{
	const struct around *around = context;
	const float *values = around->layers->values[layer], *here = values + around->node;
	struct under under = {lanes_of(*here), values_around(around, values), {0}};

	if (around->set.knights)
		under.crossed = (lanes_gather(here, around->grid->crossed[0]) +
				 lanes_gather(here, around->grid->crossed[1])) *
				0.5F;
	return under;
}

INLINE lanes
costs_around(const struct around *around, const struct formula *formula, enum formula_shape shape,
	     lanes lengths)
{
	return formula_cost(formula, shape,
			    strides_of(around->layers, read_around, around, lengths, around->set),
			    penalties_of(around->layers, read_around, around, around->set));
}

#endif
