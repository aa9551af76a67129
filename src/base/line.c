#include "base/line.h"

struct line_walk
line_walk(struct vec a, struct vec b)
{
	const double starts[] = {a.x, a.y}, spans[] = {b.x - a.x, b.y - a.y};
	struct line_walk walk = {
		.a = a, .b = b, .sliver = 4 * LINE_SLACK / fmax(vec_distance(a, b), LINE_SLACK)};

	for (int axis = 0; axis < 2; axis++) {
		const double within = starts[axis] - floor(starts[axis]);

		walk.stride[axis] = walk.next[axis] = INFINITY;
		if (fabs(spans[axis]) < LINE_SLACK)
			continue;
		walk.stride[axis] = 1 / fabs(spans[axis]);
		walk.next[axis] = (spans[axis] > 0 ? 1 - within : within) * walk.stride[axis];
	}
	return walk;
}

bool
line_next(struct line_walk *walk, struct line_piece *piece)
{
	if (walk->done == 1)
		return false;
	for (int axis = 0; axis < 2; axis++)
		while (walk->next[axis] < walk->done + walk->sliver)
			walk->next[axis] += walk->stride[axis];
	piece->from = walk->done;
	piece->to = walk->next[0] < walk->next[1] ? walk->next[0] : walk->next[1];
	if (piece->to > 1 - walk->sliver)
		piece->to = 1;
	piece->middle = vec_between(walk->a, walk->b, (piece->from + piece->to) / 2);
	walk->done = piece->to;
	return true;
}

struct box
cells_touching(struct vec at)
{
	return (struct box){int_floor(at.x - LINE_SLACK), int_floor(at.y - LINE_SLACK),
			    int_floor(at.x + LINE_SLACK) + 1, int_floor(at.y + LINE_SLACK) + 1};
}

/* Whether c and d lie clear of the line through a and b, on one side of it. */
static bool
are_beside(struct vec a, struct vec b, struct vec c, struct vec d)
{
	const struct vec along = vec_sub(b, a);
	const double slack = LINE_SLACK * (fabs(along.x) + fabs(along.y));
	const double one = vec_cross(along, vec_sub(c, a)), other = vec_cross(along, vec_sub(d, a));

	return (one > slack && other > slack) || (one < -slack && other < -slack);
}

/* Whether the span from a to b ends before that from c to d begins. */
static bool
ends_before(double a, double b, double c, double d)
{
	return (a > b ? a : b) + LINE_SLACK < (c < d ? c : d);
}

bool
segments_touch(struct vec a, struct vec b, struct vec c, struct vec d)
{
	return !are_beside(a, b, c, d) && !are_beside(c, d, a, b) &&
	       !ends_before(a.x, b.x, c.x, d.x) && !ends_before(c.x, d.x, a.x, b.x) &&
	       !ends_before(a.y, b.y, c.y, d.y) && !ends_before(c.y, d.y, a.y, b.y);
}
