/*
 * Candidates come first from plateaus: stretches that the forward and backward
 * fields both follow. A route through a long one has no detour that a short cut
 * would mend. Where there are too few, searches with other weights, and with a
 * charge for staying near the routes found, supply more.
 */
#include "search/alternatives.h"

#include <stdlib.h>

/* Of the best cost: a route must be optimal along every stretch this long. */
#define LEAST_PLATEAU 0.04F

enum { MOST_PLATEAUS = 2000 };

/* One way of bending the costs: penalties are scaled, and nearness is charged. */
static const struct strategy {
	float scale, charge_share;
} strategies[] = {
	{0.25F / 1.5F, 0}, {2.5F / 0.6F, 0}, {1, 0.1F}, {1, 0.25F}, {1, 0.6F}, {1, 1.5F}, {1, 5},
};

struct finder {
	struct searcher *searcher;
	const struct choice_request *request;
	const struct graph *graph;
	struct choices *choices;
	double buffer; /* metres */
	/* For each block, a bit for each route that passes within the buffer. */
	uint16_t *near;
	size_t flooded; /* one more than the leg whose fields the searcher holds */
	struct heap plateaus; /* of that leg, sorted by cost */
	struct node_path leg, candidate;
	float *charges; /* for nearness, under a strategy */
};

/* How much of a path runs near each route, as a share of its length. */
static void
measure_overlaps(const struct finder *finder, const struct node_path *path, double *shares)
{
	const struct graph *graph = finder->graph;
	const struct metric metric = graph->grid.georef->middle;
	struct vec last = graph_nominal_position(graph, path->nodes.at[0]);
	double whole = 0;

	memset(shares, 0, LIMIT_ALTERNATIVES * sizeof(*shares));
	EACH (node, path->nodes) {
		const struct vec at = graph_nominal_position(graph, *node);
		const double length = metric_length(metric, vec_sub(at, last));

		for (unsigned bits = finder->near[graph_home(graph, *node)]; bits != 0;
		     bits &= bits - 1)
			shares[__builtin_ctz(bits)] += length;
		whole += length;
		last = at;
	}
	for (int i = 0; i < LIMIT_ALTERNATIVES; i++)
		shares[i] = whole > 0 ? shares[i] / whole : 1;
}

static bool
keeps_apart(const struct finder *finder, const struct node_path *path, double most)
{
	double shares[LIMIT_ALTERNATIVES];

	measure_overlaps(finder, path, shares);
	for (size_t i = 0; i < finder->choices->count; i++)
		if (shares[i] > most)
			return false;
	return true;
}

/* Sets or clears one route's bit along a path. Discs a sixteenth of their radius apart will do. */
static void
mark_near(struct finder *finder, const struct node_path *path, size_t route, bool set)
{
	const struct grid *grid = &finder->graph->grid;
	const uint16_t keep = (uint16_t) ~(1U << route), add = set ? (uint16_t)~keep : 0;
	struct vec last = {0};
	int last_level = -1;

	EACH (node, path->nodes) {
		const struct disc disc = {graph_nominal_position(finder->graph, *node),
					  finder->buffer};
		const node_id home = graph_home(finder->graph, *node);
		const int level = lattice_cell(&grid->lattice, home).level;
		struct box bounds;

		finder->near[home] = (finder->near[home] & keep) | add;
		if (level == last_level && node < &ARRAY_LAST(path->nodes) &&
		    metric_length(grid->georef->middle, vec_sub(disc.centre, last)) <
			    disc.radius / 16)
			continue;
		last = disc.centre;
		last_level = level;
		bounds = grid_disc_bounds(grid, disc);
		for (int y = bounds.y0; y < bounds.y1; y++) {
			const struct box row = grid_disc_row(grid, disc, y);
			uint16_t *near = finder->near +
					 lattice_node(&grid->lattice,
						      (struct cell){bounds.x0, y, level});

			for (int x = row.x0 - bounds.x0;
			     !box_is_empty(row) && x < row.x1 - bounds.x0; x++)
				near[x] = (near[x] & keep) | add;
		}
	}
}

static bool
has_loop(const struct node_path *path)
{
	const size_t *arrival = path->arrivals.at;
	struct hash seen = {0};
	bool loop = false;

	for (size_t i = 0; i < path->nodes.count && !loop; i++) {
		loop = (*hash_at(&seen, path->nodes.at[i]))++ > 0;
		/* One leg may cross another. */
		for (; arrival != NULL && arrival < path->arrivals.at + path->arrivals.count &&
		       *arrival == i;
		     arrival++) {
			hash_clear(&seen);
			*hash_at(&seen, path->nodes.at[i]) = 1;
		}
	}
	hash_free(&seen);
	return loop;
}

