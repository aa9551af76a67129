/* preview.h - the best way to the cursor, and the overlays that come of its field. */
#ifndef ENGINE_PREVIEW_H
#define ENGINE_PREVIEW_H

#include "plan/route_request.h"

/* What is worked out for every node, once the field is whole. */
enum shade { SHADE_NONE, SHADE_COST, SHADE_TIME, SHADE_CORRIDOR, SHADE_FLOW };

struct preview_request {
	struct network network;
	uint64_t version; /* of the graph */
	uint64_t steered; /* tells one surcharge from another; 0 for none */
	struct cell from, to;
	const char *from_name;
	struct vec from_offset; /* as a stop's */
	double range, depart;
	enum shade shade;
	struct budget budget;
};

/* A value for each node: a cost, seconds, or a share over the best cost. */
struct shading {
	float *values; /* infinite where there is none; NULL until ready */
	node_id *nexts; /* in their place, for a flow: one more than the next on the way to the
			   cursor */
	uint8_t *reached; /* under a budget: 1 for each that one turn gets to */
	bool refused; /* for want of memory, as why_not says */
	struct preview_request request;
};

/* The worker's side. It keeps its field from one request to the next. */
struct previewer {
	struct searcher *searcher, *timed;
	struct preview_request request, flooded;
	struct route *route; /* these three are what the last work left */
	struct error why_not;
	struct shading shading;
	bool done; /* and not cancelled */
};

void shading_release(struct shading *shading);

void previewer_init(struct previewer *previewer);
void previewer_release(struct previewer *previewer);

/* Both are worker functions, and take a previewer whose request is set. */
void previewer_find_route(void *context, struct progress *progress);
/* Finishes the field, so that later routes are instant, and shades from it. */
void previewer_finish(void *context, struct progress *progress);

bool preview_same_field(const struct preview_request *a, const struct preview_request *b);
bool preview_same_route(const struct preview_request *a, const struct preview_request *b);
bool preview_same_shading(const struct preview_request *a, const struct preview_request *b);

/* Whether anything on the map comes of the whole field. */
static inline bool
preview_shades(const struct preview_request *request)
{
	return request->shade != SHADE_NONE || isnormal(request->budget.most);
}

#endif
