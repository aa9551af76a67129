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
	struct network network;
	const struct stop *sources; /* settled */
	size_t count;
	enum search_direction direction;
	double range; /* metres from each source */
	struct budget budget; /* of one turn */
	double depart;
	bool of_time; /* costs are the least seconds, whatever the preferences; and so is the budget
		       */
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
	struct time_graph *own; /* if it had to make its graph */
};

/* With the range, the budget and the departure of the network's rules, and costs alone. */
struct cost_surface_request cost_surface_request_for(struct network network,
						     const struct stop *sources, size_t count,
						     enum search_direction direction);
/* Whether it needs a clock that it cannot have, as only costs from the sources can. */
bool cost_surface_lacks_clock(const struct cost_surface_request *request);
/* Valid until the searcher is next used. */
int cost_surface_find(struct searcher *searcher, const struct cost_surface_request *request,
		      struct cost_surface *surface, struct error *err);
void cost_surface_release(struct cost_surface *surface);

/* Holds every cell that was reached, on any level. */
struct box cost_surface_bounds(const struct cost_surface *surface);
/* The costs of so many cells of a row. Unreached ones get NaN. */
void cost_surface_span(const struct cost_surface *surface, struct cell first, int count,
		       enum surface_layer layer, float *row);
/* A whole row of the window. */
void cost_surface_row(const struct cost_surface *surface, int y, int level,
		      enum surface_layer layer, float *row);

#endif
