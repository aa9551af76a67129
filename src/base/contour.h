/* contour.h - lines of equal value through a grid of samples, by marching squares. */
#ifndef BASE_CONTOUR_H
#define BASE_CONTOUR_H

#include "base/geometry.h"

/* Rows of values. One that is not finite is a hole, at which lines end. */
struct samples {
	const float *at;
	int width, height;
};

/* Sample x,y lies at x + 0.5, y + 0.5. A closed line ends where it began. */
typedef void contour_visitor(void *context, double level, const struct polygon *line);

/* Visits every line at each multiple of interval, from the lowest up. */
void contours_trace(struct samples samples, double interval, contour_visitor *visit, void *context);

/* A ring of some polygon. Each polygon's outer ring comes before its holes. */
struct contour_ring {
	struct polygon line; /* it ends where it began */
	size_t polygon; /* counted from 0 */
};

typedef ARRAY(struct contour_ring) contour_ring_array;

/*
 * Appends rings, no two of which touch, round the samples that are below limit. Those at the edge
 * must be holes. Free each one's line.
 */
void contour_enclose(struct samples samples, double limit, contour_ring_array *rings);

#endif
