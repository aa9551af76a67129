#include "cost/terms.h"

#include "cost/graph_parts.h"
#include "cost/risk.h"

const char *
term_name(const struct settings *settings, int term)
{
	static const char *const names[TERM_COUNT] = {
		"base",	  "height", "friction", "slope",  "water",  "unknown", "animals",
		"cold",	  "heat",   "thirst",	"humans", "links",  "wait",    "term 1",
		"term 2", "term 3", "term 4",	"term 5", "term 6", "term 7",  "term 8"};

	return term >= TERM_OWN && (size_t)(term - TERM_OWN) < settings->cost.terms.count
		       ? settings->cost.terms.at[term - TERM_OWN].entry.name
		       : names[term];
}

static void
add_row(struct term_table *table, bool exists, struct cell_term row)
{
	if (exists && row.weight > 0)
		table->rows[table->count++] = row;
}

void
terms_gather(struct graph *graph)
{
	const struct rules *rules = graph->rules;
	const float *const *layers = graph->layers;
	const struct speed_factors factors = speed_factors_at(rules, rules->speed);
	struct term_table *table = &graph->terms;

	table->count = 0;
	add_row(table, layers[LAYER_SLOPE] != NULL || layers[LAYER_HEIGHT] != NULL,
		(struct cell_term){WEIGHT_SLOPE, TERMS_TERRAIN, layers[LAYER_SLOPE], 0, 1, INFINITY,
				   (float)(rules->weights[WEIGHT_SLOPE] / 90)});
	add_row(table, layers[LAYER_WATER] != NULL,
		(struct cell_term){WEIGHT_WATER, TERMS_TERRAIN, layers[LAYER_WATER], 0, 1, INFINITY,
				   (float)rules->weights[WEIGHT_WATER]});
	add_row(table, layers[LAYER_KNOWLEDGE] != NULL,
		(struct cell_term){WEIGHT_UNKNOWN, TERMS_KNOWLEDGE, layers[LAYER_KNOWLEDGE], 1, -1,
				   1, (float)rules->weights[WEIGHT_UNKNOWN]});
	for (int i = 0; i < CHANNEL_COUNT; i++)
		add_row(table, graph->risks[i] != NULL,
			(struct cell_term){TERM_CHANNEL + i, TERMS_RISK, graph->risks[i], 0,
					   factors.of_channel[i], 1, rules->sensitivity[i]});
	for (int i = 0; !rules->for_time && i < (int)rules->settings->cost.terms.count; i++)
		add_row(table, layers[LAYER_TERM + i] != NULL,
			(struct cell_term){TERM_OWN + i, TERMS_OWN, layers[LAYER_TERM + i], 0, 1,
					   INFINITY,
					   (float)rules->settings->cost.terms.at[i].weight});
}

INLINE lanes
term_value(const struct cell_term *row, lanes value)
{
	return row->weight * lanes_min(row->gain * (value - row->origin), lanes_of(row->ceiling));
}

/* Where a node's value is kept. */
static node_id
term_index(const struct graph *graph, const struct cell_term *row, node_id node)
{
	return row->kind == TERMS_RISK && node >= graph->grid.lattice.count
		       ? graph_home(graph, node)
		       : node;
}

INLINE void
fold_body(struct graph *graph, const struct span *span)
{
	const struct term_table *table = &graph->terms;
	const float *values[TERM_COUNT];

	for (int row = 0; row < table->count; row++)
		values[row] = table->rows[row].values != NULL
				      ? table->rows[row].values +
						term_index(graph, &table->rows[row], span->first)
				      : span->slopes;
	for (int i = 0; i < span->count; i += LANE_COUNT) {
		lanes sum = lanes_of(0);

		for (int row = 0; row < table->count; row++)
			sum += term_value(&table->rows[row], lanes_load(values[row] + i));
		lanes_store(graph->penalty + span->first + i, sum, span->count - i);
	}
}

DISPATCHED(fold, (struct graph * graph, const struct span *span), fold_body, (graph, span))

void
terms_fold(struct graph *graph, struct span span)
{
	fold(graph, &span);
}

float
terms_at(const struct graph *graph, node_id node, unsigned kinds, float share, float *parts)
{
	const struct term_table *table = &graph->terms;
	float sum = 0;

	for (const struct cell_term *row = table->rows; row < table->rows + table->count; row++) {
		float value;

		if ((row->kind & kinds) == 0)
			continue;
		value = row->values != NULL ? row->values[term_index(graph, row, node)]
					    : graph_layer(graph, LAYER_SLOPE, node);
		value = term_value(row, lanes_of(value))[0];
		sum += value;
		if (parts != NULL)
			parts[row->term] += share * value;
	}
	return sum;
}
