/* Points, tracks, zones and roads from tables and vector files. */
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
		{"lat,lon\n42.5285,1.5015\nn/a,1.5115\n", "point 2 has \"n/a\""},
		{"column,row\n1,1\n2.5,1\n", "point 2 has \"2.5\""},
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

static void
gpx_gives_its_waypoints_or_else_its_route(void **state)
{
	(void)state;
	write_valley("m.vrt");
	assert_string_equal(imported("p.gpx", GPX("<wpt " INN "><name>inn</name></wpt><wpt " TOP
						  "><name>top</name></wpt><rte><rtept " TOP
						  "/><rtept " INN "/></rte>")),
			    "inn[1,1]top[11,1]");
	assert_string_equal(
		imported("p.gpx", GPX("<rte><rtept " TOP "><name>top</name></rtept><rtept " INN
				      "/></rte><trk><trkseg><trkpt " INN "/></trkseg></trk>")),
		"top[11,1]a[1,1]");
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

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(tables_are_read_as_spreadsheets_save_them),
		TEST(a_doubtful_table_is_refused_with_its_cause),
		TEST(gpx_gives_its_waypoints_or_else_its_route),
		TEST(points_and_multipoints_keep_names_that_look_like_dates),
		TEST(swapped_coordinates_are_recognised_anywhere_on_earth),
		TEST(a_track_is_priced_beside_the_best_route),
		TEST(a_zone_from_a_file_has_its_holes),
		TEST(lines_reach_a_map_that_counts_longitude_to_360),
		TEST(openstreetmap_ways_keep_their_names_rules_and_junctions),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
