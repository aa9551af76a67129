#include "search/trail.h"

#include <stdlib.h>

void
trail_clear(struct trail *trail)
{
	trail->nodes.count = trail->departures.count = trail->arrivals.count = 0;
}

void
trail_release(struct trail *trail)
{
	free(trail->nodes.at);
	free(trail->departures.at);
	free(trail->arrivals.at);
	*trail = (struct trail){0};
}

void
trail_reverse(struct trail *trail, size_t first)
{
	for (size_t a = first, b = trail->nodes.count; a + 1 < b; a++, b--) {
		const node_id node = trail->nodes.at[a];

		trail->nodes.at[a] = trail->nodes.at[b - 1];
		trail->nodes.at[b - 1] = node;
	}
}

void
trail_append(struct trail *trail, const struct trail *more)
{
	trail->nodes.count -= trail->nodes.count > 0;
	trail->departures.count -= trail->departures.count > 0;
	EACH (arrival, more->arrivals)
		ARRAY_PUSH(trail->arrivals, trail->nodes.count + *arrival);
	if (more->arrivals.count == 0)
		ARRAY_PUSH(trail->arrivals, trail->nodes.count + more->nodes.count - 1);
	EACH (node, more->nodes)
		ARRAY_PUSH(trail->nodes, *node);
	EACH (departure, more->departures)
		ARRAY_PUSH(trail->departures, *departure);
}

static void
add_steps(const struct graph *graph, node_id from, node_id to, double count, struct measure *sum)
{
	struct step step;

	if (count == 0 || !step_between(graph, from, to, &step))
		return;
	sum->cost += count * step_total(graph, &step);
	sum->length += count * step.length;
	sum->flat += count * step.flat;
	sum->seconds += count * step_seconds(&step, graph->rules->speed);
}

/* Where all steps of a length cost the same, one of each length is priced. */
static struct measure
measure_uniform(const struct graph *graph, const struct trail *trail)
{
	const node_id *nodes = trail->nodes.at, row = (node_id)graph->grid.lattice.stride;
	size_t counts[2] = {0}, example[2] = {1, 1};
	struct measure sum = {0};

	for (size_t i = 1; i < trail->nodes.count; i++) {
		const node_id apart = nodes[i] > nodes[i - 1] ? nodes[i] - nodes[i - 1]
							      : nodes[i - 1] - nodes[i];
		const bool diagonal = apart != 1 && apart != row;

		counts[diagonal]++;
		example[diagonal] = i;
	}
	for (int i = 0; i < 2 && trail->nodes.count > 1; i++)
		add_steps(graph, nodes[example[i] - 1], nodes[example[i]], (double)counts[i], &sum);
	return sum;
}

struct measure
trail_measure(const struct graph *graph, const struct trail *trail)
{
	struct measure sum = {0};

	if (graph->uniform)
		return measure_uniform(graph, trail);
	for (size_t i = 1; i < trail->nodes.count; i++)
		add_steps(graph, trail->nodes.at[i - 1], trail->nodes.at[i], 1, &sum);
	return sum;
}
