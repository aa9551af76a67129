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

/* The node that one of the graph's own steps leads to, if that is at a point of the route. */
static node_id
step_to(const struct graph *graph, const struct route *route, size_t index, node_id here,
	step_array *steps)
{
	const struct route_point *point = &route->points.at[index];
	node_id node = route->points.count == 2 && is_at_point(graph, here, point, true) ? here
											 : NO_NODE;

	steps_from(graph, here, steps);
	EACH (step, *steps)
		if (step->kind == point->kind &&
		    is_at_point(graph, step->to, point, index + 1 == route->points.count))
			node = step->to;
	return node;
}

static node_id
chord_to(const struct graph *graph, struct vec from, const struct route_point *point)
{
	const struct chord chord = {from, route_point_corner(point), point->level};

	return graph->grid.full && point->level < graph->grid.lattice.levels &&
			       !isinf(chord_cost(graph, chord, INFINITY))
		       ? lattice_node(&graph->grid.lattice, cell_under(chord.to, chord.level))
		       : NO_NODE;
}

/* A wait ends at the same time of day; a step with none starts at once. */
static struct departure
departure_at(const struct graph *graph, const struct route *route, size_t index)
{
	const struct route_point *point = &route->points.at[index];
	const bool chosen = route->timed && graph->rules->pacing != PACING_FIXED &&
			    index + 1 < route->points.count;

	return (struct departure){point->leave > point->arrive ? point->leave : 0,
				  chosen ? point[1].speed : (float)graph->rules->speed};
}

/* Finds the nodes that a route passes, from a given first one. */
static bool
follow(struct network network, const struct route *route, node_id node, struct node_path *path)
{
	step_array steps = {0};

	node_path_clear(path);
	for (size_t i = 0; i < route->points.count && node != NO_NODE; i++) {
		const struct route_point *point = &route->points.at[i];
		const bool by_chord = i > 0 && point->role == POINT_AT_CORNER;

		if (i > 0 && point->role == POINT_ON_CHORD)
			continue;
		if (by_chord)
			node = chord_to(network.graph, ARRAY_LAST(path->corners).at, point);
		else if (i > 0)
			node = step_to(network.graph, route, i, node, &steps);
		ARRAY_PUSH(path->nodes, node);
		ARRAY_PUSH(path->corners, (struct corner){route_point_corner(point), by_chord});
		if (network.clock != NULL)
			ARRAY_PUSH(path->departures, departure_at(network.graph, route, i));
	}
	free(steps.at);
	return node != NO_NODE;
}

struct route *
route_reprice(struct network network, const struct route *route, double depart)
{
	const struct graph *graph = network.graph;
	const struct route_point *first = route->points.at;
	const struct stop stops[] = {{.cell = route_point_cell(first)},
				     {.cell = route_point_cell(&ARRAY_LAST(route->points))}};
	struct node_path path = {0};
	struct route *priced = NULL;

	if (follow(network, route, graph_node_at(graph, stops[0].cell), &path) ||
	    follow(network, route, graph_road_near(graph, first->at, first->level, SAME_POINT),
		   &path)) {
		priced = route_price_as_given(network, &path, stops, depart);
		priced->exact = route->exact;
	}
	node_path_release(&path);
	return priced;
}
