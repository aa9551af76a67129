/* replay.h - the product's own search, taken a node at a time so that it can be watched. */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "plan/route_request.h"

struct replay;

/* Finds the optimum first, to measure a hasty search against. Borrows the graph. */
int replay_new(const struct graph *graph, struct searcher *searcher,
	       const struct route_request *request, struct replay **out, struct error *err);
/* Accepts NULL. */
void replay_free(struct replay *replay);

/* As A* with this weight on its heuristic; so 0 is Dijkstra's search. */
void replay_restart(struct replay *replay, double weight);
/* False once it has arrived. */
bool replay_advance(struct replay *replay, size_t nodes);

struct replay_state {
	double weight, optimum;
	double effort; /* about how many nodes the whole search expands */
	size_t explored, frontier;
	size_t stretch, stretches; /* from 1; there are several only on a voyage by regions */
	const struct route *route; /* NULL until it has arrived */
};

struct replay_state replay_state(const struct replay *replay);

enum reached { UNREACHED, ON_FRONTIER, EXPLORED };

enum reached replay_at(const struct replay *replay, struct cell cell);

typedef void place_visitor(void *context, struct vec at, int level);

void replay_visit_frontier(const struct replay *replay, place_visitor *visit, void *context);
/* In order: each node of the stretches that are done; and each buoy still to come. */
void replay_visit_sailed(const struct replay *replay, place_visitor *visit, void *context);
void replay_visit_buoys(const struct replay *replay, place_visitor *visit, void *context);

#endif
