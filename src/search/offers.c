/* offers.c - one node's steps again, priced to the bit as the search priced them. */
#include "cost/strides_around.h"
#include "search/field.h"

/* Eight steps at a block: a bit for each that can be taken, and the costs at their two ends. */
struct eight {
	unsigned allowed;
	lanes prices, far;
};

/* A step is as long, and as barred, as it is at the node that the search takes it from. */
INLINE unsigned
steps_toward(const struct graph *graph, node_id node, bool knights, lanes *lengths)
{
	const struct grid *grid = &graph->grid;
	const uint8_t *moves = knights ? graph->leaps : graph->moves;
	unsigned allowed = 0;

	for (int dir = 0; dir < LANE_COUNT; dir++) {
		const node_id far = node + (node_id)grid->offsets[knights * DIR_KNIGHT + dir];

		if ((moves[far] >> (LANE_COUNT - 1 - dir) & 1) == 0)
			continue;
		allowed |= 1U << dir;
		(*lengths)[dir] = grid_lengths(grid, far)[knights][LANE_COUNT - 1 - dir];
	}
	return allowed;
}

/* Those that the search takes out of it; or if pulled, into it. */
INLINE void
price_eight(const struct field *field, node_id node, bool knights, bool pulled, struct eight *eight)
{
	const struct graph *graph = field->graph;
	const struct step_layers layers = step_layers_of(graph, field->setup.surcharge);
	const struct around around = {&layers,
				      &graph->grid,
				      graph->grid.lattice.stride,
				      node,
				      {knights, (field->setup.direction == BACKWARD) != pulled}};
	lanes lengths = grid_lengths(&graph->grid, node)[knights];

	eight->allowed = (knights ? graph->leaps : graph->moves)[node];
	if (pulled && (graph->grid.varies || knights))
		eight->allowed = steps_toward(graph, node, knights, &lengths);
	eight->far = (lanes)((lane_ints)values_around(&around, field->costs) ^ FIELD_INFINITY);
	WITH_SHAPE(graph->formula.shape, shape,
		   eight->prices = costs_around(&around, &graph->formula, shape, lengths));
}

INLINE void
price_body(const struct field *field, node_id node, int first_dir, bool pulled, struct eight *eight)
{
	if (first_dir == DIR_KNIGHT)
		price_eight(field, node, true, pulled, eight);
	else
		price_eight(field, node, false, pulled, eight);
}

DISPATCHED(price,
	   (const struct field *field, node_id node, int first_dir, bool pulled,
	    struct eight *eight),
	   price_body, (field, node, first_dir, pulled, eight))

/* How many directions a node's steps between blocks may take. */
static int
directions_at(const struct graph *graph, node_id node)
{
	if (node >= graph->grid.lattice.count)
		return 0;
	return graph->leaps != NULL ? DIR_COUNT : DIR_KNIGHT;
}

typedef void offer_taker(void *context, struct offer offer, float from);

INLINE void
visit_offers(const struct field *field, node_id node, offer_taker *take, void *context)
{
	const struct graph *graph = field->graph;
	const enum search_direction against = field->setup.direction == FORWARD ? BACKWARD
										: FORWARD;

	for (int first = 0; first < directions_at(graph, node); first += LANE_COUNT) {
		struct eight eight;

		price(field, node, first, true, &eight);
		for (unsigned bits = eight.allowed & lanes_bits(eight.far < INFINITY); bits != 0;
		     bits &= bits - 1) {
			const int i = __builtin_ctz(bits);

			take(context,
			     (struct offer){node + (node_id)graph->grid.offsets[first + i],
					    eight.far[i] + eight.prices[i]},
			     eight.far[i]);
		}
	}
	EACH_ARC (arc, graph, node, against) {
		const node_id far = against == FORWARD ? arc->to : arc->from;
		const float cost = field_cost(field, far);

		if (!isinf(cost))
			take(context,
			     (struct offer){far,
					    cost + price_total(arc->price, field->setup.surcharge)},
			     cost);
	}
}

INLINE void
list_offer(void *context, struct offer offer, float from)
{
	offer_array *offers = context;

	(void)from;
	ARRAY_PUSH(*offers, offer);
}

void
field_offers_to(const struct field *field, node_id node, offer_array *offers)
{
	offers->count = 0;
	visit_offers(field, node, list_offer, offers);
}

struct bidding {
	struct offer best;
	float below;
};

INLINE void
keep_best(void *context, struct offer offer, float from)
{
	struct bidding *bidding = context;
	const bool better = (from < bidding->below) & (offer.cost < bidding->best.cost);

	bidding->best.node = better ? offer.node : bidding->best.node;
	bidding->best.cost = better ? offer.cost : bidding->best.cost;
}

struct offer
field_best_offer(const struct field *field, node_id node, float below)
{
	struct bidding bidding = {{NO_NODE, INFINITY}, below};

	visit_offers(field, node, keep_best, &bidding);
	return bidding.best;
}

void
field_add_children(const struct field *field, node_id node, struct node_path *children)
{
	const struct graph *graph = field->graph;
	const enum search_direction direction = field->setup.direction;
	const float cost = field_cost(field, node);

	for (int first = 0; first < directions_at(graph, node); first += LANE_COUNT) {
		struct eight eight;

		price(field, node, first, false, &eight);
		for (unsigned bits = eight.allowed & lanes_bits((cost + eight.prices <= eight.far) &
								(eight.far < INFINITY));
		     bits != 0; bits &= bits - 1)
			ARRAY_PUSH(
				children->nodes,
				node + (node_id)graph->grid.offsets[first + __builtin_ctz(bits)]);
	}
	EACH_ARC (arc, graph, node, direction) {
		const node_id far = direction == FORWARD ? arc->to : arc->from;

		if (!isinf(field_cost(field, far)) &&
		    cost + price_total(arc->price, field->setup.surcharge) <=
			    field_cost(field, far))
			ARRAY_PUSH(children->nodes, far);
	}
}
