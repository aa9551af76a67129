#include "plan/warnings.h"

#include <stdio.h>
#include <stdlib.h>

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

/* The rest are in order, and stay so. */
static void
insert(warning_array *warnings, struct warning warning)
{
	size_t place = warnings->count;

	ARRAY_PUSH(*warnings, warning);
	for (; place > 0 && warnings->at[place - 1].distance > warning.distance; place--)
		warnings->at[place] = warnings->at[place - 1];
	warnings->at[place] = warning;
}

static void
warn_of_dark(const struct route *route, const struct day *day, const struct calendar *calendar,
	     warning_array *warnings)
{
	enum { TWILIGHT = 30 * MINUTE }; /* in which the light only gets better */
	const struct daylight light = day_light(day, route, calendar);
	const struct route_point *at = &route->points.at[day->first];
	struct warning dark = {"dark", at->distance, route_point_cell(at),
			       "the sun does not rise on this day"};

	if (light.set - light.rise < MINUTE) {
		insert(warnings, dark);
		return;
	}
	if (day->depart < light.rise - TWILIGHT) {
		snprintf(dark.text, sizeof(dark.text), "you leave %s before the sun rises at %s",
			 label_duration(light.rise - day->depart).text,
			 label_clock(light.rise).text);
		insert(warnings, dark);
	}
	if (!(day->arrive > light.set))
		return;
	while (at < &route->points.at[day->last] && at[1].arrive < light.set)
		at++;
	dark = (struct warning){"dark", at->distance, route_point_cell(at), ""};
	snprintf(dark.text, sizeof(dark.text), "the sun sets at %s, and you arrive %s later",
		 label_clock(light.set).text, label_duration(day->arrive - light.set).text);
	insert(warnings, dark);
}

static void
add_dark(const struct route *route, const struct calendar *calendar, warning_array *warnings)
{
	day_array days = {0};

	if (!isnan(calendar->midnight))
		route_days(route, &days);
	EACH (day, days)
		warn_of_dark(route, day, calendar, warnings);
	free(days.at);
}

void
route_warnings(const struct route *route, const struct calendar *calendar, warning_array *warnings)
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
	add_dark(route, calendar, warnings);
}

void
route_list_hazards(const struct route *route, const struct graph *graph, struct text *kinds)
{
	const struct calendar calendar = graph_calendar(graph);
	warning_array dark = {0};
	unsigned hazards = 0;

	for (size_t i = 1; i < route->points.count; i++)
		hazards |= only_reaches_a_stop(route, i) ? 0 : route->points.at[i].footing.hazards;
	for (int kind = 0; kind < HAZARD_KINDS; kind++)
		if ((hazards >> kind & 1) != 0)
			text_add_item(kinds, hazard_names[kind]);
	add_dark(route, &calendar, &dark);
	if (dark.count > 0)
		text_add_item(kinds, dark.at->kind);
	free(dark.at);
}
