#include "search/bounds.h"

#include <stdlib.h>

#include "cost/terms.h"

struct speed_options
speed_options_for(const struct rules *rules)
{
	struct speed_options speeds = {1, 1, {pace_at(rules, rules->speed)}};

	if (rules->pacing == PACING_FIXED)
		return speeds;
	/* Fastest first, so that of equally cheap speeds the quickest is taken. */
	for (int i = 0; i < SPEED_CHOICES; i++)
		speeds.paces[i] = pace_at(rules, speed_choice(SPEED_CHOICES - 1 - i));
	if (rules->pacing == PACING_OPTIMAL)
		speeds.options = SPEED_CHOICES;
	else
		speeds.paces_each = SPEED_CHOICES;
	return speeds;
}

static void
bound_eight(const struct clock *clock, const struct speed_options *speeds, double earliest,
	    const node_id *nodes, int count, struct least_penalties *penalties)
{
	const struct graph *graph = clock->graph;
	struct edge_batch batch = {0};
	lanes usual = lanes_of(0);

	for (int i = 0; i < count; i++) {
		edge_batch_add(
			&batch, clock,
			&(struct step){.from = nodes[i], .to = nodes[i], .price.ground = nodes[i]});
		usual[i] = terms_at(graph, nodes[i], TERMS_RISK, 1, NULL);
	}
	for (int option = 0; option < speeds->options; option++) {
		lanes least = lanes_of(INFINITY), risk;

		for (int p = 0; p < speeds->paces_each; p++) {
			clock_least_penalty(clock, &batch, earliest, &speeds->paces[option + p],
					    &risk);
			least = lanes_min(risk, least);
		}
		for (int i = 0; i < count; i++)
			penalties->of_option[option][nodes[i]] = least[i] - usual[i];
	}
	edge_batch_release(&batch);
}

struct least_penalties
least_penalties_of(const struct clock *clock, const struct speed_options *speeds, double earliest)
{
	const struct graph *graph = clock->graph;
	struct least_penalties penalties = {0};
	node_id nodes[LANE_COUNT];
	int count = 0;

	/* Risks that start from nothing can only rise. */
	if (!graph_has_risk(graph))
		return penalties;
	for (int option = 0; option < speeds->options; option++)
		penalties.of_option[option] = pages_new(graph->first_road + (size_t)LATTICE_SLACK,
							sizeof(float));
	for (node_id node = 0; node < graph->first_road; node++) {
		if (graph_moves(graph, node) != 0 || graph_has_arcs(graph, node))
			nodes[count++] = node;
		if (count == LANE_COUNT || node + 1 == graph->first_road) {
			bound_eight(clock, speeds, earliest, nodes, count, &penalties);
			count = 0;
		}
	}
	return penalties;
}

void
least_penalties_release(struct least_penalties *penalties)
{
	for (int option = 0; option < SPEED_CHOICES; option++)
		pages_free(penalties->of_option[option]);
}

float *
bounds_along(const struct graph *graph, const struct node_path *along, size_t leg,
	     const struct surcharge *least)
{
	const size_t first = leg > 0 ? along->arrivals.at[leg - 1] : 0;
	float *costs = pages_new(graph->count, sizeof(*costs)), rest = 0;

	for (size_t i = along->arrivals.at[leg];; i--) {
		struct step step;

		costs[along->nodes.at[i]] =
			field_flip(fminf(rest, field_flip(costs[along->nodes.at[i]])));
		if (i == first ||
		    !step_between(graph, along->nodes.at[i - 1], along->nodes.at[i], &step))
			return costs;
		rest += step_charged(graph, &step, least, true);
	}
}

static bool
same_range(struct disc a, struct disc b)
{
	return a.radius == b.radius && (!disc_limits(a) || vec_distance(a.centre, b.centre) == 0);
}

const float *
bounds_to_goal(struct bound_cache *cache, struct searcher *searcher, struct query query, int option,
	       const struct surcharge *least)
{

	struct bound_field made = {query.to, query.range, option, NULL};

	EACH (known, cache->fields)
		if (known->to == query.to && known->option == option &&
		    same_range(known->range, query.range))
			return known->costs;
	query.surcharge = least;
	if (!query_flood(searcher, &query, BACKWARD, NO_NODE, INFINITY))
		return NULL;
	made.costs = field_take_costs(searcher->fields[BACKWARD]);
	ARRAY_PUSH(cache->fields, made);
	return made.costs;
}

void
bound_cache_release(struct bound_cache *cache)
{
	EACH (field, cache->fields)
		pages_free(field->costs);
	free(cache->fields.at);
	*cache = (struct bound_cache){0};
}
