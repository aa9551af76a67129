/* Maps of the Tiled editor, and CSV files of tile ids. */
#include <stdlib.h>

#include "base/random.h"
#include "support/drive.h"

/* The level is 0,0,1,0,0 / 0,0,1,0,0 / 0,0,2,0,0: tile 1 is a wall, and tile 2 adds 3. */
#define AROUND (2 * (M_SQRT2 + 1) + 2)
#define ACROSS " 0,0 4,0"
#define MEANINGS "-s \"map.tiles={1: blocked, 2: 3}\""
#define GIDS "1,1,2147483650,1,1,\n1,1,2,1,1,\n1,1,1073741827,1,1"
#define SIZE "width='5' height='3'"

static void
write_tmx(const char *attributes, const char *inside)
{
	write_text("m.tmx", formatted("<?xml version='1.0' encoding='UTF-8'?>\n<map tilewidth='16' "
				      "tileheight='16' %s>\n%s</map>",
				      attributes, inside));
}

static const char *
layer_of(const char *name, const char *gids)
{
	return formatted("<layer name='%s' " SIZE "><data encoding='csv'>\n%s\n</data></layer>\n",
			 name, gids);
}

static void
every_encoding_gives_the_same_level(void **state)
{
	static const char *const packed[][2] = {
		{"", "AQAAAAEAAAACAACAAQAAAAEAAAABAAAAAQAAAAIAAAABAAAAAQAAAAEAAAABAAAAAwAAQAEAAAABA"
		     "AAA"},
		{"zlib", "eJxjZGBgYARiJgaGBkYomxEhxoAuxszA4ABjAwAdSADU"},
		{"gzip", "H4sIAAAAAAACA2NkYGBgBGImBoYGRiibESHGgC7GzMDgAGMDALwB+J08AAAA"},
		{"zstd", "KLUv/SA8LQEAyAEAAAABAAAAAgAAgAIDAABAAQAAAAEAAAAEAIDAi3E7DrNKEg=="}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(packed); i++) {
		write_tmx(SIZE, formatted("<tileset firstgid='1'/><layer " SIZE
					  "><data encoding='base64' compression='%s'>\n   %s\n  "
					  "</data></layer>",
					  packed[i][0], packed[i][1]));
		assert_near(cost_of("-m m.tmx " MEANINGS ACROSS), AROUND + 3, 1e-6);
		write_text("m.tmj",
			   formatted("{\"width\":5,\"height\":3,\"layers\":[{\"type\":"
				     "\"tilelayer\",\"width\":5,\"height\":3,\"encoding\":"
				     "\"base64\",\"compression\":\"%s\",\"data\":\"%s\"}]}",
				     packed[i][0], packed[i][1]));
		assert_near(cost_of("-m m.tmj " MEANINGS ACROSS), AROUND + 3, 1e-6);
	}
	write_tmx(SIZE, layer_of("a", GIDS));
	assert_near(cost_of("-m m.tmx " MEANINGS ACROSS), AROUND + 3, 1e-6);
	write_tmx(SIZE, formatted("<layer " SIZE "><data>%s<tile gid='1'/><tile gid='1'/><tile "
				  "gid='3'/><tile gid='1'/><tile/></data></layer>",
				  repeated("<tile gid='1'/><tile gid='1'/><tile gid='2'/><tile "
					   "gid='1'/><tile gid='1'/>\n",
					   2)));
	assert_near(cost_of("-m m.tmx " MEANINGS ACROSS), AROUND + 3, 1e-6);
}

