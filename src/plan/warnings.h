/* warnings.h - the stretches of a route that need care. */
#ifndef PLAN_WARNINGS_H
#define PLAN_WARNINGS_H

#include "base/text.h"
#include "plan/days.h"

struct warning {
	const char *kind; /* steep, alpine, ford, ferry or dark */
	double distance; /* metres from the start, to where it begins */
	struct cell cell;
	char text[128];
};

typedef ARRAY(struct warning) warning_array;

/* Overwrites warnings, in the order that they are met. */
void route_warnings(const struct route *route, const struct calendar *calendar,
		    warning_array *warnings);

/* Adds their kinds to a list, each once. */
void route_list_hazards(const struct route *route, const struct graph *graph, struct text *kinds);

#endif
