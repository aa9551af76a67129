/* OpenStreetMap files: their formats, their water and obstacles, and their names. */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "support/osm.h"

static const char *
fixture(const char *name)
{
	const char *source = getenv("SOURCE_DIR");

	require(source != NULL);
	return formatted("%s/tests/fixtures/%s", source, name);
}

static const char *
over_the_glen(const char *name)
{
	return formatted("%s", output_of("route -m m.vrt -s \"roads.file=%s\" aneu \"pic & pala\"",
					 fixture(name)));
}

static void
every_format_gives_the_same_glen(void **state)
{
	const char *expected;

	(void)state;
	write_valley("m.vrt");
	expected = over_the_glen("glen.osm");
	assert_contains(expected, "follow Carrer Llarg east");
	assert_contains(expected, "Volta Alta");
	assert_contains(expected, "graded T4");
	assert_string_equal(over_the_glen("glen.osm.pbf"), expected);
	assert_string_equal(over_the_glen("glen-plain.osm.pbf"), expected);
}

static void
a_lake_of_several_ways_keeps_its_island(void **state)
{
	const char *options;

	(void)state;
	write_valley("m.vrt");
	options = formatted("-m m.vrt -s \"roads.file=%s\"", fixture("glen.osm.pbf"));
	assert_refused(fellway("route %s 1,1 5,5", options), 1, "water");
	assert_refused(fellway("route %s 1,1 9,9", options), 1, "no route");
	assert_near(length_of("%s 9,9 9,10", options), 111.1, 1e-3);
}

static void
a_damaged_file_is_refused_or_read_but_never_crashes(void **state)
{
	FILE *file = fopen(fixture("glen-plain.osm.pbf"), "rb");
	uint8_t whole[2048], damaged[sizeof(whole)];
	uint32_t random = 1;
	size_t size;

	(void)state;
	require(file != NULL);
	size = fread(whole, 1, sizeof(whole), file);
	require(feof(file) && fclose(file) == 0);
	write_valley("m.vrt");
	write_bytes("r.osm.pbf", whole, size - 9);
	assert_refused(fellway("info m.vrt -s roads.file=r.osm.pbf"), 2, "r.osm.pbf");
	write_text("r.osm", "<osm>\n<node id='1' lat='42.52' lon='1.51'>\n</way>");
	assert_refused(fellway("info " GLEN), 2, "r.osm:3");
	for (int trial = 0; trial < 60; trial++) {
		memcpy(damaged, whole, size);
		for (int left = 1 + trial % 3; left > 0; left--) {
			const int at = random_below(&random, (int)size);

			damaged[at] = (uint8_t)random_below(&random, 256);
		}
		write_bytes("r.osm.pbf", damaged, size);
		assert_true((fellway("info m.vrt -s roads.file=r.osm.pbf").status & ~2) == 0);
	}
}

/* Each runs between the cells' centres, from one edge of the map to the other. */
static void
a_line_with_no_width_stops_every_kind_of_step(void **state)
{
	static const char *const lines[] = {"waterway=river", "natural=cliff", "barrier=fence"};
	static const char *const grids[] = {"", "-s grid.neighbours=16", "-s grid.corners=always",
					    "-s grid.size=7",
					    "-s \"grid={shape: hex, hex_radius: 300m}\""};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		osm_way("8.3,-2 12.5,14.5 11,17 20.4,33", lines[i]);
		osm_save();
		for (size_t grid = 0; grid < COUNT_OF(grids); grid++)
			assert_refused(fellway("route " GLEN "%s 2,15 30,15", grids[grid]), 1,
				       "no route");
		assert_int_equal(fellway("route " GLEN "-s mode=amphibious 2,15 30,15").status,
				 i > 0);
	}
}

static void
a_river_is_crossed_by_a_road_and_a_stream_anywhere(void **state)
{
	json_t *route;

	(void)state;
	osm_way("10.5,-2 10.5,33", "waterway=river");
	osm_way("20.5,-2 20.5,33", "waterway=stream");
	osm_way("9,25 12,25", "highway=path|ford=yes");
	osm_save();
	route = best_route(GLEN "2,5 30,5");
	assert_contains(text_at(route, "cells"), "[10,25],[11,25]");
	assert_string_equal(text_at(route, "warnings.0.kind"), "ford");
}

