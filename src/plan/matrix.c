#include "plan/matrix.h"

#include <float.h>
#include <stdlib.h>

#include "search/timed.h"

struct matrix {
	struct network network;
	const struct route_request *request;
	struct progress *progress;
	struct progress searching;
	int threads;
	struct searcher *searchers; /* one for each thread's field, then one for its legs */
	size_t first;
	double *costs; /* or NULL, while it traces */
	const bool *wanted;
	way_visitor *visit;
	void *context;
	struct way_tree *trees; /* for each thread */
	atomic_size_t done;
	atomic_bool refused; /* by the one thread that may then set refusal */
	struct error refusal;
};

static void
refuse(struct matrix *matrix, const struct error *why)
{
	if (!atomic_exchange(&matrix->refused, true))
		matrix->refusal = *why;
}

static struct route_request
leg_request(const struct matrix *matrix, const struct stop ends[2])
{
	struct route_request leg = *matrix->request;

	leg.stops = ends;
	leg.count = 2;
	leg.reorder = false;
	leg.end = TOUR_OPEN;
	return leg;
}

static double
leg_cost(struct matrix *matrix, struct searcher *searcher, const struct stop ends[2])
{
	const struct route_request leg = leg_request(matrix, ends);
	struct measure measure;
	struct error err;
	bool exact;

	if (route_measure(matrix->network, searcher, &leg, &measure, &exact, &err) == 0)
		return measure.cost;
	if (err.kind == ERROR_MEMORY)
		refuse(matrix, &err);
	return INFINITY;
}

/* Leaves it with no points if there is none. */
static void
trace_leg(struct matrix *matrix, struct searcher *searcher, const struct stop ends[2],
	  struct traced_way *way)
{
	const struct route_request leg = leg_request(matrix, ends);
	struct route_result result = {0};
	struct error err;

	if (route_find_in_order(matrix->network, searcher, &leg, &result, &err) == 0) {
		const struct totals *totals = &result.routes[0]->totals;

		way->measure = (struct measure){totals->cost, totals->length,
						.seconds = totals->duration};
		EACH (point, result.routes[0]->points)
			ARRAY_PUSH(way->points, (struct way_point){point->at, point->level,
								   point->kind == STEP_LINK});
	} else if (err.kind == ERROR_MEMORY) {
		refuse(matrix, &err);
	}
	route_result_release(&result);
}

static bool
field_reaches(const struct matrix *matrix, struct searcher *searcher, node_id node)
{
	const struct budget budget = matrix->request->budget;
	const float most = budget_binds(budget) ? (float)budget_limit(budget) : FLT_MAX;

	return field_run(searcher->fields[FORWARD], node, most, searcher->progress) &&
	       field_cost(searcher->fields[FORWARD], node) <= most;
}

static double
pair_cost(struct matrix *matrix, int thread, bool by_field, const struct stop *from,
	  const struct stop *to)
{
	struct searcher *searcher = &matrix->searchers[thread];

	if (from->node == NO_NODE || to->node == NO_NODE)
		return INFINITY;
	if (to == from)
		return 0;
	if (!by_field || to->node == from->node)
		return leg_cost(matrix, searcher + matrix->threads, (struct stop[]){*from, *to});
	return field_reaches(matrix, searcher, to->node)
		       ? field_cost(searcher->fields[FORWARD], to->node)
		       : INFINITY;
}

static void
trace_pair(struct matrix *matrix, int thread, bool by_field, struct traced_way *way)
{
	const struct stop ends[] = {matrix->request->stops[way->from],
				    matrix->request->stops[way->to]};
	struct searcher *searcher = &matrix->searchers[thread];

	way->points.count = 0;
	if (ends[0].node == NO_NODE || ends[1].node == NO_NODE)
		return;
	if (!by_field || ends[0].node == ends[1].node)
		trace_leg(matrix, searcher + matrix->threads, ends, way);
	else if (field_reaches(matrix, searcher, ends[1].node))
		way->measure = way_tree_trace(&matrix->trees[thread], searcher->fields[FORWARD],
					      ends[1].node, &way->points);
	if (way->points.count == 0)
		return;
	if (!matrix->network.graph->grid.full) {
		way->points.at->at = cell_centre(ends[0].cell);
		ARRAY_LAST(way->points).at = cell_centre(ends[1].cell);
	}
	matrix->visit(matrix->context, way, thread);
}

