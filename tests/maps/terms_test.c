/* Costs of the user's own: formulas, and being seen. */
#include "support/drive.h"

#define ROW "-m m.txt -s start=0,0"

static double
term_over(const char *formula, const char *more)
{
	write_text("s.yaml", formatted("cost.terms.mine: {formula: '%s'}\n%s", formula, more));
	return number_at(best_route("-m m.txt -c s.yaml 0,1 2,1"), "breakdown.mine");
}

/* Two steps east, along the middle row. */
static void
a_formula_is_charged_at_the_cell_entered(void **state)
{
	static const char *const hill = "map.layers.height: h.csv\nmap.tiles: {T: 0.25}";

	(void)state;
	write_plan("m.txt", "###/.T./###");
	write_text("h.csv", "0,1,2\n1,2,3\n2,3,4\n");
	assert_near(term_over("column + 10 * row", hill), 23, 1e-6);
	assert_near(term_over("height", hill), 5, 1e-6);
	assert_near(term_over("slope", hill), 2 * DEGREES(atan(M_SQRT2)), 1e-5);
	assert_near(term_over("aspect", hill), 2 * 315, 1e-5);
	assert_near(term_over("friction + knowledge + blocked + cold", hill), 2.25, 1e-6);
	assert_near(
		term_over("mod(column + 2, 3) + clamp(floor(7.5), 0, 2) + cos(radians(60)) * 1e0",
			  hill),
		6, 1e-6);
	assert_near(
		cost_of("-m m.txt -s map.tiles.T=0 -s \"cost.terms.a=column > 1 ? 5 : 0\" 0,1 2,1"),
		7, 1e-6);
	write_text("d.csv", "0,0,0\n0,-3,\n0,0,0\n");
	write_text("s.yaml", "map.tiles.T: 0\ncost.terms.mine: {formula: depth^2, layers: {depth: "
			     "d.csv}, weight: 0.5}");
	assert_near(cost_of("-m m.txt -c s.yaml 0,1 2,1"), 6.5, 1e-6);
	assert_contains(output_of("info -m m.txt -c s.yaml"),
			"depth is 0 where its file has no data");
}

static void
a_mistake_is_given_its_place(void **state)
{
	static const char *const cases[][2] = {
		{"1 + heigth", "s.yaml:3: cost.terms.mine: at position 5: there is no name "
			       "\"heigth\"; the nearest is height"},
		{"sqr(2)", "there is no function \"sqr\"; the nearest is sqrt"},
		{"row = 2", "at position 5: write =="},
		{"0,5", "write decimals with a point"},
		{"row % 2", "at position 5: \"%\" has no meaning"},
		{"(1 + row", "Missing parenthesis"},
		{"1 - column", "it is negative at cell 2,0"},
		{"1 / (column - 1)^2", "it is not finite at cell 1,0"},
	};

	(void)state;
	write_flat_plan("m.txt", 4, 1);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_text("s.yaml",
			   formatted("cost.terms:\n  mine:\n    formula: '%s'\n", cases[i][0]));
		assert_refused(fellway("route -m m.txt -c s.yaml 0,0 3,0"), 2, cases[i][1]);
	}
	assert_refused(fellway("route -m m.txt -s cost.terms.slope=1 0,0 3,0"), 2,
		       "a built-in term has that name");
	assert_refused(fellway("route -m m.txt -s cost.terms.a.weight=1 0,0 3,0"), 2,
		       "either a formula or seen_from");
}

static json_t *
answers(const char *options, const char *script)
{
	return parse_json_lines(run_fellway(formatted("serve " ROW " %s", options), script).out);
}

static void
a_bad_change_leaves_the_old_terms(void **state)
{
	json_t *said;

	(void)state;
	write_flat_plan("m.txt", 4, 1);
	said = answers("-s cost.terms.a=1 -s cost.terms.b=column",
		       "set cost.terms {a: 2, b: -1}\nroute 0,0 3,0\nset cost.terms.a null\nset "
		       "cost.terms.b.weight 2\nroute 0,0 3,0\n");
	assert_contains(text_at(said, "0.reason"), "negative");
	assert_string_equal(text_at(said, "1.routes.0.breakdown"),
			    "{\"base\":3.0,\"a\":3.0,\"b\":6.0}");
	assert_string_equal(text_at(said, "4.routes.0.breakdown"), "{\"base\":3.0,\"b\":12.0}");
}