static void
land_cover_slows_only_those_off_the_path(void **state)
{
	double bare;

	(void)state;
	osm_way("2,25 30,25", "highway=path");
	osm_save();
	bare = cost_of(GLEN "5,5 8,5");
	osm_way("2,25 30,25", "highway=path");
	osm_way("-9,-9 50,-9 50,50 -9,50 -9,-9", "natural=scrub");
	osm_save();
	assert_near(cost_of(GLEN "5,5 8,5"), 2 * bare, 1e-5);
	assert_near(cost_of(GLEN "5,25 8,25"), 0.6 * bare, 1e-3);
}

static double
ridge(int x, int y)
{
	(void)y;
	return 1000 + fmax(0, 300 - 40 * abs(x - 20));
}

static void
a_tunnel_stays_under_the_hill_even_when_the_map_cuts_it(void **state)
{
	json_t *route;

	(void)state;
	write_hills("m.vrt", ridge);
	osm_way("2,5 10,5", "highway=path");
	osm_way("10,5 30,5", "highway=path|tunnel=yes");
	osm_way("30,5 38,5", "highway=path");
	osm_save();
	route = best_route(GLEN "2,5 38,5");
	assert_near(number_at(route, "ascent_m"), 0, 0);
	assert_near(number_at(route, "cost"), number_at(route, "length_m") * STEP_LEVEL / 10, 1e-4);
	route = best_route(GLEN "-s map.lakes=none -s \"map.window=['0,0', '20,12']\" 2,5 20,5");
	assert_true(number_at(route, "ascent_m") > 299 && number_at(route, "off_path_m") > 700);
}

static void
an_ambiguous_name_lists_its_choices(void **state)
{
	(void)state;
	osm_node("3,3", "natural=spring|name=Font Freda");
	osm_node("30,20", "natural=spring|name=Font Freda");
	osm_node("9,9", "tourism=alpine_hut|name=Refugi de l'Àliga|name:en=Eagle Hut");
	osm_way("2,25 30,25", "highway=path");
	osm_save();
	assert_string_equal(text_at(best_route(GLEN "1,1 \"REFUGI DE L'ALIGA\""), "cells.-1"),
			    "[9,9]");
	assert_string_equal(text_at(best_route(GLEN "1,1 \"eagle hut\""), "cells.-1"), "[9,9]");
	assert_refused(fellway("route " GLEN "1,1 \"font freda\""), 2, "42.52650");
	assert_refused(fellway("route " GLEN "1,1 \"font freda\""), 2, "42.50950");
	assert_refused(fellway("route " GLEN "1,1 \"Cabana Aliga\""), 2,
		       "the map has Refugi de l'Àliga");
	assert_string_equal(text_at(run_script(GLEN, "origin 1,1\nwaypoint Eagle Hut\nprint plan"),
				    "0.waypoints.1.cell"),
			    "[9,9]");
}

static void
a_way_sent_twice_keeps_its_tags(void **state)
{
	(void)state;
	write_valley("v.vrt");
	write_text("b.osm",
		   "<osm version='0.6'><node id='1' lat='42.52' lon='1.505'/><node id='2' "
		   "lat='42.52' lon='1.53'/><way id='9'><nd ref='1'/><nd ref='2'/></way><way "
		   "id='9'><nd ref='1'/><nd ref='2'/><tag k='highway' v='path'/></way></osm>");
	assert_lacks(output_of("info v.vrt -s roads.file=b.osm"), "no road");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(every_format_gives_the_same_glen),
		TEST(a_lake_of_several_ways_keeps_its_island),
		TEST(a_damaged_file_is_refused_or_read_but_never_crashes),
		TEST(a_line_with_no_width_stops_every_kind_of_step),
		TEST(a_river_is_crossed_by_a_road_and_a_stream_anywhere),
		TEST(land_cover_slows_only_those_off_the_path),
		TEST(a_tunnel_stays_under_the_hill_even_when_the_map_cuts_it),
		TEST(an_ambiguous_name_lists_its_choices),
		TEST(a_way_sent_twice_keeps_its_tags),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
