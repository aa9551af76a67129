/* Who gets there first. */
#include "support/console.h"

static void
each_start_has_its_own_mode_and_time(void **state)
{
	json_t *race;

	(void)state;
	write_plan("m.txt", "..........#./..........##");
	write_text(
		"s.yaml",
		"map.cell_size: 1km\ndefine.modes: {slow: {speed: 1km/h}, quick: {speed: 10km/h}}");
	race = parse_json(output_of("first --json -m m.txt -c s.yaml 0,0 11,0 2,0 slow 9,0 quick "
				    "09:00 1,0 09:30 slow"));
	assert_string_equal(text_at(race, "arrivals.0.name"), "9,0");
	assert_string_equal(text_at(race, "arrivals.0.arrive"), "09:54");
	assert_string_equal(text_at(race, "arrivals.1.arrive"), "10:00");
	assert_string_equal(text_at(race, "arrivals.2.arrive"), "10:30");
	assert_near(number_at(race, "arrivals.3.start"), 0, 0);
	assert_contains(text_at(race, "arrivals.3.reason"), "no way leads");
	assert_refused(fellway("first -m m.txt 0,0 11,0"), 1, "nobody can get to 0,0");
	assert_refused(fellway("first -m m.txt 0,0"), 2, "and then each start");
}

static void
one_who_stops_short_comes_after_those_who_arrive(void **state)
{
	const char *table;

	(void)state;
	write_plan("m.txt", "======/....../....../......");
	table = output_of(
		"first -m m.txt -s map.cell_size=1km -s "
		"roads.only=true -s define.modes.foot.roads.use=false 5,3 0,0 vehicle 0,3");
	require(strstr(table, "1  0,3") != NULL);
	assert_contains(table, "stops 3.0 km short");
}

static void
the_planner_ranks_its_units(void **state)
{
	struct console *console = console_open_floor(30, 5, "0,0", "units: {dog: {at: '20,0'}}");

	(void)state;
	press(console, ":goto 25,0<Enter>^");
	assert_contains(screen_text(console), "1  dog");
	assert_contains(screen_text(console), "2  you");
	press(console, "q:first 25,0 dog 09:00 you<Enter>");
	assert_contains(screen_text(console), "1  you");
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(each_start_has_its_own_mode_and_time),
		TEST(one_who_stops_short_comes_after_those_who_arrive),
		TEST(the_planner_ranks_its_units),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
