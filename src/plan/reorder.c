/*
 * reorder.c - the best order for a route's stops.
 *
 * With no clock it is a travelling salesman's tour of their costs. Under one, a few stops are
 * ordered by branch and bound: every order gets a lower bound, and they are searched in earnest
 * from the lowest up until none is left that could win. Of more stops, only some likely orders are.
 */
#include <stdlib.h>
#include <string.h>

#include "plan/attempt.h"
#include "plan/matrix.h"

enum {
	EXACT_TIMED_STOPS = 9, /* the first, and eight that may move */
	MOST_MENDED_STOPS = 80,
	/* Labels after which the best order so far must do, unless only windows are timed. */
	ORDER_BUDGET = 5000000,
};

#define TIE 2e-5 /* costs within this share of each other are equal */

/* What is known of a leg before any search under the clock. */
struct leg_estimate {
	struct timed_leg leg;
	double cost; /* a lower bound; infinite for no way */
	double least_seconds; /* likewise */
	double seconds; /* that the cheapest way takes; NaN unless only windows are timed */
};

struct orderer {
	struct network network;
	struct searcher *searcher;
	const struct route_request *request;
	size_t count, movable; /* stops; those from the second on that may be in any order */
	struct timed_search *timed;
	struct leg_estimate *estimates; /* from * count + to */
	double idle; /* no second of waiting costs less */
	size_t *best;
	double best_cost;
	/* By the digest of some first stops: one more than an index of rests. */
	struct hash dead_ends;
	ARRAY(double) rests; /* the least bound on the other legs with which they came to nothing */
	bool exact;
};

/* NULL on failure. */
static double *
cost_matrix(const struct graph *graph, struct searcher *searcher,
	    const struct route_request *request, struct error *err)
{
	double *costs = memory_new(request->count * request->count, sizeof(*costs));
	struct matrix *matrix = matrix_new((struct network){.graph = graph}, request,
					   searcher->progress);
	const int rc = matrix_fill(matrix, 0, request->count, costs, err);

	matrix_free(matrix, &searcher->expanded);
	if (rc == 0)
		return costs;
	free(costs);
	return NULL;
}

static size_t
leg_count(const struct orderer *orderer)
{
	return orderer->count - (orderer->request->end != TOUR_ROUND_TRIP);
}

static const struct leg_estimate *
leg_of(const struct orderer *orderer, const size_t *order, size_t leg)
{
	const size_t to = order[leg + 1 < orderer->count ? leg + 1 : 0];

	return &orderer->estimates[order[leg] * orderer->count + to];
}

/* A stop's node is the same on every graph of one mode and kind. */
static int
estimate_times(struct orderer *orderer, struct error *err)
{
	const struct graph *graph = orderer->network.graph;
	struct graph *quickest;
	struct rules rules;
	double *seconds;

	rules_for_time(&rules, graph->rules);
	if (graph_new(graph->world, &rules, graph->kind, orderer->searcher->progress, &quickest,
		      err) < 0)
		return -1;
	seconds = cost_matrix(quickest, orderer->searcher, orderer->request, err);
	graph_free(quickest);
	if (seconds == NULL)
		return -1;
	/* A tailwind at most doubles a speed. */
	for (size_t i = 0; i < orderer->count * orderer->count; i++)
		orderer->estimates[i].least_seconds =
			seconds[i] *
			(orderer->network.clock->weather.cyclone.enabled ? 0.5 : 1 - TIE);
	free(seconds);
	return 0;
}

static void
estimate_cost(const struct orderer *orderer, struct leg_estimate *estimate)
{
	const struct clock *clock = orderer->network.clock;
	struct query query = estimate->leg.query;
	struct node_path path = {0};

	query.method = METHOD_AUTO;
	if (!clock->only_windows || clock->risky)
		estimate->cost = timed_search_bound(orderer->timed, &query);
	else if (query_find(orderer->searcher, &query, &path) == FOUND)
		estimate->seconds = node_path_measure(query.graph, &path).seconds;
	node_path_release(&path);
}

