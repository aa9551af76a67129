#include "plan/matrix.h"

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
	double *costs;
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

static double
leg_cost(struct matrix *matrix, struct searcher *searcher, const struct stop *from,
	 const struct stop *to)
{
	const struct stop ends[] = {*from, *to};
	struct route_request leg = *matrix->request;
	struct measure measure;
	struct error err;
	bool exact;

	leg.stops = ends;
	leg.count = 2;
	leg.reorder = false;
	leg.end = TOUR_OPEN;
	if (route_measure(matrix->network, searcher, &leg, &measure, &exact, &err) == 0)
		return measure.cost;
	if (err.kind == ERROR_MEMORY)
		refuse(matrix, &err);
	return INFINITY;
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
	const float most = budget_binds(request->budget) ? (float)budget_limit(request->budget)
							 : INFINITY;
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
	for (size_t i = 0; i < request->count && !progress_cancelled(matrix->progress); i++) {
		const struct stop *to = &request->stops[i];
		double *cost = &matrix->costs[row * request->count + i];

		if (from->node == NO_NODE || to->node == NO_NODE)
			*cost = INFINITY;
		else if (to == from)
			*cost = 0;
		else if (!by_field || to->node == from->node)
			*cost = leg_cost(matrix, searcher + matrix->threads, from, to);
		else
			*cost = field_run(field, to->node, most, searcher->progress) &&
						field_cost(field, to->node) <= most
					? field_cost(field, to->node)
					: INFINITY;
	}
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

void
matrix_free(struct matrix *matrix, size_t *expanded)
{
	for (int i = 0; i < 2 * matrix->threads; i++) {
		if (expanded != NULL)
			*expanded += matrix->searchers[i].expanded;
		searcher_release(&matrix->searchers[i]);
	}
	free(matrix->searchers);
	free(matrix);
}
