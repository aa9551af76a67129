/* Tiny maps on which route planners are known to go wrong. */
#include "support/rasters.h"

#define FRICTION "-s cost.model=friction "
#define KNIGHTS "-s grid.neighbours=16 "

static void
long_moves_do_not_jump_gaps(void **state)
{
	(void)state;
	write_grid("m.asc", 10, "5 # 5/5 # 5");
	assert_refused(fellway("route -m m.asc " KNIGHTS "0,0 2,1"), 1, "no route");
}

static void
the_cells_of_a_long_move_touch(void **state)
{
	json_t *route;

	(void)state;
	write_flat_plan("m.txt", 3, 2);
	route = best_route("-m m.txt " KNIGHTS "0,0 2,1");
	assert_near(number_at(route, "cost"), sqrt(5), 1e-6);
	assert_int_equal(count_at(route, "cells"), 3);
	assert_near(number_at(route, "cells.1.0"), 1, 0);
}

static void
a_backward_search_prices_the_forward_step(void **state)
{
	(void)state;
	write_grid("m.asc", 10, "100 101");
	assert_near(cost_of("-m m.asc 0,0 1,0"), STEP_UP, 1e-6);
	assert_near(cost_of("-m m.asc 1,0 0,0"), STEP_DOWN, 1e-4);
	output_of("field -m m.asc --to 1,0 -o to.tif");
	assert_string_equal(raster_rows("to.tif"), "12 0");
}

static void
more_neighbours_shorten_a_slanting_line(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 6, 3);
	assert_near(cost_of("-m m.txt -s grid.neighbours=4 0,0 5,2"), 7, 1e-6);
	assert_near(cost_of("-m m.txt 0,0 5,2"), 3 + 2 * M_SQRT2, 1e-6);
	assert_near(cost_of("-m m.txt " KNIGHTS "0,0 5,2"), 1 + 2 * sqrt(5), 1e-6);
}

static void
a_point_off_the_map_is_shown_with_the_extent_and_crs(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"5 5/5 5", IN_UTM});
	assert_refused(fellway("route -m m.vrt xy:-37,-8 0,0"), 2,
		       "xy:-37,-8 is off the map, which covers x 500000 to 500020 and y 4699980 to "
		       "4700000 (WGS 84 / UTM zone 31N)");
}

static void
negative_friction_is_found_for_the_user(void **state)
{
	(void)state;
	write_grid("m.asc", 1, "1 -9999 1");
	assert_refused(fellway("route -m m.asc " FRICTION "0,0 2,0"), 2,
		       "cell 1,0 has the friction -9999");
}

static void
a_blocked_start_is_refused_or_openly_moved(void **state)
{
	(void)state;
	write_grid("m.asc", 1, "# 1 1");
	assert_refused(fellway("route -m m.asc " FRICTION "0,0 2,0"), 1, "snap");
	assert_refused(fellway("route -m m.asc --snap " FRICTION "0,0 2,0"), 0, "was moved 1");
	assert_near(cost_of("-m m.asc --snap " FRICTION "0,0 2,0"), 1, 1e-6);
}

static void
friction_costs_the_same_both_ways(void **state)
{
	(void)state;
	write_grid("m.asc", 1, "1 255 3");
	assert_near(cost_of("-m m.asc " FRICTION "0,0 2,0"), 257, 1e-6);
	assert_near(cost_of("-m m.asc " FRICTION "2,0 0,0"), 257, 1e-6);
}

static void
a_range_limits_a_field(void **state)
{
	(void)state;
	write_grid("m.asc", 1, "1 1 1 1 1");
	output_of("field -m m.asc " FRICTION "-s range.radius=2m 0,0 -o f.tif");
	assert_string_equal(raster_rows("f.tif"), "0 1 2 # #");
}

