/* arc_steps.c - what the steps that are not between neighbouring blocks cost. */
#include "cost/step.h"

static struct step
step_across(const struct graph *graph, const struct arc *arc, enum step_kind kind,
	    float least_length)
{
	int level;
	const struct vec a = graph_position(graph, arc->from, &level);
	const struct vec b = graph_position(graph, arc->to, &level);
	struct step step = {
		.from = arc->from,
		.to = arc->to,
		.price.ground = graph_ground(graph, arc->to),
		.kind = kind,
		.length = fmaxf((float)georef_distance(graph->world->georef, a, b), least_length),
		.rise = graph_height(graph, arc->to) - graph_height(graph, arc->from),
	};
	const float friction = (graph_layer(graph, LAYER_FRICTION, graph_ground(graph, step.from)) +
				graph_layer(graph, LAYER_FRICTION, step.price.ground)) *
			       0.5F;
	struct profile profile = graph->rules->open;

	if (kind == STEP_ROAD)
		profile.factor = (float)graph->rules->settings->roads.factor;
	step_price(graph, kind == STEP_OPEN ? &graph->formula : &graph->rules->formula, &profile,
		   friction, &step);
	step.price.penalty = graph->penalty != NULL ? graph->penalty[step.price.ground] : 0;
	return step;
}

struct step
step_straight(const struct graph *graph, node_id from, node_id to, float least_length)
{
	return step_across(graph, &(struct arc){.from = from, .to = to}, STEP_OPEN, least_length);
}

static struct step
link_step(const struct graph *graph, const struct arc *arc)
{
	const struct link *link = world_link(graph->world, arc->source);
	const bool tolled = !isnan(link->cost);
	struct step step = step_across(graph, arc, STEP_LINK,
				       tolled ? 0 : (float)georef_cell_size(graph->world->georef));

	step.name = link->name;
	if (tolled) {
		step.base = step.height = step.friction = step.price.flat = 0;
		step.price.cost = step.toll = (float)link->cost;
		step.least_seconds = graph->rules->in_seconds ? step.toll : step.least_seconds;
	}
	if (!isnan(link->duration)) {
		step.least_seconds = (float)link->duration;
		step.run = 0;
	}
	return step;
}

struct step
step_of_arc(const struct graph *graph, const struct arc *arc)
{
	static const enum step_kind kinds[] = {[ARC_ACCESS] = STEP_ACCESS, [ARC_ROAD] = STEP_ROAD};
	const struct roads *roads = &graph->world->roads;
	struct step step = arc->kind == ARC_LINK ? link_step(graph, arc)
						 : step_across(graph, arc, kinds[arc->kind], 0);

	if (arc->kind == ARC_ROAD)
		step.name = roads->ways.at[roads->edges.at[arc->source].way].name;
	step.arc = arc;
	return step;
}
