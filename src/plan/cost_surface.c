#include "plan/cost_surface.h"

#include <float.h>
#include <stdlib.h>

#include "plan/field_trees.h"
#include "search/query.h"

struct cost_surface_request
cost_surface_request_for(const struct graph *graph, const struct stop *sources, size_t count,
			 enum search_direction direction)
{
	return (struct cost_surface_request){graph,
					     sources,
					     count,
					     direction,
					     graph->rules->range,
					     .budget = graph->rules->budget};
}

static void
flood(struct searcher *searcher, const struct cost_surface_request *request, size_t first,
      size_t count, struct cost_surface *surface)
{
	struct field *field = searcher->fields[FORWARD];

	field_start(field, request->graph,
		    (struct field_setup){
			    .direction = request->direction,
			    .threads = request->graph->world->threads,
			    .range = {cell_centre(request->sources[first].cell), request->range}});
	for (size_t i = first; i < first + count; i++)
		field_add_source(field, request->sources[i].node);
	field_run(field, NO_NODE, surface->most, searcher->progress);
	surface->expanded += field->expanded;
}

static void
take_heading(struct cost_surface *surface, struct field *field, node_id node)
{
	const float heading = field_heading(field, node);

	surface->headings[node] = isnan(heading) ? 0 : (uint8_t)(heading + 1);
}

/* Takes the costs that beat those so far, and can be had in time. */
static void
merge(struct field *field, struct budget budget, bool timed, uint32_t *nearest,
      struct cost_surface *surface)
{
	float *seconds = timed ? field_durations(field) : NULL;

	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + 1)) {
		if (field_cost(field, node) >= field_flip(surface->merged[node]) ||
		    (timed && seconds[node] > budget_limit(budget)))
			continue;
		surface->merged[node] = field->costs[node];
		if (nearest != NULL)
			surface->nearest[node] = *nearest;
		if (surface->headings != NULL)
			take_heading(surface, field, node);
	}
	pages_free(seconds);
}

/* Where each source has a range of its own, each needs a field of its own. */
static void
fill(struct searcher *searcher, const struct cost_surface_request *request, bool apart, bool timed,
     struct cost_surface *surface)
{
	struct field *field = searcher->fields[FORWARD];

	for (uint32_t done = 1; done <= (apart ? request->count : 1); done++) {
		flood(searcher, request, done - 1, apart ? 1 : request->count, surface);
		if (progress_cancelled(searcher->progress))
			return;
		if (surface->merged != NULL)
			merge(field, request->budget, timed,
			      apart && surface->nearest != NULL ? &done : NULL, surface);
	}
	surface->costs = surface->merged != NULL ? surface->merged : field->costs;
	if (surface->nearest != NULL && !apart)
		field_sources(field, request->sources, request->count, surface->nearest);
	for (node_id node = 0; surface->headings != NULL && surface->merged == NULL &&
			       (node = field_next_reached(field, node)) != NO_NODE;
	     node++)
		take_heading(surface, field, node);
}

int
cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		  struct cost_surface *surface, struct error *err)
{
	const struct graph *graph = request->graph;
	const bool apart = request->count > 1 && !isinf(request->range);
	const bool timed = request->budget.of_time && !graph_charges_time(graph);

	*surface = (struct cost_surface){
		graph,
		.most = timed ? FLT_MAX : (float)fmin(budget_limit(request->budget), FLT_MAX)};
	if (graph_check_memory(graph,
			       field_bytes_wanted(searcher->fields[FORWARD], graph) +
				       (double)graph->count *
					       (request->wants_headings +
						(double)sizeof(float) * ((apart || timed) + timed +
									 request->wants_nearest)),
			       "this field", err) < 0)
		return -1;
	if (request->wants_nearest)
		surface->nearest = pages_new(graph->count, sizeof(*surface->nearest));
	if (request->wants_headings)
		surface->headings = pages_new(graph->count, 1);
	if (apart || timed)
		surface->merged = pages_new(graph->count + (size_t)LANE_COUNT, sizeof(float));
	fill(searcher, request, apart, timed, surface);
	if (!progress_cancelled(searcher->progress))
		return 0;
	cost_surface_release(surface);
	return error_cancelled(err);
}

void
cost_surface_release(struct cost_surface *surface)
{
	pages_free(surface->merged);
	pages_free(surface->nearest);
	pages_free(surface->headings);
	*surface = (struct cost_surface){0};
}

static float
cost_of(const struct cost_surface *surface, node_id node)
{
	const float cost = node != NO_NODE ? field_flip(surface->costs[node]) : INFINITY;

	return cost >= 0 && cost <= surface->most ? cost : NAN;
}

INLINE void
copy_body(const float *costs, float most, float *row, int count)
{
	for (int x = 0; x < count; x += LANE_COUNT) {
		const lanes cost = (lanes)((lane_ints)lanes_load(costs + x) ^ FIELD_INFINITY);

		lanes_store(row + x, lanes_pick((cost >= 0) & (cost <= most), cost, lanes_of(NAN)),
			    count - x);
	}
}

DISPATCHED(copy, (const float *costs, float most, float *row, int count), copy_body,
	   (costs, most, row, count))

void
cost_surface_row(const struct cost_surface *surface, int y, int level, enum surface_layer layer,
		 float *row)
{
	const struct graph *graph = surface->graph;
	const struct box extent = graph->grid.extent;

	if (graph->grid.full && layer == SURFACE_COSTS && graph->count == graph->first_road) {
		copy(surface->costs +
			     lattice_node(&graph->grid.lattice, (struct cell){extent.x0, y, level}),
		     surface->most, row, extent.x1 - extent.x0);
		return;
	}
	for (int x = extent.x0; x < extent.x1; x++) {
		const struct cell cell = {x, y, level};
		node_id node = graph_node_at(graph, cell);

		/* A road may reach a cell that nothing else does. */
		if (isnan(cost_of(surface, node)) && graph->count > graph->first_road)
			node = graph_road_near(graph, cell_centre(cell), level, 0.5);
		row[x - extent.x0] = cost_of(surface, node);
		if (layer != SURFACE_COSTS && !isnan(row[x - extent.x0])) {
			const uint32_t value = layer == SURFACE_NEAREST ? surface->nearest[node]
									: surface->headings[node];

			row[x - extent.x0] = value > 0 ? (float)(value - 1) : NAN;
		}
	}
}