static void
free_ground_is_crossed_by_the_shortest_way(void **state)
{
	(void)state;
	write_grid("m.asc", 1, "0 0 0 0 0/0 0 0 0 0/0 0 0 0 0");
	assert_near(cost_of("-m m.asc " FRICTION "0,1 4,1"), 0, 0);
	assert_near(length_of("-m m.asc " FRICTION "0,1 4,1"), 4, 1e-6);
	/* A free channel is followed round, hugging its inner bank. */
	write_grid("m.asc", 1, "0 0 9 0 0/0 0 9 0 0/0 0 0 0 0/0 0 0 0 0");
	assert_near(cost_of("-m m.asc " FRICTION "0,0 4,0"), 0, 0);
	assert_near(length_of("-m m.asc " FRICTION "0,0 4,0"), 4 * M_SQRT2, 1e-5);
}

static void
an_equally_cheap_mirror_is_an_alternative(void **state)
{
	const char *arguments = "route --json -n 2 -m m.asc " FRICTION "1,0 1,2";
	json_t *first;

	(void)state;
	write_grid("m.asc", 1, "1 1 1/1 9 1/1 1 1");
	first = parse_json(output_of("%s", arguments));
	assert_string_equal(text_at(parse_json(output_of("%s", arguments)), "routes"),
			    text_at(first, "routes"));
	assert_near(number_at(first, "routes.1.cost"), 2 * M_SQRT2, 1e-6);
	assert_near(number_at(first, "routes.0.cells.1.0") + number_at(first, "routes.1.cells.1.0"),
		    2, 0);
}

static void
nothing_wraps_round_the_edge(void **state)
{
	(void)state;
	write_plan("m.txt", ".#./.#.");
	assert_refused(fellway("route -m m.txt 0,0 2,0"), 1, "no route");
	assert_refused(fellway("route -m m.txt " KNIGHTS "0,1 2,0"), 1, "no route");
}

static void
a_nodata_of_zero_does_not_hide_the_source(void **state)
{
	(void)state;
	write_raster("m.vrt", (struct raster_spec){"1 1 0", IN_UTM, .type = "Byte",
						   .band = "<NoDataValue>0</NoDataValue>"});
	output_of("field -m m.vrt " FRICTION "0,0 -o f.tif");
	assert_string_equal(raster_rows("f.tif"), "0 10 #");
}

static void
cheap_ground_and_links_do_not_fool_the_heuristic(void **state)
{
	static const char *const methods[] = {"auto", "astar", "dijkstra"};

	(void)state;
	write_grid("m.asc", 1, "1 1 1 1 1/0.1 0.1 0.1 0.1 0.1");
	write_flat_plan("m.txt", 30, 1);
	write_text("link.yaml", "links: [{from: '0,0', to: '29,0', cost: 0.5}]");
	for (size_t i = 0; i < COUNT_OF(methods); i++) {
		assert_near(cost_of("-m m.asc " FRICTION "-s search.method=%s 0,0 4,0", methods[i]),
			    1.5, 1e-6);
		assert_near(
			cost_of("-m m.txt -c link.yaml -s search.method=%s 2,0 27,0", methods[i]),
			4.5, 1e-6);
	}
}

static void
a_walled_in_goal_is_never_quietly_replaced(void **state)
{
	(void)state;
	write_plan("m.txt", "...../.###./.#.#./.###./.....");
	assert_refused(fellway("route -m m.txt --snap 0,2 2,2"), 1, "--allow-blocked");
	assert_near(number_at(best_route("-m m.txt --allow-blocked 0,2 2,2"), "blocked_m"), 1,
		    1e-6);
}

static void
a_second_query_is_like_the_first(void **state)
{
	json_t *answers;

	(void)state;
	write_plan("m.txt", "..#../.....");
	answers = run_script("-m m.txt", "route 0,0 4,1\nroute 0,0 4,1\n");
	assert_near(number_at(answers, "0.routes.0.cost"), 3 + M_SQRT2, 1e-6);
	assert_string_equal(text_at(answers, "0.routes.0.cells"),
			    "[[0,0],[1,1],[2,1],[3,1],[4,1]]");
	assert_string_equal(text_at(answers, "1.routes"), text_at(answers, "0.routes"));
}

