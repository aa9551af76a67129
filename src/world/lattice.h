/*
 * lattice.h - how cells are laid out in memory.
 *
 * Rows follow one another, and levels likewise, inside a border wide enough
 * that no step from a real cell needs a bounds check.
 */
#ifndef WORLD_LATTICE_H
#define WORLD_LATTICE_H

#include <stdint.h>

#include "base/geometry.h"

enum {
	LATTICE_BORDER = 2, /* a knight's move */
	LATTICE_SLACK = 16, /* so that a vector load never leaves the array */
};

/* An index into a lattice. Past its count come nodes that are not cells. */
typedef uint32_t node_id;

#define NO_NODE UINT32_MAX

struct lattice {
	struct box box;
	int levels;
	ptrdiff_t stride;
	size_t plane, count;
};

static inline struct lattice
lattice_over(struct box box, int levels)
{
	const ptrdiff_t stride = box.x1 - box.x0 + 2 * LATTICE_BORDER;
	const size_t plane = (size_t)stride * (size_t)(box.y1 - box.y0 + 2 * LATTICE_BORDER);

	return (struct lattice){box, levels, stride, plane, plane * (size_t)levels + LATTICE_SLACK};
}

static inline bool
lattice_holds(const struct lattice *lattice, struct cell cell)
{
	return box_holds(lattice->box, cell.x, cell.y) && cell.level >= 0 &&
	       cell.level < lattice->levels;
}

/* cell may lie in the border. */
static inline node_id
lattice_node(const struct lattice *lattice, struct cell cell)
{
	return (node_id)((ptrdiff_t)lattice->plane * cell.level +
			 lattice->stride * (cell.y - lattice->box.y0 + LATTICE_BORDER) +
			 (cell.x - lattice->box.x0 + LATTICE_BORDER));
}

static inline struct cell
lattice_cell(const struct lattice *lattice, node_id node)
{
	const uint32_t plane = (uint32_t)lattice->plane;
	const uint32_t stride = (uint32_t)lattice->stride;
	/* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a plane holds its border at least. */
	const uint32_t level = node < plane ? 0 : node / plane;
	const uint32_t within = node - level * plane;

	return (struct cell){(int)(within % stride) - LATTICE_BORDER + lattice->box.x0,
			     (int)(within / stride) - LATTICE_BORDER + lattice->box.y0, (int)level};
}

#endif
