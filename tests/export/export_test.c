/* Routes in the files of other programs. */
#include <stdlib.h>
#include <unistd.h>

#include "io/gdal.h"
#include "scene/looks.h"
#include "support/rasters.h"

/* Walks east over three cells of 10 m, rising 1 m in each step. */
static const char *
exported(const char *name, const char *commands, const char *path)
{
	write_raster("m.vrt", (struct raster_spec){"100 101 102", IN_UTM});
	run_script("-m m.vrt",
		   formatted("%s\norigin 0,0\nwaypoint 2,0 %s\nexport %s\n", commands, name, path));
	return text_ends(path, ".png") ? "" : read_text(path);
}

/* Whether the parts come one after another. */
static bool
is_in_order(const char *text, const char *const *parts)
{
	for (; *parts != NULL && text != NULL; parts++)
		text = strstr(text, *parts);
	return text != NULL;
}

static void
gpx_has_waypoints_a_route_and_a_track_all_with_heights(void **state)
{
	static const char *const parts[] = {
		"<wpt lat=\"42.4522", "<ele>100", "<name>start", "<wpt",     "<ele>102",
		"<name>top",	      "<rte>",	  "<ele>100",	 "<ele>102", "<trk>",
		"<ele>100",	      "<ele>101", "<ele>102",	 NULL};
	const char *gpx = exported("top", "", "o.gpx");

	(void)state;
	assert_true(is_in_order(gpx, parts));
	assert_int_equal(count_of(gpx, "<rtept"), 2);
	assert_int_equal(count_of(gpx, "<trkpt"), 3);
	assert_lacks(gpx, "<time>");
}

static void
gpx_has_times_in_utc_once_there_is_a_date(void **state)
{
	static const char *const parts[] = {"<trkpt", "<ele>100", "<time>2027-06-01T06:00:00Z",
					    "<trkpt", "<ele>101", "<time>2027-06-01T06:00:12Z",
					    "<trkpt", NULL};

	(void)state;
	assert_true(is_in_order(
		exported("top", "set journey.date 2027-06-01\nset journey.utc_offset 2h", "o.gpx"),
		parts));
}

static void
a_wait_is_two_track_points_in_one_place(void **state)
{
	const char *gpx = exported(
		"top", "set journey.date 2027-06-01\nzone rectangle 2,0 2,0 block 07:00 09:00",
		"o.gpx");

	(void)state;
	assert_int_equal(count_of(gpx, "<trkpt"), 4);
	assert_contains(gpx, "T08:00:00Z");
	assert_contains(gpx, "T09:00:");
}

static void
alternatives_and_branches_are_lines_of_their_own(void **state)
{
	(void)state;
	write_plan("m.txt", "...../.###./.....");
	output_of("route -m m.txt -n 2 0,1 4,1 -o o.geojson");
	assert_int_equal(count_of(read_text("o.geojson"), "LineString"), 2);
	run_script("-m m.txt",
		   "origin 0,0\nwaypoint 2,0\nwaypoint 4,0\nanchor a\nwaypoint 0,2\nplan "
		   "hidden\nwaypoint 1,0\nplan main\nhide hidden\nexport o.geojson");
	assert_int_equal(count_of(read_text("o.geojson"), "LineString"), 2);
	assert_int_equal(count_of(read_text("o.geojson"), "\"Point\""), 4);
}

static void
geojson_is_in_degrees_with_longitude_first(void **state)
{
	json_t *features = json_at(parse_json(exported("top", "", "o.geojson")), "features");

	(void)state;
	assert_int_equal(json_array_size(features), 3);
	assert_near(number_at(features, "0.geometry.coordinates.0"), 3.0000608, 1e-7);
	assert_near(number_at(features, "0.geometry.coordinates.1"), 42.4522859, 1e-8);
	assert_near(number_at(features, "1.geometry.coordinates.2"), 102, 0);
	assert_near(number_at(features, "2.properties.cost"), 2 * STEP_UP, 1e-4);
	assert_string_equal(text_at(features, "2.properties.name"), "start to top");
	assert_int_equal(count_at(features, "2.geometry.coordinates"), 3);
}

