/*
 * strides.h - what the formula needs to know of some steps, from the layers under them.
 *
 * A knight's move lies a quarter in each of four blocks. It enters three, and the last counts
 * twice.
 */
#ifndef COST_STRIDES_H
#define COST_STRIDES_H

#include "cost/formula.h"

#define CROSSED_SHARE 0.25F

enum step_layer { ON_HEIGHT, ON_FRICTION, ON_PENALTY, ON_DRAG, ON_AFLOAT, ON_EXTRA, STEP_LAYERS };

/* A copy of all that steps are priced from, which a loop can hold in registers. */
struct step_layers {
	const float *values[STEP_LAYERS]; /* by node; NULL for none. The last is a surcharge's */
	float slowdown, penalty_scale;
};

/* Neighbours or knight's moves; and whether they are travelled from the far end to here. */
struct step_set {
	bool knights, inward;
};

/* One layer under some steps. crossed is the mean of the two blocks that a knight's move passes. */
struct under {
	lanes here, far, crossed;
};

/* How a caller whose lanes hold directions, or one whose lanes hold places, reads a layer. */
typedef struct under layer_reader(const void *context, enum step_layer layer);

INLINE lanes
value_entered(struct under layer, struct step_set set)
{
	const lanes last = set.inward ? layer.here : layer.far;

	return set.knights ? (last + layer.crossed) * 0.5F : last;
}

/* Water is level, whatever heights lie under it. */
INLINE void
find_rises(const struct step_layers *layers, layer_reader *read, const void *context,
	   struct step_set set, struct strides *step)
{
	const struct under height = read(context, ON_HEIGHT);
	struct under afloat;
	lanes dry;

	step->rise = set.inward ? height.here - height.far : height.far - height.here;
	if (set.knights)
		step->first_rise = height.crossed - (set.inward ? height.far : height.here);
	if (layers->values[ON_AFLOAT] == NULL)
		return;
	afloat = read(context, ON_AFLOAT);
	dry = 1 - afloat.here * afloat.far * (set.knights ? afloat.crossed : lanes_of(1));
	step->rise *= dry;
	step->first_rise *= dry;
}

INLINE struct strides
strides_of(const struct step_layers *layers, layer_reader *read, const void *context, lanes lengths,
	   struct step_set set)
{
	struct strides step = {
		.length = lengths, .slowdown = lanes_of(layers->slowdown), .halved = set.knights};

	if (layers->values[ON_HEIGHT] != NULL)
		find_rises(layers, read, context, set, &step);
	if (layers->values[ON_FRICTION] != NULL) {
		const struct under friction = read(context, ON_FRICTION);

		step.friction = (friction.far + friction.here) * 0.5F;
		if (set.knights)
			step.friction = (step.friction + friction.crossed) * 0.5F;
	}
	if (layers->values[ON_DRAG] != NULL)
		step.slowdown *= 1 + value_entered(read(context, ON_DRAG), set);
	return step;
}

INLINE lanes
penalties_of(const struct step_layers *layers, layer_reader *read, const void *context,
	     struct step_set set)
{
	const lanes own = layers->values[ON_PENALTY] != NULL
				  ? value_entered(read(context, ON_PENALTY), set)
				  : lanes_of(0);

	if (layers->values[ON_EXTRA] == NULL)
		return own;
	return lanes_max(layers->penalty_scale * own + value_entered(read(context, ON_EXTRA), set),
			 lanes_of(0));
}

#endif
