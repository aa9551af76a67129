#include "world/obstacles.h"

#include <stdlib.h>

#include "base/line.h"

/* The bit for a step to a neighbour. */
static uint8_t
step_bit(struct cell from, struct cell to)
{
	const int place = 3 * (to.y - from.y + 1) + to.x - from.x + 1;

	return (uint8_t)(1 << (place - (place > 4)));
}

static void
cut_if_crossed(uint8_t *cuts, const struct lattice *lattice, const struct obstacle *piece,
	       struct cell from, struct cell to)
{
	if (!segments_touch(piece->a, piece->b, cell_centre(from), cell_centre(to)))
		return;
	cuts[lattice_node(lattice, from)] |= step_bit(from, to);
	cuts[lattice_node(lattice, to)] |= step_bit(to, from);
}

/* Only a cell's own steps enter it, but four more diagonals touch its corners. */
static void
add_piece(struct obstacles *obstacles, const struct lattice *lattice, struct obstacle piece,
	  struct cell cell)
{
	uint32_t *first = hash_at(&obstacles->index, lattice_node(lattice, cell));
	uint8_t *cuts = obstacles->cuts[piece.kind];

	piece.next = *first;
	ARRAY_PUSH(obstacles->pieces, piece);
	*first = (uint32_t)obstacles->pieces.count;
	for (int i = 0; i < 9; i++) {
		const struct cell next = {cell.x + i % 3 - 1, cell.y + i / 3 - 1, 0};

		if (i != 4)
			cut_if_crossed(cuts, lattice, &piece, cell, next);
		if (i != 4 && i % 2 == 0)
			cut_if_crossed(cuts, lattice, &piece, (struct cell){next.x, cell.y, 0},
				       (struct cell){cell.x, next.y, 0});
	}
}

void
obstacles_add(struct obstacles *obstacles, const struct lattice *lattice, enum obstacle_kind kind,
	      struct vec a, struct vec b)
{
	struct line_piece part;

	if (!segment_clip(lattice->box, &a, &b))
		return;
	if (obstacles->cuts[kind] == NULL)
		obstacles->cuts[kind] = pages_new(lattice->count, 1);
	for (struct line_walk walk = line_walk(a, b); line_next(&walk, &part);) {
		const struct obstacle piece = {vec_between(a, b, part.from),
					       vec_between(a, b, part.to), kind, 0};
		const struct box cells = box_overlap(cells_touching(part.middle), lattice->box);

		for (int y = cells.y0; y < cells.y1; y++)
			for (int x = cells.x0; x < cells.x1; x++)
				add_piece(obstacles, lattice, piece, (struct cell){x, y, 0});
	}
}

void
obstacles_release(struct obstacles *obstacles)
{
	free(obstacles->pieces.at);
	hash_free(&obstacles->index);
	for (int kind = 0; kind < OBSTACLE_KINDS; kind++)
		pages_free(obstacles->cuts[kind]);
	*obstacles = (struct obstacles){0};
}

static void
clear_cell(uint8_t *cuts, const struct lattice *lattice, struct cell cell)
{
	cuts[lattice_node(lattice, cell)] = 0;
	for (int i = 0; i < 9; i++) {
		const struct cell next = {cell.x + i % 3 - 1, cell.y + i / 3 - 1, 0};

		if (i != 4)
			cuts[lattice_node(lattice, next)] &= (uint8_t)~step_bit(next, cell);
	}
}

void
obstacles_clear(struct obstacles *obstacles, const struct lattice *lattice, struct box cells)
{
	for (int kind = 0; kind < OBSTACLE_KINDS; kind++)
		for (int y = cells.y0; obstacles->cuts[kind] != NULL && y < cells.y1; y++)
			for (int x = cells.x0; x < cells.x1; x++)
				clear_cell(obstacles->cuts[kind], lattice, (struct cell){x, y, 0});
}

bool
obstacles_cross(const struct obstacles *obstacles, const struct lattice *lattice, unsigned kinds,
		struct vec a, struct vec b)
{
	struct line_piece part;

	if (obstacles->pieces.count == 0)
		return false;
	for (struct line_walk walk = line_walk(a, b); line_next(&walk, &part);) {
		const struct cell cell = cell_under(part.middle, 0);
		uint32_t link = lattice_holds(lattice, cell)
					? hash_get(&obstacles->index, lattice_node(lattice, cell))
					: 0;

		for (; link != 0; link = obstacles->pieces.at[link - 1].next) {
			const struct obstacle *piece = &obstacles->pieces.at[link - 1];

			if ((kinds >> piece->kind & 1) != 0 &&
			    segments_touch(piece->a, piece->b, a, b))
				return true;
		}
	}
	return false;
}
