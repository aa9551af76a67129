#include "search/timed_field.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "search/edge_cache.h"
#include "search/heap.h"

/* A dearer way to a node, which gets there after a closure that the cheapest could not sit out. */
struct revisit {
	struct timed_reach label; /* with a plain cost */
	node_id node;
};

/* In the heap, an id is a node, or the number of nodes more than the index of a revisit. */
struct flood {
	const struct timed_field_request *request;
	struct timed_reach *reached;
	ARRAY(struct revisit) revisits;
	struct hash revisit_index; /* by node and reopening: one more than the index */
	struct heap heap;
};

static bool
is_wanted(const struct timed_field_request *request, node_id node, struct timed_reach label)
{
	const struct graph *graph = request->clock->graph;

	return label.cost <= request->most &&
	       (!disc_limits(request->range) || disc_holds(request->range, graph->grid.georef,
							   graph_nominal_position(graph, node)));
}

/* Keeps the cheaper of a label and its node's, and returns the other. Their costs are plain. */
static struct timed_reach
offer(struct flood *flood, node_id node, struct timed_reach label)
{
	struct timed_reach held = flood->reached[node];

	held.cost = field_flip(held.cost);
	if (label.cost >= held.cost || !is_wanted(flood->request, node, label))
		return label;
	heap_push(&flood->heap, (struct heap_item){.key = label.cost, .id = node});
	label.cost = field_flip(label.cost);
	flood->reached[node] = label;
	return held;
}

/* Keeps a label that lost its node, if a closure on its step has ended since the winner came. */
static void
offer_revisit(struct flood *flood, const struct exits *exits, int step, struct timed_reach label)
{
	const struct timed_field_request *request = flood->request;
	const node_id node = exits->to[step];
	const double first = request->depart + flood->reached[node].seconds;
	const double reopened = clock_last_reopening(&exits->batch, step,
						     request->depart + label.seconds);
	uint32_t *index;

	if (isinf(label.cost) || reopened <= first + CLOCK_TICK ||
	    reopened > clock_horizon(request->clock, first) || !is_wanted(request, node, label))
		return;
	index = hash_at(&flood->revisit_index, (uint64_t)llround(reopened) << 32 | node);
	if (*index == 0) {
		ARRAY_PUSH(flood->revisits, (struct revisit){{.cost = INFINITY}, node});
		*index = (uint32_t)flood->revisits.count;
	}
	if (label.cost >= flood->revisits.at[*index - 1].label.cost)
		return;
	flood->revisits.at[*index - 1].label = label;
	heap_push(&flood->heap,
		  (struct heap_item){.key = label.cost,
				     .id = request->clock->graph->count + *index - 1});
}

static struct revisit
label_of(const struct flood *flood, uint32_t id)
{
	const uint32_t nodes = flood->request->clock->graph->count;
	struct revisit first;

	if (id >= nodes)
		return flood->revisits.at[id - nodes];
	first = (struct revisit){flood->reached[id], id};
	first.label.cost = field_flip(first.label.cost);
	return first;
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
		const struct timed_reach next = {from.cost + costs[i],
						 from.seconds + arrival.seconds[i], from.waited,
						 from.source};
		const struct timed_reach loser = offer(flood, exits->to[i], next);

		if ((exits->batch.guarded >> i & 1) != 0)
			offer_revisit(flood, exits, i, loser);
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

/* As clock_reopening(), but if no zone bears on the step then, for the next closure that does. */
static double
next_reopening(const struct edge_batch *batch, int step, double time, double seconds)
{
	const double now = clock_reopening(batch, step, time, seconds);
	const double closing = isnan(now) ? clock_next_closing(batch, step, time) : INFINITY;

	return isinf(closing) ? now : clock_reopening(batch, step, closing, seconds);
}

static void
leave(struct flood *flood, struct timed_reach from, const struct node_edges *edges,
      const struct exits *exits, const struct pace *pace)
{
	const struct timed_field_request *request = flood->request;
	const struct arrival now = take_steps(flood, from, exits, (1U << exits->batch.count) - 1,
					      pace);
	const double latest = clock_horizon(request->clock, request->depart + from.seconds);

	for (int i = 0; exits->batch.zoned && i < exits->batch.count; i++) {
		double opens = request->depart + from.seconds + now.seconds[i];
		struct timed_reach delayed = from;

		while ((opens = next_reopening(&exits->batch, i, opens, now.seconds[i])) < latest &&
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
		const struct revisit from = label_of(&flood, item.id);
		const struct node_edges *edges;

		if (item.key > from.label.cost)
			continue;
		searcher->expanded++;
		edges = edge_cache_get(&cache, from.node);
		for (int p = 0; p < speeds.paces_each; p++)
			EACH (exits, edges->exits)
				leave(&flood, from.label, edges, exits,
				      &speeds.paces[request->option + p]);
	}
	edge_cache_release(&cache);
	free(flood.revisits.at);
	hash_free(&flood.revisit_index);
	free(flood.heap.at);
	return flood.reached;
}
