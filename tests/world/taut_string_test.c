/* Heights along a line: the least ascent that its gates allow. */
#include "search/land.h"
#include "world/taut_string.h"

enum { GATES = 40 };

/* Keeping level until a gate forces a change moves up and down the least. */
static double
least_variation(const struct gate *gates)
{
	double height = gates[0].low, sum = 0;

	for (int i = 1; i < GATES; i++) {
		const double next = clamp(height, gates[i].low, gates[i].high);

		sum += fabs(next - height);
		height = next;
	}
	return sum;
}

static void
a_string_passes_every_gate_with_the_least_ascent(void **state)
{
	(void)state;
	for (uint32_t seed = 1; seed < trials(300); seed++) {
		struct gate gates[GATES];
		float heights[GATES] = {0};
		double distance = 0, ground = 0, variation = 0;
		uint32_t random = seed;

		for (int i = 0; i < GATES; i++) {
			const double give = i % (GATES - 1) == 0 ? 0
					    : random_below(&random, 8) == 0
						    ? INFINITY
						    : random_between(&random, 0, 6);

			gates[i] = (struct gate){distance, (float)(ground - give),
						 (float)(ground + give)};
			distance += random_between(&random, 1, 30);
			ground += random_between(&random, -5, 6);
		}
		taut_string(gates, GATES, heights);
		for (int i = 1; i < GATES; i++) {
			assert_true(heights[i] > gates[i].low - 1e-3 &&
				    heights[i] < gates[i].high + 1e-3);
			variation += fabsf(heights[i] - heights[i - 1]);
		}
		assert_near(variation, least_variation(gates), 1e-4);
	}
}

/* Along a road of 300 cells of 30 m, over a slope of some gradient with 3 m of noise either way. */
static double
ascent_of_road(uint32_t seed, double gradient)
{
	struct land land;
	double ascent = 0;

	land_begin(&land, seed);
	land_draw(&land,
		  (struct sketch){.width = 300, .height = 9, .sides = {30, 30}, .roughness = 1});
	for (int i = 0; i < 300 * 9; i++)
		land.layers[LAYER_HEIGHT][i] =
			(float)(30 * (i % 300) * gradient + land_between(&land, -3, 3));
	land_say(&land, "roads.lines: [{points: [\"0,4\", \"299,4\"]}]");
	land_load(&land);
	EACH (edge, land.world->roads.edges)
		ascent += fmaxf(0, land.world->roads.nodes.at[edge->b].height -
					   land.world->roads.nodes.at[edge->a].height);
	land_release(&land);
	return ascent;
}

/* Summed cell by cell, the noise alone would come to 300 m. */
static void
noise_along_a_road_is_not_ascent(void **state)
{
	(void)state;
	for (uint32_t seed = 1; seed < trials(6); seed++) {
		assert_true(ascent_of_road(seed, 0) < 15);
		assert_near(ascent_of_road(seed, 0.05), 299 * 30 * 0.05, 0.02);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_string_passes_every_gate_with_the_least_ascent),
		cmocka_unit_test(noise_along_a_road_is_not_ascent),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
