#include "cost/step.h"

INLINE void
price_body(const struct formula *formula, float friction, float factor, struct step *step)
{
	const struct strides stride = {lanes_of(fmaxf(step->length, 1e-9F)), lanes_of(step->rise),
				       lanes_of(friction)};
	const struct efforts efforts = formula_efforts(formula, formula->shape, stride);
	const struct terms terms = formula_terms(formula, stride, efforts);

	step->base = factor * terms.base[0];
	step->height = factor * terms.height[0];
	step->friction = factor * terms.friction[0];
	step->cost = step->base + step->height + step->friction;
	step->flat = factor * efforts.flat[0];
	step->seconds = efforts.level[0] + efforts.climb[0] + step->length * friction;
}

DISPATCHED(price, (const struct formula *formula, float friction, float factor, struct step *step),
	   price_body, (formula, friction, factor, step))

void
step_price(const struct graph *graph, const struct formula *formula, float friction, float factor,
	   struct step *step)
{
	price(formula, friction, factor, step);
	if (!rules_walk(graph->rules))
		step->seconds = -1;
}

struct step
step_straight(const struct graph *graph, node_id from, node_id to, enum step_kind kind)
{
	int level;
	const struct vec a = graph_position(graph, from, &level);
	const struct vec b = graph_position(graph, to, &level);

	return (struct step){
		.from = from,
		.to = to,
		.ground = graph_ground(graph, to),
		.kind = kind,
		.length = (float)georef_distance(graph->world->georef, a, b),
		.rise = graph_height(graph, to) - graph_height(graph, from),
	};
}

void
step_price_across(const struct graph *graph, struct step *step)
{
	const float friction =
		(graph_layer(graph, LAYER_FRICTION, graph_ground(graph, step->from)) +
		 graph_layer(graph, LAYER_FRICTION, step->ground)) *
		0.5F;

	step_price(graph, step->kind == STEP_OPEN ? &graph->formula : &graph->rules->formula,
		   friction,
		   step->kind == STEP_ROAD ? (float)graph->rules->settings->roads.factor : 1, step);
}

struct step
step_along(const struct graph *graph, node_id from, int dir)
{
	const node_id to = from + (node_id)graph->grid.offsets[dir];
	const float *height = graph->layers[LAYER_HEIGHT];
	const float *friction = graph->layers[LAYER_FRICTION];
	struct step step = {
		.from = from,
		.to = to,
		.ground = to,
		.length = grid_lengths(&graph->grid, from)[dir / LANE_COUNT][dir % LANE_COUNT],
		.rise = height != NULL ? height[to] - height[from] : 0,
	};

	step_price(graph, &graph->formula,
		   friction != NULL ? (friction[to] + friction[from]) * 0.5F : 0, 1, &step);
	return step;
}

void
steps_from(const struct graph *graph, node_id from, step_array *steps)
{
	steps->count = 0;
	for (unsigned left = graph_moves(graph, from); left != 0; left &= left - 1)
		ARRAY_PUSH(*steps, step_along(graph, from, __builtin_ctz(left)));
	EACH_ARC (link, graph, from, FORWARD)
		ARRAY_PUSH(*steps, graph->arcs.all.at[link - 1].step);
}

bool
step_between(const struct graph *graph, node_id from, node_id to, struct step *step)
{
	const int dir = grid_direction(&graph->grid, graph_moves(graph, from), from, to);
	bool found = dir >= 0;

	if (found)
		*step = step_along(graph, from, dir);
	EACH_ARC (link, graph, from, FORWARD) {
		const struct step *arc = &graph->arcs.all.at[link - 1].step;

		if (arc->to == to && (!found || step_total(graph, arc) < step_total(graph, step))) {
			*step = *arc;
			found = true;
		}
	}
	return found;
}
