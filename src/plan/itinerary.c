#include "plan/itinerary.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cost/graph_parts.h"
#include "plan/stretches.h"

#define NOTABLE_CLIMB 30.0

enum { MOST_ASIDES = 4 };

static void say(itinerary *lines, const struct route_point *where, double time, const char *format,
		...) PRINTF_LIKE(4, 5);

static void
say(itinerary *lines, const struct route_point *where, double time, const char *format, ...)
{
	struct direction_line line = {time, where->distance, route_point_cell(where), ""};
	va_list arguments;

	va_start(arguments, format);
	text_format_into(line.text, sizeof(line.text), format, arguments);
	va_end(arguments);
	text_disarm(line.text);
	ARRAY_PUSH(*lines, line);
}

static const char *
heading_of(const struct georef *georef, struct vec from, struct vec to)
{
	static const char *const headings[] = {"north", "north-east", "east", "south-east",
					       "south", "south-west", "west", "north-west"};
	const struct vec way = vec_sub(georef_to_plane(georef, to), georef_to_plane(georef, from));

	return headings[lround(atan2(way.x, way.y) / (M_PI / 4) + 8) % 8];
}

static void
add_way(struct text *text, const struct graph *graph, const struct stretch *stretch)
{
	const struct route_point *sample = stretch->sample;
	const char *word = sample->footing.word != NULL ? sample->footing.word : "road";

	if (sample->blocked)
		text_add(text, "cross BLOCKED ground");
	else if (sample->kind != STEP_ROAD)
		text_add(text, graph->world->source->is_plan || graph->rules->enters[SURFACE_WATER]
				       ? "go"
				       : "cross open ground");
	else if (sample->name == NULL)
		text_add(text, "follow the %s", word);
	else
		text_add(text, "follow %.*s", CLIPPED(sample->name, 100));
	if (sample->kind == STEP_ROAD && !sample->blocked && sample->name != NULL &&
	    !text_same(word, "road") && !text_same(word, "street"))
		text_add(text, " (%s)", word);
	text_add(text, " %s", heading_of(graph->world->georef, stretch->from->at, stretch->to->at));
}

/* Of the shorter stretches that it took in, those of another kind. */
static void
add_asides(struct text *text, const struct stretch *stretch)
{
	const char *said[MOST_ASIDES + 1] = {stretch_word(stretch->sample)};
	size_t count = 1;

	for (const struct route_point *at = stretch->from + 1;
	     at <= stretch->to && count <= MOST_ASIDES; at++) {
		const char *word = stretch_word(at);
		double metres = 0;

		if (at->kind == STEP_ACCESS || word_index(said, word) >= 0)
			continue;
		for (const struct route_point *more = at; more <= stretch->to; more++)
			metres += text_same(stretch_word(more), word)
					  ? more->distance - more[-1].distance
					  : 0;
		text_add(text, "%s %s of %s", count == 1 ? ", with" : " and",
			 label_length(metres).text, word);
		if (count < MOST_ASIDES)
			said[count] = word;
		count++;
	}
}

static void
add_link(struct text *text, const struct stretch *stretch)
{
	const struct route_point *from = stretch->from, *to = stretch->to,
				 *sample = stretch->sample;
	const struct label length = label_length(to->distance - from->distance);

	if (to->level != from->level)
		text_add(text, "take the %.*s %s to level %d", CLIPPED(sample->name, 100),
			 to->level > from->level ? "up" : "down", to->level);
	else if (sample->footing.word != NULL)
		text_add(text, "take the %s%s%.*s, %s", sample->footing.word,
			 sample->name != NULL ? " " : "",
			 CLIPPED(sample->name != NULL ? sample->name : "", 100), length.text);
	else
		text_add(text, "take the %.*s, %s", CLIPPED(sample->name, 100), length.text);
}

static void
say_stretch(itinerary *lines, const struct graph *graph, const struct stretch *stretch,
	    bool arrives)
{
	const struct route_point *from = stretch->from, *to = stretch->to,
				 *sample = stretch->sample;
	const double metres = to->distance - from->distance, seconds = to->arrive - from->leave;
	const char *landmark = arrives ? NULL : world_landmark_near(graph->world, to->at);
	const double climb = to->height - from->height;
	struct text text = {0};

	if (sample->kind == STEP_LINK) {
		add_link(&text, stretch);
	} else if (metres > 0) {
		add_way(&text, graph, stretch);
		text_add(&text, ", %s", label_length(metres).text);
		if (!graph->rules->walks)
			text_add(&text, seconds < 0.36 * metres ? " at %.0f km/h" : " at %.2g km/h",
				 seconds > 0 ? 3.6 * metres / seconds : 0);
		if (fabs(climb) >= NOTABLE_CLIMB)
			text_add(&text, ", %.0f m %s", 10 * round(fabs(climb) / 10),
				 climb > 0 ? "up" : "down");
		add_asides(&text, stretch);
	}
	if (text.count > 0)
		say(lines, from, from->leave, "%s%s%s", text.at, landmark != NULL ? ", to " : "",
		    landmark != NULL ? landmark : "");
	text_free(&text);
}

/* The zone whose end a wait was for, if any. */
static const struct zone *
awaited(const struct clock *clock, const struct route_point *at)
{
	const struct route_point *next = at + 1;
	const struct box passed =
		box_grow(box_spanning(route_point_cell(at), route_point_cell(next)),
			 (int)ceil(clock->graph->grid.stride));

	EACH (zone, clock->graph->world->features.zones) {
		const struct time_window window = zone->settings->window;

		if (window_is_timed(window) && zone->level == next->level &&
		    !box_is_empty(box_overlap(passed, zone->cells.bounds)) &&
		    window_holds(window, next->arrive - MINUTE) &&
		    !window_holds(window, next->arrive + CLOCK_TICK))
			return zone;
	}
	return NULL;
}

static void
say_wait(itinerary *lines, const struct route_point *at, bool last, const struct clock *clock)
{
	const struct zone *zone = clock != NULL && !last ? awaited(clock, at) : NULL;
	const struct label length = label_duration(at->leave - at->arrive);

	if (at->stay > 0)
		say(lines, at, at->arrive, "stay until %s", label_time(at->leave).text);
	else if (zone != NULL)
		say(lines, at, at->arrive, "wait %s here, until %s %s", length.text, zone->name,
		    zone->settings->block ? "opens" : "clears");
	else
		say(lines, at, at->arrive, "wait %s here, until %s", length.text,
		    label_time(at->leave).text);
}

void
itinerary_add(itinerary *lines, const struct route *route, const struct stop *stops,
	      struct network network)
{
	const struct route_point *end = &ARRAY_LAST(route->points);
	stretch_array stretches = {0};

	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		const struct route_point *stop = route->points.at + route->arrivals.at[leg];

		route_stretches(route, leg, &stretches);
		EACH (stretch, stretches) {
			if (stretch->from->leave > stretch->from->arrive)
				say_wait(lines, stretch->from, false, network.clock);
			say_stretch(lines, network.graph, stretch, stretch->to == stop);
		}
		say(lines, stop, stop->arrive, "arrive at %s",
		    stops[leg + 1].name != NULL ? stops[leg + 1].name
						: stop_label(&stops[leg + 1]).text);
	}
	if (end->leave > end->arrive)
		say_wait(lines, end, true, network.clock);
	free(stretches.at);
}

bool
route_has_directions(const struct route *route)
{
	EACH (point, route->points)
		if (point->kind != STEP_OPEN || point->blocked || point->stay > 0)
			return true;
	return route->timed;
}