static void
a_csv_of_ids_is_read_however_it_was_saved(void **state)
{
	static const char *const forms[] = {"0,0,1,0,0\n0,0,1,0,0\n0,0,2,0,0\n",
					    ("\xef\xbb\xbf"
					     "0;0;1;0;0\r\n0;0;1;0;0\r\n0;0;2;0;0\r\n;;;;\r\n"),
					    "0,0,-2147483647,0,0,\n0,0,1,0,0,\n0,0,2,0,-1",
					    "0\t0\t1\t0\t0\n\n\"0\"\t0\t1.0\t0\t0\n0\t0\t2\t0\t\n"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		write_text("m.csv", forms[i]);
		assert_near(cost_of("-m m.csv " MEANINGS ACROSS), AROUND + 3, 1e-6);
	}
	assert_contains(output_of("info m.csv"),
			"tiles with no meaning are floor (map.tiles): 0, 1, 2");
	write_text("m.csv", "0,0,0,0\n0,0\n");
	assert_refused(fellway("info -m m.csv"), 2, "row 2 has 2 cells, and the first has 4");
	write_text("m.csv", "0,0,0,0\n0,x,0,0\n");
	assert_refused(fellway("info -m m.csv"), 2, "row 2 has \"x\" in column 2");
	write_text("m.csv", "0,0,0,0\n0,1.5,0,0\n");
	assert_refused(fellway("info -m m.csv"), 2, "no tile's id");
}

static void
settings_outrank_classes_and_those_properties(void **state)
{
	(void)state;
	write_text("t.tsx", "<tileset name='t'><tile id='1' class='rock'><properties><property "
			    "name='blocked' type='bool' value='true'/></properties>"
			    "<objectgroup><object width='16' height='16'/></objectgroup></tile>"
			    "<tile id='2' type='mud'><properties><property name='cost' "
			    "value='3'/></properties></tile></tileset>");
	write_tmx(SIZE, formatted("<tileset firstgid='1' source='t.tsx'/>%s", layer_of("a", GIDS)));
	assert_near(cost_of("-m m.tmx" ACROSS), AROUND + 3, 1e-6);
	assert_near(cost_of("-m m.tmx -s map.tiles.mud=1" ACROSS), AROUND + 1, 1e-6);
	assert_near(cost_of("-m m.tmx -s \"map.tiles={mud: 1, 2: 2}\"" ACROSS), AROUND + 2, 1e-6);
	assert_near(cost_of("-m m.tmx -s \"map.tiles={t/1: 1}\"" ACROSS), 5, 1e-6);
	assert_contains(output_of("info -m m.tmx -s map.tiles.rokc=1"),
			"no tile on the map is rokc");
	assert_refused(fellway("route -m m.tmx 0,0 2,0"), 1,
		       "2,0 is rock, which foot cannot enter");
	assert_refused(fellway("field -m m.tmx 0,0 -o t.tsx.csv --directions m.tmx"), 2, "m.tmx");
}

static void
the_topmost_meaning_wins_for_each_mode(void **state)
{
	(void)state;
	write_tmx(SIZE, formatted("<tileset firstgid='1'/><tileset firstgid='10'><tile id='5' "
				  "type='bridge'/><tile id='6' type='wire'/></tileset>"
				  "%s<group>%s</group>%s",
				  layer_of("ground", GIDS),
				  layer_of("things", "0,0,15,0,0,0,0,0,0,0,0,0,16,0,0"),
				  layer_of("leaves", "0,0,17,0,0,0,0,17,0,0,0,0,17,0,0")));
	write_text("s.yaml", "map.tiles: {1: blocked, 2: 3}\ndefine.modes: {horse: {tiles: {wire: "
			     "blocked}}, frog: {tiles: {2: 1}}}");
	assert_near(cost_of("-m m.tmx -c s.yaml" ACROSS), AROUND + 3, 1e-6);
	assert_near(cost_of("-m m.tmx -c s.yaml -s mode=frog" ACROSS), AROUND + 1, 1e-6);
	assert_refused(fellway("route -m m.tmx -c s.yaml -s mode=horse" ACROSS), 1, "cut off");
	assert_near(cost_of("-m m.tmx -c s.yaml -s map.tiles.bridge=0" ACROSS), 4, 1e-6);
}

