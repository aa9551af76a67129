#include "engine/router.h"

#include <stdlib.h>

#include "engine/parts.h"
#include "plan/matrix.h"

struct team {
	struct network network;
	int count;
	struct router **routers;
	query_function *function;
	void *context;
};

struct router *
router_new(struct map *map)
{
	struct router *router = memory_new(1, sizeof(*router));

	router->map = map;
	searcher_init(&router->searcher);
	router->searcher.threads = map->state.threads;
	return router;
}

void
router_free(struct router *router)
{
	if (router == NULL)
		return;
	router_hold(router, NULL);
	searcher_release(&router->searcher);
	free(router);
}

void
router_shrink(struct router *router)
{
	struct progress *progress = router->searcher.progress;

	router_hold(router, NULL);
	router->asked_of = 0;
	searcher_release(&router->searcher);
	searcher_init(&router->searcher);
	router->searcher.progress = progress;
	router->searcher.threads = router->map->state.threads;
}

void
router_watch(struct router *router, struct progress *progress)
{
	router->searcher.progress = progress;
}

int
router_check_memory(const struct router *router, struct network network, const char *job,
		    struct error *err)
{
	return memory_check(searcher_bytes_wanted(&router->searcher, network.graph), job, err);
}

struct searcher *
router_searcher(struct router *router)
{
	router_hold(router, NULL);
	router->asked_of = 0;
	return &router->searcher;
}

struct searcher *
router_for_query(struct router *router, struct network network, struct cell start)
{
	struct demand *demand = demand_of(router->map, network.graph);

	if (router->asked_of == demand->version)
		demand_count(demand, 1, router->searcher.expanded - router->expanded_before);
	/* As many again are likely to come. */
	demand_review(demand, network, start, 2 * demand->queries, router->searcher.progress);
	router_hold(router, demand->preparation);
	router->asked_of = demand->version;
	router->expanded_before = router->searcher.expanded;
	return &router->searcher;
}

struct guidance
router_guidance(struct router *router, struct arena *arena, double now)
{
	return (struct guidance){&router->map->graphs, router_searcher(router), arena, now};
}

struct team *
team_new(struct map *map, struct network network)
{
	struct team *team = memory_new(1, sizeof(*team));

	team->network = network;
	team->count = network_threads(network, map->state.threads);
	team->routers = memory_new((size_t)team->count, sizeof(struct router *));
	for (int i = 0; i < team->count; i++) {
		team->routers[i] = router_new(map);
		team->routers[i]->searcher.threads = 1;
	}
	return team;
}

void
team_free(struct team *team)
{
	for (int i = 0; i < team->count; i++)
		router_free(team->routers[i]);
	free(team->routers);
	free(team);
}

void
team_expect(struct team *team, size_t queries, struct cell start)
{
	struct demand *demand = demand_of(team->routers[0]->map, team->network.graph);

	demand_review(demand, team->network, start, (double)queries, NULL);
	for (int i = 0; i < team->count; i++)
		router_hold(team->routers[i], demand->preparation);
}

static void
answer_item(void *context, size_t item, int thread)
{
	const struct team *team = context;

	team->function(team->context, item, &team->routers[thread]->searcher);
}

void
team_answer(struct team *team, size_t count, query_function *function, void *context)
{
	size_t expanded = 0;

	team->function = function;
	team->context = context;
	work_share(team->count, count, answer_item, team);
	for (int i = 0; i < team->count; i++) {
		struct router *router = team->routers[i];

		expanded += router->searcher.expanded - router->expanded_before;
		router->expanded_before = router->searcher.expanded;
	}
	demand_count(demand_of(team->routers[0]->map, team->network.graph), count, expanded);
}
