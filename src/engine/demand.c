/*
 * demand.c - preparing a graph for its queries, once there are enough of them.
 *
 * It is the ski-rental rule: landmarks or subgoals are made when the queries so far, or in sight,
 * would have repaid them.
 */
#include <stdlib.h>

#include "engine/parts.h"
#include "engine/router.h"
#include "search/subgoals.h"

enum {
	MOST_DEMANDS = 4,
	CELLS_A_JUMP = 100, /* that can be scanned for corners while one jump point is expanded */
};

static void
let_go(struct preparation *preparation)
{
	if (preparation == NULL || --preparation->holders > 0)
		return;
	landmarks_free(preparation->landmarks);
	subgoals_free(preparation->subgoals);
	free(preparation);
}

void
router_hold(struct router *router, struct preparation *preparation)
{
	if (preparation != NULL)
		preparation->holders++;
	let_go(router->held);
	router->held = preparation;
	router->searcher.landmarks = preparation != NULL ? preparation->landmarks : NULL;
	router->searcher.subgoals = preparation != NULL ? preparation->subgoals : NULL;
}

struct demand *
demand_of(struct map *map, const struct graph *graph)
{
	EACH (demand, map->demands)
		if (demand->version == graph->version)
			return demand;
	if (map->demands.count == MOST_DEMANDS) {
		let_go(map->demands.at->preparation);
		ARRAY_DROP(map->demands, 1);
	}
	ARRAY_PUSH(map->demands, (struct demand){.version = graph->version});
	return &ARRAY_LAST(map->demands);
}

void
demand_count(struct demand *demand, size_t queries, size_t expanded)
{
	demand->queries += (double)queries;
	if (demand->preparation != NULL)
		return;
	demand->plain_queries += (double)queries;
	demand->plain_effort += (double)expanded;
}

void
demand_review(struct demand *demand, struct network network, struct cell start, double queries,
	      struct progress *progress)
{
	const struct graph *graph = network.graph;
	const node_id seed = graph_node_at(graph, start);
	struct preparation made = {.holders = 1};
	const double effort = demand->plain_effort / fmax(demand->plain_queries, 1) * queries;

	if (demand->plain_queries < TRIAL_QUERIES || effort <= 1.25 * demand->reviewed_at ||
	    network.clock != NULL || graph->rules->settings->method != METHOD_AUTO ||
	    seed == NO_NODE)
		return;
	demand->reviewed_at = effort;
	made.landmark_count = landmarks_earned(graph, effort);
	if (made.landmark_count >
	    (demand->preparation != NULL ? 2 * demand->preparation->landmark_count : 0))
		made.landmarks = landmarks_new(graph, seed, made.landmark_count,
					       graph->world->threads, progress);
	else if (graph->uniform && demand->preparation == NULL &&
		 effort > graph->count / (double)CELLS_A_JUMP)
		made.subgoals = subgoals_new(graph, seed, effort, progress);
	if (made.landmarks == NULL && made.subgoals == NULL)
		return;
	let_go(demand->preparation);
	demand->preparation = NULL;
	demand->preparation = memory_copy(&made, 1, sizeof(made));
}

void
demands_forget(struct map *map)
{
	EACH (demand, map->demands)
		let_go(demand->preparation);
	map->demands.count = 0;
}
