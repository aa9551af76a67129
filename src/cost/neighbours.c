/* neighbours.c - the steps out of a node, whether between blocks or along arcs. */
#include "cost/graph_parts.h"
#include "cost/step.h"

void
steps_from(const struct graph *graph, node_id from, step_array *steps)
{
	steps_around(graph, from, steps);
	EACH_ARC (arc, graph, from, FORWARD)
		ARRAY_PUSH(*steps, step_of_arc(graph, arc));
}

bool
step_between(const struct graph *graph, node_id from, node_id to, struct step *step)
{
	const int dir = grid_direction(&graph->grid, graph_moves(graph, from), from, to);
	bool found = dir >= 0;

	if (found)
		*step = step_along(graph, from, dir);
	EACH_ARC (arc, graph, from, FORWARD) {
		if (arc->to == to && (!found || price_total(arc->price, NULL) < step_total(step))) {
			*step = step_of_arc(graph, arc);
			found = true;
		}
	}
	return found;
}
