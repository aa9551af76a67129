/* graph_cache.h - the graphs of one world under one set of settings, made on demand. */
#ifndef PLAN_GRAPH_CACHE_H
#define PLAN_GRAPH_CACHE_H

#include "plan/network.h"

/* Zeroed, it is empty. */
struct graph_cache {
	const struct world *world;
	const struct settings *settings;
	ARRAY(struct cached_graph *) graphs;
	struct progress *progress; /* of building one, or NULL */
	double prepare_ms; /* only grows */
};

void graph_cache_release(struct graph_cache *cache);

/* Borrows both, and drops every graph. */
void graph_cache_reset(struct graph_cache *cache, const struct world *world,
		       const struct settings *settings);
/* The same, for settings that differ in nothing that a graph depends on. */
void graph_cache_keep(struct graph_cache *cache, const struct settings *settings);

/*
 * Up to date with the world's edits, and valid until the next edit or reset. mode is NULL for the
 * settings' own. One thread at a time may call this; it changes no graph that is up to date.
 */
int graph_cache_network(struct graph_cache *cache, const char *mode, enum graph_kind kind,
			struct network *network, struct error *err);

#endif
