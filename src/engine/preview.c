#include "engine/preview.h"

#include <stdlib.h>

#include "plan/cost_surface.h"
#include "plan/field_trees.h"
#include "search/query.h"
#include "search/shorten_free_runs.h"

void
shading_release(struct shading *shading)
{
	pages_free(shading->values);
	pages_free(shading->nexts);
	pages_free(shading->reached);
	*shading = (struct shading){0};
}

void
previewer_init(struct previewer *previewer)
{
	*previewer = (struct previewer){.searcher = memory_new(1, sizeof(struct searcher)),
					.timed = memory_new(1, sizeof(struct searcher))};
	searcher_init(previewer->searcher);
	searcher_init(previewer->timed);
}

void
previewer_release(struct previewer *previewer)
{
	if (previewer->searcher == NULL)
		return;
	searcher_release(previewer->searcher);
	searcher_release(previewer->timed);
	free(previewer->searcher);
	free(previewer->timed);
	route_free(previewer->route);
	shading_release(&previewer->shading);
}

static bool
same_start(const struct preview_request *a, const struct preview_request *b)
{
	return a->steered == b->steered && cell_equal(a->from, b->from) &&
	       vec_distance(a->from_offset, b->from_offset) == 0 && a->range == b->range;
}

bool
preview_same_field(const struct preview_request *a, const struct preview_request *b)
{
	return a->version == b->version && same_start(a, b);
}

bool
preview_same_route(const struct preview_request *a, const struct preview_request *b)
{
	return preview_same_field(a, b) && cell_equal(a->to, b->to) && a->depart == b->depart;
}

bool
preview_same_shading(const struct preview_request *a, const struct preview_request *b)
{
	return preview_same_field(a, b) && a->shade == b->shade &&
	       (a->shade != SHADE_TIME || a->depart == b->depart) &&
	       a->budget.most == b->budget.most && a->budget.of_time == b->budget.of_time &&
	       (a->shade < SHADE_CORRIDOR || cell_equal(a->to, b->to));
}

/* Starts the field, unless the one in hand will do, or can be mended. */
static int
begin_field(struct previewer *previewer, struct stop *from, struct error *err)
{
	const struct preview_request *request = &previewer->request;
	struct field *field = previewer->searcher->fields[FORWARD];

	*from = (struct stop){
		.cell = request->from, .offset = request->from_offset, .name = request->from_name};
	if (stop_settle(request->network.graph, from, false, err) < 0 ||
	    graph_check_memory(request->network.graph,
			       field_bytes_wanted(field, request->network.graph), "the preview",
			       err) < 0)
		return -1;
	if (!preview_same_field(request, &previewer->flooded) &&
	    !(same_start(request, &previewer->flooded) && field->sources.count == 1 &&
	      *field->sources.at == from->node && field_mend(field, request->network.graph))) {
		field_start(
			field, request->network.graph,
			(struct field_setup){.range = {cell_centre(from->cell), request->range},
					     .surcharge = request->network.surcharge,
					     .threads = request->network.graph->world->threads});
		field_add_source(field, from->node);
	}
	previewer->flooded = *request;
	return 0;
}

/* Where the field cannot answer, the same search that would commit the leg does. */
static struct route *
search_afresh(struct previewer *previewer, const struct stop *ends, struct progress *progress)
{
	const struct preview_request *asked = &previewer->request;
	struct route_request request = route_request_for(asked->network, ends, 2);
	struct route_result result = {0};
	struct route *route = NULL;

	request.range = asked->range;
	request.budget = budget_none();
	request.depart = asked->depart;
	previewer->timed->progress = progress;
	if (route_find(asked->network, previewer->timed, &request, &result, &previewer->why_not) ==
	    0) {
		route = result.routes[0];
		result.count = 0;
	}
	route_result_release(&result);
	return route;
}

static struct route *
find_route(struct previewer *previewer, struct progress *progress)
{
	const struct preview_request *request = &previewer->request;
	struct field *field = previewer->searcher->fields[FORWARD];
	struct stop ends[] = {{.name = NULL}, {.cell = request->to, .name = "the cursor"}};
	struct node_path path = {0};
	struct route *route;

	if (begin_field(previewer, &ends[0], &previewer->why_not) < 0 ||
	    stop_settle(request->network.graph, &ends[1], false, &previewer->why_not) < 0)
		return NULL;
	if (request->network.clock != NULL || !field_in_range(field, ends[1].node) ||
	    (!isinf(request->range) &&
	     !disc_holds(field->setup.range, request->network.graph->grid.georef,
			 cell_centre(ends[1].cell))))
		return search_afresh(previewer, ends, progress);
	if (!field_run(field, ends[1].node, INFINITY, progress))
		return NULL;
	if (isinf(field_cost(field, ends[1].node)) && field->graph->rules->roads_only)
		return search_afresh(previewer, ends, progress);
	if (isinf(field_cost(field, ends[1].node))) {
		error_write(&previewer->why_not, ERROR_CUT_OFF,
			    "the cursor is cut off by blocked ground%s",
			    isinf(request->range) ? "" : ", within the range");
		return NULL;
	}
	field_trace(field, ends[1].node, &path);
	shorten_free_runs(field->graph, field->setup.range, &path);
	route = route_price(request->network, &path, ends, request->depart);
	node_path_release(&path);
	return route;
}

void
previewer_find_route(void *context, struct progress *progress)
{
	struct previewer *previewer = context;

	route_free(previewer->route);
	previewer->route = find_route(previewer, progress);
	previewer->done = previewer->route != NULL || !progress_cancelled(progress);
}

