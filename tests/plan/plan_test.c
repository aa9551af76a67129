/* Trees of waypoints, their frozen legs, and what the traveller knows. */
#include "support/drive.h"

#define FLOOR "-m m.txt -s start=0,0"
#define FORKED "waypoint 4,0 fork\nwaypoint 8,0 east\nanchor fork\nwaypoint 4,3 south\n"

static json_t *
on_floor(const char *script)
{
	write_flat_plan("m.txt", 30, 9);
	return run_script(FLOOR, script);
}

static void
waypoints_form_a_tree(void **state)
{
	json_t *plans = on_floor(
		FORKED
		"print plan\ndelete east\nname south Low inn\nprint plan\nclear\nprint plan");

	(void)state;
	assert_near(number_at(plans, "0.cost"), 4 + 4 + 3, 1e-6);
	assert_string_equal(text_at(plans, "0.waypoints.0.parent"), "null");
	assert_string_equal(text_at(plans, "0.waypoints.2.parent"), "fork");
	assert_near(number_at(plans, "1.cost"), 4 + 3, 1e-6);
	assert_string_equal(text_at(plans, "1.waypoints.2"),
			    "{\"name\":\"Low inn\",\"cell\":[4,3],\"parent\":\"fork\"}");
	assert_int_equal(count_at(plans, "2.waypoints"), 1);
}

static void
the_tree_is_kept_whole(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 30, 9);
	assert_script_refused(FLOOR, FORKED "delete fork", 2, "stdin:5");
	assert_script_refused(FLOOR, "delete start", 2, "start");
	assert_script_refused(FLOOR, FORKED "waypoint 9,3 East", 2, "East");
	assert_script_refused(FLOOR, FORKED "name east 3,4", 2, "3,4");
	assert_script_refused(FLOOR, FORKED "anchor frok", 2, "the nearest name is fork");
}

static void
moving_a_waypoint_replans_the_legs_on_both_sides(void **state)
{
	json_t *plans = on_floor(FORKED "move fork 4,1\nprint plan");

	(void)state;
	assert_near(number_at(plans, "0.cost"), 2 * (3 + M_SQRT2) + 2, 1e-6);
	assert_string_equal(text_at(plans, "0.stale"), "false");
}

static void
a_leg_is_frozen_until_it_is_replanned(void **state)
{
	json_t *plans = on_floor(
		"waypoint 4,0\nwall 9,5\nprint plan\nwall 2,0\nprint plan\nreplan\nprint "
		"plan\nset bias.base.mul 2\nprint plan\nset bias.base.mul 1\nprint plan");

	(void)state;
	assert_string_equal(text_at(plans, "0.stale"), "false");
	assert_string_equal(text_at(plans, "1.stale"), "true");
	assert_near(number_at(plans, "1.cost"), 4, 1e-6);
	assert_string_equal(text_at(plans, "2.stale"), "false");
	assert_near(number_at(plans, "2.cost"), 2 + 2 * M_SQRT2, 1e-6);
	assert_string_equal(text_at(plans, "3.stale"), "true");
	assert_string_equal(text_at(plans, "4.stale"), "false");
	assert_script_refused(FLOOR, "waypoint 4,0\nwall 2,0 2,8\nreplan", 1, "no route");
}

static void
replanning_takes_up_a_new_road_beside_a_leg(void **state)
{
	json_t *plans = on_floor("waypoint 20,0\nroad 0,1 20,1\nprint plan\nreplan\nprint plan");

	(void)state;
	assert_string_equal(text_at(plans, "0.stale"), "false");
	assert_near(number_at(plans, "1.cost"), 2 * M_SQRT2 + 18 * 0.6, 1e-6);
}

static void
reordering_keeps_the_start_and_the_names(void **state)
{
	json_t *plans = on_floor("waypoint 9,0 far\nwaypoint 3,0 near\nreorder\nprint "
				 "plan\nundo\nreorder keep-end\nprint plan");

	(void)state;
	assert_near(number_at(plans, "0.cost"), 9, 1e-6);
	assert_string_equal(text_at(plans, "0.waypoints.1.name"), "near");
	assert_near(number_at(plans, "1.cost"), 15, 1e-6);
}

static void
plans_are_separate_and_limited_by_skill(void **state)
{
	json_t *plans = on_floor("waypoint 4,0\nplan other\nwaypoint 0,2\nprint plan\nplan "
				 "main\nprint plan\ndrop main\nprint plan");

	(void)state;
	assert_near(number_at(plans, "0.cost"), 2, 1e-6);
	assert_near(number_at(plans, "1.cost"), 4, 1e-6);
	assert_near(number_at(plans, "2.cost"), 2, 1e-6);
	assert_script_refused(FLOOR " -s skills.navigation=1", "plan b\nplan c", 2,
			      "stdin:2: at your skill");
	assert_script_refused(FLOOR, "drop main", 2, "only plan");
}

