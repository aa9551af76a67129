/* How long things take: every mode by its own speeds, and every command agreeing. */
#include <stdlib.h>

#include "support/osm.h"

#define HILLS "-m m.vrt -s map.lakes=none "

static double
rolling(int x, int y)
{
	return 1000 + 60 * sin(x / 3.0) + 80 * cos(y / 4.0) + 3 * x;
}

static double
minutes_a_kilometre(double gradient, const char *options)
{
	write_grid("m.asc", 10, formatted("100 %.9g", 100 + 10 * gradient));
	return cost_of("-m m.asc %s 0,0 1,0", options) * 100 / MINUTE;
}

static void
the_default_is_the_swiss_signposts_formula(void **state)
{
	static const double signposts[][2] = {{-0.5, 45},  {-0.3, 27.5}, {-0.1, 14.2}, {0, 14.3},
					      {0.1, 20.0}, {0.3, 48.8},	 {0.5, 85}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(signposts); i++)
		assert_near(minutes_a_kilometre(signposts[i][0], "-s map.lakes=none"),
			    signposts[i][1], 3e-3);
	/* Ground of 35 degrees takes twice as long without a path. */
	assert_near(minutes_a_kilometre(tan(RADIANS(35)), ""), 2 * 170 * tan(RADIANS(35)), 1e-3);
	assert_near(minutes_a_kilometre(0.1, "-s journey.speed=3km/h"), 20.0 * 20 / 14.271, 1e-3);
	assert_near(minutes_a_kilometre(0.1, "-s cost.off_path=2"), 40, 1e-3);
}

static void
those_who_do_not_walk_keep_their_own_speed(void **state)
{
	(void)state;
	assert_near(minutes_a_kilometre(0.3, "-s mode=vehicle"), 2, 1e-5);
	write_grid("steep.asc", 10, "100 104");
	assert_refused(fellway("route -m steep.asc -s mode=vehicle 0,0 1,0"), 1, "too steep");
	/* The sea is level, whatever its bed does. */
	write_grid("sea.asc", 1000, "-5 -300 -40 20");
	assert_near(number_at(best_route("-m sea.asc -s map.sea=0m -s mode=ship 0,0 2,0"),
			      "duration_s"),
		    6 * MINUTE, 1e-5);
}

static void
check_agreement(const char *options)
{
	json_t *route = best_route("%s 3,4 33,22", options);
	const double seconds = number_at(route, "duration_s");
	const char *row;

	assert_near(number_at(route, "cost"), seconds, 1e-4);
	write_text("q.txt", "3,4 33,22\n");
	assert_near(number_at(parse_json(output_of("batch %s q.txt", options)), "duration_s"),
		    seconds, 1e-4);
	row = strstr(output_of("matrix %s 3,4 33,22", options), "\",0,");
	require(row != NULL);
	assert_near(strtod(row + 4, NULL), seconds, 1e-4);
	output_of("field %s 3,4 -o f.tif", options);
	row = raster_rows("f.tif");
	for (int i = 0; i < 22 * 40 + 33; i++)
		row += strcspn(row, " /") + 1;
	assert_near(strtod(row, NULL), seconds, 1e-3);
	run_script(options, "origin 3,4\ntravel 33,22\nstep 500\nwrite p.yaml");
	row = strstr(read_text("p.yaml"), "elapsed_s:");
	require(row != NULL);
	assert_near(strtod(row + strlen("elapsed_s:"), NULL), seconds, 1e-4);
}

static void
routes_fields_and_travellers_agree_on_the_time(void **state)
{
	static const char *const settings[] = {
		"", "-s grid.neighbours=4", "-s cost.model=tobler -s journey.speed=3km/h",
		"-s roads.file=r.osm", "-s roads.file=r.osm -s mode=vehicle"};

	(void)state;
	write_hills("m.vrt", rolling);
	osm_way("3,4 12.2,6.9 20,17.4 33,22", "highway=tertiary");
	osm_save();
	for (size_t i = 0; i < COUNT_OF(settings); i++)
		check_agreement(formatted(HILLS "%s", settings[i]));
}

static void
a_setting_that_can_do_nothing_is_pointed_out(void **state)
{
	(void)state;
	write_valley("m.vrt");
	assert_contains(fellway("route " HILLS "-s mode=vehicle -s cost.model=tobler 1,1 2,2").err,
			"cost.model has no effect");
	assert_contains(run_fellway("run - " HILLS, "set journey.speed dynamic").err,
			"journey.speed");
	assert_string_equal(fellway("route " HILLS "-s journey.speed=3km/h 1,1 2,2").err, "");
}

static double
hillside(int x, int y)
{
	return 1000 + 9 * x + 27 * y;
}

/* Fixes along the contour through 0,20, a minute apart. */
static const char *
contour(int first, int last)
{
	const char *fixes = "";

	for (int i = first; i <= last; i++)
		fixes = formatted("%s<trkpt lat='%.7f' "
				  "lon='%.7f'><time>2027-06-01T10:%02d:00Z</time></trkpt>",
				  fixes, 42.5095 + i * 0.0002, 1.5005 + i * 0.0006, i);
	return formatted("<trkseg>%s</trkseg>", fixes);
}

static json_t *
priced(const char *segments, const char *options)
{
	write_text("t.gpx",
		   formatted("<gpx version='1.1' creator='test' "
			     "xmlns='http://www.topografix.com/GPX/1/1'><trk>%s</trk></gpx>",
			     segments));
	return json_at(run_script(formatted(HILLS "%s", options), "track t.gpx\nprint track"), "0");
}

static void
a_track_is_priced_along_its_own_line(void **state)
{
	const double metres = hypot(0.6 * 82.2, 0.2 * 111.1);
	json_t *track;

	(void)state;
	write_hills("m.vrt", hillside);
	track = priced(contour(1, 41), "");
	assert_true(number_at(track, "track.ascent_m") < 1);
	assert_near(number_at(track, "track.length_m"), 40 * metres, 1e-3);
	assert_near(number_at(track, "track.duration_s"), 4 * metres * STEP_LEVEL, 2e-3);
	assert_near(number_at(track, "track.moving_s"), 40 * MINUTE, 1e-9);
	track = priced(contour(1, 41),
		       formatted("-s journey.speed=%s", text_at(track, "track.matching_speed")));
	assert_near(number_at(track, "track.duration_s"), 40 * MINUTE, 5e-3);
	track = priced(formatted("%s%s", contour(1, 11), contour(31, 41)), "");
	assert_near(number_at(track, "track.length_m"), 20 * metres, 1e-3);
	assert_near(number_at(track, "track.moving_s"), 20 * MINUTE, 1e-9);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(the_default_is_the_swiss_signposts_formula),
		TEST(those_who_do_not_walk_keep_their_own_speed),
		TEST(routes_fields_and_travellers_agree_on_the_time),
		TEST(a_setting_that_can_do_nothing_is_pointed_out),
		TEST(a_track_is_priced_along_its_own_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
