/* waypoint.c - commands that add, name and remove waypoints. */
#include <stdlib.h>

#include "commands/handlers.h"
#include "plan/warnings.h"

int
cmd_origin(struct call *call)
{
	struct stop stop;

	if (call_take_stop(call, &stop) < 0 ||
	    planner_set_origin(call->planner, stop, call->err) < 0)
		return -1;
	planner_say(call->planner, "The plan begins again here; u brings the old one back.");
	return 0;
}

int
cmd_clear(struct call *call)
{
	planner_clear_plan(call->planner, call->session->document.units.at->cell);
	planner_say(call->planner, "Cleared; u brings it back.");
	return 0;
}

static int
commit_leg(struct planner *planner, struct job *job, struct error *err)
{
	const struct route *leg = job->result.routes[0];
	const struct rules *rules = planner_rules(planner);
	struct plan *plan = planner_plan(planner);
	const char *from = waypoint_title(&plan->waypoints.at[plan->anchor],
					  planner_world(planner));
	struct text hazards = {0};

	if (planner_extend(planner, leg, job->stops.at, err) < 0)
		return -1;
	plan->finished = job->number != 0;
	planner->selected_waypoint = ARRAY_LAST(plan->waypoints).name;
	route_list_hazards(leg, job->network.graph, &hazards);
	if (leg->totals.blocked > 0)
		planner_say(planner, "This leg crosses %s of BLOCKED ground.",
			    measure_length(rules, leg->totals.blocked).text);
	else if (hazards.count > 0)
		planner_say(planner, "Leg %s to %s: %s, %s. Take care: %s; :legs says where.", from,
			    planner->selected_waypoint,
			    measure_length(rules, leg->totals.length).text,
			    measure_time(rules, leg).text, hazards.at);
	else
		planner_say(planner, "Leg %s to %s: %s, %s.%s", from, planner->selected_waypoint,
			    measure_length(rules, leg->totals.length).text,
			    measure_time(rules, leg).text,
			    plan->finished ? " That is the destination." : "");
	text_free(&hazards);
	return 0;
}

/* The preview has found this very leg already, but shows it however many turns it takes. */
static int
take_preview(struct job *job, struct searcher *searcher, struct error *err)
{
	(void)searcher;
	return route_check_budget(job->result.routes[0], job->stops.at, job->request.budget, err);
}

static struct job *
job_for_leg(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(planner);
	struct job *job;
	struct stop stop;
	const char *name;

	if (call_take_stop(call, &stop) < 0)
		return NULL;
	name = call_take_rest(call);
	if (name != NULL && (plan->sample ? name_check(name, call->err)
					  : plan_check_name(plan, name, call->err)) < 0)
		return NULL;
	if (name == NULL)
		name = world_place_at(map_world(call->session->map), stop.cell);
	job = job_new(planner, "Finding the leg");
	job->finish = commit_leg;
	job->change = call->command->name;
	stop.name = name != NULL ? name : stop.name;
	job->number = call->command->argument;
	job->request.depart = plan_departure(plan, plan->anchor, job->network.graph);
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	ARRAY_PUSH(job->stops, stop);
	return job;
}

static int
finish_here(void *planner, struct error *err)
{
	(void)err;
	planner_plan(planner)->finished = !planner_plan(planner)->finished;
	planner_say(planner, planner_plan(planner)->finished ? "That is the destination."
							     : "Planning on from here.");
	return 0;
}

int
cmd_waypoint(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(planner);
	struct preview *preview = &planner->preview;
	struct preview_request asked = {.version = graph_version(planner->network.graph),
					.range = planner_rules(planner)->range};
	struct job *job;

	if (!call_has_more(call) && planner->out == NULL &&
	    cell_equal(planner->cursor, plan->waypoints.at[plan->anchor].cell)) {
		if (plan->anchor == 0 || plan->finished == (call->command->argument != 0))
			return error_set(
				call->err,
				"the next leg starts here; move the cursor to where it should end");
		return planner_change(planner, call->command->name, finish_here, planner,
				      call->err);
	}
	job = job_for_leg(call);
	if (job == NULL)
		return -1;
	asked.from = job->stops.at[0].cell;
	asked.from_offset = job->stops.at[0].offset;
	asked.to = job->stops.at[1].cell;
	asked.depart = job->request.depart;
	if (preview->route != NULL &&
	    vec_distance(stop_position(&job->stops.at[1]), cell_centre(asked.to)) == 0 &&
	    preview_same_route(&asked, &preview->answered) &&
	    !window_is_timed(stop_window(graph_world(planner->network.graph), &job->stops.at[1]))) {
		job->result.routes[job->result.count++] = preview->route;
		job->run = take_preview;
		preview->route = NULL;
		preview->answered.version = 0;
	}
	return job_start(planner, job, call->err);
}

