/* timed.c - choosing which searches a journey under the clock needs, and running them. */
#include "search/timed.h"

#include <stdlib.h>

#include "search/time_labels.h"

enum {
	MOST_LABELS = 12000000,
	/* Legs are searched together while their nodes, in all options, are so few. */
	MOST_STATES = 1 << 26,
	/* A search this small is run again with arrivals told apart by the minute. */
	FEW_LABELS = 4000,
	MOST_REFINED = 8 * FEW_LABELS,
};

struct timed_search {
	struct label_search search;
	double earliest;
	bool has_penalties;
	struct least_penalties penalties;
	struct bound_cache bound_cache;
};

static size_t
legs_together(const struct graph *graph, int options)
{
	return MOST_STATES / ((size_t)options * graph->count) + 1;
}

double
timed_search_bytes(const struct clock *clock, size_t legs)
{
	const struct graph *graph = clock->graph;
	const int options = speed_options_for(graph->rules).options;
	const double together = fmin((double)legs, (double)legs_together(graph, options));

	/* Bounds, those cached, and newest labels; least penalties. Labels fit themselves in. */
	return (2 * together + fmin((double)legs - together, together) + graph_has_risk(graph)) *
	       options * graph->count * sizeof(float);
}

struct timed_search *
timed_search_new(const struct clock *clock, const struct surcharge *surcharge,
		 struct searcher *searcher, double earliest)
{
	struct timed_search *timed = memory_new(1, sizeof(*timed));

	timed->search = (struct label_search){.clock = clock,
					      .searcher = searcher,
					      .speeds = speed_options_for(clock->graph->rules)};
	timed->earliest = earliest;
	edge_cache_init(&timed->search.cache, clock, surcharge);
	return timed;
}

void
timed_search_free(struct timed_search *timed)
{
	if (timed == NULL)
		return;
	least_penalties_release(&timed->penalties);
	bound_cache_release(&timed->bound_cache);
	label_search_release(&timed->search);
	free(timed);
}

/* What takes penalties to their least at one option; NULL if they are so already. */
static const struct surcharge *
least_at(struct timed_search *timed, int option, struct surcharge *least)
{
	if (!timed->has_penalties)
		timed->penalties = least_penalties_of(timed->search.clock, &timed->search.speeds,
						      timed->earliest);
	timed->has_penalties = true;
	*least = (struct surcharge){1, timed->penalties.of_option[option]};
	return least->extra != NULL ? least : NULL;
}

static void
trim_cache(struct timed_search *timed)
{
	if (timed->bound_cache.fields.count * timed->search.clock->graph->count > MOST_STATES)
		bound_cache_release(&timed->bound_cache);
}

double
timed_search_bound(struct timed_search *timed, const struct query *query)
{
	double bound = INFINITY;

	trim_cache(timed);
	for (int option = 0; option < timed->search.speeds.options; option++) {
		struct surcharge least;
		const float *costs = bounds_to_goal(&timed->bound_cache, timed->search.searcher,
						    *query, option,
						    least_at(timed, option, &least));

		bound = costs != NULL ? fmin(bound, field_flip(costs[query->from])) : bound;
	}
	return bound;
}

/* Of each leg at one option. False if cancelled. */
static bool
find_bounds(struct timed_search *timed, int option, struct leg_bounds *bounds)
{
	const struct timed_request *request = timed->search.request;
	struct surcharge room;
	const struct surcharge *least = least_at(timed, option, &room);
	float rest = 0;

	for (size_t leg = request->leg_count; leg-- > 0;) {
		const struct query *query = &request->legs[leg].query;
		const float *costs =
			request->along != NULL
				? bounds_along(query->graph, request->along, leg, least)
				: bounds_to_goal(&timed->bound_cache, timed->search.searcher,
						 *query, option, least);

		if (costs == NULL)
			return false;
		bounds[leg] = (struct leg_bounds){costs, rest};
		rest += field_flip(costs[query->from]);
	}
	return true;
}

/* One label a state finds a fair journey quickly; the slots then only look for better. */
static enum search_ending
run_searches(struct label_search *search, struct node_path *path, struct timed_result *result)
{
	const size_t most = (size_t)fmin(MOST_LABELS, memory_available() / 512);
	enum search_ending ending = label_search_run(search, INFINITY, INFINITY, most, path);

	while (ending != CALLED_OFF && search->clock->varies && result->slot < 4.0 * DAY) {
		ending = label_search_run(search, result->slot, result->slot, most, path);
		if (ending != OVERFLOWED)
			break;
		result->slot *= 4;
		result->exact = false;
	}
	if (ending == SEARCHED && search->clock->varies && search->labels.count < FEW_LABELS &&
	    result->slot > MINUTE)
		ending = label_search_run(search, result->slot, MINUTE, MOST_REFINED, path);
	return ending;
}

static enum finding
find_together(struct timed_search *timed, const struct timed_request *request,
	      struct node_path *path, struct timed_result *result)
{
	struct label_search *search = &timed->search;
	const size_t count = (size_t)search->speeds.options * request->leg_count;
	struct leg_bounds *bounds = memory_new(count, sizeof(*bounds));
	const float ceiling = request->ceiling > 0 ? (float)request->ceiling : INFINITY;
	bool going = true;

	search->request = request;
	search->bounds = bounds;
	search->ceiling = ceiling;
	trim_cache(timed);
	for (int option = search->first_option; option <= search->last_option && going; option++)
		going = find_bounds(timed, option, bounds + (size_t)option * request->leg_count);
	if (going) {
		const enum search_ending ending = run_searches(search, path, result);

		going = ending != CALLED_OFF;
		result->overflowed |= ending == OVERFLOWED;
	}
	for (size_t i = 0; i < count && request->along != NULL; i++)
		pages_free((void *)bounds[i].costs);
	free(bounds);
	result->cost += search->ceiling + search->idle * (WAIT_DISCOUNT / (1 - WAIT_DISCOUNT));
	if (!going)
		return CANCELLED;
	return search->ceiling < ceiling ? FOUND : NOT_FOUND;
}

