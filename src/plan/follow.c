/* follow.c - pricing a line that is already drawn: an old leg, or a track. */
#include <stdlib.h>

#include "plan/route.h"

/* Saved positions are rounded to less than this, in cells. */
#define SAME_STATION 1e-3

static bool
is_station(const struct graph *graph, node_id node, const struct station *station, bool end)
{
	int level;

	if (end && !graph->grid.full && node == graph_node_at(graph, station_cell(station)))
		return true;
	return vec_distance(graph_position(graph, node, &level), station->at) < SAME_STATION &&
	       level == station->level;
}

/* Finds the nodes that a route passes, from a given first one. */
static bool
follow(const struct graph *graph, const struct route *route, node_id node, struct trail *trail)
{
	step_array steps = {0};

	trail_clear(trail);
	for (size_t i = 1; node != NO_NODE; i++) {
		const node_id here = node;

		ARRAY_PUSH(trail->nodes, here);
		if (i == route->stations.count)
			break;
		steps_from(graph, here, &steps);
		node = route->stations.count == 2 &&
				       is_station(graph, here, &route->stations.at[1], true)
			       ? here
			       : NO_NODE;
		EACH (step, steps)
			if (step->kind == route->stations.at[i].kind &&
			    is_station(graph, step->to, &route->stations.at[i],
				       i + 1 == route->stations.count))
				node = step->to;
	}
	free(steps.at);
	return node != NO_NODE;
}

struct route *
route_reprice(struct network network, const struct route *route, double depart)
{
	const struct graph *graph = network.graph;
	const struct station *first = route->stations.at;
	const struct cell stops[] = {station_cell(first),
				     station_cell(&ARRAY_LAST(route->stations))};
	struct trail trail = {0};
	struct route *priced = NULL;

	if (follow(graph, route, graph_node_at(graph, stops[0]), &trail) ||
	    follow(graph, route, graph_road_near(graph, first->at, first->level, SAME_STATION),
		   &trail)) {
		for (size_t i = 0; network.clock != NULL && i < route->stations.count; i++) {
			const bool chosen = route->timed && graph->rules->pacing != PACING_FIXED &&
					    i + 1 < route->stations.count;

			/* A wait ends at the same time of day; a step with none starts at once. */
			ARRAY_PUSH(
				trail.departures,
				(struct departure){
					first[i].leave > first[i].arrive ? first[i].leave : 0,
					chosen ? first[i + 1].speed : (float)graph->rules->speed});
		}
		priced = route_price(network, &trail, stops, depart);
		priced->exact = route->exact;
	}
	trail_release(&trail);
	return priced;
}

struct route *
route_from_track(struct network network, const struct polygon *track, double depart)
{
	const struct graph *graph = network.graph;
	struct trail trail = {0};
	struct route *route = NULL;
	struct cell at = {0};

	EACH (point, *track) {
		const struct cell to = cell_under(*point, 0),
				  from = trail.nodes.count > 0 ? at : to;
		const int steps = int_max(abs(to.x - from.x), abs(to.y - from.y));

		for (int i = 0; graph_node_at(graph, to) != NO_NODE && i <= steps; i++) {
			const struct cell cell =
				cell_under(vec_between(cell_centre(from), cell_centre(to),
						       steps > 0 ? (double)i / steps : 1),
					   0);
			const node_id node = graph_node_at(graph, cell);

			if (node != NO_NODE &&
			    (trail.nodes.count == 0 || node != ARRAY_LAST(trail.nodes)))
				ARRAY_PUSH(trail.nodes, node);
			at = cell;
		}
	}
	if (trail.nodes.count > 1)
		route = route_price(network, &trail, (struct cell[]){at, at}, depart);
	trail_release(&trail);
	return route;
}
