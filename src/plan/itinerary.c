#include "plan/itinerary.h"

#include <stdarg.h>
#include <stdio.h>

static void say(itinerary *lines, const struct route_point *where, double time, const char *format,
		...) PRINTF_LIKE(4, 5);

static void
say(itinerary *lines, const struct route_point *where, double time, const char *format, ...)
{
	struct direction_line line = {time, where->distance, route_point_cell(where), ""};
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line.text, sizeof(line.text), format, arguments);
	va_end(arguments);
	text_disarm(line.text);
	ARRAY_PUSH(*lines, line);
}

static bool
same_name(const char *a, const char *b)
{
	return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

/* Getting on or off a road is not worth a line of its own. */
static bool
goes_on(const struct route_point *first, const struct route_point *next)
{
	return next[-1].leave == next[-1].arrive && next->kind != STEP_LINK &&
	       first->kind != STEP_LINK && next->speed == first->speed &&
	       next->blocked == first->blocked &&
	       (next->kind == STEP_ACCESS ||
		(next->kind == first->kind && same_name(next->name, first->name)));
}

static void
say_stretch(itinerary *lines, const struct route_point *from, const struct route_point *first,
	    const struct route_point *last)
{
	const double metres = last->distance - from->distance, seconds = last->arrive - from->leave;
	const struct label pace = label_format("%.12s at %.2g km/h", label_length(metres).text,
					       seconds > 0 ? 3.6 * metres / seconds : 0);

	if (first->kind == STEP_LINK && last->level != from->level)
		say(lines, from, from->leave, "take the %s %s to level %d", first->name,
		    last->level > from->level ? "up" : "down", last->level);
	else if (first->kind == STEP_LINK)
		say(lines, from, from->leave, "take the %s, %s", first->name,
		    label_length(metres).text);
	else if (first->kind == STEP_ROAD)
		say(lines, from, from->leave, "follow %s, %s",
		    first->name != NULL ? first->name : "the road", pace.text);
	else if (metres > 0)
		say(lines, from, from->leave, "%s, %s",
		    first->blocked ? "cross BLOCKED ground" : "go on", pace.text);
}

/* The zone whose end a wait was for, if any. */
static const struct zone *
awaited(const struct clock *clock, const struct route_point *next)
{
	const struct cell block = grid_block(&clock->graph->grid, next->at, next->level);

	EACH (timed, clock->zones) {
		const struct time_window window = timed->zone->settings->window;

		if (coverage_at(&timed->coverage, block) > 0 &&
		    window_holds(window, next->arrive - MINUTE) &&
		    !window_holds(window, next->arrive + CLOCK_TICK))
			return timed->zone;
	}
	return NULL;
}

static void
say_wait(itinerary *lines, const struct route_point *at, bool last, const struct clock *clock)
{
	const struct zone *zone = clock != NULL && !last ? awaited(clock, at + 1) : NULL;
	const struct label length = label_duration(at->leave - at->arrive);

	if (zone != NULL)
		say(lines, at, at->arrive, "wait %s here, until %s %s", length.text, zone->name,
		    zone->settings->block ? "opens" : "clears");
	else
		say(lines, at, at->arrive, "wait %s here, until %s", length.text,
		    label_time(at->leave).text);
}

void
itinerary_add(itinerary *lines, const struct route *route, const struct stop *stops,
	      const struct clock *clock)
{
	const struct route_point *at = route->points.at, *end = &ARRAY_LAST(route->points);

	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		const struct route_point *stop = route->points.at + route->arrivals.at[leg];

		while (at < stop) {
			const struct route_point *first = at + 1, *last;

			if (at->leave > at->arrive)
				say_wait(lines, at, false, clock);
			first += first->kind == STEP_ACCESS && first < stop &&
				 first->leave == first->arrive;
			for (last = first; last < stop && goes_on(first, last + 1);)
				last++;
			say_stretch(lines, at, first, last);
			at = last;
		}
		say(lines, stop, stop->arrive, "arrive at %s", stop_label(&stops[leg + 1]).text);
	}
	if (end->leave > end->arrive)
		say_wait(lines, end, true, clock);
}

bool
route_has_directions(const struct route *route)
{
	EACH (point, route->points)
		if (point->kind != STEP_OPEN || point->blocked)
			return true;
	return route->timed;
}
