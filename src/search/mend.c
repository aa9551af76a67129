/*
 * mend.c - repairing a field after its graph has been edited, as Ramalingam and Reps do.
 *
 * A cost stands while some cheaper node still offers as little. Those that have lost their support
 * are cleared, and so in turn are those that rested on them. The tiles round all that was cleared
 * or altered then go back on the frontier, and the search goes on from there.
 */
#include <stdlib.h>

#include "search/field.h"

enum { MOST_SHARE = 24 }; /* with more than one node in so many to clear, a new field is quicker */

struct mender {
	struct field *field;
	struct node_path doubtful;
	ARRAY(node_id) linked; /* nodes with arcs, that were altered or cleared */
	uint8_t *stirred; /* by tile */
	size_t budget;
};

static void
stir(struct mender *mender, node_id node)
{
	const struct field *field = mender->field;
	const struct lattice *lattice = &field->graph->grid.lattice;
	uint32_t holders[4];

	for (int i = node < lattice->count
			     ? tiling_holders(&field->tiles.tiling, lattice, node, holders)
			     : 0;
	     i-- > 0;)
		mender->stirred[holders[i]] = 1;
	if (graph_has_arcs(field->graph, node))
		ARRAY_PUSH(mender->linked, node);
}

static void
doubt(struct mender *mender, node_id node)
{
	if (node >= mender->field->graph->count)
		return;
	ARRAY_PUSH(mender->doubtful.nodes, node);
	stir(mender, node);
}

static bool
doubt_altered(struct mender *mender, const struct alteration *alteration)
{
	const struct lattice *lattice = &mender->field->graph->grid.lattice;
	const struct box box = alteration->blocks;

	if (alteration->node != NO_NODE)
		doubt(mender, alteration->node);
	if (box_area(box) + (double)mender->doubtful.nodes.count > (double)mender->budget)
		return false;
	for (int y = box.y0; y < box.y1; y++)
		for (int x = box.x0; x < box.x1; x++)
			doubt(mender,
			      lattice_node(lattice, (struct cell){x, y, alteration->level}));
	return true;
}

static bool
is_supported(const struct field *field, node_id node, float cost)
{
	return cost == 0 ? hash_get(&field->links, node) == node + 1
			 : field_best_offer(field, node, cost).cost <= cost;
}

/* First come, first served, so that most of a node's parents are settled before it is tried. */
static bool
clear_unsupported(struct mender *mender)
{
	struct field *field = mender->field;

	for (size_t next = 0; next < mender->doubtful.nodes.count; next++) {
		const node_id node = mender->doubtful.nodes.at[next];
		const float cost = field_cost(field, node);

		if (isinf(cost) || is_supported(field, node, cost))
			continue;
		if (mender->budget-- == 0)
			return false;
		field_add_children(field, node, &mender->doubtful);
		field_set_cost(field, node, INFINITY);
		stir(mender, node);
	}
	return true;
}

static void
wake_stirred(struct mender *mender)
{
	struct field *field = mender->field;
	offer_array offers = {0};

	for (uint32_t tile = 0; tile < field->tiles.tiling.count; tile++)
		if (mender->stirred[tile] != 0)
			tiles_wake_whole(field, tile);
	EACH (node, mender->linked) {
		field_offers_to(field, *node, &offers);
		EACH (offer, offers)
			if (offer->cost < field_cost(field, *node))
				tiles_wake(field, offer->node);
	}
	free(offers.at);
}

static bool
can_mend(const struct field *field, const struct graph *graph)
{
	if (field->identity != graph->identity || field->version < graph->logged_since ||
	    graph->count > field->capacity || field->setup.surcharge != NULL ||
	    field->setup.heuristic != NULL || field->setup.rival != NULL || field->setup.stepwise)
		return false;
	EACH (source, field->sources)
		if (*source >= graph->first_road)
			return false;
	return true;
}

static void
catch_up(struct field *field, const struct graph *graph)
{
	for (node_id gone = graph->count; gone < field->count; gone++)
		field_set_cost(field, gone, INFINITY);
	field->version = graph->version;
	field->count = graph->count;
	field->finished = false;
	field->expanded = 0;
	hash_clear(&field->links);
	EACH (source, field->sources)
		*hash_at(&field->links, *source) = *source + 1;
	if (field->tiled)
		tiles_follow_graph(field);
	else
		field_take_to_tiles(field);
}

bool
field_mend(struct field *field, const struct graph *graph)
{
	const uint64_t version = field->version;
	struct mender mender = {field, .budget = graph->count / MOST_SHARE + 4096};
	bool mended = true;

	if (!can_mend(field, graph))
		return false;
	catch_up(field, graph);
	mender.stirred = memory_new(field->tiles.tiling.count, 1);
	EACH (alteration, graph->alterations)
		mended = mended &&
			 (alteration->after < version || doubt_altered(&mender, alteration));
	mended = mended && clear_unsupported(&mender);
	if (mended)
		wake_stirred(&mender);
	else
		field->identity = field->version = 0;
	node_path_release(&mender.doubtful);
	free(mender.linked.at);
	free(mender.stirred);
	return mended;
}
