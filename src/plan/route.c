#include "plan/route.h"

#include <stdio.h>
#include <stdlib.h>

void
route_free(struct route *route)
{
	if (route == NULL)
		return;
	free((void *)route->points.at);
	free((void *)route->arrivals.at);
	free(route);
}

/* Neighbouring points mostly share their words, and so may their copies. */
static const char *
keep_word(struct arena *arena, const char *word, const char *last, const char *last_copy)
{
	if (word == NULL)
		return NULL;
	return word == last ? last_copy : arena_text(arena, word);
}

struct route *
route_keep(struct arena *arena, const struct route *route)
{
	static const struct route_point none;
	struct route *copy = arena_copy(arena, route, 1, sizeof(*route));
	struct route_point *points = arena_copy(arena, route->points.at, route->points.count,
						sizeof(*points));

	for (size_t i = 0; i < route->points.count; i++) {
		const struct route_point *last = i > 0 ? &route->points.at[i - 1] : &none;
		const struct route_point *last_copy = i > 0 ? &points[i - 1] : &none;

		points[i].name = keep_word(arena, points[i].name, last->name, last_copy->name);
		points[i].footing.word = keep_word(arena, points[i].footing.word,
						   last->footing.word, last_copy->footing.word);
	}
	copy->points.at = points;
	copy->arrivals.at = arena_copy(arena, route->arrivals.at, route->arrivals.count,
				       sizeof(size_t));
	return copy;
}

double
route_point_cost(const struct route_point *point)
{
	double cost = 0;

	for (int term = 0; term < TERM_COUNT; term++)
		cost += point->terms[term];
	return cost;
}

/* A wait at a stop belongs to the leg before, so only the opening leg counts its first point. */
static struct totals
totals_between(const struct route *route, size_t first, size_t last, bool opens)
{
	const struct route_point *points = route->points.at;
	const size_t from = opens ? first : first + 1;
	struct totals totals = {
		.length = points[last].distance - points[first].distance,
		.duration = points[last].leave -
			    (opens ? points[first].arrive : points[first].leave),
	};
	double gradient = 0;

	for (const struct route_point *at = points + from; at <= points + last; at++) {
		const double run = at > points ? at->distance - at[-1].distance : 0;
		const double rise = at->ascent - at->descent;

		for (int term = 0; term < TERM_COUNT; term++)
			totals.terms[term] += at->terms[term];
		totals.cost += route_point_cost(at);
		totals.ascent += at->ascent;
		totals.descent += at->descent;
		totals.off_path += at->kind <= STEP_ACCESS ? run : 0;
		totals.unknown += run * (1 - at->knowledge);
		totals.blocked += at->blocked ? run : 0;
		totals.waited += route_point_wait(at);
		totals.stayed += at->stay;
		if (at->kind != STEP_ACCESS && at->kind != STEP_LINK &&
		    fabs(rise) > gradient * run && run > 1e-3)
			gradient = fabs(rise) / run;
	}
	totals.steepest = DEGREES(atan(gradient));
	return totals;
}

struct totals
route_totals_between(const struct route *route, size_t first, size_t last)
{
	return totals_between(route, first, last, first == 0);
}

struct totals
route_totals(const struct route *route)
{
	return totals_between(route, 0, route->points.count - 1, true);
}

struct totals
route_leg_totals(const struct route *route, size_t leg)
{
	return totals_between(route, route_leg_start(route, leg), route->arrivals.at[leg],
			      leg == 0);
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
	sum->off_path += more->off_path;
	sum->duration += more->duration;
	sum->waited += more->waited;
	sum->stayed += more->stayed;
	sum->steepest = fmax(sum->steepest, more->steepest);
}

void
route_cells(const struct route *route, passing_array *cells)
{
	cells->count = 0;
	EACH (point, route->points) {
		const struct cell cell = route_point_cell(point);
		const struct cell last = cells->count > 0 ? ARRAY_LAST(*cells).cell : cell;
		const int across = cell.x - last.x, down = cell.y - last.y;

		/* A knight's move crosses two cells, and either joins its ends. */
		if (route->cellwise && point->kind == STEP_OPEN && abs(across * down) == 2)
			ARRAY_PUSH(*cells, (struct passing){{last.x + across / 2, last.y + down / 2,
							     cell.level},
							    point});
		if (cells->count == 0 || !cell_equal(cell, last))
			ARRAY_PUSH(*cells, (struct passing){cell, point});
	}
}

bool
route_turns_at(const struct route *route, size_t index)
{
	const struct route_point *point = &route->points.at[index];
	struct vec in, out;

	if (index == 0 || index + 1 == route->points.count || point[1].role != POINT_AT_NODE ||
	    point->role != POINT_AT_NODE)
		return point->role != POINT_ON_CHORD;
	in = vec_sub(point->at, route_point_corner(point - 1));
	out = vec_sub(point[1].at, point->at);
	return vec_cross(in, out) != 0 || vec_dot(in, out) <= 0 ||
	       point[-1].level != point[1].level;
}

struct box
route_bounds(const struct route *route)
{
	struct box bounds = {0};

	EACH (point, route->points)
		bounds = box_union(bounds,
				   box_spanning(route_point_cell(point), route_point_cell(point)));
	return bounds;
}

struct vec
route_position(const struct route *route, double time, int *level)
{
	const struct route_point *at = route->points.at;

	while (at < &ARRAY_LAST(route->points) && at[1].arrive <= time)
		at++;
	*level = at->level;
	if (at == &ARRAY_LAST(route->points) || time <= at->leave)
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

/* On the plane, to the furthest of some of its points from the nearest of another route's. */
static struct vec
widest_offset(const struct route *route, const struct route *other, const struct georef *georef)
{
	enum { SAMPLES = 64 };
	struct vec widest = {0, 0};

	for (size_t i = 0; i < route->points.count; i += route->points.count / SAMPLES + 1) {
		const struct vec at = route->points.at[i].at;
		struct vec nearest = other->points.at->at, off;

		EACH (point, other->points)
			if (vec_dot(vec_sub(at, point->at), vec_sub(at, point->at)) <
			    vec_dot(vec_sub(at, nearest), vec_sub(at, nearest)))
				nearest = point->at;
		off = vec_sub(georef_to_plane(georef, at), georef_to_plane(georef, nearest));
		widest = vec_dot(off, off) > vec_dot(widest, widest) ? off : widest;
	}
	return widest;
}

/* Failing any virtue, which side of the best route it goes, and how far. */
static void
label_by_side(struct route *route, const struct route *best, const struct georef *georef)
{
	const struct vec off = widest_offset(route, best, georef);
	const char *across = off.x > 0 ? "east" : "west", *upright = off.y > 0 ? "north" : "south";

	snprintf(route->label, sizeof(route->label), "%s by %.12s",
		 fabs(off.x) > fabs(off.y) ? across : upright,
		 label_length(hypot(off.x, off.y)).text);
}

void
routes_label(struct route *const *routes, size_t count, const struct georef *georef)
{
	snprintf(routes[0]->label, sizeof(routes[0]->label), "cheapest");
	for (size_t i = 1; i < count; i++) {
		double widest = 0.01;

		label_by_side(routes[i], routes[0], georef);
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
