/* route_find.c - whole requests: with their stops in the best order, alternatives, or every hour.
 */
#include <stdio.h>
#include <stdlib.h>

#include "plan/attempt.h"

static int
reorder(struct attempt *attempt, struct error *err)
{
	struct route_result *result = attempt->result;
	struct stop *given;
	struct route_request settled = *attempt->request;
	bool exact = false;
	int rc;

	stops_join_roads(attempt->network.graph, result->stops.at, result->stops.count,
			 STOPS_IN_ANY_ORDER);
	settled.stops = given = memory_copy(result->stops.at, result->stops.count, sizeof(*given));
	rc = route_order(attempt->network, attempt->searcher, &settled, result->order.at, &exact,
			 err);
	for (size_t i = 0; rc == 0 && i < result->stops.count; i++)
		result->stops.at[i] = given[result->order.at[i]];
	if (!exact)
		attempt_concede(attempt, "the order of the stops is good, but not proved the best");
	free(given);
	return rc;
}

static int
begin(struct attempt *attempt, double earliest, struct error *err)
{
	if (attempt_settle_stops(attempt, err) < 0 ||
	    (attempt->request->reorder && reorder(attempt, err) < 0))
		return -1;
	return attempt_lay_legs(attempt, earliest, err);
}

static double
score_timed(void *context, struct node_path *path)
{
	const struct attempt *attempt = context;
	struct timed_request request = attempt_timed_request(attempt, attempt->request->depart);
	struct timed_result result;

	request.along = path;
	return timed_search_find(attempt->timed, &request, path, &result) == FOUND ? result.cost
										   : INFINITY;
}

static int
find_others(struct attempt *attempt, struct error *err)
{
	const struct graph *graph = attempt->network.graph;
	const struct choice_request request = {
		.legs = attempt->queries.at,
		.leg_count = attempt->queries.count,
		.wanted = attempt->request->alternatives,
		.limits = graph->rules->settings->alternatives,
		.score = attempt->timed != NULL ? score_timed : NULL,
		.context = attempt,
	};

	if (attempt->timed == NULL)
		attempt->choices.costs[0] =
			node_path_measure(graph, &attempt->choices.paths[0]).cost;
	return alternatives_find(attempt->searcher, &request, &attempt->choices) == CANCELLED
		       ? error_cancelled(err)
		       : 0;
}

int
route_find(struct network network, struct searcher *searcher, const struct route_request *request,
	   struct route_result *result, struct error *err)
{
	struct attempt attempt = {
		.network = network, .searcher = searcher, .request = request, .result = result};
	const double began = work_now_ms();
	const size_t expanded = searcher->expanded;
	int rc;

	route_result_release(result);
	rc = begin(&attempt, request->depart, err) < 0 ? -1 : attempt_find_best(&attempt, err);
	if (rc == 0 && request->alternatives > 1)
		rc = find_others(&attempt, err);
	if (rc == 0)
		rc = attempt_price(&attempt, err);
	attempt_release(&attempt);
	result->search_ms = work_now_ms() - began;
	result->expanded = searcher->expanded - expanded;
	return rc;
}

int
route_find_breach(struct network network, struct network breach, struct searcher *searcher,
		  const struct route_request *request, struct route_result *result,
		  struct error *err)
{
	struct route_request forced = *request;
	struct stop *stops;
	int rc = route_find(network, searcher, request, result, err);

	if (rc == 0 || !error_is_no_route(err) || err->kind == ERROR_OUT_OF_RANGE ||
	    result->stops.count < request->count)
		return rc;
	/* In the order given, from where the stops were settled. */
	forced.stops = stops = memory_new(request->count, sizeof(*stops));
	for (size_t i = 0; i < request->count; i++)
		stops[result->order.at[i]] = result->stops.at[i];
	forced.alternatives = 1;
	forced.budget = budget_none();
	rc = route_find(breach, searcher, &forced, result, err);
	snprintf(result->caveat, sizeof(result->caveat), "it crosses blocked ground");
	free(stops);
	return rc;
}

int
route_sweep(struct network network, struct searcher *searcher, const struct route_request *request,
	    struct sweep *sweep, struct error *err)
{
	struct route_result result = {0};
	struct attempt attempt = {
		.network = network, .searcher = searcher, .request = request, .result = &result};
	struct node_path *path = &attempt.choices.paths[0];
	int rc = network.clock != NULL && network.clock->varies
			 ? begin(&attempt, 0, err)
			 : error_set(err,
				     "nothing here depends on the time; set journey.day_night, "
				     "weather, or a zone with from and until");

	if (rc == 0 && attempt_rescue_stops(&attempt, err) < 0)
		rc = -1;
	sweep->best = 0;
	for (int i = 0; i < SWEEP_TIMES && rc == 0; i++) {
		const struct timed_request trip = attempt_timed_request(&attempt, sweep_time(i));
		struct timed_result found;
		const enum finding finding = timed_search_find(attempt.timed, &trip, path, &found);

		sweep->costs[i] = finding == FOUND ? found.cost : INFINITY;
		sweep->durations[i] = finding == FOUND
					      ? ARRAY_LAST(path->departures).time - trip.depart
					      : INFINITY;
		if (sweep->costs[i] < sweep->costs[sweep->best] * (1 - 1e-5))
			sweep->best = i;
		if (finding == CANCELLED)
			rc = error_cancelled(err);
		else if (finding == NOT_FOUND && found.overflowed)
			rc = timed_search_refuse(err);
	}
	if (rc == 0 && isinf(sweep->costs[sweep->best]))
		rc = error_as(err, ERROR_CLOSED, "there is no route at any time of day");
	attempt_release(&attempt);
	route_result_release(&result);
	return rc;
}
