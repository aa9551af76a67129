/*
 * kernel.c - the inner loop of the bucket search.
 *
 * Nothing inside a bucket depends on order, so its entries go through in
 * batches, and each batch in three passes that hardly branch: drop the stale,
 * price all eight steps out of each node, then keep the offers that improve.
 * The misses of one pass overlap, rather than each waiting for the last.
 */

#include "cost/strides_around.h"
#include "search/field.h"

enum { BATCH = 64 };

struct batch {
	size_t count;
	struct queued live[BATCH];
	lanes offers[BATCH], estimates[BATCH];
	/* A byte for each node, a bit for each direction that may improve. */
	union {
		uint8_t of_node[BATCH];
		uint64_t of_eight[BATCH / 8];
	} hopeful;
};

/* What stays the same through a whole search. Constants compile away. */
struct variant {
	enum formula_shape shape;
	bool knights;
};

INLINE uint32_t
bits_of(float value)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

INLINE uint64_t
first_byte_lowest(uint64_t bytes)
{
	return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
}

INLINE void
prefetch_rows(const float *layer, node_id node, ptrdiff_t stride)
{
	__builtin_prefetch(layer + node - stride);
	__builtin_prefetch(layer + node);
	__builtin_prefetch(layer + node + stride);
}

INLINE void
drop_stale(const struct field *field, const struct queued *entries, size_t count,
	   struct batch *batch)
{
	const float *costs = field->costs;
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		const struct queued entry = entries[i];

		batch->live[kept] = entry;
		kept += (bits_of(costs[entry.node]) ^ FIELD_INFINITY) == bits_of(entry.cost);
	}
	batch->count = kept;
}

INLINE void
make_offers(const struct field *field, struct batch *batch, struct variant variant)
{
	const struct graph *graph = field->graph;
	const struct grid *grid = &graph->grid;
	const struct formula formula = graph->formula;
	const struct step_layers layers = step_layers_of(graph, field->setup.surcharge);
	/* Backward, the steps priced are those into this node. */
	struct around around = {&layers,
				grid,
				grid->lattice.stride,
				0,
				{variant.knights, field->setup.direction == BACKWARD}};
	const float *costs = field->costs;
	const uint8_t *moves = variant.knights ? graph->leaps : graph->moves;
	const bool varies = grid->varies;
	const lanes lengths = grid->lengths[variant.knights];
	const size_t count = batch->count;

	memset(&batch->hopeful, 0, sizeof(batch->hopeful));
	for (size_t i = 0; i < count; i++) {
		const node_id node = around.node = batch->live[i].node;
		const lanes offers = batch->live[i].cost +
				     costs_around(&around, &formula, variant.shape,
						  varies ? grid_lengths(grid, node)[variant.knights]
							 : lengths);
		const lanes known = (lanes)((lane_ints)values_around(&around, costs) ^
					    FIELD_INFINITY);

		batch->offers[i] = offers;
		batch->hopeful.of_node[i] = (uint8_t)lanes_bits(offers < known) & moves[node];
	}
}

/* As heuristic_estimate(), for the nodes that may be improved. */
INLINE void
make_estimates(const struct field *field, struct batch *batch, bool knights)
{
	const struct heuristic *heuristic = field->setup.heuristic;
	const struct grid *grid = &field->graph->grid;
	struct around around = {NULL, grid, grid->lattice.stride, 0, {.knights = knights}};

	for (size_t i = 0; i < batch->count; i++) {
		lanes most = lanes_of(0);

		around.node = batch->live[i].node;
		if (heuristic->has_landmarks) {
#pragma GCC unroll 8
			for (const struct landmark_bound *landmark = heuristic->landmarks;
			     landmark < heuristic->landmarks + ACTIVE_LANDMARKS; landmark++)
				most = lanes_max(landmark->sign *
							 (values_around(&around, landmark->costs) -
							  landmark->at_goal),
						 most);
		} else {
			for (unsigned bits = batch->hopeful.of_node[i]; bits != 0; bits &= bits - 1)
				most[__builtin_ctz(bits)] = heuristic_estimate(
					heuristic,
					around.node + (node_id)grid->offsets[knights * DIR_KNIGHT +
									     __builtin_ctz(bits)]);
		}
		batch->estimates[i] = most;
	}
}