/* One field serves a whole row, unless the clock or a quicker search rules that out. */
static void
fill_row(void *context, size_t row, int thread)
{
	struct matrix *matrix = context;
	const struct route_request *request = matrix->request;
	const struct graph *graph = matrix->network.graph;
	const struct stop *from = &request->stops[matrix->first + row];
	const struct query query = {graph,	     from->node,
				    NO_NODE,	     {cell_centre(from->cell), request->range},
				    METHOD_DIJKSTRA, NULL};
	const bool by_field = matrix->network.clock == NULL &&
			      !(budget_binds(request->budget) && request->budget.of_time) &&
			      (graph->grid.full || isinf(request->range)) &&
			      !(graph->uniform && !graph->any_angle && request->count < 50);
	struct traced_way way = {.from = row};
	struct searcher *searcher = &matrix->searchers[thread];
	struct field *field = searcher->fields[FORWARD];
	struct error err;

	if (by_field &&
	    graph_check_memory(graph, field_bytes_wanted(field, graph), "this search", &err) < 0) {
		refuse(matrix, &err);
		return;
	}
	if (by_field && from->node != NO_NODE)
		query_flood(searcher, &query, FORWARD, from->node, INFINITY);
	for (; way.to < request->count && !progress_cancelled(matrix->progress); way.to++) {
		const size_t pair = row * request->count + way.to;

		if (matrix->costs != NULL)
			matrix->costs[pair] = pair_cost(matrix, thread, by_field, from,
							&request->stops[way.to]);
		else if (matrix->wanted[pair])
			trace_pair(matrix, thread, by_field, &way);
	}
	way_tree_clear(&matrix->trees[thread]);
	free(way.points.at);
	searcher->expanded += by_field ? field->expanded : 0;
	progress_report(matrix->progress, (double)++matrix->done / (double)request->count);
}

int
network_threads(struct network network, int wanted)
{
	/* Two fields for a query, and one for a matrix's row or a landmark. */
	const double each = 3.0 * FIELD_BYTES * network.graph->count +
			    (network.clock != NULL ? timed_search_bytes(network.clock, 1) : 0);

	return (int)fmax(1, fmin(memory_available() / each, wanted));
}

struct matrix *
matrix_new(struct network network, const struct route_request *request, struct progress *progress)
{
	struct matrix *matrix = memory_new(1, sizeof(*matrix));

	matrix->network = network;
	matrix->request = request;
	matrix->progress = progress;
	matrix->threads = network_threads(network,
					  (int)fmin(request->threads, (double)request->count));
	matrix->searchers = memory_new(2 * (size_t)matrix->threads, sizeof(struct searcher));
	matrix->trees = memory_new((size_t)matrix->threads, sizeof(*matrix->trees));
	matrix->searching.whole = progress;
	for (int i = 0; i < 2 * matrix->threads; i++) {
		searcher_init(&matrix->searchers[i]);
		matrix->searchers[i].progress = &matrix->searching;
	}
	return matrix;
}

int
matrix_fill(struct matrix *matrix, size_t first, size_t count, double *costs, struct error *err)
{
	matrix->first = first;
	matrix->costs = costs;
	work_share(matrix->threads, count, fill_row, matrix);
	if (progress_cancelled(matrix->progress))
		return error_cancelled(err);
	if (!matrix->refused)
		return 0;
	*err = matrix->refusal;
	return -1;
}

int
matrix_trace(struct matrix *matrix, const bool *wanted, way_visitor *visit, void *context,
	     struct error *err)
{
	matrix->wanted = wanted;
	matrix->visit = visit;
	matrix->context = context;
	matrix->done = 0;
	return matrix_fill(matrix, 0, matrix->request->count, NULL, err);
}

void
matrix_free(struct matrix *matrix, size_t *expanded)
{
	for (int i = 0; i < 2 * matrix->threads; i++) {
		if (expanded != NULL)
			*expanded += matrix->searchers[i].expanded;
		searcher_release(&matrix->searchers[i]);
	}
	for (int i = 0; i < matrix->threads; i++)
		way_tree_release(&matrix->trees[i]);
	free(matrix->trees);
	free(matrix->searchers);
	free(matrix);
}
