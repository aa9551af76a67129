#include "plan/cut_off.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

struct wading {
	const struct graph *graph;
	unsigned surfaces; /* a bit for each that may be waded */
	uint8_t *seen;
	ARRAY(node_id) queue;
};

static void
visit(struct wading *wading, node_id node)
{
	if (wading->seen[node] == 0)
		ARRAY_PUSH(wading->queue, node);
	wading->seen[node] = 1;
}

static bool
is_waded(const struct wading *wading, node_id node)
{
	return (wading->surfaces >> wading->graph->world->raster.surface[node] & 1) != 0;
}

static void
visit_neighbours(struct wading *wading, node_id node)
{
	const struct graph *graph = wading->graph;

	EACH_ARC (arc, graph, node, FORWARD)
		visit(wading, arc->to);
	for (int dir = 0; dir < LANE_COUNT && node < graph->first_road; dir++) {
		const node_id next = node + (node_id)graph->grid.offsets[dir];

		if ((graph->moves[node] >> dir & 1) != 0 || is_waded(wading, next) ||
		    (is_waded(wading, node) && graph_block_is_open(graph, next)))
			visit(wading, next);
	}
}

/* A breadth-first search, in which some surfaces are open too. */
static bool
wading_joins(const struct graph *graph, node_id from, node_id to, unsigned surfaces)
{
	struct wading wading = {graph, surfaces, pages_new(graph->count, 1), {0}};
	bool joined;

	visit(&wading, from);
	for (size_t done = 0; done < wading.queue.count && wading.seen[to] == 0; done++)
		visit_neighbours(&wading, wading.queue.at[done]);
	joined = wading.seen[to] != 0;
	pages_free(wading.seen);
	free(wading.queue.at);
	return joined;
}

/* NULL unless water that was only guessed from the heights is in the way. */
static const char *
blame_guess(const struct graph *graph, node_id from, node_id to)
{
	const struct raster *raster = &graph->world->raster;
	const bool sea = raster->sea_cells > 0, lakes = raster->lake_cells > 0;

	if (graph->rules->enters[SURFACE_WATER] ||
	    (!sea && !lakes && world_is_resident(graph->world)))
		return NULL;
	if (!graph->grid.full)
		return ": it is cut off by blocked ground, perhaps by what was taken for water "
		       "(map.sea and map.lakes change that)";
	if (sea && wading_joins(graph, from, to, 1U << SURFACE_SEA))
		return ": it is cut off by low ground that was taken for sea (map.sea=none changes "
		       "that)";
	if (lakes && wading_joins(graph, from, to, 1U << SURFACE_LAKE))
		return ": it is cut off by level ground that was taken for a lake (map.lakes=none "
		       "changes that)";
	if (sea && lakes && wading_joins(graph, from, to, 1U << SURFACE_SEA | 1U << SURFACE_LAKE))
		return ": it is cut off by ground that was taken for sea and a lake (map.sea and "
		       "map.lakes change that)";
	return NULL;
}

const char *
explain_cut_off(const struct graph *graph, const struct stop *from, const struct stop *to,
		double range)
{
	const char *guess;

	if (graph->rules->roads_only && isinf(range))
		return ": no open road joins them; move one, or set roads.only to false";
	guess = graph->rules->roads_only ? NULL : blame_guess(graph, from->node, to->node);
	if (isinf(range))
		return guess != NULL ? guess : ": it is cut off by blocked ground";
	return guess != NULL && graph->grid.full && !wading_joins(graph, from->node, to->node, 0)
		       ? guess
		       : " within range; add a waypoint between";
}