static void
terms_follow_edits(void **state)
{
	json_t *said;

	(void)state;
	write_plan("m.txt", "...../#####/...../.....");
	said = answers("-s cost.terms.eye.seen_from=2,3",
		       "route 0,0 4,0\nfloor 0,1 4,1\nwall 0,2 4,2\nfloor 2,2\nroute 2,0 "
		       "2,1\nundo\nroute 2,0 2,1\n");
	assert_near(number_at(said, "0.routes.0.cost"), 4, 1e-6);
	assert_near(number_at(said, "4.routes.0.cost"), 2, 1e-6);
	assert_near(number_at(said, "6.routes.0.cost"), 1, 1e-6);
	said = answers("-s mode=amphibious -s \"cost.terms.wet=3 * open_water\"",
		       "water 1,0\nroute 0,0 2,0\nset cost.terms.odd \"1 - 2 * blocked * (row == "
		       "0)\"\nwall 4,0\n");
	assert_near(number_at(said, "1.routes.0.cost"), 5, 1e-6);
	assert_contains(text_at(said, "3.reason"), "negative at cell 4,0");
}

static void
a_route_keeps_out_of_sight_on_any_grid(void **state)
{
	static const char *const grids[] = {"grid.neighbours=8", "grid.neighbours=any",
					    "grid.size=6", "journey.speed=optimal"};

	(void)state;
	write_plan("m.txt",
		   "............/............/..########../............/............/............");
	for (size_t i = 0; i < COUNT_OF(grids); i++) {
		json_t *route = best_route("-m m.txt -s %s -s \"cost.terms.eye={seen_from: '5,5', "
					   "range: 4m, weight: 9}\" 0,3 11,3",
					   grids[i]);

		assert_near(number_at(route, "breakdown.eye"), 0, 0);
		assert_true(number_at(route, "length_m") > 11.5);
	}
}

static void
a_plan_keeps_its_terms(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 4, 1);
	run_script(ROW " -s cost.terms.mine=column", "waypoint 3,0\nwrite p.yaml");
	assert_contains(read_text("p.yaml"), "mine: 6");
	assert_string_equal(text_at(run_script("-p p.yaml", "print plan"), "0.stale"), "false");
}

static void
scouts_do_not_see_through_walls(void **state)
{
	static const char *const options = ROW " -s \"knowledge.known=[{centre: '0,0', radius: "
					       "1m}]\" -s knowledge.scouting=900cells";
	json_t *printed;

	(void)state;
	write_plan("m.txt", "...#...");
	printed = run_script(options, "scout 0,0\nroute 0,0 2,0\nroute 4,0 6,0\nwrite p.yaml");
	assert_true(number_at(printed, "0.routes.0.unknown_share") < 0.01);
	assert_near(number_at(printed, "1.routes.0.unknown_share"), 1, 1e-6);
	assert_near(number_at(run_script("-p p.yaml", "route 4,0 6,0"), "0.routes.0.unknown_share"),
		    1, 1e-6);
}

static void
the_sample_route_follows_a_new_formula(void **state)
{
	json_t *plans;

	(void)state;
	write_flat_plan("m.txt", 5, 2);
	plans = run_script(
		"-m m.txt -s start=0,0 -s sample=['4,0'] -s grid.neighbours=4",
		"set cost.terms.a row == 0 && column < 4 ? 9 : 0\nprint plan\nundo\nprint plan\n");
	assert_string_equal(text_at(plans, "0.stale"), "false");
	assert_near(number_at(plans, "0.cost"), 6, 1e-6);
	assert_near(number_at(plans, "1.cost"), 4, 1e-6);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_formula_is_charged_at_the_cell_entered),
		TEST(a_mistake_is_given_its_place),
		TEST(a_bad_change_leaves_the_old_terms),
		TEST(terms_follow_edits),
		TEST(a_route_keeps_out_of_sight_on_any_grid),
		TEST(a_plan_keeps_its_terms),
		TEST(scouts_do_not_see_through_walls),
		TEST(the_sample_route_follows_a_new_formula),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