/* How much dearer than the best it is to go by way of each node. */
static bool
shade_corridor(struct previewer *previewer, const struct stop *from, float *values,
	       struct progress *progress)
{
	const struct graph *graph = previewer->request.network.graph;
	struct field *const *fields = previewer->searcher->fields;
	struct stop to = {.cell = previewer->request.to};
	struct error blocked;
	float best;

	if (stop_settle(graph, &to, false, &blocked) < 0 ||
	    !isnormal(best = field_cost(fields[FORWARD], to.node)))
		return true;
	previewer->searcher->progress = progress;
	if (!query_flood(previewer->searcher,
			 &(struct query){graph, from->node, to.node, fields[FORWARD]->setup.range,
					 METHOD_DIJKSTRA, fields[FORWARD]->setup.surcharge},
			 BACKWARD, NO_NODE,
			 best * (1 + (float)graph->rules->settings->view.corridor)))
		return false;
	for (node_id node = 0; node < graph->count; node++)
		values[node] =
			(field_cost(fields[FORWARD], node) + field_cost(fields[BACKWARD], node)) /
				best -
			1;
	return true;
}

/* The least time, as bands have it. */
static bool
shade_time(struct previewer *previewer, const struct stop *from, struct progress *progress)
{
	const struct preview_request *asked = &previewer->request;
	struct cost_surface_request request = {asked->network, from,	       1,
					       FORWARD,	       asked->range,   budget_none(),
					       asked->depart,  .of_time = true};
	struct cost_surface surface;

	previewer->timed->progress = progress;
	if (cost_surface_find(previewer->timed, &request, &surface, &previewer->why_not) < 0) {
		previewer->shading.refused = previewer->why_not.kind == ERROR_MEMORY;
		return previewer->shading.refused;
	}
	previewer->shading.values = pages_new(surface.graph->count, sizeof(float));
	for (node_id node = 0; node < surface.graph->count; node++)
		previewer->shading.values[node] = fminf(field_flip(surface.costs[node]), INFINITY);
	cost_surface_release(&surface);
	return true;
}

static bool
shade_flow(struct previewer *previewer, struct progress *progress)
{
	const struct graph *graph = previewer->request.network.graph;
	struct field *field = previewer->searcher->fields[BACKWARD];
	struct stop to = {.cell = previewer->request.to};
	struct error blocked;

	previewer->shading.nexts = pages_new(graph->count, sizeof(node_id));
	if (stop_settle(graph, &to, false, &blocked) < 0)
		return true;
	previewer->searcher->progress = progress;
	previewer->searcher->threads = graph->world->threads;
	query_flood(previewer->searcher, &(struct query){graph, .to = to.node}, BACKWARD, NO_NODE,
		    INFINITY);
	for (node_id node = 0;
	     !progress_cancelled(progress) && (node = field_next_reached(field, node)) != NO_NODE;
	     node++)
		previewer->shading.nexts[node] = field_parent(field, node) + 1;
	return !progress_cancelled(progress);
}

static void
shade_reach(struct previewer *previewer)
{
	const struct budget budget = previewer->request.budget;
	struct field *field = previewer->searcher->fields[FORWARD];
	float *seconds = budget.of_time && !graph_charges_time(field->graph)
				 ? field_durations(field)
				 : NULL;

	previewer->shading.reached = pages_new(field->graph->count, 1);
	for (node_id node = 0; (node = field_next_reached(field, node)) != NO_NODE; node++)
		if ((seconds != NULL ? seconds[node] : field_cost(field, node)) <=
		    budget_limit(budget))
			previewer->shading.reached[node] = 1;
	pages_free(seconds);
}

static int
check_overlay(const struct previewer *previewer, struct error *err)
{
	const struct graph *graph = previewer->request.network.graph;
	const enum shade shade = previewer->request.shade;
	double bytes = preview_shades(&previewer->request)
			       ? (double)graph->count * (sizeof(float) + 1)
			       : 0;

	if (shade >= SHADE_CORRIDOR)
		bytes += searcher_bytes_wanted(previewer->searcher, graph);
	return graph_check_memory(graph, bytes, "this overlay", err);
}

void
previewer_finish(void *context, struct progress *progress)
{
	struct previewer *previewer = context;
	const enum shade shade = previewer->request.shade;
	struct shading *shading = &previewer->shading;
	struct field *field = previewer->searcher->fields[FORWARD];
	struct stop from;

	shading_release(shading);
	shading->request = previewer->request;
	previewer->done = true;
	if (begin_field(previewer, &from, &previewer->why_not) < 0 ||
	    check_overlay(previewer, &previewer->why_not) < 0) {
		shading->refused = preview_shades(&previewer->request) &&
				   previewer->why_not.kind == ERROR_MEMORY;
		return;
	}
	previewer->done = field_run(field, NO_NODE, INFINITY, progress);
	if (previewer->done && isnormal(previewer->request.budget.most))
		shade_reach(previewer);
	if (previewer->done && shade == SHADE_FLOW)
		previewer->done = shade_flow(previewer, progress);
	if (previewer->done && shade == SHADE_TIME)
		previewer->done = shade_time(previewer, &from, progress);
	if (!previewer->done || (shade != SHADE_COST && shade != SHADE_CORRIDOR))
		return;
	shading->values = pages_new(field->graph->count, sizeof(float));
	for (node_id node = 0; node < field->graph->count; node++)
		shading->values[node] = shade == SHADE_COST ? field_cost(field, node) : INFINITY;
	if (shade == SHADE_CORRIDOR)
		previewer->done = shade_corridor(previewer, &from, shading->values, progress);
}