static int
estimate_legs(struct orderer *orderer, const double *costs, struct error *err)
{
	const struct stop *stops = orderer->request->stops;
	struct error out_of_range;

	orderer->idle = INFINITY;
	for (size_t i = 0; i < orderer->count * orderer->count; i++) {
		const struct stop *from = &stops[i / orderer->count],
				  *to = &stops[i % orderer->count];
		struct leg_estimate *estimate = &orderer->estimates[i];

		*estimate = (struct leg_estimate){.cost = costs[i], .seconds = NAN};
		if (route_leg_between(orderer->network, orderer->request, from, to, &estimate->leg,
				      &out_of_range) < 0)
			estimate->cost = INFINITY;
		else if (from != to && orderer->count <= EXACT_TIMED_STOPS)
			estimate_cost(orderer, estimate);
	}
	for (size_t i = 0; i < orderer->count; i++) {
		struct wait_state wait_state = clock_wait_state(orderer->network.clock,
								stops[i].node);

		orderer->idle = fmin(orderer->idle, wait_state.idle);
		edge_batch_release(&wait_state.batch);
	}
	return estimate_times(orderer, err);
}

/* Of the legs from one on, waiting aside. */
static double
rest_from(const struct orderer *orderer, const size_t *order, size_t leg)
{
	double cost = 0;

	for (; leg < leg_count(orderer); leg++)
		cost += leg_of(orderer, order, leg)->cost;
	return cost;
}

/* By how much, all told, even the quickest ways would miss their windows. */
static double
lateness(const struct orderer *orderer, const size_t *order)
{
	double time = orderer->request->depart, late = 0;

	for (size_t leg = 0; leg < leg_count(orderer); leg++) {
		const struct leg_estimate *estimate = leg_of(orderer, order, leg);
		const double opens = window_opens(estimate->leg.arrival,
						  time += fmin(estimate->least_seconds, 1e9));

		late += isinf(opens) ? 1 + time - estimate->leg.arrival.until : 0;
		time = stay_end(estimate->leg.stay, isinf(opens) ? time : opens);
	}
	return late;
}

/* No traveller paces, so none is slower than by the cheapest way, or waits less. */
static double
least_waiting(const struct orderer *orderer, const size_t *order)
{
	double time = orderer->request->depart, waited = 0;

	for (size_t leg = 0;
	     leg < leg_count(orderer) && !isnan(leg_of(orderer, order, leg)->seconds); leg++) {
		const struct leg_estimate *estimate = leg_of(orderer, order, leg);
		const double arrival = time + estimate->seconds;
		const double wait = window_opens(estimate->leg.arrival, arrival) - arrival;

		if (wait > 0 &&
		    window_is_missed(estimate->leg.arrival, orderer->request->depart, arrival))
			break;
		if (wait > orderer->request->max_wait + 1)
			return INFINITY;
		waited += wait;
		time = stay_end(estimate->leg.stay, arrival + wait);
	}
	return waited;
}

static uint64_t
digest_of(const size_t *order, size_t stops)
{
	return hash_digest(0, order, stops * sizeof(*order));
}

static bool
is_dead_end(const struct orderer *orderer, const size_t *order)
{
	for (size_t legs = 1; legs < orderer->count; legs++) {
		const uint32_t known = hash_get(&orderer->dead_ends, digest_of(order, legs + 1));

		if (known != 0 &&
		    rest_from(orderer, order, legs) >= orderer->rests.at[known - 1] * (1 - TIE))
			return true;
	}
	return false;
}

