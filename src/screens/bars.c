/* bars.c - the title above the body, and the status and the hints or the prompt below it. */
#include <stdlib.h>

#include "base/path.h"
#include "screens/screens.h"

/* A generated world has no name, so it goes by the settings that made it. */
static const char *
title_of(const struct session *session)
{
	if (session->plan_file != NULL)
		return path_name(session->plan_file);
	if (map_gazetteer(session->map).source->generator != NULL &&
	    value_find(&session->configured, "map.generate") != NULL)
		return path_name(ARRAY_LAST(session->config_files));
	return path_name(map_gazetteer(session->map).source->name);
}

static bool
has_clock(const struct planner *planner)
{
	return (planner->network.clock != NULL && planner->network.clock->varies) ||
	       (!planner_rules(planner)->in_tiles &&
		(planner->session.document.elapsed > 0 || planner->scrub != 0 || planner->playing));
}

static void
describe_cursor(const struct planner *planner, struct text *text)
{
	const struct world *world = planner_world(planner);
	const float *heights = world->raster.layers[LAYER_HEIGHT];
	const float height =
		heights != NULL ? heights[lattice_node(&world->raster.lattice, planner->cursor)]
				: NAN;
	const struct stop cursor = planner_cursor_stop(planner);

	if (world->source->levels > 1)
		text_add(text, "  level %d", planner->cursor.level);
	text_add(text, "  %s",
		 position_label(world->georef, stop_origin(&cursor),
				planner->session.document.settings->view.coordinates)
			 .text);
	if (!isnan(height))
		text_add(text, world->source->in_tiles ? "  height %g" : "  %4.0f m", height);
}

void
draw_title(struct pane line, const struct planner *planner)
{
	const struct open_screen top = ARRAY_LAST(planner->screens);
	const struct session *session = &planner->session;
	const struct rules *rules = planner_rules(planner);
	const char *dot = EITHER(line.canvas, " · ", ", ");
	const double time = planner_time(planner);
	struct text right = {0};
	int x;

	if (planner->count > 0)
		text_add(&right, "  %d", planner->count);
	if (plan_is_stale(planner_plan(planner)))
		text_add(&right, "  stale");
	if (line.canvas->brief && line.canvas->slow)
		text_add(&right, "  slow link");
	if (has_clock(planner) && top.screen->draw == NULL)
		text_add(&right, "  %s%s%s", label_time(time).text,
			 rules->settings->journey.day_night && time_is_night(time) ? " night" : "",
			 planner->playing ? " playing" : "");
	else if (planner->playing && top.screen->draw == NULL)
		text_add(&right, "  playing");
	if (top.screen->draw == NULL)
		describe_cursor(planner, &right);
	text_add(&right, " ");
	pane_fill(line, ' ', ROLE_BAR);
	x = pane_print(line, 0, 0, ROLE_BADGE, " %s ",
		       top.screen == &pager_screen ? pager_title(top.state) : top.screen->title);
	pane_print(line, x + 1, 0, ROLE_BAR, "%s%s%s%s%s%s", title_of(session),
		   session_is_unsaved(session) ? " (unsaved)" : "", dot, rules->mode->entry.name,
		   dot, model_names[rules->model]);
	if (line.width >= 50)
		pane_print_right(line, 0, ROLE_BAR, right.at + (right.count > 1));
	text_free(&right);
}

void
describe_progress(struct text *text, const char *work, double share, double seconds)
{
	text_add(text, "%s... %.0f%%, %.0f s. Esc cancels.", work, 100 * fmin(share, 0.99),
		 seconds);
}

