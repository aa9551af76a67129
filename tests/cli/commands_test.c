/* The subcommands: what they print, and how they end. */
#include <sys/stat.h>

#include "support/drive.h"

#define WORLD "-s map.generate.seed=2 -s map.generate.size=[100,60] -s mode=amphibious"

static const char *const scenarios[] = {"expedition", "convoy", "town", "archipelago", "facility"};

static void
a_route_is_a_table_or_json(void **state)
{
	json_t *result;

	(void)state;
	write_plan("m.txt", ".#./...");
	assert_contains(output_of("route 0,0 -m m.txt 2,0"), " 4 m ");
	result = parse_json(output_of("route -m m.txt --json 0,0 2,0 2,1"));
	assert_string_equal(text_at(result, "status"), "ok");
	assert_string_equal(text_at(result, "unit"), "m");
	assert_string_equal(text_at(result, "routes.0.cells"),
			    "[[0,0],[0,1],[1,1],[2,1],[2,0],[2,1]]");
	assert_string_equal(text_at(result, "routes.0.order"), "[0,1,2]");
	assert_string_equal(text_at(result, "routes.0.exact"), "true");
	assert_near(number_at(result, "routes.0.duration_s"), 5 / (5 / 3.6), 1e-6);
	assert_true(number_at(result, "stats.search_ms") >= 0);
}

static void
alternatives_are_sorted_and_their_terms_add_up(void **state)
{
	json_t *routes = json_at(
		parse_json(output_of("route --json -n 3 " WORLD " -s cost.model=risk 5,30 95,30")),
		"routes");
	double last = 0;

	(void)state;
	assert_int_equal(json_array_size(routes), 3);
	for (size_t i = 0; i < 3; i++) {
		json_t *route = json_array_get(routes, i), *terms = json_at(route, "breakdown");
		double sum = 0;

		for (void *term = json_object_iter(terms); term != NULL;
		     term = json_object_iter_next(terms, term))
			sum += json_number_value(json_object_iter_value(term));
		assert_near(sum, number_at(route, "cost"), 1e-6);
		assert_true(sum >= last && sum <= 1.4 * number_at(routes, "0.cost"));
		last = sum;
	}
	write_flat_plan("m.txt", 9, 1);
	assert_contains(output_of("route -n 3 -m m.txt 0,0 8,0"), "Only 1 of 3");
}

static void
stops_are_reordered_as_asked(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 10, 1);
	assert_string_equal(text_at(best_route("-m m.txt --reorder 0,0 9,0 2,0 5,0"), "order"),
			    "[0,2,3,1]");
	assert_near(cost_of("-m m.txt --reorder --keep-end 0,0 9,0 2,0 5,0"), 9 + 4, 1e-6);
	assert_near(cost_of("-m m.txt --reorder --round-trip 0,0 9,0 2,0 5,0"), 18, 1e-6);
}

static void
snapping_and_breaching_are_reported(void **state)
{
	json_t *result;

	(void)state;
	write_plan("m.txt", "#..##../...#...");
	result = parse_json(output_of("route --json -m m.txt --snap 0,0 2,0"));
	assert_near(number_at(result, "snapped.0.moved_m"), 1, 1e-6);
	assert_near(number_at(best_route("-m m.txt --allow-blocked 1,0 6,0"), "blocked_m"), 1,
		    1e-6);
	assert_true(text_contains(output_of("route -m m.txt --allow-blocked 1,0 6,0"), "blocked"));
	assert_string_equal(
		text_at(parse_json(fellway("route --json -m m.txt 1,0 6,0").out), "status"),
		"no_route");
}

static void
a_batch_answers_every_line_in_order(void **state)
{
	struct outcome outcome;
	json_t *answers;

	(void)state;
	write_plan("m.txt", "...#.");
	outcome = run_fellway("batch -m m.txt --cells -",
			      "0,0 2,0\n0,0 4,0\n\n0,0 9,9\n2,0 0,0 1,0\n");
	answers = parse_json_lines(outcome.out);
	assert_refused(outcome, 2, "1 of 4 lines");
	assert_string_equal(text_at(answers, "0.cells"), "[[0,0],[1,0],[2,0]]");
	assert_string_equal(text_at(answers, "1.status"), "no_route");
	assert_contains(text_at(answers, "2.reason"), "stdin:4");
	assert_near(number_at(answers, "3.cost"), 3, 1e-6);
	assert_int_equal(run_fellway("batch -m m.txt -", "0,0 4,0").status, 0);
}

static void
a_batch_split_in_parts_costs_the_same(void **state)
{
	enum { PARTS = 3, EACH_PART = 100 };
	const char *parts[PARTS], *all = "";
	json_t *whole;

	(void)state;
	for (int part = 0, i = 0; part < PARTS; all = formatted("%s%s", all, parts[part++]))
		for (parts[part] = ""; i < (part + 1) * EACH_PART; i++)
			parts[part] = formatted("%s%d,%d %d,%d\n", parts[part], i * 37 % 100,
						i * 11 % 60, i * 53 % 97, i * 29 % 59);
	whole = parse_json_lines(run_fellway("batch -j 3 " WORLD " -", all).out);
	assert_int_equal(json_array_size(whole), PARTS * EACH_PART);
	for (int part = 0; part < PARTS; part++) {
		json_t *some =
			parse_json_lines(run_fellway("batch -j 1 " WORLD " -", parts[part]).out);

		for (int i = 0; i < EACH_PART; i++)
			assert_near(number_at(some, formatted("%d.cost", i)),
				    number_at(whole, formatted("%d.cost", part * EACH_PART + i)),
				    1e-5);
	}
}

