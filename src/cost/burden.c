#include "cost/burden.h"

struct burdens
burden_parts_at(const struct graph *graph, node_id node)
{
	const bool sloped = graph->rules->weights[WEIGHT_SLOPE] > 0;

	return burden_parts(graph->rules,
			    lanes_of(sloped ? graph_layer(graph, LAYER_SLOPE, node) : 0),
			    lanes_of(graph_layer(graph, LAYER_WATER, node)),
			    lanes_of(graph_layer(graph, LAYER_KNOWLEDGE, node)));
}

bool
burden_exists(const struct graph *graph)
{
	const double *weights = graph->rules->weights;
	const bool sloped = graph->layers[LAYER_SLOPE] != NULL ||
			    graph->layers[LAYER_HEIGHT] != NULL;

	return graph_has_risk(graph) || graph->passage.breach ||
	       (weights[WEIGHT_SLOPE] > 0 && sloped) ||
	       (weights[WEIGHT_WATER] > 0 && graph->layers[LAYER_WATER] != NULL) ||
	       (weights[WEIGHT_UNKNOWN] > 0 && graph->layers[LAYER_KNOWLEDGE] != NULL);
}

INLINE lanes
layer_lanes(const struct graph *graph, enum layer layer, node_id first)
{
	return graph->layers[layer] != NULL ? lanes_load(graph->layers[layer] + first)
					    : lanes_of(layer_default(layer));
}

/* Of eight blocks in a row. */
INLINE lanes
weighted_risk(const struct graph *graph, const struct haste *haste, node_id first)
{
	lanes sum = lanes_of(0);

	for (int i = 0; i < CHANNEL_COUNT; i++)
		if (graph->risks[i] != NULL)
			sum += graph->rules->sensitivity[i] *
			       risk_at_speed(lanes_load(graph->risks[i] + first), haste, i);
	return sum;
}

INLINE void
fold_body(struct graph *graph, const struct span *span)
{
	const struct haste haste = haste_at(graph->rules, graph->rules->speed);

	for (int i = 0; i < span->count; i += LANE_COUNT) {
		const node_id node = span->first + (node_id)i;
		const struct burdens burdens = burden_parts(
			graph->rules,
			span->slopes != NULL ? lanes_load(span->slopes + i) : lanes_of(0),
			layer_lanes(graph, LAYER_WATER, node),
			layer_lanes(graph, LAYER_KNOWLEDGE, node));
		const node_id block = node < graph->grid.lattice.count ? node
								       : graph_home(graph, node);

		lanes_store(graph->burden + node,
			    burdens.parts[WEIGHT_SLOPE] + burdens.parts[WEIGHT_WATER] +
				    burdens.parts[WEIGHT_UNKNOWN] +
				    weighted_risk(graph, &haste, block),
			    span->count - i);
	}
}

DISPATCHED(fold, (struct graph * graph, const struct span *span), fold_body, (graph, span))

void
burden_fold(struct graph *graph, struct span span)
{
	fold(graph, &span);
}

float
burden_without_risk(const struct graph *graph, node_id node)
{
	struct burdens burdens;

	if (!graph_has_risk(graph) || graph->passage.breach)
		return graph->burden != NULL ? graph->burden[node] : 0;
	burdens = burden_parts_at(graph, node);
	return burdens.parts[WEIGHT_SLOPE][0] + burdens.parts[WEIGHT_WATER][0] +
	       burdens.parts[WEIGHT_UNKNOWN][0];
}
