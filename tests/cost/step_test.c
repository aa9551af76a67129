/* Single steps: GRASS r.walk's figures, biases, modes, roads and links. */
#include "cost/step.h"
#include "search/land.h"

static const struct sketch floor_plan = {.width = 6, .height = 3, .sides = {10, 10}};

/* Infinite if there is no such step. */
static double
cost_between(const struct land *land, node_id from, node_id to)
{
	struct step step;

	return from != NO_NODE && step_between(land->graph, from, to, &step) ? step_total(&step)
									     : INFINITY;
}

/* Each of the first three columns has one value of a layer; the step is from 0,0. */
static double
cost_over(enum layer layer, const float *columns, struct cell to, const char *yaml)
{
	struct land land;
	float values[9];
	double cost;

	for (size_t i = 0; i < COUNT_OF(values); i++)
		values[i] = columns[i % 3];
	land_begin(&land, 1);
	land_draw(&land, (struct sketch){.width = 3, .height = 3, .sides = {10, 10}});
	land.layers[layer] = values;
	land_say(&land, "grid.neighbours: 16\n%s", yaml);
	land_load(&land);
	cost = cost_between(&land, land_node(&land, 0, 0), land_node(&land, to.x, to.y));
	land_release(&land);
	return cost;
}

static void
hiking_takes_as_long_as_in_grass(void **state)
{
	static const struct {
		float heights[3];
		struct cell to;
		double seconds;
	} known[] = {
		{{0, 0, 0}, {1, 0, 0}, 7.2},	     {{0, 0, 0}, {1, 1, 0}, 10.1823},
		{{0, 0, 0}, {2, 1, 0}, 16.0997},     {{0, 1, 1}, {1, 0, 0}, 13.2},
		{{0.5F, 0, 0}, {1, 0, 0}, 6.2001},   {{2, 0, 0}, {1, 0, 0}, 3.2004},
		{{2.125F, 0, 0}, {1, 0, 0}, 2.9504}, {{2.2F, 0, 0}, {1, 0, 0}, 11.5996},
	};
	static const char *const hiking = "cost.model: hiking";

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++)
		assert_near(cost_over(LAYER_HEIGHT, known[i].heights, known[i].to, hiking),
			    known[i].seconds, 2e-5);
	assert_near(cost_over(LAYER_FRICTION, (float[]){1, 3, 0}, (struct cell){1, 0, 0},
			      "cost: {model: hiking, weights.friction: 0.5}"),
		    17.2, 1e-6);
	assert_near(cost_over(LAYER_FRICTION, (float[]){0.1F, 0.25F, 0.4F}, (struct cell){2, 1, 0},
			      hiking),
		    21.6899, 1e-5);
	/* Where GRASS passes through a thin ridge, Fellway does not. */
	assert_true(isinf(
		cost_over(LAYER_HEIGHT, (float[]){0, 500, 0}, (struct cell){2, 1, 0}, hiking)));
}

static void
tobler_is_quickest_a_little_downhill(void **state)
{
	const struct cell east = {1, 0, 0};

	(void)state;
	assert_near(cost_over(LAYER_HEIGHT, (float[]){0.5F, 0, 0}, east, "cost.model: tobler"), 6,
		    1e-6);
	assert_near(cost_over(LAYER_HEIGHT, (float[]){0, 0, 0}, east, "cost.model: tobler"),
		    36 / 5.036742, 1e-6);
}

static void
a_slope_of_exactly_the_limit_is_allowed(void **state)
{
	const struct cell east = {1, 0, 0};

	(void)state;
	assert_near(cost_over(LAYER_HEIGHT, (float[]){0, 10, 20}, east, "cost.model: hiking"), 67.2,
		    1e-6);
	assert_true(isinf(
		cost_over(LAYER_HEIGHT, (float[]){0, 10.01F, 20.02F}, east, "cost.model: hiking")));
}

static void
biases_change_the_cost_but_not_the_time(void **state)
{
	struct land land;
	struct step step;

	(void)state;
	land_flat(&land, floor_plan,
		  "cost.model: hiking\ntraits: [mine]\n"
		  "define.traits.mine: {base: {mul: 2, add: 1}, max_slope.add: -10deg}\n"
		  "bias: {base.mul: 0.5, water.add: -50, max_slope.mul: 2}");
	assert_near(land.rules.weights[WEIGHT_WATER], 0, 0);
	assert_near(land.rules.max_slope, 70, 0);
	require(step_between(land.graph, land_node(&land, 0, 0), land_node(&land, 1, 0), &step));
	assert_near(step.price.cost, 1.5 * 7.2, 1e-6);
	assert_near(step_seconds(&step, land.rules.speed), 7.2, 1e-6);
	land_release(&land);
}