/* Searches one order in earnest, and keeps it if it is the best so far. */
static void
try_order(struct orderer *orderer, const size_t *order)
{
	struct timed_leg *legs = memory_new(leg_count(orderer), sizeof(*legs));
	const struct timed_request request = {
		.legs = legs,
		.leg_count = leg_count(orderer),
		.depart = orderer->request->depart,
		.max_wait = orderer->request->max_wait,
		.ceiling = isinf(orderer->best_cost) ? 0 : orderer->best_cost,
	};
	struct node_path path = {0};
	struct timed_result result;
	enum finding finding;

	for (size_t leg = 0; leg < request.leg_count; leg++)
		legs[leg] = leg_of(orderer, order, leg)->leg;
	legs[request.leg_count - 1].stay = (struct stay){0};
	finding = timed_search_find(orderer->timed, &request, &path, &result);
	orderer->exact &= result.exact;
	if (finding == FOUND && result.cost < orderer->best_cost * (1 - TIE)) {
		orderer->best_cost = result.cost;
		memcpy(orderer->best, order, orderer->count * sizeof(*order));
	} else if (finding == NOT_FOUND && result.exact && result.legs_done + 2 < orderer->count) {
		ARRAY_PUSH(orderer->rests,
			   isinf(orderer->best_cost)
				   ? 0
				   : rest_from(orderer, order, result.legs_done + 1));
		*hash_at(&orderer->dead_ends,
			 digest_of(order, result.legs_done + 2)) = (uint32_t)orderer->rests.count;
	}
	node_path_release(&path);
	free(legs);
}

struct candidate {
	double bound, moving; /* moving is the part of that which is not waiting */
	size_t order[EXACT_TIMED_STOPS];
};

typedef ARRAY(struct candidate) candidate_array;

/* Adds every order that begins as this one does up to some place, and could be kept to. */
static void
list_orders(const struct orderer *orderer, struct candidate candidate, size_t place,
	    candidate_array *candidates)
{
	size_t *order = candidate.order;

	for (size_t other = place; other <= orderer->movable && place < orderer->movable; other++) {
		const size_t stop = order[place];

		order[place] = order[other];
		order[other] = stop;
		list_orders(orderer, candidate, place + 1, candidates);
	}
	if (place < orderer->movable)
		return;
	candidate.moving = rest_from(orderer, order, 0);
	candidate.bound = candidate.moving + orderer->idle * least_waiting(orderer, order);
	if (isfinite(candidate.bound) && lateness(orderer, order) == 0)
		ARRAY_PUSH(*candidates, candidate);
}

/* Of orders that cost the same, that which moves least comes first. */
static int
compare_candidates(const void *one, const void *other)
{
	const struct candidate *a = one, *b = other;
	const double keys[] = {a->bound + 1e-3 * a->moving, b->bound + 1e-3 * b->moving};

	return keys[0] != keys[1] ? (keys[0] > keys[1]) - (keys[0] < keys[1])
				  : memcmp(a->order, b->order, sizeof(a->order));
}

static void
order_exactly(struct orderer *orderer, const size_t *typed)
{
	const size_t budget = orderer->searcher->expanded + ORDER_BUDGET;
	candidate_array candidates = {0};
	struct candidate first = {0};

	memcpy(first.order, typed, orderer->count * sizeof(*typed));
	list_orders(orderer, first, 1, &candidates);
	if (candidates.count > 0)
		qsort(candidates.at, candidates.count, sizeof(*candidates.at), compare_candidates);
	EACH (candidate, candidates) {
		if (candidate->bound >= orderer->best_cost * (1 - TIE) ||
		    is_dead_end(orderer, candidate->order))
			continue;
		if (progress_cancelled(orderer->searcher->progress) ||
		    (orderer->searcher->expanded > budget &&
		     !orderer->network.clock->only_windows)) {
			orderer->exact = false;
			try_order(orderer, typed);
			break;
		}
		try_order(orderer, candidate->order);
	}
	free(candidates.at);
}

static void
move_stop(size_t *order, size_t from, size_t to)
{
	const size_t stop = order[from];

	if (from < to)
		memmove(order + from, order + from + 1, (to - from) * sizeof(*order));
	else
		memmove(order + to + 1, order + to, (from - to) * sizeof(*order));
	order[to] = stop;
}

/* Moves one stop at a time for as long as that makes it less late, or as late and cheaper. */
static void
mend_order(const struct orderer *orderer, size_t *order)
{
	double late = lateness(orderer, order), cost = rest_from(orderer, order, 0);

	for (bool improved = orderer->count <= MOST_MENDED_STOPS; improved;) {
		improved = false;
		for (size_t i = 0; i < orderer->movable * orderer->movable; i++) {
			const size_t from = 1 + i / orderer->movable, to = 1 + i % orderer->movable;
			double later, dearer;

			move_stop(order, from, to);
			later = lateness(orderer, order);
			dearer = rest_from(orderer, order, 0);
			if (later < late * (1 - TIE) ||
			    (later <= late && dearer < cost * (1 - TIE))) {
				late = later;
				cost = dearer;
				improved = true;
			} else {
				move_stop(order, to, from);
			}
		}
	}
}

