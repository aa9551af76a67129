/* Points, tracks, zones and roads from tables and vector files. */
#include <sys/stat.h>

#include "support/rasters.h"

#define GPX(body) \
	"<gpx version='1.1' creator='test' xmlns='http://www.topografix.com/GPX/1/1'>" body "</" \
	"gpx>"
#define INN "lat='42.5285' lon='1.5015'"
#define TOP "lat='42.5285' lon='1.5115'"

/* The names and cells of a plan through the points of a file. */
static const char *
imported(const char *path, const char *contents)
{
	const char *text = "";
	json_t *waypoints;

	write_text(path, contents);
	waypoints = json_at(run_script("-m m.vrt", formatted("import %s\nprint plan\n", path)),
			    "0.waypoints");
	for (size_t i = 0; i < json_array_size(waypoints); i++)
		text = formatted("%s%s%s", text, text_at(json_array_get(waypoints, i), "name"),
				 text_at(json_array_get(waypoints, i), "cell"));
	return text;
}

static const char *
feature(const char *properties, const char *type, const char *coordinates)
{
	return formatted("{\"type\": \"Feature\", \"properties\": {%s}, \"geometry\": {\"type\": "
			 "\"%s\", \"coordinates\": %s}}",
			 properties, type, coordinates);
}

static const char *
pair_of(const char *first, const char *second)
{
	return formatted("{\"type\": \"FeatureCollection\", \"features\": [%s, %s]}", first,
			 second);
}

static void
tables_are_read_as_spreadsheets_save_them(void **state)
{
	(void)state;
	static const char *const tables[] = {
		"name,lat,lon\nCafé,42.5285,1.5015\ntop,42.5285,1.5115",
		"\xef\xbb\xbfNAME;Latitude "
		"(deg);LONGITUDE\r\nCafé;42,5285;1,5015\r\ntop;42,5285;1,5115\r\n",
		"sep=;\nMy walk, in "
		"June\n\nlon;lat;name\n1,5015;42,5285;Café\n;;\n\n1,5115;42,5285;top\n",
		"name\tlat\tlng\rCafé\t42.5285\t1.5015\rtop\t42.5285\t1.5115\r",
		"\"name\",\"lat\",\"lon\"\n\"Café\",\"42,5285\",\"1,5015\"\n top , 42.5285 , "
		"1.5115 \n",
		"name,lat,lon\nCafé,42°31'42.6N,1°30'5.4E\ntop,N42 31.71,E1 30.69\n",
		"name,lat,lon\nCafé,42°31'42.6\"N,1°30'5.4\"E\ntop,42.5285,1.5115\n",
		"Name;Lat;Lon;Notes, if any\nCafé;42,5285;1,5015;\"a "
		"\"\"b\"\"\nc\"\ntop;42,5285;1,5115;\n",
		"POINT_X,POINT_Y,name\n1.5015,42.5285,Café\n1.5115,42.5285,top\n",
		"x,y,name\n1.5015,42.5285,Café\n1.5115,42.5285,top\n",
		"name,column,row\nCafé,1,1\ntop,11,1\n",
		"name,coordinates\nCafé,\"42.5285, 1.5015\"\ntop,42.5285 1.5115\n",
		"Points of my walk\nName;Lon/Lat\nCafé;1.5015, 42.5285\ntop;1.5115, 42.5285\n",
		"name\tGPS\nCafé\tgeo:42.5285,1.5015;u=10\ntop\t42°31'42.6\"N 1°30'41.4\"E\n",
	};

	write_valley("m.vrt");
	for (size_t i = 0; i < COUNT_OF(tables); i++)
		assert_string_equal(imported("p.CSV", tables[i]), "Café[1,1]top[11,1]");
	assert_string_equal(
		imported("p.csv", "column,row,name\n1,1,5\" mark\n2,2,b\n3,3,6\" mark\n"),
		"5\" mark[1,1]b[2,2]6\" mark[3,3]");
}

static void
a_doubtful_table_is_refused_with_its_cause(void **state)
{
	static const char *const cases[][2] = {
		{"42.5285,1.5015\n42.5285,1.5115\n", "no row of headings"},
		{"column,row,name\n1,1,a\n2,2,\"b\n3,3,c\n", "\"b has no closing quote"},
		{"name,lat,lon\n", "holds no points"},
		{"name,lat,lon,note\n,,,lunch\n", "point 1 has \"\""},
		{"lat,lon\n42.5285,1.5015\nn/a,1.5115\n", "point 2 has \"n/a,1.5115\""},
		{"column,row\n1,1\n2.5,1\n", "point 2 has \"2.5,1\""},
		{"lat,lon\n1.5015,42.5285\n1.5115,42.5285\n", "look swapped"},
		{"name,lat,lon\nCaf\xe9,42.5285,1.5015\n", "p.csv:2: this is not UTF-8"},
	};

	(void)state;
	write_valley("m.vrt");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_text("p.csv", cases[i][0]);
		assert_refused(fellway("route -m m.vrt --points p.csv"), 2, cases[i][1]);
	}
}

