#include "plan/attempt.h"

#include <stdio.h>
#include <stdlib.h>

#include "plan/cut_off.h"
#include "search/straighten.h"

void
attempt_concede(struct attempt *attempt, const char *why)
{
	attempt->exact = false;
	snprintf(attempt->result->caveat, sizeof(attempt->result->caveat), "%s", why);
}

static int
check_memory(const struct attempt *attempt, struct error *err)
{
	const struct route_request *request = attempt->request;
	const struct graph *graph = attempt->network.graph;
	const bool only_jumps = graph->uniform && request->method == METHOD_AUTO &&
				isinf(request->range) && request->alternatives <= 1 &&
				attempt->network.clock == NULL &&
				attempt->network.surcharge == NULL;
	double bytes = searcher_bytes_wanted(attempt->searcher, graph);

	/* It needs no field, and under a byte a cell the first time. */
	if (only_jumps)
		bytes = attempt->searcher->expanded == 0 ? graph->count : 0;
	if (request->alternatives > 1)
		bytes += (double)graph->count * ALTERNATIVES_BYTES;

	if (attempt->network.clock != NULL)
		bytes += timed_search_bytes(attempt->network.clock,
					    request->count - (request->end != TOUR_ROUND_TRIP));
	return graph_check_memory(graph, bytes, "this search", err);
}

int
attempt_settle_stops(struct attempt *attempt, struct error *err)
{
	const struct route_request *request = attempt->request;
	struct route_result *result = attempt->result;

	attempt->exact = true;
	if (check_memory(attempt, err) < 0)
		return -1;
	for (size_t i = 0; i < request->count; i++) {
		struct stop stop = request->stops[i];

		if (stop_settle(attempt->network.graph, &stop, request->snap, err) < 0)
			return -1;
		ARRAY_PUSH(result->stops, stop);
		ARRAY_PUSH(result->order, i);
	}
	return 0;
}

int
route_leg_between(struct network network, const struct route_request *request,
		  const struct stop *from, const struct stop *to, struct timed_leg *leg,
		  struct error *err)
{
	const struct graph *graph = network.graph;
	const struct georef *georef = graph->grid.georef;
	struct disc *range = &leg->query.range;

	*leg = (struct timed_leg){{graph,
				   from->node,
				   to->node,
				   {cell_centre(from->cell), request->range},
				   request->method,
				   network.surcharge},
				  request->any_time ? (struct time_window){NAN, NAN, false}
						    : stop_window(graph->world, to),
				  stop_stay(graph->world, to)};
	if (isinf(range->radius))
		return 0;
	if (!disc_holds(*range, georef, cell_centre(to->cell)))
		return error_as(
			err, ERROR_OUT_OF_RANGE,
			"%s is out of range: %s from %s, and the range is %s; add a waypoint "
			"between",
			stop_label(to).text,
			label_length(georef_distance(georef, range->centre, cell_centre(to->cell)))
				.text,
			stop_label(from).text, label_length(range->radius).text);
	/* On a coarse grid, an end in range may have its block's centre just beyond. */
	for (int i = 0; i < 2; i++)
		range->radius =
			fmax(range->radius,
			     georef_distance(georef, range->centre,
					     graph_nominal_position(graph, i == 0 ? from->node
										  : to->node)));
	return 0;
}

static int
lay_legs(struct attempt *attempt, struct error *err)
{
	const struct route_result *result = attempt->result;

	attempt->queries.count = attempt->legs.count = 0;
	for (const struct stop *to = result->stops.at + 1;
	     to < result->stops.at + result->stops.count; to++) {
		struct timed_leg leg;

		if (route_leg_between(attempt->network, attempt->request, to - 1, to, &leg, err) <
		    0)
			return -1;
		if (to == &ARRAY_LAST(result->stops))
			leg.stay = (struct stay){0};
		ARRAY_PUSH(attempt->queries, leg.query);
		ARRAY_PUSH(attempt->legs, leg);
	}
	return 0;
}

static int
find_static(struct attempt *attempt, struct error *err)
{
	const struct stop *stops = attempt->result->stops.at;
	struct node_path *whole = &attempt->choices.paths[0], leg = {0};
	enum finding finding = FOUND;
	size_t i = 0;

	node_path_clear(whole);
	for (; i < attempt->queries.count && finding == FOUND; i++) {
		finding = query_find(attempt->searcher, &attempt->queries.at[i],
				     i == 0 ? whole : &leg);
		if (finding == FOUND && i == 0)
			ARRAY_PUSH(whole->arrivals, whole->nodes.count - 1);
		else if (finding == FOUND)
			node_path_append(whole, &leg);
	}
	node_path_release(&leg);
	if (finding == NOT_FOUND)
		return error_as(err, ERROR_CUT_OFF, "no way leads from %s to %s%s",
				stop_label(&stops[i - 1]).text, stop_label(&stops[i]).text,
				explain_cut_off(attempt->network.graph, &stops[i - 1], &stops[i],
						attempt->request->range));

	return finding == CANCELLED ? error_cancelled(err) : 0;
}

