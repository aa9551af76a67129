/* query.c - a host's routers, and what it asks of them. */
#include <stdlib.h>

#include "library/handles.h"
#include "plan/cost_surface.h"
#include "plan/matrix.h"

struct asking {
	fellway_router *router;
	const fellway_point *points;
	size_t count;
	int (*answer)(struct asking *asking, struct error *err);
	void *out;
	size_t room; /* in that */
	fellway_direction direction;
	enum surface_layer layer;

	struct stop *stops;
	struct network network;
	struct searcher *searcher;
	struct progress *progress;
};

struct founding {
	const char *mode;
	fellway_router *router;
};

static int
found_router(struct host_call *call, struct error *err)
{
	struct founding *founding = call->context;
	struct network network;

	host_call_enter_engine(call);
	if (map_network(call->map->map, founding->mode, GRAPH_STRATEGIC, &network, err) < 0)
		return -1;
	host_call_leave_engine(call);
	founding->router = memory_new(1, sizeof(*founding->router));
	founding->router->map = call->map;
	if (founding->mode != NULL)
		founding->router->mode = memory_copy(founding->mode, strlen(founding->mode) + 1, 1);
	return 0;
}

fellway_status
fellway_router_new(fellway_map *map, const char *mode, fellway_router **out, fellway_error *err)
{
	struct founding founding = {mode, NULL};
	const fellway_status status = host_call_run(
		&(struct host_call){map, ACCESS_SHARED, found_router, .context = &founding}, err);

	if (status != FELLWAY_OK)
		fellway_router_free(founding.router);
	*out = status == FELLWAY_OK ? founding.router : NULL;
	return status;
}

static void
forget_searches(fellway_router *router)
{
	pthread_rwlock_rdlock(&router->map->lock);
	pthread_mutex_lock(&router->map->engine_lock);
	router_free(router->router);
	router->router = NULL;
	pthread_mutex_unlock(&router->map->engine_lock);
	pthread_rwlock_unlock(&router->map->lock);
}

void
fellway_router_free(fellway_router *router)
{
	if (router == NULL)
		return;
	forget_searches(router);
	free(router->mode);
	free(router);
}

void
fellway_router_watch(fellway_router *router, fellway_progress *progress, void *context)
{
	router->listener.function = progress;
	router->listener.context = context;
}

static int
answer_routes(struct asking *asking, struct error *err)
{
	struct route_request request = route_request_for(asking->network, asking->stops,
							 asking->count);
	struct route_result result = {0};
	fellway_route **routes = asking->out;
	int rc;

	if (asking->room < 1 || asking->room > LIMIT_ALTERNATIVES)
		return error_set(err, "from 1 to %d routes can be asked for, not %zu",
				 LIMIT_ALTERNATIVES, asking->room);
	request.alternatives = asking->room;
	rc = route_find(asking->network, asking->searcher, &request, &result, err);
	for (size_t i = 0; i < result.count; i++)
		routes[i] = route_export(result.routes[i], asking->network.graph);
	route_result_release(&result);
	return rc;
}

static int
answer_totals(struct asking *asking, struct error *err)
{
	const struct route_request request = route_request_for(asking->network, asking->stops,
							       asking->count);
	struct measure measure;
	bool exact;

	if (route_measure(asking->network, asking->searcher, &request, &measure, &exact, err) < 0)
		return -1;
	*(fellway_totals *)asking->out = (fellway_totals){measure.cost, measure.length,
							  measure.seconds, exact};
	return 0;
}

static void
copy_surface(const struct cost_surface *surface, const struct asking *asking)
{
	const struct world *world = graph_world(surface->graph);
	const struct box box = world->raster.lattice.box;
	const int width = world->georef->width;
	float *row = memory_new((size_t)width, sizeof(*row)), *costs = asking->out;
	signed char *directions = asking->out;

	for (int level = 0; level < world->source->levels; level++) {
		for (int y = 0; y < world->georef->height; y++) {
			for (int x = 0; x < width && (y == 0 || y == box.y1); x++)
				row[x] = NAN;
			if (y >= box.y0 && y < box.y1)
				cost_surface_row(surface, y, level, asking->layer, row + box.x0);
			for (int x = 0; x < width && asking->layer == SURFACE_COSTS; x++)
				*costs++ = isnan(row[x]) ? INFINITY : row[x];
			for (int x = 0; x < width && asking->layer == SURFACE_HEADINGS; x++)
				*directions++ = (signed char)(isnan(row[x]) ? -1 : row[x]);
		}
	}
	free(row);
}

static int
answer_field(struct asking *asking, struct error *err)
{
	const struct graph *graph = asking->network.graph;
	const struct world *world = graph_world(graph);
	const size_t cells = (size_t)world->georef->width * (size_t)world->georef->height *
			     (size_t)world->source->levels;
	struct cost_surface_request request = cost_surface_request_for(
		asking->network, asking->stops, asking->count,
		asking->direction == FELLWAY_TO_POINTS ? BACKWARD : FORWARD);
	struct cost_surface surface;

	request.wants_headings = asking->layer == SURFACE_HEADINGS;
	if (asking->room < cells)
		return error_set(err,
				 "a field of this map has %zu cells, and there is room for %zu",
				 cells, asking->room);
	if (stops_settle_apart(graph, asking->stops, asking->count, false, err) < 0 ||
	    cost_surface_find(asking->searcher, &request, &surface, err) < 0)
		return -1;
	copy_surface(&surface, asking);
	cost_surface_release(&surface);
	return 0;
}

