#include "engine/replay.h"

#include <stdlib.h>

#include "search/query.h"

struct replay {
	const struct graph *graph;
	struct field *field;
	struct heuristic heuristic;
	struct stop ends[2];
	double weight, optimum;
	double efforts[2]; /* the nodes that it expands with a weight of 0, and of 1 */
	struct route *route;
};

static void
start(struct replay *replay, double weight, bool stepwise)
{
	route_free(replay->route);
	replay->route = NULL;
	replay->weight = weight;
	replay->heuristic = heuristic_by_distance(replay->graph, replay->ends[1].node, weight);
	field_start(replay->field, replay->graph,
		    (struct field_setup){.range = {cell_centre(replay->ends[0].cell),
						   replay->graph->rules->range},
					 .heuristic = &replay->heuristic,
					 .stepwise = stepwise});
	field_add_source(replay->field, replay->ends[0].node);
}

int
replay_new(const struct graph *graph, struct searcher *searcher,
	   const struct route_request *request, struct replay **out, struct error *err)
{
	struct route_request exact = *request;
	struct route_result best = {0};
	struct replay *replay;

	exact.method = METHOD_AUTO;
	/* Its field also marks each node that it has explored. */
	if (route_find((struct network){.graph = graph}, searcher, &exact, &best, err) < 0 ||
	    graph_check_memory(graph, (double)graph->count * (FIELD_BYTES + 1), "watching", err) <
		    0) {
		route_result_release(&best);
		return -1;
	}
	replay = memory_new(1, sizeof(*replay));
	*replay = (struct replay){graph, field_new(), .ends = {best.stops.at[0], best.stops.at[1]},
				  .optimum = best.routes[0]->totals.cost};
	route_result_release(&best);
	for (int weight = 0; weight <= 1; weight++) {
		start(replay, weight, false);
		if (!field_run(replay->field, replay->ends[1].node, INFINITY, searcher->progress)) {
			replay_free(replay);
			return error_cancelled(err);
		}
		replay->efforts[weight] = (double)replay->field->expanded + 1;
	}
	start(replay, 1, true);
	*out = replay;
	return 0;
}

void
replay_free(struct replay *replay)
{
	if (replay == NULL)
		return;
	field_free(replay->field);
	route_free(replay->route);
	free(replay);
}

void
replay_restart(struct replay *replay, double weight)
{
	start(replay, weight, true);
}

bool
replay_advance(struct replay *replay, size_t nodes)
{
	struct field *field = replay->field;
	const node_id goal = replay->ends[1].node;
	struct node_path path = {0};

	for (const size_t enough = field->expanded + nodes;
	     field->expanded < enough && !field_is_final(field, goal);)
		field_advance(field);
	if (!field_is_final(field, goal))
		return true;
	if (replay->route != NULL || isinf(field_cost(field, goal)))
		return false;
	field_trace(field, goal, &path);
	replay->route = route_price((struct network){.graph = replay->graph}, &path,
				    (struct cell[]){replay->ends[0].cell, replay->ends[1].cell}, 0);
	node_path_release(&path);
	return false;
}

struct replay_state
replay_state(const struct replay *replay)
{
	/* Between the two weights that were tried, the effort falls about geometrically. */
	const double share = fmin(replay->weight, 1);
	struct replay_state state = {replay->weight,
				     replay->optimum,
				     pow(replay->efforts[0], 1 - share) *
					     pow(replay->efforts[1], share),
				     replay->field->expanded,
				     0,
				     replay->route};

	EACH (item, replay->field->queue.heap)
		state.frontier += item->cost == field_cost(replay->field, item->id);
	return state;
}

enum reached
replay_at(const struct replay *replay, struct cell cell)
{
	const node_id node = graph_node_at(replay->graph, cell);

	if (node == NO_NODE || isinf(field_cost(replay->field, node)))
		return UNREACHED;
	return replay->field->explored[node] != 0 ? EXPLORED : ON_FRONTIER;
}

void
replay_visit_frontier(const struct replay *replay, frontier_visitor *visit, void *context)
{
	EACH (item, replay->field->queue.heap) {
		int level;
		const struct vec at = graph_position(replay->graph, item->id, &level);

		if (item->cost == field_cost(replay->field, item->id))
			visit(context, at, level);
	}
}
