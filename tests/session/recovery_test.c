/* Unsaved work, with several planners at once. */
#include <fcntl.h>
#include <sys/stat.h>

#include "session/recovery.h"
#include "support/drive.h"

static void
save(struct recovery *recovery, struct arena *arena, const char *work, time_t when)
{
	const struct text text = {arena_text(arena, work), strlen(work), 0};
	struct error err;

	assert_ok(recovery_save(recovery, arena, &text, &err), err);
	require(utimensat(AT_FDCWD, recovery->path, (struct timespec[]){{when, 0}, {when, 0}}, 0) ==
		0);
}

static const char *
found(struct arena *arena)
{
	const kept_work_list kept = recovery_list(arena);

	return kept.count > 0 ? read_text(kept.at->path) : "nothing";
}

static void
only_work_that_was_left_behind_is_offered_newest_first(void **state)
{
	struct recovery one = {0}, other = {0}, heir = {0};
	struct arena arena = {0};
	struct error err;

	(void)state;
	save(&one, &arena, "older", 1000);
	save(&other, &arena, "newer", 2000);
	assert_contains(one.path, "/.local/state/fellway/");
	assert_string_equal(found(&arena), "nothing");
	recovery_close(&one, true);
	assert_string_equal(found(&arena), "older");
	recovery_close(&other, true);
	assert_string_equal(found(&arena), "newer");
	assert_ok(recovery_adopt(&heir, &arena, recovery_list(&arena).at->path, &err), err);
	assert_int_equal(recovery_adopt(&one, &arena, heir.path, &err), -1);
	recovery_close(&heir, false);
	assert_string_equal(found(&arena), "older");
	arena_free(&arena);
}

static void
with_nothing_to_resume_it_says_so(void **state)
{
	(void)state;
	assert_refused(fellway("info --resume"), 2, "no unsaved work");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(only_work_that_was_left_behind_is_offered_newest_first),
		TEST(with_nothing_to_resume_it_says_so),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
