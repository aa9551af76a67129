/* planner.c - the planner's life, and its keeping up with the session. */
#include "app/planner.h"

#include <stdlib.h>
#include <string.h>

#include "app/command.h"

void
planner_say(struct planner *planner, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	error_write(&planner->message, ERROR_INPUT, "%s", text_string(&text));
	planner->message_is_error = false;
	text_free(&text);
}

void
planner_complain(struct planner *planner, const struct error *err)
{
	planner->message = *err;
	planner->message_is_error = err->kind != ERROR_CANCELLED;
}

void
planner_move_cursor(struct planner *planner, struct cell cell)
{
	const struct box bounds = planner_bounds(planner);
	const struct vec corner = planner->viewport.corner;

	planner->cursor =
		(struct cell){int_clamp(cell.x, bounds.x0, bounds.x1 - 1),
			      int_clamp(cell.y, bounds.y0, bounds.y1 - 1),
			      int_clamp(cell.level, 0, planner->session.map.source->levels - 1)};
	viewport_reveal(&planner->viewport, planner->cursor, bounds);
	planner->fitted &= vec_distance(corner, planner->viewport.corner) == 0;
}

void
planner_frame(struct planner *planner, struct box cells)
{
	viewport_fit(&planner->viewport,
		     box_grow(cells, 1 + int_max(cells.x1 - cells.x0, cells.y1 - cells.y0) / 10));
	planner->fitted = false;
}

void
planner_frame_plan(struct planner *planner)
{
	struct box cells = box_spanning(planner->cursor, planner->cursor);

	EACH (waypoint, planner_plan(planner)->waypoints)
		if (waypoint->leg != NULL)
			cells = box_union(cells, route_bounds(waypoint->leg));
	planner_frame(planner, cells);
}

void
planner_resize(struct planner *planner, int columns, int rows)
{
	struct viewport *viewport = &planner->viewport;
	const bool first = viewport->columns == 1 && viewport->rows == 1;

	columns = int_max(columns, 1);
	rows = int_max(rows, 1);
	if (columns == viewport->columns && rows == viewport->rows)
		return;
	viewport->columns = columns;
	viewport->rows = rows;
	if (planner->fitted)
		viewport_fit(viewport, planner_bounds(planner));
	/* A plan that would be a speck on the whole map opens close up. */
	if (first && planner->worker != NULL && planner_plan(planner)->waypoints.count > 1 &&
	    plan_totals(planner_plan(planner)).length < viewport->metres * columns / 4)
		planner_frame_plan(planner);
	planner_move_cursor(planner, planner->cursor);
}

void
planner_show_text(struct planner *planner, const char *title)
{
	if (planner->out != NULL) {
		text_add(planner->out, "%s", text_string(&planner->pager.text));
		return;
	}
	planner->pager.title = title;
	planner->pager.top = 0;
	watch_stop(planner);
	planner->screen = SCREEN_TEXT;
}

double
planner_time(const struct planner *planner)
{
	const struct document *document = &planner->session.document;

	if (planner->screen == SCREEN_COMPARE)
		return planner->comparison.result.routes[0]->points.at->arrive +
		       planner->comparison.moment;
	return fmax(0, document->settings->journey.depart + document->elapsed + planner->scrub);
}

/* Another world has been read, perhaps of another map. */
static int
follow_world(struct planner *planner, struct error *err)
{
	const struct loaded_map *map = &planner->session.map;

	pyramid_release(&planner->pyramid);
	planner->pyramid_of = map->loads;
	planner->viewport.georef = map->world->georef;
	viewport_fit(&planner->viewport, planner_bounds(planner));
	planner->fitted = true;
	planner->marks.count = 0;
	planner_move_cursor(planner, planner->cursor);
	route_free(planner->preview.route);
	route_free(planner->track.route);
	route_free(planner->track_best);
	planner->preview.route = planner->track.route = planner->track_best = NULL;
	return planner->out == NULL
		       ? pyramid_init(&planner->pyramid, map->world, map->progress, err)
		       : 0;
}

/* Says so when a change leaves some setting with no effect. */
static void
note_unused(struct planner *planner)
{
	struct arena scratch = {0};
	const char *unused = rules_unused(planner->network.graph->rules, &scratch);

	if (unused == NULL) {
		planner->unused = NULL;
	} else if (planner->unused == NULL || strcmp(unused, planner->unused) != 0) {
		planner->notice = planner->unused = arena_text(&planner->session.arena, unused);
		planner_say(planner, "%s.", unused);
	}
	arena_free(&scratch);
}