static void
exports_come_back_as_the_same_points(void **state)
{
	static const char *const paths[] = {"o.gpx", "o.geojson", "o.KML", "o.csv"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		json_t *plan;

		exported("=Café <&> \"2\", up", "", paths[i]);
		plan = run_script("-m m.vrt", formatted("import %s\nprint plan\n", paths[i]));
		assert_string_equal(text_at(plan, "0.waypoints.-1.name"), "=Café <&> \"2\", up");
		assert_string_equal(text_at(plan, "0.waypoints.-1.cell"), "[2,0]");
		assert_near(number_at(plan, "0.cost"), 2 * STEP_UP, 1e-4);
	}
}

static void
names_stay_text(void **state)
{
	static const char *const names[] = {"[1]", "{\"a\": 1}", "true", "007"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const json_t *name = json_at(parse_json(exported(names[i], "", "o.geojson")),
					     "features.1.properties.name");

		assert_true(json_is_string(name));
		assert_string_equal(json_string_value(name), names[i]);
	}
	for (const char *mark = "=+-@"; *mark != '\0'; mark++)
		assert_contains(exported(formatted("%cSUM(A1)", *mark), "", "o.csv"),
				formatted(",'%cSUM(A1),", *mark));
}

static void
the_locale_changes_nothing(void **state)
{
	const char *gpx = exported("top", "", "o.gpx"),
		   *table = output_of("route -m m.vrt 0,0 2,0");

	(void)state;
	setenv("LC_ALL", "de_DE.UTF-8", 1);
	assert_string_equal(exported("top", "", "o.gpx"), gpx);
	assert_string_equal(output_of("route -m m.vrt 0,0 2,0"), table);
	unsetenv("LC_ALL");
}

/* The pixels of a picture that are of a colour, to within a shade. */
static int
pixels_of(const char *path, uint32_t colour)
{
	enum { WIDTH = 1400, ROWS = 600 };
	uint8_t *bytes = memory_new((size_t)WIDTH * ROWS, 3);
	GDALDatasetH picture = gdal_open(path, GDAL_OF_RASTER);
	int count = 0;

	require(picture != NULL);
	require(gdal->GDALDatasetRasterIO(picture, GF_Read, 0, 0, WIDTH, ROWS, bytes, WIDTH, ROWS,
					  GDT_Byte, 3, NULL, 3, 3 * WIDTH, 1) == CE_None);
	for (const uint8_t *at = bytes; at < bytes + (ptrdiff_t)3 * WIDTH * ROWS; at += 3)
		count += abs(at[0] - (int)(colour >> 16)) + abs(at[1] - (int)(colour >> 8 & 0xff)) +
				 abs(at[2] - (int)(colour & 0xff)) <
			 8;
	gdal->GDALClose(picture);
	free(bytes);
	return count;
}

static void
a_picture_shows_the_route_and_the_overlay(void **state)
{
	const uint32_t route = line_colour(LINE_ROUTE, 0, THEME_LIGHT),
		       lines = line_colour(LINE_ISOCHRONE, 0, THEME_LIGHT);
	struct error err;

	(void)state;
	assert_ok(gdal_load(&err), err);
	write_flat_plan("m.txt", 100, 30);
	run_script("-m m.txt -s start=10,15", "export none.png\nwaypoint 90,15\nexport "
					      "route.png\noverlay isochrones\nexport lines.png");
	assert_int_equal(pixels_of("none.png", route), 0);
	assert_true(pixels_of("route.png", route) > 3000);
	assert_int_equal(pixels_of("route.png", lines), 0);
	assert_true(pixels_of("lines.png", lines) > 300);
}

static void
a_map_with_no_crs_exports_its_own_coordinates(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 3, 2);
	output_of("route -m m.txt 0,0 2,0 -o o.geojson");
	assert_string_equal(
		text_at(parse_json(read_text("o.geojson")), "features.1.geometry.coordinates"),
		"[2.5,1.5]");
	assert_refused(fellway("route -m m.txt 0,0 2,0 -o o.gpx"), 2, "map.crs");
	assert_refused(fellway("route -m m.txt 0,0 2,0 -o o.doc"), 2, ".geojson");
	assert_refused(fellway("route -m m.txt 0,0 2,0 -o absent/o.csv"), 2, "cannot be written");
}

