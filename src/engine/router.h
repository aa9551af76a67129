/*
 * router.h - one thread's means of searching a map, and the choice of how to.
 *
 * These calls touch the map, so one thread at a time may make them. The searcher that they give is
 * then that thread's own, for route_find() and the like.
 */
#ifndef ENGINE_ROUTER_H
#define ENGINE_ROUTER_H

#include "engine/map.h"
#include "plan/unit.h"

enum { TRIAL_QUERIES = 8 }; /* that are answered first, to see what preparing would save */

struct router;

/* Borrows the map. */
struct router *router_new(struct map *map);
/* Accepts NULL. */
void router_free(struct router *router);
/* Gives back the memory that it keeps from one search to the next. */
void router_shrink(struct router *router);
/* Where its searches report, and are called off; or NULL. It does not touch the map. */
void router_watch(struct router *router, struct progress *progress);
/* Refuses a job if its searches would not fit in memory. */
int router_check_memory(const struct router *router, struct network network, const char *job,
			struct error *err);

/* For any search. */
struct searcher *router_searcher(struct router *router);
/* For one query of many on a network, which is prepared for them once they would repay that. */
struct searcher *router_for_query(struct router *router, struct network network, struct cell start);
struct guidance router_guidance(struct router *router, struct arena *arena, double now);

/* A router for each of several threads, answering queries on one network. */
struct team;

typedef void query_function(void *context, size_t item, struct searcher *searcher);

/* It has fewer threads than the map if memory is short. */
struct team *team_new(struct map *map, struct network network);
void team_free(struct team *team);
/* Prepares for so many queries in all, if they would repay that. The next begins at start. */
void team_expect(struct team *team, size_t queries, struct cell start);
void team_answer(struct team *team, size_t count, query_function *function, void *context);

#endif
