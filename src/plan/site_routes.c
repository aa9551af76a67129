#include "plan/site_routes.h"

#include <stdlib.h>

#include "search/heap.h"

/* One thread's share of the answer. */
struct tracer {
	ARRAY(struct site_route) routes;
	struct cell_use {
		uint32_t count, last_route;
	} * uses;
	uint32_t serial; /* of the route in hand */
};

struct tracing {
	const struct site_routes *sites;
	const struct world *world;
	struct tracer *tracers;
};

int
site_routes_parse(struct site_routes *sites, const char *word, struct error *err)
{
	const char *rest = text_starts(word, "nearest:") ? word + strlen("nearest:") : "";
	double count;

	if (text_same(word, "all") || text_same(word, "tree")) {
		sites->joins = text_same(word, "all") ? SITES_ALL : SITES_TREE;
		return 0;
	}
	if (!number_take(&rest, &count) || *rest != '\0' || count < 1 || count != floor(count))
		return error_set(
			err, "a network is all, tree, or nearest:K such as nearest:3; not \"%.*s\"",
			CLIPPED(word, 40));
	sites->joins = SITES_NEAREST;
	sites->nearest = (size_t)fmin(count, LIMIT_WAYPOINTS);
	return 0;
}

/* Their costs come as they are traced. */
static void
choose_all(const struct route_request *request, double *costs, bool *wanted)
{
	const size_t count = request->count;

	for (size_t pair = 0; pair < count * count; pair++) {
		wanted[pair] = pair / count != pair % count;
		costs[pair] = wanted[pair] || request->stops[pair % count].node == NO_NODE
				      ? INFINITY
				      : 0;
	}
}

/* Prim's minimum spanning forest, taking each pair in its cheaper direction. */
static void
choose_tree(const double *costs, size_t count, bool *wanted)
{
	struct joint {
		double cost;
		size_t pair;
		bool joined;
	} *joints = memory_new(count, sizeof(*joints));

	for (size_t i = 0; i < count; i++)
		joints[i].cost = INFINITY;
	for (size_t site = 0, next; site < count; site = next) {
		joints[site].joined = true;
		if (!isinf(joints[site].cost))
			wanted[joints[site].pair] = true;
		next = count;
		for (size_t other = 0; other < count; other++) {
			const size_t out = site * count + other, back = other * count + site;
			const size_t pair = costs[back] < costs[out] ? back : out;

			if (joints[other].joined)
				continue;
			if (costs[pair] < joints[other].cost)
				joints[other] = (struct joint){costs[pair], pair, false};
			if (next == count || joints[other].cost < joints[next].cost)
				next = other;
		}
	}
	free(joints);
}

static void
choose_nearest(const double *costs, size_t count, size_t nearest, bool *wanted)
{
	struct heap heap = {0};

	for (size_t from = 0; from < count; from++) {
		heap.count = 0;
		for (uint32_t to = 0; to < count; to++)
			if (to != from)
				heap_push(&heap,
					  (struct heap_item){.key = (float)costs[from * count + to],
							     .id = to});
		for (size_t i = 0; i < nearest && heap.count > 0 && !isinf(heap.at->key); i++)
			wanted[from * count + heap_pop(&heap).id] = true;
	}
	free(heap.at);
}

static void
use_cell(struct tracer *tracer, const struct lattice *lattice, struct cell cell)
{
	struct cell_use *use = lattice_holds(lattice, cell)
				       ? &tracer->uses[lattice_node(lattice, cell)]
				       : NULL;

	if (use != NULL && use->last_route != tracer->serial)
		*use = (struct cell_use){use->count + 1, tracer->serial};
}

/* A long step is taken a cell at a time. */
static void
use_way(struct tracer *tracer, const struct world *world, const way_point_array *points)
{
	const struct lattice *lattice = &world->raster.lattice;

	if (tracer->uses == NULL)
		tracer->uses = pages_new(lattice->count, sizeof(*tracer->uses));
	tracer->serial++;
	EACH (point, *points) {
		const struct vec from = point > points->at ? point[-1].at : point->at;
		const int parts = point->linked || georef_crosses_seam(world->georef, from,
								       point->at)
					  ? 1
					  : int_floor(fmax(fabs(point->at.x - from.x),
							   fabs(point->at.y - from.y)) +
						      0.5);

		for (int i = 1; i < parts; i++)
			use_cell(tracer, lattice,
				 cell_under(vec_between(from, point->at, (double)i / parts),
					    point->level));
		use_cell(tracer, lattice, cell_under(point->at, point->level));
	}
}

