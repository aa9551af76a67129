/* Rasters as they are found: packed, turned, scaled, coloured and damaged. */
#include <sys/stat.h>
#include <unistd.h>

#include "support/rasters.h"

static void
packed_rasters_are_opened(void **state)
{
	(void)state;
	write_grid("m.asc", 10, "100 101");
	write_grid("thumb.asc", 10, "7");
	copy_raster("m.asc", "AAIGrid", "/vsigzip/m.asc.gz");
	copy_raster("thumb.asc", "AAIGrid", "/vsizip/M.ZIP/a.asc");
	copy_raster("m.asc", "AAIGrid", "/vsizip/M.ZIP/inner/b.asc");
	assert_near(cost_of("-m m.asc.gz 0,0 1,0"), STEP_UP, 1e-6);
	assert_near(cost_of("-m M.ZIP 0,0 1,0"), STEP_UP, 1e-6);
	assert_contains(output_of("info M.ZIP"), "a.asc is no tile of the map");
	assert_false(file_exists("m.asc.gz.properties") || file_exists("m.asc.aux.xml"));
}

static void
a_grid_of_heights_may_end_in_txt(void **state)
{
	(void)state;
	write_grid("m.txt", 10, "100 101");
	assert_near(cost_of("-m m.txt 0,0 1,0"), STEP_UP, 1e-6);
}

static void
all_six_terms_place_the_cells(void **state)
{
	static const struct {
		const char *transform, *second_cell;
		double down;
	} cases[] = {
		{"500000,10,0,4700000,0,-20", "xy:500015,4699990", 20},
		{"500000,10,0,4700000,0,10", "xy:500015,4700005", 10}, /* south up */
		{"500000,8,6,4700000,6,-8", "xy:500015,4700005", 10}, /* rotated */
		{"500000,-10,0,4700000,0,-10", "xy:499985,4699995", 10}, /* mirrored */
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		json_t *route;

		write_raster("m.vrt", (struct raster_spec){"100 101/100 101", .crs = "EPSG:32631",
							   .transform = cases[i].transform});
		route = best_route("-m m.vrt 0,0 %s", cases[i].second_cell);
		assert_string_equal(text_at(route, "cells"), "[[0,0],[1,0]]");
		assert_near(number_at(route, "cost"), STEP_UP, 1e-6);
		assert_near(length_of("-m m.vrt 0,0 0,1"), cases[i].down, 1e-6);
		output_of("field -m m.vrt 0,0 -o f.tif");
		assert_string_equal(text_at(best_route("-m f.tif -s cost.model=friction 0,0 %s",
						       cases[i].second_cell),
					    "cells.-1"),
				    "[1,0]");
	}
}

static void
a_format_that_cannot_hold_a_field_is_refused(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"100 101/100 101", .crs = "EPSG:32631",
						   .transform = "500000,8,6,4700000,6,-8"});
	assert_refused(fellway("field -m m.vrt 0,0 -o f.asc"), 2, ".tif");
	assert_false(file_exists("f.asc"));
	assert_refused(fellway("field -m m.vrt 0,0 -o f.png"), 2, "one of .tif, .asc, .gpkg, .csv");
}

static void
nodata_is_tested_before_scaling(void **state)
{
	(void)state;
	write_raster("m.vrt",
		     (struct raster_spec){"0 10 7", IN_UTM,
					  .band = "<NoDataValue>7</NoDataValue><Scale>0.1</"
						  "Scale><Offset>7</Offset>"});
	assert_contains(output_of("info m.vrt"), "7 to 8 m");
	assert_near(cost_of("-m m.vrt 0,0 1,0"), STEP_UP, 1e-5);
	assert_refused(fellway("route -m m.vrt 0,0 2,0"), 1, "no data");
}

static void
nan_and_undeclared_nodata_are_blocked(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5.5 nan 5.5", IN_UTM,
						   .band = "<NoDataValue>-9999</NoDataValue>"});
	assert_refused(fellway("route -m m.vrt 0,0 2,0"), 1, "no route");
	write_grid("m.asc", 10, "5 -32768 5");
	assert_contains(output_of("info m.asc"), "1 with no data");
	assert_contains(output_of("info m.asc"), "though the file does not say so");
}

static double
rise(const char *crs, const char *band, const char *options)
{
	write_raster("m.vrt", (struct raster_spec){"100 101", .crs = crs, .band = band,
						   .transform = "6561666,10,0,2000000,0,-10"});
	return number_at(best_route("-m m.vrt -s cost.max_slope=90deg %s 0,0 1,0", options),
			 "ascent_m");
}

