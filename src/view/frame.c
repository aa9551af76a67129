#include "view/frame.h"

#include "app/command.h"
#include "base/path.h"
#include "view/chart.h"
#include "view/panel.h"

struct layout {
	struct pane title, body, status, hints;
	struct pane map, rule, profile, panel; /* parts of the body */
};

static int
panel_width(const struct planner *planner, int width)
{
	if (planner->screen == SCREEN_TUNE || planner->screen == SCREEN_INSPECT)
		return int_min(width, 35);
	if (planner->screen != SCREEN_WATCH && (!planner->panel || width < 60))
		return 0;
	return width >= 120 ? 30 : 21;
}

static struct layout
lay_out(struct canvas *canvas, const struct planner *planner)
{
	const struct pane all = pane_whole(canvas);
	const struct pyramid *pyramid = &planner->pyramid;
	const bool hilly = pyramid->has_values && pyramid->layer == LAYER_HEIGHT &&
			   pyramid->highest > pyramid->lowest;
	const int side = panel_width(planner, all.width), left = all.width - side;
	const int profile = hilly && planner->panel && all.height >= 20 ? int_min(all.height / 7, 7)
									: 0;
	struct layout layout = {
		.title = pane_part(all, 0, 0, all.width, 1),
		.body = pane_part(all, 0, 1, all.width, all.height - 3),
		.status = pane_part(all, 0, all.height - 2, all.width, 1),
		.hints = pane_part(all, 0, all.height - 1, all.width, 1),
	};
	const int rows = layout.body.height - profile - 1;

	layout.map = pane_part(layout.body, 0, 0, left, rows);
	layout.rule = pane_part(layout.body, 0, rows, left, 1);
	layout.profile = pane_part(layout.body, 0, rows + 1, left, profile);
	layout.panel = pane_part(layout.body, left, 0, side, layout.body.height);
	return layout;
}

struct pane
frame_map_pane(struct canvas *canvas, const struct planner *planner)
{
	return lay_out(canvas, planner).map;
}

void
frame_arrange(struct canvas *canvas, struct planner *planner)
{
	const struct layout layout = lay_out(canvas, planner);
	struct pager *pager = &planner->pager;

	planner_resize(planner, layout.map.width, layout.map.height);
	if (planner->screen != SCREEN_TEXT)
		return;
	pager->last_top = int_max(0, pane_wrap(pane_part(layout.body, 0, 0, layout.body.width, 0),
					       0, ROLE_PLAIN, text_string(&pager->text)) -
					     layout.body.height);
	pager->top = int_min(pager->top, pager->last_top);
}

/* A generated world has no name, so it goes by the settings that made it. */
static const char *
title_of(const struct session *session)
{
	if (session->plan_file != NULL)
		return path_name(session->plan_file);
	if (session->map.source->generator != NULL &&
	    value_find(&session->configured, "map.generate") != NULL)
		return path_name(ARRAY_LAST(session->config_files));
	return path_name(session->map.source->name);
}

static void
draw_title(struct pane line, const struct planner *planner)
{
	static const char *const names[] = {"ROUTE", "TRAVEL",	"BUILD",     "TUNE", "INSPECT",
					    "WATCH", "COMPARE", "DEPARTURE", "",     "QUIT"};
	const struct session *session = &planner->session;
	const struct rules *rules = planner->network.graph->rules;
	const double time = planner_time(planner);
	struct text right = {0};

	if (planner->count > 0)
		text_add(&right, "  %d", planner->count);
	if (session->map.source->levels > 1)
		text_add(&right, "  level %d", planner->cursor.level);
	text_add(&right, "  %s/col  %s%s%s ", label_length(planner->viewport.metres).text,
		 label_time(time).text,
		 rules->settings->journey.day_night && time_is_night(time) ? " night" : "",
		 planner->playing ? " playing" : "");
	pane_fill(line, ' ', ROLE_BAR);
	pane_print(line, 1, 0, ROLE_BAR, "%s  %s%s  %s  %s%s",
		   planner->screen == SCREEN_TEXT ? planner->pager.title : names[planner->screen],
		   title_of(session), session_is_unsaved(session) ? " [+]" : "",
		   rules->mode->entry.name, model_names[rules->model],
		   session->map.source->assumptions.count > 0 ? "  (assumed units)" : "");
	if (line.width >= 40)
		pane_print(line, line.width - (int)right.count, 0, ROLE_BAR, "%s", right.at);
	text_free(&right);
}

/* The line beneath the map holds an overlay's legend, and the scale. */
static void
draw_rule(struct pane line, const struct planner *planner)
{
	const double metres = round_down_neatly(planner->viewport.metres * 14);
	const struct label length = label_length(metres);
	const int columns = (int)lround(metres / planner->viewport.metres);
	const int x = line.width - columns - (int)strlen(length.text) - 5;

	pane_fill(line, '-', ROLE_FAINT);
	if (planner->overlay == OVERLAY_NONE || draw_overlay_legend(line, planner) <= x)
		pane_print(line, x, 0, ROLE_PLAIN, " |%.*s| %s ", int_max(0, columns - 1),
			   "================", length.text);
}