struct timed_request
attempt_timed_request(const struct attempt *attempt, double depart)
{
	return (struct timed_request){.legs = attempt->legs.at,
				      .leg_count = attempt->legs.count,
				      .depart = depart,
				      .max_wait = attempt->request->max_wait};
}

static struct route *
price(const struct attempt *attempt, const struct node_path *path)
{
	return route_price(attempt->network, path, attempt->result->stops.at,
			   attempt->request->depart);
}

static double
longest_wait(const struct route *route)
{
	double longest = 0;

	for (size_t leg = 0; leg < route->arrivals.count; leg++)
		longest = fmax(longest, route_leg_totals(route, leg).waited);
	return longest;
}

static bool
enters(const struct route *route, const struct zone *zone)
{
	passing_array cells = {0};
	bool entered = false;

	route_cells(route, &cells);
	EACH (passing, cells)
		entered |= zone_touches(zone, passing->cell);
	free(cells.at);
	return entered;
}

/* Whether a route goes further than the patient one, only to pass the same closure no sooner. */
static bool
outlasts_closure(const struct clock *clock, const struct route *route, const struct route *patient)
{
	EACH (zone, clock->closures)
		if (enters(route, *zone) && (patient == NULL || enters(patient, *zone)))
			return patient == NULL ||
			       (route->totals.length > 1.05 * patient->totals.length &&
				route->totals.duration >= patient->totals.duration);
	return false;
}

/* Fails if the limit on waiting leaves no way, or none but to pass time on the move. */
static int
check_patience(struct attempt *attempt, enum finding finding, struct error *err)
{
	struct timed_request request = attempt_timed_request(attempt, attempt->request->depart);
	struct route *found = finding == FOUND ? price(attempt, &attempt->choices.paths[0]) : NULL,
		     *patient = NULL;
	const struct clock *clock = attempt->network.clock;
	struct node_path path = {0};
	struct timed_result result;
	int rc = 0;

	request.max_wait = INFINITY;
	if ((found == NULL || outlasts_closure(clock, found, NULL)) &&
	    timed_search_find(attempt->timed, &request, &path, &result) == FOUND)
		patient = price(attempt, &path);
	if (patient != NULL && longest_wait(patient) > attempt->request->max_wait &&
	    (found == NULL || outlasts_closure(clock, found, patient)))
		rc = error_as(err, ERROR_CLOSED,
			      "leaving at %s means waiting %s, and journey.max_wait is %s; "
			      "raise that, or leave later with journey.depart",
			      label_time(request.depart).text,
			      label_duration(longest_wait(patient)).text,
			      label_duration(attempt->request->max_wait).text);
	route_free(found);
	route_free(patient);
	node_path_release(&path);
	return progress_cancelled(attempt->searcher->progress) ? error_cancelled(err) : rc;
}

static int
explain_no_time(struct attempt *attempt, struct error *err)
{
	const struct stop *start = attempt->result->stops.at;
	const double depart = attempt->request->depart;
	const struct zone *zone;
	struct step_cells cells;

	if (find_static(attempt, err) < 0)
		return -1;
	step_cells(attempt->network.graph, &(struct step){.from = start->node, .to = start->node},
		   &cells);
	zone = clock_barring(attempt->network.clock, &cells, depart);
	if (zone != NULL)
		return error_as(
			err, ERROR_CLOSED,
			"%s is closed by %s at %s; change journey.depart, or start outside it",
			stop_label(start).text, zone->name, label_time(depart).text);
	return error_as(err, ERROR_CLOSED,
			"leaving at %s, closures or arrival windows bar every way, however "
			"long the wait; change journey.depart",
			label_time(depart).text);
}

static int
find_timed(struct attempt *attempt, struct error *err)
{
	const struct timed_request request = attempt_timed_request(attempt,
								   attempt->request->depart);
	struct timed_result result;
	const enum finding finding = timed_search_find(attempt->timed, &request,
						       &attempt->choices.paths[0], &result);
	char why[sizeof(attempt->result->caveat)];

	if (finding == CANCELLED)
		return error_cancelled(err);
	if (finding == NOT_FOUND && result.overflowed)
		return timed_search_refuse(err);
	if (result.impatient && check_patience(attempt, finding, err) < 0)
		return -1;
	if (finding == NOT_FOUND)
		return explain_no_time(attempt, err);
	attempt->choices.costs[0] = result.cost;
	snprintf(why, sizeof(why),
		 "to fit in memory, time slots were %s wide, or legs were planned apart",
		 label_duration(result.slot).text);
	if (!result.exact)
		attempt_concede(attempt, why);
	return 0;
}

