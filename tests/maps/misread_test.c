/* Rasters that could be misread without a word, and those that come in several pieces. */
#include <sys/stat.h>

#include "support/rasters.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n"

static void
words_in_an_ascii_grid_are_no_data_or_are_refused(void **state)
{
	static const char *const gaps[] = {"NA 8 9\n0 NA 9\n", "NODATA_value NA\nNA 8 9\n0 NA 9\n",
					   "NODATA_value -1\r\nnan 8 9\r\n0 -1 9\r\n",
					   "null 8\n9 0\n* 9"};
	static const char *const faults[][2] = {
		{"7 8 9\n7 8\n", "g.asc:7: this row has 2 values"},
		{"7 8\n7 8 9 9\n", "g.asc:6: this row has 2 values"},
		{"7 8 9\n", "cut short"},
		{"7 8 9\n7 8m 9\n", "g.asc:7: \"8m\" is not a number"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(gaps); i++) {
		write_text("g.asc", formatted(HEADER "%s", gaps[i]));
		assert_contains(
			output_of("info g.asc -s map.sea=none"),
			"0 to 9 m\ncells      4 ground, 0 wall, 0 open water, 2 with no data");
	}
	for (size_t i = 0; i < COUNT_OF(faults); i++) {
		write_text("g.asc", formatted(HEADER "%s", faults[i][0]));
		assert_refused(fellway("info g.asc"), 2, faults[i][1]);
	}
}

static const char *
band(int number, const char *type, const char *more, const char *rows)
{
	write_grid(formatted("%d.asc", number), 1, rows);
	return formatted("<VRTRasterBand dataType='%s' "
			 "band='%d'>%s<SimpleSource><SourceFilename>%d.asc</SourceFilename></"
			 "SimpleSource></VRTRasterBand>",
			 type, number, more, number);
}

/* Of a raster of three cells in a row. */
static const char *
info_of(bool placed, const char *bands)
{
	write_text("m.vrt",
		   formatted("<VRTDataset rasterXSize='3' rasterYSize='1'>%s%s</VRTDataset>",
			     placed ? "<GeoTransform>0,100,0,100,0,-100</GeoTransform>" : "",
			     bands));
	return output_of("info m.vrt -s map.sea=none");
}

static void
what_a_file_says_is_no_data_is_none(void **state)
{
	(void)state;
	assert_contains(info_of(false, band(1, "UInt16", "<NoDataValue>7</NoDataValue>", "5 7 9")),
			"1 with no data");
	assert_contains(
		info_of(true, formatted("%s%s", band(1, "Float32", "", "5 7 9"),
					band(2, "Float32", "<ColorInterp>Alpha</ColorInterp>",
					     "255 0 255"))),
		"1 with no data");
}

static void
signed_bytes_keep_their_sign(void **state)
{
	(void)state;
	assert_contains(info_of(true, band(1, "Byte",
					   "<NoDataValue>-128</NoDataValue><Metadata "
					   "domain='IMAGE_STRUCTURE'><MDI "
					   "key='PIXELTYPE'>SIGNEDBYTE</MDI></Metadata>",
					   "251 128 9")),
			"-5 to 9 m\ncells      2 ground");
}

static void
units_of_height_are_read_as_people_write_them(void **state)
{
	static const char *const units[][2] = {
		{"US survey feet", "304.801 to"},      {"Foot_US", "304.801 to"},
		{"International Feet", "304.8 to"},    {"centimetre", "10 to"},
		{"meters above sea level", "1000 to"}, {"unspecified", "1000 to"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(units); i++)
		assert_contains(
			info_of(true, band(1, "Float32",
					   formatted("<UnitType>%s</UnitType>", units[i][0]),
					   "1000 1001 1002")),
			formatted("heights    %s", units[i][1]));
	write_raster("k.vrt",
		     (struct raster_spec){"1 2", IN_UTM, .band = "<UnitType>kelvin</UnitType>"});
	assert_refused(fellway("info k.vrt"), 2, "map.height_scale");
}

static void
terrarium_is_told_from_a_picture(void **state)
{
	static const char terrarium[] = "P6 3 1 255\n\x83\xfa\x01\x84\x04\x01\x84\x0e\x01",
			  picture[] = "P6 3 1 255\n\x83\x40\x01\x99\x44\x01\x84\x4e\x01";

	(void)state;
	write_text("t.ppm", terrarium);
	assert_contains(output_of("info t.ppm"), "heights    1018 to 1038 m");
	write_text("p.ppm", picture);
	assert_contains(output_of("info p.ppm"), "it is a picture");
}

static void
axes_in_degrees_need_no_crs(void **state)
{
	(void)state;
	write_text("m.vrt",
		   formatted("<VRTDataset rasterXSize='3' "
			     "rasterYSize='1'><GeoTransform>1,0.001,0,0.0005,0,-0.001</"
			     "GeoTransform><Metadata><MDI key='lon#units'>degrees_east</MDI><MDI "
			     "key='lat#units'>degrees_north</MDI></Metadata>%s</VRTDataset>",
			     band(1, "Float32", "", "5 5 5")));
	assert_near(length_of("-m m.vrt 0,0 2,0"), 222.64, 1e-4);
}

/* The map has 2 by 4 cells of 10 m. The layers are finer, and have one odd row. */
static void
a_thin_barrier_holds_wherever_it_falls(void **state)
{
	static const char *const layers[] = {
		"blocked=l.vrt", "open_water=l.vrt",
		"friction={file: l.vrt, classes: {-1: blocked, other: 0}}"};
	static const char *const places[][2] = {
		{"EPSG:32631", "500000,30,0,4700000,0,-3"},
		{"EPSG:32631", "499990,40,0,4700001,0.1,-3"},
		{"EPSG:4326", "2.999,0.002,0,42.45227,0,-0.000027"}};

	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5 5/5 5/5 5/5 5", IN_UTM});
	for (int i = 0; i < 9 * 4; i++) {
		const int row = 5 + i / 9;

		write_raster("l.vrt",
			     (struct raster_spec){formatted("%s-1%s", repeated("0/", (size_t)row),
							    repeated("/0", (size_t)(14 - row))),
						  places[i % 3][0], .transform = places[i % 3][1]});
		assert_refused(
			fellway("route -m m.vrt -s \"map.layers.%s\" 0,0 0,3", layers[i / 3 % 3]),
			1, "no route");
	}
}

static void
write_tile(const char *path, const char *rows, const char *transform)
{
	write_raster("tile.vrt", (struct raster_spec){rows, "EPSG:32631", .transform = transform,
						      .band = "<NoDataValue>0</NoDataValue>"});
	copy_raster("tile.vrt", "GTiff", path);
}

static void
adjoining_tiles_are_one_map(void **state)
{
	static const char *const forms[] = {"-m t/w.tif -m t/e.tif",
					    "-m t/e.tif -m t/w.tif",
					    "-m t",
					    "-m t.zip",
					    "-s \"map.file=[t/w.tif, t/e.tif]\"",
					    "-p p.yaml"};

	(void)state;
	require(mkdir("t", 0700) == 0);
	/* They share a column, for which one has no data. */
	write_tile("t/w.tif", "100 101 0", "500000,10,0,4700000,0,-10");
	write_tile("t/e.tif", "102 103 104", "500020,10,0,4700000,0,-10");
	write_text("t/README", "Tiles.");
	copy_raster("t/w.tif", "AAIGrid", "/vsizip/t.zip/w.asc");
	copy_raster("t/e.tif", "AAIGrid", "/vsizip/t.zip/deep/e.asc");
	run_script(forms[0], "origin 0,0\nwrite p.yaml");
	for (size_t i = 0; i < COUNT_OF(forms); i++)
		assert_near(cost_of("%s 0,0 4,0", forms[i]), 4 * STEP_UP, 1e-5);
	assert_refused(fellway("field -m t 0,0 -o t/e.tif"), 2, "one of the inputs");
	write_tile("t/wide.tif", "104", "500050,20,0,4700000,0,-10");
	assert_near(cost_of("-m t 4,0 6,0"), 2 * STEP_LEVEL, 1e-5);
	write_text("t/broken.tif", "II*");
	assert_refused(fellway("info t"), 2, "broken.tif");
	write_valley("v.vrt");
	assert_refused(fellway("info t/w.tif v.vrt"), 2, "their CRSs differ");
}

static void
a_map_of_the_whole_world_joins_at_its_seam(void **state)
{
	const char *row = formatted("%s1", repeated("1 ", 35));
	const char *options = "-m w.vrt -s cost.model=distance";
	json_t *printed;

	(void)state;
	write_raster("w.vrt", (struct raster_spec){formatted("%s/%s/%s", row, row, row),
						   "EPSG:4326", .transform = "-180,10,0,15,0,-10"});
	assert_near(length_of("%s 34,1 1,1", options), 3 * 1113195, 1e-4);
	assert_true(length_of("%s -s grid.size=18 34,1 1,1", options) < 5e6);
	printed = run_script(
		options,
		"origin 34,1\ntravel 1,1\nstep 3\nprint units\nwall 0,0 0,2\nroute 34,1 1,1");
	assert_string_equal(text_at(printed, "0.units.0.trail"), "[[34,1],[35,1],[0,1],[1,1]]");
	assert_true(number_at(printed, "1.routes.0.length_m") > 3e7);
	/* With a column on each side of 180 degrees itself. */
	write_raster("w.vrt", (struct raster_spec){formatted("%s 1", row), "EPSG:4326",
						   .transform = "-185,10,0,5,0,-10"});
	assert_near(length_of("%s 35,0 1,0 -o w.gpx", options), 2 * 1113195, 1e-4);
	assert_lacks(read_text("w.gpx"), "lon=\"180");
}

static void
a_guess_that_bars_the_way_is_named(void **state)
{
	(void)state;
	write_grid("sea.asc", 100, "5 -1 5/5 -1 5");
	assert_refused(fellway("route -m sea.asc 0,0 2,0"), 1, "map.sea");
	write_grid("lake.asc", 100,
		   formatted("%s9%s/%s8", repeated("9 ", 39),
			     repeated(formatted("/%s5", repeated("5 ", 39)), 3),
			     repeated("8 ", 39)));
	assert_refused(fellway("route -m lake.asc 0,0 0,4"), 1, "map.lakes");
	write_grid("gap.asc", 100, "-1 5 # 5/-1 5 # 5");
	assert_lacks(fellway("route -m gap.asc 1,0 3,0").err, "map.sea");
}

static void
a_written_ascii_grid_has_a_number_for_no_data(void **state)
{
	(void)state;
	write_grid("m.asc", 10, "5 # 5");
	output_of("field -m m.asc 0,0 -o f.asc");
	assert_contains(read_text("f.asc"), "-9999");
	assert_lacks(read_text("f.asc"), "nan");
}

static void
a_window_on_open_sea_is_still_sea(void **state)
{
	(void)state;
	write_grid("g.asc", 10, "0 0 0 0 0 3/0 0 0 0 0 3");
	assert_refused(fellway("route -m g.asc -s \"map.window=['0,0', '3,1']\" 0,0 3,1"), 1,
		       "sea");
	write_grid("g.asc", 10, "0 0 0 0 0 0/0 0 0 0 0 0");
	assert_near(length_of("-m g.asc -s \"map.window=['0,0', '3,1']\" 0,0 3,0"), 30, 1e-6);
}
static void
half_a_number_is_refused(void **state)
{
	static const char *const words[] = {"1-2", "1.2.3", "1e2e3", "1e2.5", "--1"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		write_text("g.asc", formatted(HEADER "-1.5e+1 +8 .9\n7 %s 9\n", words[i]));
		assert_refused(fellway("info g.asc"), 2, "g.asc:7");
	}
	write_grid("g.asc", 10, "1 2 3");
	assert_refused(fellway("info g.asc -s \"map.layers.friction={file: g.asc, classes: {1-5: "
			       "blocked, other: 0}}\""),
		       2, "\"1-5\" is neither a number nor other");
}
static void
the_first_unit_named_is_the_unit(void **state)
{
	(void)state;
	assert_contains(
		info_of(true, band(1, "Float32", "<UnitType>ft a.m.s.l.</UnitType>", "0 0 10000")),
		"0 to 3048 m");
	assert_contains(
		info_of(true, band(1, "Float32", "<UnitType>height in m</UnitType>", "0 0 100")),
		"0 to 100 m");
	write_raster("u.vrt",
		     (struct raster_spec){"1 2", IN_UTM, .band = "<UnitType>0.1 m</UnitType>"});
	assert_refused(fellway("info u.vrt"), 2, "map.height_scale");
}
static void
undeclared_gaps_are_not_averaged_into_a_mosaic(void **state)
{
	(void)state;
	write_raster("a.vrt", (struct raster_spec){"5 5 5/5 5 5", IN_UTM});
	write_raster("b.vrt", (struct raster_spec){"5 -9999 5 5/5 5 5 5", .crs = "EPSG:32631",
						   .transform = "500025,10,0,4700000,0,-10"});
	assert_contains(output_of("info -m a.vrt -m b.vrt"), "5 to 5 m");
}
static void
water_does_not_wash_a_wall_away(void **state)
{
	(void)state;
	write_plan("m.txt", "..#..");
	write_grid("w.asc", 1, "1 1 1 1 1");
	assert_refused(
		fellway("route -m m.txt -s map.layers.open_water=w.asc -s mode=ship 0,0 4,0"), 1,
		"");
}
static void
a_raw_raster_is_short_by_its_header_too(void **state)
{
	static const char bytes[16];

	(void)state;
	write_bytes("e.bin", bytes, sizeof(bytes));
	write_text("e.hdr", "ENVI\nsamples = 2\nlines = 2\nbands = 1\nheader offset = 8\ndata type "
			    "= 4\ninterleave = bsq\nbyte order = 0\n");
	assert_refused(fellway("info e.bin"), 2, "cut short");
}
static void
a_leg_that_only_climbs_is_saved_with_no_descent(void **state)
{
	(void)state;
	write_grid("k.asc", 30, "0.13 0.91 2.08/0.13 0.91 2.08");
	run_script("-m k.asc -s grid.neighbours=16", "origin 0,0\nwaypoint 2,1\nwrite p.yaml\n");
	assert_lacks(read_text("p.yaml"), "descent_m: -");
	run_script("-p p.yaml", "");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(words_in_an_ascii_grid_are_no_data_or_are_refused),
		TEST(what_a_file_says_is_no_data_is_none),
		TEST(signed_bytes_keep_their_sign),
		TEST(units_of_height_are_read_as_people_write_them),
		TEST(terrarium_is_told_from_a_picture),
		TEST(axes_in_degrees_need_no_crs),
		TEST(a_thin_barrier_holds_wherever_it_falls),
		TEST(adjoining_tiles_are_one_map),
		TEST(a_map_of_the_whole_world_joins_at_its_seam),
		TEST(a_guess_that_bars_the_way_is_named),
		TEST(a_written_ascii_grid_has_a_number_for_no_data),
		TEST(a_window_on_open_sea_is_still_sea),
		TEST(half_a_number_is_refused),
		TEST(the_first_unit_named_is_the_unit),
		TEST(undeclared_gaps_are_not_averaged_into_a_mosaic),
		TEST(water_does_not_wash_a_wall_away),
		TEST(a_raw_raster_is_short_by_its_header_too),
		TEST(a_leg_that_only_climbs_is_saved_with_no_descent),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
