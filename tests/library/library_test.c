/* The library, as a host uses it. */
#include <pthread.h>

#include "base/random.h"
#include "library/handles.h"
#include "support/drive.h"

enum { WIDTH = 37, HEIGHT = 29, CELLS = WIDTH * HEIGHT };

struct level {
	float heights[CELLS], frictions[CELLS];
	unsigned char walls[CELLS];
};

static fellway_error failure;

#define assert_done(call) \
	((call) == FELLWAY_OK ? (void)0 : fail_at(__FILE__, __LINE__, "%s", failure.message))

static void
draw_level(struct level *level, uint32_t *seed)
{
	for (int i = 0; i < CELLS; i++) {
		level->heights[i] = (float)random_between(seed, 0, 3);
		level->frictions[i] = (float)random_below(seed, 4);
		level->walls[i] = i > 0 && random_below(seed, 7) == 0;
	}
}

static fellway_map *
map_of(const struct level *level, const char *settings)
{
	const fellway_arrays arrays = {WIDTH, HEIGHT, level->heights, level->frictions,
				       level->walls};
	fellway_map *map;

	assert_done(fellway_map_from_arrays(
		&arrays,
		&(fellway_options){.settings = formatted("map.cell_size: 10m\n%s", settings)}, &map,
		&failure));
	return map;
}

static fellway_map *
map_at(const char *path, const char *settings)
{
	fellway_map *map;

	assert_done(
		fellway_map_open(path, &(fellway_options){.settings = settings}, &map, &failure));
	return map;
}

static fellway_router *
router_on(fellway_map *map)
{
	fellway_router *router;

	assert_done(fellway_router_new(map, NULL, &router, &failure));
	return router;
}

static fellway_status
status_of(fellway_router *router, fellway_point from, fellway_point to)
{
	return fellway_find_totals(router, (fellway_point[]){from, to}, 2, &(fellway_totals){0},
				   &failure);
}

static fellway_point
any_point(uint32_t *seed)
{
	const int x = random_below(seed, WIDTH);

	return (fellway_point){x, random_below(seed, HEIGHT), 0};
}

static void
find_field(fellway_map *map, float *costs)
{
	fellway_router *router = router_on(map);

	assert_done(fellway_find_field(router, &(fellway_point){0}, 1, FELLWAY_FROM_POINTS, costs,
				       CELLS, &failure));
	fellway_router_free(router);
}

static void
a_route_is_the_one_that_the_program_finds(void **state)
{
	fellway_map *map = map_at("town", "cost.model: terrain");
	fellway_router *router = router_on(map);
	fellway_point stops[2];
	fellway_route *route;
	const fellway_cell *cells;
	double sum = 0, cost;
	size_t count;

	(void)state;
	assert_done(fellway_map_locate(map, "church", &stops[0], &failure));
	assert_done(fellway_map_locate(map, "farm", &stops[1], &failure));
	assert_done(fellway_find_route(router, stops, 2, &route, &failure));
	fellway_router_free(router);
	fellway_map_free(map);
	cells = fellway_route_cells(route, &count);
	require(cells[0].x == 6 && cells[0].y == 8 && cells[count - 1].x == 53 &&
		cells[count - 1].y == 33);
	for (size_t i = 0; fellway_route_term(route, i, &cost) != NULL; i++)
		sum += cost;
	assert_near(fellway_route_totals(route).cost,
		    cost_of("-c town -s cost.model=terrain church farm"), 1e-8);
	assert_near(sum, fellway_route_totals(route).cost, 1e-6);
	fellway_route_free(route);
}

static void
each_failure_has_its_code_and_changes_nothing(void **state)
{
	fellway_map *map, *other;
	fellway_router *router;

	(void)state;
	write_plan("m.txt", "...#../...#../...#..");
	map = map_at("m.txt", NULL);
	router = router_on(map);
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){3, 0, 0}),
			 FELLWAY_BLOCKED);
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){5, 0, 0}),
			 FELLWAY_CUT_OFF);
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){NAN, 0, 0}),
			 FELLWAY_OFF_MAP);
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){1, 0, -1}),
			 FELLWAY_OFF_MAP);
	assert_int_equal(status_of(NULL, (fellway_point){0}, (fellway_point){0}),
			 FELLWAY_BAD_INPUT);
	assert_int_equal(fellway_map_set(map, "range.radius: 1m\ngrid.neighbors: 7", &failure),
			 FELLWAY_BAD_INPUT);
	assert_contains(failure.message, "the settings:2");
	assert_int_equal(fellway_map_set(map, "{range.radius: 1m, map.file: none.txt}", NULL),
			 FELLWAY_BAD_INPUT);
	assert_done(status_of(router, (fellway_point){0}, (fellway_point){2, 2, 0}));
	assert_done(fellway_map_set(map, "range.radius: 1m", &failure));
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){2, 2, 0}),
			 FELLWAY_OUT_OF_RANGE);
	assert_int_equal(
		fellway_map_edit_friction(map, (fellway_cell){0}, (fellway_cell){0}, -1, NULL),
		FELLWAY_BAD_INPUT);
	assert_int_equal(
		fellway_map_from_arrays(&(fellway_arrays){2, 1, .frictions = (float[]){1, NAN}},
					NULL, &other, &failure),
		FELLWAY_BAD_INPUT);
	assert_contains(failure.message, "cell 1,0");
	assert_int_equal(
		fellway_map_from_arrays(&(fellway_arrays){.width = 3000000, .height = 3000000},
					NULL, &other, &failure),
		FELLWAY_NO_MEMORY);
	assert_null(other);
	fellway_router_free(router);
	fellway_map_free(map);
}