/* The one option that a path was taken in. */
static void
keep_option(struct label_search *search, const struct node_path *path)
{
	for (int option = 0; option < search->speeds.options; option++)
		if (search->speeds.paces[option].speed == path->departures.at[0].speed)
			search->first_option = search->last_option = option;
}

static enum finding
find_by_labels(struct timed_search *timed, const struct timed_request *request,
	       struct node_path *whole, struct timed_result *result)
{
	struct label_search *search = &timed->search;
	const size_t together = request->along != NULL ? request->leg_count
						       : legs_together(search->clock->graph,
								       search->speeds.options);
	struct timed_request part = *request;
	struct node_path piece = {0};
	enum finding finding = FOUND;

	result->exact = together >= request->leg_count;
	search->first_option = 0;
	search->last_option = search->speeds.options - 1;
	search->impatient = false;
	search->legs_done = 0;
	for (size_t done = 0; done < request->leg_count && finding == FOUND; done += together) {
		part.legs = request->legs + done;
		part.leg_count = request->leg_count - done < together ? request->leg_count - done
								      : together;
		finding = find_together(timed, &part, &piece, result);
		if (finding == FOUND && piece.departures.count > 0) {
			node_path_append(whole, &piece);
			part.depart = ARRAY_LAST(whole->departures).time;
			keep_option(search, &piece);
		}
	}
	node_path_release(&piece);
	result->impatient = search->impatient;
	result->legs_done = search->legs_done;
	return finding;
}

/* Gives a leg its departures, from *time on, and moves that to its end. Returns its cost. */
static double
schedule(const struct query *query, struct node_path *leg, double *time)
{
	const struct graph *graph = query->graph;
	double cost = 0;

	for (size_t i = 0; i < leg->nodes.count; i++) {
		struct step step;

		if (i > 0 && step_between(graph, leg->nodes.at[i - 1], leg->nodes.at[i], &step)) {
			*time += step_seconds(&step, graph->rules->speed);
			cost += step_charged(graph, &step, query->surcharge, true);
		}
		ARRAY_PUSH(leg->departures, (struct departure){*time, (float)graph->rules->speed});
	}
	return cost;
}

static double
cost_of_waiting(const struct clock *clock, node_id node, double from, double until)
{
	struct wait_state wait_state = clock_wait_state(clock, node);
	struct wait_cost cost;

	clock_wait(clock, &wait_state, from, until, &cost);
	edge_batch_release(&wait_state.batch);
	return cost.total;
}

/*
 * Where only windows depend on the time, the cheapest legs are the answer, unless one is late for
 * its window or would have to wait at some risk. Returns false for those.
 */
static bool
find_by_legs(const struct label_search *search, const struct timed_request *request,
	     struct node_path *whole, struct timed_result *result, enum finding *finding)
{
	struct node_path leg = {0};
	double time = request->depart;
	bool settled = true;

	for (*finding = FOUND;
	     result->legs_done < request->leg_count && *finding == FOUND && settled;) {
		const struct timed_leg *next = &request->legs[result->legs_done];
		struct query query = next->query;
		double opens;

		query.method = METHOD_AUTO;
		node_path_clear(&leg);
		if ((*finding = query_find(search->searcher, &query, &leg)) != FOUND)
			break;
		result->cost += schedule(&query, &leg, &time);
		opens = window_opens(next->arrival, time + CLOCK_TICK);
		if (opens > time + CLOCK_TICK) {
			settled = !search->clock->risky &&
				  !window_is_missed(next->arrival, request->depart, time);
			result->impatient = opens - time > request->max_wait + CLOCK_TICK;
			*finding = result->impatient ? NOT_FOUND : FOUND;
			result->cost +=
				settled ? cost_of_waiting(search->clock, query.to, time, opens) : 0;
			time = opens;
		}
		ARRAY_LAST(leg.departures).time = time = stay_end(next->stay, time);
		node_path_append(whole, &leg);
		result->legs_done += *finding == FOUND;
	}
	node_path_release(&leg);
	if (*finding == FOUND && request->ceiling > 0 && result->cost >= request->ceiling)
		*finding = NOT_FOUND;
	return settled;
}

static bool
starts_closed(const struct clock *clock, const struct timed_request *request)
{
	const node_id start = request->legs[0].query.from;
	struct step_cells cells;

	step_cells(clock->graph, &(struct step){.from = start, .to = start}, &cells);
	return clock_barring(clock, &cells, request->depart) != NULL;
}

enum finding
timed_search_find(struct timed_search *timed, const struct timed_request *request,
		  struct node_path *path, struct timed_result *result)
{
	const struct clock *clock = timed->search.clock;
	const struct timed_result fresh = {.slot = clock->graph->rules->settings->journey.slot,
					   .exact = true};
	struct node_path whole = {0};
	enum finding finding = NOT_FOUND;

	*result = fresh;
	if (!starts_closed(clock, request) &&
	    !(clock->only_windows && request->along == NULL &&
	      find_by_legs(&timed->search, request, &whole, result, &finding))) {
		*result = fresh;
		node_path_clear(&whole);
		finding = find_by_labels(timed, request, &whole, result);
	}
	node_path_release(path);
	*path = whole;
	return finding;
}

int
timed_search_refuse(struct error *err)
{
	return error_as(err, ERROR_MEMORY,
			"the search under the clock outgrew its memory; try a smaller grid.size, "
			"or map.window");
}
