/* cmd_plan.c - commands that make and change plans. */
#include <stdlib.h>

#include "app/command.h"

static struct plan *
active_plan(const struct planner *planner)
{
	return document_plan(&planner->session.document);
}

/* The one named; or at a terminal the one under the cursor, or else the anchor. */
static int
take_waypoint(struct call *call, int *waypoint)
{
	const struct plan *plan = active_plan(call->planner);
	const char *name = strchr(call->command->usage, ' ') != NULL ? text_take_word(&call->rest)
								     : call_take_rest(call);
	struct spelling spelling = {.typed = name};

	if (name == NULL && call->planner->out != NULL)
		return call_usage(call);
	*waypoint = name != NULL ? plan_find(plan, name)
				 : plan_find_at(plan, call->planner->cursor);
	if (*waypoint != NO_WAYPOINT)
		return 0;
	*waypoint = plan->anchor;
	if (name == NULL)
		return 0;
	EACH (other, plan->waypoints)
		spelling_consider(&spelling, other->name);
	return error_set(call->err, "there is no waypoint \"%.60s\"; the nearest name is %s", name,
			 spelling.nearest);
}

static void
begin_again(struct planner *planner, struct cell start)
{
	struct plan *plan = active_plan(planner);
	const char *name = plan->name;

	plan_release(plan);
	*plan = plan_begin(name, start);
}

int
planner_set_origin(struct planner *planner, struct stop stop, struct error *err)
{
	struct session *session = &planner->session;

	if (planner_cover(planner, stop.cell, err) < 0 ||
	    stop_settle(planner->network.graph, &stop, false, err) < 0)
		return -1;
	begin_again(planner, stop.cell);
	session->document.units.at[0] = unit_place(&session->arena, TRAVELLER, NULL, stop.cell);
	planner_move_cursor(planner, stop.cell);
	return 0;
}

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
	begin_again(call->planner, call->session->document.units.at->cell);
	planner_say(call->planner, "Cleared; u brings it back.");
	return 0;
}

int
planner_extend(struct planner *planner, const struct route *route, const struct stop *stops,
	       struct error *err)
{
	struct arena *arena = &planner->session.arena;
	struct plan *plan = active_plan(planner);

	if (plan->waypoints.count + route->arrivals.count > LIMIT_WAYPOINTS)
		return error_set(err, "a plan holds up to %d waypoints; begin another",
				 LIMIT_WAYPOINTS);
	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		const char *name = stops != NULL ? stops[leg + 1].name : NULL;
		const bool usable = name != NULL && plan_check_name(plan, name, err) == 0;

		plan_extend(plan, arena_text(arena, usable ? name : plan_next_name(plan).text),
			    route_leg(arena, route, leg));
	}
	plan->hidden = false;
	return 0;
}

static int
commit_leg(struct planner *planner, struct job *job, struct error *err)
{
	const struct route *leg = job->answer.routes[0];
	const struct rules *rules = planner->network.graph->rules;
	struct plan *plan = active_plan(planner);
	const char *from = plan->waypoints.at[plan->anchor].name;

	if (planner_extend(planner, leg, (struct stop[]){{.name = NULL}, {.name = job->name}},
			   err) < 0)
		return -1;
	plan->finished = job->number != 0;
	planner->selected_waypoint = ARRAY_LAST(plan->waypoints).name;
	if (leg->totals.blocked > 0)
		planner_say(planner, "This leg crosses %s of BLOCKED ground.",
			    label_length(leg->totals.blocked).text);
	else
		planner_say(planner, "Leg %s to %s: %s, %s.%s", from, planner->selected_waypoint,
			    label_length(leg->totals.length).text,
			    estimate_duration(rules, leg->totals.duration).text,
			    plan->finished ? " That is the destination." : "");
	return 0;
}

/* The preview has found this very leg already. */
static int
take_preview(struct job *job, struct searcher *searcher, struct error *err)
{
	(void)job, (void)searcher, (void)err;
	return 0;
}

static struct job *
job_for_leg(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = active_plan(planner);
	struct job *job;
	struct stop stop;
	const char *name;

	if (call_take_stop(call, &stop) < 0)
		return NULL;
	name = call_take_rest(call);
	if (name != NULL && plan_check_name(plan, name, call->err) < 0)
		return NULL;
	EACH (place, call->session->stage.world->features.places)
		if (name == NULL && cell_equal(place->cell, stop.cell))
			name = place->name;
	job = job_new(planner, "Finding the leg");
	job->finish = commit_leg;
	job->change = call->command->name;
	job->name = stop.name = name != NULL ? name : stop.name;
	job->number = call->command->argument;
	job->journey.depart = plan_departure(plan, plan->anchor, call->session->document.settings);
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	ARRAY_PUSH(job->stops, stop);
	return job;
}

