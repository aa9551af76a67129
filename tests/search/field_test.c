/* The field against a plain Dijkstra, on every kind of graph. */
#include "search/field.h"
#include "search/reference.h"

enum { MODELS = MODEL_RISK + 1, MOST_SOURCES = 4 };

/* One field serves every test, as it does in the planner, so clearing is tested too. */
static struct field *field;

static void
check_node(const struct reference *reference, node_id node)
{
	land_check(reference->land, costs_agree(field_cost(field, node), reference->costs[node]),
		   "node %u costs %.9g, not %.9g", node, field_cost(field, node),
		   reference->costs[node]);
}

static void
check_trace(const struct reference *reference, node_id node)
{
	struct node_path path = {0};
	double cost;

	field_trace(field, node, &path);
	cost = reference_price(reference, &path);
	land_check(reference->land, costs_agree(cost, reference->costs[node]),
		   "the way to %u costs %.9g, not %.9g", node, cost, reference->costs[node]);
	node_path_release(&path);
}

/* Stops at some goals and limits on the way; what is called final then must be. */
static void
run_in_stages(struct land *land, const struct reference *reference)
{
	for (int map = 0; map < 3; map++) {
		const node_id goal = land_any_node(land);
		const double limit = map == 1 ? reference->costs[goal] : INFINITY;

		assert_true(field_run(field, map == 1 ? NO_NODE : goal, (float)limit, NULL));
		check_node(reference, goal);
		for (node_id node = 0; node < land->graph->count; node++)
			if (field_is_final(field, node))
				check_node(reference, node);
	}
	assert_true(field_run(field, NO_NODE, INFINITY, NULL));
}

static void
check_flood(struct land *land, struct reference *reference, struct field_setup setup)
{
	const size_t count = setup.range.radius > 0 ? 1 : 1 + land_below(land, MOST_SOURCES);
	node_id sources[MOST_SOURCES] = {0}, next;

	for (size_t i = 0; i < count; i++)
		sources[i] = land_any_node(land);
	setup.range.centre = graph_nominal_position(land->graph, sources[0]);
	reference_flood(reference, (struct flood){sources, count, setup.direction, setup.range});
	field_start(field, land->graph, setup);
	for (size_t i = 0; i < count; i++)
		field_add_source(field, sources[i]);
	run_in_stages(land, reference);
	next = field_next_reached(field, 0);
	for (node_id node = 0; node < land->graph->count; node++) {
		check_node(reference, node);
		if (isinf(reference->costs[node]))
			continue;
		assert_int_equal(next, node);
		next = field_next_reached(field, node + 1);
		if (node % 16 == 0)
			check_trace(reference, node);
	}
	assert_int_equal(next, NO_NODE);
}

/* Loads a land, floods it every way, and releases it. */
static void
check_land(struct land *land)
{
	struct reference reference;
	double side;

	land_load(land);
	side = georef_cell_sides(land->world->georef).x;
	reference_init(&reference, land);
	for (int i = 0; i < 4 && land_any_node(land) != NO_NODE; i++) {
		struct field_setup setup = {.direction = i % 2 == 0 ? FORWARD : BACKWARD};

		/* Whole cells, so that some centres lie on the circle itself. */
		setup.range.radius = i < 2 ? 0 : side * (1 + land_below(land, 15));
		setup.stepwise = land_chance(land, 0.1);
		check_flood(land, &reference, setup);
	}
	reference_release(&reference);
	land_release(land);
}

static void
every_model_and_stencil_gives_the_optimum(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(140); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 30, 1);
		land_say_stencil(&land);
		check_land(&land);
	}
}

static void
huge_ratios_and_free_steps_stay_exact(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(12); seed++) {
		land_begin(&land, seed);
		land_draw(&land, (struct sketch){.width = 90,
						 .height = 70,
						 .walls = 0.05,
						 .decades = seed % 2 == 0 ? 9 : 1,
						 .free = seed % 6 * 0.2});
		land_say(&land, "cost.model: friction");
		land_say_stencil(&land);
		check_land(&land);
	}
}

