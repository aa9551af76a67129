/* field.c - commands that answer for every cell. */
#include "commands/handlers.h"

static void
release_json(void *payload)
{
	json_decref(*(json_t **)payload);
}

static int
find_cells(struct job *job, struct searcher *searcher, struct error *err)
{
	enum { CELL_BYTES = 400 }; /* as JSON, and then as text */
	const struct graph *graph = job->network.graph;
	const bool flows = job->number == SURFACE_HEADINGS;
	struct cost_surface_request request = cost_surface_request_for(
		job->network, job->stops.at, job->stops.count, flows ? BACKWARD : FORWARD);
	struct cost_surface surface;
	int rc;

	request.wants_headings = flows;
	if (stops_settle_apart(graph, job->stops.at, job->stops.count, false, err) < 0 ||
	    cost_surface_find(searcher, &request, &surface, err) < 0)
		return -1;
	rc = memory_check(
		fmin((double)surface.expanded,
		     box_area(graph_grid(graph)->extent) * graph_world(graph)->source->levels) *
			CELL_BYTES,
		"so many cells as JSON", err);
	if (rc < 0)
		error_append(err, "; set range.budget, or use fellway field");
	else
		*(json_t **)job->payload = json_surface(&surface, (enum surface_layer)job->number);
	cost_surface_release(&surface);
	return rc;
}

static int
print_cells(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	planner_show_json(planner, json_incref(*(json_t **)job->payload));
	return 0;
}

int
cmd_reach(struct call *call)
{
	struct job *job = job_new(call->planner, "Finding the field");

	job->number = call->command->argument;
	job->run = find_cells;
	job->finish = print_cells;
	job->payload = memory_new(1, sizeof(json_t *));
	job->release = release_json;
	if (job_take_stops(job, call, 1) == 0 &&
	    (job->number == SURFACE_COSTS ||
	     session_network(call->session, GRAPH_TACTICAL, &job->network, call->err) == 0))
		return job_start(call->planner, job, call->err);
	job_free(job);
	return -1;
}