static void
squeezing_and_corner_cutting_are_separate(void **state)
{
	(void)state;
	write_plan("two.txt", ".#/#.");
	write_plan("one.txt", "../#.");
	assert_near(cost_of("-m one.txt 0,0 1,1"), 2, 1e-6);
	assert_near(cost_of("-m one.txt -s grid.corners=one 0,0 1,1"), M_SQRT2, 1e-6);
	assert_refused(fellway("route -m two.txt -s grid.corners=one 0,0 1,1"), 1, "no route");
	assert_near(cost_of("-m two.txt -s grid.corners=always 0,0 1,1"), M_SQRT2, 1e-6);
}

static void
a_field_takes_several_sources(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 5, 1);
	output_of("field -m m.txt 0,0 4,0 -o f.tif");
	assert_string_equal(raster_rows("f.tif"), "0 1 2 1 0");
	output_of("field -m m.txt 3,0 0,0 -o f.asc --nearest n.tif");
	assert_string_equal(raster_rows("f.asc"), "0 1 1 0 1");
	assert_string_equal(raster_rows("n.tif"), "1 1 0 0 0");
}

static void
a_waypoint_on_a_bridge_or_in_a_tunnel_keeps_to_its_level(void **state)
{
	static const char *const structures[][2] = {{"bridge", "100 20 100"},
						    {"tunnel", "100 180 100"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(structures); i++) {
		json_t *route;

		write_grid("m.asc", 100, structures[i][1]);
		write_text("r.geojson",
			   formatted("{\"type\": \"Feature\", \"properties\": {\"%s\": \"yes\"}, "
				     "\"geometry\": {\"type\": \"LineString\", \"coordinates\": "
				     "[[50, 50], [250, 50]]}}",
				     structures[i][0]));
		route = best_route(
			"-m m.asc -s roads.file=r.geojson -s roads.only=true 0,0 1,0 2,0");
		assert_near(number_at(route, "ascent_m"), 0, 0);
		assert_near(number_at(route, "length_m"), 200, 1e-6);
	}
}

static void
a_waypoint_in_a_zone_is_visited_or_named(void **state)
{
	(void)state;
	write_text("soft.yaml", "zones: [{rectangle: ['2,0', '2,1'], channel: cold, offset: 1}]");
	write_text("hard.yaml", "zones: [{rectangle: ['2,0', '2,0'], block: true}]");
	write_flat_plan("m.txt", 5, 3);
	assert_contains(text_at(best_route("-m m.txt -c soft.yaml 0,2 2,0 4,2"), "cells"), "[2,0]");
	assert_refused(fellway("route -m m.txt -c hard.yaml -s places.well=2,0 0,2 well 4,2"), 1,
		       "well");
}

static void
a_ship_takes_a_long_way_round_to_a_dock(void **state)
{
	(void)state;
	write_plan("m.txt", formatted(".%s/%s~/.%s", repeated("~", 200), repeated("#", 200),
				      repeated("~", 200)));
	assert_near(cost_of("-m m.txt -s mode=ship 1,0 1,2"), 400, 1e-6);
	assert_near(cost_of("-m m.txt -s mode=ship -s search.method=regions 1,0 1,2"), 400, 1e-6);
	assert_string_equal(text_at(best_route("-m m.txt -s mode=ship 1,0 0,2"), "cells.-1"),
			    "[1,2]");
}

static void
a_closure_is_judged_on_arrival(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 30, 1);
	write_text("ferry.yaml", "map: {file: m.txt, cell_size: 100m}\njourney: {speed: 6km/h}\n"
				 "zones: [{rectangle: ['20,0', '20,0'], block: true, from: "
				 "'18:00', until: '19:00'}]");
	assert_near(
		number_at(best_route("-c ferry.yaml -s journey.depart=17:30 0,0 29,0"), "wait_s"),
		0, 0);
	assert_near(
		number_at(best_route("-c ferry.yaml -s journey.depart=17:50 0,0 29,0"), "wait_s"),
		50 * 60, 0.05);
	write_text("shut.yaml",
		   "zones: [{rectangle: ['20,0', '20,0'], block: true, from: '18:00'}]");
	assert_near(cost_of("-c ferry.yaml -c shut.yaml -s journey.depart=17:30 0,0 29,0"), 2900,
		    1e-6);
	assert_refused(fellway("route -c ferry.yaml -c shut.yaml -s journey.depart=17:50 0,0 29,0"),
		       1, "no route");
}

