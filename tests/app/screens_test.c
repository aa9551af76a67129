/* The screens for trying things out: tuning, reloading, comparing, sweeping and watching. */
#include "support/console.h"

#define RING_ROAD "zones: [{rectangle: ['10,3', '20,18'], block: true}]"

static void
select_row(struct console *console, const char *key)
{
	const struct tuner *tuner = &console->planner.tuner;

	press(console, "999k");
	for (size_t i = 0; i < tuner->rows.count && strcmp(tuner->rows.at[i].key, key) != 0; i++)
		press(console, "j");
	assert_string_equal(tuner->rows.at[tuner->selected].key, key);
}

static void
tuning_moves_the_preview_and_can_be_written_out(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");
	const struct planner *planner = &console->planner;
	double tuned;

	(void)state;
	press(console, "g10,0<Enter>");
	press(console, "s");
	select_row(console, "bias.base.mul");
	press(console, "lll");
	ring(console, ALARM_TUNE);
	tuned = planner->preview.route->totals.cost;
	assert_true(tuned > 1000);
	assert_near(planner->tuner.before.cost, 1000, 1e-6);
	assert_int_equal(planner->session.history.past.count, 1);
	press(console, "wtuned.yaml<Enter>x");
	assert_near(cost_of("-c tuned.yaml 0,0 10,0"), tuned, 1e-6);
	ring(console, ALARM_TUNE);
	assert_near(planner->preview.route->totals.cost, 1000, 1e-6);
	console_close(console);
}

static void
every_tuning_row_turns_both_ways(void **state)
{
	struct console *console =
		console_open("map: {generate: {size: [50, 30]}}\nmode: amphibious");
	const struct planner *planner = &console->planner;

	(void)state;
	press(console, "s999k");
	for (size_t i = 0; i < planner->tuner.rows.count; i++) {
		for (const char *key = "lhhx"; *key != '\0'; key++) {
			press(console, formatted("%c", *key));
			ring(console, ALARM_TUNE);
			if (planner->message_is_error && *message(console) != '\0')
				fail_at(__FILE__, __LINE__, "%s: %s", planner->tuner.rows.at[i].key,
					message(console));
		}
		assert_false(planner->tuner.rows.at[i].changed);
		press(console, "j");
	}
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
	const struct route_result *result = &console->planner.comparison.result;
	double second;

	(void)state;
	press(console, "g30,10<Enter>c");
	assert_int_equal(console->planner.screen, SCREEN_COMPARE);
	require(result->count >= 2);
	second = result->routes[1]->totals.cost;
	assert_true(second > result->routes[0]->totals.cost);
	press(console, "j<Enter>");
	assert_int_equal(console->planner.screen, SCREEN_ROUTE);
	assert_near(plan_cost(console), second, 1e-6);
	assert_false(plan_is_stale(document_plan(&console->planner.session.document)));
	press(console, "c<Enter>");
	assert_true(plan_cost(console) < second);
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
	const struct watch *watch = &console->planner.watch;

	(void)state;
	press(console, "g30,10<Enter>W<Enter>");
	assert_null(watch->route);
	press(console, "999<Enter>");
	require(watch->route != NULL);
	assert_near(watch->route->totals.cost, cost_of("-c settings.yaml 0,10 30,10"), 1e-6);
	press(console, "99l");
	assert_null(watch->route);
	assert_near(watch->weight, 3, 0);
	press(console, "q");
	assert_int_equal(console->planner.screen, SCREEN_ROUTE);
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
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
