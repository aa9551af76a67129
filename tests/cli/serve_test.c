/* fellway serve. */
#include "support/drive.h"

static const char *
serve(const char *lines)
{
	struct outcome outcome;

	write_flat_plan("m.txt", 10, 3);
	outcome = run_fellway("serve -m m.txt", lines);
	assert_int_equal(outcome.status, 0);
	assert_string_equal(outcome.err, "");
	return outcome.out;
}

/* Each answer's status, and its code if it has one. */
static const char *
outline(const char *answers)
{
	const char *all = "";

	for (const char *end; (end = strchr(answers, '\n')) != NULL; answers = end + 1) {
		json_t *answer = json_loadb(answers, (size_t)(end - answers), 0, NULL);
		const char *code = json_string_value(json_object_get(answer, "code")),
			   *status = json_string_value(json_object_get(answer, "status"));

		require(answer != NULL);
		all = formatted("%s%s ", all,
				code != NULL	 ? code
				: status != NULL ? status
						 : "data");
		json_decref(answer);
	}
	return all;
}

static void
every_command_gets_one_line_and_no_failure_ends_it(void **state)
{
	(void)state;
	assert_string_equal(
		outline(serve("wall 5,0 5,2\n\n# a comment\nroute 0,0 5,0\nroute 0,0 9,0\nroute "
			      "0,0 99,0\nnonsense\n\xff\nundo\nset range.radius 2m\nroute 0,0 "
			      "9,0\nundo\nroute 0,0 9,0\nprint plan\ninfo\nhelp\nquit\ninfo\n")),
		"ok blocked cut_off off_map bad_input bad_input ok ok out_of_range ok ok data ok "
		"ok ok ");
}

static void
text_for_people_comes_as_a_string(void **state)
{
	(void)state;
	assert_contains(serve("info"), "\"text\": \"map        ");
}

static void
a_command_that_fails_changes_nothing(void **state)
{
	const char *answers = serve("origin 0,0\nwaypoint 3,0\nwall 1,0 1,1 extra\nset "
				    "grid.neighbours 7\nwaypoint 99,0\nprint plan");

	(void)state;
	assert_contains(answers, "{\"cost\": 3.0, \"stale\": false");
}

static void
a_hint_follows_the_cause_and_not_a_name(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 50, 1);
	write_text("s.yaml",
		   "{map.file: m.txt, range.radius: 10m, places: {cut off gully: '0,0'}}");
	assert_null(
		strstr(run_fellway("route -c s.yaml \"cut off gully\" 40,0", NULL).err, "--allow"));
	write_plan("m.txt", "..#..");
	assert_contains(run_fellway("route -m m.txt 0,0 4,0", NULL).err, "--allow-blocked");
	assert_contains(run_fellway("route -m m.txt 0,0 2,0", NULL).err, "--snap");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(every_command_gets_one_line_and_no_failure_ends_it),
		TEST(text_for_people_comes_as_a_string),
		TEST(a_command_that_fails_changes_nothing),
		TEST(a_hint_follows_the_cause_and_not_a_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
