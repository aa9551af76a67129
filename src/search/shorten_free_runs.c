#include "search/shorten_free_runs.h"

#include <stdlib.h>

#include "base/hash.h"
#include "cost/graph_parts.h"
#include "search/heap.h"

struct reached {
	node_id node, parent;
	float length;
};

/* An A* by length, from a run's start, over free steps alone. */
struct shortener {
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

	return step_between(graph, from, to, &step) && step_total(&step) == 0;
}

static void
offer(struct shortener *shortener, struct reached offered)
{
	const struct georef *georef = shortener->graph->grid.georef;
	const struct vec at = graph_nominal_position(shortener->graph, offered.node);
	uint32_t *index = hash_at(&shortener->index, offered.node);

	if ((disc_limits(shortener->range) && !disc_holds(shortener->range, georef, at)) ||
	    (*index != 0 && shortener->reached.at[*index - 1].length <= offered.length))
		return;
	ARRAY_PUSH(shortener->reached, offered);
	*index = (uint32_t)shortener->reached.count;
	heap_push(&shortener->heap,
		  (struct heap_item){offered.length +
					     (float)georef_distance(georef, at, shortener->goal),
				     offered.length, offered.node});
}

static const struct reached *
best_at(const struct shortener *shortener, node_id node)
{
	return &shortener->reached.at[hash_get(&shortener->index, node) - 1];
}

/* Adds the nodes after from, up to and including to. False, adding none, if there is no way. */
static bool
add_shortest(struct shortener *shortener, node_id from, node_id to, struct node_path *path)
{
	const size_t first = path->nodes.count;

	shortener->goal = graph_nominal_position(shortener->graph, to);
	shortener->reached.count = shortener->heap.count = 0;
	hash_clear(&shortener->index);
	offer(shortener, (struct reached){from, NO_NODE, 0});
	while (shortener->heap.count > 0 && shortener->heap.at[0].id != to) {
		const struct heap_item item = heap_pop(&shortener->heap);

		if (item.cost > best_at(shortener, item.id)->length)
			continue;
		steps_from(shortener->graph, item.id, &shortener->steps);
		EACH (step, shortener->steps)
			if (step_total(step) == 0)
				offer(shortener, (struct reached){step->to, item.id,
								  item.cost + step->length});
	}
	if (shortener->heap.count == 0)
		return false;
	for (; to != from; to = best_at(shortener, to)->parent)
		ARRAY_PUSH(path->nodes, to);
	node_path_reverse(path, first);
	return true;
}

void
shorten_free_runs(const struct graph *graph, struct disc range, struct node_path *path)
{
	struct shortener shortener = {.graph = graph, .range = range};
	const size_t count = path->nodes.count;
	node_id *old;

	if (graph->least_rate > 0)
		return;
	old = memory_copy(path->nodes.at, count, sizeof(*old));
	path->nodes.count = 1;
	for (size_t i = 0; i + 1 < count;) {
		size_t end = i;

		while (end + 1 < count && is_free(graph, old[end], old[end + 1]))
			end++;
		if (end > i && add_shortest(&shortener, old[i], old[end], path))
			i = end;
		else
			ARRAY_PUSH(path->nodes, old[++i]);
	}
	free(old);
	free(shortener.reached.at);
	hash_free(&shortener.index);
	free(shortener.heap.at);
	free(shortener.steps.at);
}
