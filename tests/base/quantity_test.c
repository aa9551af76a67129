/* Numbers with units, times and dates, to and from text. */
#include "base/quantity.h"
#include "support/support.h"

static void
quantities_are_read_in_any_unit_and_written_to_be_read_back(void **state)
{
	static const struct {
		const char *text;
		enum dimension dimension;
		double value;
	} known[] = {
		{"20%", DIMENSION_NONE, 0.2},
		{"\u22121.5e2", DIMENSION_NONE, -150},
		{"4294967295", DIMENSION_NONE, 4294967295},
		{"2.4km", DIMENSION_LENGTH, 2400},
		{" 2.4\u00a0KM ", DIMENSION_LENGTH, 2400},
		{"100ft", DIMENSION_LENGTH, 30.48},
		{"3mi", DIMENSION_REACH, 4828.032},
		{"2nmi", DIMENSION_LENGTH, 3704},
		{"0", DIMENSION_LENGTH, 0},
		{"20cells", DIMENSION_REACH, 20},
		{"-3", DIMENSION_HEIGHT, -3},
		{"45°", DIMENSION_ANGLE, 45},
		{"18km/h", DIMENSION_SPEED, 5},
		{"12min/km", DIMENSION_SPEED, 1000 / 720.0},
		{"1s", DIMENSION_DURATION, 1},
		{"90min", DIMENSION_DURATION, 5400},
		{"-2d", DIMENSION_DURATION, -2 * DAY},
		{"8:05", DIMENSION_TIME, 8 * HOUR + 5 * MINUTE},
		{"23:59:45", DIMENSION_TIME, DAY - 15},
		{"24:00", DIMENSION_TIME, DAY},
		{"+999d 06:00", DIMENSION_TIME, 999 * DAY + 6 * HOUR},
	};
	struct quantity read, again;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		const enum dimension dimension = known[i].dimension;

		assert_ok(quantity_parse(known[i].text, dimension, &read, &err), err);
		assert_near(read.value, known[i].value, 1e-12);
		assert_int_equal(read.in_cells, text_ends(known[i].text, "cells"));
		assert_ok(quantity_parse(quantity_label(read, dimension).text, dimension, &again,
					 &err),
			  err);
		assert_near(again.value, read.value, 1e-9);
		assert_int_equal(again.in_cells, read.in_cells);
	}
}

static void
what_is_not_a_quantity_is_refused_with_an_example(void **state)
{
	static const struct {
		const char *text;
		enum dimension dimension;
		const char *advice;
	} refused[] = {
		{"", DIMENSION_NONE, "a number"},
		{"nan", DIMENSION_NONE, "a number"},
		{"inf", DIMENSION_NONE, "a number"},
		{"0x10", DIMENSION_NONE, "a number"},
		{"1e999", DIMENSION_NONE, "a number"},
		{"\u2212-5", DIMENSION_NONE, "a number"},
		{"30", DIMENSION_LENGTH, "30m"},
		{"5min", DIMENSION_LENGTH, "a length"},
		{"20cells", DIMENSION_LENGTH, "a length"},
		{"1e308km", DIMENSION_LENGTH, "a length"},
		{"2,4km", DIMENSION_LENGTH, "write decimals with a point"},
		{"0min/km", DIMENSION_SPEED, "a speed"},
		{"8", DIMENSION_TIME, "08:00"},
		{"08:", DIMENSION_TIME, "a time"},
		{"08:60", DIMENSION_TIME, "a time"},
		{"24:01", DIMENSION_TIME, "a time"},
		{"+1 08:00", DIMENSION_TIME, "a time"},
		{"8:00pm", DIMENSION_TIME, "a time"},
	};
	struct quantity quantity;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(refused); i++) {
		if (quantity_parse(refused[i].text, refused[i].dimension, &quantity, &err) == 0)
			fail_at(__FILE__, __LINE__, "\"%s\" was taken", refused[i].text);
		assert_contains(err.text, refused[i].advice);
	}
}

static void
only_days_that_exist_are_dates(void **state)
{
	static const char *const refused[] = {"2027-02-29", "2027-13-01", "27-06-30", "2027-06-30x",
					      ""};
	struct error err;
	double midnight;

	(void)state;
	assert_ok(date_parse("2028-02-29", &midnight, &err), err);
	assert_near(midnight, 1835395200, 0);
	for (size_t i = 0; i < COUNT_OF(refused); i++)
		assert_int_equal(date_parse(refused[i], &midnight, &err), -1);
}

static void
labels_round_without_spilling_into_the_next_unit(void **state)
{
	(void)state;
	assert_string_equal(label_length(1.414).text, "1.4 m");
	assert_string_equal(label_length(999.4).text, "999 m");
	assert_string_equal(label_length(999.6).text, "1.0 km");
	assert_string_equal(label_length(99960).text, "100 km");
	assert_string_equal(label_duration(100).text, "100s");
	assert_string_equal(label_duration(42 * MINUTE).text, "42min");
	assert_string_equal(label_duration(HOUR - 10).text, "1:00");
	assert_string_equal(label_duration(30 * HOUR + 5 * MINUTE).text, "30:05");
	assert_string_equal(label_time(8 * HOUR - 1).text, "08:00");
	assert_string_equal(label_time(DAY - 1).text, "+1d 00:00");
	assert_string_equal(label_number(7421.6).text, "7422");
	assert_string_equal(label_number(0.12345).text, "0.123");
	assert_string_equal(label_bytes(1.24e9).text, "1.2 GB");
	assert_near(round_down_neatly(1000), 1000, 0);
	assert_near(round_down_neatly(4999), 2000, 0);
	assert_near(round_down_neatly(0.07), 0.05, 1e-12);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(quantities_are_read_in_any_unit_and_written_to_be_read_back),
		cmocka_unit_test(what_is_not_a_quantity_is_refused_with_an_example),
		cmocka_unit_test(only_days_that_exist_are_dates),
		cmocka_unit_test(labels_round_without_spilling_into_the_next_unit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
