#include "planner/change.h"

#include <string.h>

#include "planner/autosave.h"
#include "planner/command.h"
#include "planner/framing.h"
#include "planner/previewing.h"

/* A text map is often edited by hand, and is quick to read. */
static word_list
files_to_watch(struct session *session)
{
	const struct source *source = map_gazetteer(session->map).source;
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
	const struct world *world = planner_world(planner);
	const struct box bounds = planner_bounds(planner);
	const double cell_size = georef_cell_size(world->georef);
	int rc = 0;

	pyramid_release(&planner->pyramid);
	if (planner->out == NULL) {
		session_digest(&planner->session);
		rc = pyramid_init(&planner->pyramid, world, NULL, err);
	}
	planner->pyramid_of = map_state(planner->session.map).loads;
	planner->watched = files_to_watch(&planner->session);
	planner->viewport.georef = world->georef;
	planner->viewport.tiled = pyramid_is_tiled(&planner->pyramid);
	if (!box_covers(bounds, planner->framed) || !box_covers(planner->framed, bounds) ||
	    cell_size != planner->framed_cell) {
		viewport_fit(&planner->viewport, bounds);
		planner_move_cursor(planner, planner->cursor);
		planner_reframe(planner, FRAMED_OPENING);
	}
	planner->cursor.level = int_min(planner->cursor.level, world->source->levels - 1);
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
	const char *unused = rules_unused(planner_rules(planner), &scratch);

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
	router_shrink(session->router);
	return session_settle(session, err) < 0
		       ? -1
		       : session_network(session, GRAPH_STRATEGIC, &planner->network, err);
}

int
planner_refresh(struct planner *planner, struct error *err)
{
	struct session *session = &planner->session;
	struct progress *progress = session->progress;
	int found, rc = 0;

	if (planner->pyramid_of != map_state(session->map).loads)
		rc = follow_world(planner, err);
	if (planner->out == NULL)
		pyramid_refresh(&planner->pyramid);
	/* Calling this off would leave nothing to draw. */
	session_watch(session, NULL);
	found = find_network(planner, err);
	session_watch(session, progress);
	if (found < 0) {
		planner->quitting = planner->broken = true;
		return -1;
	}
	/* The graph that the preview was aimed at may be gone. */
	planner->preview.wanted.network = planner->network;
	planner->preview.wanted.steered = 0;
	planner->preview.wanted.version = graph_version(planner->network.graph);
	note_unused(planner);
	screens_refresh(planner, true);
	autosave_note_change(planner);
	return rc;
}

int
planner_cover(struct planner *planner, struct cell cell, struct error *err)
{
	if (map_cover(planner->session.map, cell, err) < 0)
		return -1;
	return planner->pyramid_of != map_state(planner->session.map).loads
		       ? planner_refresh(planner, err)
		       : 0;
}

int
planner_change(struct planner *planner, const char *name, change_function *change, void *context,
	       struct error *err)
{
	struct session *session = &planner->session;
	struct document before;
	struct error second;
	int rc;

	planner_announce(planner, name);
	planner_quiesce(planner);
	before = document_copy(&session->document);
	rc = change(context, err);
	if (rc == 0 && session->document.settings != before.settings)
		rc = command_check_bindings(planner->repertoire->commands,
					    session->document.settings, err);
	rc = session_conclude(session, before, name, rc, err);
	return planner_refresh(planner, rc == 0 ? err : &second) < 0 ? -1 : rc;
}
