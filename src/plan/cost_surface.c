#include "plan/cost_surface.h"

#include <float.h>
#include <stdlib.h>

#include "plan/field_trees.h"
#include "search/query.h"
#include "search/timed_field.h"

struct time_graph {
	struct rules rules;
	struct graph *graph;
};

struct cost_surface_request
cost_surface_request_for(struct network network, const struct stop *sources, size_t count,
			 enum search_direction direction)
{
	const struct rules *rules = network.graph->rules;

	return (struct cost_surface_request){network,
					     sources,
					     count,
					     direction,
					     rules->range,
					     .budget = rules->budget,
					     .depart = rules->settings->journey.depart};
}

static bool
needs_clock(const struct cost_surface_request *request)
{
	const struct clock *clock = request->network.clock;

	if (clock == NULL || clock->only_windows)
		return false;
	return !request->of_time || clock->closures.count > 0 || clock->weather.cyclone.enabled ||
	       clock->graph->rules->pacing != PACING_FIXED;
}

bool
cost_surface_lacks_clock(const struct cost_surface_request *request)
{
	return needs_clock(request) && (request->direction == BACKWARD || request->wants_headings);
}

static void
flood(struct searcher *searcher, const struct cost_surface_request *request, size_t first,
      size_t count, struct cost_surface *surface)
{
	struct field *field = searcher->fields[FORWARD];

	field_start(field, surface->graph,
		    (struct field_setup){
			    .direction = request->direction,
			    .threads = surface->graph->world->threads,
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
merge(struct field *field, struct budget budget, bool timed, const uint32_t *nearest,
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

static void
merge_timed(const struct timed_reach *reached, struct budget budget, size_t first,
	    struct cost_surface *surface)
{
	for (node_id node = 0; node < surface->graph->count; node++) {
		if (field_flip(reached[node].cost) >= field_flip(surface->merged[node]) ||
		    (budget.of_time && reached[node].seconds > budget_limit(budget)))
			continue;
		surface->merged[node] = reached[node].cost;
		if (surface->nearest != NULL)
			surface->nearest[node] = (uint32_t)first + reached[node].source + 1;
	}
}

/* Likewise, and one for each speed that might be kept throughout. */
static void
fill_by_clock(struct searcher *searcher, const struct cost_surface_request *request, bool apart,
	      struct cost_surface *surface)
{
	const struct rules *rules = surface->graph->rules;
	const int options = speed_options_for(rules).options;
	const size_t expanded = searcher->expanded;
	node_id *nodes = memory_new(request->count, sizeof(*nodes));

	for (size_t i = 0; i < request->count; i++)
		nodes[i] = request->sources[i].node;
	for (size_t first = 0; first < (apart ? request->count : 1); first++) {
		for (int option = request->of_time ? options - 1 : 0; option < options; option++) {
			struct timed_reach *reached = timed_field_find(
				searcher,
				&(struct timed_field_request){
					request->network.clock,
					nodes + first,
					apart ? 1 : request->count,
					{cell_centre(request->sources[first].cell), request->range},
					request->depart,
					rules->settings->journey.max_wait,
					surface->most,
					request->of_time,
					option});

			merge_timed(reached, request->budget, first, surface);
			pages_free(reached);
		}
	}
	surface->costs = surface->merged;
	surface->expanded = searcher->expanded - expanded;
	free(nodes);
}

/* Its nodes are the same. */
static int
turn_to_time(struct cost_surface *surface, struct progress *progress, struct error *err)
{
	const struct graph *graph = surface->graph;
	struct time_graph *own = surface->own = memory_new(1, sizeof(*own));

	rules_for_time(&own->rules, graph->rules);
	if (graph_new(graph->world, &own->rules, graph->kind, progress, &own->graph, err) < 0)
		return -1;
	surface->graph = own->graph;
	return 0;
}

static int
find(struct searcher *searcher, const struct cost_surface_request *request,
     struct cost_surface *surface, struct error *err)
{
	const struct graph *graph = request->network.graph;
	const bool apart = request->count > 1 && !isinf(request->range);
	const bool by_clock = needs_clock(request) && !cost_surface_lacks_clock(request);
	const bool timed = request->budget.of_time && !request->of_time &&
			   (by_clock || !graph_charges_time(graph));
	const size_t bytes = request->wants_headings + by_clock * sizeof(struct timed_reach) +
			     sizeof(float) * (size_t)((apart || timed || by_clock) + timed +
						      request->wants_nearest);

	surface->most = timed ? FLT_MAX : (float)fmin(budget_limit(request->budget), FLT_MAX);
	if (request->of_time && !by_clock && !graph_charges_time(graph) &&
	    turn_to_time(surface, searcher->progress, err) < 0)
		return -1;
	if (graph_check_memory(graph,
			       field_bytes_wanted(searcher->fields[FORWARD], graph) +
				       (double)graph->count * (double)bytes,
			       "this field", err) < 0)
		return -1;
	if (request->wants_nearest)
		surface->nearest = pages_new(graph->count, sizeof(*surface->nearest));
	if (request->wants_headings)
		surface->headings = pages_new(graph->count, 1);
	if (apart || timed || by_clock)
		surface->merged = pages_new(graph->count + (size_t)LANE_COUNT, sizeof(float));
	if (by_clock)
		fill_by_clock(searcher, request, apart, surface);
	else
		fill(searcher, request, apart, timed, surface);
	return progress_cancelled(searcher->progress) ? error_cancelled(err) : 0;
}

int
cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		  struct cost_surface *surface, struct error *err)
{
	*surface = (struct cost_surface){.graph = request->network.graph};
	if (find(searcher, request, surface, err) == 0)
		return 0;
	cost_surface_release(surface);
	return -1;
}

void
cost_surface_release(struct cost_surface *surface)
{
	if (surface->own != NULL)
		graph_free(surface->own->graph);
	free(surface->own);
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

struct box
cost_surface_bounds(const struct cost_surface *surface)
{
	const struct graph *graph = surface->graph;
	struct box bounds = {0};

	for (node_id node = 0; node < graph->count; node++) {
		struct cell cell;
		int level;

		if (isnan(cost_of(surface, node)))
			continue;
		cell = cell_under(graph_position(graph, node, &level), 0);
		if (!box_holds(bounds, cell.x, cell.y))
			bounds = box_union(bounds, box_spanning(cell, cell));
	}
	return box_is_empty(bounds)
		       ? bounds
		       : box_overlap(box_grow(bounds, 1 + (int)ceil(graph->grid.stride)),
				     graph->grid.extent);
}

void
cost_surface_span(const struct cost_surface *surface, struct cell first, int count,
		  enum surface_layer layer, float *row)
{
	const struct graph *graph = surface->graph;

	if (graph->grid.full && layer == SURFACE_COSTS && graph->count == graph->first_road) {
		copy(surface->costs + lattice_node(&graph->grid.lattice, first), surface->most, row,
		     count);
		return;
	}
	for (int i = 0; i < count; i++) {
		const struct cell cell = {first.x + i, first.y, first.level};
		node_id node = graph_node_at(graph, cell);

		/* A road may reach a cell that nothing else does. */
		if (isnan(cost_of(surface, node)) && graph->count > graph->first_road)
			node = graph_road_near(graph, cell_centre(cell), cell.level, 0.5);
		row[i] = cost_of(surface, node);
		if (layer != SURFACE_COSTS && !isnan(row[i])) {
			const uint32_t value = layer == SURFACE_NEAREST ? surface->nearest[node]
									: surface->headings[node];

			row[i] = value > 0 ? (float)(value - 1) : NAN;
		}
	}
}

void
cost_surface_row(const struct cost_surface *surface, int y, int level, enum surface_layer layer,
		 float *row)
{
	const struct box extent = surface->graph->grid.extent;

	cost_surface_span(surface, (struct cell){extent.x0, y, level}, extent.x1 - extent.x0, layer,
			  row);
}