static void
heights_take_their_own_unit_or_else_the_crs_s(void **state)
{
	(void)state;
	assert_near(rise("EPSG:2226", NULL, ""), 0.3048, 1e-4);
	assert_contains(output_of("info m.vrt"), "the US survey foot is used (map.height_scale)");
	assert_contains(output_of("render -m m.vrt --size 120x24"), "US survey foot");
	assert_near(length_of("-m m.vrt 0,0 1,0"), 3.048, 1e-4);
	assert_near(rise("EPSG:2226", NULL, "-s map.height_scale=2"), 2, 1e-4);
	assert_near(rise("EPSG:2226", "<UnitType>m</UnitType>", ""), 1, 1e-4);
	assert_near(rise("EPSG:2226+5703", NULL, ""), 1, 1e-4);
	assert_lacks(output_of("info m.vrt"), "assumed");
	assert_near(rise(NULL, "<UnitType>Feet</UnitType>", ""), 0.3048, 1e-4);
}

static void
distances_are_ground_metres_in_every_crs(void **state)
{
	(void)state;
	/* From the WGS 84 ellipsoid's radii of curvature, and each projection's scale. */
	static const struct {
		const char *crs, *transform;
		double across, down;
	} cases[] = {
		{"EPSG:4326", "10,0.001,0,60.001,0,-0.001", 55.80, 111.41},
		{"EPSG:3857", "0,100,0,8399838,0,-100", 50.13, 50.04}, /* Mercator at 60 N */
		{"EPSG:3031", "-100,100,0,100,0,-100", 102.80, 102.80}, /* round the South Pole */
		{"EPSG:6933", "0,100,0,6351520,0,-100", 57.83, 172.93}, /* equal area at 60 N */
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_raster("m.vrt", (struct raster_spec){"5 5/5 5", .crs = cases[i].crs,
							   .transform = cases[i].transform});
		assert_near(length_of("-m m.vrt 0,0 1,0"), cases[i].across, 1e-3);
		assert_near(length_of("-m m.vrt 0,0 0,1"), cases[i].down, 1e-3);
	}
}

static void
degrees_need_a_crs(void **state)
{
	(void)state;
	write_grid("m.asc", 0.001, "5 5");
	assert_refused(fellway("info m.asc"), 2, "map.crs");
	assert_refused(fellway("info m.asc -s map.crs=EPSG:0"), 2, "not a known CRS");
	assert_near(length_of("-m m.asc -s map.crs=EPSG:4326 0,0 1,0"), 111.32, 1e-4);
	assert_near(length_of("-m m.asc -s map.cell_size=3m 0,0 1,0"), 3, 1e-6);
	write_raster("m.vrt", (struct raster_spec){"5 5", .crs = "EPSG:4326",
						   .transform = "500000,10,0,4700000,0,-10"});
	assert_refused(fellway("info m.vrt"), 2, "correct the CRS");
}

static void
a_prj_file_gives_the_crs(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5 5", IN_UTM});
	copy_raster("m.vrt", "AAIGrid", "copy.asc");
	assert_true(file_exists("copy.prj"));
	assert_contains(output_of("info copy.asc"), "42.45233,3.00000");
}

static void
plain_pictures_run_from_black_to_white(void **state)
{
	static const char eight[] = "P5 2 1 255\n\x00\xff",
			  sixteen[] = "P5 2 1 65535\n\x00\x00\xff\xff";

	(void)state;
	write_bytes("8.pgm", eight, sizeof(eight) - 1);
	write_bytes("16.pgm", sixteen, sizeof(sixteen) - 1);
	assert_near(cost_of("-m 8.pgm -s cost.weights.slope=0 0,0 1,0"), 1 + 3, 1e-6);
	assert_near(cost_of("-m 16.pgm -s cost.weights.slope=0 0,0 1,0"), 1 + 3, 1e-6);
	assert_contains(output_of("info 8.pgm"), "map.height_scale");
	assert_contains(output_of("info 8.pgm -s map.height_scale=2"), "0 to 510 m");
}

