#include "search/node_path.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

void
node_path_clear(struct node_path *path)
{
	path->nodes.count = path->corners.count = path->departures.count = path->arrivals.count = 0;
}

void
node_path_release(struct node_path *path)
{
	free(path->nodes.at);
	free(path->corners.at);
	free(path->departures.at);
	free(path->arrivals.at);
	*path = (struct node_path){0};
}

void
node_path_reverse(struct node_path *path, size_t first)
{
	for (size_t a = first, b = path->nodes.count; a + 1 < b; a++, b--) {
		const node_id node = path->nodes.at[a];

		path->nodes.at[a] = path->nodes.at[b - 1];
		path->nodes.at[b - 1] = node;
	}
}

void
node_path_append(struct node_path *path, const struct node_path *more)
{
	path->nodes.count -= path->nodes.count > 0;
	path->departures.count -= path->departures.count > 0;
	EACH (arrival, more->arrivals)
		ARRAY_PUSH(path->arrivals, path->nodes.count + *arrival);
	if (more->arrivals.count == 0)
		ARRAY_PUSH(path->arrivals, path->nodes.count + more->nodes.count - 1);
	EACH (node, more->nodes)
		ARRAY_PUSH(path->nodes, *node);
	EACH (departure, more->departures)
		ARRAY_PUSH(path->departures, *departure);
}

struct chord
node_path_chord(const struct graph *graph, const struct node_path *path, size_t index)
{
	return (struct chord){path->corners.at[index - 1].at, path->corners.at[index].at,
			      lattice_cell(&graph->grid.lattice, path->nodes.at[index]).level};
}

static void
add_step(const struct graph *graph, const struct step *step, double count, struct measure *sum)
{
	sum->cost += count * step_total(step);
	sum->length += count * step->length;
	sum->flat += count * step->price.flat;
	sum->seconds += count * step_seconds(step, graph->rules->speed);
}

static void
add_steps(const struct graph *graph, node_id from, node_id to, double count, struct measure *sum)
{
	struct step step;

	if (count > 0 && step_between(graph, from, to, &step))
		add_step(graph, &step, count, sum);
}

/* Where all steps of a length cost the same, one of each length is priced. */
static struct measure
measure_uniform(const struct graph *graph, const struct node_path *path)
{
	const node_id *nodes = path->nodes.at, row = (node_id)graph->grid.lattice.stride;
	size_t counts[2] = {0}, example[2] = {1, 1};
	struct measure sum = {0};

	for (size_t i = 1; i < path->nodes.count; i++) {
		const node_id apart = nodes[i] > nodes[i - 1] ? nodes[i] - nodes[i - 1]
							      : nodes[i - 1] - nodes[i];
		const bool diagonal = apart != 1 && apart != row;

		counts[diagonal]++;
		example[diagonal] = i;
	}
	for (int i = 0; i < 2 && path->nodes.count > 1; i++)
		add_steps(graph, nodes[example[i] - 1], nodes[example[i]], (double)counts[i], &sum);
	return sum;
}

struct measure
node_path_measure(const struct graph *graph, const struct node_path *path)
{
	chord_piece_array pieces = {0};
	struct measure sum = {0};

	if (graph->uniform && !graph->any_angle)
		return measure_uniform(graph, path);
	for (size_t i = 1; i < path->nodes.count; i++) {
		if (!node_path_has_chord(path, i)) {
			add_steps(graph, path->nodes.at[i - 1], path->nodes.at[i], 1, &sum);
			continue;
		}
		chord_cut(graph, node_path_chord(graph, path, i), &pieces);
		EACH (piece, pieces)
			add_step(graph, &piece->step, 1, &sum);
	}
	free(pieces.at);
	return sum;
}
