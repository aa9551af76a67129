#include "search/edge_cache.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "cost/terms.h"

/* Where only closures vary, a node is seldom left twice, and a cache that stays hot is quicker. */
enum { SLOTS = 1 << 15, FEW_SLOTS = 127 };

void
edge_cache_init(struct edge_cache *cache, const struct clock *clock,
		const struct surcharge *surcharge)
{
	const node_id count = clock->risky || clock->weather.cyclone.enabled ||
					      clock->graph->count <= SLOTS
				      ? SLOTS
				      : FEW_SLOTS;

	*cache = (struct edge_cache){.clock = clock,
				     .surcharge = surcharge,
				     .count = count,
				     .slots = memory_new(count, sizeof(struct node_edges *))};
}

static void
forget(struct node_edges *edges)
{
	EACH (exits, edges->exits)
		edge_batch_release(&exits->batch);
	edge_batch_release(&edges->wait_state.batch);
}

void
edge_cache_release(struct edge_cache *cache)
{
	for (size_t i = 0; i < cache->count; i++) {
		if (cache->slots[i] == NULL)
			continue;
		forget(cache->slots[i]);
		free(cache->slots[i]->exits.at);
		free(cache->slots[i]);
	}
	free(cache->slots);
	free(cache->steps.at);
}

static void
survey(struct edge_cache *cache, struct node_edges *edges, node_id node)
{
	const struct clock *clock = cache->clock;
	const struct graph *graph = clock->graph;
	size_t groups;

	forget(edges);
	steps_from(graph, node, &cache->steps);
	groups = (cache->steps.count + LANE_COUNT - 1) / LANE_COUNT;
	if (groups > edges->exits.capacity) {
		edges->exits.at = memory_resize(edges->exits.at, groups, sizeof(struct exits));
		edges->exits.capacity = groups;
	}
	edges->node = node;
	edges->exits.count = groups;
	for (size_t i = 0; i < cache->steps.count; i++) {
		const struct step *step = &cache->steps.at[i];
		struct exits *exits = &edges->exits.at[i / LANE_COUNT];

		if (i % LANE_COUNT == 0)
			*exits = (struct exits){0};
		exits->to[i % LANE_COUNT] = step->to;
		exits->cost[i % LANE_COUNT] = step_charged(graph, step, cache->surcharge, false);
		exits->effort[i % LANE_COUNT] = step_seconds(step, graph->rules->speed);
		exits->flat[i % LANE_COUNT] = step->price.flat;
		edge_batch_add(&exits->batch, clock, step);
	}
	edges->wait_state = clock_wait_state(clock, node);
}

const struct node_edges *
edge_cache_get(struct edge_cache *cache, node_id node)
{
	struct node_edges **slot = &cache->slots[node % cache->count];

	if (*slot == NULL) {
		*slot = memory_new(1, sizeof(**slot));
		(*slot)->node = NO_NODE;
	}
	if ((*slot)->node != node)
		survey(cache, *slot, node);
	return *slot;
}
