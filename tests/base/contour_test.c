/* Marching squares, against shapes whose contours are known. */
#include <stdlib.h>

#include "base/contour.h"
#include "base/random.h"
#include "support/support.h"

enum { SIDE = 40 };

struct found {
	const float *values;
	int lines, crossings;
	double level;
};

/* Every point lies between two samples, where they blend to the level. */
static void
check_line(void *context, double level, const struct polygon *line)
{
	struct found *found = context;

	assert_true(level >= found->level);
	found->level = level;
	found->lines++;
	found->crossings += (int)line->count - (vec_distance(line->at[0], ARRAY_LAST(*line)) == 0);
	EACH (at, *line) {
		const int x = int_floor(at->x - 0.5), y = int_floor(at->y - 0.5);
		const double across = at->x - 0.5 - x, down = at->y - 0.5 - y;
		const float *near = &found->values[y * SIDE + x];

		assert_true(across == 0 || down == 0);
		assert_true(
			fabs(*near +
			     (across + down) * (near[(across > 0) + (down > 0) * SIDE] - *near) -
			     level) < 1e-4);
		assert_true(at == line->at || vec_distance(at[-1], *at) < 1.5);
	}
}

static int
levels_between(float a, float b)
{
	return abs(int_floor(a) - int_floor(b));
}

static void
a_cone_has_one_ring_at_each_level(void **state)
{
	float values[SIDE * SIDE];
	struct found found = {values, .level = -INFINITY};

	(void)state;
	for (int i = 0; i < SIDE * SIDE; i++)
		values[i] = (float)fmin(hypot(i % SIDE - 19.3, floor((double)i / SIDE) - 19.6), 17);
	contours_trace((struct samples){values, SIDE, SIDE}, 5, check_line, &found);
	assert_int_equal(found.lines, 3);
	assert_near(found.level, 15, 0);
}

static void
noise_is_crossed_once_at_every_edge_that_spans_a_level(void **state)
{
	uint32_t seed = 3;

	(void)state;
	for (int round = 0; round < 20; round++) {
		float values[SIDE * SIDE];
		struct found found = {values, .level = -INFINITY};
		int crossings = 0;

		for (int i = 0; i < SIDE * SIDE; i++)
			values[i] = (float)(random_below(&seed, 4000) - 2000) / 1000 + 0.0005F;
		for (int i = 0; i < SIDE * SIDE; i++)
			crossings += (i % SIDE > 0 ? levels_between(values[i], values[i - 1]) : 0) +
				     (i >= SIDE ? levels_between(values[i], values[i - SIDE]) : 0);
		contours_trace((struct samples){values, SIDE, SIDE}, 1, check_line, &found);
		assert_int_equal(found.crossings, crossings);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_cone_has_one_ring_at_each_level),
		cmocka_unit_test(noise_is_crossed_once_at_every_edge_that_spans_a_level),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
