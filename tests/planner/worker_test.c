/* Keys that get ahead of the worker. A job is not collected until the last key is in. */
#include "support/console.h"

static struct console *
open_ring_road(void)
{
	write_flat_plan("m.txt", 31, 21);
	return console_open_threaded("map: {file: m.txt}\nstart: '0,10'\nzones: [{rectangle: "
				     "['10,3', '20,18'], block: true}]");
}

static void
commands_wait_their_turn(void **state)
{
	struct console *console = open_ring_road();

	(void)state;
	press(console, "g5,10<Enter>w:waypoint 5,5<Enter>:waypoint 0,5<Enter>u");
	assert_string_equal(plan_outline(console), "start(0,10) a(5,10)<start b(5,5)<a");
	console_close(console);
}

static void
keys_typed_ahead_reach_the_prompt_and_the_cursor_in_order(void **state)
{
	struct console *console = open_ring_road();

	(void)state;
	press(console, "g5,10<Enter>wg5,5<Enter>wNhut<Enter>:goto 0,5<Enter>w");
	assert_string_equal(plan_outline(console),
			    "start(0,10) a(5,10)<start hut(5,5)<a b(0,5)<hut");
	console_close(console);
}

static void
keys_are_held_for_the_screen_that_is_coming(void **state)
{
	struct console *console = open_ring_road();

	(void)state;
	press(console, "g30,10<Enter>cj<Enter>");
	assert_string_equal(plan_outline(console), "start(0,10) a(30,10)<start");
	assert_true(plan_cost(console) > cost_of("-c settings.yaml 0,10 30,10") + 0.5);
	console_close(console);
}

static void
work_asked_for_at_the_last_moment_is_kept(void **state)
{
	struct console *console = open_ring_road();
	struct error err;

	(void)state;
	assert_ok(planner_command(&console->planner, "waypoint 30,10 far", &err), err);
	require(console->planner.job != NULL);
	console_close(console);
	assert_string_equal(text_at(run_script("--resume", "print plan"), "0.waypoints.1.name"),
			    "far");
	console = open_ring_road();
	assert_contains(message(console), "--resume");
	console_close(console);
}

static void
saved_work_needs_no_resuming(void **state)
{
	struct console *console = open_ring_road();

	(void)state;
	press(console, "g5,10<Enter>w");
	ring(console, ALARM_SAVE);
	command(console, "write p.yaml");
	console_close(console);
	assert_refused(fellway("info --resume"), 2, "no unsaved work");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(commands_wait_their_turn),
		TEST(keys_typed_ahead_reach_the_prompt_and_the_cursor_in_order),
		TEST(keys_are_held_for_the_screen_that_is_coming),
		TEST(work_asked_for_at_the_last_moment_is_kept),
		TEST(saved_work_needs_no_resuming),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
