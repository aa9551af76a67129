/*
 * chord.h - a straight line at any bearing, over open ground at full resolution.
 *
 * It is cut where it leaves each cell, and each piece is priced as a step in that cell, between
 * interpolated heights. It may touch a blocked cell, but not enter one, or pass between two that
 * meet at a corner.
 */
#ifndef COST_CHORD_H
#define COST_CHORD_H
#include "cost/step.h"

struct chord {
	struct vec from, to; /* in map cells */
	int level;
};

/* Infinite if it is barred, or would cost more than most. */
double chord_cost(const struct graph *graph, struct chord chord, double most);

struct chord_piece {
	struct step step; /* both its ends are the cell that it lies in */
	struct vec end;
	float height; /* there */
};

typedef ARRAY(struct chord_piece) chord_piece_array;

/* Overwrites pieces. The chord must not be barred. */
void chord_cut(const struct graph *graph, struct chord chord, chord_piece_array *pieces);

/* Corners lie on cells' centres, edges and corners: this is the nearest such place. */
static inline struct vec
chord_corner(struct vec near)
{
	return (struct vec){round(2 * near.x) / 2, round(2 * near.y) / 2};
}

/* A position on a cell's edge, moved just enough to be inside. */
static inline struct vec
just_inside(struct vec at, struct cell cell)
{
	return vec_between(at, cell_centre(cell), 2e-4);
}

#endif