static int
finish_here(void *planner, struct error *err)
{
	(void)err;
	active_plan(planner)->finished = !active_plan(planner)->finished;
	planner_say(planner, active_plan(planner)->finished ? "That is the destination."
							    : "Planning on from here.");
	return 0;
}

int
cmd_waypoint(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = active_plan(planner);
	struct preview *preview = &planner->preview;
	struct preview_request asked = {.version = planner->network.graph->version,
					.range = planner->network.graph->rules->range};
	struct job *job;

	if (!call_has_more(call) && planner->out == NULL &&
	    cell_equal(planner->cursor, plan->waypoints.at[plan->anchor].cell)) {
		if (plan->anchor == 0 || plan->finished == (call->command->argument != 0))
			return error_set(
				call->err,
				"the cursor is on the anchor; move it to where the leg should end");
		return planner_change(planner, call->command->name, finish_here, planner,
				      call->err);
	}
	job = job_for_leg(call);
	if (job == NULL)
		return -1;
	asked.from = job->stops.at[0].cell;
	asked.to = job->stops.at[1].cell;
	asked.depart = job->journey.depart;
	if (preview->route != NULL && preview_same_route(&asked, &preview->answered) &&
	    !window_is_timed(stop_window(planner->network.graph->world, &job->stops.at[1]))) {
		job->answer.routes[job->answer.count++] = preview->route;
		job->run = take_preview;
		preview->route = NULL;
		preview->answered.version = 0;
	}
	return job_start(planner, job, call->err);
}

