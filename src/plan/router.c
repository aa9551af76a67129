#include "plan/router.h"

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

int
network_threads(struct network network, int wanted)
{
	/* Two fields for a query, and one for a matrix's row or a landmark. */
	const double each = 3.0 * FIELD_BYTES * network.graph->count +
			    (network.clock != NULL ? timed_search_bytes(network.clock, 1) : 0);

	return (int)fmax(1, fmin(memory_available() / each, wanted));
}

void
router_init(struct router *router)
{
	*router = (struct router){0};
	searcher_init(&router->searcher);
}

void
router_reset(struct router *router, const struct world *world, const struct settings *settings)
{
	EACH (cached, router->graphs)
		cached_graph_free(*cached);
	router->graphs.count = 0;
	router->world = world;
	router->settings = settings;
}

void
router_keep(struct router *router, const struct settings *settings)
{
	router->settings = settings;
	EACH (cached, router->graphs) {
		(*cached)->rules.settings = settings;
		(*cached)->rules.range = rules_range(settings, router->world->georef);
	}
}

void
router_release(struct router *router)
{
	router_reset(router, NULL, NULL);
	free(router->graphs.at);
	searcher_release(&router->searcher);
}

static struct cached_graph *
cached_graph_new(struct router *router, const char *mode, enum graph_kind kind, struct error *err)
{
	struct cached_graph *cached = memory_new(1, sizeof(*cached));

	cached->kind = kind;
	if (rules_init(&cached->rules, router->settings, router->world, mode, err) < 0 ||
	    graph_new(router->world, &cached->rules, kind, router->searcher.progress,
		      &cached->graph, err) < 0 ||
	    clock_init(&cached->clock, cached->graph, err) < 0) {
		cached_graph_free(cached);
		return NULL;
	}
	ARRAY_PUSH(router->graphs, cached);
	return cached;
}

/* Up to date, or NULL if there is none that can be brought so. */
static struct cached_graph *
find_cached(struct router *router, const char *mode, enum graph_kind kind)
{
	EACH (known, router->graphs) {
		if ((*known)->kind != kind || !text_same((*known)->rules.mode->entry.name, mode))
			continue;
		if (graph_refresh((*known)->graph)) {
			clock_refresh(&(*known)->clock);
			return *known;
		}
		cached_graph_free(*known);
		*known = router->graphs.at[--router->graphs.count];
		break;
	}
	return NULL;
}

int
router_network(struct router *router, const char *mode, enum graph_kind kind,
	       struct network *network, struct error *err)
{
	const double began = work_now_ms();
	struct cached_graph *cached;

	if (mode == NULL)
		mode = router->settings->mode;
	if (kind == GRAPH_TACTICAL &&
	    graph_is_tactical(&router->settings->grid, router->world->raster.lattice.box))
		kind = GRAPH_STRATEGIC;
	cached = find_cached(router, mode, kind);
	if (cached == NULL && (cached = cached_graph_new(router, mode, kind, err)) == NULL)
		return -1;

	*network = (struct network){.graph = cached->graph};
	if (cached->clock.varies || cached->rules.pacing != PACING_FIXED)
		network->clock = &cached->clock;
	router->prepare_ms += work_now_ms() - began;
	return 0;
}