/* By when their windows open, and otherwise as they were. */
static void
sort_by_opening(const struct orderer *orderer, size_t *order)
{
	for (size_t from = 2; from <= orderer->movable; from++) {
		const double opens = window_opens(orderer->estimates[order[from]].leg.arrival,
						  orderer->request->depart);
		size_t to = from;

		while (to > 1 && window_opens(orderer->estimates[order[to - 1]].leg.arrival,
					      orderer->request->depart) > opens)
			to--;
		move_stop(order, from, to);
	}
}

/* The order typed and the best tour: as they are, by their windows, and mended to keep to those. */
static void
order_well(struct orderer *orderer, size_t *const starts[2])
{
	const size_t bytes = orderer->count * sizeof(size_t);
	size_t *order = memory_new(orderer->count, sizeof(*order));
	struct hash tried = {0};

	orderer->exact = false;
	for (int i = 0; i < 8; i++) {
		memcpy(order, starts[i % 2], bytes);
		if ((i & 2) != 0)
			sort_by_opening(orderer, order);
		if ((i & 4) != 0)
			mend_order(orderer, order);
		if (!isinf(rest_from(orderer, order, 0)) && lateness(orderer, order) == 0 &&
		    (*hash_at(&tried, digest_of(order, orderer->count)))++ == 0)
			try_order(orderer, order);
	}
	hash_free(&tried);
	free(order);
}

/* Starts from the best tour, in order, and leaves the order typed there if none can be kept to. */
static int
order_by_clock(struct orderer *orderer, const double *costs, size_t *order, struct error *err)
{
	size_t *typed = memory_new(orderer->count, sizeof(*typed));
	size_t *tour = memory_copy(order, orderer->count, sizeof(*order));
	int rc;

	for (size_t i = 0; i < orderer->count; i++)
		order[i] = typed[i] = i;
	orderer->best = order;
	orderer->timed = timed_search_new(orderer->network.clock, NULL, orderer->searcher,
					  orderer->request->depart);
	orderer->estimates = memory_new(orderer->count * orderer->count,
					sizeof(*orderer->estimates));
	rc = estimate_legs(orderer, costs, err);
	if (rc == 0 && orderer->count <= EXACT_TIMED_STOPS)
		order_exactly(orderer, typed);
	else if (rc == 0)
		order_well(orderer, (size_t *[]){typed, tour});
	timed_search_free(orderer->timed);
	hash_free(&orderer->dead_ends);
	free(orderer->rests.at);
	free(orderer->estimates);
	free(typed);
	free(tour);
	return rc;
}

int
route_order(struct network network, struct searcher *searcher, const struct route_request *request,
	    size_t *order, bool *exact, struct error *err)
{
	struct orderer orderer = {
		.network = network,
		.searcher = searcher,
		.request = request,
		.count = request->count,
		.movable = request->count - (request->end == TOUR_KEEP_END ? 2 : 1),
		.best_cost = INFINITY,
		.exact = true,
	};
	double *costs;
	int rc = 0;

	if (request->count > LIMIT_REORDER)
		return error_set(err, "%zu stops are too many to reorder; the limit is %d",
				 request->count, LIMIT_REORDER);
	costs = cost_matrix(network.graph, searcher, request, err);
	if (costs == NULL)
		return -1;
	if (!progress_cancelled(searcher->progress)) {
		*exact = tour_order(&(struct tour){request->count, request->end, costs}, order);
		if (network.clock != NULL && orderer.movable > 1) {
			rc = order_by_clock(&orderer, costs, order, err);
			*exact = orderer.exact;
		}
	}
	free(costs);
	return progress_cancelled(searcher->progress) ? error_cancelled(err) : rc;
}
