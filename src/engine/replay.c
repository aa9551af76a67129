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
	struct node_path buoys; /* the goal alone, unless it goes by regions */
	size_t passed,
		earlier_nodes; /* of the buoys; and what the stretches before this expanded */
	struct node_path sailed;
	struct route *route;
};

static node_id
aim_of(const struct replay *replay)
{
	return replay->buoys.nodes
		.at[replay->passed + stretch_aim(replay->buoys.nodes.count - replay->passed)];
}

static void
start_stretch(struct replay *replay, bool stepwise)
{
	replay->heuristic = heuristic_by_distance(replay->graph, aim_of(replay), replay->weight);
	field_start(replay->field, replay->graph,
		    (struct field_setup){.range = {cell_centre(replay->ends[0].cell),
						   replay->graph->rules->range},
					 .heuristic = &replay->heuristic,
					 .stepwise = stepwise});
	field_add_source(replay->field, ARRAY_LAST(replay->sailed.nodes));
}

static void
start(struct replay *replay, double weight, bool stepwise)
{
	route_free(replay->route);
	replay->route = NULL;
	replay->weight = weight;
	replay->passed = replay->earlier_nodes = 0;
	node_path_clear(&replay->sailed);
	ARRAY_PUSH(replay->sailed.nodes, replay->ends[0].node);
	start_stretch(replay, stepwise);
}

/* Once its aim has been reached. Returns whether another stretch has begun. */
static bool
finish_stretch(struct replay *replay)
{
	const size_t left = replay->buoys.nodes.count - replay->passed,
		     first = --replay->sailed.nodes.count;

	field_trace(replay->field, aim_of(replay), &replay->sailed);
	replay->sailed.nodes.count = first + 1 +
				     stretch_steps(replay->sailed.nodes.count - first - 1, left);
	if (left == 1)
		return false;
	replay->passed++;
	replay->earlier_nodes += replay->field->expanded;
	start_stretch(replay, replay->field->setup.stepwise);
	return true;
}

static void
lay_buoys(struct replay *replay, struct searcher *searcher)
{
	const struct rules *rules = replay->graph->rules;

	if (rules->settings->method == METHOD_REGIONS && isinf(rules->range)) {
		regions_follow(searcher->regions, replay->graph);
		regions_lay_buoys(searcher->regions, replay->ends[0].node, replay->ends[1].node,
				  &replay->buoys, &searcher->expanded);
	}
	if (replay->buoys.nodes.count == 0)
		ARRAY_PUSH(replay->buoys.nodes, replay->ends[1].node);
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
	lay_buoys(replay, searcher);
	for (int weight = 0; weight <= 1; weight++) {
		start(replay, weight, false);
		do {
			if (!field_run(replay->field, aim_of(replay), INFINITY,
				       searcher->progress)) {
				replay_free(replay);
				return error_cancelled(err);
			}
		} while (finish_stretch(replay));
		replay->efforts[weight] =
			(double)(replay->earlier_nodes + replay->field->expanded) + 1;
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
	node_path_release(&replay->buoys);
	node_path_release(&replay->sailed);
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
	const node_id goal = aim_of(replay);

	for (const size_t enough = field->expanded + nodes;
	     field->expanded < enough && !field_is_final(field, goal);)
		field_advance(field);
	if (!field_is_final(field, goal))
		return true;
	if (replay->route != NULL || isinf(field_cost(field, goal)))
		return false;
	if (finish_stretch(replay))
		return true;
	replay->route = route_price((struct network){.graph = replay->graph}, &replay->sailed,
				    replay->ends, 0);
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
				     replay->earlier_nodes + replay->field->expanded,
				     0,
				     replay->passed + 1,
				     replay->buoys.nodes.count,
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
replay_visit_frontier(const struct replay *replay, place_visitor *visit, void *context)
{
	EACH (item, replay->field->queue.heap) {
		int level;
		const struct vec at = graph_position(replay->graph, item->id, &level);

		if (item->cost == field_cost(replay->field, item->id))
			visit(context, at, level);
	}
}

static void
visit_nodes(const struct replay *replay, const struct node_path *path, size_t first,
	    place_visitor *visit, void *context)
{
	for (size_t i = first; i < path->nodes.count; i++) {
		int level;
		const struct vec at = graph_position(replay->graph, path->nodes.at[i], &level);

		visit(context, at, level);
	}
}

void
replay_visit_sailed(const struct replay *replay, place_visitor *visit, void *context)
{
	visit_nodes(replay, &replay->sailed, 0, visit, context);
}

void
replay_visit_buoys(const struct replay *replay, place_visitor *visit, void *context)
{
	visit_nodes(replay, &replay->buoys, replay->passed, visit, context);
}