static struct polygon
line_of(const way_point_array *points)
{
	struct polygon line = {0};

	EACH (point, *points) {
		const bool end = point == points->at || point == &ARRAY_LAST(*points);

		if (end || point->linked || point[1].linked ||
		    vec_cross(vec_sub(point->at, point[-1].at), vec_sub(point[1].at, point->at)) !=
			    0)
			ARRAY_PUSH(line, point->at);
	}
	if (line.count == 1)
		ARRAY_PUSH(line, points->at->at);
	line.at = memory_resize(line.at, line.capacity = line.count, sizeof(*line.at));
	return line;
}

static void
take_way(void *context, const struct traced_way *way, int thread)
{
	const struct tracing *tracing = context;
	struct tracer *tracer = &tracing->tracers[thread];

	if (tracing->sites->wants_density)
		use_way(tracer, tracing->world, &way->points);
	ARRAY_PUSH(tracer->routes,
		   (struct site_route){way->from, way->to, way->measure,
				       tracing->sites->wants_lines ? line_of(&way->points)
								   : (struct polygon){0}});
}

static int
compare_routes(const void *one, const void *other)
{
	const struct site_route *a = one, *b = other;

	return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
				  : (a->to > b->to) - (a->to < b->to);
}

static void
gather(struct site_routes *sites, const struct tracing *tracing, int threads)
{
	const size_t cells = tracing->world->raster.lattice.count;

	if (sites->wants_density)
		sites->density = pages_new(cells, sizeof(*sites->density));
	for (struct tracer *tracer = tracing->tracers; tracer < tracing->tracers + threads;
	     tracer++) {
		EACH (route, tracer->routes)
			ARRAY_PUSH(sites->routes, *route);
		for (size_t i = 0; tracer->uses != NULL && i < cells; i++)
			sites->density[i] += tracer->uses[i].count;
		pages_free(tracer->uses);
		free(tracer->routes.at);
	}
	if (sites->routes.count > 0)
		qsort(sites->routes.at, sites->routes.count, sizeof(*sites->routes.at),
		      compare_routes);
}

/* A line may turn at every other cell of the way across the map. */
static int
check_memory(const struct site_routes *sites, const struct graph *graph,
	     const struct route_request *request, struct error *err)
{
	const struct box box = graph_world(graph)->raster.lattice.box;
	const double count = (double)request->count, side = sqrt(box_area(box));
	const double lines = sites->joins == SITES_ALL
				     ? count * count
				     : count * fmin(count, 1.0 + (double)sites->nearest);
	const double corners = sites->joins == SITES_ALL ? side / 4 : side / sqrt(count);
	const double each = 2 * sizeof(struct site_route) +
			    sites->wants_lines * 3 * corners * sizeof(struct vec);
	const double uses = sites->wants_density *
			    (double)graph_world(graph)->raster.lattice.count *
			    (1 + 2 * request->threads);

	if (memory_check(count * count * (1 + sizeof(double)) + lines * each +
				 uses * sizeof(uint32_t),
			 "so many routes between sites", err) == 0)
		return 0;
	error_append(err, "; give fewer sites, or join them as a tree");
	return -1;
}

int
site_routes_find(struct site_routes *sites, struct network network,
		 const struct route_request *request, struct progress *progress, struct error *err)
{
	const size_t count = request->count;
	struct tracing tracing = {sites, .world = graph_world(network.graph)};
	struct matrix *matrix;
	bool *wanted;
	int rc = 0;

	if (check_memory(sites, network.graph, request, err) < 0)
		return -1;
	matrix = matrix_new(network, request, progress);
	wanted = memory_new(count * count, sizeof(*wanted));
	sites->costs = memory_new(count * count, sizeof(*sites->costs));
	if (sites->joins == SITES_ALL)
		choose_all(request, sites->costs, wanted);
	else
		rc = matrix_fill(matrix, 0, count, sites->costs, err);
	if (sites->joins == SITES_TREE)
		choose_tree(sites->costs, count, wanted);
	else if (sites->joins == SITES_NEAREST)
		choose_nearest(sites->costs, count, sites->nearest, wanted);
	tracing.tracers = memory_new((size_t)request->threads, sizeof(*tracing.tracers));
	if (rc == 0)
		rc = matrix_trace(matrix, wanted, take_way, &tracing, err);
	gather(sites, &tracing, request->threads);
	EACH (route, sites->routes)
		sites->costs[route->from * count + route->to] = route->measure.cost;
	matrix_free(matrix, NULL);
	free(tracing.tracers);
	free(wanted);
	return rc;
}

void
site_routes_release(struct site_routes *sites)
{
	EACH (route, sites->routes)
		free(route->line.at);
	free(sites->routes.at);
	free(sites->costs);
	pages_free(sites->density);
}