static int
answer_matrix(struct asking *asking, struct error *err)
{
	const struct route_request request = route_request_for(asking->network, asking->stops,
							       asking->count);
	struct matrix *matrix;
	int rc;

	/* A blocked point has no routes, and the rest still do. */
	for (size_t i = 0; i < asking->count; i++)
		stop_settle(asking->network.graph, &asking->stops[i], false, err);
	stops_join_roads(asking->network.graph, asking->stops, asking->count, STOPS_IN_ANY_ORDER);
	matrix = matrix_new(asking->network, &request, asking->progress);
	rc = matrix_fill(matrix, 0, asking->count, asking->out, err);
	matrix_free(matrix, NULL);
	return rc;
}

static int
answer(struct host_call *call, struct error *err)
{
	struct asking *asking = call->context;
	fellway_router *router = asking->router;
	const bool travels = asking->answer == answer_routes || asking->answer == answer_totals;
	const size_t most = asking->answer == answer_field ? LIMIT_MAP_CELLS : LIMIT_WAYPOINTS;
	int rc;

	if (asking->points == NULL || asking->out == NULL || asking->count < 1U + travels ||
	    asking->count > most)
		return error_set(err,
				 "this needs from %d to %zu points, and somewhere for its answer",
				 1 + travels, most);
	asking->stops = memory_new(asking->count, sizeof(*asking->stops));
	for (size_t i = 0; i < asking->count; i++)
		if (stop_at(call->map, asking->points[i], &asking->stops[i], err) < 0)
			return -1;
	if (router->router == NULL)
		router->router = router_new(call->map->map);
	asking->progress = listener_begin(&router->listener);
	router_watch(router->router, asking->progress);
	host_call_enter_engine(call);
	map_watch(call->map->map, asking->progress);
	rc = map_network(call->map->map, router->mode,
			 asking->layer == SURFACE_HEADINGS ? GRAPH_TACTICAL : GRAPH_STRATEGIC,
			 &asking->network, err);
	map_watch(call->map->map, NULL);
	if (rc < 0)
		return -1;
	asking->searcher = travels ? router_for_query(router->router, asking->network,
						      asking->stops->cell)
				   : router_searcher(router->router);
	host_call_leave_engine(call);
	return progress_cancelled(asking->progress) ? error_cancelled(err)
						    : asking->answer(asking, err);
}

static fellway_status
ask(struct asking asking, fellway_error *err)
{
	struct host_call call = {asking.router != NULL ? asking.router->map : NULL, ACCESS_SHARED,
				 answer, .context = &asking};
	const fellway_status status = host_call_run(&call, err);

	free(asking.stops);
	if (call.exhausted && asking.router != NULL)
		forget_searches(asking.router);
	return status;
}

fellway_status
fellway_find_alternatives(fellway_router *router, const fellway_point *stops, size_t count,
			  fellway_route **out, size_t wanted, fellway_error *err)
{
	fellway_route *found[LIMIT_ALTERNATIVES] = {0};
	const fellway_status status = ask((struct asking){router, stops, count, answer_routes,
							  out != NULL ? found : NULL,
							  .room = wanted},
					  err);

	for (size_t i = 0; out != NULL && i < wanted; i++)
		out[i] = status == FELLWAY_OK ? found[i] : NULL;
	for (size_t i = 0; status != FELLWAY_OK && i < LIMIT_ALTERNATIVES; i++)
		fellway_route_free(found[i]);
	return status;
}

fellway_status
fellway_find_route(fellway_router *router, const fellway_point *stops, size_t count,
		   fellway_route **out, fellway_error *err)
{
	return fellway_find_alternatives(router, stops, count, out, 1, err);
}

fellway_status
fellway_find_totals(fellway_router *router, const fellway_point *stops, size_t count,
		    fellway_totals *out, fellway_error *err)
{
	return ask((struct asking){router, stops, count, answer_totals, .out = out}, err);
}

fellway_status
fellway_find_field(fellway_router *router, const fellway_point *points, size_t count,
		   fellway_direction direction, float *costs, size_t room, fellway_error *err)
{
	return ask((struct asking){router, points, count, answer_field, costs, room,
				   .direction = direction},
		   err);
}

fellway_status
fellway_find_directions(fellway_router *router, const fellway_point *points, size_t count,
			signed char *directions, size_t room, fellway_error *err)
{
	return ask((struct asking){router, points, count, answer_field, directions, room,
				   FELLWAY_TO_POINTS, .layer = SURFACE_HEADINGS},
		   err);
}

fellway_status
fellway_find_matrix(fellway_router *router, const fellway_point *points, size_t count,
		    double *costs, fellway_error *err)
{
	return ask((struct asking){router, points, count, answer_matrix, .out = costs}, err);
}
