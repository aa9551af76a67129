#include "base/geometry.h"

#include <stdlib.h>

struct box
box_spanning(struct cell a, struct cell b)
{
	return (struct box){int_min(a.x, b.x), int_min(a.y, b.y), int_max(a.x, b.x) + 1,
			    int_max(a.y, b.y) + 1};
}

struct box
box_overlap(struct box a, struct box b)
{
	return (struct box){int_max(a.x0, b.x0), int_max(a.y0, b.y0), int_min(a.x1, b.x1),
			    int_min(a.y1, b.y1)};
}

struct box
box_union(struct box a, struct box b)
{
	if (box_is_empty(a) || box_is_empty(b))
		return box_is_empty(a) ? b : a;
	return (struct box){int_min(a.x0, b.x0), int_min(a.y0, b.y0), int_max(a.x1, b.x1),
			    int_max(a.y1, b.y1)};
}

bool
box_covers(struct box outer, struct box inner)
{
	return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 &&
	       inner.y1 <= outer.y1;
}

double
segment_nearest(struct vec a, struct vec b, struct vec p)
{
	const struct vec along = vec_sub(b, a);
	const double square = vec_dot(along, along);

	return square > 0 ? clamp(vec_dot(vec_sub(p, a), along) / square, 0, 1) : 0;
}

bool
segments_cross(struct vec a, struct vec b, struct vec c, struct vec d, double *along_ab,
	       double *along_cd)
{
	const double slack = 1e-9;
	const struct vec ab = vec_sub(b, a), cd = vec_sub(d, c);
	const double turn = vec_cross(ab, cd);

	if (fabs(turn) < slack)
		return false;
	*along_ab = vec_cross(vec_sub(c, a), cd) / turn;
	*along_cd = vec_cross(vec_sub(c, a), ab) / turn;
	return *along_ab >= -slack && *along_ab <= 1 + slack && *along_cd >= -slack &&
	       *along_cd <= 1 + slack;
}

static double
signed_area(const struct polygon *polygon)
{
	double twice = 0;

	for (size_t i = 2; i < polygon->count; i++)
		twice += vec_cross(vec_sub(polygon->at[i - 1], polygon->at[0]),
				   vec_sub(polygon->at[i], polygon->at[0]));
	return twice / 2;
}

bool
segment_clip(struct box box, struct vec *a, struct vec *b)
{
	const struct vec start = *a, end = *b, span = vec_sub(end, start);
	const double outward[] = {-span.x, span.x, -span.y, span.y};
	const double room[] = {start.x - box.x0, box.x1 - start.x, start.y - box.y0,
			       box.y1 - start.y};
	double first = 0, last = 1;

	for (int side = 0; side < 4; side++) {
		if (outward[side] > 0)
			last = fmin(last, room[side] / outward[side]);
		else if (outward[side] < 0)
			first = fmax(first, room[side] / outward[side]);
		else if (room[side] < 0)
			return false;
	}
	if (first > 0)
		*a = vec_between(start, end, first);
	if (last < 1)
		*b = vec_between(start, end, last);
	return first <= last;
}

double
polygon_area(const struct polygon *polygon)
{
	return fabs(signed_area(polygon));
}

struct box
points_bounds(const struct vec *at, size_t count)
{
	struct box box = {0};

	for (size_t i = 0; i < count; i++)
		box = box_union(box, box_spanning(cell_under(at[i], 0), cell_under(at[i], 0)));
	return box;
}

struct box
polygon_bounds(const struct polygon *polygon)
{
	return points_bounds(polygon->at, polygon->count);
}

void
polygon_clip(const struct polygon *in, struct vec normal, double limit, struct polygon *out)
{
	out->count = 0;
	for (size_t i = 0; i < in->count; i++) {
		const struct vec a = in->at[i];
		const struct vec b = in->at[i + 1 < in->count ? i + 1 : 0];
		const double over_a = vec_dot(normal, a) - limit;
		const double over_b = vec_dot(normal, b) - limit;

		if (over_a <= 0)
			ARRAY_PUSH(*out, a);
		if (over_a * over_b < 0)
			ARRAY_PUSH(*out, vec_between(a, b, over_a / (over_a - over_b)));
	}
}

double
polygon_overlap(const struct polygon *any, const struct polygon *convex)
{
	const double side = signed_area(convex) > 0 ? 1 : -1;
	struct polygon pieces[2] = {{0}};
	const struct polygon *left = any;
	double area;

	for (size_t i = 0; i < convex->count; i++) {
		const struct vec a = convex->at[i];
		const struct vec edge = vec_sub(convex->at[(i + 1) % convex->count], a);
		const struct vec outward = {side * edge.y, -side * edge.x};

		polygon_clip(left, outward, vec_dot(outward, a), &pieces[i % 2]);
		left = &pieces[i % 2];
	}
	area = polygon_area(left);
	free(pieces[0].at);
	free(pieces[1].at);
	return area;
}