static void
an_empty_cell_is_floor_only_where_nothing_else_is(void **state)
{
	(void)state;
	write_tmx(SIZE, layer_of("walls", "0,0,2,0,0,0,0,2,0,0,0,0,0,0,0"));
	assert_near(cost_of("-m m.tmx " MEANINGS ACROSS), AROUND, 1e-6);
	write_tmx(SIZE, layer_of("ground", "1,1,0,1,1,1,1,0,1,1,1,1,1,1,1"));
	assert_near(cost_of("-m m.tmx" ACROSS), AROUND, 1e-6);
	assert_near(cost_of("-m m.tmx -s map.tiles.empty=1" ACROSS), 5, 1e-6);
}

static void
an_infinite_map_has_its_points_as_places(void **state)
{
	(void)state;
	write_text("door.tx", "<template><object name='door'><point/></object></template>");
	write_tmx(SIZE " infinite='1'",
		  "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' "
		  "height='1'>1,1</chunk>\n"
		  "<chunk x='0' y='-1' width='2' height='2'>1,1,\n0,1</chunk></data></layer>"
		  "<objectgroup offsetx='16'><object name='spawn' x='-40' y='-8'><point/></object>"
		  "<object name='spawn' x='-8' y='-8'><point/></object><object template='door.tx' "
		  "x='8' y='8'/>"
		  "<object name='room' x='0' y='0' width='9' height='9'/></objectgroup>");
	assert_string_equal(text_at(best_route("-m m.tmx spawn spawn-2 door"), "cells"),
			    "[[0,0],[1,0],[2,0],[3,0],[3,1]]");
	assert_contains(output_of("info m.tmx"), "cell 0,0 is what Tiled calls -2,-1");
	assert_contains(output_of("info m.tmx"), "1 objects of m.tmx are not named points");
}

enum { SIDE = 9 };

/* In cube coordinates, where the distance between two hexes is plain. */
static int
hexes_apart(int a, int b, bool rows, int parity)
{
	int along[2], line[2];

	for (int i = 0; i < 2; i++) {
		const div_t at = div(i == 0 ? a : b, SIDE);

		line[i] = rows ? at.quot : at.rem;
		along[i] = (rows ? at.rem : at.quot) - (line[i] + 1 - parity) / 2;
	}
	return (abs(along[0] - along[1]) + abs(line[0] - line[1]) +
		abs(along[0] + line[0] - along[1] - line[1])) /
	       2;
}

static void
flood_hexes(const int *gids, bool rows, int parity, double *costs)
{
	for (int i = 0; i < SIDE * SIDE; i++)
		costs[i] = i == 0 ? 0 : INFINITY;
	for (int pass = 0; pass < SIDE * SIDE; pass++)
		for (int a = 0; a < SIDE * SIDE; a++)
			for (int b = 0; b < SIDE * SIDE && !isinf(costs[a]); b++)
				if (gids[b] != 2 && hexes_apart(a, b, rows, parity) == 1)
					costs[b] = fmin(costs[b], costs[a] + 1 +
									  1.5 * ((gids[a] == 3) +
										 (gids[b] == 3)));
}

static void
hexes_have_six_neighbours_each_a_step_away(void **state)
{
	static const char *const methods[] = {"search.method=auto", "search.method=astar",
					      "grid.neighbours=any", "grid.neighbours=4"};

	(void)state;
	for (uint32_t trial = 0, seed = 5; trial < 16; trial++) {
		const bool rows = trial % 2 == 0;
		const int parity = (int)(trial / 2 % 2);
		int gids[SIDE * SIDE], goal = 0;
		double costs[SIDE * SIDE];
		const char *data = "";

		for (int i = 0; i < SIDE * SIDE; i++) {
			gids[i] = i == 0 || random_below(&seed, 3) > 0 ? 1
								       : 2 + random_below(&seed, 2);
			data = formatted("%s%d,", data, gids[i]);
		}
		write_tmx(formatted("width='9' height='9' orientation='hexagonal' staggeraxis='%c' "
				    "staggerindex='%s'",
				    rows ? 'y' : 'x', parity == 1 ? "odd" : "even"),
			  formatted("<layer width='9' height='9'><data "
				    "encoding='csv'>%s</data></layer>",
				    data));
		flood_hexes(gids, rows, parity, costs);
		for (int i = 0; i < SIDE * SIDE; i++)
			goal = !isinf(costs[i]) && costs[i] > costs[goal] ? i : goal;
		assert_near(cost_of("-m m.tmx " MEANINGS " -s %s 0,0 %d,%d", methods[trial / 4],
				    goal % SIDE, goal / SIDE),
			    costs[goal], 1e-6);
	}
}

