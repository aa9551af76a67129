/* Allocations and writes that fail one at a time, and kills, leave the old plan or the new one. */
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "cli/cli.h"
#include "io/file.h"
#include "stress/mishap.h"
#include "support/support.h"

#define SAVE "run -p plan.yaml script"

enum { KILLS = 200 };

enum version { OLD, NEW };

/* plan.yaml, before and after SAVE. */
static struct text versions[2];

static int
enter_with_plan(void **state)
{
	struct error err;

	require(scratch_enter(state) == 0);
	mishap_arrange((struct mishap){.kind = MISHAP_NONE});
	write_plan("map.txt", "......../.####.../....#.~./====#.~./........");
	write_text("script", "origin 0,0\nwaypoint 7,4\nunit scout 0,2\nwrite plan.yaml\n");
	assert_int_equal(run_fellway("run -m map.txt script", NULL).status, 0);
	assert_ok(file_read_text("plan.yaml", SIZE_MAX, &versions[OLD], &err), err);
	write_text("script", "wall 5,0\nwaypoint 0,4\norder scout 7,0\nstep 2\nwrite\n");
	assert_int_equal(run_fellway(SAVE, NULL).status, 0);
	assert_ok(file_read_text("plan.yaml", SIZE_MAX, &versions[NEW], &err), err);
	assert_string_not_equal(versions[OLD].at, versions[NEW].at);
	return 0;
}

static int
leave_plan(void **state)
{
	text_free(&versions[OLD]);
	text_free(&versions[NEW]);
	return scratch_leave(state);
}

#define PLAN_TEST(function) cmocka_unit_test_setup_teardown(function, enter_with_plan, leave_plan)

/* Fails unless the plan is one or the other, whole. */
static enum version
saved_version(void)
{
	struct text text = {0};
	struct error err;
	enum version version;

	assert_ok(file_read_text("plan.yaml", SIZE_MAX, &text, &err), err);
	version = strcmp(text.at, versions[OLD].at) == 0 ? OLD : NEW;
	assert_string_equal(text.at, versions[version].at);
	text_free(&text);
	return version;
}

static struct outcome
run_with(struct mishap mishap, const char *arguments)
{
	write_text("plan.yaml", versions[OLD].at);
	mishap_arrange(mishap);
	return run_fellway(arguments, "0,0 7,4\n7,0 0,2\n0,4 3,2\n");
}

static void
check_no_drafts(void)
{
	glob_t found;

	require(glob(".fellway-*", 0, NULL, &found) == GLOB_NOMATCH);
	globfree(&found);
}

static void
fail_each_allocation(const char *arguments)
{
	for (int after = 0;; after++) {
		const struct outcome outcome = run_with((struct mishap){MISHAP_MEMORY, after, 0},
							arguments);

		saved_version();
		if (mishap_calls() <= after) {
			assert_int_equal(outcome.status, 0);
			require(after > 20);
			return;
		}
		assert_int_equal(outcome.status, 2);
		assert_contains(outcome.err, "out of memory");
	}
}

static void
any_allocation_may_fail_while_saving(void **state)
{
	(void)state;
	fail_each_allocation(SAVE);
	assert_int_equal(saved_version(), NEW);
}

static void
any_allocation_may_fail_among_threads(void **state)
{
	(void)state;
	fail_each_allocation("batch -m map.txt -j3 -");
}

static void
any_write_may_fail_while_saving(void **state)
{
	int after = 0, refusals = 0;

	(void)state;
	do {
		const struct outcome outcome = run_with((struct mishap){MISHAP_DISK, after, 0},
							SAVE);

		assert_int_equal(outcome.status, saved_version() == NEW ? 0 : 2);
		if (outcome.status != 0)
			assert_contains(outcome.err, "plan.yaml cannot be written: No space left");
		refusals += outcome.status != 0;
		check_no_drafts();
	} while (mishap_calls() > after++);
	/* At the least: making the draft, writing it, syncing it and renaming it. */
	require(refusals >= 4);
}

static void
a_file_may_stop_growing_at_any_size(void **state)
{
	/* The limit is on standard error too. */
	enum { ROOM_FOR_MESSAGE = 300 };

	(void)state;
	require(versions[NEW].count > ROOM_FOR_MESSAGE);
	for (int size = (int)versions[NEW].count - 1; size >= ROOM_FOR_MESSAGE; size -= 50) {
		const struct outcome outcome = run_with((struct mishap){MISHAP_FULL, size, 0},
							SAVE);

		assert_int_equal(outcome.status, 2);
		assert_contains(outcome.err, "plan.yaml cannot be written: File too large");
		assert_int_equal(saved_version(), OLD);
		check_no_drafts();
	}
}

static void
save_until_killed(struct mishap mishap)
{
	char line[] = "fellway " SAVE, *rest = line, *words[8];
	int count = 0, status = 0;
	pid_t child;

	while ((words[count] = text_take_word(&rest)) != NULL)
		count++;
	write_text("plan.yaml", versions[OLD].at);
	mishap_arrange(mishap);
	child = fork();
	if (child == 0)
		_exit(cli_main(count, words));
	require(child > 0 && waitpid(child, &status, 0) == child);
	require(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void
a_kill_while_saving_loses_nothing(void **state)
{
	uint32_t seed = 1;
	int calls, seen[2] = {0};

	(void)state;
	assert_int_equal(run_with((struct mishap){MISHAP_KILL, INT_MAX, 0}, SAVE).status, 0);
	calls = mishap_calls();
	for (int i = 0; i < KILLS; i++) {
		const int after = random_below(&seed, calls);

		save_until_killed((struct mishap){MISHAP_KILL, after, 1 + random_below(&seed, 50)});
		seen[saved_version()]++;
	}
	print_message("the old plan was left %d times, and the new %d\n", seen[OLD], seen[NEW]);
	require(seen[OLD] > 0 && seen[NEW] > 0);
	/* Nor does what the kills left lying about hinder the next save. */
	assert_int_equal(run_with((struct mishap){.kind = MISHAP_NONE}, SAVE).status, 0);
	assert_int_equal(saved_version(), NEW);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		PLAN_TEST(any_allocation_may_fail_while_saving),
		PLAN_TEST(any_allocation_may_fail_among_threads),
		PLAN_TEST(any_write_may_fail_while_saving),
		PLAN_TEST(a_file_may_stop_growing_at_any_size),
		PLAN_TEST(a_kill_while_saving_loses_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
