/* follow.c - pricing a leg again, along the line that it has. */
#include <stdlib.h>

#include "cost/graph_parts.h"
#include "plan/route.h"

/* Saved positions are rounded to less than this, in cells. */
#define SAME_POINT 1e-3

static bool
is_at_point(const struct graph *graph, node_id node, const struct route_point *point, bool end)
{
	int level;

	if (end && !graph->grid.full && node == graph_node_at(graph, route_point_cell(point)))
		return true;
	return vec_distance(graph_position(graph, node, &level), point->at) < SAME_POINT &&
	       level == point->level;
}

/* Finds the nodes that a route passes, from a given first one. */
static bool
follow(const struct graph *graph, const struct route *route, node_id node, struct node_path *path)
{
	step_array steps = {0};

	node_path_clear(path);
	for (size_t i = 1; node != NO_NODE; i++) {
		const node_id here = node;

		ARRAY_PUSH(path->nodes, here);
		if (i == route->points.count)
			break;
		steps_from(graph, here, &steps);
		node = route->points.count == 2 &&
				       is_at_point(graph, here, &route->points.at[1], true)
			       ? here
			       : NO_NODE;
		EACH (step, steps)
			if (step->kind == route->points.at[i].kind &&
			    is_at_point(graph, step->to, &route->points.at[i],
					i + 1 == route->points.count))
				node = step->to;
	}
	free(steps.at);
	return node != NO_NODE;
}

struct route *
route_reprice(struct network network, const struct route *route, double depart)
{
	const struct graph *graph = network.graph;
	const struct route_point *first = route->points.at;
	const struct cell stops[] = {route_point_cell(first),
				     route_point_cell(&ARRAY_LAST(route->points))};
	struct node_path path = {0};
	struct route *priced = NULL;

	if (follow(graph, route, graph_node_at(graph, stops[0]), &path) ||
	    follow(graph, route, graph_road_near(graph, first->at, first->level, SAME_POINT),
		   &path)) {
		for (size_t i = 0; network.clock != NULL && i < route->points.count; i++) {
			const bool chosen = route->timed && graph->rules->pacing != PACING_FIXED &&
					    i + 1 < route->points.count;

			/* A wait ends at the same time of day; a step with none starts at once. */
			ARRAY_PUSH(
				path.departures,
				(struct departure){
					first[i].leave > first[i].arrive ? first[i].leave : 0,
					chosen ? first[i + 1].speed : (float)graph->rules->speed});
		}
		priced = route_price(network, &path, stops, depart);
		priced->exact = route->exact;
	}
	node_path_release(&path);
	return priced;
}
