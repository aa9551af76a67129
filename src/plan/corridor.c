#include "plan/corridor.h"

#include <float.h>

#include "search/query.h"

/* Lowers each node's detour to this leg's, and returns the leg's cost. */
static double
add_leg(struct searcher *searcher, const struct stop *ends, struct cost_surface *surface)
{
	const struct graph *graph = surface->graph;
	const struct query query = {
		graph,		 ends[0].node,
		ends[1].node,	 {cell_centre(ends[0].cell), graph->rules->range},
		METHOD_DIJKSTRA, NULL};
	struct field *const *fields = searcher->fields;
	float best;

	if (!query_flood(searcher, &query, FORWARD, NO_NODE, INFINITY) ||
	    !query_flood(searcher, &query, BACKWARD, NO_NODE, INFINITY))
		return 0;
	best = field_cost(fields[FORWARD], query.to);
	for (node_id node = 0; node < graph->count; node++) {
		const float detour = field_cost(fields[FORWARD], node) +
				     field_cost(fields[BACKWARD], node) - best;

		if (detour < field_flip(surface->merged[node]))
			surface->merged[node] = field_flip(fmaxf(0, detour));
	}
	return best;
}

int
corridor_find(struct network network, struct searcher *searcher, const struct stop *stops,
	      size_t count, struct cost_surface *surface, struct error *err)
{
	const struct graph *graph = network.graph;
	double best = 0;

	if (network.clock != NULL && !network.clock->only_windows)
		return error_set(
			err, "a corridor needs costs that do not change with the time; turn off "
			     "timed zones, weather and journey.day_night, and fix journey.speed");
	if (graph_check_memory(graph,
			       searcher_bytes_wanted(searcher, graph) +
				       (double)graph->count * sizeof(float),
			       "this corridor", err) < 0)
		return -1;
	*surface = (struct cost_surface){graph, .most = FLT_MAX};
	surface->costs = surface->merged = pages_new(graph->count + (size_t)LANE_COUNT,
						     sizeof(float));
	searcher->threads = graph->world->threads;
	for (size_t leg = 0; leg + 1 < count; leg++)
		best += add_leg(searcher, stops + leg, surface);
	for (node_id node = 0; node < graph->count && isnormal(best); node++)
		surface->merged[node] =
			field_flip((float)(field_flip(surface->merged[node]) / best));
	if (isnormal(best) && !progress_cancelled(searcher->progress))
		return 0;
	cost_surface_release(surface);
	return progress_cancelled(searcher->progress)
		       ? error_cancelled(err)
		       : error_set(err, "a corridor needs an open route that costs something; "
					"choose other points");
}
