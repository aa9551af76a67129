#include "plan/graph_cache.h"

#include <stdlib.h>

/* One mode's graph of one kind. */
struct cached_graph {
	struct rules rules;
	enum graph_kind kind;
	struct graph *graph;
	struct clock clock;
};

static void
cached_graph_free(struct cached_graph *cached)
{
	clock_release(&cached->clock);
	graph_free(cached->graph);
	free(cached);
}

void
graph_cache_reset(struct graph_cache *cache, const struct world *world,
		  const struct settings *settings)
{
	EACH (cached, cache->graphs)
		cached_graph_free(*cached);
	cache->graphs.count = 0;
	cache->world = world;
	cache->settings = settings;
}

void
graph_cache_keep(struct graph_cache *cache, const struct settings *settings)
{
	cache->settings = settings;
	EACH (cached, cache->graphs)
		rules_keep(&(*cached)->rules, settings, cache->world->georef);
}

void
graph_cache_release(struct graph_cache *cache)
{
	graph_cache_reset(cache, NULL, NULL);
	free(cache->graphs.at);
}

static struct cached_graph *
cached_graph_new(struct graph_cache *cache, const char *mode, enum graph_kind kind,
		 struct error *err)
{
	struct cached_graph *cached = memory_new(1, sizeof(*cached));

	cached->kind = kind;
	if (rules_init(&cached->rules, cache->settings, cache->world, mode, err) < 0 ||
	    graph_new(cache->world, &cached->rules, kind, cache->progress, &cached->graph, err) <
		    0 ||
	    clock_init(&cached->clock, cached->graph, err) < 0) {
		cached_graph_free(cached);
		return NULL;
	}
	ARRAY_PUSH(cache->graphs, cached);
	return cached;
}

/* Up to date, or NULL if there is none that can be brought so. */
static struct cached_graph *
find_cached(struct graph_cache *cache, const char *mode, enum graph_kind kind)
{
	EACH (known, cache->graphs) {
		if ((*known)->kind != kind || !text_same((*known)->rules.mode->entry.name, mode))
			continue;
		if (graph_refresh((*known)->graph)) {
			clock_refresh(&(*known)->clock);
			return *known;
		}
		cached_graph_free(*known);
		*known = cache->graphs.at[--cache->graphs.count];
		break;
	}
	return NULL;
}

int
graph_cache_network(struct graph_cache *cache, const char *mode, enum graph_kind kind,
		    struct network *network, struct error *err)
{
	const double began = work_now_ms();
	struct cached_graph *cached;

	if (mode == NULL)
		mode = cache->settings->mode;
	if (kind == GRAPH_TACTICAL &&
	    graph_is_tactical(&cache->settings->grid, cache->world->raster.lattice.box))
		kind = GRAPH_STRATEGIC;
	cached = find_cached(cache, mode, kind);
	if (cached == NULL && (cached = cached_graph_new(cache, mode, kind, err)) == NULL)
		return -1;

	*network = (struct network){.graph = cached->graph};
	if (cached->clock.varies || cached->rules.pacing != PACING_FIXED)
		network->clock = &cached->clock;
	cache->prepare_ms += work_now_ms() - began;
	return 0;
}
