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
	return int_floor(value_at(tracer->samples, at) / tracer->interval);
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

	if (!isfinite(value_at(tracer->samples, far.high)) ||
	    !isfinite(value_at(tracer->samples, far.low)))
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
	for (bool first = true;; first = false) {
		const double high = value_at(tracer->samples, edge.high),
			     low = value_at(tracer->samples, edge.low);

		ARRAY_PUSH(tracer->line,
			   vec_between(cell_centre(edge.high), cell_centre(edge.low),
				       (high - level * tracer->interval) / (high - low)));
		if (!first && *traced_at(tracer, edge) == level)
			return true;
		*traced_at(tracer, edge) = level;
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