static void
each_mode_enters_its_own_surfaces(void **state)
{
	static const struct {
		const char *yaml;
		bool ground, wall, water;
	} modes[] = {
		{"mode: foot", true, false, false},
		{"mode: ship", false, false, true},
		{"mode: amphibious", true, false, true},
		{"mode: ghost", true, true, false},
	};
	struct land land;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(modes); i++) {
		land_flat(&land, floor_plan, modes[i].yaml);
		land_edit(&land, EDIT_WALL, (struct cell){1, 0, 0}, (struct cell){1, 0, 0});
		land_edit(&land, EDIT_WATER, (struct cell){2, 0, 0}, (struct cell){2, 0, 0});
		land_refresh(&land);
		assert_int_equal(land_node(&land, 0, 0) != NO_NODE, modes[i].ground);
		assert_int_equal(land_node(&land, 1, 0) != NO_NODE, modes[i].wall);
		assert_int_equal(land_node(&land, 2, 0) != NO_NODE, modes[i].water);
		land_release(&land);
	}
}

static double
road_cost(const struct land *land, int from, int to)
{
	return cost_between(land,
			    graph_road_near(land->graph, (struct vec){from + 0.5, 1.5}, 0, 0.1),
			    graph_road_near(land->graph, (struct vec){to + 0.5, 1.5}, 0, 0.1));
}

static void
a_road_crosses_water_but_not_a_wall(void **state)
{
	struct land land;

	(void)state;
	land_flat(&land, floor_plan, "roads.lines: [[\"0,1\", \"5,1\"]]");
	land_edit(&land, EDIT_WATER, (struct cell){1, 0, 0}, (struct cell){1, 2, 0});
	land_edit(&land, EDIT_WALL, (struct cell){4, 0, 0}, (struct cell){4, 2, 0});
	land_refresh(&land);
	assert_near(road_cost(&land, 0, 1), 6, 1e-6);
	assert_near(road_cost(&land, 1, 2), 6, 1e-6);
	assert_true(isinf(road_cost(&land, 3, 4)));
	land_release(&land);
}

static void
modes_choose_their_roads_and_links(void **state)
{
	static const struct {
		const char *mode, *road_class;
		double ahead, back, ferry;
	} known[] = {
		{"foot", "primary", 6, 6, 5},
		{"foot", "motorway", INFINITY, INFINITY, 5},
		{"vehicle", "motorway", 6, INFINITY, INFINITY},
		{"vehicle", "steps", INFINITY, INFINITY, INFINITY},
	};
	struct land land;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		land_begin(&land, 1);
		land_draw(&land, floor_plan);
		land_say(&land,
			 "mode: %s\n"
			 "roads.lines: [{points: [\"0,1\", \"5,1\"], class: %s, one_way: true}]\n"
			 "links: [{from: \"0,0\", to: \"5,0\", cost: 5, modes: [foot]}]",
			 known[i].mode, known[i].road_class);
		land_load(&land);
		assert_near(road_cost(&land, 2, 3), known[i].ahead, 1e-6);
		assert_near(road_cost(&land, 3, 2), known[i].back, 1e-6);
		assert_near(cost_between(&land, land_node(&land, 5, 0), land_node(&land, 0, 0)),
			    known[i].ferry, 0);
		land_release(&land);
	}
}

static void
overlapping_zones_add_up_before_they_are_clamped(void **state)
{
	struct land land;

	(void)state;
	land_flat(&land, floor_plan,
		  "risk.overrides: [{at: \"1,1\", cold: 0.8}]\nzones:\n"
		  "- {rectangle: [\"0,0\", \"2,2\"], channel: cold, offset: 0.5}\n"
		  "- {rectangle: [\"1,1\", \"xy:35,0\"], channel: cold, offset: -0.4}\n"
		  "- {polygon: [\"4,0\", \"5,0\", \"5,1\"], block: true}");
	assert_near(graph_risk(land.graph, CHANNEL_COLD, land_node(&land, 0, 0)), 0.5, 1e-6);
	assert_near(graph_risk(land.graph, CHANNEL_COLD, land_node(&land, 1, 1)), 0.9, 1e-6);
	assert_near(graph_risk(land.graph, CHANNEL_COLD, land_node(&land, 3, 1)), 0, 0);
	assert_int_equal(land_node(&land, 4, 0), NO_NODE);
	assert_int_not_equal(land_node(&land, 4, 1), NO_NODE);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(hiking_takes_as_long_as_in_grass),
		cmocka_unit_test(tobler_is_quickest_a_little_downhill),
		cmocka_unit_test(a_slope_of_exactly_the_limit_is_allowed),
		cmocka_unit_test(biases_change_the_cost_but_not_the_time),
		cmocka_unit_test(each_mode_enters_its_own_surfaces),
		cmocka_unit_test(a_road_crosses_water_but_not_a_wall),
		cmocka_unit_test(modes_choose_their_roads_and_links),
		cmocka_unit_test(overlapping_zones_add_up_before_they_are_clamped),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
