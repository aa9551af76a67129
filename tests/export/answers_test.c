/* Bands, networks, corridors, cards and grid references, in their files. */
#include <stdio.h>

#include "io/gdal.h"
#include "support/console.h"
#include "support/rasters.h"

static void
write_plain(int side)
{
	const char *row = formatted("100%s", repeated(" 100", (size_t)side - 1));

	write_raster("m.vrt", (struct raster_spec){
				      formatted("%s%s", row,
						repeated(formatted("/%s", row), (size_t)side - 1)),
				      IN_UTM});
}

/* Those of any vector file, as GeoJSON has them. */
static json_t *
features_in(const char *path)
{
	static int serial;
	const char *copy = formatted("copy-%d.geojson", serial++);

	require(copy_vector(path, "GeoJSON", copy));
	return json_at(parse_json(read_text(copy)), "features");
}

/* The furthest east that any corner lies. */
static double
eastmost(json_t *coordinates)
{
	double most = -INFINITY;

	if (json_is_number(json_array_get(coordinates, 0)))
		return json_number_value(json_array_get(coordinates, 0));
	for (size_t i = 0; i < json_array_size(coordinates); i++)
		most = fmax(most, eastmost(json_array_get(coordinates, i)));
	return most;
}

/* In cells, east of the centre of the first. */
static double
band_reach(const char *settings, const char *file, int band)
{
	write_text("s.yaml", settings);
	output_of("field -m m.vrt -c s.yaml 0,10 --bands 2min,1min -o %s", file);
	return (eastmost(json_at(features_in(file), formatted("%d.geometry.coordinates", band))) -
		500005) /
	       10;
}

static void
bands_are_of_time_and_honour_closures(void **state)
{
	(void)state;
	write_plain(21);
	assert_near(band_reach("{}", "b.gpkg", 0), 60 / STEP_LEVEL, 3e-3);
	assert_near(band_reach("cost.weights.base: 3", "b.shp", 1), 120 / STEP_LEVEL, 3e-3);
	assert_near(number_at(features_in("b.shp"), "1.properties.duration_s"), 120, 0);
	assert_near(band_reach("cost.model: distance\njourney.speed: 1m/s", "b.gpkg", 1), 12, 3e-3);
	assert_near(band_reach("zones: [{rectangle: ['3,0', '3,20'], block: true, until: '09:00'}]",
			       "b.gpkg", 1),
		    2.5, 1e-6);
	assert_near(band_reach("zones: [{rectangle: ['3,0', '3,20'], block: true, until: '08:01'}]",
			       "b.gpkg", 1),
		    3 + 60 / STEP_LEVEL, 1e-2);
	assert_refused(fellway("field -m m.vrt -c s.yaml 0,0 --to --bands 1h -o b.kml"), 2,
		       "from the points");
	assert_refused(fellway("field -m m.vrt 0,0 --bands 1h -o b.tif"), 2,
		       "needs a file for its polygons");
	assert_refused(fellway("field -m m.vrt 0,0 --bands 1h,soon -o b.kml"), 2,
		       "\"soon\" is not a duration");
	assert_refused(fellway("field -m m.vrt 0,0 -o b.shp"), 2, "add --bands");
}

static void
a_field_waits_for_a_closure(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 4, 1);
	write_text("s.yaml", "cost.model: time\njourney.speed: 1m/s\nzones: [{rectangle: ['2,0', "
			     "'2,0'], block: true, until: '08:01'}]");
	output_of("field -m m.txt -c s.yaml 0,0 -o f.tif");
	assert_string_equal(raster_rows("f.tif"), "0 1 60 61");
	output_of("field -m m.txt -c s.yaml -s journey.max_wait=0h 0,0 -o f.tif");
	assert_string_equal(raster_rows("f.tif"), "0 1 # #");
}

static const char *
links_of(const char *kind)
{
	const char *links = "";
	json_t *features;

	output_of("matrix -m m.txt --points p.csv --network %s -o n.geojson --density d.tif", kind);
	features = json_at(parse_json(read_text("n.geojson")), "features");
	for (size_t i = 0; i < json_array_size(features); i++)
		links = formatted("%s%s>%s:%g ", links,
				  text_at(features, formatted("%zu.properties.from", i)),
				  text_at(features, formatted("%zu.properties.to", i)),
				  number_at(features, formatted("%zu.properties.length_m", i)));
	return links;
}