#define WAYPOINTS "<wpt " INN "><name>inn</name></wpt><wpt " TOP "><name>top</name></wpt>"
#define ROUTE "<rte><rtept " TOP "/><rtept lat='42.5205' lon='1.5065'/><rtept " INN "/></rte>"
#define TRACK "<trk><trkseg><trkpt " INN "/><trkpt " TOP "/></trkseg></trk>"

static void
gpx_gives_its_one_route_or_else_its_waypoints(void **state)
{
	(void)state;
	write_valley("m.vrt");
	assert_string_equal(imported("p.gpx", GPX(WAYPOINTS)), "inn[1,1]top[11,1]");
	assert_string_equal(imported("p.gpx", GPX(WAYPOINTS ROUTE)), "top[11,1]a[6,9]inn[1,1]");
	assert_string_equal(imported("p.gpx", GPX(WAYPOINTS ROUTE TRACK)), "inn[1,1]top[11,1]");
	assert_string_equal(imported("p.gpx", GPX("<wpt lat='42.51' lon='1.53'/>" ROUTE TRACK)),
			    "start[11,1]a[6,9]b[1,1]");
	assert_contains(fellway("route -m m.vrt --points p.gpx").err, "not its 1 other waypoints");
	write_text("p.gpx", GPX(ROUTE ROUTE));
	assert_refused(fellway("route -m m.vrt --points p.gpx"), 2, "2 separate routes");
	write_text("p.gpx", GPX(TRACK TRACK));
	assert_refused(fellway("route -m m.vrt --points p.gpx"), 2, "2 separate tracks");
	write_text("p.gpx", GPX(""));
	assert_refused(fellway("route -m m.vrt --points p.gpx"), 2, "holds no points");
}

static void
points_and_multipoints_keep_names_that_look_like_dates(void **state)
{
	(void)state;
	write_valley("m.vrt");
	assert_string_equal(
		imported("p.geojson",
			 pair_of(feature("\"name\": \"2027-06-01\"", "Point", "[1.5015, 42.5285]"),
				 feature("\"name\": \"2027-06-02\"", "MultiPoint",
					 "[[1.5115, 42.5285]]"))),
		"2027-06-01[1,1]2027-06-02[11,1]");
}

static void
swapped_coordinates_are_recognised_anywhere_on_earth(void **state)
{
	static const char *const cases[][4] = {
		{"EPSG:32611", "389000,100,0,3798000,0,-100", "[34.316, -118.206]", "look swapped"},
		{"EPSG:32619", "325000,100,0,4675000,0,-100", "[42.207, -71.119]", "look swapped"},
		{"EPSG:32611", "389000,100,0,3798000,0,-100", "[389050, 3797950]",
		 "give it its CRS"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_raster("m.vrt", (struct raster_spec){"5 5/5 5", .crs = cases[i][0],
							   .transform = cases[i][1]});
		write_text("p.geojson", feature("", "Point", cases[i][2]));
		assert_refused(fellway("route -m m.vrt 0,0 --points p.geojson"), 2, cases[i][3]);
	}
	assert_refused(fellway("route -m m.vrt 0,0 geo:-118.206,34.316"), 2,
		       "try geo:34.316,-118.206");
}

static void
a_track_is_priced_beside_the_best_route(void **state)
{
	json_t *priced;

	(void)state;
	write_valley("m.vrt");
	write_text("t.gpx",
		   GPX("<trk><trkseg><trkpt " INN "/><trkpt lat='42.5235' lon='1.5065'/><trkpt " TOP
		       "/></trkseg></trk>"));
	priced = run_script("-m m.vrt", "track t.gpx\nprint track\ntrack\nprint track\n");
	assert_near(number_at(priced, "0.track.cost"), cost_of("-m m.vrt 1,1 6,6 11,1"), 1e-5);
	assert_near(number_at(priced, "0.best.cost"), cost_of("-m m.vrt 1,1 11,1"), 1e-5);
	assert_string_equal(text_at(priced, "1.track"), "null");
	write_text("far.gpx", GPX("<trk><trkseg><trkpt lat='1' lon='1'/><trkpt lat='2' "
				  "lon='1'/></trkseg></trk>"));
	assert_script_refused("-m m.vrt", "track far.gpx", 2, "does not cross this map");
}

static void
a_zone_from_a_file_has_its_holes(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 9, 9);
	write_text("z.geojson",
		   feature("", "Polygon",
			   "[[[1,1],[8,1],[8,8],[1,8],[1,1]], [[3,3],[6,3],[6,6],[3,6],[3,3]]]"));
	write_text("z.yaml", "map: {file: m.txt}\nzones: [{file: z.geojson, block: true}]");
	assert_near(cost_of("-c z.yaml 3,4 5,4"), 2, 1e-6);
	assert_near(cost_of("-c z.yaml 0,4 8,4"), 16, 1e-6);
	assert_refused(fellway("route -c z.yaml 0,4 4,4"), 1, "no route");
}