static void
edit_at_random(fellway_map *map, struct level *level, uint32_t *seed)
{
	const int x = 1 + random_below(seed, WIDTH - 2), y = random_below(seed, HEIGHT),
		  roll = random_below(seed, 9);
	const fellway_cell left = {x, y, 0}, right = {x + 1, y, 0};

	assert_done(
		roll < 4 ? fellway_map_edit(map, right, left,
					    roll == 0 ? FELLWAY_WALL : FELLWAY_FLOOR, &failure)
			 : fellway_map_edit_friction(map, left, right, (float)roll - 4, &failure));
	for (int i = y * WIDTH + x; i <= y * WIDTH + x + 1; i++) {
		level->walls[i] = roll < 4 ? roll == 0 : level->walls[i];
		level->frictions[i] = roll < 4 ? level->frictions[i] : (float)roll - 4;
	}
}

static void
a_map_that_is_changed_for_ever_is_as_if_just_opened_and_stays_small(void **state)
{
	static const char *const settings[] = {
		"{grid.neighbours: 8, cost.model: swiss, map.lakes: none}",
		"{grid.neighbours: 16, cost.model: friction, map.lakes: null}",
		"{grid.neighbours: 4, cost.model: terrain, map.lakes: null}"};
	static struct level level;
	static float kept[CELLS], fresh[CELLS];
	uint32_t seed = 1;
	fellway_map *map;

	(void)state;
	draw_level(&level, &seed);
	map = map_of(&level, "places: {gate: '3,3'}");
	for (int round = 0; round < 12; round++) {
		const char *chosen = settings[round / 2 % 3];
		fellway_map *other;

		for (int i = 0; i < (round % 2 == 0 ? 300 : 1); i++)
			assert_done(fellway_map_set(map, chosen, &failure));
		find_field(map, kept);
		for (int i = 0; i < (round % 2 == 0 ? 20000 : 5); i++)
			edit_at_random(map, &level, &seed);
		other = map_of(&level, "");
		assert_done(fellway_map_set(other, chosen, &failure));
		find_field(map, kept);
		find_field(other, fresh);
		assert_memory_equal(kept, fresh, sizeof(kept));
		fellway_map_free(other);
		require(map->recent.held < 8 << 20);
	}
	require(map->tidy_size > 0);
	fellway_map_free(map);
}

static void
fields_matrices_and_routes_agree_even_once_it_has_prepared_for_many(void **state)
{
	enum { POINTS = 6, QUERIES = 600 };
	static struct level level;
	static float field[CELLS];
	double matrix[POINTS * POINTS];
	fellway_point points[POINTS] = {{0}};
	uint32_t seed = 2;
	fellway_router *router;
	fellway_map *map;

	(void)state;
	draw_level(&level, &seed);
	map = map_of(&level, "");
	router = router_on(map);
	assert_done(
		fellway_find_field(router, points, 1, FELLWAY_TO_POINTS, field, CELLS, &failure));
	for (int i = 0; i < QUERIES; i++) {
		const fellway_point stops[] = {any_point(&seed), points[0]};
		fellway_totals totals = {.cost = INFINITY};

		fellway_find_totals(router, stops, 2, &totals, NULL);
		assert_near(totals.cost, field[(int)stops[0].y * WIDTH + (int)stops[0].x], 1e-5);
		points[1 + i % (POINTS - 1)] = stops[0];
	}
	assert_done(fellway_find_matrix(router, points, POINTS, matrix, &failure));
	for (size_t i = 1; i < POINTS; i++)
		assert_near(matrix[i * POINTS], field[(int)points[i].y * WIDTH + (int)points[i].x],
			    1e-5);
	assert_int_equal(
		fellway_find_field(router, points, 1, FELLWAY_TO_POINTS, field, CELLS - 1, NULL),
		FELLWAY_BAD_INPUT);
	fellway_router_free(router);
	fellway_map_free(map);
}

static bool
refuse(void *calls, double share)
{
	require(share >= 0 && share <= 1);
	++*(int *)calls;
	return false;
}

