/* geometry.h - positions, rectangles and polygons on the map's plane. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

#define RADIANS(degrees) ((degrees) * (M_PI / 180))
#define DEGREES(radians) ((radians) * (180 / M_PI))

/* On a map, x counts columns and y rows; cell 0,0 has its centre at 0.5,0.5. */
struct vec {
	double x, y;
};

struct cell {
	int x, y, level;
};

/* The cells from x0,y0 up to, but not including, x1,y1. */
struct box {
	int x0, y0, x1, y1;
};

struct polygon {
	struct vec *at;
	size_t count, capacity;
};

static inline int
int_min(int a, int b)
{
	return a < b ? a : b;
}

static inline int
int_max(int a, int b)
{
	return a > b ? a : b;
}

/* low wins when the bounds cross. */
static inline int
int_clamp(int value, int low, int high)
{
	return int_max(low, int_min(value, high));
}

/* NaN becomes low. */
static inline double
clamp(double value, double low, double high)
{
	return value > low ? (value < high ? value : high) : low;
}

/* Saturates far outside any map, so that the conversion is always defined. */
static inline int
int_floor(double value)
{
	const double bounded = clamp(value, -1e9, 1e9);
	const int whole = (int)bounded;

	return whole - (whole > bounded);
}

static inline struct vec
vec_add(struct vec a, struct vec b)
{
	return (struct vec){a.x + b.x, a.y + b.y};
}

static inline struct vec
vec_sub(struct vec a, struct vec b)
{
	return (struct vec){a.x - b.x, a.y - b.y};
}

static inline struct vec
vec_scale(struct vec v, double factor)
{
	return (struct vec){v.x * factor, v.y * factor};
}

static inline struct vec
vec_between(struct vec a, struct vec b, double share)
{
	return vec_add(a, vec_scale(vec_sub(b, a), share));
}

static inline double
vec_dot(struct vec a, struct vec b)
{
	return a.x * b.x + a.y * b.y;
}

static inline double
vec_cross(struct vec a, struct vec b)
{
	return a.x * b.y - a.y * b.x;
}

static inline double
vec_distance(struct vec a, struct vec b)
{
	return sqrt(vec_dot(vec_sub(a, b), vec_sub(a, b)));
}

static inline struct vec
cell_centre(struct cell cell)
{
	return (struct vec){cell.x + 0.5, cell.y + 0.5};
}

static inline struct cell
cell_under(struct vec at, int level)
{
	return (struct cell){int_floor(at.x), int_floor(at.y), level};
}

static inline bool
cell_equal(struct cell a, struct cell b)
{
	return a.x == b.x && a.y == b.y && a.level == b.level;
}

static inline bool
box_is_empty(struct box box)
{
	return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline struct box
box_grow(struct box box, int margin)
{
	return (struct box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}

static inline bool
box_holds(struct box box, int x, int y)
{
	return x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
}

static inline double
box_area(struct box box)
{
	return box_is_empty(box) ? 0 : (double)(box.x1 - box.x0) * (box.y1 - box.y0);
}

/* The smallest box that holds both cells. */
struct box box_spanning(struct cell a, struct cell b);

struct box box_overlap(struct box a, struct box b);
struct box box_union(struct box a, struct box b);
bool box_covers(struct box outer, struct box inner);

/* How far along ab, from 0 to 1, its nearest point to p lies. */
double segment_nearest(struct vec a, struct vec b, struct vec p);
/* Whether ab meets cd at one point, and how far along each. */
bool segments_cross(struct vec a, struct vec b, struct vec c, struct vec d, double *along_ab,
		    double *along_cd);

/* Liang and Barsky's clipping: shortens ab to its part within a box. False if there is none. */
bool segment_clip(struct box box, struct vec *a, struct vec *b);

double polygon_area(const struct polygon *polygon);
/* Holds the cell of each point. */
struct box points_bounds(const struct vec *at, size_t count);
struct box polygon_bounds(const struct polygon *polygon);
/* Overwrites out with the part of in where normal . p <= limit. */
void polygon_clip(const struct polygon *in, struct vec normal, double limit, struct polygon *out);
/* The area of any simple polygon that lies inside a convex one. */
double polygon_overlap(const struct polygon *any, const struct polygon *convex);

#endif
