#include "plan/spread.h"

#include <stdlib.h>

typedef ARRAY(node_id) node_array;

/* Stacks a node's ancestors, nearest first, until one that is known already. */
static node_id
climb(const struct field *field, node_id node, const void *known, node_array *stack)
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
find_nearest(const struct field *field, const struct spread_request *request, uint32_t *nearest)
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
field_durations(const struct field *field)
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
flood(struct field *field, const struct spread_request *request, size_t first, size_t count,
      struct progress *progress)
{
	field_start(field, request->graph,
		    (struct field_setup){
			    .direction = request->direction,
			    .range = {cell_centre(request->sources[first].cell), request->range}});
	for (size_t i = first; i < first + count; i++)
		field_add_source(field, request->sources[i].node);
	field_run(field, NO_NODE, INFINITY, progress);
}

/* Each source has a range of its own, so each needs a field of its own. */
static void
merge_ranges(struct searcher *searcher, const struct spread_request *request, struct spread *spread)
{
	struct field *field = searcher->fields[FORWARD];

	spread->costs = spread->merged = pages_new(request->graph->count + (size_t)LANE_COUNT,
						   sizeof(float));
	for (size_t i = 0; i < request->count; i++) {
		flood(field, request, i, 1, searcher->progress);
		spread->expanded += field->expanded;
		for (node_id node = field_next_reached(field, 0); node != NO_NODE;
		     node = field_next_reached(field, node + 1)) {
			if (field_cost(field, node) >= field_flip(spread->merged[node]))
				continue;
			spread->merged[node] = field->costs[node];
			if (spread->nearest != NULL)
				spread->nearest[node] = (uint32_t)i + 1;
		}
	}
}

void
spread_find(struct searcher *searcher, const struct spread_request *request, struct spread *spread)
{
	struct field *field = searcher->fields[FORWARD];

	*spread = (struct spread){.graph = request->graph};
	if (request->wants_nearest)
		spread->nearest = pages_new(request->graph->count, sizeof(*spread->nearest));
	if (request->count > 1 && !isinf(request->range)) {
		merge_ranges(searcher, request, spread);
		return;
	}
	flood(field, request, 0, request->count, searcher->progress);
	spread->costs = field->costs;
	spread->expanded = field->expanded;
	if (spread->nearest != NULL)
		find_nearest(field, request, spread->nearest);
}

void
spread_release(struct spread *spread)
{
	pages_free(spread->merged);
	pages_free(spread->nearest);
	*spread = (struct spread){0};
}

static float
cost_of(const struct spread *spread, node_id node)
{
	const float cost = node != NO_NODE ? field_flip(spread->costs[node]) : INFINITY;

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
spread_row(const struct spread *spread, int y, int level, bool nearest, float *row)
{
	const struct graph *graph = spread->graph;
	const struct box window = graph->grid.window;

	if (graph->grid.full && !nearest && graph->count == graph->first_road) {
		copy(spread->costs +
			     lattice_node(&graph->grid.lattice, (struct cell){window.x0, y, level}),
		     row, window.x1 - window.x0);
		return;
	}
	for (int x = window.x0; x < window.x1; x++) {
		const struct cell cell = {x, y, level};
		node_id node = graph_node_at(graph, cell);

		/* A road may reach a cell that nothing else does. */
		if (isnan(cost_of(spread, node)) && graph->count > graph->first_road)
			node = graph_road_near(graph, cell_centre(cell), level, 0.5);
		row[x - window.x0] = cost_of(spread, node);
		if (nearest && !isnan(row[x - window.x0]))
			row[x - window.x0] = (float)(spread->nearest[node] - 1);
	}
}
