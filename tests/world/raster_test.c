/* What is read from heights: slopes, the sea, lakes, and the relief at every scale. */
#include "search/land.h"
#include "world/pyramid.h"
#include "world/waters.h"

static void
paint(struct raster *raster, struct box box, float height)
{
	for (struct cell cell = {0, box.y0, 0}; cell.y < box.y1; cell.y++) {
		for (cell.x = box.x0; cell.x < box.x1; cell.x++) {
			const node_id node = lattice_node(&raster->lattice, cell);

			raster_add_layer(raster, LAYER_HEIGHT)[node] = height;
			raster->surface[node] = (uint8_t)(isnan(height) ? SURFACE_VOID
									: SURFACE_GROUND);
		}
	}
}

/* A plane, from 100 m at 0,0, that rises so far from each cell to the next. */
static void
tilt(struct raster *raster, struct vec rise)
{
	raster_init(raster, (struct box){0, 0, 37, 30}, 1);
	for (int y = 0; y < 30; y++)
		for (int x = 0; x < 37; x++)
			paint(raster, (struct box){x, y, x + 1, y + 1},
			      (float)(100 + rise.x * x + rise.y * y));
}

static enum surface
surface_at(const struct raster *raster, int x, int y)
{
	return raster->surface[lattice_node(&raster->lattice, (struct cell){x, y, 0})];
}

static void
a_plane_has_one_slope_even_at_edges_and_beside_gaps(void **state)
{
	static const struct vec across = {10, 0}, downs[] = {{0, 10}, {0, 25}, {6, 8}};
	static const struct vec gradient = {0.25, 0.5};
	struct georef georef = georef_plain(37, 30, (struct vec){1, 1});
	float slopes[37 + LANE_COUNT];
	struct raster raster;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(downs); i++) {
		georef.middle = metric_of(across, downs[i]);
		tilt(&raster, (struct vec){vec_dot(gradient, across), vec_dot(gradient, downs[i])});
		paint(&raster, (struct box){9, 9, 10, 10}, NAN);
		paint(&raster, (struct box){15, 2, 30, 20}, NAN);
		for (int y = 0; y < 30; y++) {
			raster_slopes(&raster, &georef, (struct cell){0, y, 0}, 37, slopes);
			for (int x = 0; x < 37; x++)
				if (surface_at(&raster, x, y) != SURFACE_VOID)
					assert_near(slopes[x], DEGREES(atan(hypot(0.25, 0.5))),
						    1e-6);
		}
		raster_release(&raster);
	}
}

static void
heights_blend_from_the_cells_that_have_them(void **state)
{
	struct raster raster;

	(void)state;
	tilt(&raster, (struct vec){4, 8});
	paint(&raster, (struct box){5, 0, 37, 30}, NAN);
	raster_measure(&raster);
	assert_near(raster.lowest, 100, 0);
	assert_near(raster.highest, 100 + 4 * 4 + 8 * 29, 0);
	assert_near(raster_height_at(&raster, (struct vec){0.75, 1}, 0), 105, 0);
	assert_near(raster_height_at(&raster, (struct vec){0, 0}, 0), 100, 0);
	assert_near(raster_height_at(&raster, (struct vec){4.9, 0.5}, 0), 116, 0);
	assert_true(isnan(raster_height_at(&raster, (struct vec){5.5, 0.5}, 0)));
	raster_release(&raster);
}

static void
the_sea_joins_the_edge_and_a_hollow_inland_stays_dry(void **state)
{
	struct raster raster;

	(void)state;
	tilt(&raster, (struct vec){1, 1});
	paint(&raster, (struct box){30, 10, 37, 12}, -40);
	paint(&raster, (struct box){25, 10, 30, 11}, 0);
	paint(&raster, (struct box){5, 5, 10, 10}, -400);
	waters_find_sea(&raster, 0);
	assert_int_equal(raster.sea_cells, 19);
	assert_int_equal(surface_at(&raster, 25, 10), SURFACE_SEA);
	assert_int_equal(surface_at(&raster, 7, 7), SURFACE_GROUND);
	assert_near(raster_height_at(&raster, (struct vec){33.5, 10.5}, 0), 0, 0);
	raster_release(&raster);
}

