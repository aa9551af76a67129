#include "planner/job.h"

#include <stdlib.h>

#include "planner/change.h"
#include "planner/previewing.h"

static int
find_requested(struct job *job, struct searcher *searcher, struct error *err)
{
	return route_find(job->network, searcher, &job->request, &job->result, err);
}

struct job *
job_new(struct planner *planner, const char *title)
{
	struct job *job = memory_new(1, sizeof(*job));

	job->title = title;
	job->run = find_requested;
	job->network = planner->network;
	job->request = route_request_for(planner->network, NULL, 0);
	job->session = &planner->session;
	return job;
}

void
job_free(struct job *job)
{
	if (job == NULL)
		return;
	if (job->release != NULL)
		job->release(job->payload);
	free(job->payload);
	free(job->stops.at);
	route_result_release(&job->result);
	plan_release(&job->plan);
	arena_free(&job->arena);
	free(job);
}

static void
work_on_job(void *context, struct progress *progress)
{
	struct job *job = context;

	job->progress = progress;
	router_watch(job->session->router, progress);
	job->rc = job->run(job, job->searcher, &job->err);
	router_watch(job->session->router, job->session->progress);
}

int
job_start(struct planner *planner, struct job *job, struct error *err)
{
	job->request.stops = job->stops.at;
	job->request.count = job->stops.count;
	planner_quiesce(planner);
	/* What was asked for comes before the preview. */
	if (router_check_memory(planner->session.router, job->network, job->title, err) < 0)
		planner_drop_preview(planner);
	if (job->searcher == NULL)
		job->searcher = router_searcher(planner->session.router);
	planner->job = job;
	planner->task = TASK_JOB;
	planner->task_began = work_now_ms();
	worker_start(planner->worker, work_on_job, job);
	return planner->worker == NULL ? job_finish(planner, err) : 0;
}

struct finishing {
	struct planner *planner;
	struct job *job;
};

static int
finish_as_change(void *context, struct error *err)
{
	const struct finishing *finishing = context;

	return finishing->job->finish(finishing->planner, finishing->job, err);
}

int
job_finish(struct planner *planner, struct error *err)
{
	struct finishing finishing = {planner, planner->job};
	struct job *job = planner->job;
	int rc = job->rc;

	planner->job = NULL;
	planner->task = TASK_NONE;
	if (rc < 0)
		*err = job->err;
	else if (job->change != NULL)
		rc = planner_change(planner, job->change, finish_as_change, &finishing, err);
	else
		rc = job->finish(planner, job, err);
	job_free(job);
	return rc;
}

int
job_take_stops(struct job *job, struct call *call, size_t least)
{
	/* A server may be asked for millions. */
	call->arena = &job->arena;
	while (call_has_more(call) || job->stops.count < (least == 1)) {
		ARRAY_PUSH(job->stops, (struct stop){.name = NULL});
		if (call_take_stop(call, &ARRAY_LAST(job->stops)) < 0)
			return -1;
	}
	if (job->stops.count < least || job->stops.count == 0)
		return call_usage(call);
	if (planner_cover(call->planner, job->stops.at->cell, call->err) < 0)
		return -1;
	job->network = call->planner->network;
	return 0;
}

struct job *
job_for_choice(struct call *call, const char *title)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(call->planner);
	const bool typed = call_has_more(call);
	waypoint_array line = {0};
	struct job *job;
	struct stop to = planner_cursor_stop(planner);
	int last;

	if ((typed && call_take_stop(call, &to) < 0) || call_finish(call) < 0)
		return NULL;
	last = typed ? NO_WAYPOINT : plan_find_at(plan, to.cell);
	if (!typed && (last == 0 || (last == NO_WAYPOINT && plan->finished)))
		last = plan_tip(plan);
	if (last == 0) {
		error_write(call->err, ERROR_INPUT,
			    "there is nowhere to go yet; move the cursor there, or name a point");
		return NULL;
	}
	job = job_new(planner, title);
	job->number = last;
	if (last == NO_WAYPOINT) {
		job->request.depart = plan_departure(plan, plan->anchor, job->network.graph);
		ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
		ARRAY_PUSH(job->stops, to);
		return job;
	}
	plan_line(plan, last, &line);
	EACH (index, line)
		ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[*index]));
	free(line.at);
	return job;
}
