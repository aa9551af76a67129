#include "plan/journey.h"

#include <stdio.h>
#include <stdlib.h>

#include "search/alternatives.h"

/* A journey on its way to an answer. */
struct attempt {
	struct network network;
	struct searcher *searcher;
	const struct journey *journey;
	struct answer *answer;
	ARRAY(struct query) queries;
	ARRAY(struct timed_leg) legs;
	struct timer *timer; /* under a clock */
	struct choices choices;
	bool exact;
};

struct journey
journey_between(struct network network, const struct stop *stops, size_t count)
{
	const struct rules *rules = network.graph->rules;

	return (struct journey){
		.stops = stops,
		.count = count,
		.depart = rules->settings->journey.depart,
		.range = rules->range,
		.method = rules->settings->method,
		.threads = network.graph->world->threads,
	};
}

void
answer_release(struct answer *answer)
{
	for (size_t i = 0; i < answer->count; i++)
		route_free(answer->routes[i]);
	free(answer->stops.at);
	free(answer->order.at);
	*answer = (struct answer){0};
}

struct window
stop_window(const struct world *world, const struct stop *stop)
{
	EACH (appointment, world->features.appointments)
		if (cell_equal(appointment->cell, stop->cell) ||
		    (stop->name != NULL && text_same(appointment->name, stop->name)))
			return appointment->window;
	return (struct window){NAN, NAN, false};
}

static void
concede(struct attempt *attempt, const char *why)
{
	attempt->exact = false;
	snprintf(attempt->answer->caveat, sizeof(attempt->answer->caveat), "%s", why);
}

static int
reorder(struct attempt *attempt, struct error *err)
{
	struct answer *answer = attempt->answer;
	struct stop *given = memory_copy(answer->stops.at, answer->stops.count, sizeof(*given));
	struct journey settled = *attempt->journey;
	bool exact = false;
	int rc;

	settled.stops = given;
	rc = journey_order(attempt->network, attempt->searcher, &settled, answer->order.at, &exact,
			   err);
	for (size_t i = 0; rc == 0 && i < answer->stops.count; i++)
		answer->stops.at[i] = given[answer->order.at[i]];
	if (!exact)
		concede(attempt, "the order of the stops is good, but not proved the best");
	free(given);
	return rc;
}

static int
settle_stops(struct attempt *attempt, struct error *err)
{
	const struct journey *journey = attempt->journey;
	struct answer *answer = attempt->answer;

	for (size_t i = 0; i < journey->count; i++) {
		struct stop stop = journey->stops[i];

		if (stop_settle(attempt->network.graph, &stop, journey->snap, err) < 0)
			return -1;
		ARRAY_PUSH(answer->stops, stop);
		ARRAY_PUSH(answer->order, i);
	}
	if (journey->reorder && reorder(attempt, err) < 0)
		return -1;
	if (journey->end == TOUR_ROUND_TRIP && answer->stops.count > 0) {
		const struct stop home = answer->stops.at[0];

		ARRAY_PUSH(answer->stops, home);
		ARRAY_PUSH(answer->order, 0);
	}
	return 0;
}

static int
lay_legs(struct attempt *attempt, struct error *err)
{
	const struct graph *graph = attempt->network.graph;
	const struct answer *answer = attempt->answer;

	for (const struct stop *to = answer->stops.at + 1;
	     to < answer->stops.at + answer->stops.count; to++) {
		struct query query = {graph,
				      to[-1].node,
				      to->node,
				      {cell_centre(to[-1].cell), attempt->journey->range},
				      attempt->journey->method};

		if (!isinf(query.range.radius) &&
		    !disc_holds(query.range, graph->grid.ground, cell_centre(to->cell)))
			return error_no_route(
				err,
				"%s is out of range: %s from %s, and the range is %s; add a "
				"waypoint between",
				stop_label(to).text,
				label_length(ground_distance(graph->grid.ground, query.range.centre,
							     cell_centre(to->cell)))
					.text,
				stop_label(to - 1).text, label_length(query.range.radius).text);
		/* On a coarse grid, an end in range may have its block's centre just beyond. */
		for (int i = 0; i < 2 && !isinf(query.range.radius); i++)
			query.range.radius = fmax(
				query.range.radius,
				ground_distance(graph->grid.ground, query.range.centre,
						graph_nominal_position(graph, i == 0 ? query.from
										     : query.to)));
		ARRAY_PUSH(attempt->queries, query);
		ARRAY_PUSH(attempt->legs, (struct timed_leg){query, stop_window(graph->world, to)});
	}
	return 0;
}

