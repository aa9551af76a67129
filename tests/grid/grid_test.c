/* Laying squares and hexes over a map, and the shares of them that zones cover. */
#include <stdlib.h>

#include "cost/graph_parts.h"
#include "grid/coverage.h"
#include "search/land.h"

/* A window on a plain map, under full squares, coarse squares or hexes. */
static void
load_grid(struct land *land, uint32_t seed, const char *yaml)
{
	land_begin(land, seed);
	land_draw(land,
		  (struct sketch){.width = 50, .height = 37, .sides = {10, 10 + seed % 2 * 3}});
	if (seed % 4 == 1)
		land->drawn.georef.transform[5] *= -1;
	if (seed % 3 != 2)
		land_say_coarse(land, seed % 3);
	land_say(land, "map.window: [\"%u,%u\", \"49,36\"]\n%s", seed % 5, seed % 7, yaml);
	land_load(land);
}

static void
every_cell_lies_in_the_outline_of_its_block(void **state)
{
	struct polygon outline = {0};
	node_id row[50];
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(36); seed++) {
		const struct grid *grid;

		load_grid(&land, seed, "");
		grid = &land.graph->grid;
		for (struct cell cell = {0, grid->extent.y0, 0}; cell.y < grid->extent.y1;
		     cell.y++) {
			grid_row_blocks(grid, cell.y, 0, row);
			for (cell.x = grid->extent.x0; cell.x < grid->extent.x1; cell.x++) {
				const struct cell block = grid_block(grid, cell_centre(cell), 0);
				const struct box square = box_spanning(cell, cell);

				assert_true(lattice_holds(&grid->lattice, block));
				assert_int_equal(row[cell.x - grid->extent.x0],
						 lattice_node(&grid->lattice, block));
				/* At the rim, a hex also takes the ground of those left out. */
				if (grid->shape == GRID_HEX &&
				    !box_covers(grid->extent, box_grow(square, 6)))
					continue;
				grid_outline(grid, block, &outline);
				assert_true(box_covers(polygon_bounds(&outline), square));
				assert_true(box_holds(grid_blocks_over(grid, square), block.x,
						      block.y));
			}
		}
		land_release(&land);
	}
	free(outline.at);
}

static void
the_standard_world_has_its_known_hexes(void **state)
{
	static const struct {
		const char *yaml;
		size_t count;
	} known[] = {{"grid: {shape: hex, hex_radius: 2.4km}", 113},
		     {"grid: {shape: hex, hex_radius: 1.2km}", 417},
		     {"grid: {shape: hex, hex_radius: 0.6km}", 1649}};
	struct land land;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		const struct grid *grid;
		size_t count = 0;

		land_flat(&land, (struct sketch){.width = 250, .height = 150, .sides = {200, 200}},
			  known[i].yaml);
		grid = &land.graph->grid;
		for (node_id node = 0; node < grid->lattice.count; node++)
			count += graph_block_is_open(land.graph, node);
		assert_int_equal(count, known[i].count);
		for (int dir = DIR_N; dir < DIR_SE; dir++)
			assert_near(grid->shortest[dir], sqrt(3) * grid->radius, 1e-6);
		land_release(&land);
	}
}

static void
hexes_that_do_not_suit_the_map_are_refused(void **state)
{
	static const double radii[] = {0.5, 100};
	const struct georef georef = georef_plain(100, 100, (struct vec){1, 1});
	const struct lattice cells = lattice_over((struct box){0, 0, 100, 100}, 1);
	struct grid_settings settings = {.shape = GRID_HEX};
	struct error err;
	struct grid grid;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(radii); i++) {
		settings.hex_radius.quantity.value = radii[i];
		assert_int_equal(grid_init(&grid, &georef, &cells, &settings, &err), -1);
		assert_contains(err.text, "between 1 m and 58 m");
	}
}

static void
check_shares(const struct grid *grid, const struct zone *zone)
{
	const struct coverage coverage = coverage_of(grid, zone, grid->lattice.box);
	const struct box blocks = grid->lattice.box;
	struct polygon outline = {0};

	for (struct cell block = {0, blocks.y0, 0}; block.y < blocks.y1; block.y++) {
		for (block.x = blocks.x0; block.x < blocks.x1; block.x++) {
			double area = 0;

			grid_outline(grid, block, &outline);
			EACH (ring, zone->rings)
				area += (ring->hole ? -1 : 1) *
					polygon_overlap(&ring->polygon, &outline);
			assert_true(fabs(coverage_at(&coverage, block) -
					 area / polygon_area(&outline)) < 2 * COVERAGE_TRACE);
		}
	}
	free(outline.at);
	free(coverage.shares);
}