static void
an_output_never_replaces_an_input(void **state)
{
	static const char points[] = "column,row\n0,0\n1,0\n";

	(void)state;
	write_raster("m.vrt", (struct raster_spec){"100 101", IN_UTM});
	write_text("p.csv", points);
	require(symlink("p.csv", "link.csv") == 0 && link("p.csv", "twin.csv") == 0);
	assert_refused(fellway("route -m m.vrt --points p.csv -o ./p.csv"), 2, "one of the inputs");
	assert_refused(fellway("route -m m.vrt --points p.csv -o link.csv"), 2,
		       "one of the inputs");
	assert_refused(fellway("route -m m.vrt --points p.csv -o twin.csv"), 2,
		       "one of the inputs");
	assert_script_refused("-m m.vrt", "import p.csv\nexport p.csv", 2, "one of the inputs");
	assert_string_equal(read_text("p.csv"), points);
	assert_refused(fellway("field -m m.vrt 0,0 -o m.vrt.asc"), 2, "one of the inputs");
	write_text("outer.vrt", "<VRTDataset rasterXSize='2' rasterYSize='1'><VRTRasterBand "
				"dataType='Float32'><SimpleSource><SourceFilename>m.vrt</"
				"SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
	assert_refused(fellway("field -m outer.vrt 0,0 -o m.vrt.asc"), 2, "one of the inputs");
}

static void
a_side_file_never_replaces_that_of_another(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"100 101", IN_UTM});
	write_text("roads.prj", "mine");
	assert_refused(fellway("field -m m.vrt 0,0 -o roads.asc"), 2, "roads.prj");
	assert_string_equal(read_text("roads.prj"), "mine");
	output_of("field -m m.vrt 0,0 -o f.asc");
	output_of("field -m m.vrt 1,0 -o f.asc");
	assert_string_equal(raster_rows("f.asc"), "8.525 0");
}

static void
a_stale_leg_is_exported_as_it_now_is_or_not_at_all(void **state)
{
	static const char *const blocks[] = {"wall 1,0", "zone rectangle 1,0 1,0 block",
					     "zone rectangle 1,0 1,0 block 07:00 09:00"};

	(void)state;
	write_raster("m.vrt", (struct raster_spec){"100 101 102", IN_UTM});
	run_script("-m m.vrt",
		   "origin 0,0\nwaypoint 2,0 top\nset cost.off_path 10\nexport o.geojson");
	assert_near(
		number_at(parse_json(read_text("o.geojson")), "features.2.properties.duration_s"),
		240, 0);
	for (size_t i = 0; i < COUNT_OF(blocks); i++)
		assert_refused(
			run_fellway("run - -m m.vrt",
				    formatted("origin 0,0\nwaypoint 2,0 top\n%s\nexport o.gpx",
					      blocks[i])),
			2, "from start to top in the plan main can no longer be followed; replan");
	assert_false(file_exists("o.gpx"));
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(gpx_has_waypoints_a_route_and_a_track_all_with_heights),
		TEST(gpx_has_times_in_utc_once_there_is_a_date),
		TEST(a_wait_is_two_track_points_in_one_place),
		TEST(alternatives_and_branches_are_lines_of_their_own),
		TEST(geojson_is_in_degrees_with_longitude_first),
		TEST(exports_come_back_as_the_same_points),
		TEST(names_stay_text),
		TEST(the_locale_changes_nothing),
		TEST(a_picture_shows_the_route_and_the_overlay),
		TEST(a_map_with_no_crs_exports_its_own_coordinates),
		TEST(an_output_never_replaces_an_input),
		TEST(a_side_file_never_replaces_that_of_another),
		TEST(a_stale_leg_is_exported_as_it_now_is_or_not_at_all),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
