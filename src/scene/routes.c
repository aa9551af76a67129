/* routes.c - a route's line, its arrowheads, and the hours and warnings along it. */
#include <stdlib.h>

#include "plan/budget.h"
#include "plan/warnings.h"
#include "scene/scene.h"

/* Whether the step to a point has a line on this level. */
static bool
is_drawn(const struct scene *scene, const struct route_point *to)
{
	return to->level == scene->level && to[-1].level == scene->level &&
	       !(to->kind == STEP_LINK && to->footing.word == NULL) &&
	       !georef_crosses_seam(scene->viewport.georef, to[-1].at, to->at);
}

static bool
is_little_known(const struct route_point *point)
{
	return point->knowledge < 0.5;
}

void
scene_add_route(struct scene *scene, const struct route *route, struct line look)
{
	bool drawing = false;

	for (const struct route_point *to = route->points.at + 1;
	     to < route->points.at + route->points.count; to++) {
		const bool broken = look.style >= LINE_STALE && is_little_known(to);

		if (!is_drawn(scene, to)) {
			drawing = false;
			continue;
		}
		if (!drawing || broken != look.broken) {
			look.broken = broken;
			scene_line(scene, look);
			scene_line_to(scene, scene_pixel(scene, to[-1].at));
		}
		scene_line_to(scene, scene_pixel(scene, to->at));
		drawing = true;
	}
}

/* A place along a route. */
struct pen {
	const struct route_point *next, *end;
	struct vec at; /* in pixels */
};

/* False if the route ends, or leaves the level, first. */
static bool
pen_advance(const struct scene *scene, struct pen *pen, double pixels)
{
	for (; pen->next < pen->end && is_drawn(scene, pen->next); pen->next++) {
		const struct vec target = scene_pixel(scene, pen->next->at);
		const double length = vec_distance(target, pen->at);

		if (length > pixels) {
			pen->at = vec_between(pen->at, target, pixels / length);
			return true;
		}
		pixels -= length;
		pen->at = target;
	}
	return false;
}

/* By the screen, so that they read at any zoom. Where the ground is little known they thin out. */
static void
add_arrows_on(struct scene *scene, struct pen *pen, struct line look)
{
	enum { MOST_ARROWS = 100000 };
	const double spacing = scene->settings->view.arrow_spacing * scene->letter *
			       scene->arrow_gap;
	const double reach = fmin(spacing / 2, 2 * scene->letter);

	for (int count = 0; count < MOST_ARROWS && pen_advance(scene, pen, spacing / 2 - reach);
	     count++) {
		const struct vec behind = pen->at;
		struct mark arrow = {
			.rank = look.number, .style = look.style, .number = look.number};
		bool skipped;

		if (!pen_advance(scene, pen, reach))
			break;
		arrow.kind = pen->next->blocked ? MARK_BLOCKED : MARK_ARROW;
		arrow.at = pen->at;
		skipped = !pen->next->blocked && is_little_known(pen->next) && count % 2 == 1;
		pen_advance(scene, pen, reach);
		arrow.heading = vec_sub(pen->at, behind);
		if (!skipped)
			scene_mark(scene, arrow);
		pen_advance(scene, pen, spacing / 2 - reach);
	}
}

void
scene_add_arrows(struct scene *scene, const struct route *route, struct line look)
{
	struct pen pen = {route->points.at + 1, route->points.at + route->points.count, {0, 0}};

	for (; pen.next < pen.end; pen.next++) {
		pen.at = scene_pixel(scene, pen.next[-1].at);
		add_arrows_on(scene, &pen, look);
		if (pen.next == pen.end)
			break;
	}
}

/* Counted from the start of the day. */
static void
add_hours(struct scene *scene, const struct route *route, const struct day *day)
{
	const double span = day->arrive - day->depart;
	/* Every hour, unless they would crowd. */
	const double apart = day->totals.length / scene->viewport.metres / scene->letter * HOUR /
			     fmax(span, 1);
	const double step = apart > 0 ? fmax(1, round_down_neatly(12 / apart)) : INFINITY;

	for (int i = 1; i * step * HOUR <= span; i++) {
		int level;
		const struct vec at = route_position(route, day->depart + i * step * HOUR, &level);

		if (level == scene->level)
			scene_mark(scene, (struct mark){MARK_HOUR, scene_pixel(scene, at),
							.text = arena_format(&scene->arena, "%.0fh",
									     i * step),
							.rank = i * step});
	}
}

void
scene_add_turns(struct scene *scene, const struct route *route, struct budget budget)
{
	turn_array ends = {0};

	route_turns(route, budget, &ends);
	for (size_t i = 0; i + 1 < ends.count; i++) {
		const struct route_point *end = &route->points.at[ends.at[i]];

		if (end->level == scene->level && scene_holds(scene, scene_pixel(scene, end->at)))
			scene_mark(scene,
				   (struct mark){MARK_TURN, scene_pixel(scene, end->at),
						 .text = arena_format(&scene->arena, "T%zu", i + 1),
						 .rank = (double)i});
	}
	free(ends.at);
}

void
scene_add_notes(struct scene *scene, const struct route *route, const struct rules *rules)
{
	const struct calendar calendar = calendar_of(rules->settings, scene->viewport.georef);
	warning_array warnings = {0};
	day_array days = {0};

	if (isinf(rules->budget.most) && !rules->in_tiles)
		route_days(route, &days);
	EACH (day, days)
		add_hours(scene, route, day);
	free(days.at);
	scene_add_turns(scene, route, rules->budget);
	route_warnings(route, &calendar, &warnings);
	EACH (warning, warnings)
		scene_mark_cell(
			scene, warning->cell,
			(struct mark){MARK_WARNING,
				      .text = arena_format(&scene->arena, "! %s", warning->kind)});
	free(warnings.at);
}

uint32_t
waypoint_symbol(const char *name, size_t index)
{
	if (name[0] > ' ' && name[1] == '\0')
		return (uint32_t)name[0];
	return index < 10 ? '0' + (uint32_t)index : 'O';
}
