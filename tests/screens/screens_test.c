/* The screens for trying things out: tuning, reloading, comparing, sweeping and watching. */
#include <stdlib.h>

#include "planner/command.h"
#include "planner/play.h"
#include "support/console.h"

#define RING_ROAD "zones: [{rectangle: ['10,3', '20,18'], block: true}]"

static void
select_row(struct console *console, const char *key)
{
	press(console, "999k");
	for (int i = 0; i < 99 && strstr(screen_text(console), formatted(" %s: ", key)) == NULL;
	     i++)
		press(console, "j");
	assert_contains(screen_text(console), formatted(" %s: ", key));
}

static void
tuning_moves_the_preview_and_can_be_written_out(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");

	(void)state;
	press(console, "g10,0<Enter>s");
	select_row(console, "bias.base.mul");
	press(console, "lll");
	ring(console, ALARM_SCREEN);
	assert_string_equal(row_from(console, "before"), "before 1000 1.0 km 12min");
	assert_string_equal(row_from(console, "now"), "now +75.0% 1750 1.0 km 12min");
	assert_int_equal(console->planner.session.history.past.count, 1);
	press(console, "wtuned.yaml<Enter>x");
	assert_near(cost_of("-c tuned.yaml 0,0 10,0"), 1750, 1e-6);
	ring(console, ALARM_SCREEN);
	assert_string_equal(row_from(console, "now"), "now 1000 1.0 km 12min");
	console_close(console);
}

static void
every_tuning_row_turns_both_ways(void **state)
{
	struct console *console =
		console_open("map: {generate: {size: [50, 30]}}\nmode: amphibious");
	const char *row, *last = "";
	int rows = 0;

	(void)state;
	for (press(console, "s"); strcmp(row = row_from(console, "| > "), last) != 0; rows++) {
		for (const char *key = "lhhx"; *key != '\0'; key++) {
			press(console, formatted("%c", *key));
			ring(console, ALARM_SCREEN);
			if (console->planner.message_is_error && *message(console) != '\0')
				fail_at(__FILE__, __LINE__, "%s: %s", row, message(console));
		}
		assert_string_equal(row_from(console, "| > "), row);
		last = row;
		press(console, "j");
	}
	assert_true(rows > 15);
	console_close(console);
}

static void
reloading_takes_what_changed_and_survives_a_broken_file(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");
	const char *yaml = read_text("settings.yaml");

	(void)state;
	command(console, "set grid.neighbours 4");
	command(console, "goto 5,5");
	write_text("settings.yaml", formatted("%sbias: {base: {mul: 2}}", yaml));
	ring(console, ALARM_REREAD);
	assert_near(console->planner.preview.route->totals.cost, 2000, 1e-6);
	write_text("settings.yaml", formatted("%sbias: {base: {mul: lots}}", yaml));
	press(console, "R");
	assert_contains(message(console), "settings.yaml:3");
	assert_near(console->planner.preview.route->totals.cost, 2000, 1e-6);
	write_text("settings.yaml", yaml);
	press(console, "R");
	assert_near(console->planner.preview.route->totals.cost, 1000, 1e-6);
	console_close(console);
}

static void
the_route_chosen_in_a_comparison_is_the_one_committed(void **state)
{
	struct console *console = console_open_floor(31, 21, "0,10", RING_ROAD);
	double second;

	(void)state;
	press(console, "g30,10<Enter>c");
	assert_string_equal(screen_title(console), "COMPARE");
	second = strtod(strstr(strstr(screen_text(console), "\n 2 "), "cost ") + strlen("cost "),
			NULL);
	press(console, "j<Enter>");
	assert_string_equal(screen_title(console), "ROUTE");
	assert_near(plan_cost(console), second, 2e-4);
	assert_false(plan_is_stale(document_plan(&console->planner.session.document)));
	press(console, "c<Enter>");
	assert_true(plan_cost(console) < second - 1);
	assert_string_equal(plan_outline(console), "start(0,10) a(30,10)<start");
	console_close(console);
}

static void
a_sweep_finds_when_the_gate_is_open(void **state)
{
	struct console *console =
		console_open_floor(9, 1, "0,0",
				   "zones: [{rectangle: ['4,0', '4,0'], block: true, from: "
				   "'14:20', until: '14:00', daily: true}]");

	(void)state;
	press(console, "g8,0<Enter>D");
	assert_contains(screen_text(console), "14:00");
	press(console, "<Enter>");
	assert_near(console->planner.session.document.settings->journey.depart, 14 * 3600, 0);
	console_close(console);
}

