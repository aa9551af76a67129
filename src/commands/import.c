/* import.c - commands that bring in points and recorded tracks. */
#include <stdlib.h>

#include "base/path.h"
#include "commands/handlers.h"
#include "vectors/vector.h"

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
	ARRAY_PUSH(session->inputs, call_take_path(call));
	rc = point_file_read(ARRAY_LAST(session->inputs), map_world(session->map)->georef, &file,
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
			       !error_is_no_route(err)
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

static void
take_track(struct planner *planner, struct track track)
{
	route_free(planner->track.route);
	route_free(planner->track_best);
	planner->track = track;
	planner->track_best = NULL;
}

int
cmd_track(struct call *call)
{
	struct planner *planner = call->planner;
	struct session *session = call->session;
	struct track track = {0};
	fix_array fixes = {0};
	struct network open;
	struct job *job;

	if (!call_has_more(call)) {
		take_track(planner, track);
		return 0;
	}
	ARRAY_PUSH(session->inputs, call_take_path(call));
	if (session_network(session, GRAPH_TACTICAL, &open, call->err) == 0 &&
	    vector_read_track(ARRAY_LAST(session->inputs), map_world(session->map)->georef, &fixes,
			      call->err) == 0) {
		track = track_price(open, &fixes, session->document.settings->journey.depart);
		error_write(call->err, ERROR_INPUT, "%s does not cross this map",
			    path_name(ARRAY_LAST(session->inputs)));
	}
	free(fixes.at);
	if (track.route == NULL)
		return -1;
	take_track(planner, track);
	planner_frame(planner, route_bounds(planner->track.route));
	planner_move_cursor(planner, route_point_cell(planner->track.route->points.at));
	job = job_new(planner, "Finding the best route");
	job->network = open;
	job->run = find_beside_track;
	job->finish = show_track;
	job->request.snap = true;
	job->request.range = INFINITY;
	job->request.budget = budget_none();
	ARRAY_PUSH(job->stops,
		   (struct stop){.cell = route_point_cell(planner->track.route->points.at)});
	ARRAY_PUSH(job->stops, (struct stop){.cell = route_point_cell(
						     &ARRAY_LAST(planner->track.route->points))});
	return job_start(planner, job, call->err);
}
