/* No work is lost: to another planner, to a paste, or to a file that will not open. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/console.h"

static void
a_save_never_replaces_a_newer_one_unasked(void **state)
{
	struct console *console = console_open_floor(20, 20, "0,0", "");

	(void)state;
	command(console, "write p.yaml");
	command(console, "waypoint 9,9 mine");
	run_script("-p p.yaml", "waypoint 5,5 theirs\nwrite p.yaml");
	press(console, "<C-w>");
	assert_contains(message(console), "write p-2.yaml keeps both");
	press(console, "qs");
	assert_false(console->planner.quitting);
	assert_lacks(read_text("p.yaml"), "mine");
	press(console, "<Esc>:write!<Enter>");
	assert_contains(read_text("p.yaml"), "mine");
	command(console, "waypoint 3,3");
	command(console, "write");
	console_close(console);
}

/* Leaves unsaved work with one waypoint, on a map and from a plan file of its own. */
static void
abandon(const char *name, time_t when)
{
	struct console *console;
	struct arena arena = {0};

	write_flat_plan(formatted("%s.txt", name), 9, 9);
	console = console_open_threaded(formatted("map: {file: %s.txt}", name));
	press(console, formatted(":write %s.yaml<Enter>:waypoint 1,1 %s<Enter>", name, name));
	console_close(console);
	require(utimensat(AT_FDCWD, recovery_list(&arena).at->path,
			  (struct timespec[]){{when, 0}, {when, 0}}, 0) == 0);
	arena_free(&arena);
}

static void
resumed_work_does_not_replace_a_plan_that_was_saved_since(void **state)
{
	(void)state;
	abandon("mine", 1000);
	run_script("--resume", "write");
	run_script("-p mine.yaml", "waypoint 5,5 theirs\nwrite");
	assert_script_refused("--resume", "write", 2, "has changed since it was read");
	assert_contains(read_text("mine.yaml"), "theirs");
}

static void
work_that_cannot_open_hides_none_that_is_older(void **state)
{
	struct outcome outcome;

	(void)state;
	abandon("first", 1000);
	abandon("second", 2000);
	assert_contains(output_of("--resume=list"), "2 waypoints on");
	assert_string_equal(text_at(run_script("--resume=2", "print plan"), "0.waypoints.1.name"),
			    "first");
	assert_refused(fellway("info --resume=3"), 2, "--resume=list");
	require(unlink("second.txt") == 0);
	outcome = run_fellway("run - --resume", "print plan");
	assert_contains(outcome.out, "first");
	assert_contains(outcome.err, "second.txt");
	assert_contains(output_of("--resume=list"), "second.txt");
}

static void
pasted_text_is_a_point_or_nothing(void **state)
{
	struct console *console = console_open_floor(20, 20, "0,0", "places: {old quarry: '7,8'}");

	(void)state;
	command(console, "waypoint 9,9 mine");
	planner_paste(&console->planner, "qd\n:quit!\n");
	assert_false(console->planner.quitting);
	planner_paste(&console->planner, " 12, 13\n");
	assert_true(cell_equal(console->planner.cursor, (struct cell){12, 13, 0}));
	planner_paste(&console->planner, "old quarry");
	assert_true(cell_equal(console->planner.cursor, (struct cell){7, 8, 0}));
	press(console, ":");
	planner_paste(&console->planner, "quit!\r\x1b");
	assert_string_equal(console->planner.prompt.line.at, "quit! ?");
	console_close(console);
}

/* As they come from a terminal that cannot mark a paste. */
static void
stray_letters_do_not_discard_work(void **state)
{
	struct console *console = console_open_floor(20, 20, "0,0", "");

	(void)state;
	command(console, "waypoint 9,9 mine");
	press(console, "qyquad");
	assert_false(console->planner.quitting);
	console_close(console);
}

static void
a_save_goes_through_a_link_to_a_file_not_yet_there(void **state)
{
	struct stat status;

	(void)state;
	write_flat_plan("m.txt", 9, 9);
	require(mkdir("kept", 0700) == 0 && symlink("kept/p.yaml", "link.yaml") == 0 &&
		symlink("loop.yaml", "loop.yaml") == 0);
	run_script("-m m.txt", "write link.yaml");
	assert_true(lstat("link.yaml", &status) == 0 && S_ISLNK(status.st_mode));
	assert_contains(read_text("kept/p.yaml"), "format: 1");
	assert_script_refused("-m m.txt", "write loop.yaml", 2, "not an ordinary file");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_save_never_replaces_a_newer_one_unasked),
		TEST(resumed_work_does_not_replace_a_plan_that_was_saved_since),
		TEST(work_that_cannot_open_hides_none_that_is_older),
		TEST(pasted_text_is_a_point_or_nothing),
		TEST(stray_letters_do_not_discard_work),
		TEST(a_save_goes_through_a_link_to_a_file_not_yet_there),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