static void
a_watched_search_steps_to_the_optimum(void **state)
{
	struct console *console = console_open_floor(31, 21, "0,10", RING_ROAD);

	(void)state;
	press(console, "g30,10<Enter>W<Enter>");
	assert_contains(row_from(console, "explored"), " 1");
	assert_lacks(screen_text(console), "found");
	press(console, "999<Enter>");
	assert_string_equal(row_from(console, "found"),
			    formatted("found %.0f", cost_of("-c settings.yaml 0,10 30,10")));
	press(console, "99l");
	assert_lacks(screen_text(console), "found");
	assert_string_equal(row_from(console, "weight"), "weight 3.00");
	assert_lacks(screen_text(console), "clock");
	press(console, "q");
	assert_string_equal(screen_title(console), "ROUTE");
	console_close(console);
}

static void
the_inspector_overrides_a_risk_and_resets_it(void **state)
{
	struct console *console = console_open_floor(9, 1, "0,0", "");

	(void)state;
	press(console, "g8,0<Enter>ej20l");
	assert_near(console->planner.preview.route->totals.terms[TERM_CHANNEL + 1],
		    100 * 10 / 4.157 * 0.5, 1e-4);
	press(console, "x");
	assert_near(console->planner.preview.route->totals.cost, 800, 1e-6);
	console_close(console);
}

static void
a_watched_search_takes_about_ten_seconds_and_owns_up_to_the_clock(void **state)
{
	struct console *console = console_open(
		"map: {generate: {size: [400, 300]}}\nmode: amphibious\nstart: "
		"'9,9'\njourney: {day_night: true}\ncost: {model: risk}");
	int ticks = 0;

	(void)state;
	command(console, "watch 390,290");
	assert_contains(screen_text(console), "clock");
	for (press(console, " "); console->planner.playing; ticks++)
		ring(console, ALARM_PLAY);
	assert_in_range(ticks * TICK_MS, 7000, 13000);
	assert_contains(screen_text(console), "found");
	console_close(console);
}

static void
tuning_offers_a_maps_tiles_and_hides_what_does_nothing_on_it(void **state)
{
	struct console *console;

	(void)state;
	write_plan("m.txt", "..TT..");
	console = console_open("map: {file: m.txt, tiles: {T: 2}}\nstart: '0,0'");
	console_resize(console, 100, 60, DEPTH_MONO);
	press(console, "g5,0<Enter>s");
	assert_contains(screen_text(console), "TILES");
	assert_lacks(screen_text(console), "slope");
	assert_lacks(screen_text(console), "animals");
	press(console, "jl");
	ring(console, ALARM_SCREEN);
	assert_contains(row_from(console, "now"), "now +");
	console_close(console);
}

static void
help_is_searched_and_explains_one_command(void **state)
{
	struct console *console = console_open_floor(9, 3, "0,0", "");

	(void)state;
	press(console, "?");
	assert_contains(screen_text(console), "compare");
	assert_lacks(screen_text(console), "wall");
	press(console, "b?");
	assert_contains(row_from(console, "wall"), "wall");
	press(console, "?");
	assert_string_equal(screen_title(console), "HELP");
	assert_lacks(screen_text(console), "unzone");
	press(console, "/unzone<Enter>");
	assert_contains(screen_text(console), "Remove the newest zone");
	press(console, "q:help reorder<Enter>");
	assert_contains(screen_text(console), ":reorder [keep-end|round-trip]");
	press(console, "q:help view.theme<Enter>");
	assert_contains(screen_text(console), "light");
	press(console, "q:help reordr<Enter>");
	assert_contains(message(console), "reorder");
	console_close(console);
}

static void
a_watched_voyage_shows_its_buoys_and_goes_a_stretch_at_a_time(void **state)
{
	struct console *console = console_open_floor(400, 60, "0,30", "search: {method: regions}");

	(void)state;
	command(console, "watch 399,30");
	assert_string_equal(row_from(console, "stretch"), "stretch 1 of 6");
	assert_contains(map_text(console), "o");
	for (press(console, " "); console->planner.playing;)
		ring(console, ALARM_PLAY);
	assert_string_equal(row_from(console, "stretch"), "stretch 6 of 6");
	assert_near(strtod(row_from(console, "found") + strlen("found"), NULL),
		    cost_of("-c settings.yaml 0,30 399,30"), 0.03);
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(tuning_moves_the_preview_and_can_be_written_out),
		TEST(every_tuning_row_turns_both_ways),
		TEST(reloading_takes_what_changed_and_survives_a_broken_file),
		TEST(the_route_chosen_in_a_comparison_is_the_one_committed),
		TEST(a_sweep_finds_when_the_gate_is_open),
		TEST(a_watched_search_steps_to_the_optimum),
		TEST(the_inspector_overrides_a_risk_and_resets_it),
		TEST(a_watched_search_takes_about_ten_seconds_and_owns_up_to_the_clock),
		TEST(tuning_offers_a_maps_tiles_and_hides_what_does_nothing_on_it),
		TEST(help_is_searched_and_explains_one_command),
		TEST(a_watched_voyage_shows_its_buoys_and_goes_a_stretch_at_a_time),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
