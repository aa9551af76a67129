/* compare.c - choosing among routes that really differ. */

#include "screens/screens.h"
#include "view/chart.h"

enum {
	ROUTES = 3,
	MOMENTS = 40, /* that the longest is stepped through in */
};

struct comparison {
	struct route_result result;
	int last; /* the waypoint that the routes end at, or NO_WAYPOINT for the cursor */
	size_t selected;
	int moment; /* that is being inspected, from 0 to MOMENTS */
};

/* After departure. */
static double
seconds_of(const struct comparison *comparison)
{
	double longest = 0;

	for (size_t i = 0; i < comparison->result.count; i++)
		longest = fmax(longest, comparison->result.routes[i]->totals.duration);
	return longest * comparison->moment / MOMENTS;
}

static double
time_of(const struct comparison *comparison)
{
	return comparison->result.routes[0]->points.at->arrive + seconds_of(comparison);
}

static int
commit(void *context, struct error *err)
{
	struct planner *planner = context;
	const struct comparison *comparison = screen_state(planner, &compare_screen);
	const struct route *route = comparison->result.routes[comparison->selected];
	struct plan *plan = planner_plan(planner);
	size_t leg = route->arrivals.count;

	planner_say(planner, "Committed route %zu (%s).", comparison->selected + 1, route->label);
	if (comparison->last == NO_WAYPOINT)
		return planner_extend(planner, route, comparison->result.stops.at, err);
	plan->sample = false;
	for (int at = comparison->last; leg-- > 0; at = plan->waypoints.at[at].parent)
		plan->waypoints.at[at].leg = route_leg(&planner->session.arena, route, leg);
	return 0;
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct comparison *comparison = state;

	if (action == LIST_SELECT)
		comparison->selected = (size_t)int_clamp((int)comparison->selected + by, 0,
							 (int)comparison->result.count - 1);
	else if (action == LIST_ADJUST)
		comparison->moment = int_clamp(comparison->moment + by, 0, MOMENTS);
	return action == LIST_APPLY
		       ? planner_change(call->planner, "compare", commit, call->planner, call->err)
		       : 0;
}

/* From the beginning again, if it had run to the end. */
static bool
tick(struct planner *planner, void *state)
{
	struct comparison *comparison = state;

	(void)planner;
	comparison->moment = comparison->moment % MOMENTS + 1;
	return comparison->moment < MOMENTS;
}

static void
close_comparison(struct planner *planner, void *state)
{
	(void)planner;
	route_result_release(&((struct comparison *)state)->result);
}

/* Its number is where it has got to; or before it sets off, about its middle. */
static void
add_choice(struct scene *scene, const struct comparison *comparison, size_t index)
{
	const struct route *route = comparison->result.routes[index];
	const struct line look = {.style = index == comparison->selected ? LINE_ROUTE : LINE_OTHER,
				  .number = (uint8_t)(index + 1)};
	int level;
	const struct vec at = route_position(
		route,
		comparison->moment > 0
			? scene->time
			: scene->time + route->totals.duration * (0.4 + 0.1 * (double)index),
		&level);

	scene_add_route(scene, route, look);
	if (index == comparison->selected)
		scene_add_arrows(scene, route, look);
	/* Beside an arrowhead, it would read as one word. */
	EACH (mark, scene->marks)
		if (mark->kind == MARK_ARROW &&
		    vec_distance(mark->at, scene_pixel(scene, at)) < 2.5)
			mark->at = scene_pixel(scene, at);
	if (level == scene->level)
		scene_mark(scene, (struct mark){MARK_NUMBER, scene_pixel(scene, at),
						'0' + (uint32_t)look.number,
						.rank = index != comparison->selected,
						.number = look.number});
}

