/* router.h - the graphs of one world under one set of settings, made on demand. */
#ifndef PLAN_ROUTER_H
#define PLAN_ROUTER_H

#include "search/timed.h"

/* All that a search needs. Any thread may read it. */
struct network {
	const struct graph *graph;
	const struct clock *clock; /* NULL when nothing depends on time or speed */
	const struct surcharge
		*surcharge; /* steers the search, but is no part of a cost; or NULL */
};

/* How many of the threads that are wanted have the memory to search it at once; at least one. */
int network_threads(struct network network, int wanted);

struct router {
	const struct world *world;
	const struct settings *settings;
	ARRAY(struct cached_graph *) graphs;
	struct searcher searcher; /* for the thread that owns the world */
	double prepare_ms; /* only grows */
};

void router_init(struct router *router);
void router_release(struct router *router);

/* Borrows both, and drops every graph. */
void router_reset(struct router *router, const struct world *world,
		  const struct settings *settings);
/* The same, for settings that differ in nothing that a graph depends on. */
void router_keep(struct router *router, const struct settings *settings);

/*
 * Up to date with the world's edits, and valid until the next edit or reset.
 * mode is NULL for the settings' own. Only the world's thread may call this.
 */
int router_network(struct router *router, const char *mode, enum graph_kind kind,
		   struct network *network, struct error *err);

#endif
