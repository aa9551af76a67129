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

#endif
