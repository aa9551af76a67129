/* The scan-line fill, against a test of each cell by itself. */
#include <stdlib.h>

#include "base/line.h"
#include "search/land.h"
#include "world/cell_set.h"

enum { CORNERS = 6, SIDE = 14 };

/* By the even-odd rule. */
static bool
encloses(const struct vec *ring, struct vec at)
{
	bool inside = false;

	for (int i = 0; i < CORNERS; i++) {
		const struct vec a = ring[i], b = ring[(i + 1) % CORNERS];

		inside ^= (a.y < at.y) != (b.y < at.y) &&
			  a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y) < at.x;
	}
	return inside;
}

static bool
passes_through(const struct vec *ring, int x, int y)
{
	for (int i = 0; i < CORNERS; i++) {
		struct vec a = ring[i], b = ring[(i + 1) % CORNERS];

		if (segment_clip((struct box){x, y, x + 1, y + 1}, &a, &b))
			return true;
	}
	return false;
}

static void
add_ring(struct outline *outline, uint32_t *random, struct vec *ring, bool touching)
{
	for (int i = 0; i < CORNERS; i++) {
		/* So placed that no edge can merely graze a cell. */
		ring[i].x = random_below(random, 4 * SIDE + 24) / 4.0 - 2.9;
		ring[i].y = random_below(random, 4 * SIDE + 24) / 4.0 - 2.963;
	}
	for (int i = 0; i < CORNERS; i++)
		outline_add_edge(outline, ring[i], ring[(i + 1) % CORNERS], touching);
	outline_fill(outline, false);
}

static void
a_set_holds_the_cells_of_any_polygon(void **state)
{
	(void)state;
	for (uint32_t seed = 1; seed < trials(200); seed++) {
		struct outline outline = {.within = {0, 0, SIDE, SIDE}};
		const bool touching = seed % 2 == 0;
		struct vec ring[CORNERS];
		uint32_t random = seed;
		struct cell_set set;

		add_ring(&outline, &random, ring, touching);
		set = outline_finish(&outline);
		for (int y = 0; y < SIDE; y++)
			for (int x = 0; x < SIDE; x++)
				assert_int_equal(cell_set_holds(&set, x, y),
						 encloses(ring, (struct vec){x + 0.5, y + 0.5}) ||
							 (touching && passes_through(ring, x, y)));
		assert_false(cell_set_holds(&set, -1, 3) || cell_set_holds(&set, 3, SIDE));
		free(set.runs.at);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_set_holds_the_cells_of_any_polygon),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