static void
lines_reach_a_map_that_counts_longitude_to_360(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5 5 5", .crs = "EPSG:4326",
						   .transform = "250,0.001,0,0.001,0,-0.001"});
	write_text("r.geojson",
		   feature("", "LineString", "[[-109.9995, 0.0005], [-109.9975, 0.0005]]"));
	assert_near(cost_of("-m m.vrt -s roads.file=r.geojson geo:0.0005,-109.9995 2,0"),
		    cost_of("-m m.vrt 0,0 2,0"), 1e-4);
	write_text("r.geojson", feature("", "LineString", "[[10, 0], [11, 0]]"));
	assert_contains(output_of("info m.vrt -s roads.file=r.geojson"),
			"no road in r.geojson crosses");
}

static void
openstreetmap_ways_keep_their_names_rules_and_junctions(void **state)
{
	(void)state;
	write_valley("m.vrt");
	write_text(
		"r.osm",
		"<osm version='0.6'><node id='1' " INN "/><node id='2' " TOP "/>"
		"<node id='3' lat='42.5295' lon='1.5065'/><node id='4' lat='42.5205' lon='1.5065'/>"
		"<way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='primary'/><tag "
		"k='oneway' v='-1'/><tag k='name' v='Mill Lane'/></way>"
		"<way id='2'><nd ref='3'/><nd ref='4'/><tag k='highway' v='primary'/><tag "
		"k='bridge' v='yes'/></way>"
		"<way id='3'><nd ref='2'/><nd ref='4'/><tag k='waterway' v='river'/></way></osm>");
	write_text("r.yaml", "map: {file: m.vrt}\nroads: {file: r.osm, only: true}");
	assert_contains(output_of("route -c r.yaml 1,1 11,1"), "Mill Lane");
	assert_near(length_of("-c r.yaml -s mode=vehicle 11,1 1,1"), length_of("-m m.vrt 1,1 11,1"),
		    1e-4);
	assert_refused(fellway("route -c r.yaml -s mode=vehicle 1,1 11,1"), 1, "no route");
	assert_refused(fellway("route -c r.yaml 1,1 6,9"), 1, "no route");
}

static void
a_stop_with_no_position_is_refused_by_name(void **state)
{
	static const char *const lost[] = {
		"null", "{\"type\": \"Point\", \"coordinates\": [\"1.5115\", \"42.5285\"]}",
		"{\"type\": \"Point\", \"coordinates\": []}"};

	(void)state;
	write_valley("m.vrt");
	for (size_t i = 0; i < COUNT_OF(lost); i++) {
		write_text("p.geojson", pair_of(feature("", "Point", "[1.5015, 42.5285]"),
						formatted("{\"type\": \"Feature\", \"properties\": "
							  "{\"name\": \"lost\"}, \"geometry\": %s}",
							  lost[i])));
		assert_refused(fellway("route -m m.vrt 5,5 --points p.geojson"), 2,
			       "\"lost\", has no position");
	}
	write_text("p.gpx", GPX(WAYPOINTS "<wpt lon='1.51'><name>lost</name></wpt>"));
	assert_refused(fellway("route -m m.vrt --points p.gpx"), 2,
		       "p.gpx:1: this point's lat or lon");
}

static void
spreadsheets_and_archives_give_their_points(void **state)
{
	static const char *const formats[][3] = {{"p.csv", "XLSX", "p.xlsx"},
						 {"p.csv", "ODS", "p.ods"},
						 {"p.geojson", "LIBKML", "p.kmz"}};

	(void)state;
	write_valley("m.vrt");
	write_text("p.csv", "name,lat,lon\ninn,42.5285,1.5015\ntop,42.5285,1.5115\n");
	write_text("p.geojson", pair_of(feature("", "Point", "[1.5015, 42.5285]"),
					feature("", "Point", "[1.5115, 42.5285]")));
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (copy_vector(formats[i][0], formats[i][1], formats[i][2]))
			assert_near(length_of("-m m.vrt --points %s", formats[i][2]),
				    length_of("-m m.vrt 1,1 11,1"), 1e-9);
}

static void
a_foreign_format_is_named_with_what_converts_it(void **state)
{
	static const char *const cases[][2] = {
		{"route -m m.vrt --points w.FIT", "gpsbabel -i garmin_fit"},
		{"route -m m.vrt --points w.tcx", "gpsbabel -i gtrnctr"},
		{"info m.vrt w.osm.bz2", "bunzip2"},
		{"info w.r16", "-size 2x2 -depth 16"}};
	static const char *const files[] = {"w.FIT", "w.tcx", "w.osm.bz2", "w.r16"};

	(void)state;
	write_valley("m.vrt");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_text(files[i], "12345678");
		assert_refused(fellway("%s", cases[i][0]), 2, cases[i][1]);
	}
}