static void
sites_are_joined_as_asked(void **state)
{
	(void)state;
	write_plan("m.txt", "......#.");
	write_text("p.csv", "name,column,row\n[1],0,0\nb,2,0\n=c,5,0\nisle,7,0\n");
	assert_string_equal(links_of("tree"), "[1]>b:2 b>=c:3 ");
	assert_string_equal(raster_rows("d.tif"), "1 1 2 1 1 1 0 0");
	assert_string_equal(links_of("nearest:1"), "[1]>b:2 b>[1]:2 =c>b:3 ");
	assert_string_equal(links_of("all"), "[1]>b:2 [1]>=c:5 b>[1]:2 b>=c:3 =c>[1]:5 =c>b:3 ");
	assert_string_equal(raster_rows("d.tif"), "4 4 6 4 4 4 0 0");
	assert_string_equal(output_of("matrix -m m.txt --points p.csv -o n.csv"),
			    output_of("matrix -m m.txt --points p.csv"));
	assert_contains(read_text("n.csv"), "'=c to b,'=c,b,3,3,");
	assert_near(cost_of("-m m.txt --points p.csv =c b"), 3, 1e-6);
	assert_refused(fellway("matrix -m m.txt --points p.csv --network ring -o n.csv"), 2,
		       "nearest:K");
}

static double
ridges(int x, int y)
{
	return 1000 + 40 * sin(x / 3.0) + 30 * cos(y / 2.0 + x / 7.0);
}

static void
a_network_has_the_figures_of_its_routes_on_every_grid(void **state)
{
	static const char *const grids[] = {"8", "16", "8 -s grid.size=10"};
	static const char *const sites[] = {"2,3", "35,5", "20,27"};

	(void)state;
	write_hills("m.vrt", ridges);
	for (size_t i = 0; i < COUNT_OF(grids); i++) {
		json_t *features;

		output_of("matrix -m m.vrt -s grid.neighbours=%s 2,3 35,5 20,27 -o n.gpkg",
			  grids[i]);
		features = features_in("n.gpkg");
		for (size_t pair = 0; pair < 6; pair++) {
			json_t *own = json_at(features, formatted("%zu.properties", pair));
			json_t *route = best_route("-m m.vrt -s grid.neighbours=%s %s %s", grids[i],
						   sites[pair / 2], text_at(own, "to"));

			assert_near(number_at(own, "cost"), number_at(route, "cost"), 1e-4);
			assert_near(number_at(own, "length_m"), number_at(route, "length_m"), 1e-3);
			assert_near(number_at(own, "duration_s"), number_at(route, "duration_s"),
				    1e-3);
		}
	}
}

static void
a_corridor_is_each_cells_detour_as_a_share(void **state)
{
	(void)state;
	write_plan("m.txt", "...../...#.");
	output_of("route -m m.txt -s grid.neighbours=4 0,0 2,0 4,0 --corridor c.tif");
	assert_string_equal(raster_rows("c.tif"), "0 0 0 0 0/0.5 0.5 0.5 # 0.5");
	run_script("-m m.txt -s grid.neighbours=4",
		   "origin 0,0\nwaypoint 2,0\ncorridor d.tif\nnetwork all n.tif\nbands 1s b.shp\n");
	assert_string_equal(raster_rows("d.tif"), "0 0 0 1 2/1 1 1 # 3");
	assert_string_equal(raster_rows("n.tif"), "2 2 2 0 0/0 0 0 0 0");
	assert_string_equal(text_at(features_in("b.shp"), "0.properties.name"), "1s");
}

static void
grid_references_go_through_their_own_zone(void **state)
{
	struct console *console;

	(void)state;
	/* Bergen is in 32V by the exception, and this map is in zone 31. */
	write_raster("m.vrt", (struct raster_spec){"1 1/1 1", .crs = "EPSG:32631",
						   .transform = "627000,1000,0,6698000,0,-1000"});
	console = console_open("map.file: m.vrt\nview.coordinates: mgrs");
	command(console, "goto 32V 297230 6700510");
	press(console, "");
	assert_contains(screen_text(console), "32V KN 97230 00510");
	command(console, "set view.coordinates degrees");
	press(console, "");
	assert_contains(screen_text(console), "60.39000, 5.32000");
	console_close(console);
	assert_refused(fellway("route -m m.vrt 32U 297230 6700510 0,0"), 2, "not in the band U");
	assert_refused(fellway("route -m m.vrt 32VKN0000 0,0"), 2, "which runs from 32V 29");
	write_raster("m.vrt", (struct raster_spec){"1 1/1 1", .crs = "EPSG:32756",
						   .transform = "334000,1000,0,6253000,0,-1000"});
	assert_string_equal(
		text_at(best_route("-m m.vrt 56H LH 355 515 56S 334900 6252288"), "cells"),
		"[[1,1],[0,0]]");
}

static void
a_waypoint_is_exported_where_it_was_put(void **state)
{
	(void)state;
	write_plain(5);
	run_script("-m m.vrt", "origin xy:500001,4699992\nwaypoint \"31T 500038 4699961\" \"31T "
			       "500038 4699961\"\nwrite p.yaml\n");
	run_script("-p p.yaml", "export o.shp\n");
	assert_near(number_at(features_in("o-waypoints.shp"), "0.geometry.coordinates.0"), 500001,
		    1e-9);
	assert_near(number_at(features_in("o-waypoints.shp"), "1.geometry.coordinates.1"), 4699961,
		    1e-9);
	assert_string_equal(text_at(features_in("o.shp"), "0.properties.name"),
			    "start to 31T 500038 4699961");
}

