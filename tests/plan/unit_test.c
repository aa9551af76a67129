/* Units under orders, and the traveller on a path. */
#include "support/drive.h"

#define HERE "-m m.txt -s start=0,0"

/* The unit placed last, each time that a script prints them. */
static json_t *
newest(json_t *printed, int time)
{
	return json_at(printed, formatted("%d.units.-1", time));
}

#define assert_unit(unit, expected) \
	assert_string_equal(formatted("%s %s", text_at(unit, "state"), text_at(unit, "cell")), \
			    expected)

static void
an_order_is_walked_cell_by_cell_and_can_be_changed(void **state)
{
	json_t *printed;

	(void)state;
	write_flat_plan("m.txt", 9, 1);
	printed = run_script(
		HERE,
		"unit a 1,0\norder a 8,0\nstep 2\nprint units\norder a 2,0\nstep 50\nprint units");
	assert_unit(newest(printed, 0), "moving [3,0]");
	assert_unit(newest(printed, 1), "idle [2,0]");
	assert_string_equal(text_at(newest(printed, 1), "trail"), "[[1,0],[2,0],[3,0],[2,0]]");
}

static void
a_guard_holds_until_ordered(void **state)
{
	json_t *printed;

	(void)state;
	write_flat_plan("m.txt", 9, 1);
	printed = run_script(HERE, "unit a 1,0\npatrol a 8,0\nstep 1\nguard a\nstep 5\nprint "
				   "units\norder a 4,0\nstep 2\nprint units");
	assert_unit(newest(printed, 0), "guarding [2,0]");
	assert_string_equal(text_at(newest(printed, 1), "cell"), "[4,0]");
}

static void
a_patrol_goes_round_its_posts(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 9, 1);
	assert_string_equal(
		text_at(newest(run_script(HERE,
					  "unit a 1,0\npatrol a 3,0 1,0\nstep 6\nprint units"),
			       0),
			"trail"),
		"[[1,0],[2,0],[3,0],[2,0],[1,0],[2,0],[3,0]]");
}

static void
a_wanderer_keeps_to_open_ground_and_repeats_itself(void **state)
{
	static const char script[] = "unit a 1,0\nwander a\nstep 200\nprint units";
	json_t *unit;

	(void)state;
	write_plan("m.txt", "....#../....#../....#..");
	unit = newest(run_script(HERE, script), 0);
	assert_true(count_at(unit, "trail") > 10);
	assert_lacks(text_at(unit, "trail"), "[4,");
	assert_string_equal(text_at(newest(run_script(HERE, script), 0), "trail"),
			    text_at(unit, "trail"));
}

static void
a_new_wall_is_walked_round_or_waited_at(void **state)
{
	json_t *printed;

	(void)state;
	write_flat_plan("m.txt", 9, 2);
	printed = run_script(HERE, "unit a 1,0\norder a 8,0\nstep 1\nwall 3,0 3,1\nstep 5\nprint "
				   "units\nfloor 3,1\nstep 50\nprint units");
	assert_unit(newest(printed, 0), "stuck [2,0]");
	assert_unit(newest(printed, 1), "idle [8,0]");
	assert_lacks(text_at(newest(printed, 1), "trail"), "[3,0]");
}

static void
a_ghost_passes_walls_but_not_water(void **state)
{
	json_t *printed;

	(void)state;
	write_plan("m.txt", "..#.~.");
	printed = run_script(HERE, "unit g 1,0 ghost\norder g 3,0\nstep 9\nprint units\norder g "
				   "5,0\nstep 9\nprint units");
	assert_string_equal(text_at(newest(printed, 0), "trail"), "[[1,0],[2,0],[3,0]]");
	assert_unit(newest(printed, 1), "stuck [3,0]");
}

static void
a_unit_takes_the_stairs(void **state)
{
	(void)state;
	write_plan("0.txt", ".<");
	write_plan("1.txt", ".>");
	assert_unit(newest(run_script("-s map.levels=[0.txt,1.txt]",
				      "unit a 0,0\norder a 0,0@1\nstep 3\nprint units"),
			   0),
		    "idle [0,0,1]");
}

static void
a_voyage_by_regions_picks_up_a_dam_and_ends_at_the_dock(void **state)
{
	json_t *ship;

	(void)state;
	write_plan("m.txt", repeated(formatted(".%s./", repeated("~", 298)), 40));
	ship = newest(run_script(HERE " -s search.method=regions",
				 "unit s 1,5 ship\norder s 299,5\nstep 20\nwall 200,0 200,34\nstep "
				 "400\nprint units"),
		      0);
	assert_unit(ship, "idle [298,5]");
	assert_lacks(text_at(ship, "trail"), "[200,5]");
	assert_in_range(count_at(ship, "trail"), 298, 312);
}

static void
travel_is_local_and_a_route_moves_nobody(void **state)
{
	json_t *printed;

	(void)state;
	write_flat_plan("m.txt", 30, 9);
	printed = run_script(HERE,
			     "waypoint 9,0\nstep 3\nprint units\ntravel 5,0\nstep 3\nprint units");
	assert_unit(newest(printed, 0), "idle [0,0]");
	assert_unit(newest(printed, 1), "moving [3,0]");
	assert_script_refused(HERE " -s travel.radius=5cells", "travel 6,0", 1, "travel.radius");
}

static void
travel_can_be_drawn_to_the_planned_route(void **state)
{
	static const char script[] =
		"waypoint 10,8\nwaypoint 20,0\ntravel 20,0\nstep 99\nprint units";

	(void)state;
	write_flat_plan("m.txt", 30, 9);
	assert_lacks(text_at(newest(run_script(HERE, script), 0), "trail"), ",5]");
	assert_contains(
		text_at(newest(run_script(HERE " -s travel.follow=20 -s travel.corridor=1cells",
					  script),
			       0),
			"trail"),
		",5]");
}

static void
units_are_placed_only_where_they_can_be(void **state)
{
	(void)state;
	write_plan("m.txt", "..#");
	assert_script_refused(HERE, "unit a 2,0", 1, "wall");
	assert_script_refused(HERE, "unit a 1,0 shp", 2, "ship");
	assert_script_refused(HERE, "unit a 1,0\ndismiss a\nguard a", 2,
			      "stdin:3: there is no unit");
	assert_script_refused(HERE, "dismiss you", 2, "traveller");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(an_order_is_walked_cell_by_cell_and_can_be_changed),
		TEST(a_guard_holds_until_ordered),
		TEST(a_patrol_goes_round_its_posts),
		TEST(a_wanderer_keeps_to_open_ground_and_repeats_itself),
		TEST(a_new_wall_is_walked_round_or_waited_at),
		TEST(a_ghost_passes_walls_but_not_water),
		TEST(a_unit_takes_the_stairs),
		TEST(a_voyage_by_regions_picks_up_a_dam_and_ends_at_the_dock),
		TEST(travel_is_local_and_a_route_moves_nobody),
		TEST(travel_can_be_drawn_to_the_planned_route),
		TEST(units_are_placed_only_where_they_can_be),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