static void
a_thin_slanting_barrier_holds(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 9, 9);
	write_text("z.yaml", "grid: {corners: always}\nzones: [{polygon: ['xy:0,0.1', 'xy:8.9,9', "
			     "'xy:8.91,9', 'xy:0,0.09'], block: true}]");
	assert_refused(fellway("route -m m.txt -c z.yaml 0,0 8,8"), 1, "no route");
}

static void
a_row_of_blanks_keeps_rooms_apart(void **state)
{
	(void)state;
	write_text("m.txt", "...\n   \n...\n \n\n");
	assert_refused(fellway("route -m m.txt 0,0 0,2"), 1, "");
	assert_near(length_of("-m m.txt 0,2 2,2"), 2, 1e-6);
}
static void
a_shape_is_on_one_level(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 5, 3);
	assert_refused(fellway("route -s map.levels=[m.txt,m.txt] -s \"zones=[{polygon: ['2,0@1', "
			       "'3,0', '3,2'], block: true}]\" 0,0 4,0"),
		       2, "levels 1 and 0");
}
static void
settings_merge_however_they_are_spelt(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 11, 1);
	write_text("c.yaml", "define.modes.Foot:\n  speed: 1m/s\ndefine.traits.t:\n  "
			     "base.mul: 2\n  base.add: 2\n");
	assert_near(number_at(best_route("-m m.txt -c c.yaml -s cost.model=time -s "
					 "map.generate=false 0,0 10,0"),
			      "duration_s"),
		    10, 1e-6);
}
static void
a_command_with_a_word_too_many_does_nothing(void **state)
{
	const struct outcome outcome = run_fellway("serve -c town", "quit now\nprint plan\n");

	(void)state;
	assert_int_equal(count_of(outcome.out, "\n"), 2);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(long_moves_do_not_jump_gaps),
		TEST(the_cells_of_a_long_move_touch),
		TEST(a_backward_search_prices_the_forward_step),
		TEST(more_neighbours_shorten_a_slanting_line),
		TEST(a_point_off_the_map_is_shown_with_the_extent_and_crs),
		TEST(negative_friction_is_found_for_the_user),
		TEST(a_blocked_start_is_refused_or_openly_moved),
		TEST(friction_costs_the_same_both_ways),
		TEST(a_range_limits_a_field),
		TEST(free_ground_is_crossed_by_the_shortest_way),
		TEST(an_equally_cheap_mirror_is_an_alternative),
		TEST(nothing_wraps_round_the_edge),
		TEST(a_nodata_of_zero_does_not_hide_the_source),
		TEST(cheap_ground_and_links_do_not_fool_the_heuristic),
		TEST(a_walled_in_goal_is_never_quietly_replaced),
		TEST(a_second_query_is_like_the_first),
		TEST(squeezing_and_corner_cutting_are_separate),
		TEST(a_field_takes_several_sources),
		TEST(a_waypoint_on_a_bridge_or_in_a_tunnel_keeps_to_its_level),
		TEST(a_waypoint_in_a_zone_is_visited_or_named),
		TEST(a_ship_takes_a_long_way_round_to_a_dock),
		TEST(a_closure_is_judged_on_arrival),
		TEST(a_thin_slanting_barrier_holds),
		TEST(a_row_of_blanks_keeps_rooms_apart),
		TEST(a_shape_is_on_one_level),
		TEST(settings_merge_however_they_are_spelt),
		TEST(a_command_with_a_word_too_many_does_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
