/* line.h - the cells that a straight line passes through. */
#ifndef BASE_LINE_H
#define BASE_LINE_H

#include "base/geometry.h"

/* In cells. A position this near to a cell's edge is on it. */
#define LINE_SLACK 1e-6

/* The part of a line that lies in one cell, or along the edge between two. */
struct line_piece {
	double from, to; /* shares of the way along the line */
	struct vec middle;
};

/* Amanatides and Woo's traversal. */
struct line_walk {
	struct vec a, b;
	double done; /* the share of the line that has been given out */
	/* By axis: the share at the next cell's edge, and that between two edges. */
	double next[2], stride[2];
	double sliver; /* a share too small to be a piece */
};

struct line_walk line_walk(struct vec a, struct vec b);
/* False after the last piece. Even a line of no length has one. */
bool line_next(struct line_walk *walk, struct line_piece *piece);

/* The cell that holds a position; or the two or four that meet there. */
struct box cells_touching(struct vec at);

/* Whether ab and cd have any point in common, their ends included. */
bool segments_touch(struct vec a, struct vec b, struct vec c, struct vec d);

#endif
