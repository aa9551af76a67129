#include "plan/cost_surface.h"

#include <stdlib.h>

#include "search/query.h"

typedef ARRAY(node_id) node_array;

/* Stacks a node's ancestors, nearest first, until one that is known already. */
static node_id
climb(struct field *field, node_id node, const void *known, node_array *stack)
{
	static const uint32_t unknown;

	stack->count = 0;
	for (; node != NO_NODE &&
	       memcmp((const uint32_t *)known + node, &unknown, sizeof(unknown)) == 0;
	     node = field_parent(field, node))
		ARRAY_PUSH(*stack, node);
	return node;
}

static void
find_nearest(struct field *field, const struct cost_surface_request *request, uint32_t *nearest)
{
	node_array stack = {0};

	for (size_t i = request->count; i-- > 0;)
		nearest[request->sources[i].node] = (uint32_t)i + 1;
	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + 1)) {
		const uint32_t source = nearest[climb(field, node, nearest, &stack)];

		EACH (below, stack)
			nearest[*below] = source;
	}
	free(stack.at);
}

float *
field_durations(struct field *field)
{
	const struct graph *graph = field->graph;
	float *seconds = pages_new(graph->count, sizeof(*seconds));
	node_array stack = {0};

	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + 1)) {
		node_id above = climb(field, node, seconds, &stack);

		while (stack.count > 0) {
			const node_id below = stack.at[--stack.count];
			struct step step;

			/* Never quite zero, which stands for unknown. */
			seconds[below] = 1e-6F;
			if (above != NO_NODE && step_between(graph, above, below, &step))
				seconds[below] = seconds[above] +
						 step_seconds(&step, graph->rules->speed);
			above = below;
		}
	}
	free(stack.at);
	return seconds;
}

static void
flood(struct field *field, const struct cost_surface_request *request, size_t first, size_t count,
      struct progress *progress)
{
	field_start(field, request->graph,
		    (struct field_setup){
			    .direction = request->direction,
			    .threads = request->graph->world->threads,
			    .range = {cell_centre(request->sources[first].cell), request->range}});
	for (size_t i = first; i < first + count; i++)
		field_add_source(field, request->sources[i].node);
	field_run(field, NO_NODE, INFINITY, progress);
}

/* Each source has a range of its own, so each needs a field of its own. */
static void
merge_ranges(struct searcher *searcher, const struct cost_surface_request *request,
	     struct cost_surface *surface)
{
	struct field *field = searcher->fields[FORWARD];

	surface->costs = surface->merged = pages_new(request->graph->count + (size_t)LANE_COUNT,
						     sizeof(float));
	for (size_t i = 0; i < request->count; i++) {
		flood(field, request, i, 1, searcher->progress);
		surface->expanded += field->expanded;
		for (node_id node = field_next_reached(field, 0); node != NO_NODE;
		     node = field_next_reached(field, node + 1)) {
			if (field_cost(field, node) >= field_flip(surface->merged[node]))
				continue;
			surface->merged[node] = field->costs[node];
			if (surface->nearest != NULL)
				surface->nearest[node] = (uint32_t)i + 1;
		}
	}
}

int
cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		  struct cost_surface *surface, struct error *err)
{
	const struct graph *graph = request->graph;
	const bool merges = request->count > 1 && !isinf(request->range);
	struct field *field = searcher->fields[FORWARD];

	*surface = (struct cost_surface){.graph = graph};
	if (graph_check_memory(graph,
			       field_bytes_wanted(field, graph) +
				       (double)graph->count * sizeof(float) *
					       (merges + request->wants_nearest),
			       "this field", err) < 0)
		return -1;
	if (request->wants_nearest)
		surface->nearest = pages_new(graph->count, sizeof(*surface->nearest));
	if (merges) {
		merge_ranges(searcher, request, surface);
	} else {
		flood(field, request, 0, request->count, searcher->progress);
		surface->costs = field->costs;
		surface->expanded = field->expanded;
	}
	if (progress_cancelled(searcher->progress)) {
		cost_surface_release(surface);
		return error_cancelled(err);
	}
	if (surface->nearest != NULL && !merges)
		find_nearest(field, request, surface->nearest);
	return 0;
}

void
cost_surface_release(struct cost_surface *surface)
{
	pages_free(surface->merged);
	pages_free(surface->nearest);
	*surface = (struct cost_surface){0};
}

static float
cost_of(const struct cost_surface *surface, node_id node)
{
	const float cost = node != NO_NODE ? field_flip(surface->costs[node]) : INFINITY;

	return cost >= 0 && cost < INFINITY ? cost : NAN;
}

INLINE void
copy_body(const float *costs, float *row, int count)
{
	for (int x = 0; x < count; x += LANE_COUNT) {
		const lanes cost = (lanes)((lane_ints)lanes_load(costs + x) ^ FIELD_INFINITY);

		lanes_store(row + x,
			    lanes_pick((cost >= 0) & (cost < INFINITY), cost, lanes_of(NAN)),
			    count - x);
	}
}

DISPATCHED(copy, (const float *costs, float *row, int count), copy_body, (costs, row, count))

void
cost_surface_row(const struct cost_surface *surface, int y, int level, bool nearest, float *row)
{
	const struct graph *graph = surface->graph;
	const struct box extent = graph->grid.extent;

	if (graph->grid.full && !nearest && graph->count == graph->first_road) {
		copy(surface->costs +
			     lattice_node(&graph->grid.lattice, (struct cell){extent.x0, y, level}),
		     row, extent.x1 - extent.x0);
		return;
	}
	for (int x = extent.x0; x < extent.x1; x++) {
		const struct cell cell = {x, y, level};
		node_id node = graph_node_at(graph, cell);

		/* A road may reach a cell that nothing else does. */
		if (isnan(cost_of(surface, node)) && graph->count > graph->first_road)
			node = graph_road_near(graph, cell_centre(cell), level, 0.5);
		row[x - extent.x0] = cost_of(surface, node);
		if (nearest && !isnan(row[x - extent.x0]))
			row[x - extent.x0] = (float)(surface->nearest[node] - 1);
	}
}