static int
find_breach(struct job *job, struct searcher *searcher, struct error *err)
{
	return journey_breach(job->network, job->breach, searcher, &job->journey, &job->answer,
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
	struct plan *plan = active_plan(call->planner);
	int anchor;

	if (take_waypoint(call, &anchor) < 0)
		return -1;
	plan->anchor = anchor;
	plan->finished = false;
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
	struct plan *plan = active_plan(naming->planner);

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

	if (take_waypoint(call, &naming.waypoint) < 0)
		return -1;
	naming.name = call_take_rest(call);
	if (naming.name == NULL)
		return call_ask(
			call,
			as_word(&call->session->arena,
				active_plan(call->planner)->waypoints.at[naming.waypoint].name));
	return planner_change(call->planner, "name", rename_waypoint, &naming, call->err);
}

int
cmd_delete(struct call *call)
{
	struct plan *plan = active_plan(call->planner);
	int waypoint;

	if (take_waypoint(call, &waypoint) < 0)
		return -1;
	planner_say(call->planner, "Deleted %s.", plan->waypoints.at[waypoint].name);
	return plan_delete(plan, waypoint, call->err);
}

static int
replan_copy(struct job *job, struct searcher *searcher, struct error *err)
{
	return plan_replan(&job->plan, job->network, searcher, &job->arena, err);
}

void
planner_say_difference(struct planner *planner, const char *what, const struct totals *was,
		       const struct totals *now)
{
	const struct rules *rules = planner->network.graph->rules;

	planner_say(planner, "%s: cost %s to %s (%+.1f%%), %s to %s, %s to %s.", what,
		    estimate_cost(rules, was->cost).text, estimate_cost(rules, now->cost).text,
		    was->cost > 0 ? 100 * (now->cost / was->cost - 1) : 0,
		    label_length(was->length).text, label_length(now->length).text,
		    estimate_duration(rules, was->duration).text,
		    estimate_duration(rules, now->duration).text);
}

static int
adopt_plan(struct planner *planner, struct job *job, struct error *err)
{
	struct plan *plan = active_plan(planner);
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
	job->plan = plan_copy(active_plan(call->planner));
	return job;
}

static int
adopt_if_cheaper(struct planner *planner, struct job *job, struct error *err)
{
	if (plan_totals(&job->plan).cost < plan_totals(active_plan(planner)).cost * (1 - 1e-6))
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
	const struct plan *plan = active_plan(call->planner);
	const char *selected = call->planner->selected_waypoint;
	const bool named = call_has_more(call);
	struct stop stop;
	struct job *job;
	int moved = 0;

	if (take_waypoint(call, &moved) < 0 || call_take_stop(call, &stop) < 0 ||
	    call_finish(call) < 0 ||
	    stop_settle(call->planner->network.graph, &stop, false, call->err) < 0)
		return -1;
	if (!named && selected != NULL && plan_find(plan, selected) != NO_WAYPOINT)
		moved = plan_find(plan, selected);
	job = job_for_replan(call);
	job->plan.waypoints.at[moved].cell = stop.cell;
	EACH (waypoint, job->plan.waypoints)
		waypoint->stale = waypoint->parent == moved ||
				  waypoint == &job->plan.waypoints.at[moved];
	return job_start(call->planner, job, call->err);
}

static int
adopt_order(struct planner *planner, struct job *job, struct error *err)
{
	struct plan *plan = active_plan(planner);
	const struct totals was = plan_totals(plan);

	plan->waypoints.count = 1;
	plan->anchor = 0;
	planner_say_difference(planner, "Reordered", &was, &job->answer.routes[0]->totals);
	return planner_extend(planner, job->answer.routes[0], job->answer.stops.at, err);
}

int
cmd_reorder(struct call *call)
{
	static const char *const ends[] = {"open", "keep-end", "round-trip", NULL};
	const struct plan *plan = active_plan(call->planner);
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
	job->journey.reorder = true;
	job->journey.end = (enum tour_end)end;
	EACH (waypoint, plan->waypoints)
		if (end != TOUR_KEEP_END || plan->anchor == 0 ||
		    waypoint != &plan->waypoints.at[plan->anchor])
			ARRAY_PUSH(job->stops, waypoint_stop(waypoint));
	if (job->stops.count < plan->waypoints.count)
		ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	return job_start(call->planner, job, call->err);
}

int
cmd_plan(struct call *call)
{
	struct document *document = &call->session->document;
	const char *name = call_take_rest(call);
	const struct plan *known = name != NULL ? document_find_plan(document, name) : NULL;
	const int most = call->planner->network.graph->rules->plans;

	if (name == NULL)
		return call_usage(call);
	if (known == NULL && name_check(name, call->err) < 0)
		return -1;
	if (known == NULL && (int)document->plans.count >= most)
		return error_set(call->err, "%s can hold only %d plan%s; drop one first",
				 most < LIMIT_PLANS ? "at your skill you" : "a file", most,
				 most > 1 ? "s" : "");
	document->active = known != NULL ? (size_t)(known - document->plans.at)
					 : document->plans.count;
	if (known == NULL)
		ARRAY_PUSH(document->plans, plan_begin(name, document->units.at->cell));
	document_plan(document)->hidden = false;
	planner_say(call->planner, "Plan %s (%zu of %zu).", document_plan(document)->name,
		    document->active + 1, document->plans.count);
	return 0;
}

int
cmd_next_plan(struct call *call)
{
	const struct document *document = &call->session->document;

	if (document->plans.count == 1) {
		prompt_open(&call->planner->prompt, "plan ");
		return 0;
	}
	return planner_command(
		call->planner,
		arena_format(
			&call->session->arena, "plan %s",
			document->plans.at[(document->active + 1) % document->plans.count].name),
		call->err);
}

static struct plan *
take_plan(struct call *call)
{
	const char *name = call_take_rest(call);
	struct plan *plan = name != NULL ? document_find_plan(&call->session->document, name)
					 : active_plan(call->planner);

	if (plan == NULL)
		error_write(call->err, ERROR_INPUT, "there is no plan \"%.60s\"", name);
	return plan;
}

int
cmd_hide(struct call *call)
{
	struct plan *plan = take_plan(call);

	if (plan == NULL)
		return -1;
	plan->hidden = call->command->argument != 0;
	return 0;
}

int
cmd_drop(struct call *call)
{
	struct document *document = &call->session->document;
	struct plan *plan = take_plan(call);
	size_t index;

	if (plan == NULL)
		return -1;
	if (document->plans.count == 1)
		return error_set(call->err, "that is the only plan; clear empties it");
	index = (size_t)(plan - document->plans.at);
	plan_release(plan);
	memmove(plan, plan + 1, (--document->plans.count - index) * sizeof(*plan));
	document->active -= document->active > 0 && document->active >= index;
	return 0;
}

int
cmd_undo(struct call *call)
{
	struct session *session = call->session;
	const bool redo = call->command->argument != 0;
	const char *change = NULL, *more;
	struct error second;
	int done = 0;

	if (call_finish(call) < 0)
		return -1;
	call->planner->playing = false;
	for (; done < call->count && (more = (redo ? history_redo : history_undo)(
					      &session->history, &session->document)) != NULL;
	     done++)
		change = more;
	if (change == NULL)
		return error_set(call->err, "there is nothing to %s", call->command->name);
	planner_say(call->planner, "%s %s.", redo ? "Redid" : "Undid", change);
	if (session_settle(session, call->err) == 0)
		return planner_refresh(call->planner, call->err);
	/* A file that the other state needs may have gone. */
	while (done-- > 0)
		(redo ? history_undo : history_redo)(&session->history, &session->document);
	session_settle(session, &second);
	planner_refresh(call->planner, &second);
	return -1;
}
