/* Modes with tiles, traits and a size of their own. */
#include <stdlib.h>

#include "base/random.h"
#include "support/drive.h"

enum { WIDTH = 18, HEIGHT = 14, CELLS = WIDTH * HEIGHT };

static void
write_cells(const char *path, const char *cells)
{
	struct text rows = {0};

	for (ptrdiff_t y = 0; y < HEIGHT; y++)
		text_add(&rows, "%.*s\n", WIDTH, cells + y * WIDTH);
	write_text(path, rows.at);
	text_free(&rows);
}

/* The map as one cell would have it, that could go just where a square of them can. */
static void
shrink(const char *cells, int size, char *shrunk)
{
	for (int i = 0; i < CELLS; i++) {
		shrunk[i] = cells[i];
		for (int under = 0; under < size * size; under++) {
			const int x = i % WIDTH + under % size, y = i / WIDTH + under / size;

			if (x >= WIDTH || y >= HEIGHT || cells[y * WIDTH + x] == '#')
				shrunk[i] = '#';
		}
	}
}

static void
draw(char *cells, uint32_t *seed)
{
	for (int i = 0; i < CELLS; i++)
		cells[i] = (char)(random_below(seed, 24) == 0 && i % WIDTH > 2 &&
						  i % WIDTH < WIDTH - 3
					  ? '#'
					  : ".T"[random_below(seed, 4) == 0]);
}

static double
last_cost(const char *options, const char *script)
{
	const struct outcome outcome = run_fellway(formatted("serve -s start=0,0 %s", options),
						   script);
	json_t *last = json_at(parse_json_lines(outcome.out), "-1");

	return json_object_get(last, "routes") != NULL ? number_at(last, "routes.0.cost")
						       : INFINITY;
}

/* With a wall that is built later, or a zone in its place, on every kind of grid. */
static void
a_wide_unit_goes_where_one_cell_would_on_the_shrunken_map(void **state)
{
	static const char *const grids[] = {"{neighbours: 8}", "{neighbours: 4}",
					    "{neighbours: 16}", "{neighbours: any}", "{size: 6}"};
	static const char *const barriers[] = {
		"wall 9,%d", "zone rectangle 9,%1$d 9,%1$d block",
		"zone rectangle 9,%1$d 9,%1$d block 00:00 23:59 daily"};
	int found = 0;

	(void)state;
	for (uint32_t trial = 0, seed = 3; trial < 45; trial++) {
		const int size = 2 + (int)(trial % 2), row = random_below(&seed, HEIGHT);
		const char *options =
			formatted("-s map.tiles.T=1 -s journey.max_wait=0h -s \"grid=%s\"",
				  grids[trial / 3 % 5]);
		const char *ask = formatted("route 0,0 %d,%d\n", WIDTH - 3, HEIGHT - 3);
		char cells[CELLS], shrunk[CELLS];
		double wide, small;

		draw(cells, &seed);
		write_cells("m.txt", cells);
		wide = last_cost(
			formatted("-m m.txt %s -s define.modes.foot.size=%d", options, size),
			formatted("%s%s\n%s", ask, formatted(barriers[trial % 3], row), ask));
		cells[row * WIDTH + 9] = '#';
		shrink(cells, size, shrunk);
		write_cells("m.txt", shrunk);
		small = last_cost(formatted("-m m.txt %s", options), ask);
		/* Lines are straightened without the clock, and closures part a coarse grid's
		 * blocks. */
		if (trial % 3 == 2 && trial / 3 % 5 >= 3)
			assert_int_equal(isinf(wide), isinf(small));
		else
			assert_near(wide, small, 1e-5);
		found += !isinf(small);
	}
	assert_true(found > 20);
}

static void
a_road_takes_no_wide_unit_through_a_narrow_door(void **state)
{
	(void)state;
	write_plan("m.txt", "..#../=====/..#../..#..");
	assert_near(length_of("-m m.txt 0,1 3,1"), 3, 1e-6);
	assert_refused(fellway("route -m m.txt -s define.modes.foot.size=2 0,1 3,1"), 1, "cut off");
	assert_refused(fellway("route -m m.txt -s define.modes.foot.size=2 0,2 1,2"), 1,
		       "too tight for foot, which fills 2 by 2");
}

static void
a_modes_tiles_are_as_if_the_map_had_them(void **state)
{
	static const char *const entries[] = {"T: 0",	  "T: 4.5", "T: blocked",
					      "T: water", "'#': 2", ".: 1"};
	static const char *const others[] = {"grid.neighbours=8", "grid.neighbours=any",
					     "grid.size=7", "\"roads.lines=[['0,0', '17,13']]\""};

	(void)state;
	for (uint32_t trial = 0, seed = 9; trial < 24; trial++) {
		const char *entry = entries[trial % 6], *other = others[trial / 6],
			   *ask = "wall 8,2 8,9\nfloor 3,3 5,5\nroute 0,0 17,13\n";
		char cells[CELLS];

		draw(cells, &seed);
		cells[0] = cells[CELLS - 1] = '.';
		write_cells("m.txt", cells);
		assert_near(
			last_cost(formatted("-m m.txt -s %s -s map.tiles.T=1 -s "
					    "\"define.modes.foot.tiles={%s}\"",
					    other, entry),
				  ask),
			last_cost(formatted("-m m.txt -s %s -s map.tiles.T=1 -s \"map.tiles={%s}\"",
					    other, entry),
				  ask),
			1e-5);
	}
}

static void
an_edit_replaces_a_tile_until_it_is_undone(void **state)
{
	json_t *printed;

	(void)state;
	write_plan("m.txt", ".T.");
	printed =
		run_script("-m m.txt -s start=0,0 -s map.tiles.T=2 -s define.modes.ghost.tiles.T=5",
			   "floor 1,0\nroute 0,0 2,0\nundo\nroute 0,0 2,0\nmode ghost\nroute 0,0 "
			   "2,0\nset define.modes.ghost.tiles {.: 1}\nroute 0,0 2,0");
	for (int i = 0; i < 4; i++)
		assert_near(number_at(printed, formatted("%d.routes.0.cost", i)),
			    ((double[]){2, 4, 7, 8})[i], 1e-6);
}

static void
a_mode_has_its_traits_once(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 5, 1);
	write_text("s.yaml", "map.file: m.txt\ndefine: {traits: {slow: {base.mul: 3}}, modes: "
			     "{snail: {traits: [slow]}}}");
	assert_near(cost_of("-c s.yaml 0,0 4,0"), 4, 1e-6);
	assert_near(cost_of("-c s.yaml -s mode=snail 0,0 4,0"), 12, 1e-6);
	assert_near(cost_of("-c s.yaml -s mode=snail -s traits=[slow] 0,0 4,0"), 12, 1e-6);
	assert_refused(fellway("info -c s.yaml -s define.modes.snail.traits=[slwo]"), 2,
		       "there is no trait \"slwo\"");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_wide_unit_goes_where_one_cell_would_on_the_shrunken_map),
		TEST(a_road_takes_no_wide_unit_through_a_narrow_door),
		TEST(a_modes_tiles_are_as_if_the_map_had_them),
		TEST(an_edit_replaces_a_tile_until_it_is_undone),
		TEST(a_mode_has_its_traits_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
