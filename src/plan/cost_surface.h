/* cost_surface.h - a field's costs, laid out cell by cell over the map. */
#ifndef PLAN_COST_SURFACE_H
#define PLAN_COST_SURFACE_H

#include "plan/budget.h"

/* What can be read off it. */
enum surface_layer {
	SURFACE_COSTS,
	SURFACE_NEAREST, /* the index of the source */
	SURFACE_HEADINGS, /* as field_heading() has them; the graph must be a tactical one */
};

struct cost_surface_request {
	const struct graph *graph;
	const struct stop *sources; /* settled */
	size_t count;
	enum search_direction direction;
	double range; /* metres from each source */
	struct budget budget; /* of one turn */
	bool wants_nearest, wants_headings;
};

/* The cost between the nearest of some sources and every node. */
struct cost_surface {
	const struct graph *graph;
	const float *costs; /* as field_flip() holds them; may be the searcher's own */
	float most; /* any dearer is beyond the budget */
	float *merged;
	/* NULL unless wanted. Each is one more than its value. */
	uint32_t *nearest;
	uint8_t *headings;
	size_t expanded;
};

/* With the range and the budget of the graph's rules, and costs alone. */
struct cost_surface_request cost_surface_request_for(const struct graph *graph,
						     const struct stop *sources, size_t count,
						     enum search_direction direction);
/* Valid until the searcher is next used. */
int cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		      struct cost_surface *surface, struct error *err);
void cost_surface_release(struct cost_surface *surface);

/* One row of the window. Unreached cells get NaN. */
void cost_surface_row(const struct cost_surface *surface, int y, int level,
		      enum surface_layer layer, float *row);

#endif
