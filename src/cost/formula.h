/*
 * formula.h - what a step costs. This is the only copy: the search, the
 * breakdown and the charts all call it.
 *
 *   slowdown * (base * level + height * climb + flat * penalty) + friction * length * f
 *
 * f is the mean friction along the step. The slowdown and the penalty are those of the cell
 * entered: the first is part of the time, and the second only a preference.
 */
#ifndef COST_FORMULA_H
#define COST_FORMULA_H

#include "base/lanes.h"
#include "base/limits.h"

/* Models that differ only in their constants share a shape. */
enum formula_shape {
	FORMULA_LINEAR,
	FORMULA_FRICTION,
	FORMULA_HIKING,
	FORMULA_TOBLER,
	FORMULA_PACE,
};

/* Seconds a metre against gradient; level beyond the ends. */
struct pace_table {
	int count;
	float gradient[LIMIT_PACE_ROWS], pace[LIMIT_PACE_ROWS];
	float change[LIMIT_PACE_ROWS]; /* of pace with gradient, after each row */
};

struct formula {
	enum formula_shape shape;
	float base, height, friction;
	float flat_rate; /* of a metre on the level */
	float least_rate; /* the lowest that level can be, for a metre */
	/* FORMULA_LINEAR: a metre of rise counts climb + climb_rate * length. */
	float climb, climb_rate;
	const struct pace_table *table;
};

/* Lengths and rises are in metres. */
struct strides {
	lanes length, rise, friction, slowdown;
};

struct efforts {
	lanes level, climb, flat;
};

#define HIKING_FLAT 0.72F
#define HIKING_CLIMB 6.0F
#define HIKING_DESCENT 1.9998F
#define HIKING_STEEP (-0.2125F)
#define TOBLER_BEST 0.6F

INLINE lanes
tobler_pace(lanes gradient)
{
	return TOBLER_BEST * lanes_exp(lanes_min(3.5F * lanes_abs(gradient + 0.05F), lanes_of(60)));
}

INLINE lanes
table_pace(const struct pace_table *table, lanes gradient)
{
	lanes pace = lanes_of(table->pace[0]);

	for (int i = 0; i + 1 < table->count; i++)
		pace += table->change[i] * lanes_clamp(gradient - table->gradient[i], 0,
						       table->gradient[i + 1] - table->gradient[i]);
	return pace;
}

/* Give shape as a constant, and the other shapes compile away. */
INLINE struct efforts
formula_efforts(const struct formula *formula, enum formula_shape shape, struct strides step)
{
	const lanes flat = step.length * formula->flat_rate;
	const lanes up = lanes_keep(step.rise > 0, step.rise);
	lanes time, level;

	switch (shape) {
	case FORMULA_LINEAR:
		return (struct efforts){
			flat, up * (formula->climb + formula->climb_rate * step.length), flat};
	case FORMULA_FRICTION:
		return (struct efforts){lanes_of(0), lanes_of(0), step.length * step.friction};
	case FORMULA_HIKING:
		/* A gentle descent saves time, and a steep one takes it. */
		time = (step.rise - up) * HIKING_DESCENT;
		return (struct efforts){
			flat + lanes_pick(step.rise < HIKING_STEEP * step.length, -time, time),
			up * HIKING_CLIMB, flat};
	case FORMULA_TOBLER:
	case FORMULA_PACE:
		break;
	}
	time = step.rise / step.length;
	time = step.length *
	       (shape == FORMULA_TOBLER ? tobler_pace(time) : table_pace(formula->table, time));
	level = lanes_pick(step.rise > 0, lanes_min(time, flat), time);
	return (struct efforts){level, time - level, flat};
}

/* The three terms that do not depend on the penalty, and what a penalty of 1 adds. */
struct charges {
	lanes base, height, friction, flat;
};

INLINE struct charges
formula_charges(const struct formula *formula, enum formula_shape shape, struct strides step,
		struct efforts efforts)
{
	const lanes friction = formula->friction * (step.length * step.friction);

	if (shape == FORMULA_FRICTION)
		return (struct charges){.friction = step.slowdown * friction,
					.flat = step.slowdown * efforts.flat};
	return (struct charges){step.slowdown * formula->base * efforts.level,
				step.slowdown * formula->height * efforts.climb, friction,
				step.slowdown * efforts.flat};
}

INLINE lanes
formula_cost(const struct formula *formula, enum formula_shape shape, struct strides step,
	     lanes penalty)
{
	const struct charges charges = formula_charges(formula, shape, step,
						       formula_efforts(formula, shape, step));

	if (shape == FORMULA_FRICTION)
		return charges.friction + charges.flat * penalty;
	return charges.base + charges.height + charges.friction + charges.flat * penalty;
}

#endif