int
attempt_lay_legs(struct attempt *attempt, double earliest, struct error *err)
{
	struct route_result *result = attempt->result;

	if (attempt->request->end == TOUR_ROUND_TRIP && result->stops.count > 0) {
		const struct stop home = result->stops.at[0];

		ARRAY_PUSH(result->stops, home);
		ARRAY_PUSH(result->order, 0);
	}
	if (lay_legs(attempt, err) < 0)
		return -1;
	if (attempt->network.clock != NULL)
		attempt->timed = timed_search_new(attempt->network.clock,
						  attempt->network.surcharge, attempt->searcher,
						  earliest);
	return 0;
}

int
attempt_rescue_stops(struct attempt *attempt, struct error *err)
{
	if (!stops_join_roads(attempt->network.graph, attempt->result->stops.at,
			      attempt->result->stops.count, STOPS_IN_ORDER))
		return 0;
	return lay_legs(attempt, err) < 0 ? -1 : 1;
}

int
attempt_find_best(struct attempt *attempt, struct error *err)
{
	int (*const find)(struct attempt *, struct error *) = attempt->network.clock != NULL
								      ? find_timed
								      : find_static;

	attempt->choices.count = 1;
	if (attempt->network.graph->any_angle)
		attempt_concede(attempt, "it is the grid's best, straightened");
	if (find(attempt, err) == 0)
		return 0;
	return error_is_no_route(err) && attempt_rescue_stops(attempt, err) > 0 ? find(attempt, err)
										: -1;
}

void
attempt_release(struct attempt *attempt)
{
	timed_search_free(attempt->timed);
	choices_release(&attempt->choices);
	free(attempt->queries.at);
	free(attempt->legs.at);
}

int
attempt_price(const struct attempt *attempt, struct error *err)
{
	struct route_result *result = attempt->result;
	struct error over;

	for (size_t i = 0; i < attempt->choices.count; i++) {
		struct route *route = price(attempt, &attempt->choices.paths[i]);
		size_t place = result->count;

		if (route_check_budget(route, result->stops.at, attempt->request->budget,
				       i == 0 ? err : &over) < 0) {
			route_free(route);
			continue;
		}
		result->count++;
		/* The search's own sums are in single precision, so ties may part. */
		for (; place > 0 && route->totals.cost < result->routes[place - 1]->totals.cost;
		     place--)
			result->routes[place] = result->routes[place - 1];
		route->exact &= attempt->exact;
		result->routes[place] = route;
	}
	if (attempt->request->alternatives > 1 && result->count > 0)
		routes_label(result->routes, result->count, attempt->network.graph->grid.georef);
	return result->count > 0 ? 0 : -1;
}

static int
find_in_order(struct attempt *attempt, struct error *err)
{
	if (attempt_settle_stops(attempt, err) < 0 ||
	    attempt_lay_legs(attempt, attempt->request->depart, err) < 0)
		return -1;
	return attempt_find_best(attempt, err);
}

int
route_find_in_order(struct network network, struct searcher *searcher,
		    const struct route_request *request, struct route_result *result,
		    struct error *err)
{
	struct attempt attempt = {
		.network = network, .searcher = searcher, .request = request, .result = result};
	const int rc = find_in_order(&attempt, err) < 0 ? -1 : attempt_price(&attempt, err);

	attempt_release(&attempt);
	return rc;
}

int
route_measure(struct network network, struct searcher *searcher,
	      const struct route_request *request, struct measure *measure, bool *exact,
	      struct error *err)
{
	struct route_result result = {0};
	struct attempt attempt = {
		.network = network, .searcher = searcher, .request = request, .result = &result};
	int rc = find_in_order(&attempt, err);

	if (rc == 0 && network.clock == NULL && network.graph->grid.full &&
	    !budget_binds(request->budget)) {
		struct node_path *paths = attempt.choices.paths;

		if (network.graph->any_angle)
			straighten(network.graph, &paths[0], &paths[1]);
		*measure = node_path_measure(network.graph, &paths[network.graph->any_angle]);
	} else if (rc == 0 && (rc = attempt_price(&attempt, err)) == 0) {
		const struct totals *totals = &result.routes[0]->totals;

		*measure = (struct measure){.cost = totals->cost,
					    .length = totals->length,
					    .seconds = totals->duration};
	}
	*exact = attempt.exact;
	attempt_release(&attempt);
	route_result_release(&result);
	return rc;
}