static int
find_breach(struct job *job, struct searcher *searcher, struct error *err)
{
	return route_find_breach(job->network, job->breach, searcher, &job->request, &job->result,
				 err);
}

int
cmd_breach(struct call *call)
{
	struct network breach;
	struct job *job;

	if (session_network(call->session, GRAPH_BREACH, &breach, call->err) < 0 ||
	    (job = job_for_leg(call)) == NULL)
		return -1;
	job->breach = breach;
	job->run = find_breach;
	return job_start(call->planner, job, call->err);
}

int
cmd_anchor(struct call *call)
{
	struct plan *plan = planner_plan(call->planner);
	int anchor;

	if (call_take_waypoint(call, &anchor) < 0)
		return -1;
	plan->anchor = anchor;
	plan->finished = plan->sample = false;
	planner_say(call->planner, "The next leg starts from %s.",
		    plan->waypoints.at[plan->anchor].name);
	return 0;
}

struct naming {
	struct planner *planner;
	int waypoint;
	const char *name;
};

static int
rename_waypoint(void *context, struct error *err)
{
	const struct naming *naming = context;
	struct plan *plan = planner_plan(naming->planner);

	plan->sample = false;
	plan->waypoints.at[naming->waypoint].name = "";
	if (plan_check_name(plan, naming->name, err) < 0)
		return -1;
	naming->planner->selected_waypoint = plan->waypoints.at[naming->waypoint].name =
		naming->name;
	return 0;
}

int
cmd_name(struct call *call)
{
	struct naming naming = {.planner = call->planner};

	if (call_take_waypoint(call, &naming.waypoint) < 0)
		return -1;
	naming.name = call_take_rest(call);
	if (naming.name == NULL)
		return call_ask(
			call,
			as_word(&call->session->arena,
				planner_plan(call->planner)->waypoints.at[naming.waypoint].name));
	return planner_change(call->planner, "name", rename_waypoint, &naming, call->err);
}

struct staying {
	struct planner *planner;
	int waypoint;
	struct stay stay;
};

static int
set_stay(void *context, struct error *err)
{
	const struct staying *staying = context;
	struct plan *plan = planner_plan(staying->planner);
	const double arrival = plan_arrival(plan, staying->waypoint,
					    staying->planner->network.graph),
		     end = stay_end(staying->stay, arrival);
	struct waypoint *waypoint = &plan->waypoints.at[staying->waypoint];

	if (staying->waypoint == 0)
		return error_set(err, "the plan begins there; journey.depart says when you leave");
	plan->sample = false;
	waypoint->stay = staying->stay;
	if (end > arrival)
		planner_say(staying->planner, "At %s from %s until %s.", waypoint->name,
			    label_time(arrival).text, label_time(end).text);
	else
		planner_say(staying->planner, "You reach %s at %s, and go straight on%s.",
			    waypoint->name, label_time(arrival).text,
			    isnan(staying->stay.length) ? "; for the next day, write +1d first"
							: "");
	return 0;
}

int
cmd_stay(struct call *call)
{
	struct staying staying = {.planner = call->planner};
	const char *text;
	int rc;

	if (call_take_waypoint(call, &staying.waypoint) < 0)
		return -1;
	if ((text = call_take_rest(call)) != NULL)
		return stay_parse(text, &staying.stay, call->err) < 0
			       ? -1
			       : planner_change(call->planner, "stay", set_stay, &staying,
						call->err);
	rc = call_ask(call,
		      as_word(&call->session->arena,
			      planner_plan(call->planner)->waypoints.at[staying.waypoint].name));
	if (rc == 0)
		text_add(&call->planner->prompt.choices,
			 "how long, as 45min; when you leave, as 07:30; or none");
	return rc;
}

int
cmd_delete(struct call *call)
{
	struct plan *plan = planner_plan(call->planner);
	int waypoint;

	if (call_take_waypoint(call, &waypoint) < 0)
		return -1;
	planner_say(call->planner, "Deleted %s.", plan->waypoints.at[waypoint].name);
	return plan_delete(plan, waypoint, call->err);
}