/* Takes the candidate if, at its true cost, it meets every limit. */
static bool
admit(struct finder *finder)
{
	const struct choice_request *request = finder->request;
	struct choices *choices = finder->choices;
	struct node_path *path = &finder->candidate;
	const size_t route = choices->count;
	double cost, shares[LIMIT_ALTERNATIVES];

	if (!keeps_apart(finder, path, request->limits.overlap))
		return false;
	cost = request->score != NULL ? request->score(request->context, path)
				      : node_path_measure(finder->graph, path).cost;
	if (cost > choices->costs[0] * request->limits.stretch || has_loop(path) ||
	    !keeps_apart(finder, path, request->limits.overlap))
		return false;
	mark_near(finder, path, route, true);
	for (size_t i = 0; i < route; i++) {
		measure_overlaps(finder, &choices->paths[i], shares);
		if (choices->costs[i] >= cost && shares[route] > request->limits.overlap) {
			mark_near(finder, path, route, false);
			return false;
		}
	}
	choices->paths[route] = *path;
	choices->costs[choices->count++] = cost;
	*path = (struct node_path){0};
	return true;
}

/* A plateau that is long enough must cross a grid of lines so far apart, and only those are tried.
 */
static node_id
next_sounding(const struct lattice *lattice, node_id node, node_id spacing)
{
	const node_id stride = (node_id)lattice->stride, x = node % stride;

	if (node >= lattice->count || node / stride % spacing == 0)
		return node + 1;
	return node + (spacing - x % spacing < stride - x ? spacing - x % spacing : stride - x);
}

/* The far end of the stretch from a node along which one field's way is also the other's. */
static node_id
follow_plateau(struct field *along, struct field *against, node_id node, node_id spacing,
	       struct hash *seen)
{
	const struct lattice *lattice = &along->graph->grid.lattice;

	for (node_id next; (next = field_parent(along, node)) != NO_NODE &&
			   !isinf(field_cost(against, next)) && field_parent(against, next) == node;
	     node = next)
		if (next_sounding(lattice, next - 1, spacing) == next)
			*hash_at(seen, next) = 1;
	return node;
}

static void
list_plateaus(struct finder *finder, node_id goal, float limit)
{
	struct field *ahead = finder->searcher->fields[FORWARD];
	struct field *behind = finder->searcher->fields[BACKWARD];
	const float least = LEAST_PLATEAU * field_cost(ahead, goal);
	struct heap found = {0};
	struct hash seen = {0};
	node_id spacing;

	node_path_clear(&finder->leg);
	field_trace(ahead, goal, &finder->leg);
	spacing = 1 + (node_id)(LEAST_PLATEAU / 2 * (float)finder->leg.nodes.count);
	for (node_id node = field_next_reached(ahead, 0); node != NO_NODE;
	     node = field_next_reached(
		     ahead, next_sounding(&finder->graph->grid.lattice, node, spacing))) {
		const float through = field_cost(ahead, node) + field_cost(behind, node);
		node_id start, end;

		if (!(through <= limit) || hash_get(&seen, node) != 0)
			continue;
		end = follow_plateau(behind, ahead, node, spacing, &seen);
		start = follow_plateau(ahead, behind, node, spacing, &seen);
		if (field_cost(ahead, end) - field_cost(ahead, start) >= least)
			heap_push(&found, (struct heap_item){.key = through, .id = end});
	}
	finder->plateaus.count = 0;
	while (found.count > 0 && finder->plateaus.count < MOST_PLATEAUS)
		ARRAY_PUSH(finder->plateaus, heap_pop(&found));
	hash_free(&seen);
	free(found.at);
}

static bool
flood_leg(struct finder *finder, size_t leg)
{
	struct searcher *searcher = finder->searcher;
	const struct query *query = &finder->request->legs[leg];
	struct field *ahead = searcher->fields[FORWARD];
	float best, limit;
	size_t before;

	if (finder->flooded == leg + 1)
		return true;
	if (!query_flood(searcher, query, FORWARD, query->to, INFINITY))
		return false;
	best = field_cost(ahead, query->to);
	limit = best * (float)finder->request->limits.stretch;
	before = ahead->expanded;
	if (!field_run(ahead, NO_NODE, limit, searcher->progress) ||
	    !query_flood(searcher, query, BACKWARD, NO_NODE, limit))
		return false;
	searcher->expanded += ahead->expanded - before;
	list_plateaus(finder, query->to, limit);
	finder->flooded = leg + 1;
	return true;
}

/* Leaves in finder->leg the way through the next plateau that keeps apart. */
static bool
next_plateau(struct finder *finder, size_t *cursor, double most)
{
	struct field *const *fields = finder->searcher->fields;

	while (*cursor < finder->plateaus.count) {
		field_trace_through(fields[FORWARD], fields[BACKWARD],
				    finder->plateaus.at[(*cursor)++].id, &finder->leg);
		if (keeps_apart(finder, &finder->leg, most) && !has_loop(&finder->leg))
			return true;
	}
	return false;
}

