/* Patterns of tags, and the values that are quantities. */
#include "support/support.h"
#include "world/tags.h"

static bool
fits(const char *pattern)
{
	static const struct tag ferry[] = {{"route", "ferry"}, {"foot", "yes"}};

	return tags_match((struct tags){ferry, COUNT_OF(ferry)}, (word_list){&pattern, 1});
}

static void
a_pattern_needs_all_of_its_tags(void **state)
{
	(void)state;
	assert_true(fits("route=ferry"));
	assert_true(fits("route=ferry foot=*"));
	assert_false(fits("route=ferry bicycle=*"));
	assert_false(fits("route=fer"));
	assert_false(fits("rout=ferry"));
}

static void
durations_are_read_in_every_form(void **state)
{
	(void)state;
	assert_near(tag_duration("45"), 45 * MINUTE, 0);
	assert_near(tag_duration("1:30"), 90 * MINUTE, 0);
	assert_near(tag_duration("00:02:30"), 150, 0);
	assert_near(tag_duration("PT1H5M"), 65 * MINUTE, 0);
	assert_true(isnan(tag_duration("summer only")));
}

static void
a_speed_limit_is_the_lowest_that_is_given(void **state)
{
	const speed_list no_words = {0};

	(void)state;
	assert_near(tag_speed("36", no_words), 10, 1e-9);
	assert_near(tag_speed("30 mph", no_words), 13.4112, 1e-9);
	assert_near(tag_speed("72;36", no_words), 10, 1e-9);
	assert_near(tag_speed("none", no_words), INFINITY, 0);
	assert_near(tag_speed("0", no_words), INFINITY, 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pattern_needs_all_of_its_tags),
		cmocka_unit_test(durations_are_read_in_every_form),
		cmocka_unit_test(a_speed_limit_is_the_lowest_that_is_given),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
