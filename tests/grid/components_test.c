/* Components, fed a row at a time, against labels spread until they settle. */
#include "cost/passability.h"
#include "grid/components.h"
#include "search/land.h"

enum { WIDTH = 29, HEIGHT = 23, CELLS = WIDTH * HEIGHT, BLOCK = 8 };

struct maze {
	uint8_t open[CELLS], moves[CELLS];
	uint64_t blocks[CELLS];
	int labels[CELLS];
};

static int
beside(int cell, int dir)
{
	return cell + direction_offsets[dir].y * WIDTH + direction_offsets[dir].x;
}

static void
draw_maze(struct maze *maze, uint32_t seed)
{
	const double share = random_between(&seed, 0.2, 0.9);

	*maze = (struct maze){0};
	for (int cell = 0; cell < CELLS; cell++) {
		const int x = cell % WIDTH, y = cell / WIDTH;

		maze->open[cell] = random_below(&seed, 5) > 0 ? BARRIER_NONE : BARRIER_STEEP;
		maze->blocks[cell] = (uint64_t)(y / BLOCK) * WIDTH + (uint64_t)(x / BLOCK);
		maze->labels[cell] = cell;
		for (int dir = DIR_NW; dir <= DIR_W; dir++) {
			if (!box_holds((struct box){0, 0, WIDTH, HEIGHT},
				       x + direction_offsets[dir].x,
				       y + direction_offsets[dir].y) ||
			    (maze->open[cell] & maze->open[beside(cell, dir)]) != BARRIER_NONE ||
			    random_between(&seed, 0, 1) > share)
				continue;
			maze->moves[cell] |= (uint8_t)(1 << dir);
			maze->moves[beside(cell, dir)] |= (uint8_t)(1 << (DIR_SE - dir));
		}
	}
}

static bool
spread_labels(struct maze *maze)
{
	bool changed = false;

	for (int i = 0; i < CELLS * LANE_COUNT; i++) {
		const int cell = i / LANE_COUNT, next = beside(cell, i % LANE_COUNT);

		if ((maze->moves[cell] >> i % LANE_COUNT & 1) != 0 &&
		    maze->blocks[next] == maze->blocks[cell] &&
		    maze->labels[next] < maze->labels[cell]) {
			maze->labels[cell] = maze->labels[next];
			changed = true;
		}
	}
	return changed;
}

static uint32_t
component_of(const struct components *components, int cell)
{
	const size_t row = (size_t)cell / WIDTH;

	for (size_t i = row > 0 ? components->row_ends.at[row - 1] : 0;
	     i < components->row_ends.at[row]; i++)
		if (components->runs.at[i].x0 <= cell % WIDTH &&
		    cell % WIDTH < components->runs.at[i].x1)
			return components->runs.at[i].component;
	return NO_COMPONENT;
}

static void
check_contacts(const struct maze *maze, const struct components *components)
{
	struct hash touching = {0};

	for (int i = 0; i < CELLS * LANE_COUNT; i++) {
		const int cell = i / LANE_COUNT, next = beside(cell, i % LANE_COUNT);

		if ((maze->moves[cell] >> i % LANE_COUNT & 1) != 0 &&
		    component_of(components, cell) < component_of(components, next))
			*hash_at(&touching, component_of(components, cell) * CELLS +
						    component_of(components, next)) = 1;
	}
	assert_int_equal(components->contacts.count, touching.count);
	EACH (contact, components->contacts)
		assert_int_equal((*hash_at(&touching, contact->a * CELLS + contact->b))++, 1);
	hash_free(&touching);
}

static void
components_are_the_pieces_of_each_block_in_reading_order(void **state)
{
	struct components components;
	struct maze maze;

	(void)state;
	for (uint32_t seed = 0; seed < trials(100); seed++) {
		uint32_t count = 0, seed_of_pauses = seed;

		draw_maze(&maze, seed);
		while (spread_labels(&maze))
			continue;
		components_init(&components, WIDTH);
		for (int i = 0; i < CELLS; i += WIDTH) {
			components_add_row(&components,
					   (struct component_row){maze.open + i, maze.moves + i,
								  maze.blocks + i});
			if (random_below(&seed_of_pauses, 4) == 0) {
				components_finish(&components);
				components_resume(&components, 0, 0);
			}
		}
		components_finish(&components);
		for (int cell = 0; cell < CELLS; cell++) {
			uint32_t expected = NO_COMPONENT;

			if (maze.open[cell] == BARRIER_NONE)
				expected = maze.labels[cell] == cell
						   ? count++
						   : component_of(&components, maze.labels[cell]);
			assert_int_equal(component_of(&components, cell), expected);
		}
		assert_int_equal(components.count, count);
		check_contacts(&maze, &components);
		components_release(&components);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(components_are_the_pieces_of_each_block_in_reading_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
