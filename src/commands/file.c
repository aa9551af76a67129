/* file.c - commands that save, export and leave. */
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "commands/handlers.h"
#include "export/export.h"
#include "io/file.h"
#include "io/output.h"

/* Another planner, or an editor, may have saved over the plan's own file. */
static int
check_unchanged(struct call *call, const char *path)
{
	const struct session *session = call->session;
	const char *name = path_name(path), *dot = strrchr(name, '.'), *spare;
	const int stem = (int)(dot != NULL ? (size_t)(dot - path) : strlen(path));
	int number = 1;

	if (call->forced || session->plan_file == NULL || !same_file(path, session->plan_file) ||
	    file_digest(path) == session->plan_digest)
		return 0;
	do
		spare = arena_format(&call->session->arena, "%.*s-%d%s", stem, path, ++number,
				     path + stem);
	while (access(spare, F_OK) == 0);
	return error_set(call->err,
			 "%s has changed since it was read, so nothing was saved; write %s keeps "
			 "both, and write! replaces it",
			 name,
			 path_relative(&call->session->arena,
				       path_folder(&call->session->arena, name), spare));
}

int
cmd_write(struct call *call)
{
	struct session *session = call->session;
	const char *path = session->plan_file;
	struct text text = {0};
	int rc = call_has_more(call) || path == NULL ? call_take_output(call, &path) : 0;

	if (path == NULL)
		return rc;
	if (check_unchanged(call, path) < 0)
		return -1;
	rc = session_format(session, path_folder(&session->arena, path), &text, call->err);
	if (rc == 0)
		rc = output_text(path, &text, session_inputs(session, true), call->err);
	text_free(&text);
	if (rc < 0)
		return -1;
	session->plan_file = path;
	session->plan_digest = file_digest(path);
	session->saved = session->document.revision;
	planner_set_alarm(call->planner, ALARM_SAVE, 0);
	planner_say(call->planner, "Saved %s.", path_name(path));
	call->planner->quitting |= planner_screen(call->planner) == &quit_screen;
	return 0;
}

/* Its waypoints, and a line from its root to each leaf. */
static void
add_plan(struct export *export, struct arena *arena, const struct plan *plan, bool alone)
{
	for (int i = 0; i < (int)plan->waypoints.count; i++) {
		const struct waypoint *waypoint = &plan->waypoints.at[i];
		struct route *route = plan_is_leaf(plan, i)
					      ? plan_route(plan, i, export->network.graph)
					      : NULL;
		stop_array stops = {0};

		ARRAY_PUSH(export->points, waypoint_stop(waypoint));
		ARRAY_LAST(export->points).name = waypoint_title(waypoint, export_world(export));
		if (route == NULL)
			continue;
		plan_stops(plan, i, export_world(export), &stops);
		ARRAY_PUSH(export->lines,
			   (struct export_line){
				   arena_format(arena, "%s%s%s to %s", alone ? "" : plan->name,
						alone ? "" : ": ", stops.at->name, waypoint->name),
				   route_keep(arena, route),
				   arena_copy(arena, stops.at, stops.count, sizeof(*stops.at))});
		route_free(route);
		free(stops.at);
	}
}

int
cmd_export(struct call *call)
{
	struct session *session = call->session;
	const struct document *document = &session->document;
	struct export export = {
		call->planner->network, .progress = session->progress,
		.time = planner_time(call->planner), .level = call->planner->cursor.level,
		.pyramid = call->planner->out == NULL ? &call->planner->pyramid : NULL};
	struct arena arena = {0};
	const char *path;
	int rc = call_take_output(call, &path);

	if (path == NULL)
		return rc;
	export.inputs = session_inputs(session, false);
	if (text_ends(path, ".png") || text_ends(path, ".pdf"))
		export.overlay = planner_finish_overlay(call->planner);
	EACH (plan, document->plans) {
		struct plan now = plan_copy(plan);

		if (rc == 0 && (!plan->hidden || plan == document_plan(document)) &&
		    (rc = plan_reprice(&now, call->planner->network, &arena, call->err)) == 0)
			add_plan(&export, &arena, &now, document->plans.count == 1);
		plan_release(&now);
	}
	if (rc == 0)
		rc = export_write(&export, CONTENT_ROUTES, path, call->err);
	planner_say(call->planner, "Exported %s.", path_name(path));
	free(export.points.at);
	free(export.lines.at);
	arena_free(&arena);
	return rc;
}

int
cmd_quit(struct call *call)
{
	struct planner *planner = call->planner;

	planner->playing = false;
	if (session_is_unsaved(call->session) && !call->forced && planner->out == NULL)
		screen_open(planner, &quit_screen, NULL);
	else
		planner->quitting = true;
	return 0;
}

int
cmd_leave(struct call *call)
{
	if (planner_screen(call->planner) != &quit_screen)
		return error_set(call->err, "%s only answers the question that quit asks",
				 call->command->name);
	if (call->command->argument == 's')
		return planner_command(call->planner, "write", call->err);
	call->planner->discarding = call->command->argument == 'd';
	call->planner->quitting = true;
	return 0;
}
