/* replan.c - commands that search a plan's legs again. */
#include <stdlib.h>

#include "commands/handlers.h"

static int
replan_copy(struct job *job, struct searcher *searcher, struct error *err)
{
	return plan_replan(&job->plan, job->network, searcher, &job->arena, err);
}

static int
adopt_plan(struct planner *planner, struct job *job, struct error *err)
{
	struct plan *plan = planner_plan(planner);
	const struct totals was = plan_totals(plan), now = plan_totals(&job->plan);

	(void)err;
	arena_absorb(&planner->session.arena, &job->arena);
	plan_release(plan);
	*plan = job->plan;
	job->plan = (struct plan){0};
	planner_say_difference(planner, "Replanned", &was, &now);
	planner->replanned = planner->session.revisions + 1;
	return 0;
}

static struct job *
job_for_replan(struct call *call)
{
	struct job *job = job_new(call->planner, "Replanning");

	job->run = replan_copy;
	job->finish = adopt_plan;
	job->change = call->command->name;
	job->plan = plan_copy(planner_plan(call->planner));
	return job;
}

static int
adopt_if_cheaper(struct planner *planner, struct job *job, struct error *err)
{
	if (plan_totals(&job->plan).cost < plan_totals(planner_plan(planner)).cost * (1 - 1e-6))
		return adopt_plan(planner, job, err);
	planner_say(planner, "No leg is stale, and none can be bettered.");
	return 0;
}

/* With no leg stale, all are tried: a new road beside a leg does not change what it costs. */
int
cmd_replan(struct call *call)
{
	struct job *job;

	if (call_finish(call) < 0)
		return -1;
	job = job_for_replan(call);
	if (!plan_is_stale(&job->plan)) {
		job->finish = adopt_if_cheaper;
		EACH (waypoint, job->plan.waypoints)
			waypoint->stale = waypoint->leg != NULL &&
					  waypoint->leg->totals.blocked == 0;
	}
	return job_start(call->planner, job, call->err);
}

int
cmd_move_waypoint(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	const char *selected = call->planner->selected_waypoint;
	const bool named = call_has_more(call);
	struct stop stop;
	struct job *job;
	int moved = 0;

	if (call_take_waypoint(call, &moved) < 0 || call_take_stop(call, &stop) < 0 ||
	    call_finish(call) < 0 ||
	    stop_settle(call->planner->network.graph, &stop, false, call->err) < 0)
		return -1;
	if (!named && selected != NULL && plan_find(plan, selected) != NO_WAYPOINT)
		moved = plan_find(plan, selected);
	job = job_for_replan(call);
	job->plan.sample = false;
	job->plan.waypoints.at[moved].cell = stop.cell;
	stop.stay = job->plan.waypoints.at[moved].stay;
	waypoint_pin(&job->plan.waypoints.at[moved], &stop);
	EACH (waypoint, job->plan.waypoints)
		waypoint->stale = waypoint->parent == moved ||
				  waypoint == &job->plan.waypoints.at[moved];
	return job_start(call->planner, job, call->err);
}

static int
adopt_order(struct planner *planner, struct job *job, struct error *err)
{
	struct plan *plan = planner_plan(planner);
	const struct totals was = plan_totals(plan);

	plan->waypoints.count = 1;
	plan->anchor = 0;
	planner_say_difference(planner, "Reordered", &was, &job->result.routes[0]->totals);
	return planner_extend(planner, job->result.routes[0], job->result.stops.at, err);
}

int
cmd_reorder(struct call *call)
{
	static const char *const ends[] = {"open", "keep-end", "round-trip", NULL};
	const struct plan *plan = planner_plan(call->planner);
	const char *word = text_take_word(&call->rest);
	const int end = word != NULL	 ? word_index(ends, word)
			: plan->finished ? TOUR_KEEP_END
					 : TOUR_OPEN;
	struct job *job;

	if (end < 0 || call_has_more(call))
		return call_usage(call);
	if (plan->waypoints.count < 3)
		return error_set(call->err, "there is nothing to reorder; add more waypoints");
	job = job_new(call->planner, "Ordering the stops");
	job->finish = adopt_order;
	job->change = "reorder";
	job->request.reorder = true;
	job->request.end = (enum tour_end)end;
	EACH (waypoint, plan->waypoints)
		if (end != TOUR_KEEP_END || plan->anchor == 0 ||
		    waypoint != &plan->waypoints.at[plan->anchor])
			ARRAY_PUSH(job->stops, waypoint_stop(waypoint));
	if (job->stops.count < plan->waypoints.count)
		ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	return job_start(call->planner, job, call->err);
}