static void
a_lake_is_large_level_and_rimmed(void **state)
{
	static const struct {
		struct box level, outflow;
		size_t cells;
	} components[] = {
		{{5, 5, 15, 15}, {0}, 100},
		{{5, 5, 14, 16}, {0}, 0}, /* too small */
		{{27, 20, 37, 30}, {0}, 100}, /* in the last corner */
		{{5, 5, 15, 15}, {5, 4, 13, 5}, 100}, /* 8 of 40 are lower */
		{{5, 5, 15, 15}, {5, 4, 14, 5}, 0},
		{{0, 0, 37, 30}, {0}, 0}, /* a flat map has no rim */
	};
	struct raster raster;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(components); i++) {
		tilt(&raster, (struct vec){1, 0.5});
		paint(&raster, components[i].level, 50);
		paint(&raster, components[i].outflow, 40);
		waters_find_lakes(&raster);
		assert_int_equal(raster.lake_cells, components[i].cells);
		assert_int_equal(
			surface_at(&raster, components[i].level.x0, components[i].level.y0),
			components[i].cells > 0 ? SURFACE_LAKE : SURFACE_GROUND);
		raster_release(&raster);
	}
}

static void
a_thin_wall_shows_at_every_scale(void **state)
{
	struct pyramid pyramid;
	struct error err;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 301, .height = 300}, "");
	assert_ok(pyramid_init(&pyramid, land.world, NULL, &err), err);
	for (int wall = 0; wall <= 300; wall += 25) {
		land_edit(&land, EDIT_WALL, (struct cell){wall, 0, 0}, (struct cell){wall, 299, 0});
		pyramid_refresh(&pyramid);
		for (int side = 1; side <= 300; side++) {
			int seen = 0;

			for (int x = 0; x < 301; x += side)
				seen += pyramid_sample(&pyramid, (struct box){x, 0, x + side, side},
						       0)
						.wall > 0;
			assert_in_range(seen, 1, 2);
		}
		world_set_edits(land.world, NULL);
	}
	pyramid_release(&pyramid);
	land_release(&land);
}

static void
a_sample_is_the_mean_of_the_cells_that_have_data(void **state)
{
	const struct box part = {32, 0, 64, 32};
	double sum = 0, count = 0, water = 0;
	struct pyramid pyramid;
	struct sample sample;
	struct error err;
	struct land land;

	(void)state;
	land_flat(&land,
		  (struct sketch){
			  .width = 70, .height = 40, .roughness = 9, .water = 0.3, .voids = 0.2},
		  "");
	for (struct cell cell = {0}; cell.y < part.y1; cell.y++) {
		for (cell.x = part.x0; cell.x < part.x1; cell.x++) {
			const size_t index = land_index(&land, cell);

			if (land.surface[index] == SURFACE_VOID)
				continue;
			count++;
			sum += land.layers[LAYER_HEIGHT][index];
			water += land.surface[index] == SURFACE_WATER;
		}
	}
	assert_ok(pyramid_init(&pyramid, land.world, NULL, &err), err);
	sample = pyramid_sample(&pyramid, part, 0);
	assert_near(sample.value, sum / count, 1e-4);
	assert_near(sample.water, water / box_area(part), 1e-6);
	assert_near(sample.knowledge, 1, 1e-6);
	assert_near(pyramid_sample(&pyramid, (struct box){70, 0, 90, 9}, 0).ground, 0, 0);
	pyramid_release(&pyramid);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_plane_has_one_slope_even_at_edges_and_beside_gaps),
		cmocka_unit_test(heights_blend_from_the_cells_that_have_them),
		cmocka_unit_test(the_sea_joins_the_edge_and_a_hollow_inland_stays_dry),
		cmocka_unit_test(a_lake_is_large_level_and_rimmed),
		cmocka_unit_test(a_thin_wall_shows_at_every_scale),
		cmocka_unit_test(a_sample_is_the_mean_of_the_cells_that_have_data),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
