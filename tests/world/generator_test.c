/* Generated worlds, against figures from Blockbuster, whose formulas they follow. */
#include "cost/graph_parts.h"
#include "search/land.h"
#include "world/noise.h"

#define EXACT 1e-9

static void
random_numbers_are_those_of_mulberry32(void **state)
{
	static const uint32_t runs[][5] = {
		{1, 2693262067, 11749833, 2265367787, 4213581821},
		{UINT32_MAX, 3850105811, 813802916, 3073704848, 4054706436},
	};

	(void)state;
	for (size_t run = 0; run < COUNT_OF(runs); run++) {
		uint32_t seed = runs[run][0];

		for (size_t i = 1; i < COUNT_OF(runs[run]); i++)
			assert_int_equal(random_next(&seed), runs[run][i]);
	}
}

static void
noise_has_its_known_values(void **state)
{
	const struct noise_row point = {.x = 1.37, .y = -2.61, .count = 1};
	double value;

	(void)state;
	assert_int_equal(noise_hash(0, 0, 12), 3786426952);
	assert_int_equal(noise_hash(3, -2, 72), 3762793247);
	assert_int_equal(noise_hash(-7, 11, 1145), 486490536);
	noise_fractal(point, 12, 1, &value);
	assert_near(value, 0.58258421974688, EXACT);
	noise_fractal(point, 12, 4, &value);
	assert_near(value, 0.43767866913863, EXACT);
}

static void
a_row_of_noise_equals_its_points(void **state)
{
	static const double steps[] = {0.01, 0.37, 1, 2.6};
	double row[100], point;

	(void)state;
	for (size_t s = 0; s < COUNT_OF(steps); s++) {
		noise_fractal((struct noise_row){-3.2, steps[s], 0.7, COUNT_OF(row)}, 5, 6, row);
		for (size_t i = 0; i < COUNT_OF(row); i++) {
			noise_fractal((struct noise_row){-3.2 + steps[s] * (double)i, 0, 0.7, 1}, 5,
				      6, &point);
			assert_near(row[i], point, EXACT);
		}
	}
}

static void
each_biome_has_its_known_climate(void **state)
{
	/* Elevation, temperature, vegetation, nearness of water, bandits. */
	static const struct {
		struct vec at;
		struct climate climate;
	} known[] = {
		{{2, 2},
		 {BIOME_GRASSLAND, 672.59544890, 25.340379548, 0.45699501949, 0.39455952948,
		  0.076220575113, 0}},
		{{5, 2},
		 {BIOME_WOODLAND, 659.56582837, 25.201804881, 0.54604487374, 0.49040314657,
		  0.12752518372, 0}},
		{{47, 2},
		 {BIOME_MOUNTAINS, 2195.3385630, 0.79315477945, 0.17772391029, 0.72064311056,
		  0.057582237595, 0}},
		{{11, 8},
		 {BIOME_TOWN, 701.63978511, 24.602690776, 0.15492648568, 0.39261364422,
		  0.77020109096, 0}},
		{{5, 11},
		 {BIOME_SAVANNAH, 871.42254348, 23.284882641, 0.36432801943, 0.23861916083,
		  0.36824825824, 0}},
		{{44, 11},
		 {BIOME_WATER, 1284.4530614, 13.867208158, 0.11326610722, 0.67831900291,
		  0.24213078770, 0}},
	};
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){0}, "map.generate: {seed: 1, size: [5, 3]}");
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		const struct climate *expected = &known[i].climate;
		struct climate climate;

		generator_sample(land.source->generator, known[i].at, 0, 1, &climate);
		assert_int_equal(climate.biome, expected->biome);
		assert_near(climate.elevation, expected->elevation, EXACT);
		assert_near(climate.temperature, expected->temperature, EXACT);
		assert_near(climate.vegetation, expected->vegetation, EXACT);
		assert_near(climate.water_near, expected->water_near, EXACT);
		assert_near(climate.bandits, expected->bandits, EXACT);
	}
	land_release(&land);
}

static void
climates_have_their_known_risks(void **state)
{
	static const struct {
		struct climate climate;
		double risks[CHANNEL_COUNT];
	} known[] = {
		{{BIOME_SAVANNAH, 0, 35.5, 0.3, 0.2, 0.1, 0}, {0.47, 0, 0.85142857143, 0.9, 0.1}},
		{{BIOME_MOUNTAINS, 0, 1, 0.1, 0.35, 0, 0}, {0.09, 0.5, 0, 0.75, 0}},
		{{BIOME_TOWN, 0, 26, 0.2, 0.5, 0.85, 0}, {0.18, 0, 0.14285714286, 0.5, 1}},
		{{BIOME_WOODLAND, 0, 18, 0.6, 0.7, 0.3, 0}, {0.69, 0, 0, 0.3, 0.3}},
	};
	double risks[CHANNEL_COUNT];

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		climate_risks(&known[i].climate, risks);
		for (int channel = 0; channel < CHANNEL_COUNT; channel++)
			assert_near(risks[channel], known[i].risks[channel], EXACT);
	}
}

static void
a_hex_has_the_risks_of_its_seven_samples(void **state)
{
	static const double risks[] = {0.115347814, 0.435390915, 0, 0.649238367, 0.119183119};
	const struct cell hex = {4, 4, 0};
	const struct grid *grid;
	struct land land;
	struct vec centre;

	(void)state;
	land_flat(&land, (struct sketch){0},
		  "{map.generate.size: [100, 60], grid.shape: hex, cost.model: risk}");
	grid = &land.graph->grid;
	centre = georef_to_map(grid->georef, grid_centre(grid, hex));
	assert_near(centre.x, 24941.531629, EXACT);
	assert_near(centre.y, 14400, EXACT);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		assert_near(graph_risk(land.graph, i, lattice_node(&grid->lattice, hex)), risks[i],
			    1e-6);
	land_release(&land);
}

static void
a_window_of_a_world_holds_the_same_cells(void **state)
{
	static const char *const world =
		"map.generate: {size: [700, 20], ridges: 0.5, sea_level: 900m}";
	struct land whole, part;
	size_t sea = 0;

	(void)state;
	land_flat(&whole, (struct sketch){0}, world);
	land_begin(&part, 1);
	land_say(&part, "%s\nmap.window: [\"90,3\", \"650,9\"]", world);
	land_load(&part);
	for (struct cell cell = {0, 3, 0}; cell.y <= 9; cell.y++) {
		for (cell.x = 90; cell.x <= 650; cell.x++) {
			const struct raster *a = &whole.world->raster, *b = &part.world->raster;
			const node_id in_a = lattice_node(&a->lattice, cell);
			const node_id in_b = lattice_node(&b->lattice, cell);
			const float height = a->layers[LAYER_HEIGHT][in_a];

			assert_near(b->layers[LAYER_HEIGHT][in_b], height, 1e-6);
			assert_int_equal(b->surface[in_b], a->surface[in_a]);
			assert_true(height > 900 || surface_is_water(a->surface[in_a]));
			sea += height == 900;
		}
	}
	assert_in_range(sea, 100, 3000);
	land_release(&whole);
	land_release(&part);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_numbers_are_those_of_mulberry32),
		cmocka_unit_test(noise_has_its_known_values),
		cmocka_unit_test(a_row_of_noise_equals_its_points),
		cmocka_unit_test(each_biome_has_its_known_climate),
		cmocka_unit_test(climates_have_their_known_risks),
		cmocka_unit_test(a_hex_has_the_risks_of_its_seven_samples),
		cmocka_unit_test(a_window_of_a_world_holds_the_same_cells),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
