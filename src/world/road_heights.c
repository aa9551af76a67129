/*
 * road_heights.c - how high each node of a road lies.
 *
 * Every road is a taut string through the ground's heights, and the strings are knotted at the
 * junctions. A junction is moved to where its strings balance, by Gauss-Seidel relaxation, and then
 * each string is drawn between its two.
 */
#include <stdlib.h>

#include "world/roads.h"
#include "world/taut_string.h"

#define SETTLED 0.05 /* metres; a junction that moves less has come to rest */

enum { MOST_MOVES = 60 }; /* of one junction */

/* A node that is being given its height. Lists hold one more than an index. */
struct knot {
	struct gate gate;
	uint32_t edges[2]; /* its first two */
	uint32_t strings; /* the first string's end that is tied here */
	uint8_t degree; /* up to 3 */
	uint8_t moves;
	bool at_grade, junction, queued;
};

/* A string has two, side by side. */
struct string_end {
	size_t gate;
	uint32_t next; /* at the same junction */
};

struct net {
	struct roads *roads;
	const struct georef *georef;
	struct knot *knots;
	bool *traced; /* for each new edge */
	/* The strings' nodes, one string after another. */
	ARRAY(uint32_t) nodes;
	ARRAY(struct gate) gates;
	ARRAY(struct string_end) ends;
	ARRAY(uint32_t) queue;
};

/* NULL for a node that had its height already. */
static struct knot *
knot_of(const struct net *net, uint32_t node)
{
	const size_t first = net->roads->settled_nodes;

	return node >= first ? &net->knots[node - first] : NULL;
}

static void
count_edges(struct net *net)
{
	const struct roads *roads = net->roads;

	for (size_t index = roads->settled_edges; index < roads->edges.count; index++) {
		const struct road_edge *edge = &roads->edges.at[index];
		struct knot *ends[] = {knot_of(net, edge->a), knot_of(net, edge->b)};

		for (int i = 0; i < 2 && !edge->removed; i++) {
			if (ends[i] == NULL)
				continue;
			if (ends[i]->degree < 2)
				ends[i]->edges[ends[i]->degree] = (uint32_t)index;
			if (ends[i]->degree < 3)
				ends[i]->degree++;
			ends[i]->at_grade |= roads->ways.at[edge->way].structure == STRUCTURE_NONE;
		}
	}
}

/* A node is sealed where all that meets is off the ground, and goes on. */
static void
set_gates(struct net *net, const struct raster *raster)
{
	struct roads *roads = net->roads;

	for (uint32_t index = (uint32_t)roads->settled_nodes; index < roads->nodes.count; index++) {
		struct road_node *node = &roads->nodes.at[index];
		struct knot *knot = knot_of(net, index);

		node->sealed = !knot->at_grade && knot->degree + node->cut >= 2;
		knot->junction = knot->degree != 2 || !isnan(node->height);
		knot->gate = node->sealed ? (struct gate){0, -INFINITY, INFINITY}
					  : gate_on_ground(raster, node->at, node->level);
		/* A road's end is on the ground, so that a path to a summit reaches it. */
		if (isnan(node->height) && knot->degree < 2)
			node->height = (knot->gate.low + knot->gate.high) / 2;
		if (!isnan(node->height))
			knot->gate.low = knot->gate.high = node->height;
		else
			node->height = (knot->gate.low + knot->gate.high) / 2;
	}
}

static bool
is_junction(const struct net *net, uint32_t node)
{
	const struct knot *knot = knot_of(net, node);

	return knot == NULL || knot->junction;
}

static void
add_gate(struct net *net, uint32_t node, double distance)
{
	struct knot *knot = knot_of(net, node);
	struct gate gate = knot != NULL ? knot->gate : (struct gate){0};

	gate.distance = distance;
	if (is_junction(net, node)) {
		ARRAY_PUSH(net->ends,
			   (struct string_end){net->gates.count, knot != NULL ? knot->strings : 0});
		if (knot != NULL)
			knot->strings = (uint32_t)net->ends.count;
	}
	ARRAY_PUSH(net->nodes, node);
	ARRAY_PUSH(net->gates, gate);
}

/* Follows a string from a junction, by one of its edges, to the next. */
static void
trace(struct net *net, uint32_t node, uint32_t index)
{
	const struct roads *roads = net->roads;
	double distance = 0;

	add_gate(net, node, 0);
	for (;;) {
		const struct road_edge *edge = &roads->edges.at[index];
		const uint32_t *onward;

		net->traced[index - roads->settled_edges] = true;
		node = edge->a == node ? edge->b : edge->a;
		distance += fmax(1e-3, georef_distance(net->georef, roads->nodes.at[edge->a].at,
						       roads->nodes.at[edge->b].at));
		add_gate(net, node, distance);
		if (is_junction(net, node))
			return;
		onward = knot_of(net, node)->edges;
		index = onward[onward[0] == index];
	}
}

