#include "planner/life.h"

#include <stdlib.h>

#include "planner/autosave.h"
#include "planner/change.h"
#include "planner/command.h"
#include "planner/job.h"
#include "planner/previewing.h"
#include "planner/schedule.h"

static void
greet(struct planner *planner)
{
	struct session *session = &planner->session;
	const struct source *source = map_gazetteer(session->map).source;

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
	screen_open(planner, planner->repertoire->home, NULL);
	autosave->revision = session->document.revision;
	if (command_check_bindings(planner->repertoire->commands, session->document.settings, err) <
		    0 ||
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
	shading_release(&planner->preview.shading);
	route_free(planner->track.route);
	route_free(planner->track_best);
	tactics_release(&planner->tactics);
	pyramid_release(&planner->pyramid);
	regions_free(planner->regions);
	session_release(&planner->session);
}

int
planner_start(struct planner *planner, const struct repertoire *repertoire, bool interactive,
	      struct error *err)
{
	planner->repertoire = repertoire;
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
	planner_announce(planner, NULL);
	session_watch(session, planner->session.progress);
	planner_quiesce(planner);
	worker_collect(planner->autosave.worker, -1);
	recovery_close(&planner->autosave.recovery, false);
	let_go_of_session(planner);
	old = *planner;
	*planner = (struct planner){.repertoire = old.repertoire,
				    .watcher = old.watcher,
				    .watcher_context = old.watcher_context,
				    .session = *session,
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
	if (take_up_session(planner, err) == 0) {
		EACH (typed, planner->typed_ahead)
			typed->cursor = planner->cursor;
		return 0;
	}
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
