/* A new user's first minutes: the sample, opening files, reloading, links and hexes. */
#include "cost/graph_parts.h"
#include "support/console.h"

static void
the_sample_gives_way_to_the_first_leg(void **state)
{
	struct console *console = console_open_floor(
		30, 9, "0,0", "sample: ['20,0', '20,8']\nrange: {radius: 2100m}");

	(void)state;
	command(console, "goto 20,8");
	assert_lacks(screen_text(console), "No route");
	assert_contains(screen_text(console), "Leg to b:");
	command(console, "goto 29,8");
	assert_contains(screen_text(console), "from start");
	command(console, "waypoint 5,5");
	assert_string_equal(plan_outline(console), "start(0,0) a(5,5)<start");
	press(console, "u");
	assert_string_equal(plan_outline(console), "start(0,0) a(20,0)<start b(20,8)<a");
	console_close(console);
}

static void
open_takes_a_map_a_scenario_or_a_plan(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");

	(void)state;
	command(console, "waypoint 5,5 hut");
	press(console, ":open town<Enter>");
	assert_contains(message(console), "unsaved");
	command(console, "write saved.yaml");
	press(console, ":open missing.txt<Enter>");
	assert_contains(message(console), "missing.txt");
	assert_string_equal(plan_outline(console), "start(0,0) hut(5,5)<start");
	command(console, "open town");
	assert_contains(screen_text(console), "church");
	write_flat_plan("two words.txt", 4, 3);
	command(console, "open two words.txt");
	assert_int_equal(box_area(planner_bounds(&console->planner)), 12);
	command(console, "open saved.yaml");
	assert_string_equal(plan_outline(console), "start(0,0) hut(5,5)<start");
	console_close(console);
}

static void
reloading_reads_a_changed_map(void **state)
{
	struct console *console;

	(void)state;
	write_plan("m.txt", "...../...../.....");
	console = console_open("map: {file: m.txt}\nstart: '0,0'");
	command(console, "waypoint 4,0");
	write_plan("m.txt", "..#../..#../...../.....");
	press(console, "Rr");
	assert_int_equal(glyph_at(console, (struct cell){2, 1, 0})->character, '#');
	assert_near(plan_cost(console), 4 + 2 * M_SQRT2, 1e-6);
	console_close(console);
}

static void
stairs_are_placed_and_removed_by_keys(void **state)
{
	struct console *console;

	(void)state;
	write_flat_plan("f.txt", 9, 3);
	console = console_open("map: {levels: [f.txt, f.txt]}\nstart: '0,0'");
	press(console, "bg4,0<Enter> ");
	planner_key(&console->planner, '<');
	press(console, "T<Esc>");
	command(console, "write saved.yaml");
	assert_true(cost_of("-p saved.yaml 0,0 8,0@1") >= 8);
	press(console, "bx<Esc>");
	command(console, "write saved.yaml");
	assert_refused(fellway("route -p saved.yaml 0,0 8,0@1"), 1, "no route");
	console_close(console);
}

static void
hexes_take_a_radius_that_fits_the_map(void **state)
{
	(void)state;
	for (int side = 12; side <= 1200; side *= 10) {
		struct console *console = console_open_floor(side, side, "5,5", "");

		command(console, "set grid.shape hex");
		assert_in_range(console->planner.network.graph->count, 20, 20000);
		console_close(console);
	}
}

static void
the_cursor_leaves_a_level_that_has_gone(void **state)
{
	struct console *console;

	(void)state;
	write_flat_plan("m.txt", 5, 3);
	console = console_open("map.levels: [m.txt, m.txt]");
	command(console, "goto 1,1@1");
	command(console, "set map.levels [m.txt]");
	press(console, "l");
	assert_int_equal(console->planner.cursor.level, 0);
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(the_sample_gives_way_to_the_first_leg),
		TEST(open_takes_a_map_a_scenario_or_a_plan),
		TEST(reloading_reads_a_changed_map),
		TEST(stairs_are_placed_and_removed_by_keys),
		TEST(hexes_take_a_radius_that_fits_the_map),
		TEST(the_cursor_leaves_a_level_that_has_gone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
