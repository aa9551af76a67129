/* cmd_file.c - commands that save, export and import, and leaving. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/command.h"
#include "base/path.h"
#include "io/export.h"
#include "io/file.h"
#include "io/output.h"
#include "io/vector.h"

static const char *
take_path(struct call *call)
{
	return path_resolve(&call->session->arena, NULL, call_take_rest(call));
}

int
call_take_output(struct call *call, const char **path)
{
	const char *named, *own = call->session->plan_file;
	struct stat status;

	*path = NULL;
	if (!call_has_more(call))
		return call_ask(call, "");
	named = take_path(call);
	if (!call->forced && call->planner->out == NULL && stat(named, &status) == 0 &&
	    !(call->command->run == cmd_write && own != NULL && same_file(named, own)))
		return error_set(call->err, "%s exists; %s! replaces it", path_name(named),
				 call->command->name);
	*path = named;
	return 0;
}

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
		struct route *route = plan_is_leaf(plan, i) ? plan_route(plan, i) : NULL;

		ARRAY_PUSH(export->points,
			   (struct export_point){waypoint_title(waypoint, export->world),
						 waypoint->cell});
		if (route != NULL)
			ARRAY_PUSH(export->lines,
				   (struct export_line){
					   arena_format(arena, "%s%s%s to %s",
							alone ? "" : plan->name, alone ? "" : ": ",
							waypoint_title(plan->waypoints.at,
								       export->world),
							waypoint->name),
					   route_keep(arena, route)});
		route_free(route);
	}
}

int
cmd_export(struct call *call)
{
	struct session *session = call->session;
	const struct document *document = &session->document;
	struct export export = {.world = session->map.world,
				.settings = document->settings,
				.network = call->planner->network,
				.time = planner_time(call->planner),
				.level = call->planner->cursor.level,
				.pyramid = call->planner->out == NULL ? &call->planner->pyramid
								      : NULL};
	struct arena arena = {0};
	const char *path;
	int rc = call_take_output(call, &path);

	if (path == NULL)
		return rc;
	export.inputs = session_inputs(session, false);
	if (text_ends(path, ".png"))
		export.overlay = planner_finish_overlay(call->planner);
	EACH (plan, document->plans) {
		struct plan now = plan_copy(plan);

		if (rc == 0 && (!plan->hidden || plan == document_plan(document)) &&
		    (rc = plan_reprice(&now, call->planner->network, &arena, call->err)) == 0)
			add_plan(&export, &arena, &now, document->plans.count == 1);
		plan_release(&now);
	}
	if (rc == 0)
		rc = export_write(&export, path, call->err);
	planner_say(call->planner, "Exported %s.", path_name(path));
	free(export.points.at);
	free(export.lines.at);
	arena_free(&arena);
	return rc;
}

static int
adopt_import(struct planner *planner, struct job *job, struct error *err)
{
	const struct stop *stops = job->result.stops.at;
	struct plan *plan = planner_plan(planner);

	if (planner_set_origin(planner, stops[0], err) < 0)
		return -1;
	if (stops[0].name != NULL && name_check(stops[0].name, err) == 0)
		plan->waypoints.at->name = stops[0].name;
	planner_say(planner, "Planned through %zu points%s%s.", job->result.stops.count,
		    job->remark != NULL ? "; " : "", job->remark != NULL ? job->remark : "");
	planner->notice = job->remark;
	return planner_extend(planner, job->result.routes[0], stops, err);
}

int
cmd_import(struct call *call)
{
	struct session *session = call->session;
	struct point_file file = {.arena = &session->arena};
	const point_array *points = &file.points;
	struct job *job;
	int rc;

	if (!call_has_more(call))
		return call_ask(call, "");
	ARRAY_PUSH(session->inputs, take_path(call));
	rc = point_file_read(ARRAY_LAST(session->inputs), session->map.world->georef, &file,
			     call->err);
	if (rc == 0 && (points->count < 2 || points->count > LIMIT_WAYPOINTS))
		rc = error_set(call->err, "it has %zu points, and a plan needs from 2 to %d",
			       points->count, LIMIT_WAYPOINTS);
	job = job_new(call->planner, "Planning through the points");
	job->finish = adopt_import;
	job->change = "import";
	for (size_t i = 0; i < points->count && rc == 0; i++) {
		ARRAY_PUSH(job->stops, (struct stop){.name = NULL});
		rc = session_locate(session, points->at[i], &ARRAY_LAST(job->stops), call->err);
	}
	if (file.notes.count > 0)
		job->remark = arena_format(&session->arena, "%.*s",
					   (int)strcspn(file.notes.at, "\n"), file.notes.at);
	point_file_release(&file);
	if (rc == 0)
		return job_start(call->planner, job, call->err);
	job_free(job);
	return -1;
}

/* The best route goes cell by cell, as the track does, and there may be none. */
static int
find_beside_track(struct job *job, struct searcher *searcher, struct error *err)
{
	return route_find(job->network, searcher, &job->request, &job->result, err) < 0 &&
			       err->kind != ERROR_NO_ROUTE
		       ? -1
		       : 0;
}

static int
show_track(struct planner *planner, struct job *job, struct error *err)
{
	const struct totals *walked = &planner->track.route->totals;

	(void)err;
	if (job->result.count > 0)
		planner->track_best = job->result.routes[--job->result.count];
	if (!isnan(planner->track.matching_speed))
		planner_say(
			planner,
			"%s on the move, against %s estimated; :set journey.speed %s would match.",
			label_duration(planner->track.moving).text,
			label_duration(walked->duration).text,
			track_speed_label(&planner->track).text);
	else if (planner->track_best == NULL)
		planner_say(planner, "The track costs %s over %s; no route joins its ends.",
			    label_number(walked->cost).text, label_length(walked->length).text);
	else
		planner_say_difference(planner, "From the track to the best route", walked,
				       &planner->track_best->totals);
	return 0;
}

int
cmd_track(struct call *call)
{
	struct planner *planner = call->planner;
	struct session *session = call->session;
	fix_array fixes = {0};
	struct network open;
	struct job *job;

	route_free(planner->track.route);
	route_free(planner->track_best);
	planner->track.route = planner->track_best = NULL;
	if (!call_has_more(call))
		return 0;
	ARRAY_PUSH(session->inputs, take_path(call));
	if (session_network(session, GRAPH_TACTICAL, &open, call->err) == 0 &&
	    vector_read_track(ARRAY_LAST(session->inputs), session->map.world->georef, &fixes,
			      call->err) == 0) {
		planner->track = track_price(open, &fixes,
					     session->document.settings->journey.depart);
		error_write(call->err, ERROR_INPUT, "%s does not cross this map",
			    path_name(ARRAY_LAST(session->inputs)));
	}
	free(fixes.at);
	if (planner->track.route == NULL)
		return -1;
	planner_frame(planner, route_bounds(planner->track.route));
	planner_move_cursor(planner, route_point_cell(planner->track.route->points.at));
	job = job_new(planner, "Finding the best route");
	job->network = open;
	job->run = find_beside_track;
	job->finish = show_track;
	job->request.snap = true;
	job->request.range = INFINITY;
	ARRAY_PUSH(job->stops,
		   (struct stop){.cell = route_point_cell(planner->track.route->points.at)});
	ARRAY_PUSH(job->stops, (struct stop){.cell = route_point_cell(
						     &ARRAY_LAST(planner->track.route->points))});
	return job_start(planner, job, call->err);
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