/* The width of a bucket is sampled, and so suits the dear ground, not the cheap. */
static void
cheap_ground_in_a_dear_map_is_not_searched_over_and_over(void **state)
{
	enum { SIDE = 300, CHEAP_ROWS = 20 };
	struct reference reference;
	struct land land;
	node_id source;

	(void)state;
	land_begin(&land, 1);
	land_draw(&land, (struct sketch){.width = SIDE, .height = SIDE, .decades = 4});
	for (int i = CHEAP_ROWS * SIDE; i < SIDE * SIDE; i++)
		land.layers[LAYER_FRICTION][i] = 1e6F;
	land_say(&land, "cost.model: friction");
	land_load(&land);
	source = land_node(&land, 0, 0);
	reference_init(&reference, &land);
	reference_flood(&reference, (struct flood){.sources = &source, .count = 1});
	field_start(field, land.graph, (struct field_setup){0});
	field_add_source(field, source);
	field_run(field, NO_NODE, INFINITY, NULL);
	for (node_id node = 0; node < land.graph->count; node++)
		check_node(&reference, node);
	assert_in_range(field->expanded, SIDE * SIDE, SIDE * SIDE + 3 * CHEAP_ROWS * SIDE);
	reference_release(&reference);
	land_release(&land);
}

static void
links_and_levels_are_searched_with_the_cells(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(56); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 21, 1 + (int)seed % 3);
		land_say_stencil(&land);
		land_say_links(&land, 10);
		check_land(&land);
	}
}

static void
roads_are_searched_with_the_cells(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(56); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 24, 1 + (int)seed % 2);
		land_say_stencil(&land);
		land_say_roads(&land, 4);
		land_say_links(&land, 3);
		check_land(&land);
	}
}

static void
hexes_and_coarse_squares_give_their_own_optimum(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(84); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 45, 1);
		land_say_coarse(&land, seed % 2 == 0 ? GRID_HEX : GRID_SQUARE);
		land_say_stencil(&land);
		land_say_roads(&land, (int)seed % 3);
		check_land(&land);
	}
}

static void
curved_ground_is_measured_row_by_row(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(28); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 36, 1);
		land_curve(&land);
		land_say_stencil(&land);
		if (seed % 4 < 2)
			land_say_coarse(&land, seed % 4);
		check_land(&land);
	}
}

static void
a_window_and_the_thinnest_maps_are_searched_like_any_other(void **state)
{
	static const struct sketch thin[] = {{.width = 1, .height = 1},
					     {.width = 1, .height = 40, .roughness = 0.3},
					     {.width = 40, .height = 1, .roughness = 0.3},
					     {.width = 2, .height = 2, .levels = 3}};
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(28); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 45, 1);
		land_say_stencil(&land);
		land_say(&land, "map.window: [\"3,5\", \"30,25\"]");
		check_land(&land);

		land_begin(&land, seed);
		land_draw(&land, thin[seed % COUNT_OF(thin)]);
		land_say(&land, "cost.model: hiking");
		land_say_stencil(&land);
		check_land(&land);
	}
}

static void
a_cancelled_field_can_be_taken_up_again(void **state)
{
	struct progress progress = {.cancelled = true};
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 50, .height = 1}, "");
	field_start(field, land.graph, (struct field_setup){0});
	field_add_source(field, land_node(&land, 0, 0));
	assert_false(field_run(field, NO_NODE, INFINITY, &progress));
	assert_false(field_is_final(field, land_node(&land, 49, 0)));
	progress.cancelled = false;
	assert_true(field_run(field, NO_NODE, INFINITY, &progress));
	assert_near(field_cost(field, land_node(&land, 49, 0)), 49, 0);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_model_and_stencil_gives_the_optimum),
		cmocka_unit_test(huge_ratios_and_free_steps_stay_exact),
		cmocka_unit_test(cheap_ground_in_a_dear_map_is_not_searched_over_and_over),
		cmocka_unit_test(links_and_levels_are_searched_with_the_cells),
		cmocka_unit_test(roads_are_searched_with_the_cells),
		cmocka_unit_test(hexes_and_coarse_squares_give_their_own_optimum),
		cmocka_unit_test(curved_ground_is_measured_row_by_row),
		cmocka_unit_test(a_window_and_the_thinnest_maps_are_searched_like_any_other),
		cmocka_unit_test(a_cancelled_field_can_be_taken_up_again),
	};
	int failures;

	field = field_new();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	field_free(field);
	return failures;
}
