/* Who may take a way, and how fast, by its tags. */
#include "support/osm.h"

/* A way of 820 m, and a way round of about 3 km. */
static void
save_choice(const char *tags)
{
	osm_way("5,5 10,5 15,5", tags);
	osm_way("5,5 5,15 15,15 15,5", "highway=unclassified");
	osm_save();
}

/* Four letters, for a walker east and west, and then a driver: y if the short way is taken. */
static const char *
takers(void)
{
	char taken[5] = "";

	write_text("q.txt", "5,5 15,5\n15,5 5,5\n");
	for (int mode = 0; mode < 2; mode++) {
		json_t *answers = parse_json_lines(output_of("batch " GLEN
							     "-s roads.only=true -s mode=%s q.txt",
							     mode == 0 ? "foot" : "vehicle"));

		for (int way = 0; way < 2; way++)
			taken[2 * mode + way] =
				number_at(answers, formatted("%d.length_m", way)) < 1000 ? 'y'
											 : '-';
	}
	return formatted("%s", taken);
}

static void
ways_are_open_as_their_tags_say(void **state)
{
	static const char *const cases[][2] = {
		{"highway=residential", "yyyy"},
		{"highway=path", "yy--"},
		{"highway=motorway", "--y-"},
		{"highway=construction", "----"},
		{"highway=raceway", "----"},
		{"highway=primary|motorroad=yes", "--yy"},
		{"highway=service|access=private", "----"},
		{"highway=service|access=no|foot=yes", "yy--"},
		{"highway=service|access=destination", "yyyy"},
		{"highway=service|foot=no", "--yy"},
		{"highway=service|vehicle=no|motorcar=yes", "yyyy"},
		{"highway=service|access=yes|motor_vehicle=no", "yy--"},
		{"highway=track|tracktype=grade5", "yy--"},
		{"highway=primary|oneway=yes", "yyy-"},
		{"highway=primary|oneway=-1", "yy-y"},
		{"highway=primary|oneway=reversible", "yy--"},
		{"highway=primary|junction=roundabout", "yyy-"},
		{"highway=path|oneway:foot=yes", "y---"},
		{"highway=primary|tunnel=yes", "--yy"},
		{"highway=primary|tunnel=yes|sidewalk=both", "yyyy"},
		{"highway=primary|tunnel=yes|foot=yes", "yyyy"},
		{"highway=footway|tunnel=yes", "yy--"},
		{"highway=path|sac_scale=demanding_alpine_hiking", "yy--"},
		{"highway=path|sac_scale=difficult_alpine_hiking", "----"},
		{"highway=via_ferrata", "----"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		save_choice(cases[i][0]);
		assert_string_equal(formatted("%s %s", cases[i][0], takers()),
				    formatted("%s %s", cases[i][0], cases[i][1]));
	}
}

static void
barriers_stop_those_whom_they_are_for(void **state)
{
	static const char *const cases[][2] = {{"barrier=gate", "yyyy"},
					       {"barrier=gate|locked=yes", "----"},
					       {"barrier=gate|access=private", "----"},
					       {"barrier=gate|access=private|foot=yes", "yy--"},
					       {"barrier=bollard", "yy--"},
					       {"barrier=stile", "yy--"},
					       {"barrier=bollard|motorcar=yes", "yyyy"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		osm_node("10,5", cases[i][0]);
		save_choice("highway=residential");
		assert_string_equal(formatted("%s %s", cases[i][0], takers()),
				    formatted("%s %s", cases[i][0], cases[i][1]));
	}
}

static void
a_tunnel_is_as_long_as_all_of_its_ways(void **state)
{
	(void)state;
	osm_way("5,5 9,5", "highway=primary");
	osm_way("9,5 11,5", "highway=primary|tunnel=yes");
	osm_way("11,5 15,5", "highway=primary");
	osm_save();
	assert_near(length_of(GLEN "-s roads.only=true 5,5 15,5"), 822, 0.01);
	osm_way("5,5 9,5", "highway=primary");
	osm_way("9,5 11,5", "highway=primary|tunnel=yes");
	osm_way("11,5 13,5", "highway=primary|tunnel=yes");
	osm_way("13,5 15,5", "highway=primary");
	osm_way("5,5 5,15 15,15 15,5", "highway=unclassified");
	osm_save();
	assert_string_equal(takers(), "--yy");
}

static double
kmh_on(const char *tags, const char *options)
{
	json_t *route;

	osm_way("5,5 15,5", tags);
	osm_save();
	route = best_route(GLEN "%s 5,5 15,5", options);
	assert_near(number_at(route, "cost"), number_at(route, "duration_s"), 1e-5);
	return 3.6 * number_at(route, "length_m") / number_at(route, "duration_s");
}

static void
speed_follows_class_limit_and_grade(void **state)
{
	const double walking = 36 / STEP_LEVEL;

	(void)state;
	assert_near(kmh_on("highway=primary", "-s mode=vehicle"), 60, 1e-4);
	assert_near(kmh_on("highway=primary|maxspeed=30", "-s mode=vehicle"), 30, 1e-4);
	assert_near(kmh_on("highway=primary|maxspeed=120", "-s mode=vehicle"), 60, 1e-4);
	assert_near(kmh_on("highway=primary", ""), walking, 1e-4);
	assert_near(kmh_on("highway=primary", "-s journey.speed=6km/h"), 6, 1e-4);
	assert_near(kmh_on("highway=path|sac_scale=alpine_hiking", ""), walking / 1.25, 1e-4);
	assert_near(kmh_on("highway=path|sac_scale=demanding_alpine_hiking", ""), walking / 1.5,
		    1e-4);
	assert_near(kmh_on("highway=path|sac_scale=alpine_hiking", "-s roads.hardest=T3"),
		    walking * 0.6, 1e-4);
}

static void
a_ferry_takes_its_own_time(void **state)
{
	json_t *route;

	(void)state;
	osm_way("7,-5 13,-5 13,40 7,40 7,-5", "natural=water");
	osm_way("5,5 6,5", "highway=path");
	osm_way("6,5 10,7 14,5", "route=ferry|duration=00:40|name=Heron");
	osm_way("14,5 15,5", "highway=path");
	osm_save();
	route = best_route(GLEN "6,5 14,5");
	assert_near(number_at(route, "duration_s"), 40 * MINUTE, 1e-4);
	assert_near(number_at(route, "cost"), 40 * MINUTE, 1e-4);
	assert_string_equal(text_at(route, "warnings.0.kind"), "ferry");
	assert_contains(output_of("route " GLEN "5,5 15,5"), "take the ferry Heron");
}

static void
a_stop_snaps_to_a_road_that_reaches_the_others(void **state)
{
	(void)state;
	osm_way("2,5 30,5", "highway=primary");
	osm_way("20,8 21,8", "highway=service");
	osm_save();
	assert_string_equal(text_at(best_route(DRIVING "2,5 20,8"), "cells.-1"), "[20,5]");
	assert_string_equal(text_at(best_route(DRIVING "20,8 2,5"), "cells.0"), "[20,5]");
	assert_string_equal(text_at(best_route(DRIVING "20,8 21,8"), "cells"), "[[20,8],[21,8]]");
}

static void
ways_join_only_at_shared_nodes(void **state)
{
	(void)state;
	osm_way("2,5 20,5", "highway=primary");
	osm_way("10,2 10,15", "highway=primary");
	osm_way("20,5 20,15 10,15", "highway=primary");
	osm_save();
	assert_true(length_of(DRIVING "2,5 10,2") > 4000);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(ways_are_open_as_their_tags_say),
		TEST(barriers_stop_those_whom_they_are_for),
		TEST(a_tunnel_is_as_long_as_all_of_its_ways),
		TEST(speed_follows_class_limit_and_grade),
		TEST(a_ferry_takes_its_own_time),
		TEST(a_stop_snaps_to_a_road_that_reaches_the_others),
		TEST(ways_join_only_at_shared_nodes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
