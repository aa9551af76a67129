/* parts.h - the insides of a map and a router, for the files of this folder alone. */
#ifndef ENGINE_PARTS_H
#define ENGINE_PARTS_H

#include "engine/map.h"
#include "maps/term_layers.h"
#include "plan/graph_cache.h"
#include "search/query.h"

/* What has been worked out to speed up one graph's queries. It is freed by its last holder. */
struct preparation {
	int holders;
	int landmark_count;
	struct landmarks *landmarks; /* or else */
	struct subgoals *subgoals;
};

/* The queries that have been made of one version of one graph. */
struct demand {
	uint64_t version;
	double queries;
	/* Those with no preparation, and the nodes that they expanded. */
	double plain_queries, plain_effort;
	double reviewed_at; /* the effort in sight, when preparing was last considered */
	struct preparation *preparation; /* or NULL */
};

struct map {
	const struct settings *settings;
	const struct cell_arrays *arrays;
	struct source *source;
	struct world *world;
	const struct edit *edits;
	struct term_layers terms;
	struct graph_cache graphs;
	struct purpose purpose;
	struct map_state state;
	ARRAY(struct demand) demands; /* a few, the latest last */
};

struct router {
	struct map *map;
	struct searcher searcher;
	struct preparation *held; /* or NULL */
	/* Its last query, unless that has been counted: of which graph, and searcher.expanded
	 * before it. */
	uint64_t asked_of;
	size_t expanded_before;
};

/* In demand.c. */
struct demand *demand_of(struct map *map, const struct graph *graph);
void demand_count(struct demand *demand, size_t queries, size_t expanded);
/* Prepares, or prepares better, if so many queries in all would repay that. */
void demand_review(struct demand *demand, struct network network, struct cell start, double queries,
		   struct progress *progress);
void demands_forget(struct map *map);
/* Has a router search with what is prepared, which may be NULL. */
void router_hold(struct router *router, struct preparation *preparation);

#endif
