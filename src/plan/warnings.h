/* warnings.h - the stretches of a route that need care. */
#ifndef PLAN_WARNINGS_H
#define PLAN_WARNINGS_H

#include "base/text.h"
#include "plan/route.h"

struct warning {
	const char *kind; /* steep, alpine, ford or ferry */
	double distance; /* metres from the start, to where it begins */
	struct cell cell;
	char text[128];
};

typedef ARRAY(struct warning) warning_array;

/* Overwrites warnings, in the order that they are met. */
void route_warnings(const struct route *route, warning_array *warnings);

/* Adds their kinds to a list, each once. */
void route_list_hazards(const struct route *route, struct text *kinds);

#endif
