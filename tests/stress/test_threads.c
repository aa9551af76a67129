/* Work that is shared among threads gives what one thread does. make check-threads runs this. */
#include "base/random.h"
#include "stress/miniatures.h"
#include "support/support.h"

static void
add_points(struct text *text, uint32_t *seed, int count)
{
	while (count-- > 0) {
		const int x = random_below(seed, MINIATURE_SIDE);

		text_add(text, " %d,%d", x, random_below(seed, MINIATURE_ROWS));
	}
}

static void
compare_with_one_thread(const char *arguments, const char *input)
{
	for (int i = 0; i < MINIATURE_COUNT; i++) {
		struct arena arena = {0};
		const char *line = arena_format(&arena, "%s --snap -c %s -c miniature.yaml",
						arguments, miniature_write(i));
		struct outcome outcome = run_fellway(arena_format(&arena, "%s -j1", line), input);
		const char *alone = arena_text(&arena, outcome.out);

		assert_int_equal(outcome.status, 0);
		require(*alone != '\0');
		outcome = run_fellway(arena_format(&arena, "%s -j4", line), input);
		assert_int_equal(outcome.status, 0);
		assert_string_equal(outcome.out, alone);
		arena_free(&arena);
	}
}

static void
a_batch_is_the_same_on_any_number_of_threads(void **state)
{
	struct text queries = {0};
	uint32_t seed = 1;

	(void)state;
	for (int i = 0; i < 200; i++) {
		add_points(&queries, &seed, 2);
		text_add(&queries, "\n");
	}
	compare_with_one_thread("batch --cells -", queries.at);
	text_free(&queries);
}

static void
a_matrix_is_the_same_on_any_number_of_threads(void **state)
{
	struct text arguments = {0};
	uint32_t seed = 2;

	(void)state;
	text_add(&arguments, "matrix");
	add_points(&arguments, &seed, 10);
	compare_with_one_thread(arguments.at, NULL);
	text_free(&arguments);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_batch_is_the_same_on_any_number_of_threads),
		TEST(a_matrix_is_the_same_on_any_number_of_threads),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
