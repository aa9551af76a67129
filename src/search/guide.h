/* guide.h - lower bounds on the cost that is left, which turn Dijkstra into A*. */
#ifndef SEARCH_GUIDE_H
#define SEARCH_GUIDE_H

#include "cost/graph.h"

enum { GUIDE_BEARINGS = 4 };

/* By the triangle inequality, sign * (costs[node] - at_goal) is a bound. */
struct bearing {
	const float *costs;
	float sign, at_goal;
};

struct guide {
	const struct graph *graph;
	/* Either bearings on landmarks... */
	bool has_bearings;
	struct bearing bearings[GUIDE_BEARINGS];
	/* ...or distance, times the least that any step charges for it. */
	struct vec goal;
	bool octile;
	float rate; /* for a cell if octile, else for a metre */
};

/* A weight above 1 hurries the search, and may miss the optimum. */
struct guide guide_by_distance(const struct graph *graph, node_id goal, double weight);

float guide_straight(const struct guide *guide, node_id node);

/* The length of the shortest way over open squares, with eight neighbours. */
INLINE float
octile_distance(float across, float down)
{
	const float a = fabsf(across), b = fabsf(down);

	return (a > b ? a : b) + (float)(M_SQRT2 - 1) * (a > b ? b : a);
}

/* Infinite where the goal cannot be reached. */
INLINE float
guide_estimate(const struct guide *guide, node_id node)
{
	float most = 0;

	if (guide->has_bearings) {
		for (int i = 0; i < GUIDE_BEARINGS; i++) {
			const struct bearing *bearing = &guide->bearings[i];
			const float bound = bearing->sign *
					    (bearing->costs[node] - bearing->at_goal);

			most = bound > most ? bound : most;
		}
		return most;
	}
	if (guide->octile) {
		const struct cell cell = lattice_cell(&guide->graph->grid.lattice, node);

		return guide->rate * octile_distance((float)(cell.x + 0.5 - guide->goal.x),
						     (float)(cell.y + 0.5 - guide->goal.y));
	}
	return guide_straight(guide, node);
}

#endif