static bool
wants_more(const struct finder *finder)
{
	return finder->choices->count < finder->request->wanted &&
	       !progress_cancelled(finder->searcher->progress);
}

static void
try_plateaus(struct finder *finder)
{
	enum { MOST_REFUSALS = 12 };
	size_t cursor = 0;

	for (int refusals = 0; refusals < MOST_REFUSALS && wants_more(finder) &&
			       flood_leg(finder, 0) &&
			       next_plateau(finder, &cursor, finder->request->limits.overlap);) {
		node_path_clear(&finder->candidate);
		node_path_append(&finder->candidate, &finder->leg);
		refusals += !admit(finder);
	}
}

/* A leg too short to stray keeps to the best way, so the rest must stray more. */
static void
try_plateaus_by_leg(struct finder *finder)
{
	const struct choice_request *request = finder->request;
	struct field *const *fields = finder->searcher->fields;

	for (int refusals = 0; refusals < 3 && wants_more(finder); refusals += !admit(finder)) {
		node_path_clear(&finder->candidate);
		for (size_t leg = 0; leg < request->leg_count; leg++) {
			size_t cursor = 0;

			if (!flood_leg(finder, leg))
				return;
			if (!next_plateau(finder, &cursor,
					  request->limits.overlap * (1 - 0.3 * refusals)))
				field_trace_through(fields[FORWARD], fields[BACKWARD],
						    request->legs[leg].to, &finder->leg);
			node_path_append(&finder->candidate, &finder->leg);
		}
	}
}

static bool
try_strategy(struct finder *finder, struct strategy strategy)
{
	const struct graph *graph = finder->graph;
	const struct measure best = node_path_measure(graph, &finder->choices->paths[0]);
	const float charge = best.flat > 0 ? strategy.charge_share * (float)(best.cost / best.flat)
					   : 0;
	struct surcharge surcharge = {.scale = strategy.scale};

	if (strategy.charge_share == 0 && graph->seen.penalties.most <= graph->seen.penalties.least)
		return false;
	if (finder->charges == NULL)
		finder->charges = pages_new(graph->first_road + (size_t)LATTICE_SLACK,
					    sizeof(float));
	for (node_id node = 0; node < graph->first_road; node++)
		finder->charges[node] =
			finder->near[node < graph->grid.lattice.count ? node
								      : graph_home(graph, node)] !=
					0
				? charge
				: 0;
	surcharge.extra = finder->charges;
	node_path_clear(&finder->candidate);
	for (size_t leg = 0; leg < finder->request->leg_count; leg++) {
		struct query query = finder->request->legs[leg];

		query.surcharge = &surcharge;
		query.method = METHOD_AUTO;
		if (query_find(finder->searcher, &query, &finder->leg) != FOUND)
			return false;
		node_path_append(&finder->candidate, &finder->leg);
	}
	return admit(finder);
}

static void
sort_by_cost(struct choices *choices)
{
	for (size_t i = 1; i < choices->count; i++) {
		for (size_t j = i; j > 0 && choices->costs[j] < choices->costs[j - 1]; j--) {
			const struct node_path path = choices->paths[j];
			const double cost = choices->costs[j];

			choices->paths[j] = choices->paths[j - 1];
			choices->costs[j] = choices->costs[j - 1];
			choices->paths[j - 1] = path;
			choices->costs[j - 1] = cost;
		}
	}
}

enum finding
alternatives_find(struct searcher *searcher, const struct choice_request *request,
		  struct choices *choices)
{
	const struct graph *graph = request->legs[0].graph;
	struct finder finder = {
		.searcher = searcher,
		.request = request,
		.graph = graph,
		.choices = choices,
		.near = pages_new(graph->grid.lattice.count, sizeof(uint16_t)),
	};

	for (const struct query *leg = request->legs; leg < request->legs + request->leg_count;
	     leg++)
		finder.buffer += request->limits.buffer *
				 georef_distance(graph->grid.georef,
						 graph_nominal_position(graph, leg->from),
						 graph_nominal_position(graph, leg->to));
	mark_near(&finder, &choices->paths[0], 0, true);
	if (request->leg_count == 1)
		try_plateaus(&finder);
	else
		try_plateaus_by_leg(&finder);
	/* A strategy that gave one route may give another, once that is charged too. */
	for (size_t i = 0; i < COUNT_OF(strategies) && wants_more(&finder);)
		i += !try_strategy(&finder, strategies[i]) || strategies[i].charge_share == 0;
	sort_by_cost(choices);
	pages_free(finder.near);
	pages_free(finder.charges);
	free(finder.plateaus.at);
	node_path_release(&finder.leg);
	node_path_release(&finder.candidate);
	return progress_cancelled(searcher->progress) ? CANCELLED : FOUND;
}

void
choices_release(struct choices *choices)
{
	for (size_t i = 0; i < LIMIT_ALTERNATIVES; i++)
		node_path_release(&choices->paths[i]);
	choices->count = 0;
}
