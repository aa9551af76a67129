/* The order of stops, against trying every one. */
#include <stdlib.h>

#include "search/land.h"
#include "search/tour.h"

enum { MOST_STOPS = 200 };

static double costs[MOST_STOPS * MOST_STOPS];

static double
tour_cost(const struct tour *tour, const size_t *order)
{
	const size_t legs = tour->count - (tour->end != TOUR_ROUND_TRIP);
	double sum = 0;

	for (size_t i = 0; i < legs; i++)
		sum += costs[order[i] * tour->count + order[i + 1 < tour->count ? i + 1 : 0]];
	return sum;
}

static void
swap(size_t *a, size_t *b)
{
	const size_t kept = *a;

	*a = *b;
	*b = kept;
}

static double
best_of_all(const struct tour *tour, size_t *order, size_t place)
{
	const size_t end = tour->count - (tour->end == TOUR_KEEP_END);
	double best = INFINITY;

	if (place >= end)
		return tour_cost(tour, order);
	for (size_t i = place; i < end; i++) {
		swap(&order[place], &order[i]);
		best = fmin(best, best_of_all(tour, order, place + 1));
		swap(&order[place], &order[i]);
	}
	return best;
}

static void
check_order(const struct tour *tour, const size_t *order)
{
	bool seen[MOST_STOPS] = {false};

	for (size_t i = 0; i < tour->count; i++) {
		require(order[i] < tour->count && !seen[order[i]]);
		seen[order[i]] = true;
	}
	assert_int_equal(order[0], 0);
	if (tour->end == TOUR_KEEP_END)
		assert_int_equal(order[tour->count - 1], tour->count - 1);
}

static void
few_stops_get_the_best_order_even_with_one_way_legs(void **state)
{
	size_t order[MOST_STOPS] = {0};

	(void)state;
	for (uint32_t seed = 0; seed < trials(147); seed++) {
		const struct tour tour = {2 + seed % 7, seed % 3, .costs = costs};
		uint32_t random = seed;
		double cost;
		bool exact;

		for (size_t i = 0; i < tour.count * tour.count; i++)
			costs[i] = seed % 2 == 0 && random_below(&random, 3) == 0
					   ? INFINITY
					   : random_between(&random, 0, 100);
		exact = tour_order(&tour, order);
		check_order(&tour, order);
		cost = tour_cost(&tour, order);
		assert_near(cost, best_of_all(&tour, order, 1), 1e-12);
		assert_true(exact || isinf(cost));
	}
}

/* Stops scattered round a circle, which is cheaper one way round than the other. */
static void
many_stops_on_a_circle_are_visited_in_turn(void **state)
{
	static const size_t counts[] = {TOUR_EXACT_STOPS, TOUR_EXACT_STOPS + 1, MOST_STOPS};
	size_t order[MOST_STOPS], place[MOST_STOPS] = {0};
	uint32_t random = 1;

	(void)state;
	for (size_t k = 0; k < COUNT_OF(counts); k++) {
		const size_t n = counts[k];
		const struct tour tour = {n, TOUR_ROUND_TRIP, .costs = costs};

		for (size_t i = 1; i < n; i++) {
			place[i] = i;
			swap(&place[i], &place[1 + random_below(&random, (int)i)]);
		}
		for (size_t i = 0; i < n * n; i++) {
			const size_t ahead = (place[i % n] + n - place[i / n]) % n;

			costs[i] = fmin((double)ahead, 1.5 * (double)(n - ahead));
		}
		assert_int_equal(tour_order(&tour, order), n <= TOUR_EXACT_STOPS);
		check_order(&tour, order);
		assert_near(tour_cost(&tour, order), (double)n, 1e-12);
	}
}

/* On a square of stops a unit apart, the best tours take nothing but unit steps. */
static void
many_stops_get_a_good_order_whatever_the_end(void **state)
{
	enum { SIDE = 6, COUNT = SIDE * SIDE };
	size_t order[COUNT];
	struct vec at[COUNT];

	(void)state;
	/* The last stop is at 1,4, an odd number of steps from the first. */
	for (int i = 0; i < COUNT; i++) {
		const div_t place = div(i * 11 % COUNT, SIDE);

		at[i] = (struct vec){place.rem, place.quot};
	}
	for (int i = 0; i < COUNT * COUNT; i++)
		costs[i] = vec_distance(at[i / COUNT], at[i % COUNT]);
	for (enum tour_end end = TOUR_OPEN; end <= TOUR_ROUND_TRIP; end++) {
		const struct tour tour = {COUNT, end, .costs = costs};

		assert_false(tour_order(&tour, order));
		check_order(&tour, order);
		assert_near(tour_cost(&tour, order), COUNT - (end != TOUR_ROUND_TRIP), 0.02);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(few_stops_get_the_best_order_even_with_one_way_legs),
		cmocka_unit_test(many_stops_on_a_circle_are_visited_in_turn),
		cmocka_unit_test(many_stops_get_a_good_order_whatever_the_end),

	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
