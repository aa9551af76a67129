#include "search/timed_field.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "search/edge_cache.h"
#include "search/heap.h"

struct flood {
	const struct timed_field_request *request;
	struct timed_reach *reached;
	struct heap heap;
};

/* The label's cost is a plain one. */
static void
offer(struct flood *flood, node_id node, struct timed_reach label)
{
	const struct timed_field_request *request = flood->request;
	const struct graph *graph = request->clock->graph;

	if (label.cost >= field_flip(flood->reached[node].cost) || label.cost > request->most ||
	    (disc_limits(request->range) &&
	     !disc_holds(request->range, graph->grid.georef, graph_nominal_position(graph, node))))
		return;
	heap_push(&flood->heap, (struct heap_item){.key = label.cost, .id = node});
	label.cost = field_flip(label.cost);
	flood->reached[node] = label;
}

/* Offers those of a batch's steps that are wanted and open, a bit for each. */
static struct arrival
take_steps(struct flood *flood, struct timed_reach from, const struct exits *exits, unsigned wanted,
	   const struct pace *pace)
{
	const struct timed_field_request *request = flood->request;
	struct arrival arrival;
	lanes costs;

	clock_travel(request->clock, &exits->batch, request->depart + from.seconds, pace, &arrival);
	costs = request->by_time ? arrival.seconds : exits->cost + exits->flat * arrival.penalty;
	for (wanted &= ~arrival.closed; wanted != 0; wanted &= wanted - 1) {
		const int i = __builtin_ctz(wanted);

		offer(flood, exits->to[i],
		      (struct timed_reach){from.cost + costs[i], from.seconds + arrival.seconds[i],
					   from.waited, from.source});
	}
	return arrival;
}

/* False if it may not. */
static bool
wait_until(const struct timed_field_request *request, const struct node_edges *edges,
	   struct timed_reach *label, double until)
{
	const double now = request->depart + label->seconds;
	const float seconds = (float)fmax(0, until - now);
	struct wait_cost cost;

	if (label->waited + seconds > request->max_wait + CLOCK_TICK ||
	    !clock_wait(request->clock, &edges->wait_state, now, now + seconds, &cost))
		return false;
	label->cost += request->by_time ? seconds : (float)cost.total;
	label->seconds += seconds;
	label->waited += seconds;
	return true;
}

static void
leave(struct flood *flood, struct timed_reach from, const struct node_edges *edges,
      const struct exits *exits, const struct pace *pace)
{
	const struct timed_field_request *request = flood->request;
	const struct arrival now = take_steps(flood, from, exits, (1U << exits->batch.count) - 1,
					      pace);

	for (int i = 0; exits->batch.zoned && i < exits->batch.count; i++) {
		double opens = request->depart + from.seconds + now.seconds[i];
		struct timed_reach delayed = from;

		while (isfinite(opens = clock_reopening(&exits->batch, i, opens, now.seconds[i])) &&
		       wait_until(request, edges, &delayed,
				  clock_leave_for(request->clock, &exits->batch, i, opens, pace)))
			take_steps(flood, delayed, exits, 1U << i, pace);
	}
}

struct timed_reach *
timed_field_find(struct searcher *searcher, const struct timed_field_request *request)
{
	const struct graph *graph = request->clock->graph;
	const struct speed_options speeds = speed_options_for(graph->rules);
	struct flood flood = {request, .reached = pages_new(graph->count, sizeof(*flood.reached))};
	struct edge_cache cache;

	edge_cache_init(&cache, request->clock, NULL);
	for (uint32_t i = 0; i < request->count; i++)
		offer(&flood, request->sources[i], (struct timed_reach){.source = i});
	while (flood.heap.count > 0 && !progress_cancelled(searcher->progress)) {
		const struct heap_item item = heap_pop(&flood.heap);
		struct timed_reach from = flood.reached[item.id];
		const struct node_edges *edges;

		from.cost = field_flip(from.cost);
		if (item.key > from.cost)
			continue;
		searcher->expanded++;
		edges = edge_cache_get(&cache, item.id);
		for (int p = 0; p < speeds.paces_each; p++)
			EACH (exits, edges->exits)
				leave(&flood, from, edges, exits,
				      &speeds.paces[request->option + p]);
	}
	edge_cache_release(&cache);
	free(flood.heap.at);
	return flood.reached;
}