static bool
begins_as_pdf(const char *path)
{
	FILE *file = fopen(path, "rb");
	char start[8] = "";

	require(file != NULL && fread(start, 1, 5, file) == 5 && fclose(file) == 0);
	return strcmp(start, "%PDF-") == 0;
}

static void
a_card_has_each_day_and_its_dangers(void **state)
{
	const char *card;

	(void)state;
	write_plain(21);
	write_text("s.yaml", "places: {Café: '0,20', hut: '0,0', '<top>': "
			     "'20,0'}\nview.coordinates: utm\nmap.credit: Our own survey.\n"
			     "journey: {date: 2027-12-21, depart: '17:19', utc_offset: 1h, stays: "
			     "[{at: hut, until: '09:00'}]}");
	assert_string_equal(
		text_at(best_route("-m m.vrt -c s.yaml Café hut <top> -o c.txt -o c.pdf -o c.gpx"),
			"warnings.0.kind"),
		"dark");
	card = read_text("c.txt");
	assert_contains(card, "Café\n  17:19  31T 500005 4699795   100 m     000°   200 m   0     "
			      "0   3min  open ground\n  ! Take care: the sun sets at 17:1");
	assert_contains(card, "Day 2, Wed 2027-12-22: 200 m");
	assert_contains(card, "090°");
	assert_contains(card, "Our own survey.");
	require(begins_as_pdf("c.pdf"));
	assert_contains(read_text("c.gpx"), "<name>Day 2: hut to &lt;top&gt;</name>");
	assert_int_equal(count_of(read_text("c.gpx"), "<trkpt"), 42);
	assert_script_refused("-m m.vrt", "export c.txt\n", 2, "needs a route");
}

static void
write_package(const char *path, const char *layer)
{
	GDALDatasetH dataset;
	struct error err;

	assert_ok(gdal_load(&err), err);
	dataset = gdal->GDALCreate(gdal->GDALGetDriverByName("GPKG"), path, 0, 0, 0, GDT_Unknown,
				   NULL);
	require(dataset != NULL &&
		gdal->GDALDatasetCreateLayer(dataset, layer, NULL, wkbPoint, NULL) != NULL);
	gdal->GDALClose(dataset);
}

static void
replacing_a_file_leaves_nothing_untrue_and_loses_no_layer(void **state)
{
	(void)state;
	write_plain(5);
	write_flat_plan("m.txt", 5, 5);
	output_of("route -m m.vrt 0,0 4,4 -o o.shp --corridor o.tif");
	write_text("o.qix", "");
	write_text("o.tif.aux.xml", "");
	output_of("route -m m.txt 0,0 4,4 -o o.shp --corridor o.tif");
	assert_false(file_exists("o.prj") || file_exists("o-waypoints.prj") ||
		     file_exists("o.qix") || file_exists("o.tif.aux.xml"));
	write_package("mine.gpkg", "survey");
	assert_refused(fellway("route -m m.vrt 0,0 4,4 -o mine.gpkg"), 2, "would be lost");
	assert_refused(fellway("field -m m.vrt 0,0 -o mine.gpkg"), 2, "would be lost");
	assert_refused(fellway("field -m m.vrt 0,0 -o f.tif --nearest f.tif"), 2, "two outputs");
}

static void
a_card_tells_of_an_early_start_and_of_falling_short(void **state)
{
	(void)state;
	write_plain(21);
	write_text("s.yaml", "roads: {lines: [['0,0', '20,0']], only: true}\njourney: {date: "
			     "2027-06-21, depart: '02:00', utc_offset: 2h}");
	output_of("route -m m.vrt -c s.yaml 0,0 20,15 -o c.txt");
	assert_contains(read_text("c.txt"),
			"stop 2 itself is 150 m from the route, on a bearing of 180°");
	assert_contains(read_text("c.txt"), "before the sun rises at 06:1");
	assert_refused(fellway("route -m m.vrt 31TEG0000991 0,0"), 2,
		       "as many digits in each half");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(bands_are_of_time_and_honour_closures),
		TEST(a_field_waits_for_a_closure),
		TEST(sites_are_joined_as_asked),
		TEST(a_network_has_the_figures_of_its_routes_on_every_grid),
		TEST(a_corridor_is_each_cells_detour_as_a_share),
		TEST(grid_references_go_through_their_own_zone),
		TEST(a_waypoint_is_exported_where_it_was_put),
		TEST(a_card_has_each_day_and_its_dangers),
		TEST(replacing_a_file_leaves_nothing_untrue_and_loses_no_layer),
		TEST(a_card_tells_of_an_early_start_and_of_falling_short),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
