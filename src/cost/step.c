#include "cost/step.h"

#include "cost/strides_around.h"

/* Eight steps, priced and timed. Every step's time comes from here. */
struct prices {
	struct charges charges;
	lanes run, least_seconds;
};

INLINE void
price_body(const struct rules *rules, const struct formula *formula, const struct profile *profile,
	   const struct strides *step, struct prices *prices)
{
	const struct efforts efforts = formula_efforts(formula, formula->shape, *step);
	const lanes run = step->length * step->slowdown;

	*prices =
		(struct prices){formula_charges(formula, formula->shape, *step, efforts), {0}, {0}};
	if (rules->in_seconds) {
		prices->least_seconds = step->slowdown * (rules->walks
								  ? efforts.level + efforts.climb
								  : efforts.level) +
					step->length * step->friction;
	} else if (rules->for_time) {
		prices->least_seconds = run;
	} else if (rules->pacing == PACING_FIXED) {
		prices->least_seconds = run / profile->speed;
	} else {
		prices->run = run;
		prices->least_seconds = run / profile->limit;
	}
}

DISPATCHED(price,
	   (const struct rules *rules, const struct formula *formula, const struct profile *profile,
	    const struct strides *step, struct prices *prices),
	   price_body, (rules, formula, profile, step, prices))

static void
take_price(const struct prices *prices, int lane, float factor, struct step *step)
{
	step->base = factor * prices->charges.base[lane];
	step->height = factor * prices->charges.height[lane];
	step->friction = factor * prices->charges.friction[lane];
	step->price.cost = step->base + step->height + step->friction;
	step->price.flat = factor * prices->charges.flat[lane];
	step->run = prices->run[lane];
	step->least_seconds = prices->least_seconds[lane];
}

void
step_price(const struct graph *graph, const struct formula *formula, const struct profile *profile,
	   float friction, struct step *step)
{
	const struct strides stride = {
		.length = lanes_of(fmaxf(step->length, 1e-9F)),
		.rise = lanes_of(step->rise),
		.friction = lanes_of(friction),
		.slowdown = lanes_of(profile_slowdown(graph->rules, profile))};
	struct prices prices;

	step->ascent = fmaxf(step->rise, 0);
	price(graph->rules, formula, profile, &stride, &prices);
	take_price(&prices, 0, profile->factor, step);
}

/* The eight neighbours of a block, or its eight knight's moves. */
struct block_steps {
	struct strides strides;
	struct prices prices;
	lanes penalties, ascents;
};

static void
price_block(const struct graph *graph, node_id from, bool knights, struct block_steps *steps)
{
	struct step_layers layers = step_layers_of(graph, NULL);
	const struct around around = {
		&layers, &graph->grid, graph->grid.lattice.stride, from, {.knights = knights}};

	/* Rises are wanted even where they cost nothing. */
	layers.values[ON_HEIGHT] = rules_float(graph->rules) ? NULL : graph->layers[LAYER_HEIGHT];
	steps->strides = strides_of(&layers, read_around, &around,
				    grid_lengths(&graph->grid, from)[knights], around.set);
	steps->ascents = strides_ascent(steps->strides);
	steps->penalties = penalties_of(&layers, read_around, &around, around.set);
	price(graph->rules, &graph->formula, &graph->rules->open, &steps->strides, &steps->prices);
}

void
steps_price(const struct graph *graph, const struct strides *strides, struct step *steps, int count)
{
	struct prices prices;

	price(graph->rules, &graph->formula, &graph->rules->open, strides, &prices);
	for (int i = 0; i < count; i++) {
		steps[i].length = strides->length[i];
		steps[i].rise = strides->rise[i];
		steps[i].ascent = fmaxf(strides->rise[i], 0);
		take_price(&prices, i, 1, &steps[i]);
	}
}

static struct step
take_step(const struct graph *graph, const struct block_steps *steps, node_id from, int dir)
{
	const node_id to = from + (node_id)graph->grid.offsets[dir];
	const int lane = dir % LANE_COUNT;
	struct step step = {
		.from = from,
		.to = to,
		.price.ground = to,
		.length = steps->strides.length[lane],
		.rise = steps->strides.rise[lane],
		.ascent = steps->ascents[lane],
		.price.penalty = steps->penalties[lane],
		.dir = dir,
	};

	take_price(&steps->prices, lane, 1, &step);
	return step;
}

struct step
step_along(const struct graph *graph, node_id from, int dir)
{
	struct block_steps steps;

	price_block(graph, from, dir >= DIR_KNIGHT, &steps);
	return take_step(graph, &steps, from, dir);
}

void
steps_around(const struct graph *graph, node_id from, step_array *steps)
{
	steps->count = 0;
	for (int first = 0; first < DIR_COUNT; first += LANE_COUNT) {
		unsigned left = graph_moves(graph, from) >> first & 0xff;
		struct block_steps block;

		if (left != 0)
			price_block(graph, from, first == DIR_KNIGHT, &block);
		for (; left != 0; left &= left - 1)
			ARRAY_PUSH(*steps,
				   take_step(graph, &block, from, first + __builtin_ctz(left)));
	}
}

bool
step_crosses(const struct graph *graph, const struct step *step, node_id crossed[2])
{
	for (int i = 0; i < 2 && step->dir >= DIR_KNIGHT; i++)
		crossed[i] = step->from + (node_id)graph->grid.crossed[i][step->dir - DIR_KNIGHT];
	return step->dir >= DIR_KNIGHT;
}

float
step_penalty(const struct graph *graph, const struct step *step, unsigned kinds, float *parts)
{
	const float side = CROSSED_SHARE, end = 1 - 2 * side, flat = step->price.flat;
	node_id crossed[2];

	kinds &= ~step->spared;
	if (!step_crosses(graph, step, crossed))
		return terms_at(graph, step->price.ground, kinds, flat, parts);
	return end * terms_at(graph, step->to, kinds, end * flat, parts) +
	       side * terms_at(graph, crossed[0], kinds, side * flat, parts) +
	       side * terms_at(graph, crossed[1], kinds, side * flat, parts);
}

float
step_charged(const struct graph *graph, const struct step *step, const struct surcharge *surcharge,
	     bool with_risks)
{
	struct price price = step->price;
	node_id crossed[2];
	float extra;

	if (!with_risks)
		price.penalty = fmaxf(0,
				      price.penalty - step_penalty(graph, step, TERMS_RISK, NULL));
	if (surcharge == NULL || !step_crosses(graph, step, crossed))
		return price_total(price, surcharge);
	extra = (1 - 2 * CROSSED_SHARE) * surcharge->extra[step->to] +
		CROSSED_SHARE * (surcharge->extra[crossed[0]] + surcharge->extra[crossed[1]]);
	price.ground = 0;
	return price_total(price, &(struct surcharge){surcharge->scale, &extra});
}
