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
		const double limit = map == 1 ? reference->costs[goal] * (1 + ROUNDING) + 1e-4
					      : INFINITY;

		assert_true(field_run(field, map == 1 ? NO_NODE : goal, (float)limit, NULL));
		check_node(reference, goal);
		for (node_id node = 0; node < land->graph->count; node++)
			if (field_is_final(field, node))
				check_node(reference, node);
	}
	assert_true(field_run(field, NO_NODE, INFINITY, NULL));
}

/* The field must hold just what the bucket queue alone finds, starting afresh. */
static void
check_bits(const struct land *land)
{
	struct field *plain = field_new();

	field_start(plain, land->graph, field->setup);
	plain->tile_at = SIZE_MAX;
	EACH (source, field->sources)
		field_add_source(plain, *source);
	field_run(plain, NO_NODE, INFINITY, NULL);
	for (node_id node = 0; node < land->graph->count; node++)
		land_check(land, field_cost(field, node) == field_cost(plain, node),
			   "node %u costs %.9g, not %.9g", node, field_cost(field, node),
			   field_cost(plain, node));
	field_free(plain);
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
	/* These lands are too small to earn tiles. */
	if (!setup.stepwise && land_chance(land, 0.7))
		field->tile_at = (size_t)land_below(land, 30);
	for (size_t i = 0; i < count; i++)
		field_add_source(field, sources[i]);
	run_in_stages(land, reference);
	check_bits(land);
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

static void
flood_from(const struct land *land, node_id source, struct field_setup setup)
{
	field_start(field, land->graph, setup);
	field_add_source(field, source);
	assert_true(field_run(field, NO_NODE, INFINITY, NULL));
}

static void
threads_change_no_bit(void **state)
{
	struct land land;

	(void)state;
	land_begin(&land, 1);
	land_draw(&land,
		  (struct sketch){.width = 900, .height = 900, .roughness = 0.3, .walls = 0.05});
	land_say(&land, "cost.model: hiking");
	land_say_roads(&land, 5);
	land_load(&land);
	for (int threads = 1; threads <= 3; threads += 2) {
		field_start(field, land.graph, (struct field_setup){.threads = threads});
		for (int i = 0; i < 12; i++)
			field_add_source(field, land_any_node(&land));
		assert_true(field_run(field, NO_NODE, INFINITY, NULL));
		check_bits(&land);
	}
	land_release(&land);
}
static void
a_corridor_one_cell_wide_goes_back_to_the_queue(void **state)
{
	enum { SIDE = 301 };
	struct land land;

	(void)state;
	land_begin(&land, 1);
	land_draw(&land, (struct sketch){.width = SIDE, .height = SIDE});
	for (int y = 1; y < SIDE; y += 2)
		for (int x = y % 4 == 1 ? 0 : 1; x < (y % 4 == 1 ? SIDE - 1 : SIDE); x++)
			land.surface[land_index(&land, (struct cell){x, y, 0})] = SURFACE_WALL;
	land_load(&land);
	flood_from(&land, land_node(&land, 0, 0), (struct field_setup){0});
	assert_near(field_cost(field, land_node(&land, SIDE - 1, SIDE - 1)), 151 * 300 + 300, 0);
	assert_in_range(field->tiles.round, 1, 100);
	land_release(&land);
}
static void
edit_at_random(struct land *land)
{
	static const enum edit_kind kinds[] = {EDIT_WALL, EDIT_FLOOR,	 EDIT_WATER,
					       EDIT_ROAD, EDIT_DEMOLISH, EDIT_REVEAL};
	const enum edit_kind kind = kinds[land_below(land, COUNT_OF(kinds))];
	const struct cell a = land_any_cell(land);
	struct cell b = land_any_cell(land);

	b.level = a.level;
	if (kind != EDIT_ROAD)
		b.y = a.y;
	if (land->world->edits != NULL && land_chance(land, 0.25))
		world_set_edits(land->world, land->world->edits->earlier);
	else if (!cell_equal(a, b))
		land_edit(land, kind, a, b);
	land_refresh(land);
}

static void
a_mended_field_is_as_a_new_one(void **state)
{
	struct land land;
	int mended = 0, tried = 0;

	(void)state;
	for (uint32_t seed = 0; seed < trials(70); seed++) {
		struct field_setup setup = {.direction = seed % 3 == 0 ? BACKWARD : FORWARD};
		node_id source;

		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 50, 1 + (int)seed % 2);
		land_say_stencil(&land);
		land_say_roads(&land, (int)seed % 4);
		land_say_links(&land, (int)seed % 5);
		land_load(&land);
		source = land_any_node(&land);
		for (int round = 0; round < 10 && source < land.graph->first_road;
		     round++, tried++) {
			setup.range = (struct disc){
				graph_nominal_position(land.graph, source),
				seed % 6 == 1 ? 14 * georef_cell_size(land.world->georef) : 0};
			if (round > 0 && field_mend(field, land.graph))
				mended++;
			else
				flood_from(&land, source, setup);
			/* Some are mended again before they have finished. */
			if (land_chance(&land, 0.3)) {
				field_advance(field);
			} else {
				assert_true(field_run(field, NO_NODE, INFINITY, NULL));
				check_bits(&land);
			}
			for (int i = land_below(&land, 3); i >= 0; i--)
				edit_at_random(&land);
		}
		land_release(&land);
	}
	assert_true(mended > tried / 2);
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
		cmocka_unit_test(threads_change_no_bit),
		cmocka_unit_test(a_corridor_one_cell_wide_goes_back_to_the_queue),
		cmocka_unit_test(a_mended_field_is_as_a_new_one),
	};
	int failures;

	field = field_new();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	field_free(field);
	return failures;
}
