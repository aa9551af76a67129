/* Alternatives keep to their three limits, measured here from point to point. */
#include "search/alternatives.h"
#include "search/reference.h"

enum { MOST_LEGS = 3 };

struct menu {
	struct land land;
	struct query legs[MOST_LEGS];
	struct choice_request request;
	struct choices choices;
};

static struct searcher searcher;

static double
distance(const struct graph *graph, node_id a, node_id b)
{
	return georef_distance(graph->grid.georef, graph_nominal_position(graph, a),
			       graph_nominal_position(graph, b));
}

static double
share_near(const struct graph *graph, const struct node_path *path, const struct node_path *better,
	   double buffer)
{
	double near = 0, whole = 0;

	for (size_t i = 1; i < path->nodes.count; i++) {
		const double length = distance(graph, path->nodes.at[i - 1], path->nodes.at[i]);
		double nearest = INFINITY;

		EACH (node, better->nodes)
			nearest = fmin(nearest, distance(graph, path->nodes.at[i], *node));
		near += nearest <= buffer ? length : 0;
		whole += length;
	}
	return near / whole;
}

static void
check_legs(const struct menu *offer, const struct node_path *path)
{
	size_t first = 0;

	assert_int_equal(path->arrivals.count, offer->request.leg_count);
	assert_int_equal(ARRAY_LAST(path->arrivals), path->nodes.count - 1);
	for (size_t leg = 0; leg < path->arrivals.count; leg++) {
		const size_t last = path->arrivals.at[leg];

		assert_int_equal(path->nodes.at[first], offer->legs[leg].from);
		assert_int_equal(path->nodes.at[last], offer->legs[leg].to);
		for (; first < last; first++)
			for (size_t later = first + 1; later <= last; later++)
				require(path->nodes.at[first] != path->nodes.at[later]);
	}
}

static void
check_limits(const struct menu *offer)
{
	const struct land *land = &offer->land;
	const struct alternative_settings limits = offer->request.limits;
	const struct choices *choices = &offer->choices;
	struct reference reference;
	double buffer = 0;

	reference_init(&reference, land);
	for (size_t leg = 0; leg < offer->request.leg_count; leg++)
		buffer += limits.buffer *
			  distance(land->graph, offer->legs[leg].from, offer->legs[leg].to);
	for (size_t i = 0; i < choices->count; i++) {
		const struct node_path *path = &choices->paths[i];

		check_legs(offer, path);
		assert_true(costs_agree(choices->costs[i], reference_price(&reference, path)));
		assert_true(choices->costs[i] <= limits.stretch * choices->costs[0]);
		for (size_t better = 0; better < i; better++) {
			const double share = share_near(land->graph, path, &choices->paths[better],
							buffer);

			assert_true(choices->costs[better] <= choices->costs[i]);
			land_check(land, share <= limits.overlap + 1e-9,
				   "route %zu runs %.3f of its way beside route %zu", i, share,
				   better);
		}
	}
	reference_release(&reference);
}

/* Releases the land, and returns how many routes there were. */
static size_t
count_routes(struct menu *offer, const node_id *stops, size_t legs, size_t wanted)
{
	struct land *land = &offer->land;
	struct choices *choices = &offer->choices;
	struct node_path leg = {0};
	size_t count;

	offer->request = (struct choice_request){offer->legs, legs, wanted,
						 .limits = land->settings.alternatives};
	*choices = (struct choices){.count = 1};
	for (size_t i = 0; i < legs && choices->count > 0; i++) {
		offer->legs[i] = (struct query){land->graph, stops[i], .to = stops[i + 1]};
		if (stops[i] != NO_NODE && stops[i + 1] != NO_NODE &&
		    query_find(&searcher, &offer->legs[i], &leg) == FOUND)
			node_path_append(&choices->paths[0], &leg);
		else
			choices->count = 0;
	}
	if (choices->count > 0) {
		choices->costs[0] = node_path_measure(land->graph, &choices->paths[0]).cost;
		assert_int_equal(alternatives_find(&searcher, &offer->request, choices), FOUND);
		check_limits(offer);
	}
	count = choices->count;
	assert_in_range(count, 0, wanted);
	node_path_release(&leg);
	choices_release(choices);
	land_release(land);
	return count;
}

static void
random_worlds_give_only_routes_within_the_limits(void **state)
{
	const uint32_t worlds = trials(105);
	size_t with_a_choice = 0;
	struct menu offer;

	(void)state;
	for (uint32_t seed = 0; seed < worlds; seed++) {
		node_id stops[MOST_LEGS + 1];

		land_begin(&offer.land, seed);
		land_invent(&offer.land, seed % (MODEL_RISK + 1), 45, 1);
		land_say_stencil(&offer.land);
		if (seed % 5 == 0)
			land_say_coarse(&offer.land, seed % 2 == 0 ? GRID_HEX : GRID_SQUARE);
		if (seed % 4 == 0)
			land_say(&offer.land,
				 "alternatives: {buffer: 0.02, overlap: 0.3, stretch: 2}");
		land_load(&offer.land);
		for (size_t i = 0; i < COUNT_OF(stops); i++)
			stops[i] = land_any_node(&offer.land);
		with_a_choice += count_routes(&offer, stops, 1 + seed % MOST_LEGS, 4) > 1;
	}
	assert_in_range(with_a_choice, worlds / 3, worlds);
}

static void
open_country_has_three_real_choices(void **state)
{
	struct menu offer;

	(void)state;
	for (uint32_t seed = 1; seed <= 10; seed++) {
		land_begin(&offer.land, seed);
		land_say(&offer.land, "map.generate: {seed: %u, size: [100, 60]}", seed);
		land_say(&offer.land, "grid: {shape: hex, hex_radius: 1.2km}\ncost.model: risk");
		land_say(&offer.land, "mode: amphibious");
		land_load(&offer.land);
		assert_int_equal(count_routes(&offer,
					      (node_id[]){land_node(&offer.land, 12, 48),
							  land_node(&offer.land, 88, 12)},
					      1, 3),
				 3);
	}
}

static void
there_are_as_many_routes_as_corridors(void **state)
{
	struct menu offer;

	(void)state;
	for (size_t corridors = 1; corridors <= 3; corridors++) {
		land_flat(&offer.land, (struct sketch){.width = 60, .height = 13}, "");
		land_edit(&offer.land, EDIT_WALL, (struct cell){1, 0, 0}, (struct cell){58, 12, 0});
		for (int i = 0; i < (int)corridors; i++)
			land_edit(&offer.land, EDIT_FLOOR, (struct cell){0, 6 * i, 0},
				  (struct cell){59, 6 * i, 0});
		land_refresh(&offer.land);
		assert_int_equal(count_routes(&offer,
					      (node_id[]){land_node(&offer.land, 0, 5),
							  land_node(&offer.land, 59, 5)},
					      1, 5),
				 corridors);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_worlds_give_only_routes_within_the_limits),
		cmocka_unit_test(open_country_has_three_real_choices),
		cmocka_unit_test(there_are_as_many_routes_as_corridors),
	};
	int failures;

	searcher_init(&searcher);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	searcher_release(&searcher);
	return failures;
}
