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

double
planner_time(const struct planner *planner)
{
	const struct document *document = &planner->session.document;

	return fmax(0, document->settings->journey.depart + document->elapsed + planner->scrub);
}

/* A text map is often edited by hand, and is quick to read. */
static word_list
files_to_watch(struct session *session)
{
	const struct source *source = session->map.source;
	const size_t own = session->config_files.count,
		     count = own + (source->is_plan ? source->files.count : 0);
	const char **files = arena_new(&session->arena, count, sizeof(*files));

	for (size_t i = 0; i < count; i++)
		files[i] = i < own ? session->config_files.at[i]
				   : arena_text(&session->arena, source->files.at[i - own]);
	return (word_list){files, count};
}

/* Another world has been read, perhaps of another map. */
static int
follow_world(struct planner *planner, struct error *err)
{
	const struct loaded_map *map = &planner->session.map;
	const struct box bounds = planner_bounds(planner);
	const double cell_size = georef_cell_size(map->world->georef);
	int rc = 0;

	pyramid_release(&planner->pyramid);
	if (planner->out == NULL) {
		session_digest(&planner->session);
		rc = pyramid_init(&planner->pyramid, map->world, map->progress, err);
	}
	planner->pyramid_of = map->loads;
	planner->watched = files_to_watch(&planner->session);
	planner->viewport.georef = map->world->georef;
	planner->viewport.tiled = !pyramid_has_relief(&planner->pyramid);
	if (!box_covers(bounds, planner->framed) || !box_covers(planner->framed, bounds) ||
	    cell_size != planner->framed_cell) {
		viewport_fit(&planner->viewport, bounds);
		planner_move_cursor(planner, planner->cursor);
		planner_reframe(planner, FRAMED_OPENING);
	}
	planner->framed = bounds;
	planner->framed_cell = cell_size;
	route_free(planner->preview.route);
	route_free(planner->track.route);
	route_free(planner->track_best);
	planner->preview.route = planner->track.route = planner->track_best = NULL;
	return rc;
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
		planner_say(planner, "%s%s%s.", planner->message.text,
			    planner->message.text[0] != '\0' ? " " : "", unused);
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
	screens_refresh(planner, true);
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
		planner_say(planner, "Move the cursor: the best route follows.%s",
			    planner_plan(planner)->sample ? " Your first leg replaces this sample."
							  : "");
	planner->message_is_error = session->warning != NULL;
}

/* All that goes with one session. */
static int
take_up_session(struct planner *planner, struct error *err)
{
	struct session *session = &planner->session;
	struct autosave *autosave = &planner->autosave;

	previewer_init(&planner->previewer);
	planner->regions = regions_new();
	planner->cursor = session->document.units.at->cell;
	planner->untouched = true;
	screen_open(planner, &route_screen, NULL);
	autosave->revision = session->document.revision;
	if (command_check_bindings(session->document.settings, err) < 0 ||
	    planner_refresh(planner, err) < 0)
		return -1;
	if (autosave->enabled && session->recovered != NULL &&
	    recovery_adopt(&autosave->recovery, &autosave->arena, session->recovered, err) < 0)
		return -1;
	greet(planner);
	return 0;
}

static void
let_go_of_session(struct planner *planner)
{
	previewer_release(&planner->previewer);
	route_free(planner->preview.route);
	pages_free(planner->preview.shading.values);
	route_free(planner->track.route);
	route_free(planner->track_best);
	tactics_release(&planner->tactics);
	pyramid_release(&planner->pyramid);
	regions_free(planner->regions);
	session_release(&planner->session);
}

int
planner_start(struct planner *planner, bool interactive, struct error *err)
{
	planner->viewport.columns = planner->viewport.rows = 1;
	if (interactive) {
		planner->worker = worker_new();
		planner->autosave.worker = worker_new();
		planner->autosave.enabled = true;
	}
	return take_up_session(planner, err);
}

int
planner_adopt(struct planner *planner, struct session *session, struct error *err)
{
	struct planner old;

	screens_close(planner, 1);
	planner_quiesce(planner);
	worker_collect(planner->autosave.worker, -1);
	recovery_close(&planner->autosave.recovery, false);
	let_go_of_session(planner);
	old = *planner;
	*planner = (struct planner){.session = *session,
				    .out = old.out,
				    .viewport = old.viewport,
				    .screens = old.screens,
				    .panel_flipped = old.panel_flipped,
				    .glyphs_flipped = old.glyphs_flipped,
				    .prompt = old.prompt,
				    .worker = old.worker,
				    .typed_ahead = old.typed_ahead,
				    .held_keys = old.held_keys,
				    .autosave = old.autosave};
	*session = (struct session){0};
	if (take_up_session(planner, err) == 0)
		return 0;
	planner->quitting = planner->broken = true;
	return -1;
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
	screens_close(planner, 0);
	planner_quiesce(planner);
	autosave_close(planner, !planner->discarding);
	worker_free(planner->worker);
	EACH (typed, planner->typed_ahead)
		free(typed->line);
	free(planner->typed_ahead.at);
	free(planner->held_keys.at);
	free(planner->screens.at);
	prompt_release(&planner->prompt);
	let_go_of_session(planner);
}
