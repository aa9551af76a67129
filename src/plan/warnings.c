#include "plan/warnings.h"

#include <stdio.h>

#define BREATHER 200.0 /* metres; a shorter break does not end a stretch */

enum { HAZARD_KINDS = 4 };

static const char *const hazard_names[HAZARD_KINDS] = {"steep", "alpine", "ford", "ferry"};

/* One kind of hazard, for as long as it goes on. */
struct hazard_run {
	/* The points that its steps lead to; NULL for none. */
	const struct route_point *first, *last;
	double length;
	float slope;
	int grade;
	size_t index; /* of its warning */
};

static void
describe(enum hazard hazard, const struct hazard_run *run, struct warning *warning)
{
	const struct label length = label_length(run->length);
	const struct route_point *first = run->first;
	const size_t size = sizeof(warning->text);

	if (hazard == HAZARD_STEEP)
		snprintf(warning->text, size, "%s of steep %s, up to %.0f degrees", length.text,
			 first->footing.word != NULL ? first->footing.word : "ground with no path",
			 run->slope);
	else if (hazard == HAZARD_ALPINE)
		snprintf(warning->text, size, "%s of alpine path, graded T%d", length.text,
			 run->grade);
	else if (hazard == HAZARD_FORD)
		snprintf(warning->text, size, "a ford, which high water may close");
	else
		snprintf(warning->text, size, "a ferry%s%.*s: check when it sails",
			 first->name != NULL ? ", " : "",
			 CLIPPED(first->name != NULL ? first->name : "", 60));
	text_disarm(warning->text);
}

/* A stop stands for its cell's centre, and the few metres from there to a path are no one's way. */
static bool
only_reaches_a_stop(const struct route *route, size_t index)
{
	if (route->points.at[index].kind != STEP_ACCESS)
		return false;
	EACH (arrival, route->arrivals)
		if (index == *arrival || index == *arrival + 1)
			return true;
	return index == 1;
}

static bool
goes_on(enum hazard hazard, const struct hazard_run *run, const struct route_point *next)
{
	double gap;

	if (run->last == NULL)
		return false;
	gap = next[-1].distance - run->last->distance;
	if (hazard == HAZARD_FORD || hazard == HAZARD_FERRY)
		return gap == 0;
	return gap < BREATHER &&
	       (hazard != HAZARD_STEEP ||
		(next->footing.word == NULL) == (run->last->footing.word == NULL));
}

void
route_warnings(const struct route *route, warning_array *warnings)
{
	struct hazard_run runs[HAZARD_KINDS] = {{0}};

	warnings->count = 0;
	for (size_t i = 1; i < route->points.count; i++) {
		const struct route_point *point = &route->points.at[i];

		for (int kind = 0; kind < HAZARD_KINDS; kind++) {
			struct hazard_run *run = &runs[kind];

			if ((point->footing.hazards >> kind & 1) == 0 ||
			    only_reaches_a_stop(route, i))
				continue;
			if (!goes_on(1 << kind, run, point)) {
				*run = (struct hazard_run){.first = point,
							   .index = warnings->count};
				ARRAY_PUSH(*warnings,
					   (struct warning){hazard_names[kind], point[-1].distance,
							    route_point_cell(point), ""});
			}
			run->last = point;
			run->length += point->distance - point[-1].distance;
			run->slope = fmaxf(run->slope, point->footing.slope);
			run->grade = int_max(run->grade, point->footing.grade);
			describe(1 << kind, run, &warnings->at[run->index]);
		}
	}
}

void
route_list_hazards(const struct route *route, struct text *kinds)
{
	unsigned hazards = 0;

	for (size_t i = 1; i < route->points.count; i++)
		hazards |= only_reaches_a_stop(route, i) ? 0 : route->points.at[i].footing.hazards;
	for (int kind = 0; kind < HAZARD_KINDS; kind++)
		if ((hazards >> kind & 1) != 0)
			text_add_item(kinds, hazard_names[kind]);
}
