/* tile_csv.c - a CSV file of tile ids, as Tiled exports it: from 0, and -1 for none. */
#include <stdlib.h>

#include "maps/number_grid.h"
#include "maps/tile_stack.h"

static int
find_face(void *context, uint32_t number, struct tile_face *face, struct error *err)
{
	(void)context, (void)err;
	*face = (struct tile_face){"", "", number - 1, ANSWER_UNSET, NAN};
	return 0;
}

static int
lay_grid(struct tile_stack *stack, const struct number_grid *grid, struct error *err)
{
	const double *id = grid->cells;

	if (tile_stack_begin(stack, grid->width, grid->height, err) < 0)
		return -1;
	for (int y = 0; y < grid->height; y++) {
		for (int x = 0; x < grid->width; x++, id++) {
			if (isnan(*id) || *id == -1)
				continue;
			/* One that is flipped has the top bit set, and is written as a signed
			 * number. */
			if (*id != floor(*id) || *id > UINT32_MAX || *id < INT32_MIN ||
			    (*id < 0 && *id > -(1 << 24)))
				return error_set(err,
						 "%s: row %d has %g in column %d, which is no "
						 "tile's id; for "
						 "heights or costs, name the file in map.layers",
						 stack->reading->path, y + 1, *id, x + 1);
			if (tile_stack_lay(stack, (struct box){x, y, x + 1, y + 1},
					   &(uint32_t){((uint32_t)(int64_t)*id & ~TILE_FLIPS) + 1},
					   err) < 0)
				return -1;
		}
	}
	return 0;
}

int
tile_csv_read(const struct tile_reading *reading, struct error *err)
{
	struct tile_stack stack = {reading, .find_face = find_face};
	struct number_grid grid = {0};
	const int rc = number_grid_read(reading->path, &grid, err) < 0
			       ? -1
			       : lay_grid(&stack, &grid, err);

	free(grid.cells);
	return tile_stack_finish(&stack, rc, err);
}
