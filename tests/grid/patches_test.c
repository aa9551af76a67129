/* Patches, fed a row at a time, against labels spread until they settle. */
#include "grid/patches.h"
#include "search/land.h"

enum { WIDTH = 29, HEIGHT = 23, CELLS = WIDTH * HEIGHT, BLOCK = 8 };

struct maze {
	uint8_t open[CELLS], moves[CELLS];
	node_id blocks[CELLS];
	int labels[CELLS];
};

static int
beside(int cell, int lane)
{
	return cell + lane_offsets[lane].y * WIDTH + lane_offsets[lane].x;
}

static void
draw_maze(struct maze *maze, uint32_t seed)
{
	const double share = random_between(&seed, 0.2, 0.9);

	*maze = (struct maze){0};
	for (int cell = 0; cell < CELLS; cell++) {
		const int x = cell % WIDTH, y = cell / WIDTH;

		maze->open[cell] = random_below(&seed, 5) > 0 ? BARRIER_NONE : BARRIER_STEEP;
		maze->blocks[cell] = (node_id)(y / BLOCK * WIDTH + x / BLOCK);
		maze->labels[cell] = cell;
		for (int lane = LANE_NW; lane <= LANE_W; lane++) {
			if (!box_holds((struct box){0, 0, WIDTH, HEIGHT}, x + lane_offsets[lane].x,
				       y + lane_offsets[lane].y) ||
			    (maze->open[cell] & maze->open[beside(cell, lane)]) != BARRIER_NONE ||
			    random_between(&seed, 0, 1) > share)
				continue;
			maze->moves[cell] |= (uint8_t)(1 << lane);
			maze->moves[beside(cell, lane)] |= (uint8_t)(1 << (LANE_SE - lane));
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
patch_of(const struct patches *patches, int cell)
{
	return patches_at(patches, (size_t)cell / WIDTH, cell % WIDTH);
}

static void
check_contacts(const struct maze *maze, const struct patches *patches)
{
	struct hash touching = {0};

	for (int i = 0; i < CELLS * LANE_COUNT; i++) {
		const int cell = i / LANE_COUNT, next = beside(cell, i % LANE_COUNT);

		if ((maze->moves[cell] >> i % LANE_COUNT & 1) != 0 &&
		    patch_of(patches, cell) < patch_of(patches, next))
			*hash_at(&touching,
				 patch_of(patches, cell) * CELLS + patch_of(patches, next)) = 1;
	}
	assert_int_equal(patches->contacts.count, touching.count);
	EACH (contact, patches->contacts)
		assert_int_equal((*hash_at(&touching, contact->a * CELLS + contact->b))++, 1);
	hash_free(&touching);
}

static void
patches_are_the_pieces_of_each_block_in_reading_order(void **state)
{
	struct patches patches;
	struct maze maze;

	(void)state;
	for (uint32_t seed = 0; seed < trials(100); seed++) {
		uint32_t count = 0;

		draw_maze(&maze, seed);
		while (spread_labels(&maze))
			continue;
		patches_init(&patches, WIDTH);
		for (int i = 0; i < CELLS; i += WIDTH)
			patches_add_row(&patches, (struct patch_row){maze.open + i, maze.moves + i,
								     maze.blocks + i});
		patches_finish(&patches);
		for (int cell = 0; cell < CELLS; cell++) {
			uint32_t expected = NO_PATCH;

			if (maze.open[cell] == BARRIER_NONE)
				expected = maze.labels[cell] == cell
						   ? count++
						   : patch_of(&patches, maze.labels[cell]);
			assert_int_equal(patch_of(&patches, cell), expected);
		}
		assert_int_equal(patches.count, count);
		check_contacts(&maze, &patches);
		patches_release(&patches);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(patches_are_the_pieces_of_each_block_in_reading_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
