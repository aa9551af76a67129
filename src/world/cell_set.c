#include "world/cell_set.h"

#include <stdint.h>
#include <stdlib.h>

/* An edge that enters a cell by less than this share of it does not touch it. */
#define GRAZE 1e-5

enum { TOUCHED = 1 << 10 }; /* outweighs any pile of holes */

/* From this column on, the row is so much deeper inside the area. */
struct row_mark {
	int y, x, depth;
};

static int
compare_marks(const void *one, const void *other)
{
	const struct row_mark *a = one, *b = other;

	if (a->y != b->y)
		return a->y < b->y ? -1 : 1;
	return (a->x > b->x) - (a->x < b->x);
}

static int
column_within(const struct outline *outline, double x)
{
	return int_clamp(int_floor(x), outline->within.x0, outline->within.x1);
}

static double
x_at(struct vec top, struct vec bottom, double y)
{
	return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

static void
touch_row(struct outline *outline, struct vec top, struct vec bottom, int y)
{
	const double from = fmax(top.y, y + GRAZE), to = fmin(bottom.y, y + 1 - GRAZE);
	const bool level = top.y == bottom.y;
	const double a = level ? top.x : x_at(top, bottom, from),
		     b = level ? bottom.x : x_at(top, bottom, to);
	const int x0 = column_within(outline, fmin(a, b) + GRAZE),
		  x1 = column_within(outline, fmax(a, b) + 1 - GRAZE);

	if (from > to || x0 >= x1)
		return;
	ARRAY_PUSH(outline->marks, (struct row_mark){y, x0, TOUCHED});
	ARRAY_PUSH(outline->marks, (struct row_mark){y, x1, -TOUCHED});
}

void
outline_add_edge(struct outline *outline, struct vec a, struct vec b, bool touching)
{
	const struct vec top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
	const int last = int_min(int_floor(bottom.y), outline->within.y1 - 1);

	for (int y = int_max(int_floor(top.y), outline->within.y0); y <= last; y++) {
		if (top.y <= y + 0.5 && y + 0.5 < bottom.y)
			ARRAY_PUSH(outline->crossings,
				   (struct row_mark){
					   y,
					   column_within(outline, x_at(top, bottom, y + 0.5) + 0.5),
					   0});
		if (touching)
			touch_row(outline, top, bottom, y);
	}
}

void
outline_fill(struct outline *outline, bool hole)
{
	struct row_mark *crossings = outline->crossings.at;

	if (outline->crossings.count > 0)
		qsort(crossings, outline->crossings.count, sizeof(*crossings), compare_marks);
	/* Closed edges cross each row an even number of times: in, out, in, out. */
	for (size_t i = 0; i < outline->crossings.count; i++) {
		crossings[i].depth = (i % 2 == 0) != hole ? 1 : -1;
		ARRAY_PUSH(outline->marks, crossings[i]);
	}
	outline->crossings.count = 0;
}

struct cell_set
outline_finish(struct outline *outline)
{
	const struct row_mark *marks = outline->marks.at;
	struct cell_set set = {0};
	int64_t depth = 0;

	if (outline->marks.count > 0)
		qsort(outline->marks.at, outline->marks.count, sizeof(*marks), compare_marks);
	for (size_t i = 0; i + 1 < outline->marks.count; i++) {
		const struct cell_run run = {marks[i].y, marks[i].x, marks[i + 1].x};

		depth += marks[i].depth;
		if (depth <= 0 || run.x0 >= run.x1)
			continue;
		if (set.runs.count > 0 && ARRAY_LAST(set.runs).y == run.y &&
		    ARRAY_LAST(set.runs).x1 == run.x0)
			ARRAY_LAST(set.runs).x1 = run.x1;
		else
			ARRAY_PUSH(set.runs, run);
		set.bounds = box_union(set.bounds, (struct box){run.x0, run.y, run.x1, run.y + 1});
	}
	free(outline->crossings.at);
	free(outline->marks.at);
	return set;
}

size_t
cell_set_seek(const struct cell_set *set, int x, int y)
{
	size_t low = 0, high = set->runs.count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;
		const struct cell_run *run = &set->runs.at[middle];

		if (run->y < y || (run->y == y && run->x1 <= x))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool
cell_set_holds(const struct cell_set *set, int x, int y)
{
	const size_t index = box_holds(set->bounds, x, y) ? cell_set_seek(set, x, y) : SIZE_MAX;

	return index < set->runs.count && set->runs.at[index].y == y && set->runs.at[index].x0 <= x;
}

static int
compare_runs(const void *one, const void *other)
{
	const struct cell_run *a = one, *b = other;

	return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x0 > b->x0) - (a->x0 < b->x0);
}

struct cell_set
cell_set_widen(const struct cell_set *set, int side)
{
	struct cell_set wide = {.bounds = set->bounds};
	size_t kept = 0;

	if (set->runs.count == 0)
		return wide;
	wide.bounds.x0 -= side - 1;
	wide.bounds.y0 -= side - 1;
	ARRAY_RESERVE(wide.runs, set->runs.count * (size_t)side);
	EACH (run, set->runs)
		for (int up = 0; up < side; up++)
			ARRAY_PUSH(wide.runs,
				   (struct cell_run){run->y - up, run->x0 - side + 1, run->x1});
	qsort(wide.runs.at, wide.runs.count, sizeof(*wide.runs.at), compare_runs);
	EACH (run, wide.runs) {
		struct cell_run *last = &wide.runs.at[kept];

		if (run->y == last->y && run->x0 <= last->x1)
			last->x1 = int_max(last->x1, run->x1);
		else
			wide.runs.at[++kept] = *run;
	}
	wide.runs.count = kept + 1;
	return wide;
}