static void
draw_map_screen(const struct layout *layout, const struct planner *planner)
{
	const struct pane panel = pane_part(layout->panel, 1, 0, layout->panel.width - 1,
					    layout->panel.height);

	draw_scene(&(struct scene){layout->map, planner, planner->viewport, planner->cursor.level});
	draw_rule(layout->rule, planner);
	if (layout->profile.height > 0)
		draw_profile(layout->profile, planner);
	if (layout->panel.width == 0)
		return;
	pane_fill(pane_part(layout->panel, 0, 0, 1, layout->panel.height), '|', ROLE_FAINT);
	if (planner->screen == SCREEN_TUNE)
		draw_tuner(panel, planner);
	else if (planner->screen == SCREEN_INSPECT)
		draw_inspector(panel, planner);
	else if (planner->screen == SCREEN_WATCH)
		draw_watcher(panel, planner);
	else
		draw_panel(panel, planner);
}

/* Every route, with a number where each has got to; the selected one as arrows. */
static void
draw_compare_map(struct pane pane, const struct planner *planner)
{
	const struct comparison *comparison = &planner->comparison;
	const struct route_result *result = &comparison->result;
	struct scene scene = {
		pane,
		planner,
		{.georef = planner->viewport.georef, .columns = pane.width, .rows = pane.height},
		0};
	struct box cells = {0};
	int level;

	if (pane.width == 0 || pane.height == 0)
		return;
	for (size_t i = 0; i < result->count; i++)
		cells = box_union(cells, route_bounds(result->routes[i]));
	viewport_fit(&scene.viewport, box_grow(cells, 1 + (cells.x1 - cells.x0) / 30));
	route_position(result->routes[comparison->selected], planner_time(planner), &scene.level);
	/* Without colour, a map this small is clearer with only its routes. */
	if (pane.canvas->depth == DEPTH_FULL || pane.width > 40) {
		draw_ground(&scene);
		draw_zones(&scene);
	}
	for (size_t i = 0; i < result->count; i++)
		draw_route(&scene, result->routes[i], '.',
			   pane.canvas->depth == DEPTH_FULL ? ROLE_ARROW_OTHER : ROLE_PLAIN);
	draw_route(&scene, result->routes[comparison->selected], '*', ROLE_PREVIEW);
	draw_arrows(&scene, result->routes[comparison->selected], ROLE_ARROW);
	for (size_t turn = 1; turn <= result->count; turn++) {
		const size_t i = (comparison->selected + turn) % result->count;
		const struct cell spot = scene_spot(
			&scene, route_position(result->routes[i], planner_time(planner), &level));

		pane_put(pane, spot.x, spot.y, '1' + (uint32_t)i,
			 i == comparison->selected ? ROLE_TRAVELLER : ROLE_WAYPOINT);
	}
}

static void
draw_compare_screen(struct pane body, const struct planner *planner)
{
	const struct comparison *comparison = &planner->comparison;
	const struct chart_focus focus = {comparison->selected, comparison->moment};
	const int side = int_min(body.width / 2, int_max(29, body.width * 2 / 5 - 4)),
		  left = body.width - side;
	const int table = compare_table_height(&comparison->result);

	draw_compare_bars(pane_part(body, 0, 0, left - 2, body.height), &comparison->result, focus);
	pane_fill(pane_part(body, left - 1, 0, 1, body.height), '|', ROLE_FAINT);
	draw_compare_map(pane_part(body, left, 0, side, body.height - table - 1), planner);
	draw_compare_table(pane_part(body, left + 1, body.height - table, side, table),
			   &comparison->result, focus);
}

/* The step being inspected, term by term. */
static void
describe_moment(const struct planner *planner, struct text *text)
{
	const struct comparison *comparison = &planner->comparison;
	const struct route *route = comparison->result.routes[comparison->selected];
	const struct route_point *at = route->points.at + (route->points.count > 1);

	if (comparison->result.count < COMPARED_ROUTES && comparison->moment == 0) {
		text_add(text, "Only %s within the limits set under alternatives.",
			 comparison->result.count == 1 ? "one route exists"
						       : "two distinct routes exist");
		return;
	}
	while (at < &ARRAY_LAST(route->points) && at->leave < planner_time(planner))
		at++;
	text_add(text, "At %s, %s on:", label_time(at->arrive).text,
		 label_length(at->distance).text);
	for (int term = 0; term < TERM_COUNT; term++)
		if (at->terms[term] > 0.02 * route_point_cost(at))
			text_add(text, " %s %.2g", term_names[term], at->terms[term]);
}