static void
draw_map(struct pane pane, const struct planner *planner, const struct comparison *comparison)
{
	const struct route_result *result = &comparison->result;
	struct scene scene = {.viewport = planner->viewport, .time = time_of(comparison)};
	struct box cells = {0};

	if (pane.width == 0 || pane.height == 0)
		return;
	for (size_t i = 0; i < result->count; i++)
		cells = box_union(cells, route_bounds(result->routes[i]));
	scene.viewport.columns = pane.width;
	scene.viewport.rows = pane.height;
	viewport_fit(&scene.viewport,
		     box_grow(cells, 1 + int_max(cells.x1 - cells.x0, cells.y1 - cells.y0) / 16));
	viewport_keep_within(&scene.viewport, planner_bounds(planner));
	route_position(result->routes[comparison->selected], scene.time, &scene.level);
	map_scene_begin(&scene, planner, pane.canvas);
	for (size_t i = 0; i < result->count; i++)
		add_choice(&scene, comparison, i);
	scene_mark_cell(&scene, result->stops.at->cell, (struct mark){.kind = MARK_TRAVELLER});
	scene_mark_cell(&scene, ARRAY_LAST(result->stops).cell,
			(struct mark){MARK_WAYPOINT, .symbol = 'O'});
	map_draw(pane, 0, &scene, NULL);
	scene_release(&scene);
}

static void
draw(struct pane pane, const struct planner *planner, void *state)
{
	const struct comparison *comparison = state;
	const struct chart_focus focus = {comparison->selected, seconds_of(comparison)};
	const int side = int_min(pane.width * 3 / 5, int_max(36, pane.width / 2)),
		  left = pane.width - side;
	const int table = compare_table_height(&comparison->result);
	/* A tall window has room for the table under the bars, and so for a larger map. */
	const bool under = pane.height - table >= compare_height(ROUTES, 5);

	draw_compare_bars(pane_part(pane, 0, 0, left - 1, pane.height - under * (table + 1)),
			  &comparison->result, planner_rules(planner), focus);
	draw_map(pane_part(pane, left, 0, side, pane.height - !under * table), planner, comparison);
	draw_compare_table(pane_part(pane, under ? 2 : left + 1, pane.height - table, side, table),
			   &comparison->result, planner_rules(planner), focus);
}

/* The step being inspected, term by term. */
static void
describe_moment(struct text *text, const struct planner *planner, const void *state)
{
	const struct comparison *comparison = state;
	const struct route *route = comparison->result.routes[comparison->selected];
	const struct route_point *at = route->points.at + (route->points.count > 1);

	(void)planner;
	if (comparison->moment == 0 && comparison->result.count < ROUTES)
		text_add(text, "Only %s within the limits set under alternatives.",
			 comparison->result.count == 1 ? "one route exists"
						       : "two distinct routes exist");
	else if (comparison->moment == 0)
		text_add(text, "Each chart is a route's %s as it goes, stacked by cause.",
			 compare_shows_pace(&comparison->result) ? "pace"
			 : planner_rules(planner)->in_tiles	 ? "cost"
								 : "cost an hour");
	if (comparison->moment == 0)
		return;
	while (at < &ARRAY_LAST(route->points) && at->leave < time_of(comparison))
		at++;
	if (!planner_rules(planner)->in_tiles)
		text_add(text, "At %s, ", label_time(at->arrive).text);
	text_add(text, "%s on:", measure_length(planner_rules(planner), at->distance).text);
	for (int term = 0; term < TERM_COUNT; term++)
		if (at->terms[term] > 0.02 * route_point_cost(at))
			text_add(text, " %s %.0f%%",
				 term_name(planner_rules(planner)->settings, term),
				 100 * at->terms[term] / route_point_cost(at));
}

const struct screen compare_screen = {
	.title = "COMPARE",
	.keymap = KEYMAP_COMPARE,
	.hints = "next+previous:select, less+more:time, play:play, apply:commit, keys:help, "
		 "back:back",
	.previewing = PREVIEW_NONE,
	.passing = true,
	.act = act,
	.tick = tick,
	.close = close_comparison,
	.draw = draw,
	.status = describe_moment,
};

static int
show(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	screen_open(planner, &compare_screen,
		    memory_copy(&(struct comparison){.result = job->result, .last = job->number}, 1,
				sizeof(struct comparison)));
	job->result = (struct route_result){0};
	return 0;
}

int
cmd_compare(struct call *call)
{
	struct job *job = job_for_choice(call, "Comparing routes");

	if (job == NULL)
		return -1;
	job->request.alternatives = ROUTES;
	job->finish = show;
	return job_start(call->planner, job, call->err);
}
