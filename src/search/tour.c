#include "search/tour.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "base/random.h"

/* The cheapest way through some set of stops that ends at one of them. */
struct partial {
	double cost;
	size_t before;
};

static struct partial
extend(const struct tour *tour, struct partial so_far, size_t from, size_t to)
{
	so_far.before = from;
	so_far.cost += tour->costs[from * tour->count + to];
	return so_far;
}

/* Held and Karp's method. Stop i + 1 is bit i of a set. False if none works. */
static bool
order_exactly(const struct tour *tour, size_t movable, size_t *order)
{
	const size_t sets = (size_t)1 << movable;
	struct partial *best = memory_new(sets * movable, sizeof(*best));
	struct partial whole = {.cost = INFINITY};

	for (size_t set = 1; set < sets; set++) {
		for (size_t last = 0; last < movable; last++) {
			const size_t rest = set & ~((size_t)1 << last);
			struct partial *own = &best[set * movable + last];

			own->cost = INFINITY;
			if (rest == 0)
				*own = extend(tour, (struct partial){0}, 0, last + 1);
			for (size_t before = 0; rest != set && before < movable; before++) {
				struct partial offer = best[rest * movable + before];

				if ((rest >> before & 1) == 0 || offer.cost >= own->cost)
					continue;
				offer = extend(tour, offer, before + 1, last + 1);
				if (offer.cost < own->cost)
					*own = offer;
			}
		}
	}
	for (size_t last = 0; last < movable; last++) {
		struct partial offer = best[(sets - 1) * movable + last];

		if (tour->end != TOUR_OPEN && !isinf(offer.cost))
			offer = extend(tour, offer, last + 1,
				       tour->end == TOUR_KEEP_END ? tour->count - 1 : 0);
		offer.before = last + 1;
		if (offer.cost < whole.cost)
			whole = offer;
	}
	for (size_t set = sets - 1, at = whole.before, place = movable;
	     !isinf(whole.cost) && place > 0; place--) {
		const size_t before = best[set * movable + at - 1].before;

		order[place] = at;
		set &= ~((size_t)1 << (at - 1));
		at = before;
	}
	free(best);
	return !isinf(whole.cost);
}

/* A path whose two ends are fixed. An open tour ends at a stop that is free to reach. */
struct path {
	size_t count, side;
	double *costs; /* side by side, all finite */
	size_t *stops;
	double *ahead, *back; /* running sums along the path, each way */
};

static double
hop(const struct path *path, size_t from, size_t to)
{
	return path->costs[path->stops[from] * path->side + path->stops[to]];
}

static double
sum_up(struct path *path)
{
	for (size_t i = 1; i < path->count; i++) {
		path->ahead[i] = path->ahead[i - 1] + hop(path, i - 1, i);
		path->back[i] = path->back[i - 1] + hop(path, i, i - 1);
	}
	return path->ahead[path->count - 1];
}

static void
reverse(size_t *stops, size_t first, size_t last)
{
	for (; first < last; first++, last--) {
		const size_t stop = stops[first];

		stops[first] = stops[last];
		stops[last] = stop;
	}
}

/* Swaps the stops from a up to b with those from b up to c. */
static void
exchange(size_t *stops, size_t a, size_t b, size_t c)
{
	reverse(stops, a, b - 1);
	reverse(stops, b, c - 1);
	reverse(stops, a, c - 1);
}

static double
exchange_gain(const struct path *path, size_t a, size_t b, size_t c)
{
	return hop(path, a - 1, a) + hop(path, b - 1, b) + hop(path, c - 1, c) -
	       hop(path, a - 1, b) - hop(path, c - 1, a) - hop(path, b - 1, c);
}

/* Tries turning round the stops from a up to c, or moving a few from one end to the other. */
static bool
improve_span(struct path *path, size_t a, size_t c, double least)
{
	const double now = path->ahead[c] - path->ahead[a - 1];
	const double turned = hop(path, a - 1, c - 1) + path->back[c - 1] - path->back[a] +
			      hop(path, a, c);

	if (now - turned > least) {
		reverse(path->stops, a, c - 1);
		return true;
	}
	for (size_t few = 1; few <= 3 && a + few < c; few++) {
		const size_t b = exchange_gain(path, a, a + few, c) > least ? a + few : c - few;

		if (exchange_gain(path, a, b, c) > least) {
			exchange(path->stops, a, b, c);
			return true;
		}
	}
	return false;
}

static double
descend(struct path *path)
{
	double cost = sum_up(path);

	for (double before = INFINITY; cost < before;) {
		before = cost;
		for (size_t a = 1; a + 2 < path->count; a++)
			for (size_t c = a + 2; c < path->count; c++)
				if (improve_span(path, a, c, cost * 1e-9))
					cost = sum_up(path);
	}
	return cost;
}

static struct path
path_for(const struct tour *tour, size_t movable)
{
	const size_t n = tour->count;
	struct path path = {.count = movable + 2, .side = n + 1};
	double total = 1;

	path.costs = memory_new(path.side * path.side, sizeof(*path.costs));
	path.stops = memory_new(path.count, sizeof(*path.stops));
	path.ahead = memory_new(path.count, sizeof(*path.ahead));
	path.back = memory_new(path.count, sizeof(*path.back));
	for (size_t i = 0; i < n * n; i++)
		total = isinf(tour->costs[i]) ? total : fmax(total, tour->costs[i] * (double)n);
	for (size_t i = 0; i < n * n; i++)
		path.costs[i / n * path.side + i % n] = fmin(tour->costs[i], total);
	for (size_t i = 0; i < path.count; i++)
		path.stops[i] = i;
	if (tour->end == TOUR_ROUND_TRIP)
		path.stops[movable + 1] = 0;
	/* Always to the nearest stop, for a start. */
	for (size_t i = 1; i <= movable; i++)
		for (size_t j = i + 1; j <= movable; j++)
			if (hop(&path, i - 1, j) < hop(&path, i - 1, i))
				reverse(path.stops, i, j);
	return path;
}

/* Iterated local search: 2-opt and Or-opt, from random double-bridge kicks. */
static void
order_well(const struct tour *tour, size_t movable, size_t *order)
{
	struct path path = path_for(tour, movable);
	const int kicks = (int)clamp(1.5e7 / (double)(movable * movable), 1, 2000);
	double best = INFINITY;
	uint32_t seed = 1;

	for (int i = 0; i < kicks; i++) {
		const double cost = descend(&path);
		const size_t a = 1 + (size_t)random_below(&seed, (int)movable - 1);
		const size_t b = a + 1 +
				 (size_t)random_below(&seed, int_min(30, (int)(movable - a)));
		const size_t c = b + 1 +
				 (size_t)random_below(&seed, int_min(30, (int)(movable + 1 - b)));

		if (cost <= best) {
			best = cost;
			memcpy(order, path.stops, (movable + 1) * sizeof(*order));
		}
		memcpy(path.stops, order, (movable + 1) * sizeof(*order));
		exchange(path.stops, a, b, c);
	}
	free(path.costs);
	free(path.stops);
	free(path.ahead);
	free(path.back);
}

bool
tour_order(const struct tour *tour, size_t *order)
{
	const size_t fixed = tour->end == TOUR_KEEP_END ? 2 : 1;

	for (size_t i = 0; i < tour->count; i++)
		order[i] = i;
	if (tour->count <= fixed + 1)
		return true;
	if (tour->count <= TOUR_EXACT_STOPS)
		return order_exactly(tour, tour->count - fixed, order);
	order_well(tour, tour->count - fixed, order);
	return false;
}