static void
range_runs_from_the_anchor_and_grows_with_skill(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 30, 9);
	assert_script_refused(FLOOR " -s range.radius=10m",
			      "waypoint 10,0\nwaypoint 20,0\nwaypoint 9,0", 1, "stdin:3");
	assert_near(cost_of(FLOOR " -s range.radius=10m -s skills.navigation=5 0,0 20,0"), 20,
		    1e-6);
}

static void
unknown_ground_is_dear_until_it_is_seen(void **state)
{
	static const char *const ways[] = {"scout 20,0", "knowledge", "travel 20,0\nstep 20"};

	(void)state;
	write_flat_plan("m.txt", 30, 1);
	write_text("s.yaml",
		   "knowledge: {known: [{centre: '0,0', radius: 2m}], sight: 1km, scouting: 1km}");
	for (size_t i = 0; i < COUNT_OF(ways); i++) {
		json_t *answers = run_script(
			FLOOR " -c s.yaml",
			formatted("waypoint 20,0\nroute 10,0 20,0\n%s\nroute 10,0 20,0\nprint plan",
				  ways[i]));

		assert_near(number_at(answers, "0.routes.0.cost"), 10 * (1 + 2), 1e-6);
		assert_near(number_at(answers, "0.routes.0.unknown_share"), 1, 1e-6);
		assert_near(number_at(answers, "1.routes.0.cost"), 10, 0.01);
		assert_string_equal(text_at(answers, "2.stale"), "true");
	}
	assert_near(cost_of(FLOOR " -c s.yaml -s skills.navigation=5 10,0 20,0"),
		    10 * (1 + 2 * 0.25), 1e-6);
}

static void
a_later_leg_leaves_when_the_one_before_arrives(void **state)
{
	json_t *plans;

	(void)state;
	write_flat_plan("m.txt", 30, 1);
	write_text("s.yaml", "map: {cell_size: 100m}\njourney: {speed: 6km/h}\nzones: [{rectangle: "
			     "['20,0', '20,0'], block: true, from: '08:15', until: '09:00'}]");
	plans = run_script("-c s.yaml " FLOOR,
			   "waypoint 15,0\nwaypoint 29,0\nprint plan\nset journey.depart "
			   "10:00\nprint plan\nreplan\nprint plan");
	assert_true(number_at(plans, "0.cost") > 2900 + 500);
	assert_string_equal(text_at(plans, "1.stale"), "true");
	assert_near(number_at(plans, "2.cost"), 2900, 1e-6);
}

static void
edits_zones_and_overrides_change_the_world_and_come_off_again(void **state)
{
	static const struct {
		const char *change, *reverse;
		double cost;
	} cases[] = {
		{"road 0,0 10,0", "demolish 5,0", 6},
		{"wall 5,0", "floor 5,0", 8 + 2 * M_SQRT2},
		{"water 4,0 5,0", "floor 4,0 5,0", 8 + 2 * M_SQRT2},
		{"zone rectangle 5,0 5,0 block", "unzone 5,0", 8 + 2 * M_SQRT2},
		{"circle 5,0 0.3m block", "unzone 5,0", 8 + 2 * M_SQRT2},
		{"override 10,0 cold 1", "override 10,0 cold reset", 10 + 10 / 4.157 * 0.5},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		json_t *answers = on_floor(formatted("%s\nroute 0,0 10,0\n%s\nroute 0,0 10,0",
						     cases[i].change, cases[i].reverse));

		assert_near(number_at(answers, "0.routes.0.cost"), cases[i].cost, 1e-4);
		assert_near(number_at(answers, "1.routes.0.cost"), 10, 1e-6);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(waypoints_form_a_tree),
		TEST(the_tree_is_kept_whole),
		TEST(moving_a_waypoint_replans_the_legs_on_both_sides),
		TEST(a_leg_is_frozen_until_it_is_replanned),
		TEST(replanning_takes_up_a_new_road_beside_a_leg),
		TEST(reordering_keeps_the_start_and_the_names),
		TEST(plans_are_separate_and_limited_by_skill),
		TEST(range_runs_from_the_anchor_and_grows_with_skill),
		TEST(unknown_ground_is_dear_until_it_is_seen),
		TEST(a_later_leg_leaves_when_the_one_before_arrives),
		TEST(edits_zones_and_overrides_change_the_world_and_come_off_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
