/* stretches.h - a leg of a route, in the few parts that are worth telling apart. */
#ifndef PLAN_STRETCHES_H
#define PLAN_STRETCHES_H

#include "plan/route.h"

struct stretch {
	const struct route_point *from, *to;
	const struct route_point *sample; /* the end of a step of the kind that it is mostly of */
};

typedef ARRAY(struct stretch) stretch_array;

/* Overwrites stretches. No wait, link or blocked ground is ever inside one of another kind. */
void route_stretches(const struct route *route, size_t leg, stretch_array *stretches);
/* The same, cut again at great bends and at summits, so that each has a bearing and a climb. */
void route_stages(const struct route *route, size_t leg, const struct georef *georef,
		  stretch_array *stages);
/* What the step to a point is on: path, track, open ground and the like. */
const char *stretch_word(const struct route_point *point);

#endif
