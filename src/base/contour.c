#include "base/contour.h"

#include <stdint.h>
#include <stdlib.h>

enum { MOST_LEVELS = 32 }; /* between two samples; a sheer drop needs no more */

/* Two samples side by side, the first at or above a level and the second below it. */
struct edge {
	struct cell high, low;
};

struct level_edge {
	int level; /* in intervals */
	struct edge edge;
};

struct tracer {
	struct samples samples;
	double interval;
	ARRAY(struct level_edge) crossings;
	/* For each sample's edges to the east and the south: the last level traced through it. */
	int *traced;
	struct polygon line;
	bool encloses; /* a hole is then above every level, and traced has the number of a ring */
	int ring;
};

static float
value_at(struct samples samples, struct cell at)
{
	return box_holds((struct box){0, 0, samples.width, samples.height}, at.x, at.y)
		       ? samples.at[(ptrdiff_t)at.y * samples.width + at.x]
		       : NAN;
}

static int
level_under(const struct tracer *tracer, struct cell at)
{
	const float value = value_at(tracer->samples, at);

	return isfinite(value) ? int_floor(value / tracer->interval) : INT32_MAX;
}

static void
find_crossings(struct tracer *tracer, struct cell a, struct cell b)
{
	const float first = value_at(tracer->samples, a), second = value_at(tracer->samples, b);
	const struct edge edge = first > second ? (struct edge){a, b} : (struct edge){b, a};
	const int top = level_under(tracer, edge.high);

	if (!isfinite(first) || !isfinite(second))
		return;
	for (int level = int_max(level_under(tracer, edge.low), top - MOST_LEVELS) + 1;
	     level <= top; level++)
		ARRAY_PUSH(tracer->crossings, (struct level_edge){level, edge});
}

static int *
traced_at(const struct tracer *tracer, struct edge edge)
{
	return &tracer->traced[2 * ((ptrdiff_t)int_min(edge.high.y, edge.low.y) *
					    tracer->samples.width +
				    int_min(edge.high.x, edge.low.x)) +
			       (edge.high.x == edge.low.x)];
}

/* Across the square on one side of an edge. False where the samples end. */
static bool
advance(const struct tracer *tracer, struct edge *edge, int level, int side)
{
	const int dx = side * (edge->high.y - edge->low.y),
		  dy = side * (edge->low.x - edge->high.x);
	const struct edge far = {{edge->high.x + dx, edge->high.y + dy, 0},
				 {edge->low.x + dx, edge->low.y + dy, 0}};

	if (!tracer->encloses && (!isfinite(value_at(tracer->samples, far.high)) ||
				  !isfinite(value_at(tracer->samples, far.low))))
		return false;
	if (level_under(tracer, far.high) < level)
		edge->low = far.high;
	else if (level_under(tracer, far.low) >= level)
		edge->high = far.low;
	else
		*edge = far;
	return true;
}

/* Appends the points from an edge on, until the line ends or closes. True if it closes. */
static bool
follow(struct tracer *tracer, struct edge edge, int level, int side)
{
	const int mark = tracer->encloses ? tracer->ring : level;
	const double margin = tracer->encloses ? 0.02 : 0;

	for (bool first = true;; first = false) {
		const double high = value_at(tracer->samples, edge.high),
			     low = value_at(tracer->samples, edge.low);

		ARRAY_PUSH(tracer->line,
			   vec_between(cell_centre(edge.high), cell_centre(edge.low),
				       isfinite(high) ? clamp((high - level * tracer->interval) /
								      (high - low),
							      margin, 1 - margin)
						      : 0.5));
		if (!first && *traced_at(tracer, edge) == mark)
			return true;
		*traced_at(tracer, edge) = mark;
		if (!advance(tracer, &edge, level, side))
			return false;
	}
}

static void
trace(struct tracer *tracer, struct level_edge start)
{
	struct polygon *line = &tracer->line;

	line->count = 0;
	if (follow(tracer, start.edge, start.level, -1))
		return;
	for (size_t i = 0; 2 * i + 1 < line->count; i++) {
		const struct vec swapped = line->at[i];

		line->at[i] = line->at[line->count - 1 - i];
		line->at[line->count - 1 - i] = swapped;
	}
	line->count--;
	follow(tracer, start.edge, start.level, 1);
}

static int
compare_levels(const void *one, const void *other)
{
	const struct level_edge *a = one, *b = other;

	if (a->level != b->level)
		return a->level < b->level ? -1 : 1;
	return memcmp(&a->edge, &b->edge, sizeof(a->edge));
}

void
contours_trace(struct samples samples, double interval, contour_visitor *visit, void *context)
{
	const size_t edges = 2 * (size_t)samples.width * (size_t)samples.height;
	struct tracer tracer = {samples, interval, .traced = memory_new(edges, sizeof(int))};

	for (size_t i = 0; i < edges; i++)
		tracer.traced[i] = INT32_MIN;
	for (struct cell at = {0, 0, 0}; at.y < samples.height; at.y++) {
		for (at.x = 0; at.x < samples.width; at.x++) {
			find_crossings(&tracer, at, (struct cell){at.x + 1, at.y, 0});
			find_crossings(&tracer, at, (struct cell){at.x, at.y + 1, 0});
		}
	}
	if (tracer.crossings.count > 0)
		qsort(tracer.crossings.at, tracer.crossings.count, sizeof(*tracer.crossings.at),
		      compare_levels);
	EACH (crossing, tracer.crossings) {
		if (*traced_at(&tracer, crossing->edge) == crossing->level)
			continue;
		trace(&tracer, *crossing);
		if (tracer.line.count > 1)
			visit(context, crossing->level * interval, &tracer.line);
	}
	free(tracer.crossings.at);
	free(tracer.traced);
	free(tracer.line.at);
}

/* Straight runs along blocked ground need only their ends. */
static struct polygon
corners_of(const struct polygon *line)
{
	struct polygon corners = {0};

	EACH (at, *line)
		if (at == line->at || at == &ARRAY_LAST(*line) ||
		    vec_cross(vec_sub(*at, at[-1]), vec_sub(at[1], *at)) != 0)
			ARRAY_PUSH(corners, *at);
	return corners;
}

/*
 * Suzuki and Abe's border following. Along a row, a new ring that is met on the way in is an outer
 * one; and one met on the way out is a hole in the polygon that the row is leaving.
 */
void
contour_enclose(struct samples samples, double limit, contour_ring_array *rings)
{
	struct tracer tracer = {
		samples, limit,
		.traced = pages_new(2 * (size_t)samples.width * (size_t)samples.height,
				    sizeof(int)),
		.encloses = true};
	size_t polygons = 0, current = 0;

	for (struct cell at = {0, 0, 0}; at.y < samples.height; at.y++) {
		bool inside = false;

		for (at.x = 1; at.x < samples.width; at.x++) {
			const struct cell before = {at.x - 1, at.y, 0};
			const struct edge edge = inside ? (struct edge){at, before}
							: (struct edge){before, at};

			if ((level_under(&tracer, at) < 1) == inside)
				continue;
			if (*traced_at(&tracer, edge) == 0) {
				tracer.ring = (int)rings->count + 1;
				tracer.line.count = 0;
				follow(&tracer, edge, 1, 1);
				ARRAY_PUSH(*rings,
					   (struct contour_ring){corners_of(&tracer.line),
								 inside ? current : polygons++});
			}
			current = rings->at[*traced_at(&tracer, edge) - 1].polygon;
			inside = !inside;
		}
	}
	pages_free(tracer.traced);
	free(tracer.line.at);
}
