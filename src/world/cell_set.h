/* cell_set.h - the cells of an area, as runs along rows. */
#ifndef WORLD_CELL_SET_H
#define WORLD_CELL_SET_H

#include "base/geometry.h"
#include "base/memory.h"

struct cell_run {
	int y, x0, x1;
};

/* Its runs are in reading order, and do not overlap. Zeroed, it is empty. */
struct cell_set {
	ARRAY(struct cell_run) runs;
	struct box bounds;
};

/* An area's outline, given an edge at a time, for a scan-line fill. Zero all but within. */
struct outline {
	struct box within; /* the only cells that are wanted */
	ARRAY(struct row_mark) crossings, marks;
};

/* With touching, the cells that the edge passes through belong to the area too. */
void outline_add_edge(struct outline *outline, struct vec a, struct vec b, bool touching);
/* Adds the cells whose centres the edges since the last call enclose, or takes them away. */
void outline_fill(struct outline *outline, bool hole);
/* Releases the outline. Release the set with free(runs.at). */
struct cell_set outline_finish(struct outline *outline);

/* The index of the first run that ends after a cell. */
size_t cell_set_seek(const struct cell_set *set, int x, int y);
bool cell_set_holds(const struct cell_set *set, int x, int y);

/* The top left cells of all the squares of that side which overlap it. */
struct cell_set cell_set_widen(const struct cell_set *set, int side);

#endif