static void
a_palette_gives_shades_to_a_picture_and_classes_to_a_layer(void **state)
{
	(void)state;
	write_raster("p.vrt", (struct raster_spec){
				      "0 1", IN_UTM, .type = "Byte",
				      .band = "<ColorTable><Entry c1='51' c2='51' c3='51'/><Entry "
					      "c1='255' c2='255' c3='255'/></ColorTable>"});
	copy_raster("p.vrt", "PNG", "p.png");
	assert_contains(output_of("info p.png"), "palette numbers are heights");
	require(unlink("p.png.aux.xml") == 0);
	assert_contains(output_of("info p.png -s map.height_scale=1"), "51 to 255 m");
	write_grid("m.asc", 10, "5 5");
	write_text("c.yaml",
		   "map: {file: m.asc, layers: {friction: {file: p.png, classes: {0: 1, 1: 3}}}}");
	assert_near(cost_of("-c c.yaml 0,0 1,0"), STEP_LEVEL + 20, 1e-6);
	write_text("c.yaml",
		   "map: {file: m.asc, layers: {friction: {file: p.png, classes: {0: 1}}}}");
	assert_refused(fellway("info -c c.yaml"), 2, "class 1 at cell 1,0");
}

static void
colours_may_be_heights(void **state)
{
	static const char rgb[] = "P6 2 1 255\n\x01\x8a\x88\x01\x8a\x92",
			  terrarium[] = "P6 2 1 255\n\x80\x64\x00\x80\x65\x00";

	(void)state;
	write_bytes("rgb.ppm", rgb, sizeof(rgb) - 1);
	assert_contains(output_of("info rgb.ppm"), "Terrain-RGB");
	assert_near(cost_of("-m rgb.ppm -s map.cell_size=10m 0,0 1,0"), STEP_UP, 1e-3);
	write_bytes("t.ppm", terrarium, sizeof(terrarium) - 1);
	write_text("t.wld", "10\n0\n0\n-10\n500\n500\n");
	assert_contains(output_of("info t.ppm"), "Terrarium");
	write_text("photo.ppm", "P6 2 1 255\n\x20\x64\x01\xf0\x65\x01");
	write_text("photo.wld", read_text("t.wld"));
	assert_refused(fellway("info photo.ppm"), 2, "map.encoding");
	assert_contains(output_of("info t.ppm -s map.encoding=terrarium"), "100 to 101 m");
}

static void
clear_pixels_of_coloured_heights_have_no_data(void **state)
{
	static const char pixels[] = "\x01\x8a\x88\xff\x01\x8a\x92\xff\0\0\0\0";
	const char *bands = "";

	(void)state;
	write_bytes("raw", pixels, sizeof(pixels) - 1);
	for (int i = 0; i < 4; i++)
		bands = formatted(
			"%s<VRTRasterBand dataType='Byte' "
			"subClass='VRTRawRasterBand'>%s<SourceFilename>raw</SourceFilename>"
			"<ImageOffset>%d</ImageOffset><PixelOffset>4</PixelOffset></VRTRasterBand>",
			bands, i == 3 ? "<ColorInterp>Alpha</ColorInterp>" : "", i);
	write_text("m.vrt",
		   formatted("<VRTDataset rasterXSize='3' rasterYSize='1'>%s</VRTDataset>", bands));
	assert_contains(output_of("info m.vrt"), "1 with no data");
}

static void
a_raster_that_is_cut_short_is_refused(void **state)
{
	static const char *const formats[][2] = {
		{"GTiff", "m.tif"}, {"AAIGrid", "m.asc"}, {"ENVI", "m.dat"}, {"EHdr", "e.bil"}};
	struct stat status;

	(void)state;
	write_valley("m.vrt");
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		copy_raster("m.vrt", formats[i][0], formats[i][1]);
		assert_contains(output_of("info %s", formats[i][1]), "1200 ground");
		require(stat(formats[i][1], &status) == 0 &&
			truncate(formats[i][1], status.st_size * 2 / 3) == 0);
		assert_refused(fellway("info %s", formats[i][1]), 2, "cut short");
	}
	assert_refused(fellway("info absent.tif"), 2, "absent.tif");
	require(mkfifo("pipe.tif", 0600) == 0);
	assert_refused(fellway("info pipe.tif"), 2, "not an ordinary file");
	require(unlink("m.vrt.asc") == 0 && mkfifo("m.vrt.asc", 0600) == 0);
	assert_refused(fellway("info m.vrt"), 2, "not an ordinary file");
}

