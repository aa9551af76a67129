/* compare.c - choosing among routes, and among times to leave. */
#include <stdlib.h>

#include "app/command.h"

enum { MOMENTS = 40 }; /* that the longest route is stepped through in */

/* From the anchor to a point; or with the cursor on a waypoint, the plan that far. */
static struct job *
job_for_choice(struct call *call, const char *title)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(call->planner);
	const bool typed = call_has_more(call);
	waypoint_array line = {0};
	struct job *job;
	struct stop to = {.cell = planner->cursor};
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
		job->request.depart = plan_departure(plan, plan->anchor,
						     call->session->document.settings);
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

static int
show_comparison(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	route_result_release(&planner->comparison.result);
	planner->comparison = (struct comparison){.result = job->result, .last = job->number};
	job->result = (struct route_result){0};
	planner->screen = SCREEN_COMPARE;
	planner->playing = false;
	return 0;
}

int
cmd_compare(struct call *call)
{
	struct job *job = job_for_choice(call, "Comparing routes");

	if (job == NULL)
		return -1;
	job->request.alternatives = COMPARED_ROUTES;
	job->finish = show_comparison;
	return job_start(call->planner, job, call->err);
}

bool
compare_shift(struct comparison *comparison, int by)
{
	double longest = 0;

	for (size_t i = 0; i < comparison->result.count; i++)
		longest = fmax(longest, comparison->result.routes[i]->totals.duration);
	comparison->moment = clamp(comparison->moment + by * longest / MOMENTS, 0, longest);
	return comparison->moment < longest;
}

static int
commit_choice(void *context, struct error *err)
{
	struct planner *planner = context;
	const struct comparison *comparison = &planner->comparison;
	const struct route *route = comparison->result.routes[comparison->selected];
	struct plan *plan = planner_plan(planner);
	size_t leg = route->arrivals.count;

	planner_say(planner, "Committed route %zu (%s).", comparison->selected + 1, route->label);
	if (comparison->last == NO_WAYPOINT)
		return planner_extend(planner, route, comparison->result.stops.at, err);
	for (int at = comparison->last; leg-- > 0; at = plan->waypoints.at[at].parent)
		plan->waypoints.at[at].leg = route_leg(&planner->session.arena, route, leg);
	return 0;
}

int
compare_act(struct call *call, enum list_action action, int by)
{
	struct comparison *comparison = &call->planner->comparison;

	if (action == LIST_SELECT)
		comparison->selected = (size_t)int_clamp((int)comparison->selected + by, 0,
							 (int)comparison->result.count - 1);
	else if (action == LIST_ADJUST)
		compare_shift(comparison, by);
	if (action != LIST_APPLY)
		return 0;
	call->planner->playing = false;
	return planner_change(call->planner, "compare", commit_choice, call->planner, call->err);
}

static int
run_sweep(struct job *job, struct searcher *searcher, struct error *err)
{
	return route_sweep(job->network, searcher, &job->request, &job->sweep, err);
}

static int
show_sweep(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	planner->sweep = job->sweep;
	planner->swept = job->sweep.best;
	planner->screen = SCREEN_SWEEP;
	planner->playing = false;
	return 0;
}

int
cmd_sweep(struct call *call)
{
	struct job *job = job_for_choice(call, "Trying every half hour");

	if (job == NULL)
		return -1;
	job->run = run_sweep;
	job->finish = show_sweep;
	return job_start(call->planner, job, call->err);
}

int
sweep_act(struct call *call, enum list_action action, int by)
{
	struct planner *planner = call->planner;
	const struct label time = label_time(sweep_time(planner->swept));

	planner->swept = int_clamp(planner->swept + by, 0, SWEEP_TIMES - 1);
	if (action != LIST_APPLY)
		return 0;
	if (planner_command(planner,
			    arena_format(&call->session->arena, "set journey.depart %s", time.text),
			    call->err) < 0)
		return -1;
	planner_say(planner, "Leaving at %s; r replans for it.", time.text);
	return 0;
}