static void
trace_all(struct net *net)
{
	const struct roads *roads = net->roads;

	/* What the first pass leaves are rings with no junction, so the second gives each one. */
	for (int pass = 0; pass < 2; pass++) {
		for (uint32_t index = (uint32_t)roads->settled_edges; index < roads->edges.count;
		     index++) {
			const struct road_edge *edge = &roads->edges.at[index];

			if (edge->removed || net->traced[index - roads->settled_edges])
				continue;
			if (pass == 1)
				net->knots[edge->a - roads->settled_nodes].junction = true;
			if (is_junction(net, edge->a) || is_junction(net, edge->b))
				trace(net, is_junction(net, edge->a) ? edge->a : edge->b, index);
		}
	}
}

/* Narrows the gate at a string's end to its junction's height, if that has one yet. */
static void
tie(struct net *net, size_t gate)
{
	const float height = net->roads->nodes.at[net->nodes.at[gate]].height;

	if (!isnan(height))
		net->gates.at[gate].low = net->gates.at[gate].high = height;
}

/* For a junction with no height at all: the first gate along a string that has one. */
static struct bend
first_footing(const struct gate *gates, size_t from, size_t to)
{
	do
		from = to > from ? from + 1 : from - 1;
	while (from != to && isinf(gates[from].low));
	return (struct bend){from, (gates[from].low + gates[from].high) / 2};
}

/* The mean of the heights at which its strings first bend, weighted by their nearness. */
static double
balance(struct net *net, const struct knot *knot, float height)
{
	const struct gate *gates = net->gates.at;
	double sum = 0, weights = 0;

	for (uint32_t link = knot->strings; link != 0; link = net->ends.at[link - 1].next) {
		const size_t near = net->ends.at[link - 1].gate,
			     far = net->ends.at[(link - 1) ^ 1].gate;
		struct bend bend;
		double run;

		tie(net, far);
		bend = isnan(height) ? first_footing(gates, near, far)
				     : taut_string_bend(gates, (struct bend){near, height}, far);
		run = fabs(gates[bend.index].distance - gates[near].distance);
		if (!isnan(bend.height)) {
			sum += bend.height / run;
			weights += 1 / run;
		}
	}
	return weights > 0 ? clamp(sum / weights, knot->gate.low, knot->gate.high) : NAN;
}

static void
enqueue(struct net *net, uint32_t node)
{
	struct knot *knot = knot_of(net, node);

	if (knot == NULL || !knot->junction || knot->queued || knot->moves == MOST_MOVES ||
	    knot->gate.low == knot->gate.high)
		return;
	knot->queued = true;
	ARRAY_PUSH(net->queue, node);
}

static void
relax(struct net *net)
{
	struct roads *roads = net->roads;

	for (size_t node = roads->settled_nodes; node < roads->nodes.count; node++)
		enqueue(net, (uint32_t)node);
	for (size_t done = 0; done < net->queue.count; done++) {
		const uint32_t node = net->queue.at[done];
		struct knot *knot = knot_of(net, node);
		const float old = roads->nodes.at[node].height;
		const double height = balance(net, knot, old);

		knot->queued = false;
		if (isnan(height) || fabs(height - old) < SETTLED)
			continue;
		roads->nodes.at[node].height = (float)height;
		knot->moves++;
		enqueue(net, node);
		for (uint32_t link = knot->strings; link != 0; link = net->ends.at[link - 1].next)
			enqueue(net, net->nodes.at[net->ends.at[(link - 1) ^ 1].gate]);
	}
}

static void
draw_strings(struct net *net)
{
	struct roads *roads = net->roads;
	float *heights = memory_new(net->gates.count, sizeof(*heights));

	for (size_t node = roads->settled_nodes; node < roads->nodes.count; node++)
		if (isnan(roads->nodes.at[node].height))
			roads->nodes.at[node].height = 0;
	for (size_t end = 0; end < net->ends.count; end += 2) {
		const size_t first = net->ends.at[end].gate, last = net->ends.at[end + 1].gate;

		tie(net, last);
		heights[first] = roads->nodes.at[net->nodes.at[first]].height;
		taut_string(net->gates.at + first, last + 1 - first, heights + first);
		for (size_t i = first + 1; i < last; i++)
			roads->nodes.at[net->nodes.at[i]].height = heights[i];
	}
	free(heights);
}

void
roads_settle(struct roads *roads, const struct raster *raster, const struct georef *georef)
{
	struct net net = {
		.roads = roads,
		.georef = georef,
		.knots = memory_new(roads->nodes.count - roads->settled_nodes, sizeof(struct knot)),
		.traced = memory_new(roads->edges.count - roads->settled_edges, sizeof(bool)),
	};

	count_edges(&net);
	set_gates(&net, raster);
	trace_all(&net);
	relax(&net);
	draw_strings(&net);
	roads->settled_nodes = roads->nodes.count;
	roads->settled_edges = roads->edges.count;
	free(net.knots);
	free(net.traced);
	free(net.nodes.at);
	free(net.gates.at);
	free(net.ends.at);
	free(net.queue.at);
}
