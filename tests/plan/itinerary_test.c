/* What a route tells those who are to follow it. */
#include "support/osm.h"

static size_t
lines_of(json_t *route)
{
	return count_at(route, "itinerary");
}

static void
directions_say_what_is_underfoot(void **state)
{
	const char *text;

	(void)state;
	osm_way("2,2 12,2", "highway=residential|name=High Street");
	osm_way("12,2 12,8", "highway=track");
	osm_way("12,8 16,8", "highway=steps");
	osm_way("16,8 16,20", "highway=path");
	osm_node("16,20", "tourism=alpine_hut|name=Top Hut");
	osm_save();
	text = output_of("route " GLEN "-s cost.off_path=9 2,2 16,26");
	assert_contains(text, "follow High Street east, 822 m");
	assert_contains(text, "follow the track south");
	assert_contains(text, "follow the steps east");
	assert_contains(text, "follow the path south, 1.3 km, to Top Hut");
	assert_contains(text, "cross open ground south");
	assert_near(number_at(best_route(GLEN "-s cost.off_path=9 2,2 16,26"), "off_path_m"),
		    6 * 111.08, 1e-3);
}

static void
many_scraps_of_one_path_are_one_line(void **state)
{
	(void)state;
	for (int x = 2; x < 32; x++)
		osm_way(formatted("%d,5 %d,5", x, x + 1),
			x % 2 == 0 ? "highway=path" : "highway=footway");
	osm_save();
	assert_int_equal(lines_of(best_route(GLEN "2,5 32,5")), 2);
}

static double
ramp(int x, int y)
{
	(void)y;
	return 1000 + 55 * x;
}

static void
steep_ground_and_alpine_paths_are_warned_of(void **state)
{
	json_t *route;

	(void)state;
	write_hills("m.vrt", ramp);
	osm_way("2,5 6,5", "highway=path");
	osm_way("6,5 12,5", "highway=path|sac_scale=alpine_hiking");
	osm_save();
	assert_string_equal(text_at(best_route(GLEN "2,5 6,5"), "warnings"), "[]");
	route = best_route(GLEN "2,5 16,5");
	assert_int_equal(count_at(route, "warnings"), 2);
	assert_string_equal(text_at(route, "warnings.0.kind"), "alpine");
	assert_near(number_at(route, "warnings.0.distance_m"), 4 * 82.2, 1e-2);
	assert_string_equal(text_at(route, "warnings.1.kind"), "steep");
	assert_contains(text_at(route, "warnings.1.text"), "up to 34 degrees");
	assert_contains(output_of("route " GLEN "2,5 16,5"), "Take care");
	assert_string_equal(
		text_at(best_route(GLEN "-s cost.max_slope=20deg 2,5 6,5"), "warnings.0.kind"),
		"steep");
	assert_refused(
		fellway("route " GLEN "-s cost.max_slope=20deg -s roads.max_slope=20deg 2,5 6,5"),
		1, "");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(directions_say_what_is_underfoot),
		TEST(many_scraps_of_one_path_are_one_line),
		TEST(steep_ground_and_alpine_paths_are_warned_of),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
