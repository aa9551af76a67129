/* cost_surface.h - a field's costs, laid out cell by cell over the map. */
#ifndef PLAN_COST_SURFACE_H
#define PLAN_COST_SURFACE_H

#include "plan/network.h"
#include "plan/stop.h"

struct field;

struct cost_surface_request {
	const struct graph *graph;
	const struct stop *sources; /* settled */
	size_t count;
	enum search_direction direction;
	double range; /* metres from each source */
	bool wants_nearest;
};

/* The cost between the nearest of some sources and every node. */
struct cost_surface {
	const struct graph *graph;
	const float *costs; /* as field_flip() holds them; may be the searcher's own */
	float *merged;
	uint32_t *nearest; /* one more than the source's index; NULL unless wanted */
	size_t expanded;
};

/* Valid until the searcher is next used. */
int cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		      struct cost_surface *surface, struct error *err);
void cost_surface_release(struct cost_surface *surface);

/*
 * One row of the window. Unreached cells get NaN. With nearest set, a cell gets
 * the index of its source in place of its cost.
 */
void cost_surface_row(const struct cost_surface *surface, int y, int level, bool nearest,
		      float *row);

/* Seconds along the field's own routes, for each node that it has reached. */
float *field_durations(struct field *field);

#endif