static const char *
why_cut_off(const struct attempt *attempt)
{
	if (!isinf(attempt->journey->range))
		return " within range; add a waypoint between";
	return attempt->network.graph->rules->settings->roads.only
		       ? ": the roads nearest them do not join; move one, or unset roads.only"
		       : ": it is cut off by blocked ground";
}

static int
find_static(struct attempt *attempt, struct error *err)
{
	const struct stop *stops = attempt->answer->stops.at;
	struct trail *whole = &attempt->choices.trails[0], leg = {0};
	enum finding finding = FOUND;
	size_t i = 0;

	for (; i < attempt->queries.count && finding == FOUND; i++) {
		finding = query_find(attempt->searcher, &attempt->queries.at[i],
				     i == 0 ? whole : &leg);
		if (finding == FOUND && i == 0)
			ARRAY_PUSH(whole->arrivals, whole->nodes.count - 1);
		else if (finding == FOUND)
			trail_append(whole, &leg);
	}
	trail_release(&leg);
	if (finding == NOT_FOUND)
		return error_no_route(err, "no way leads from %s to %s%s",
				      stop_label(&stops[i - 1]).text, stop_label(&stops[i]).text,
				      why_cut_off(attempt));
	if (attempt->journey->method == METHOD_REGIONS)
		concede(attempt, "it was planned by regions, to within 5% of the optimum");
	return finding == CANCELLED ? error_cancelled(err) : 0;
}

static struct timed_request
timed_request(const struct attempt *attempt, double depart)
{
	return (struct timed_request){attempt->legs.at, attempt->legs.count, depart, NULL};
}

static int
find_timed(struct attempt *attempt, struct error *err)
{
	const struct timed_request request = timed_request(attempt, attempt->journey->depart);
	struct timed_result result;
	const enum finding finding = timer_find(attempt->timer, &request,
						&attempt->choices.trails[0], &result);
	char why[sizeof(attempt->answer->caveat)];

	if (finding == CANCELLED)
		return error_cancelled(err);
	if (finding == NOT_FOUND && find_static(attempt, err) < 0)
		return -1;
	if (finding == NOT_FOUND)
		return error_no_route(err,
				      "leaving at %s, closures or arrival windows bar every way; "
				      "change journey.depart or journey.max_wait",
				      label_time(request.depart).text);
	attempt->choices.costs[0] = result.cost;
	snprintf(why, sizeof(why),
		 "to fit in memory, time slots were %s wide, or legs were planned apart",
		 label_duration(result.slot).text);
	if (!result.exact)
		concede(attempt, why);
	return 0;
}

static int
begin(struct attempt *attempt, double earliest, struct error *err)
{
	attempt->exact = true;
	if (settle_stops(attempt, err) < 0 || lay_legs(attempt, err) < 0)
		return -1;
	if (attempt->network.clock != NULL)
		attempt->timer = timer_new(attempt->network.clock, attempt->searcher, earliest);
	return 0;
}

static int
find_best(struct attempt *attempt, struct error *err)
{
	if (begin(attempt, attempt->journey->depart, err) < 0)
		return -1;
	attempt->choices.count = 1;
	return attempt->timer != NULL ? find_timed(attempt, err) : find_static(attempt, err);
}

static void
end(struct attempt *attempt)
{
	timer_free(attempt->timer);
	choices_release(&attempt->choices);
	free(attempt->queries.at);
	free(attempt->legs.at);
}

static double
score_timed(void *context, struct trail *trail)
{
	const struct attempt *attempt = context;
	struct timed_request request = timed_request(attempt, attempt->journey->depart);
	struct timed_result result;

	request.along = trail;
	return timer_find(attempt->timer, &request, trail, &result) == FOUND ? result.cost
									     : INFINITY;
}

static int
find_others(struct attempt *attempt, struct error *err)
{
	const struct graph *graph = attempt->network.graph;
	const struct choice_request request = {
		.legs = attempt->queries.at,
		.leg_count = attempt->queries.count,
		.wanted = attempt->journey->alternatives,
		.limits = graph->rules->settings->alternatives,
		.score = attempt->timer != NULL ? score_timed : NULL,
		.context = attempt,
	};

	if (attempt->timer == NULL)
		attempt->choices.costs[0] = trail_measure(graph, &attempt->choices.trails[0]).cost;
	return alternatives_find(attempt->searcher, &request, &attempt->choices) == CANCELLED
		       ? error_cancelled(err)
		       : 0;
}

