#include "search/heuristic.h"

static double
straight(const struct graph *graph, struct vec a, struct vec b)
{
	return metric_length(graph->grid.georef->middle, vec_sub(a, b));
}

float
heuristic_straight(const struct heuristic *heuristic, node_id node)
{
	return heuristic->rate * (float)straight(heuristic->graph,
						 graph_nominal_position(heuristic->graph, node),
						 heuristic->goal);
}

/* A road, or a link that costs next to nothing, lowers this for everyone. */
static double
least_straight_rate(const struct graph *graph)
{
	const struct grid *grid = &graph->grid;
	double rate = INFINITY;

	for (int dir = 0; dir < DIR_COUNT; dir++)
		rate = fmin(rate, graph->least_rate * grid->shortest[dir] /
					  straight(graph, grid->origin,
						   grid_centre(grid, direction_offsets[dir])));
	EACH (arc, graph->arcs.all) {
		const double apart = straight(graph, graph_nominal_position(graph, arc->from),
					      graph_nominal_position(graph, arc->to));

		if (apart > 0)
			rate = fmin(rate, price_total(arc->price, NULL) / apart);
	}
	return rate;
}

struct heuristic
heuristic_by_distance(const struct graph *graph, node_id goal, double weight)
{
	const struct grid *grid = &graph->grid;
	const bool octile = grid_is_octile(grid) && graph->arcs.count == 0;
	const double rate = octile ? graph->least_rate * grid->shortest[DIR_E]
				   : least_straight_rate(graph);

	return (struct heuristic){
		.graph = graph,
		.goal = graph_nominal_position(graph, goal),
		.octile = octile,
		.rate = (float)(weight * rate),
	};
}
