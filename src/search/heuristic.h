/* heuristic.h - lower bounds on the cost that is left, which turn Dijkstra into A*. */
#ifndef SEARCH_HEURISTIC_H
#define SEARCH_HEURISTIC_H

#include "cost/graph_parts.h"

enum { ACTIVE_LANDMARKS = 4 };

/* By the triangle inequality, sign * (costs[node] - at_goal) is a bound. */
struct landmark_bound {
	const float *costs;
	float sign, at_goal;
};

struct heuristic {
	const struct graph *graph;
	/* Either bearings on landmarks... */
	bool has_landmarks;
	struct landmark_bound landmarks[ACTIVE_LANDMARKS];

	/* ...or distance, times the least that any step charges for it. */
	struct vec goal;
	bool octile;
	float rate; /* for a cell if octile, else for a metre */
};

/* A weight above 1 hurries the search, and may miss the optimum. */
struct heuristic heuristic_by_distance(const struct graph *graph, node_id goal, double weight);

float heuristic_straight(const struct heuristic *heuristic, node_id node);

/* The length of the shortest way over open squares, with eight neighbours. */
INLINE float
octile_distance(float across, float down)
{
	const float a = fabsf(across), b = fabsf(down);

	return (a > b ? a : b) + (float)(M_SQRT2 - 1) * (a > b ? b : a);
}

/* Infinite where the goal cannot be reached. */
INLINE float
heuristic_estimate(const struct heuristic *heuristic, node_id node)
{
	float most = 0;

	if (heuristic->has_landmarks) {
		for (int i = 0; i < ACTIVE_LANDMARKS; i++) {
			const struct landmark_bound *landmark = &heuristic->landmarks[i];
			const float bound = landmark->sign *
					    (landmark->costs[node] - landmark->at_goal);

			most = bound > most ? bound : most;
		}
		return most;
	}
	if (heuristic->octile) {
		const struct cell cell = lattice_cell(&heuristic->graph->grid.lattice, node);

		return heuristic->rate * octile_distance((float)(cell.x + 0.5 - heuristic->goal.x),
							 (float)(cell.y + 0.5 - heuristic->goal.y));
	}
	return heuristic_straight(heuristic, node);
}

#endif
