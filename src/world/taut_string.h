/*
 * taut_string.h - heights along a line, without the noise of the map that they were read from.
 *
 * Each height is trusted only to within a tolerance, and a string is pulled taut through those
 * gates. That is the profile with the least ascent that the data allow: a steady climb keeps its
 * whole height, and a bump smaller than the gates disappears.
 */
#ifndef WORLD_TAUT_STRING_H
#define WORLD_TAUT_STRING_H

#include "world/raster.h"

struct gate {
	double distance; /* along the line; it must rise from each gate to the next */
	float low, high; /* infinite where the ground says nothing */
};

/* The ground's height, give or take how rough the heights round it are. */
struct gate gate_on_ground(const struct raster *raster, struct vec at, int level);

struct bend {
	size_t index;
	double height;
};

/*
 * Where a string that leaves one gate at some height first bends, on its way to another; which may
 * be an earlier one. It ends within that gate, as near to level as it can.
 */
struct bend taut_string_bend(const struct gate *gates, struct bend from, size_t to);
/* Fills the heights of count gates, given the first. */
void taut_string(const struct gate *gates, size_t count, float *heights);

#endif
