/* What can be seen from a cell, against rays that are followed one at a time. */
#include <stdlib.h>

#include "search/land.h"
#include "world/viewshed.h"

static float *
seen_from(const struct land *land, struct lookout lookout, int threads)
{
	const struct lattice *lattice = &land->world->raster.lattice;
	float *seen = memory_new(lattice->count, sizeof(*seen));

	viewshed_mark(
		&land->world->raster, land->world->georef, lookout, threads,
		(struct sightings){seen + lattice_node(lattice, lookout.cell), lattice->stride});
	return seen;
}

/* In whole numbers: whether the line between two centres touches a cell's square. */
static bool
touches(struct cell a, struct cell b, struct cell cell)
{
	const int across = b.x - a.x, down = b.y - a.y;

	return box_holds(box_spanning(a, b), cell.x, cell.y) &&
	       2 * abs(across * (cell.y - a.y) - down * (cell.x - a.x)) <= abs(across) + abs(down);
}

static bool
is_wall(const struct land *land, struct cell cell)
{
	return land->surface[land_index(land, cell)] == SURFACE_WALL;
}

static bool
passes_walls(const struct land *land, struct cell a, struct cell b)
{
	const struct box box = box_spanning(a, b);

	for (struct cell cell = {0, box.y0, 0}; cell.y < box.y1; cell.y++)
		for (cell.x = box.x0; cell.x < box.x1; cell.x++)
			if (is_wall(land, cell) && !cell_equal(cell, a) && touches(a, b, cell))
				return false;
	return true;
}

static void
walls_cast_exact_shadows(void **state)
{
	(void)state;
	for (uint32_t seed = 1; seed <= trials(60); seed++) {
		struct lookout lookout = {
			.eye = 2, .target = 2, .range = seed % 2 == 0 ? 9 : INFINITY};
		struct land land;
		float *seen;

		land_begin(&land, seed);
		land_draw(&land,
			  (struct sketch){1 + land_below(&land, 40), 1 + land_below(&land, 30),
					  .walls = land_between(&land, 0, 0.2)});
		land_load(&land);
		lookout.cell = land_any_cell(&land);
		seen = seen_from(&land, lookout, 1);
		for (struct cell cell = {0}; cell.y < land.drawn.georef.height; cell.y++)
			for (cell.x = 0; cell.x < land.drawn.georef.width; cell.x++)
				land_check(
					&land,
					is_wall(&land, cell) ||
						(seen[lattice_node(&land.world->raster.lattice,
								   cell)] > 0) ==
							(passes_walls(&land, lookout.cell, cell) &&
							 hypot(cell.x - lookout.cell.x,
							       cell.y - lookout.cell.y) <=
								 lookout.range),
					"%d,%d from %d,%d", cell.x, cell.y, lookout.cell.x,
					lookout.cell.y);
		free(seen);
		land_release(&land);
	}
}

static bool
clears_ground(const struct raster *raster, struct lookout lookout, struct cell cell)
{
	const struct vec a = cell_centre(lookout.cell), b = cell_centre(cell);
	const int steps = int_max(abs(cell.x - lookout.cell.x), abs(cell.y - lookout.cell.y));
	const double from = raster_height_at(raster, a, 0) + lookout.eye,
		     to = raster_height_at(raster, b, 0) + lookout.target;

	for (int i = 1; i < steps; i++)
		if (raster_height_at(raster, vec_between(a, b, (double)i / steps), 0) >
		    from + (to - from) * i / steps)
			return false;
	return true;
}

static void
draw_hills(struct land *land, int side)
{
	const double phase = land_between(land, 0, 6);

	land_draw(land, (struct sketch){side, side, .sides = {2, 3}, .roughness = 0.1});
	for (int i = 0; i < side * side; i++) {
		const div_t at = div(i, side);

		land->layers[LAYER_HEIGHT][i] =
			(float)(100 + 12 * sin(at.rem / 9.0 + phase) * cos(at.quot / 7.0) +
				7 * sin((at.rem + at.quot) / 13.0));
	}
	land_load(land);
}

static void
hills_hide_what_rays_say_they_do(void **state)
{
	enum { SIDE = 80 };

	(void)state;
	for (uint32_t seed = 1; seed <= trials(8); seed++) {
		struct lookout lookout = {
			.eye = 2 + seed % 4 * 5, .target = seed % 3 * 2.0 + 1, .range = INFINITY};
		int agreed = 0, visible = 0;
		struct land land;
		float *seen;

		land_begin(&land, seed);
		draw_hills(&land, SIDE);
		lookout.cell = land_any_cell(&land);
		seen = seen_from(&land, lookout, 1);
		for (int i = 0; i < SIDE * SIDE; i++) {
			const struct cell cell = {i % SIDE, i / SIDE, 0};
			const bool clear = clears_ground(&land.world->raster, lookout, cell);

			visible += clear;
			agreed += clear ==
				  (seen[lattice_node(&land.world->raster.lattice, cell)] > 0);
		}
		land_check(&land, agreed > 0.98 * SIDE * SIDE && visible < SIDE * SIDE, "%d agreed",
			   agreed);
		free(seen);
		land_release(&land);
	}
}

static void
threads_see_the_same(void **state)
{
	const struct lookout lookout = {{150, 220, 0}, 30, 2, INFINITY};
	struct land land;
	float *one, *several;

	(void)state;
	land_begin(&land, 1);
	draw_hills(&land, 400);
	one = seen_from(&land, lookout, 1);
	several = seen_from(&land, lookout, 3);
	assert_memory_equal(one, several, land.world->raster.lattice.count * sizeof(*one));
	free(one);
	free(several);
	land_release(&land);
}

/* With refraction, two heights of 2 m lose sight of each other at 10.9 km. */
static void
the_earth_curves_away(void **state)
{
	struct land land;
	float *seen;

	(void)state;
	land_begin(&land, 1);
	land_draw(&land, (struct sketch){150, 1, .sides = {100, 100}, .roughness = 1e-9});
	land_load(&land);
	seen = seen_from(&land, (struct lookout){{0, 0, 0}, 2, 2, INFINITY}, 1);
	assert_true(seen[land_node(&land, 107, 0)] > 0 && seen[land_node(&land, 111, 0)] == 0);
	free(seen);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(walls_cast_exact_shadows),
		TEST(hills_hide_what_rays_say_they_do),
		TEST(threads_see_the_same),
		TEST(the_earth_curves_away),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
