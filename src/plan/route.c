#include "plan/route.h"

#include <stdio.h>
#include <stdlib.h>

const char *const term_names[TERM_COUNT] = {
	"base", "height", "friction", "slope",	"water", "unknown", "animals",
	"cold", "heat",	  "thirst",   "humans", "links", "wait",
};

void
route_free(struct route *route)
{
	if (route == NULL)
		return;
	free((void *)route->stations.at);
	free((void *)route->arrivals.at);
	free(route);
}

struct route *
route_keep(struct arena *arena, const struct route *route)
{
	struct route *copy = arena_copy(arena, route, 1, sizeof(*route));
	struct station *stations = arena_copy(arena, route->stations.at, route->stations.count,
					      sizeof(*stations));

	for (size_t i = 0; i < route->stations.count; i++) {
		const char *name = route->stations.at[i].name;

		if (name != NULL)
			stations[i].name = i > 0 && name == route->stations.at[i - 1].name
						   ? stations[i - 1].name
						   : arena_text(arena, name);
	}
	copy->stations.at = stations;
	copy->arrivals.at = arena_copy(arena, route->arrivals.at, route->arrivals.count,
				       sizeof(size_t));
	return copy;
}

double
station_cost(const struct station *station)
{
	double cost = 0;

	for (int term = 0; term < TERM_COUNT; term++)
		cost += station->terms[term];
	return cost;
}

struct totals
route_totals(const struct route *route, size_t first, size_t last)
{
	const struct station *stations = route->stations.at;
	/* A wait at a stop belongs to the leg before, unless there is none. */
	const size_t from = first == 0 ? 0 : first + 1;
	struct totals totals = {
		.length = stations[last].distance - stations[first].distance,
		.duration = stations[last].leave -
			    (first == 0 ? stations[0].arrive : stations[first].leave),
	};
	double gradient = 0;

	for (const struct station *at = stations + from; at <= stations + last; at++) {
		const double run = at > stations ? at->distance - at[-1].distance : 0;
		const double rise = at > stations ? at->height - at[-1].height : 0;

		for (int term = 0; term < TERM_COUNT; term++)
			totals.terms[term] += at->terms[term];
		totals.cost += station_cost(at);
		totals.ascent += rise > 0 ? rise : 0;
		totals.descent -= rise < 0 ? rise : 0;
		totals.unknown += run * (1 - at->knowledge);
		totals.blocked += at->blocked ? run : 0;
		totals.waited += at->leave - at->arrive;
		if (at->kind != STEP_ACCESS && at->kind != STEP_LINK &&
		    fabs(rise) > gradient * run && run > 1e-3)
			gradient = fabs(rise) / run;
	}
	totals.steepest = DEGREES(atan(gradient));
	return totals;
}

struct totals
route_leg_totals(const struct route *route, size_t leg)
{
	return route_totals(route, leg > 0 ? route->arrivals.at[leg - 1] : 0,
			    route->arrivals.at[leg]);
}

void
totals_add(struct totals *sum, const struct totals *more)
{
	sum->cost += more->cost;
	for (int term = 0; term < TERM_COUNT; term++)
		sum->terms[term] += more->terms[term];
	sum->length += more->length;
	sum->ascent += more->ascent;
	sum->descent += more->descent;
	sum->unknown += more->unknown;
	sum->blocked += more->blocked;
	sum->duration += more->duration;
	sum->waited += more->waited;
	sum->steepest = fmax(sum->steepest, more->steepest);
}

void
route_cells(const struct route *route, passing_array *cells)
{
	cells->count = 0;
	EACH (station, route->stations) {
		const struct cell cell = station_cell(station);
		const struct cell last = cells->count > 0 ? ARRAY_LAST(*cells).cell : cell;
		const int across = cell.x - last.x, down = cell.y - last.y;

		/* A knight's move crosses two cells, and either joins its ends. */
		if (route->cellwise && station->kind == STEP_OPEN && abs(across * down) == 2)
			ARRAY_PUSH(*cells, (struct passing){{last.x + across / 2, last.y + down / 2,
							     cell.level},
							    station});
		if (cells->count == 0 || !cell_equal(cell, last))
			ARRAY_PUSH(*cells, (struct passing){cell, station});
	}
}

struct box
route_bounds(const struct route *route)
{
	struct box bounds = {0};

	EACH (station, route->stations)
		bounds = box_union(bounds,
				   box_spanning(station_cell(station), station_cell(station)));
	return bounds;
}

struct vec
route_position(const struct route *route, double time, int *level)
{
	const struct station *at = route->stations.at;

	while (at < &ARRAY_LAST(route->stations) && at[1].arrive <= time)
		at++;
	*level = at->level;
	if (at == &ARRAY_LAST(route->stations) || time <= at->leave)
		return at->at;
	return vec_between(at->at, at[1].at, (time - at->leave) / (at[1].arrive - at->leave));
}

enum { FIRST_TERM = 4, VIRTUES = FIRST_TERM + 1 + CHANNEL_COUNT };

/* Something that a route may have the least of. */
static double
virtue(const struct route *route, int which, const char **label)
{
	static const char *const labels[VIRTUES] = {
		"shortest",	  "least climb", "gentlest",   "best known",   "driest",
		"fewest animals", "least cold",	 "least heat", "least thirst", "fewest humans"};
	const struct totals *totals = &route->totals;
	const double plain[] = {totals->length, totals->ascent, totals->steepest, totals->unknown,
				totals->terms[WEIGHT_WATER]};

	*label = labels[which];
	return which < (int)COUNT_OF(plain)
		       ? plain[which]
		       : totals->terms[TERM_CHANNEL + which - (int)COUNT_OF(plain)];
}

static struct vec
middle_of(const struct route *route, const struct ground *ground)
{
	struct vec sum = {0, 0};

	EACH (station, route->stations)
		sum = vec_add(sum, station->at);
	return ground_to_plane(ground, vec_scale(sum, 1 / (double)route->stations.count));
}

/* Failing any virtue, which side of the best route it goes, and how far. */
static void
label_by_side(struct route *route, const struct route *best, const struct ground *ground)
{
	const struct vec off = vec_sub(middle_of(route, ground), middle_of(best, ground));
	const char *across = off.x > 0 ? "east" : "west", *upright = off.y > 0 ? "north" : "south";

	snprintf(route->label, sizeof(route->label), "%s by %.12s",
		 fabs(off.x) > fabs(off.y) ? across : upright,
		 label_length(fmax(fabs(off.x), fabs(off.y))).text);
}

void
routes_label(struct route *const *routes, size_t count, const struct ground *ground)
{
	snprintf(routes[0]->label, sizeof(routes[0]->label), "cheapest");
	for (size_t i = 1; i < count; i++) {
		double widest = 0.01;

		label_by_side(routes[i], routes[0], ground);
		for (int which = 0; which < VIRTUES; which++) {
			const char *label;
			double others = INFINITY, margin;

			for (size_t j = 0; j < count; j++)
				others = j == i ? others
						: fmin(others, virtue(routes[j], which, &label));
			/* A term of the cost counts for what it saves of the whole. */
			margin = (others - virtue(routes[i], which, &label)) /
				 (which < FIRST_TERM ? others : routes[0]->totals.cost);
			if (margin > widest) {
				widest = margin;
				snprintf(routes[i]->label, sizeof(routes[i]->label), "%s", label);
			}
		}
	}
}
