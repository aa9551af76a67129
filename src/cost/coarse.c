/* coarse.c - finding a coarse grid's nodes, once it is built. */
#include "cost/coarse.h"

#include <stdlib.h>

#include "cost/tally.h"

void
coarse_free(struct coarse *coarse)
{
	if (coarse == NULL)
		return;
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		pages_free(coarse->layers[layer]);
	pages_free(coarse->drags);
	pages_free(coarse->afloat);
	pages_free(coarse->moves);
	pages_free(coarse->states);
	free(coarse->displaced.at);
	free(coarse->lesser.at);
	free(coarse->strays.at);
	free(coarse->row_ends.at);
	free(coarse->crossings.at);
	free(coarse->diagonals.at);
	free(coarse);
}

node_id
coarse_node_at(const struct coarse *coarse, const struct grid *grid, struct cell cell)
{
	const struct box extent = grid->extent;
	const size_t row = (size_t)cell.level * (size_t)(extent.y1 - extent.y0) +
			   (size_t)(cell.y - extent.y0);
	size_t low = row > 0 ? coarse->row_ends.at[row - 1] : 0, high = coarse->row_ends.at[row];

	while (low < high) {
		const size_t middle = low + (high - low) / 2;
		const struct stray_run *run = &coarse->strays.at[middle];

		if (cell.x - extent.x0 < run->x0)
			high = middle;
		else if (cell.x - extent.x0 >= run->x1)
			low = middle + 1;
		else
			return run->node;
	}
	return lattice_node(&grid->lattice, grid_block(grid, cell_centre(cell), cell.level));
}

int
site_compare(const void *a, const void *b)
{
	const struct site *one = a, *other = b;

	return (one->home > other->home) - (one->home < other->home);
}

static struct vec
centred_site(const struct grid *grid, node_id node)
{
	const struct cell block = lattice_cell(&grid->lattice, node);
	const struct box cells = grid_core(grid, block);
	struct nearest_point nearest = nearest_to(grid_centre(grid, block));
	const int middle = int_floor(nearest.centre.y);

	for (int y = int_max(middle - 1, cells.y0); y < int_min(middle + 2, cells.y1); y++)
		nearest_point_offer(&nearest, cells.x0, cells.x1, y);
	return nearest.at;
}

struct vec
coarse_position(const struct coarse *coarse, const struct grid *grid, node_id node)
{
	const struct site *site;

	if (node >= grid->lattice.count)
		return coarse->lesser.at[node - grid->lattice.count].at;
	if (coarse->states[node] != BLOCK_DISPLACED)
		return centred_site(grid, node);
	site = bsearch(&(struct site){.home = node}, coarse->displaced.at, coarse->displaced.count,
		       sizeof(*site), site_compare);
	return site->at;
}