static void
a_matrix_runs_from_rows_to_columns(void **state)
{
	(void)state;
	write_plan("m.txt", "..#.");
	write_text("s.yaml", "map: {file: m.txt}\nplaces: {'=inn': '0,0'}\nlinks: [{from: '1,0', "
			     "to: '3,0', cost: 5, one_way: true}]");
	assert_string_equal(output_of("matrix -c s.yaml =inn 3,0"),
			    ",\"'=inn\",\"3,0\"\n\"'=inn\",0,6\n\"3,0\",,0\n");
}

static void
settings_apply_in_order_and_read_back(void **state)
{
	const char *all;

	(void)state;
	require(mkdir(".config", 0700) == 0 && mkdir(".config/fellway", 0700) == 0 &&
		mkdir("sub", 0700) == 0);
	write_flat_plan("sub/m.txt", 2, 2);
	write_text(".config/fellway/config.yaml", "map: {cell_size: 2m}\ngrid: {neighbours: 4}");
	write_text("sub/s.yaml", "map: {file: m.txt, cell_size: 3m}");
	assert_near(cost_of("-m sub/m.txt 0,0 1,1"), 4, 1e-6);
	assert_near(cost_of("-c sub/s.yaml 0,0 1,1"), 6, 1e-6);
	assert_near(cost_of("-s map.cell_size=5m -c sub/s.yaml 0,0 1,1"), 10, 1e-6);
	for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
		all = output_of("config -c %s", scenarios[i]);
		write_text("all.yaml", all);
		assert_string_equal(output_of("config -c all.yaml"), all);
	}
}

static void
every_scenario_shows_its_whole_sample(void **state)
{
	(void)state;
	for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
		const struct outcome outcome = run_fellway(formatted("run -c %s -", scenarios[i]),
							   "print plan");
		const char *frame;

		assert_string_equal(outcome.err, "");
		assert_true(count_at(parse_json(outcome.out), "waypoints") > 1);
		frame = output_of("-c %s", scenarios[i]);
		assert_int_equal(count_of(frame, "\n"), 24);
		assert_contains(frame, "@");
		assert_true(count_of(frame, ">") + count_of(frame, "^") + count_of(frame, "<") > 1);
	}
	assert_contains(output_of("%s", ""), "expedition");
}

static void
a_script_stops_at_its_first_failure(void **state)
{
	struct outcome outcome;

	(void)state;
	write_plan("m.txt", "..#.");
	outcome = run_fellway(
		"run -m m.txt -",
		"# there and back\n:origin 0,0\nprint plan\nwaypoint 3,0\nprint plan\n");
	assert_refused(outcome, 1, "stdin:4");
	assert_int_equal(count_of(outcome.out, "\n"), 1);
	assert_script_refused("-m m.txt", "waypoint", 2, "waypoint POINT");
}

static void
bad_usage_names_the_way_out(void **state)
{
	static const char *const cases[][2] = {
		{"route -m m.txt 0,0", "two points"},
		{"route -m m.txt 0,0 -3,4", "geo: or xy:"},
		{"route -m m.txt 0,0 9,9", "from 0,0 to 2,0"},
		{"route -m m.txt 0,0 geo:42.5,1.5", "map.crs"},
		{"route --snpa", "--snap"},
		{"route -m", "needs a value"},
		{"info --reorder", "does nothing for info"},
		{"field -m m.txt 0,0", "-o"},
		{"render --size 80", "80x24"},
		{"info -c convo", "convoy"},
		{"info -s grid.neighbors=4", "grid.neighbours"},
		{"info -s grid.size", "KEY=VALUE"},
		{"batch -m m.txt absent", "absent"},
	};

	(void)state;
	write_flat_plan("m.txt", 3, 1);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct outcome outcome = fellway("%s", cases[i][0]);

		assert_refused(outcome, 2, cases[i][1]);
		assert_string_equal(outcome.out, "");
	}
	assert_contains(output_of("--help"), "fellway route");
	assert_contains(output_of("--version"), PACKAGE_VERSION);
}

static void
names_from_files_cannot_drive_the_terminal(void **state)
{
	static const char *const commands[] = {"info", "render 0,0 2,0", "route 0,0 2,0", "config",
					       "route 0,0 nowhere"};

	(void)state;
	write_plan("\x1b[2J.txt", ".#.");
	write_text("s.yaml", "map: {file: \"\\e[2J.txt\"}\n");
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const struct outcome outcome = fellway("%s -m \x1b[2J.txt", commands[i]);

		assert_lacks(formatted("%s%s", outcome.out, outcome.err), "\x1b");
		assert_lacks(fellway("%s -c s.yaml", commands[i]).err, "\x1b");
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_route_is_a_table_or_json),
		TEST(alternatives_are_sorted_and_their_terms_add_up),
		TEST(stops_are_reordered_as_asked),
		TEST(snapping_and_breaching_are_reported),
		TEST(a_batch_answers_every_line_in_order),
		TEST(a_batch_split_in_parts_costs_the_same),
		TEST(a_matrix_runs_from_rows_to_columns),
		TEST(settings_apply_in_order_and_read_back),
		TEST(every_scenario_shows_its_whole_sample),
		TEST(a_script_stops_at_its_first_failure),
		TEST(bad_usage_names_the_way_out),
		TEST(names_from_files_cannot_drive_the_terminal),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
