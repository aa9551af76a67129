/* answers.c - commands that write bands, networks and corridors. */
#include <stdlib.h>

#include "base/path.h"
#include "commands/handlers.h"
#include "export/export.h"
#include "export/surface.h"
#include "io/gdal_leave.h"
#include "plan/corridor.h"

/* What a job that writes a file needs. */
struct writing {
	struct export export;
	enum content content;
	struct bands bands;
	struct site_routes sites;
};

static void
release_writing(void *payload)
{
	struct writing *writing = payload;

	bands_release(&writing->bands);
	site_routes_release(&writing->sites);
}

static int
say_written(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	planner_say(planner, "Wrote %s.", path_name(job->name));
	return 0;
}

static struct job *
job_for_file(struct call *call, const char *title, enum content content)
{
	struct job *job = job_new(call->planner, title);
	struct writing *writing = job->payload = memory_new(1, sizeof(*writing));

	job->release = release_writing;
	job->finish = say_written;
	writing->content = content;
	writing->export = (struct export){job->network, .bands = &writing->bands,
					  .sites = &writing->sites,
					  .inputs = session_inputs(call->session, false)};
	return job;
}

/* Takes the job, and the rest of the arguments for its file. rc is how those before were taken. */
static int
start_writing(struct call *call, struct job *job, int rc)
{
	struct writing *writing = job->payload;

	if (rc == 0)
		rc = call_take_output(call, &job->name);
	if (job->name != NULL && writing->content == CONTENT_NETWORK &&
	    !format_holds(job->name, CONTENT_NETWORK))
		writing->content = CONTENT_RASTER;
	if (job->name != NULL && (rc = format_check(job->name, writing->content, call->err)) == 0)
		return job_start(call->planner, job, call->err);
	job_free(job);
	return rc;
}

static int
write_file(struct job *job, struct error *err)
{
	struct writing *writing = job->payload;
	int rc;

	writing->export.points = job->stops;
	writing->export.progress = job->progress;
	rc = export_write(&writing->export, writing->content, job->name, err);
	gdal_leave();
	return rc;
}

static int
write_bands(struct job *job, struct searcher *searcher, struct error *err)
{
	struct writing *writing = job->payload;
	struct cost_surface_request request = cost_surface_request_for(job->network, job->stops.at,
								       1, FORWARD);

	request.depart = job->request.depart;
	if (stops_settle_apart(job->network.graph, job->stops.at, 1, false, err) < 0 ||
	    bands_find(&writing->bands, searcher, request, err) < 0)
		return -1;
	return write_file(job, err);
}

int
cmd_bands(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	const char *list = text_take_word(&call->rest);
	struct job *job;

	if (list == NULL || !call_has_more(call))
		return call_ask(call,
				as_word(&call->session->arena, list != NULL ? list : "1h,2h,4h"));
	job = job_for_file(call, "Finding the bands", CONTENT_BANDS);
	job->run = write_bands;
	job->request.depart = plan_departure(plan, plan->anchor, job->network.graph);
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	return start_writing(
		call, job, bands_parse(&((struct writing *)job->payload)->bands, list, call->err));
}

static int
write_network(struct job *job, struct searcher *searcher, struct error *err)
{
	struct writing *writing = job->payload;

	(void)searcher;
	writing->sites.wants_density = writing->content == CONTENT_RASTER;
	writing->sites.wants_lines = !writing->sites.wants_density;
	if (stops_settle_apart(job->network.graph, job->stops.at, job->stops.count, false, err) <
		    0 ||
	    site_routes_find(&writing->sites, job->network, &job->request, job->progress, err) < 0)
		return -1;
	return write_file(job, err);
}

int
cmd_network(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	const char *kind = text_take_word(&call->rest);
	struct job *job;

	if (plan->waypoints.count < 2)
		return error_set(call->err, "the plan's waypoints are the sites; commit some, or "
					    "import a file of them");
	if (kind == NULL || !call_has_more(call))
		return call_ask(call, as_word(&call->session->arena, kind != NULL ? kind : "tree"));
	job = job_for_file(call, "Joining the sites", CONTENT_NETWORK);
	job->run = write_network;
	EACH (waypoint, plan->waypoints) {
		ARRAY_PUSH(job->stops, waypoint_stop(waypoint));
		ARRAY_LAST(job->stops).name = waypoint_title(waypoint,
							     planner_world(call->planner));
	}
	return start_writing(
		call, job,
		site_routes_parse(&((struct writing *)job->payload)->sites, kind, call->err));
}

static int
write_corridor(struct job *job, struct searcher *searcher, struct error *err)
{
	const struct writing *writing = job->payload;
	struct cost_surface surface;
	int rc;

	if (route_find(job->network, searcher, &job->request, &job->result, err) < 0 ||
	    corridor_find(job->network, searcher, job->result.stops.at, job->result.stops.count,
			  &surface, err) < 0)
		return -1;
	rc = export_surface(&surface, SURFACE_COSTS, job->name, writing->export.inputs, err);
	gdal_leave();
	cost_surface_release(&surface);
	return rc;
}

int
cmd_corridor(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	struct job *job;

	if (plan->waypoints.count < 2)
		return error_set(call->err, "the plan has no legs yet; w commits one");
	job = job_for_file(call, "Finding the corridor", CONTENT_RASTER);
	job->run = write_corridor;
	plan_stops(plan, plan_tip(plan), planner_world(call->planner), &job->stops);
	return start_writing(call, job, 0);
}