static void
curved_shapes_count(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 21, 21);
	write_text("z.csv", "id,WKT\n1,\"CURVEPOLYGON(CIRCULARSTRING(5.5 10.5,15.5 10.5,5.5 "
			    "10.5))\"\n2,\"POINT(1 1)\"\n");
	write_text("z.yaml", "map: {file: m.txt}\nzones: [{file: z.csv, block: true}]");
	assert_refused(fellway("route -c z.yaml 0,10 10,6"), 1, "closed by");
	assert_near(cost_of("-c z.yaml 5,5 5,4"), 1, 1e-9);
	assert_contains(output_of("info -c z.yaml"), "not its 1 lines and points");
}

static const char *
across(const char *properties, int row)
{
	return feature(properties, "LineString",
		       formatted("[[1.5015, %.4f], [1.5315, %.4f]]", 42.5295 - row * 0.001,
				 42.5295 - row * 0.001));
}

static void
a_download_of_many_layers_gives_only_its_roads(void **state)
{
	(void)state;
	write_valley("m.vrt");
	require(mkdir("all", 0700) == 0 && mkdir("plain", 0700) == 0);
	write_text("all/a.geojson", across("\"fclass\": \"rail\", \"name\": \"Railway\"", 3));
	write_text("all/b.geojson", across("\"fclass\": \"residential\", \"name\": \"Street\", "
					   "\"oneway\": \"T\", \"tunnel\": \"F\"",
					   9));
	write_text("all/c.geojson", feature("\"fclass\": \"river\"", "LineString",
					    "[[1.49, 42.51], [1.55, 42.51]]"));
	assert_contains(output_of("route -m m.vrt -s roads.file=all -s roads.only=true 1,3 31,3"),
			"Street");
	assert_refused(fellway("route -m m.vrt -s roads.file=all -s mode=vehicle 1,9 31,9"), 1,
		       "no route");
	assert_near(length_of("-m m.vrt -s roads.file=all -s mode=vehicle 31,9 1,9"), 2465, 1e-3);
	assert_refused(fellway("route -m m.vrt -s roads.file=all 1,9 1,25"), 1, "no route");
	write_text("plain/RailwayTrack.geojson", across("\"name\": \"Railway\"", 3));
	write_text("plain/Trails.geojson", across("\"name\": \"Street\"", 9));
	assert_contains(output_of("route -m m.vrt -s roads.file=plain -s roads.only=true 1,3 31,3"),
			"Street");
	assert_contains(output_of("info m.vrt -s roads.file=plain"),
			"layers Trails, and not RailwayTrack");
}

static void
loose_files_are_taken_for_what_they_are(void **state)
{
	const char *frame;

	(void)state;
	write_valley("m.vrt");
	write_text("r.geojson", across("\"name\": \"Street\"", 9));
	write_text("t.gpx", GPX(TRACK));
	write_text("p.csv", "name,column,row\ninn,3,3\ncairn,30,20\n");
	write_text("s.yaml", "cost: {model: tobler}");
	frame = output_of("p.csv t.gpx s.yaml r.geojson m.vrt --size 120x40");
	assert_contains(frame, "tobler");
	assert_contains(frame, "cairn");
	assert_contains(frame, "TRACK");
	run_script("-m m.vrt -s roads.file=r.geojson", "origin 1,1\nwrite saved.yaml");
	assert_contains(output_of("info saved.yaml"), "roads      1,");
	assert_refused(fellway("m.vrt t.gpx t.gpx"), 2, "both tracks");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(tables_are_read_as_spreadsheets_save_them),
		TEST(a_doubtful_table_is_refused_with_its_cause),
		TEST(gpx_gives_its_one_route_or_else_its_waypoints),
		TEST(points_and_multipoints_keep_names_that_look_like_dates),
		TEST(swapped_coordinates_are_recognised_anywhere_on_earth),
		TEST(a_track_is_priced_beside_the_best_route),
		TEST(a_zone_from_a_file_has_its_holes),
		TEST(lines_reach_a_map_that_counts_longitude_to_360),
		TEST(openstreetmap_ways_keep_their_names_rules_and_junctions),
		TEST(a_stop_with_no_position_is_refused_by_name),
		TEST(spreadsheets_and_archives_give_their_points),
		TEST(a_foreign_format_is_named_with_what_converts_it),
		TEST(curved_shapes_count),
		TEST(a_download_of_many_layers_gives_only_its_roads),
		TEST(loose_files_are_taken_for_what_they_are),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
