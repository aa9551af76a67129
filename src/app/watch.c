/* watch.c - the product's own search, a node at a time. */
#include "app/command.h"

enum { FASTEST = 1 << 16 };

void
watch_stop(struct planner *planner)
{
	struct watch *watch = &planner->watch;

	field_free(watch->field);
	route_free(watch->route);
	watch->field = NULL;
	watch->route = NULL;
	if (planner->screen != SCREEN_WATCH)
		return;
	planner->screen = planner->map_screen;
	planner->playing = false;
}

static void
restart(struct planner *planner)
{
	struct watch *watch = &planner->watch;
	const struct graph *graph = planner->network.graph;

	route_free(watch->route);
	watch->route = NULL;
	watch->heuristic = heuristic_by_distance(graph, watch->ends[1].node, watch->weight);
	field_start(watch->field, graph,
		    (struct field_setup){
			    .range = {cell_centre(watch->ends[0].cell), graph->rules->range},
			    .heuristic = &watch->heuristic,
			    .stepwise = true});
	field_add_source(watch->field, watch->ends[0].node);
}

void
watch_advance(struct planner *planner, int nodes)
{
	struct watch *watch = &planner->watch;
	const node_id goal = watch->ends[1].node;
	struct node_path path = {0};

	while (nodes-- > 0 && !field_is_final(watch->field, goal))
		field_advance(watch->field);
	if (!field_is_final(watch->field, goal))
		return;
	planner->playing = false;
	if (watch->route != NULL || isinf(field_cost(watch->field, goal)))
		return;
	field_trace(watch->field, goal, &path);
	watch->route = route_price((struct network){.graph = watch->field->graph}, &path,
				   (struct cell[]){watch->ends[0].cell, watch->ends[1].cell}, 0);
	node_path_release(&path);
}

static int
begin_watching(struct planner *planner, struct job *job, struct error *err)
{
	const struct graph *graph = planner->network.graph;
	struct watch *watch = &planner->watch;

	/* It also marks each node that it has explored. */
	if (graph_check_memory(graph, (double)graph->count * (FIELD_BYTES + 1), "watching", err) <
	    0)
		return -1;
	watch_stop(planner);
	*watch = (struct watch){
		.field = field_new(),
		.weight = 1,
		.speed = (int)exp2(
			round(log2(clamp((double)job->result.expanded / 100, 1, FASTEST)))),
		.ends = {job->result.stops.at[0], job->result.stops.at[1]},
		.optimum = job->result.routes[0]->totals.cost,
	};
	restart(planner);
	planner->screen = SCREEN_WATCH;
	planner->playing = false;
	return 0;
}

int
cmd_watch(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	struct job *job;
	struct stop to;

	if (call_take_stop(call, &to) < 0 || call_finish(call) < 0)
		return -1;
	if (cell_equal(to.cell, plan->waypoints.at[plan->anchor].cell))
		return error_set(call->err, "move the cursor to where the search should end first");
	/* The optimum comes first, to measure a hasty search against. */
	job = job_new(call->planner, "Finding the optimum");
	job->network.clock = NULL;
	job->request.method = METHOD_AUTO;
	job->finish = begin_watching;
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	ARRAY_PUSH(job->stops, to);
	return job_start(call->planner, job, call->err);
}

int
watch_act(struct call *call, enum list_action action, int by)
{
	struct watch *watch = &call->planner->watch;

	if (action == LIST_SELECT) {
		watch->speed = (int)clamp(ldexp(watch->speed, -by), 1, FASTEST);
	} else if (action == LIST_APPLY) {
		watch_advance(call->planner, call->count);
	} else {
		watch->weight = clamp(watch->weight + 0.25 * by, 0, 3);
		restart(call->planner);
	}
	return 0;
}
