/* Movement budgets, and flow fields. */
#include <stdlib.h>

#include "base/random.h"
#include "maps/number_grid.h"
#include "support/drive.h"

#define MUD "-m m.txt -s start=0,0 -s map.tiles.T=2"

enum { WIDTH = 16, HEIGHT = 12 };

static void
a_leg_may_cost_no_more_than_the_budget(void **state)
{
	(void)state;
	write_plan("m.txt", "..T....");
	assert_near(cost_of(MUD " -s range.budget=5 0,0 3,0 6,0"), 8, 1e-6);
	assert_refused(fellway("route " MUD " -s range.budget=5 0,0 4,0"), 1,
		       "it costs 6 from 0,0, and the budget is 5");
	assert_refused(fellway("route " MUD " -s define.modes.foot.budget=5 0,0 4,0"), 1,
		       "out of range");
	assert_near(cost_of(MUD " -s define.modes.foot.budget=5 -s range.budget=none 0,0 4,0"), 6,
		    1e-6);
	assert_contains(run_fellway("batch " MUD " -s range.budget=5 -", "0,0 4,0\n").out,
			"out_of_range");
	assert_contains(output_of("matrix " MUD " -s range.budget=5 0,0 3,0 4,0"),
			"\"0,0\",0,5,\n");
	assert_script_refused(MUD " -s range.budget=5", "waypoint 4,0", 1, "the budget is 5");
}

static void
what_is_left_of_a_turn_is_lost(void **state)
{
	(void)state;
	write_plan("m.txt", "..TT...");
	assert_string_equal(
		text_at(best_route(MUD " -s range.budget=4 -s range.turns=true 0,0 6,0"), "turns"),
		"[[2,0],[3,0],[6,0]]");
	assert_string_equal(
		text_at(best_route(MUD " -s range.budget=1 -s range.turns=true 0,0 3,0"), "turns"),
		"[[1,0],[2,0],[3,0]]");
}

static void
a_budget_of_time_is_of_time_whatever_is_charged(void **state)
{
	(void)state;
	write_plan("m.txt", "..T....");
	output_of("field " MUD " -s journey.speed=1m/s -s range.budget=3s 0,0 -o f.csv");
	assert_string_equal(read_text("f.csv"), "0,1,3,5,,,\n");
	output_of("field " MUD " -s range.budget=3 0,0 6,0 -o f.csv --nearest n.csv");
	assert_string_equal(read_text("f.csv"), "0,1,3,3,2,1,0\n");
	assert_string_equal(read_text("n.csv"), "0,0,0,1,1,1,1\n");
	assert_refused(fellway("route " MUD " -s journey.speed=1m/s -s range.budget=3s 0,0 4,0"), 1,
		       "it takes 4s");
	assert_string_equal(
		text_at(run_script(MUD " -s range.budget=3", "reach 0,0"), "0"),
		"{\"status\":\"ok\",\"cells\":[[0,0],[1,0],[2,0]],\"costs\":[0.0,1.0,3.0]}");
}

static void
the_reach_is_shaded(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 9, 1);
	assert_contains(output_of("render -m m.txt -s start=0,0 -s range.budget=3"),
			"]: : : . . . . .");
}

static void
write_level(uint32_t *seed)
{
	struct text rows = {0};

	for (int i = 0; i < WIDTH * HEIGHT; i++)
		text_add(&rows, "%c%s", i == 0 ? '.' : "#TT=....."[random_below(seed, 9)],
			 i % WIDTH == WIDTH - 1 ? "\n" : "");
	write_text("m.txt", rows.at);
	text_free(&rows);
}

static void
check_flow(const struct number_grid *costs, const struct number_grid *ways)
{
	static const struct cell steps[] = {{0, -1, 0}, {1, -1, 0}, {1, 0, 0},	{1, 1, 0},
					    {0, 1, 0},	{-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}};

	for (int y = 0; y < costs->height; y++) {
		for (int x = y == 0; x < costs->width; x++) {
			const double cost = costs->cells[y * costs->width + x];
			const double way = x < ways->width && y < ways->height
						   ? ways->cells[y * ways->width + x]
						   : NAN;

			require(isnan(cost) == isnan(way));
			require(isnan(way) || costs->cells[(y + steps[(int)way].y) * costs->width +
							   x + steps[(int)way].x] < cost);
		}
	}
}

static void
each_direction_leads_downhill_to_the_goal(void **state)
{
	static const char *const grids[] = {"neighbours=8", "neighbours=4", "neighbours=16",
					    "size=5"};
	struct error err;

	(void)state;
	for (uint32_t trial = 0, seed = 2; trial < 16; trial++) {
		struct number_grid costs = {0}, ways = {0};

		write_level(&seed);
		output_of("field " MUD " -s grid.corners=always -s grid.%s --to 0,0 -o c.csv",
			  grids[trial % 4 == 1]);
		output_of("field " MUD
			  " -s grid.corners=always -s grid.%s --to 0,0 --directions d.csv",
			  grids[trial % 4]);
		assert_ok(number_grid_read("c.csv", &costs, &err), err);
		assert_ok(number_grid_read("d.csv", &ways, &err), err);
		check_flow(&costs, &ways);
		free(costs.cells);
		free(ways.cells);
	}
}

static void
all_are_ordered_and_go_round_what_comes_in_their_way(void **state)
{
	static const char *const obstacles[] = {"wall 5,0 5,3",
						"zone rectangle 5,0 5,3 block 00:00 23:00"};

	(void)state;
	write_plan("m.txt", "........./........./........./........./..~~~....");
	for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
		json_t *units = json_at(
			run_script(MUD, formatted("unit a 0,2\nunit b 2,4 ship\nunit c 1,3 "
						  "amphibious\nguard a\n"
						  "order all 8,0\nstep 1\n%s\nwater 5,4\nfloor 4,4 "
						  "5,4\nstep 40\nprint units",
						  obstacles[i])),
			"0.units");

		for (int unit = 0; unit < 4; unit++) {
			assert_string_equal(text_at(units, formatted("%d.cell", unit)),
					    unit == 2 ? "[2,4]" : "[8,0]");
			assert_int_equal(
				count_of(text_at(units, formatted("%d.trail", unit)), "[5,4]"),
				unit != 2);
		}
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_leg_may_cost_no_more_than_the_budget),
		TEST(what_is_left_of_a_turn_is_lost),
		TEST(a_budget_of_time_is_of_time_whatever_is_charged),
		TEST(the_reach_is_shaded),
		TEST(each_direction_leads_downhill_to_the_goal),
		TEST(all_are_ordered_and_go_round_what_comes_in_their_way),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
