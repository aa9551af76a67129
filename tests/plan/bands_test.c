/* The rings round what can be reached, against counting the samples inside them. */
#include <stdlib.h>

#include "base/contour.h"
#include "base/random.h"
#include "support/support.h"

enum { SIDE = 14 };

static bool
ring_holds(const struct polygon *ring, struct vec at)
{
	bool inside = false;

	for (size_t i = 1; i < ring->count; i++) {
		const struct vec a = ring->at[i - 1], b = ring->at[i];

		inside ^= (a.y > at.y) != (b.y > at.y) &&
			  at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y);
	}
	return inside;
}

/* How many polygons hold a point: within the first ring, and in no hole. */
static int
polygons_holding(const contour_ring_array *rings, struct vec at)
{
	int count = 0;

	for (size_t polygon = 0; polygon < rings->count; polygon++) {
		int seen = 0;
		bool inside = false;

		EACH (ring, *rings)
			if (ring->polygon == polygon)
				inside = seen++ == 0 ? ring_holds(&ring->line, at)
						     : inside && !ring_holds(&ring->line, at);
		count += inside;
	}
	return count;
}

static void
each_sample_below_the_limit_is_in_one_polygon(void **state)
{
	(void)state;
	for (uint32_t trial = 1; trial <= 200; trial++) {
		contour_ring_array rings = {0};
		float values[SIDE][SIDE];
		uint32_t seed = trial;

		for (int y = 0; y < SIDE; y++)
			for (int x = 0; x < SIDE; x++)
				values[y][x] = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 ||
							       random_below(&seed, 6) == 0
						       ? NAN
						       : (float)random_below(&seed,
									     12 + (int)trial % 20);
		contour_enclose((struct samples){*values, SIDE, SIDE}, 10, &rings);
		for (int i = 0; i < SIDE * SIDE; i++)
			assert_int_equal(polygons_holding(&rings, cell_centre((struct cell){
									  i % SIDE, i / SIDE, 0})),
					 values[i / SIDE][i % SIDE] < 10);
		EACH (ring, rings)
			free(ring->line.at);
		free(rings.at);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(each_sample_below_the_limit_is_in_one_polygon),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
