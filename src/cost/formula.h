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
#include "base/quantity.h"

/* Models that differ only in their constants share a shape. */
enum formula_shape {
	FORMULA_LINEAR,
	FORMULA_FRICTION,
	FORMULA_HIKING,
	FORMULA_SWISS,
	FORMULA_TOBLER,
	FORMULA_PACE,
};

/* Runs a statement with shape as a constant, so that the other shapes compile away in it. */
#define WITH_SHAPE(given, shape, ...) \
	do { \
		switch (given) { \
			SHAPE_CASE(FORMULA_LINEAR, shape, __VA_ARGS__) \
			SHAPE_CASE(FORMULA_FRICTION, shape, __VA_ARGS__) \
			SHAPE_CASE(FORMULA_HIKING, shape, __VA_ARGS__) \
			SHAPE_CASE(FORMULA_SWISS, shape, __VA_ARGS__) \
			SHAPE_CASE(FORMULA_TOBLER, shape, __VA_ARGS__) \
			SHAPE_CASE(FORMULA_PACE, shape, __VA_ARGS__) \
		} \
	} while (0)
#define SHAPE_CASE(constant, shape, ...) \
	case constant: { \
		const enum formula_shape shape = constant; \
		__VA_ARGS__; \
	} break;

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
	bool halved; /* each half has a gradient of its own */
	lanes first_rise; /* that of the first half, if so */
};

struct efforts {
	lanes level, climb, flat;
};

#define HIKING_FLAT 0.72F
#define HIKING_CLIMB 6.0F
#define HIKING_DESCENT 1.9998F
#define HIKING_STEEP (-0.2125F)
#define TOBLER_BEST 0.6F
#define SWISS_BEST 0.79F /* just under the quickest pace, at a gradient of -5% */

INLINE lanes
tobler_pace(lanes gradient)
{
	return TOBLER_BEST * lanes_exp(lanes_min(3.5F * lanes_abs(gradient + 0.05F), lanes_of(60)));
}

/* The polynomial behind Switzerland's signposts, by Estrin's scheme; straight beyond 40%. */
INLINE lanes
swiss_pace(lanes gradient)
{
	const lanes tenths = 10 * gradient, s = lanes_clamp(tenths, -4, 4);
	const lanes s2 = s * s, s4 = s2 * s2;
	const lanes low = (14.271F + 3.6991F * s) + (2.5922F - 1.4384F * s) * s2 +
			  ((0.32105F + 0.81542F * s) + (-0.090261F - 0.20757F * s) * s2) * s4;
	const lanes high = (0.010192F + 0.028588F * s) + (-0.00057466F - 0.0021842F * s) * s2 +
			   ((1.5176e-5F + 8.6894e-5F * s) + (-1.3584e-7F - 1.4026e-6F * s) * s2) *
				   s4;
	const lanes minutes = lanes_pick(lanes_abs(tenths) < 4, low + high * (s4 * s4),
					 lanes_max(17 * tenths, -9 * tenths));

	return minutes * (MINUTE / 1000.0F);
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

/* Of a stretch at one gradient, in a walking model. */
INLINE struct efforts
walking_efforts(const struct formula *formula, enum formula_shape shape, lanes length, lanes rise)
{
	const lanes flat = length * formula->flat_rate, up = lanes_keep(rise > 0, rise);
	lanes time, level;

	if (shape == FORMULA_HIKING) {
		/* A gentle descent saves time, and a steep one takes it. */
		time = (rise - up) * HIKING_DESCENT;
		return (struct efforts){
			flat + lanes_pick(rise < HIKING_STEEP * length, -time, time),
			up * HIKING_CLIMB, flat};
	}
	if (shape == FORMULA_SWISS)
		time = length * swiss_pace(rise / length);
	else
		time = length * (shape == FORMULA_TOBLER
					 ? tobler_pace(rise / length)
					 : table_pace(formula->table, rise / length));
	level = lanes_pick(rise > 0, lanes_min(time, flat), time);
	return (struct efforts){level, time - level, flat};
}

INLINE lanes
strides_ascent(struct strides step)
{
	const lanes first = step.halved ? step.first_rise : lanes_of(0), rest = step.rise - first;

	return step.halved ? lanes_keep(first > 0, first) + lanes_keep(rest > 0, rest)
			   : lanes_keep(step.rise > 0, step.rise);
}

/* Give shape as a constant, and the other shapes compile away. */
INLINE struct efforts
formula_efforts(const struct formula *formula, enum formula_shape shape, struct strides step)
{
	const lanes flat = step.length * formula->flat_rate;
	struct efforts first, rest;

	if (shape == FORMULA_LINEAR)
		return (struct efforts){
			flat,
			strides_ascent(step) * (formula->climb + formula->climb_rate * step.length),
			flat};
	if (shape == FORMULA_FRICTION)
		return (struct efforts){lanes_of(0), lanes_of(0), step.length * step.friction};
	/* hiking is r.walk's formula, which takes any move from end to end. */
	if (!step.halved || shape == FORMULA_HIKING)
		return walking_efforts(formula, shape, step.length, step.rise);
	first = walking_efforts(formula, shape, step.length / 2, step.first_rise);
	rest = walking_efforts(formula, shape, step.length / 2, step.rise - step.first_rise);
	return (struct efforts){first.level + rest.level, first.climb + rest.climb, flat};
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
