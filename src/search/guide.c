#include "search/guide.h"

static double
straight(const struct graph *graph, struct vec a, struct vec b)
{
	return metric_length(graph->grid.ground->middle, vec_sub(a, b));
}

float
guide_straight(const struct guide *guide, node_id node)
{
	return guide->rate * (float)straight(guide->graph,
					     graph_nominal_position(guide->graph, node),
					     guide->goal);
}

/* A road, or a link that costs next to nothing, lowers this for everyone. */
static double
least_straight_rate(const struct graph *graph)
{
	const struct grid *grid = &graph->grid;
	double rate = INFINITY;

	for (int lane = 0; lane < LANE_LIMIT; lane++)
		rate = fmin(rate, graph->least_rate * grid->shortest[lane] /
					  straight(graph, grid->origin,
						   grid_centre(grid, lane_offsets[lane])));
	EACH (arc, graph->arcs.all) {
		const double apart = straight(graph, graph_nominal_position(graph, arc->step.from),
					      graph_nominal_position(graph, arc->step.to));

		if (apart > 0)
			rate = fmin(rate, step_total(graph, &arc->step) / apart);
	}
	return rate;
}

struct guide
guide_by_distance(const struct graph *graph, node_id goal, double weight)
{
	const struct grid *grid = &graph->grid;
	const bool octile = grid_is_octile(grid) && graph->arcs.all.count == 0;
	const double rate = octile ? graph->least_rate * grid->shortest[LANE_E]
				   : least_straight_rate(graph);

	return (struct guide){
		.graph = graph,
		.goal = graph_nominal_position(graph, goal),
		.octile = octile,
		.rate = (float)(weight * rate),
	};
}