/* Two nodes of a batch may make offers to one neighbour, so each is tried again. */
INLINE void
take_offers(struct field *field, const struct batch *batch, int first_dir, bool informed)
{
	struct queue *queue = &field->queue;
	const struct queue_scale scale = queue->scale;

	const float bucket_end = scale.base + queue->width * (float)(queue->current + 1);
	const int32_t *offsets = field->graph->grid.offsets + first_dir;
	float *costs = field->costs;
	uint8_t *touched = field->touched;
	size_t retaken = 0;

	for (size_t group = 0; group * 8 < batch->count; group++) {
		const struct queued *live = batch->live + group * 8;
		const float *offers = (const float *)(batch->offers + group * 8);
		const float *estimates = (const float *)(batch->estimates + group * 8);

		for (uint64_t bits = first_byte_lowest(batch->hopeful.of_eight[group]); bits != 0;
		     bits &= bits - 1) {
			const size_t bit = (size_t)__builtin_ctzll(bits);
			const node_id node = live[bit / 8].node + (node_id)offsets[bit % 8];
			const float offer = offers[bit];
			/* Costs are never negative here, so their bits sort as they do. */
			const uint32_t old = bits_of(costs[node]) ^ FIELD_INFINITY;
			const unsigned better = bits_of(offer) < old;
			const uint32_t least = (better != 0 ? bits_of(offer) : old) ^
					       FIELD_INFINITY;
			const float estimate = informed ? estimates[bit] : 0;

			retaken += informed ? better & (field_flip(costs[node]) + estimate <
							bucket_end)
					    : old < bits_of(bucket_end);
			memcpy(costs + node, &least, sizeof(least));

			touched[node >> TOUCH_SHIFT] = 1;
			queue_push(queue, scale, informed ? offer + estimate : offer,
				   (struct queued){node, offer}, better);
		}
	}
	queue->retaken += retaken;
}

static void
follow_arcs(struct field *field, struct queued from)
{
	const struct graph *graph = field->graph;
	const enum search_direction direction = field->setup.direction;
	const struct heuristic *heuristic = field->setup.heuristic;

	EACH_ARC (arc, graph, from.node, direction) {
		const node_id node = direction == FORWARD ? arc->to : arc->from;
		const float offer = from.cost + price_total(arc->price, field->setup.surcharge),
			    old = field_flip(field->costs[node]);

		if (!(offer < old) || !field_in_range(field, node))
			continue;
		field->queue.retaken += old < queue_floor(&field->queue) + field->queue.width;
		field_set_cost(field, node, offer);
		queue_push(&field->queue, field->queue.scale,
			   heuristic != NULL ? offer + heuristic_estimate(heuristic, node) : offer,
			   (struct queued){node, offer}, 1);
	}
}

/* Leaves only blocks in the batch. */
static void
relax_arcs(struct field *field, struct batch *batch)
{
	size_t kept = 0;

	for (size_t i = 0; i < batch->count; i++) {
		const struct queued entry = batch->live[i];

		if (graph_first_arc(field->graph, entry.node, field->setup.direction) != 0)
			follow_arcs(field, entry);
		batch->live[kept] = entry;
		kept += entry.node < field->graph->grid.lattice.count;
	}
	batch->count = kept;
}

INLINE void
note_meetings(struct field *field, const struct batch *batch)
{
	for (size_t i = 0; i < batch->count; i++) {
		const struct queued entry = batch->live[i];
		const float through = entry.cost + field_cost(field->setup.rival, entry.node);

		if (through < field->meeting_cost) {
			field->meeting_cost = through;
			field->meeting = entry.node;
		}
	}
}

INLINE void
prefetch_batch(const struct field *field, const struct batch *batch)
{
	const struct graph *graph = field->graph;
	const float *layer = graph->height != NULL ? graph->height : graph->friction;
	const ptrdiff_t stride = graph->grid.lattice.stride;

	for (size_t i = 0; i < batch->count; i++) {
		const node_id node = batch->live[i].node;

		__builtin_prefetch(field->costs + node - stride);
		__builtin_prefetch(field->costs + node + stride);
		__builtin_prefetch(graph->moves + node);
		if (layer != NULL)
			prefetch_rows(layer, node, stride);
	}
}

INLINE void
relax_eight(struct field *field, struct batch *batch, bool knights)
{
	WITH_SHAPE(field->graph->formula.shape, shape,
		   make_offers(field, batch, (struct variant){shape, knights}));
	if (field->setup.heuristic != NULL) {
		make_estimates(field, batch, knights);
		take_offers(field, batch, knights ? DIR_KNIGHT : 0, true);
	} else {
		take_offers(field, batch, knights ? DIR_KNIGHT : 0, false);
	}
}

INLINE void
relax_body(struct field *field, const struct queued *entries, size_t count)
{
	const struct graph *graph = field->graph;
	struct batch batch;

	for (size_t done = 0; done < count; done += BATCH) {
		drop_stale(field, entries + done, count - done < BATCH ? count - done : BATCH,
			   &batch);
		field->expanded += batch.count;
		if (field->setup.rival != NULL)
			note_meetings(field, &batch);
		if (graph->count > graph->grid.lattice.count || graph->arcs.count > 0)
			relax_arcs(field, &batch);
		prefetch_batch(field, &batch);
		relax_eight(field, &batch, false);
		if (graph->leaps != NULL)
			relax_eight(field, &batch, true);
	}
}

DISPATCHED(relax, (struct field * field, const struct queued *entries, size_t count), relax_body,
	   (field, entries, count))

void
field_relax(struct field *field, const struct queued *entries, size_t count)
{
	relax(field, entries, count);
}