static void
a_point_is_in_the_hex_or_the_diamond_that_it_was_put_in(void **state)
{
	static const char *const point =
		"<objectgroup><object name='p' x='20' y='19'><point/></object></objectgroup>";

	(void)state;
	write_tmx(SIZE
		  " orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'",
		  formatted("%s%s", layer_of("a", GIDS), point));
	assert_contains(output_of("info m.tmx"), "p: 0,1");
	write_tmx(SIZE " orientation='isometric'", formatted("%s%s", layer_of("a", GIDS), point));
	assert_contains(output_of("info m.tmx"), "p: 1,1");
}

static void
heights_lie_under_any_tile_map(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 3, 1);
	write_text("h.csv", "0;1,5;0,5\n");
	assert_near(
		number_at(best_route("-m m.txt -s map.layers.height=h.csv 0,0 2,0"), "ascent_m"),
		1.5, 1e-6);
	assert_near(cost_of("-m m.txt -s map.layers.height=h.csv -s map.height_scale=2 -s "
			    "cost.weights.height=1 0,0 2,0"),
		    5, 1e-6);
	write_text("h.csv", "0,1,2,3\n");
	assert_refused(fellway("route -m m.txt -s map.layers.height=h.csv 0,0 2,0"), 2,
		       "is 4 by 1, but the map is 3 by 1");
}

static void
a_broken_map_says_where(void **state)
{
	static const char *const cases[][3] = {
		{SIZE, "<layer name='a' " SIZE "><data encoding='csv'>1,1</data></layer>",
		 "the layer \"a\": it has fewer tiles than its 15 cells"},
		{SIZE,
		 "<layer " SIZE "><data encoding='base64' compression='zlib'>AAAA</data></layer>",
		 "cannot be decoded"},
		{SIZE, "<layer " SIZE ">\n<data>", "m.tmx:4: mismatched tag"},
		{SIZE, "<tileset source='gone.tsx'/><layer/>", "gone.tsx"},
		{SIZE " orientation='staggered'", "<layer/>", "its orientation is staggered"},
		{"width='4000000' height='4000000'", "<layer/>", "too large to hold"},
		{"width='1' height='1'",
		 "<tileset firstgid='1' name='t'><tile id='0'><properties><property name='cost' "
		 "value='-1'/></properties></tile></tileset>"
		 "<layer width='1' height='1'><data encoding='csv'>1</data></layer>",
		 "the property cost of tile 0 in the tileset t"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_tmx(cases[i][0], cases[i][1]);
		assert_refused(fellway("info -m m.tmx"), 2, cases[i][2]);
	}
}

static void
a_tile_map_is_told_in_tiles_and_turns(void **state)
{
	const char *frame = output_of("render -c skirmish --size 120x30");

	(void)state;
	assert_contains(frame, "44.4 tiles       6 turns");
	assert_contains(frame, "camp");
	assert_lacks(frame, "08:00");
	assert_contains(output_of("route -c skirmish camp treasury"),
			"At 10 a turn, it takes 6 turns");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(every_encoding_gives_the_same_level),
		TEST(a_csv_of_ids_is_read_however_it_was_saved),
		TEST(settings_outrank_classes_and_those_properties),
		TEST(the_topmost_meaning_wins_for_each_mode),
		TEST(an_empty_cell_is_floor_only_where_nothing_else_is),
		TEST(an_infinite_map_has_its_points_as_places),
		TEST(hexes_have_six_neighbours_each_a_step_away),
		TEST(a_point_is_in_the_hex_or_the_diamond_that_it_was_put_in),
		TEST(heights_lie_under_any_tile_map),
		TEST(a_broken_map_says_where),
		TEST(a_tile_map_is_told_in_tiles_and_turns),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