/* The most pressing thing that there is to say, and how. */
static enum role
compose_status(const struct planner *planner, bool has_panel, struct text *text)
{
	const struct open_screen top = ARRAY_LAST(planner->screens);
	const char *busy = planner_busy_with(planner), *why_not = planner_why_no_preview(planner);

	if (planner->prompt.open) {
		text_add(text, "%s", text_string(&planner->prompt.choices));
	} else if (busy != NULL) {
		describe_progress(text, busy, worker_share_done(planner->worker),
				  (work_now_ms() - planner->task_began) / 1000);
	} else if (planner->message.text[0] != '\0') {
		text_add(text, "%s", planner->message.text);
		return planner->message_is_error ? ROLE_ERROR : ROLE_PLAIN;
	} else if (top.screen->status != NULL) {
		top.screen->status(text, planner, top.state);
		return top.screen == &quit_screen ? ROLE_ERROR : ROLE_PLAIN;
	} else if (top.screen->draw != NULL) {
		return ROLE_PLAIN;
	} else if (planner->routes_hidden) {
		text_add(text, "The routes are hidden; C shows them.");
	} else if (why_not != NULL && leg_in_focus(planner) == NULL) {
		text_add(text, "No route: %s", why_not);
		return ROLE_CARE;
	} else if (plan_is_stale(planner_plan(planner))) {
		text_add(text,
			 "Some legs are stale: they no longer cost what they did. r replans them.");
		return ROLE_CARE;
	} else if (!has_panel) {
		panel_summarise(text, planner);
	}
	return ROLE_PLAIN;
}

/* A long message grows upward, over the body. Until a key is pressed, the legend is above it. */
void
draw_status(struct pane line, const struct planner *planner, const struct scene *scene,
	    const legend_array *legend)
{
	struct text text = {0};
	const enum role role = compose_status(planner, legend == NULL, &text);
	const struct pane all = pane_whole(line.canvas);
	const int rows = int_min(
		pane_wrap(pane_part(line, 1, 0, line.width - 1, 0), 0, role, text_string(&text)),
		all.height / 3);
	const int keyed = legend != NULL && !planner->prompt.open &&
			  (rows == 0 || (planner->untouched && planner->worker != NULL));
	const struct pane room = pane_part(all, 0, line.y + 1 - rows - keyed, all.width,
					   line.height > 0 ? rows + keyed : 0);

	pane_fill(room, ' ', ROLE_PLAIN);
	if (keyed)
		legend_draw_line(pane_part(room, 0, 0, room.width, 1), scene, legend);
	pane_wrap(pane_part(room, 1, keyed, room.width - 1, rows), 0, role, text_string(&text));
	text_free(&text);
}

static int
hint_width(const struct hint *hint)
{
	return text_width(hint->keys.text) + text_width(hint->label.text) + 3;
}

static void
draw_hints(struct pane line, const struct planner *planner)
{
	enum { ALWAYS = 2 };
	hint_array hints = {0};
	int x = 1, room = line.width + 2;

	command_hints(planner->repertoire->commands, planner->session.document.settings,
		      planner_screen(planner), &hints);
	for (size_t i = hints.count > ALWAYS ? hints.count - ALWAYS : 0; i < hints.count; i++)
		room -= hint_width(&hints.at[i]);
	for (size_t i = 0; i < hints.count; i++) {
		if (i + ALWAYS < hints.count && x + hint_width(&hints.at[i]) > room) {
			room = 0;
			continue;
		}
		x = pane_print(line, x, 0, ROLE_KEY, "%s", hints.at[i].keys.text);
		x = pane_print(line, x + 1, 0, ROLE_FAINT, "%s", hints.at[i].label.text) + 2;
	}
	free(hints.at);
}

void
draw_last_line(struct pane line, const struct planner *planner)
{
	const struct prompt *prompt = &planner->prompt;
	struct text text = {0};
	int caret, shift;

	pane_fill(line, ' ', ROLE_PLAIN);
	if (!prompt->open) {
		draw_hints(line, planner);
		return;
	}
	text_add(&text, ":%.*s", (int)prompt->caret, text_string(&prompt->line));
	caret = text_width(text.at);
	shift = int_max(0, caret - line.width + 1);
	pane_print(line, -shift, 0, ROLE_PLAIN, ":%s", text_string(&prompt->line));
	line.canvas->caret = (struct cell){caret - shift, line.y, 0};
	text_free(&text);
}