static void
price_all(const struct attempt *attempt)
{
	struct answer *answer = attempt->answer;
	struct cell *cells = memory_new(answer->stops.count, sizeof(*cells));

	for (size_t i = 0; i < answer->stops.count; i++)
		cells[i] = answer->stops.at[i].cell;
	for (; answer->count < attempt->choices.count; answer->count++) {
		struct route *route = route_price(attempt->network,
						  &attempt->choices.trails[answer->count], cells,
						  attempt->journey->depart);
		size_t place = answer->count;

		/* The search's own sums are in single precision, so ties may part. */
		for (; place > 0 && route->totals.cost < answer->routes[place - 1]->totals.cost;
		     place--)
			answer->routes[place] = answer->routes[place - 1];
		route->exact &= attempt->exact;
		answer->routes[place] = route;
	}
	if (attempt->journey->alternatives > 1)
		routes_label(answer->routes, answer->count, attempt->network.graph->grid.ground);
	free(cells);
}

int
journey_find(struct network network, struct searcher *searcher, const struct journey *journey,
	     struct answer *answer, struct error *err)
{
	struct attempt attempt = {
		.network = network, .searcher = searcher, .journey = journey, .answer = answer};
	const double began = work_now_ms();
	const size_t expanded = searcher->expanded;
	int rc;

	answer_release(answer);
	rc = find_best(&attempt, err);
	if (rc == 0 && journey->alternatives > 1)
		rc = find_others(&attempt, err);
	if (rc == 0)
		price_all(&attempt);
	end(&attempt);
	answer->search_ms = work_now_ms() - began;
	answer->expanded = searcher->expanded - expanded;
	return rc;
}

int
journey_breach(struct network network, struct network breach, struct searcher *searcher,
	       const struct journey *journey, struct answer *answer, struct error *err)
{
	struct journey forced = *journey;
	struct stop *stops;
	int rc = journey_find(network, searcher, journey, answer, err);

	if (rc == 0 || err->kind != ERROR_NO_ROUTE || answer->stops.count < journey->count)
		return rc;
	/* In the order given, from where the stops were settled. */
	forced.stops = stops = memory_new(journey->count, sizeof(*stops));
	for (size_t i = 0; i < journey->count; i++)
		stops[answer->order.at[i]] = answer->stops.at[i];
	forced.alternatives = 1;
	rc = journey_find(breach, searcher, &forced, answer, err);
	snprintf(answer->caveat, sizeof(answer->caveat), "it crosses blocked ground");
	free(stops);
	return rc;
}

int
journey_measure(struct network network, struct searcher *searcher, const struct journey *journey,
		struct measure *measure, bool *exact, struct error *err)
{
	struct answer answer = {0};
	struct attempt attempt = {
		.network = network, .searcher = searcher, .journey = journey, .answer = &answer};
	const int rc = find_best(&attempt, err);

	if (rc == 0 && network.clock == NULL && network.graph->grid.full) {
		*measure = trail_measure(network.graph, &attempt.choices.trails[0]);
	} else if (rc == 0) {
		const struct totals *totals;

		price_all(&attempt);
		totals = &answer.routes[0]->totals;
		*measure = (struct measure){.cost = totals->cost,
					    .length = totals->length,
					    .seconds = totals->duration};
	}
	*exact = attempt.exact;
	end(&attempt);
	answer_release(&answer);
	return rc;
}

int
journey_sweep(struct network network, struct searcher *searcher, const struct journey *journey,
	      struct sweep *sweep, struct error *err)
{
	struct answer answer = {0};
	struct attempt attempt = {
		.network = network, .searcher = searcher, .journey = journey, .answer = &answer};
	struct trail *trail = &attempt.choices.trails[0];
	int rc = network.clock != NULL && network.clock->varies
			 ? begin(&attempt, 0, err)
			 : error_set(err,
				     "nothing here depends on the time; set journey.day_night, "
				     "weather, or a zone with from and until");

	sweep->best = 0;
	for (int i = 0; i < SWEEP_TIMES && rc == 0; i++) {
		const struct timed_request request = timed_request(&attempt, sweep_time(i));
		struct timed_result result;
		const enum finding finding = timer_find(attempt.timer, &request, trail, &result);

		sweep->costs[i] = finding == FOUND ? result.cost : INFINITY;
		sweep->durations[i] = finding == FOUND
					      ? ARRAY_LAST(trail->departures).time - request.depart
					      : INFINITY;
		if (sweep->costs[i] < sweep->costs[sweep->best] * (1 - 1e-5))
			sweep->best = i;
		if (finding == CANCELLED)
			rc = error_cancelled(err);
	}
	if (rc == 0 && isinf(sweep->costs[sweep->best]))
		rc = error_no_route(err, "there is no route at any time of day");
	end(&attempt);
	answer_release(&answer);
	return rc;
}
