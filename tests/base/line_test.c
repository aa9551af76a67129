/* The cells along a line, and whether two lines meet. */
#include "base/line.h"
#include "base/random.h"
#include "support/support.h"

/* Halves of a cell, so that many lines run along edges and through corners. */
static struct vec
any_position(uint32_t *random)
{
	const int x = random_below(random, 17), y = random_below(random, 17);

	return (struct vec){x / 2.0 - 4, y / 2.0 - 4};
}

static bool
same_box(struct box a, struct box b)
{
	return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static void
pieces_cover_a_line_and_each_keeps_to_its_cell(void **state)
{
	uint32_t random = 1;

	(void)state;
	for (int trial = 0; trial < 3000; trial++) {
		const struct vec a = any_position(&random), b = any_position(&random);
		struct line_piece piece;
		double done = 0;

		for (struct line_walk walk = line_walk(a, b); line_next(&walk, &piece);) {
			assert_near(piece.from, done, 0);
			done = piece.to;
			assert_true(piece.to > piece.from);
			for (int tenth = 1; tenth < 10; tenth += 4)
				assert_true(same_box(cells_touching(piece.middle),
						     cells_touching(vec_between(
							     a, b,
							     piece.from + (piece.to - piece.from) *
										  tenth / 10))));
		}
		assert_near(done, 1, 0);
	}
}

static void
a_position_on_an_edge_touches_both_cells(void **state)
{
	(void)state;
	assert_true(same_box(cells_touching((struct vec){2.5, -0.5}), (struct box){2, -1, 3, 0}));
	assert_true(same_box(cells_touching((struct vec){2, 0.5}), (struct box){1, 0, 3, 1}));
	assert_true(same_box(cells_touching((struct vec){2 - 1e-9, 1}), (struct box){1, 0, 3, 2}));
}

static void
segments_that_only_touch_still_meet(void **state)
{
	const struct vec a = {0, 0}, b = {4, 0};

	(void)state;
	assert_true(segments_touch(a, b, (struct vec){2, -1}, (struct vec){2, 1}));
	assert_true(segments_touch(a, b, (struct vec){2, 0}, (struct vec){2, 1}));
	assert_true(segments_touch(a, b, b, (struct vec){6, 0}));
	assert_false(segments_touch(a, b, (struct vec){5, 0}, (struct vec){6, 0}));
	assert_false(segments_touch(a, b, (struct vec){2, 0.01}, (struct vec){2, 1}));
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pieces_cover_a_line_and_each_keeps_to_its_cell),
		cmocka_unit_test(a_position_on_an_edge_touches_both_cells),
		cmocka_unit_test(segments_that_only_touch_still_meet),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
