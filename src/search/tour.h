/* tour.h - the best order in which to visit some stops. */
#ifndef SEARCH_TOUR_H
#define SEARCH_TOUR_H

#include <stdbool.h>
#include <stddef.h>

enum { TOUR_EXACT_STOPS = 13 };

/* The first stop is always first. */
enum tour_end { TOUR_OPEN, TOUR_KEEP_END, TOUR_ROUND_TRIP };

struct tour {
	size_t count;
	enum tour_end end;
	const double *costs; /* from * count + to; infinite for no way */
};

/* Fills order with each stop once. True if no order can be better. */
bool tour_order(const struct tour *tour, size_t *order);

#endif
