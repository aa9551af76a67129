/* bands.h - the ground that can be reached within each of some times, as polygons. */
#ifndef PLAN_BANDS_H
#define PLAN_BANDS_H

#include "base/contour.h"
#include "plan/cost_surface.h"

struct band {
	double seconds;
	int level;
	contour_ring_array rings; /* in map cells */
};

/* Zeroed, it is empty. */
struct bands {
	ARRAY(double) limits; /* rising */
	ARRAY(struct band) found; /* for each of those, on each level that it reaches */
};

/* Reads its limits from a list such as 30min,1h,2h. */
int bands_parse(struct bands *bands, const char *list, struct error *err);
/* The request's own budget and wants are ignored. */
int bands_find(struct bands *bands, struct searcher *searcher, struct cost_surface_request request,
	       struct error *err);
void bands_release(struct bands *bands);

#endif