static void
coverage_equals_the_overlap_of_each_block(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(24); seed++) {
		struct zone *zones, holed;
		struct ring rings[2];

		load_grid(&land, seed,
			  "zones:\n- {rectangle: [\"3,2\", \"45,30\"], block: true}\n"
			  "- {circle: {centre: \"20,15\", radius: 90m}, block: true}\n"
			  "- {polygon: [\"-9,-4\", \"70,9\", \"20,14\", \"33,60\"], block: true}");
		zones = land.world->features.zones.at;
		EACH (zone, land.world->features.zones)
			check_shares(&land.graph->grid, zone);
		rings[0] = zones[0].rings.at[0];
		rings[1] = (struct ring){zones[1].rings.at[0].polygon, true};
		holed = (struct zone){.rings = {rings, 2, 2}, .bounds = zones[0].bounds};
		check_shares(&land.graph->grid, &holed);
		assert_true(zone_touches(&zones[0], (struct cell){45, 30, 0}));
		assert_false(zone_touches(&zones[0], (struct cell){46, 30, 0}));
		assert_near(polygon_area(&rings[1].polygon) *
				    pow(georef_cell_size(land.world->georef), 2),
			    M_PI * 90 * 90, 1e-3);
		land_release(&land);
	}
}

static void
a_hex_is_covered_by_its_known_share(void **state)
{
	struct coverage coverage;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 50, .height = 30, .sides = {1000, 1000}},
		  "grid.shape: hex\n"
		  "zones: [{rectangle: [\"xy:0,-5000\", \"xy:5000,1000\"], block: true}]");
	coverage = coverage_of(&land.graph->grid, land.world->features.zones.at,
			       land.graph->grid.lattice.box);
	assert_near(coverage_at(&coverage, (struct cell){0, 0, 0}), 0.38888889, 1e-6);
	assert_near(coverage_at(&coverage, (struct cell){0, 0, 1}), 0, 0);
	free(coverage.shares);
	land_release(&land);
}

static void
check_disc(const struct grid *grid, struct disc disc)
{
	const struct box blocks = grid->lattice.box, bounds = grid_disc_bounds(grid, disc);

	for (struct cell block = {0, blocks.y0, 0}; block.y < blocks.y1; block.y++) {
		const struct box row = grid_disc_row(grid, disc, block.y);

		for (block.x = blocks.x0; block.x < blocks.x1; block.x++) {
			const bool inside = disc_holds(disc, grid->georef,
						       grid_centre(grid, block));

			assert_int_equal(box_holds(row, block.x, block.y), inside);
			assert_true(!inside || box_holds(bounds, block.x, block.y));
		}
	}
}

static void
the_rows_of_a_disc_hold_just_the_centres_within_it(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(36); seed++) {
		load_grid(&land, seed, "");
		for (int radius = 10; radius < 400; radius += 40)
			check_disc(&land.graph->grid,
				   (struct disc){cell_centre(land_any_cell(&land)), radius});
		land_release(&land);
	}
}

/* Degrees of longitude, sheared cells, and a scale that changes from side to side. */
static struct metric
warped_metric(int kind, struct vec share)
{
	const double scale = 1 + 0.3 * share.x;

	if (kind == 0)
		return metric_of((struct vec){100 * cos(RADIANS(88 - 30 * share.y)), 0},
				 (struct vec){0, 100});
	if (kind == 1)
		return metric_of((struct vec){100, 0}, (struct vec){40, 80});
	return metric_of((struct vec){100 * scale, 0}, (struct vec){0, 100 * scale});
}

static void
discs_are_true_where_the_scale_varies(void **state)
{
	static struct metric samples[GEOREF_SAMPLES * GEOREF_SAMPLES];
	const struct lattice cells = lattice_over((struct box){0, 0, 90, 60}, 1);
	struct georef georef = georef_plain(90, 60, (struct vec){100, 100});
	uint32_t random = 1;
	struct error err;
	struct grid grid;

	(void)state;
	georef.samples = samples;
	for (int kind = 0; kind < 3; kind++) {
		for (int i = 0; i < GEOREF_SAMPLES * GEOREF_SAMPLES; i++) {
			const div_t at = div(i, GEOREF_SAMPLES);

			samples[i] = warped_metric(kind, vec_scale((struct vec){at.rem, at.quot},
								   1.0 / (GEOREF_SAMPLES - 1)));
		}
		georef.middle = warped_metric(kind, (struct vec){0.5, 0.5});
		georef.varies_by_column = kind == 2;
		assert_ok(grid_init(&grid, &georef, &cells, &(struct grid_settings){0}, &err), err);
		for (int radius = 150; radius < 4000; radius += 100) {
			const int x = random_below(&random, 90), y = random_below(&random, 60);

			check_disc(&grid, (struct disc){{x + 0.5, y + 0.5}, radius});
		}
		grid_release(&grid);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_cell_lies_in_the_outline_of_its_block),
		cmocka_unit_test(the_standard_world_has_its_known_hexes),
		cmocka_unit_test(hexes_that_do_not_suit_the_map_are_refused),
		cmocka_unit_test(coverage_equals_the_overlap_of_each_block),
		cmocka_unit_test(a_hex_is_covered_by_its_known_share),
		cmocka_unit_test(the_rows_of_a_disc_hold_just_the_centres_within_it),
		cmocka_unit_test(discs_are_true_where_the_scale_varies),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