/* The most pressing thing that there is to say. True if it is bad news. */
static bool
compose_status(const struct planner *planner, struct text *text)
{
	const struct preview *preview = &planner->preview;
	const char *busy = planner_busy_with(planner);
	const bool no_route = preview->active && preview->route == NULL &&
			      preview_same_field(&preview->wanted, &preview->answered);

	if (planner->prompt.open)
		text_add(text, "%s", text_string(&planner->prompt.choices));
	else if (planner->screen == SCREEN_QUIT)
		text_add(text,
			 "There is unsaved work. Save it, keep it for --resume, or discard it?");
	else if (busy != NULL)
		text_add(text, "%s... %.0f%%, %.0f s. Esc cancels.", busy,
			 100 * fmin(worker_share_done(planner->worker), 0.99),
			 (work_now_ms() - planner->task_began) / 1000);
	else if (planner->message.text[0] != '\0')
		text_add(text, "%s", planner->message.text);
	else if (planner->screen == SCREEN_COMPARE)
		describe_moment(planner, text);
	else if (no_route && planner->screen <= SCREEN_TUNE)
		text_add(text, "No route: %s", preview->why_not.text);
	else if (planner->screen <= SCREEN_BUILD && plan_is_stale(planner_plan(planner)))
		text_add(text, "Some legs no longer cost what they did; r replans them.");
	return !planner->prompt.open &&
	       (planner->screen == SCREEN_QUIT ||
		(busy == NULL && planner->message.text[0] != '\0' && planner->message_is_error));
}

/* A long message grows upward, over the body. */
static void
draw_status(struct pane line, const struct planner *planner)
{
	struct text text = {0};
	const enum role role = compose_status(planner, &text) ? ROLE_ERROR : ROLE_PLAIN;
	const struct pane all = pane_whole(line.canvas);
	const int rows = int_clamp(
		pane_wrap(pane_part(line, 1, 0, line.width - 1, 0), 0, role, text_string(&text)), 1,
		all.height / 3);
	const struct pane room = pane_part(all, 0, line.y - rows + 1, all.width,
					   line.height > 0 ? rows : 0);

	pane_fill(room, ' ', ROLE_PLAIN);
	pane_wrap(pane_part(room, 1, 0, room.width - 1, room.height), 0, role, text_string(&text));
	text_free(&text);
}

static void
draw_last_line(struct pane line, const struct planner *planner)
{
	const struct prompt *prompt = &planner->prompt;
	struct text text = {0};

	if (prompt->open) {
		int caret, shift;

		text_add(&text, ":%.*s", (int)prompt->caret, text_string(&prompt->line));
		caret = text_width(text.at);
		shift = int_max(0, caret - line.width + 1);
		pane_print(line, -shift, 0, ROLE_PLAIN, ":%s", text_string(&prompt->line));
		line.canvas->caret = (struct cell){caret - shift, line.y, 0};
	} else {
		command_hint_line(planner->session.document.settings, planner->screen,
				  line.width - 1, &text);
		pane_print(line, 1, 0, ROLE_PLAIN, "%s", text_string(&text));
	}
	text_free(&text);
}

void
frame_draw(struct canvas *canvas, const struct planner *planner)
{
	const struct layout layout = lay_out(canvas, planner);

	canvas_reset(canvas, canvas->width, canvas->height);
	if (planner->screen == SCREEN_COMPARE)
		draw_compare_screen(layout.body, planner);
	else if (planner->screen == SCREEN_SWEEP)
		draw_sweep(pane_part(layout.body, 0, 1, layout.body.width, layout.body.height - 1),
			   &planner->sweep, planner->swept);
	else if (planner->screen == SCREEN_TEXT)
		pane_wrap(layout.body, -planner->pager.top, ROLE_PLAIN,
			  text_string(&planner->pager.text));
	else
		draw_map_screen(&layout, planner);
	draw_title(layout.title, planner);
	draw_status(layout.status, planner);
	pane_fill(layout.hints, ' ', ROLE_PLAIN);
	draw_last_line(layout.hints, planner);
}

void
frame_draw_loading(struct canvas *canvas, double share, double seconds)
{
	const struct pane all = pane_whole(canvas);
	const int width = int_min(40, all.width - 2), x = (all.width - width) / 2,
		  y = all.height / 2;

	canvas_reset(canvas, canvas->width, canvas->height);
	pane_print(all, x, y - 1, ROLE_HEADING, "Reading the map, %.1f s. Esc cancels.", seconds);
	pane_fill(pane_part(all, x, y, width, 1), '.', ROLE_PLAIN);
	pane_fill(pane_part(all, x, y, (int)(clamp(share, 0, 1) * width), 1), '#', ROLE_PLAIN);
}
