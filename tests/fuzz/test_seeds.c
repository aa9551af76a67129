/* Replays seeds/, which holds the fuzzers' first inputs and all that once found a fault. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/targets.h"

static void
replay(const struct fuzz_target *target, const char *path)
{
	FILE *file = fopen(path, "rb");
	char bytes[1 << 14];
	size_t count;

	require(file != NULL);
	count = fread(bytes, 1, sizeof(bytes), file);
	require(feof(file) && fclose(file) == 0);
	print_message("%s\n", path);
	fuzz_run(target, bytes, count);
}

static void
seeds_find_no_fault(void **state)
{
	const struct fuzz_target *target = *state;
	const char *source = getenv("SOURCE_DIR");
	struct text pattern = {0};
	glob_t found;

	text_add(&pattern, "%s/tests/fuzz/seeds/%s/*", source != NULL ? source : ".", target->name);
	require(glob(pattern.at, 0, NULL, &found) == 0);
	for (size_t i = 0; i < found.gl_pathc; i++)
		replay(target, found.gl_pathv[i]);
	globfree(&found);
	text_free(&pattern);
}

int
main(void)
{
	int failed = 0;

	for (const struct fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
		const struct CMUnitTest tests[] = {
			{target->name, seeds_find_no_fault, .initial_state = (void *)target},
		};

		failed += cmocka_run_group_tests(tests, NULL, NULL);
	}
	return failed;
}
