#include "cost/penalty.h"

struct penalties
penalty_parts_at(const struct graph *graph, node_id node)
{
	const bool sloped = graph->rules->weights[WEIGHT_SLOPE] > 0;

	return penalty_parts(graph->rules,
			     lanes_of(sloped ? graph_layer(graph, LAYER_SLOPE, node) : 0),
			     lanes_of(graph_layer(graph, LAYER_WATER, node)),
			     lanes_of(graph_layer(graph, LAYER_KNOWLEDGE, node)));
}

bool
penalty_exists(const struct graph *graph)
{
	const double *weights = graph->rules->weights;
	const bool sloped = graph->layers[LAYER_SLOPE] != NULL ||
			    graph->layers[LAYER_HEIGHT] != NULL;

	return graph_has_risk(graph) || graph->passability.breach ||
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
weighted_risk(const struct graph *graph, const struct speed_factors *factors, node_id first)
{
	lanes sum = lanes_of(0);

	for (int i = 0; i < CHANNEL_COUNT; i++)
		if (graph->risks[i] != NULL)
			sum += graph->rules->sensitivity[i] *
			       risk_at_speed(lanes_load(graph->risks[i] + first), factors, i);
	return sum;
}

INLINE void
fold_body(struct graph *graph, const struct span *span)
{
	const struct speed_factors factors = speed_factors_at(graph->rules, graph->rules->speed);

	for (int i = 0; i < span->count; i += LANE_COUNT) {
		const node_id node = span->first + (node_id)i;
		const struct penalties penalties = penalty_parts(
			graph->rules,
			span->slopes != NULL ? lanes_load(span->slopes + i) : lanes_of(0),
			layer_lanes(graph, LAYER_WATER, node),
			layer_lanes(graph, LAYER_KNOWLEDGE, node));
		const node_id block = node < graph->grid.lattice.count ? node
								       : graph_home(graph, node);

		lanes_store(graph->penalty + node,
			    penalties.parts[WEIGHT_SLOPE] + penalties.parts[WEIGHT_WATER] +
				    penalties.parts[WEIGHT_UNKNOWN] +
				    weighted_risk(graph, &factors, block),
			    span->count - i);
	}
}

DISPATCHED(fold, (struct graph * graph, const struct span *span), fold_body, (graph, span))

void
penalty_fold(struct graph *graph, struct span span)
{
	fold(graph, &span);
}

float
penalty_without_risk(const struct graph *graph, node_id node)
{
	struct penalties penalties;

	if (!graph_has_risk(graph) || graph->passability.breach)
		return graph->penalty != NULL ? graph->penalty[node] : 0;
	penalties = penalty_parts_at(graph, node);
	return penalties.parts[WEIGHT_SLOPE][0] + penalties.parts[WEIGHT_WATER][0] +
	       penalties.parts[WEIGHT_UNKNOWN][0];
}
