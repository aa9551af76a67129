/* strokes.c - lines, rings and arrows, measured on the screen so that they read at any zoom. */
#include <stdlib.h>

#include "view/scene.h"

/* Clockwise from north. A diagonal's corner points the way. */
static const char ascii_arrows[] = "^7>JvL<F";
static const uint32_t unicode_arrows[] = {0x2191, 0x2197, 0x2192, 0x2198,
					  0x2193, 0x2199, 0x2190, 0x2196};

/* Eighths of a turn clockwise from north, as the eye sees it. */
static int
octant(struct vec way)
{
	return (int)lround(atan2(way.x, -way.y * CELL_ASPECT) / M_PI_4 + 8) % 8;
}

uint32_t
arrow_towards(const struct scene *scene, struct vec way)
{
	const bool unicode = scene->pane.canvas->unicode &&
			     scene->planner->session.document.settings->view.arrows ==
				     ARROWS_UNICODE;

	return unicode ? unicode_arrows[octant(way)] : (uint32_t)ascii_arrows[octant(way)];
}

/* Narrows the shares of a segment to those where one coordinate is on the screen. */
static void
clip(double from, double to, int size, double *first, double *last)
{
	const double a = (-1 - from) / (to - from), b = (size + 1 - from) / (to - from);

	if (from == to) {
		*last = from < -1 || from > size + 1 ? -1 : *last;
		return;
	}
	*first = fmax(*first, fmin(a, b));
	*last = fmin(*last, fmax(a, b));
}

void
draw_segment(const struct scene *scene, struct vec from, struct vec to, uint32_t character,
	     enum role role)
{
	const struct cell start = scene_spot(scene, from), end = scene_spot(scene, to);
	const struct vec a = cell_centre(start), b = cell_centre(end), way = vec_sub(b, a);
	const double steps = fmax(fabs(way.x), fabs(way.y));
	double first = 0, last = 1;

	if (steps == 0) {
		pane_put(scene->pane, start.x, start.y, character, role);
		return;
	}
	clip(a.x, b.x, scene->pane.width, &first, &last);
	clip(a.y, b.y, scene->pane.height, &first, &last);
	for (int i = int_floor(first * steps); i <= last * steps; i++) {
		const struct cell spot = cell_under(vec_between(a, b, i / steps), 0);

		pane_put(scene->pane, spot.x, spot.y, character, role);
	}
}

/* Whether the step to a point has no line to draw. */
static bool
is_jump(const struct scene *scene, const struct route_point *to)
{
	return (to->kind == STEP_LINK && to->footing.word == NULL) ||
	       georef_crosses_seam(scene->viewport.georef, to[-1].at, to->at);
}

void
draw_route(const struct scene *scene, const struct route *route, uint32_t character, enum role role)
{
	for (const struct route_point *to = route->points.at + 1;
	     to < route->points.at + route->points.count; to++) {
		if (is_jump(scene, to))
			continue;
		if (to->level == scene->level)
			draw_segment(scene, to[-1].at, to->at, character, role);
		else
			draw_segment(scene, to[-1].at, to->at, '\'', ROLE_EDGE);
	}
}

static struct vec
screen_way(const struct scene *scene, struct vec from, struct vec to)
{
	return vec_sub(viewport_screen(&scene->viewport, to),
		       viewport_screen(&scene->viewport, from));
}

static double
columns_long(struct vec way)
{
	return sqrt(way.x * way.x + CELL_ASPECT * CELL_ASPECT * way.y * way.y);
}

/* Each stroke follows the line's drift over a few columns, and not its stair steps. */
void
draw_line(const struct scene *scene, struct polygon *points, enum role role)
{
	const struct vec *at = points->at;
	size_t behind = 0, ahead = 0;

	for (size_t i = 1; i < points->count; i++) {
		while (behind + 1 < i && columns_long(screen_way(scene, at[behind + 1], at[i])) > 3)
			behind++;
		while (ahead < i || (ahead + 1 < points->count &&
				     columns_long(screen_way(scene, at[i - 1], at[ahead])) < 3))
			ahead++;
		draw_segment(
			scene, at[i - 1], at[i],
			(uint32_t) "|/-\\"[octant(screen_way(scene, at[behind], at[ahead])) % 4],
			role);
	}
	points->count = 0;
}

