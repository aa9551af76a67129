#include "plan/router.h"

#include <stdlib.h>

/* One mode's graph of one kind. */
struct outfit {
	struct rules rules;
	enum graph_kind kind;
	struct graph *graph;
	struct clock clock;
};

static void
outfit_free(struct outfit *outfit)
{
	clock_release(&outfit->clock);
	graph_free(outfit->graph);
	free(outfit);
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
	EACH (outfit, router->outfits)
		outfit_free(*outfit);
	router->outfits.count = 0;
	router->world = world;
	router->settings = settings;
}

void
router_keep(struct router *router, const struct settings *settings)
{
	router->settings = settings;
	EACH (outfit, router->outfits) {
		(*outfit)->rules.settings = settings;
		(*outfit)->rules.range = rules_range(settings, router->world->ground);
	}
}

void
router_release(struct router *router)
{
	router_reset(router, NULL, NULL);
	free(router->outfits.at);
	searcher_release(&router->searcher);
}

static struct outfit *
outfit_new(struct router *router, const char *mode, enum graph_kind kind, struct error *err)
{
	struct outfit *outfit = memory_new(1, sizeof(*outfit));

	outfit->kind = kind;
	if (rules_init(&outfit->rules, router->settings, router->world, mode, err) < 0 ||
	    graph_new(router->world, &outfit->rules, kind, router->searcher.progress,
		      &outfit->graph, err) < 0 ||
	    clock_init(&outfit->clock, outfit->graph, err) < 0) {
		outfit_free(outfit);
		return NULL;
	}
	ARRAY_PUSH(router->outfits, outfit);
	return outfit;
}

int
router_network(struct router *router, const char *mode, enum graph_kind kind,
	       struct network *network, struct error *err)
{
	const double began = work_now_ms();
	struct outfit *outfit = NULL;

	if (mode == NULL)
		mode = router->settings->mode;
	if (kind == GRAPH_TACTICAL &&
	    graph_is_tactical(&router->settings->grid, router->world->raster.lattice.box))
		kind = GRAPH_STRATEGIC;
	EACH (known, router->outfits)
		if ((*known)->kind == kind && text_same((*known)->rules.mode->entry.name, mode))
			outfit = *known;
	if (outfit == NULL && (outfit = outfit_new(router, mode, kind, err)) == NULL)
		return -1;
	graph_refresh(outfit->graph);
	*network = (struct network){.graph = outfit->graph};
	if (outfit->clock.varies || outfit->rules.pacing != PACING_FIXED)
		network->clock = &outfit->clock;
	router->prepare_ms += work_now_ms() - began;
	return 0;
}
