#include "search/tighten.h"

#include <stdlib.h>

#include "base/hash.h"
#include "search/heap.h"

struct reached {
	node_id node, parent;
	float length;
};

/* An A* by length, from a run's start, over free steps alone. */
struct tightener {
	const struct graph *graph;
	struct disc range;
	struct vec goal;
	ARRAY(struct reached) reached;
	struct hash index; /* one more than a node's place in reached */
	struct heap heap;
	step_array steps;
};

static bool
is_free(const struct graph *graph, node_id from, node_id to)
{
	struct step step;

	return step_between(graph, from, to, &step) && step_total(graph, &step) == 0;
}

static void
offer(struct tightener *tightener, struct reached offered)
{
	const struct ground *ground = tightener->graph->grid.ground;
	const struct vec at = graph_nominal_position(tightener->graph, offered.node);
	uint32_t *index = hash_at(&tightener->index, offered.node);

	if ((tightener->range.radius > 0 && !disc_holds(tightener->range, ground, at)) ||
	    (*index != 0 && tightener->reached.at[*index - 1].length <= offered.length))
		return;
	ARRAY_PUSH(tightener->reached, offered);
	*index = (uint32_t)tightener->reached.count;
	heap_push(&tightener->heap,
		  (struct heap_item){offered.length +
					     (float)ground_distance(ground, at, tightener->goal),
				     offered.length, offered.node});
}

static const struct reached *
best_at(const struct tightener *tightener, node_id node)
{
	return &tightener->reached.at[hash_get(&tightener->index, node) - 1];
}

/* Adds the nodes after from, up to and including to. False, adding none, if there is no way. */
static bool
add_shortest(struct tightener *tightener, node_id from, node_id to, struct trail *trail)
{
	const size_t first = trail->nodes.count;

	tightener->goal = graph_nominal_position(tightener->graph, to);
	tightener->reached.count = tightener->heap.count = 0;
	hash_clear(&tightener->index);
	offer(tightener, (struct reached){from, NO_NODE, 0});
	while (tightener->heap.count > 0 && tightener->heap.at[0].id != to) {
		const struct heap_item item = heap_pop(&tightener->heap);

		if (item.cost > best_at(tightener, item.id)->length)
			continue;
		steps_from(tightener->graph, item.id, &tightener->steps);
		EACH (step, tightener->steps)
			if (step_total(tightener->graph, step) == 0)
				offer(tightener, (struct reached){step->to, item.id,
								  item.cost + step->length});
	}
	if (tightener->heap.count == 0)
		return false;
	for (; to != from; to = best_at(tightener, to)->parent)
		ARRAY_PUSH(trail->nodes, to);
	trail_reverse(trail, first);
	return true;
}

void
trail_tighten(const struct graph *graph, struct disc range, struct trail *trail)
{
	struct tightener tightener = {.graph = graph, .range = range};
	const size_t count = trail->nodes.count;
	node_id *old;

	if (graph->least_rate > 0)
		return;
	old = memory_copy(trail->nodes.at, count, sizeof(*old));
	trail->nodes.count = 1;
	for (size_t i = 0; i + 1 < count;) {
		size_t end = i;

		while (end + 1 < count && is_free(graph, old[end], old[end + 1]))
			end++;
		if (end > i && add_shortest(&tightener, old[i], old[end], trail))
			i = end;
		else
			ARRAY_PUSH(trail->nodes, old[++i]);
	}
	free(old);
	free(tightener.reached.at);
	hash_free(&tightener.index);
	free(tightener.heap.at);
	free(tightener.steps.at);
}