static void
a_host_can_call_off_opening_and_every_query(void **state)
{
	static struct level level;
	int calls = 0;
	fellway_map *map;
	fellway_router *router;

	(void)state;
	assert_int_equal(fellway_map_open("town",
					  &(fellway_options){.progress = refuse, .context = &calls},
					  &map, NULL),
			 FELLWAY_CANCELLED);
	map = map_of(&level, "");
	router = router_on(map);
	fellway_router_watch(router, refuse, &calls);
	assert_int_equal(status_of(router, (fellway_point){0}, (fellway_point){9, 9, 0}),
			 FELLWAY_CANCELLED);
	assert_int_equal(fellway_find_matrix(router, &(fellway_point){0}, 1, &(double){0}, NULL),
			 FELLWAY_CANCELLED);
	require(calls >= 3);
	fellway_router_watch(router, NULL, NULL);
	assert_done(status_of(router, (fellway_point){0}, (fellway_point){9, 9, 0}));
	fellway_router_free(router);
	fellway_map_free(map);
}

struct traveller {
	fellway_map *map;
	const float *open, *shut; /* the field with a door open, and with it shut */
	uint32_t seed;
	int wrong;
};

static bool
is_about(double cost, float expected)
{
	return cost == expected || fabs(cost - expected) < 1e-5 * expected;
}

static void *
travel(void *context)
{
	struct traveller *traveller = context;
	fellway_router *router;

	traveller->wrong += fellway_router_new(traveller->map, NULL, &router, NULL) != FELLWAY_OK;
	for (int i = 0; i < 500; i++) {
		const fellway_point stops[] = {{0, 0, 0}, any_point(&traveller->seed)};
		const int cell = (int)stops[1].y * WIDTH + (int)stops[1].x;
		fellway_totals totals = {.cost = INFINITY};

		fellway_find_totals(router, stops, 2, &totals, NULL);
		traveller->wrong += !is_about(totals.cost, traveller->open[cell]) &&
				    !is_about(totals.cost, traveller->shut[cell]);
	}
	fellway_router_free(router);
	return NULL;
}

static void
routers_on_several_threads_share_a_map_that_is_being_edited(void **state)
{
	enum { THREADS = 4 };
	static struct level level;
	static float open[CELLS], shut[CELLS];
	const fellway_cell top = {9, 0, 0}, bottom = {9, HEIGHT - 5, 0};
	struct traveller travellers[THREADS];
	pthread_t threads[THREADS];
	uint32_t seed = 3;
	fellway_map *map;

	(void)state;
	draw_level(&level, &seed);
	map = map_of(&level, "");
	assert_done(fellway_map_edit(map, top, bottom, FELLWAY_WALL, &failure));
	find_field(map, shut);
	assert_done(fellway_map_edit(map, top, bottom, FELLWAY_FLOOR, &failure));
	find_field(map, open);
	for (int i = 0; i < THREADS; i++) {
		travellers[i] = (struct traveller){map, open, shut, (uint32_t)i, 0};
		require(pthread_create(&threads[i], NULL, travel, &travellers[i]) == 0);
	}
	for (int i = 0; i < 200; i++)
		assert_done(fellway_map_edit(map, top, bottom,
					     i % 2 == 0 ? FELLWAY_WALL : FELLWAY_FLOOR, &failure));
	for (int i = 0; i < THREADS; i++) {
		pthread_join(threads[i], NULL);
		assert_int_equal(travellers[i].wrong, 0);
	}
	fellway_map_free(map);
}

static void
a_game_gets_its_turns_terms_and_flow(void **state)
{
	static const fellway_point ends[] = {{0, 0, 0}, {4, 0, 0}};
	fellway_map *map;
	fellway_router *router;
	fellway_route *route;
	signed char directions[5];
	size_t count;
	double cost;

	(void)state;
	write_text("m.csv", "0,0,1,0,0\n");
	map = map_at("m.csv", "{range: {budget: 4, turns: true}, cost.terms.far: column > 3, "
			      "define.modes.boat.tiles: {1: 2}}");
	assert_done(fellway_router_new(map, "boat", &router, &failure));
	assert_done(fellway_find_route(router, ends, 2, &route, &failure));
	assert_done(fellway_find_directions(router, ends, 1, directions, COUNT_OF(directions),
					    &failure));
	fellway_router_free(router);
	fellway_map_free(map);
	assert_memory_equal(directions, ((signed char[]){-1, 6, 6, -1, -1}), sizeof(directions));
	assert_int_equal(fellway_route_turns(route, &count)->x, 2);
	assert_int_equal(count, 2);
	assert_string_equal(fellway_route_term(route, 2, &cost), "far");
	assert_near(cost, 1, 1e-6);
	fellway_route_free(route);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_route_is_the_one_that_the_program_finds),
		TEST(each_failure_has_its_code_and_changes_nothing),
		TEST(a_map_that_is_changed_for_ever_is_as_if_just_opened_and_stays_small),
		TEST(fields_matrices_and_routes_agree_even_once_it_has_prepared_for_many),
		TEST(a_host_can_call_off_opening_and_every_query),
		TEST(routers_on_several_threads_share_a_map_that_is_being_edited),
		TEST(a_game_gets_its_turns_terms_and_flow),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
