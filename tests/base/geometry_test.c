/* Plane geometry, and arithmetic on eight lanes. */
#include "base/geometry.h"
#include "base/lanes.h"
#include "support/support.h"

static void
whole_numbers_are_defined_for_any_position(void **state)
{
	(void)state;
	assert_int_equal(int_floor(-0.5), -1);
	assert_int_equal(int_floor(-2), -2);
	assert_int_equal(int_floor(INFINITY), 1000000000);
	assert_int_equal(int_floor(NAN), -1000000000);
}

static void
an_empty_box_adds_nothing_to_a_union(void **state)
{
	const struct box a = box_spanning((struct cell){4, 1, 0}, (struct cell){2, 3, 0});
	const struct box none = box_overlap(a, (struct box){5, 0, 9, 9});

	(void)state;
	assert_near(box_area(a), 9, 0);
	assert_true(box_is_empty(none));
	assert_near(box_area(box_union(none, a)), 9, 0);
	assert_true(box_covers(box_grow(a, 1), a));
	assert_false(box_covers(a, box_grow(a, 1)));
}

static void
segments_cross_at_one_point_or_not_at_all(void **state)
{
	const struct vec a = {0, 0}, b = {4, 0};
	double ours = 0, theirs = 0;

	(void)state;
	assert_true(segments_cross(a, b, (struct vec){1, -3}, (struct vec){1, 0}, &ours, &theirs));
	assert_near(ours, 0.25, 1e-12);
	assert_near(theirs, 1, 1e-12);
	assert_false(segments_cross(a, b, (struct vec){5, -1}, (struct vec){5, 1}, &ours, &theirs));
	assert_false(segments_cross(a, b, a, b, &ours, &theirs));
	assert_near(segment_nearest(a, b, (struct vec){3, 9}), 0.75, 0);
	assert_near(segment_nearest(a, b, (struct vec){9, 9}), 1, 0);
	assert_near(segment_nearest(a, a, b), 0, 0);
}

static void
a_concave_shape_overlaps_by_its_area_wound_either_way(void **state)
{
	struct vec horseshoe[] = {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
	struct vec bands[][4] = {{{0.5, 2}, {9, 2}, {9, 9}, {0.5, 9}},
				 {{0.5, 9}, {9, 9}, {9, 2}, {0.5, 2}}};
	const struct polygon shape = {horseshoe, COUNT_OF(horseshoe), 0};

	(void)state;
	assert_near(polygon_area(&shape), 7, 0);
	for (size_t i = 0; i < COUNT_OF(bands); i++)
		assert_near(polygon_overlap(&shape, &(struct polygon){bands[i], 4, 0}), 1.5, 1e-12);
}

static void
exp_and_atan_are_as_close_as_floats_allow(void **state)
{
	(void)state;
	for (int i = 0; i <= 80000; i++) {
		const float x = (float)i / 1000, tangent = (float)pow(10, i / 8000.0 - 5);

		assert_near(lanes_exp(lanes_of(x))[0], exp(x), 3e-7);
		assert_near(lanes_atan_degrees(lanes_of(tangent))[7], DEGREES(atan(tangent)), 5e-7);
	}
	assert_near(lanes_atan_degrees(lanes_of(0))[0], 0, 0);
	assert_near(lanes_atan_degrees(lanes_of(INFINITY))[0], 90, 0);
}

static void
times_wrap_exactly_on_any_day(void **state)
{
	static const int seconds[] = {0, 1, HOUR, DAY - 1};

	(void)state;
	for (int day = -30; day < 190; day++)
		for (size_t i = 0; i < COUNT_OF(seconds); i++)
			assert_near(lanes_wrap(lanes_of((float)(day * DAY + seconds[i])), DAY)[0],
				    seconds[i], 0);
}

static void
directions_run_in_reading_order(void **state)
{
	static const float cells[] = {0, 1, 2, -1, 3, 9, 4, -1, 5, 6, 7};
	const lanes around = lanes_around(cells + 5, 4);
	float stored[LANE_COUNT] = {0};

	(void)state;
	for (int i = 0; i < LANE_COUNT; i++)
		assert_near(around[i], i, 0);
	assert_int_equal(lanes_bits(around > 4), 0xe0);
	assert_near(lanes_most(around), 7, 0);
	assert_near(lanes_clamp(lanes_of(NAN), 2, 3)[0], 2, 0);
	lanes_store(stored, around, 3);
	assert_near(stored[2] + stored[3], 2, 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(whole_numbers_are_defined_for_any_position),
		cmocka_unit_test(an_empty_box_adds_nothing_to_a_union),
		cmocka_unit_test(segments_cross_at_one_point_or_not_at_all),
		cmocka_unit_test(a_concave_shape_overlaps_by_its_area_wound_either_way),
		cmocka_unit_test(exp_and_atan_are_as_close_as_floats_allow),
		cmocka_unit_test(times_wrap_exactly_on_any_day),
		cmocka_unit_test(directions_run_in_reading_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