/* If memory is short, what was kept only for speed makes way. */
static int
find_network(struct planner *planner, struct error *err)
{
	struct session *session = &planner->session;

	if (session_network(session, GRAPH_STRATEGIC, &planner->network, err) == 0)
		return 0;
	if (err->kind != ERROR_MEMORY)
		return -1;
	planner_drop_preview(planner);
	searcher_release(&session->map.router.searcher);
	searcher_init(&session->map.router.searcher);
	return session_settle(session, err) < 0
		       ? -1
		       : session_network(session, GRAPH_STRATEGIC, &planner->network, err);
}

int
planner_refresh(struct planner *planner, struct error *err)
{
	struct session *session = &planner->session;
	int rc = 0;

	/* These hold on to the graph or the plan as they were. */
	watch_stop(planner);
	if (planner->screen == SCREEN_COMPARE || planner->screen == SCREEN_SWEEP)
		planner->screen = planner->map_screen;
	if (planner->pyramid_of != session->map.loads)
		rc = follow_world(planner, err);
	if (planner->out == NULL)
		pyramid_refresh(&planner->pyramid);
	if (find_network(planner, err) <
	    0) { /* Not even the last good state can be had, so there is nothing to draw. */
		planner->quitting = planner->broken = true;
		return -1;
	}
	/* The graph that the preview was aimed at may be gone. */
	planner->preview.wanted.network = planner->network;
	planner->preview.wanted.steered = 0;
	planner->preview.wanted.version = planner->network.graph->version;
	note_unused(planner);
	if (planner->screen == SCREEN_TUNE)
		tune_refresh(planner);
	autosave_note_change(planner);
	return rc;
}

int
planner_cover(struct planner *planner, struct cell cell, struct error *err)
{
	struct loaded_map *map = &planner->session.map;
	const unsigned loads = map->loads;

	if (loaded_map_cover(map, cell, err) < 0)
		return -1;
	if (loads == map->loads)
		return 0;
	world_set_edits(map->world, planner->session.document.edits);
	return planner_refresh(planner, err);
}

static void
greet(struct planner *planner)
{
	struct session *session = &planner->session;
	const struct source *source = session->map.source;

	if (session->warning != NULL)
		planner_say(planner, "%s", session->warning);
	else if (planner->worker != NULL && session->recovered == NULL &&
		 recovery_list(&session->arena).count > 0)
		planner_say(planner,
			    "There is unsaved work from before; fellway --resume opens it.");
	else if (session->recovered != NULL)
		planner_say(planner, "This is the work that was left unsaved.");
	else if (planner->unused != NULL)
		planner_say(planner, "%s.", planner->unused);
	else if (source->assumptions.count > 0)
		planner_say(planner, "Assumed: %s%s", source->assumptions.at[0],
			    source->assumptions.count > 1 ? ", and more; see :info" : "");
	else if (planner->worker != NULL)
		planner_say(planner, "Move the cursor, and the best route follows it.");
	planner->message_is_error = session->warning != NULL;
}

int
planner_start(struct planner *planner, bool interactive, struct error *err)
{
	struct session *session = &planner->session;
	struct autosave *autosave = &planner->autosave;

	previewer_init(&planner->previewer);
	planner->regions = regions_new();
	planner->panel = true;
	planner->viewport.columns = planner->viewport.rows = 1;
	planner->cursor = session->document.units.at->cell;
	if (command_check_bindings(session->document.settings, err) < 0 ||
	    planner_refresh(planner, err) < 0)
		return -1;
	if (interactive) {
		planner->worker = worker_new();
		autosave->worker = worker_new();
		autosave->enabled = true;
		autosave->revision = session->document.revision;
		session_digest(session);
		if (session->recovered != NULL &&
		    recovery_adopt(&autosave->recovery, &autosave->arena, session->recovered, err) <
			    0)
			return -1;
	}
	greet(planner);
	return 0;
}

void
planner_release(struct planner *planner)
{
	/* A leg that was asked for just before the line dropped is work too. */
	while (planner->job != NULL && !planner->broken) {
		if (planner->job->change == NULL)
			worker_cancel(planner->worker);
		worker_collect(planner->worker, -1);
		planner_update(planner, 0);
	}
	planner_quiesce(planner);
	autosave_close(planner, !planner->discarding);
	worker_free(planner->worker);
	watch_stop(planner);
	previewer_release(&planner->previewer);
	route_free(planner->preview.route);
	pages_free(planner->preview.shading.values);
	route_free(planner->track.route);
	route_free(planner->track_best);
	route_result_release(&planner->comparison.result);
	EACH (typed, planner->typed_ahead)
		free(typed->line);
	free(planner->typed_ahead.at);
	free(planner->held_keys.at);
	free(planner->tuner.rows.at);
	free(planner->marks.at);
	text_free(&planner->pager.text);
	prompt_release(&planner->prompt);
	tactics_release(&planner->tactics);
	pyramid_release(&planner->pyramid);
	regions_free(planner->regions);
	session_release(&planner->session);
}