static void
layers_are_brought_onto_the_map(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5 5 5 5", IN_UTM});
	write_raster("fine.vrt", (struct raster_spec){"1 3 0 0/1 3 0 0", .crs = "EPSG:32631",
						      .transform = "500000,5,0,4700000,0,-5"});
	assert_near(cost_of("-m m.vrt -s map.layers.friction=fine.vrt 0,0 1,0"), STEP_LEVEL + 10,
		    1e-6);
	assert_contains(output_of("info m.vrt -s map.layers.friction=fine.vrt"),
			"2 cells not covered");
	/* The line between its cells, at 3.000243 E, is 20 m east of the map's corner. */
	write_raster("degrees.vrt",
		     (struct raster_spec){"0 2", .crs = "EPSG:4326",
					  .transform = "2.900243,0.1,0,42.5,0,-0.1"});
	assert_near(cost_of("-m m.vrt -s map.layers.friction=degrees.vrt 0,0 3,0"),
		    3 * STEP_LEVEL + 30, 1e-2);
	write_raster("fence.vrt", (struct raster_spec){"0 0 0 1 0", .crs = "EPSG:32631",
						       .transform = "500010,2,0,4700000,0,-10"});
	assert_refused(fellway("route -m m.vrt -s map.layers.blocked=fence.vrt 0,0 3,0"), 1,
		       "no route");
	assert_refused(fellway("info m.vrt -s map.layers.knowledge=fine.vrt"), 2, "from 0 to 1");
	write_valley("far.vrt");
	assert_contains(output_of("info m.vrt -s map.layers.water=far.vrt"),
			"covers none of the map");
}

static void
a_folder_brings_its_layers_weights_and_start(void **state)
{
	static const char dry[] = "P5 3 1 255\n\0\0\0", wet[] = "P5 3 1 255\n\0\xff\0";

	(void)state;
	require(mkdir("land", 0700) == 0);
	assert_refused(fellway("info land"), 2, "height.png");
	write_bytes("dry.pgm", dry, sizeof(dry) - 1);
	write_bytes("wet.pgm", wet, sizeof(wet) - 1);
	copy_raster("dry.pgm", "PNG", "land/height.png");
	copy_raster("wet.pgm", "PNG", "land/water.png");
	assert_near(cost_of("-m land 0,0 2,0"), 2 + 10, 1e-6);
	write_text("land/interaction.json", "\xef\xbb\xbf{\"pathWeightWater\": 4}");
	write_text("land/npc.json", "{\"pixelX\": 2.5, \"pixelY\": 0}");
	assert_near(cost_of("-m land/ 0,0 2,0"), 2 + 4, 1e-6);
	assert_string_equal(text_at(run_script("-m land", "print units"), "0.units.0.cell"),
			    "[2,0]");
	write_text("land/npc.json", "{\n\"pixelX\": }");
	assert_refused(fellway("info land"), 2, "npc.json:2");
}

static void
a_window_keeps_the_numbering_of_the_whole_map(void **state)
{
	(void)state;
	write_grid("m.asc", 10, "1 2 3 4/5 6 7 8/9 9 9 9");
	write_text("w.yaml", "map: {file: m.asc, window: ['1,1', 'xy:35,15']}");
	assert_contains(output_of("info -c w.yaml"), "6 to 8 m");
	assert_near(cost_of("-c w.yaml 1,1 2,1"), STEP_UP, 1e-6);
	assert_contains(fellway("route -c w.yaml 0,0 2,1").err, "map.window");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(packed_rasters_are_opened),
		TEST(a_grid_of_heights_may_end_in_txt),
		TEST(all_six_terms_place_the_cells),
		TEST(a_format_that_cannot_hold_a_field_is_refused),
		TEST(nodata_is_tested_before_scaling),
		TEST(nan_and_undeclared_nodata_are_blocked),
		TEST(heights_take_their_own_unit_or_else_the_crs_s),
		TEST(distances_are_ground_metres_in_every_crs),
		TEST(degrees_need_a_crs),
		TEST(a_prj_file_gives_the_crs),
		TEST(plain_pictures_run_from_black_to_white),
		TEST(a_palette_gives_shades_to_a_picture_and_classes_to_a_layer),
		TEST(colours_may_be_heights),
		TEST(clear_pixels_of_coloured_heights_have_no_data),
		TEST(a_raster_that_is_cut_short_is_refused),
		TEST(layers_are_brought_onto_the_map),
		TEST(a_folder_brings_its_layers_weights_and_start),
		TEST(a_window_keeps_the_numbering_of_the_whole_map),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
