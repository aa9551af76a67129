/* arc_steps.c - what the steps that are not between neighbouring blocks cost. */
#include "cost/graph_parts.h"
#include "cost/step.h"

/* A step that has its nodes and its kind, over the ground of two nodes that may be others. */
static struct step
price_across(const struct graph *graph, struct step step, node_id left, node_id entered)
{
	int level;
	const struct vec a = graph_position(graph, step.from, &level),
			 b = graph_position(graph, step.to, &level);
	const float friction = (graph_layer(graph, LAYER_FRICTION, left) +
				graph_layer(graph, LAYER_FRICTION, entered)) *
			       0.5F;
	struct profile profile = graph->rules->open;

	if (step.kind == STEP_LINK)
		profile.slowdown = 1;
	else if (graph->drags != NULL)
		profile.slowdown *= 1 + graph->drags[entered];
	step.length = fmaxf(step.length, (float)georef_distance(graph->world->georef, a, b));
	step.rise = graph_rise(graph, step.from, step.to);
	/* A road's height is smoothed and a cell's is not, but no sheer drop lies between them. */
	if (step.kind == STEP_ACCESS && graph->rules->walks)
		step.length = fmaxf(step.length, fabsf(step.rise));
	step_price(graph, step.kind == STEP_OPEN ? &graph->formula : &graph->rules->formula,
		   &profile, friction, &step);
	step.price.ground = entered;
	step.price.penalty = graph->penalty != NULL ? graph->penalty[entered] : 0;
	return step;
}

struct step
step_straight(const struct graph *graph, node_id from, node_id to, float least_length)
{
	return price_across(graph, (struct step){.from = from, .to = to, .length = least_length},
			    graph_ground(graph, from), graph_ground(graph, to));
}

static struct step
access_step(const struct graph *graph, const struct arc *arc)
{
	const node_id ground = arc->from < graph->first_road ? arc->from : arc->to;

	return price_across(graph,
			    (struct step){.from = arc->from, .to = arc->to, .kind = STEP_ACCESS},
			    ground, ground);
}

static void
charge_toll(struct step *step, float toll)
{
	step->base = step->height = step->friction = step->price.flat = 0;
	step->price.cost = step->toll = toll;
}

/* Where the model charges for time, so does a step that takes a set time. */
static void
set_duration(const struct rules *rules, struct step *step, float seconds, bool charged)
{
	step->least_seconds = seconds;
	step->run = 0;
	if (rules->for_time || (rules->in_seconds && charged))
		charge_toll(step, seconds);
}

static struct step
link_step(const struct graph *graph, const struct arc *arc)
{
	const struct rules *rules = graph->rules;
	const struct link *link = world_link(graph->world, arc->source);
	const bool tolled = !isnan(link->cost);
	struct step step = {.from = arc->from,
			    .to = arc->to,
			    .kind = STEP_LINK,
			    .name = link->name,
			    .length = tolled ? 0 : (float)georef_cell_size(graph->world->georef)};

	step = price_across(graph, step, graph_ground(graph, arc->from),
			    graph_ground(graph, arc->to));
	if (tolled && !rules->for_time)
		charge_toll(&step, (float)link->cost);
	if (!isnan(link->duration))
		set_duration(rules, &step, (float)link->duration, !tolled);
	else if (tolled && rules->in_seconds)
		set_duration(rules, &step, (float)link->cost, false);
	return step;
}

static struct step
road_step(const struct graph *graph, const struct arc *arc)
{
	const struct roads *roads = &graph->world->roads;
	const uint32_t index = roads->edges.at[arc->source].way;
	const struct way *way = &roads->ways.at[index];
	const struct profile *profile = &graph->arcs.ways.at[index].profile;
	const struct road_node *from = &roads->nodes.at[arc->from - graph->first_road],
			       *to = &roads->nodes.at[arc->to - graph->first_road];
	const bool ferry = way->structure == STRUCTURE_FERRY;
	struct step step = step_over(graph, profile,
				     (struct segment){from->at, to->at, to->level,
						      ferry ? 0 : to->height - from->height,
						      way->structure});

	step.from = arc->from;
	step.to = arc->to;
	step.name = way->name;
	if (ferry) {
		step.kind = STEP_LINK;
		set_duration(graph->rules, &step, step.length / profile->speed, true);
	}
	return step;
}

struct step
step_of_arc(const struct graph *graph, const struct arc *arc)
{
	struct step step;

	if (arc->kind == ARC_ROAD)
		step = road_step(graph, arc);
	else if (arc->kind == ARC_ACCESS)
		step = access_step(graph, arc);
	else if (arc->kind == ARC_LINK)
		step = link_step(graph, arc);
	else
		step = step_straight(graph, arc->from, arc->to, 0);
	if (arc->kind == ARC_BREACH)
		step.price.penalty = BREACH_PENALTY;
	step.arc = arc;
	return step;
}

const struct way *
step_way(const struct graph *graph, const struct step *step)
{
	const struct roads *roads = &graph->world->roads;

	return step->arc != NULL && step->arc->kind == ARC_ROAD
		       ? &roads->ways.at[roads->edges.at[step->arc->source].way]
		       : NULL;
}