void
draw_route_line(const struct scene *scene, const struct route *route, enum role role)
{
	struct polygon line = {0};

	EACH (point, route->points) {
		if (point->level != scene->level ||
		    (point > route->points.at && is_jump(scene, point)))
			draw_line(scene, &line, role);
		ARRAY_PUSH(line, point->at);
	}
	draw_line(scene, &line, role);
	free(line.at);
}

/* A place along a route, measured in columns as the eye sees them. */
struct pen {
	const struct route_point *next, *end;
	struct vec at; /* on the screen */
};

/* False if the route ends first. */
static bool
pen_advance(const struct scene *scene, struct pen *pen, double columns)
{
	for (; pen->next < pen->end; pen->next++) {
		const struct vec target = viewport_screen(&scene->viewport, pen->next->at);
		const double length = columns_long(vec_sub(target, pen->at));

		if (length > columns &&
		    !georef_crosses_seam(scene->viewport.georef, pen->next[-1].at, pen->next->at)) {
			pen->at = vec_between(pen->at, target, columns / length);
			return true;
		}
		columns -= fmin(length, columns);
		pen->at = target;
	}
	return false;
}

void
draw_arrows(const struct scene *scene, const struct route *route, enum role role)
{
	enum { MOST_ARROWS = 100000 };
	const double spacing = scene->planner->session.document.settings->view.arrow_spacing;
	const struct route_point *first = route->points.at;
	struct pen pen = {first + 1, first + route->points.count,
			  viewport_screen(&scene->viewport, first->at)};
	bool skipped = false;

	for (int count = 0; count < MOST_ARROWS; count++) {
		const struct vec behind = pen.at;
		const struct route_point *point;
		struct cell spot;
		bool faint;

		if (!pen_advance(scene, &pen, spacing / 2))
			return;
		point = pen.next;
		spot = cell_under(vec_sub(pen.at, (struct vec){1e-6, 1e-6}), point->level);
		pen_advance(scene, &pen, spacing / 2);
		faint = point->knowledge < 0.5 || point->level != scene->level;
		/* Every other arrow, where the ground is little known or on another level. */
		skipped = faint && !skipped && count > 0;
		if (point->blocked)
			pane_put(scene->pane, spot.x, spot.y, '!', ROLE_HAZARD);
		else if (!skipped)
			pane_put(scene->pane, spot.x, spot.y,
				 arrow_towards(scene, vec_sub(pen.at, behind)),
				 point->level != scene->level  ? ROLE_EDGE
				 : faint && role == ROLE_ARROW ? ROLE_ARROW_FAINT
							       : role);
	}
}

void
draw_ring(const struct scene *scene, struct cell centre, double radius)
{
	const struct metric metric = georef_metric(scene->viewport.georef, cell_centre(centre));
	const int count = (int)clamp(2 * M_PI * radius / scene->viewport.metres / 3.5, 0, 20000);

	for (int i = 0; i < count && count > 4 && !isinf(radius); i++) {
		const struct vec sides = georef_cell_sides(scene->viewport.georef);
		const struct vec spoke = {cos(2 * M_PI * i / count) / sides.x,
					  sin(2 * M_PI * i / count) / sides.y};
		const struct vec at =
			vec_add(cell_centre(centre),
				vec_scale(spoke, radius / metric_length(metric, spoke)));
		const struct cell spot = scene_spot(scene, at);

		if (box_holds(planner_bounds(scene->planner), int_floor(at.x), int_floor(at.y)))
			pane_put(scene->pane, spot.x, spot.y, 'o', ROLE_RING);
	}
}
