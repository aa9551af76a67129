/*
 * parents.c - the way back to a source, from the costs alone.
 *
 * A node's parent is the cheaper one that makes it the least offer. Where steps are free, or too
 * small to change a sum, there may be none; a breadth-first search then finds the way off the
 * level.
 */
#include <stdlib.h>

#include "search/field.h"

/* NO_NODE if it rests on none that costs less. */
static node_id
lower_parent(const struct field *field, node_id node)
{
	const float cost = field_cost(field, node);
	const struct offer offer = field_best_offer(field, node, cost);

	return offer.cost <= cost ? offer.node : NO_NODE;
}

/* Links each node of the shortest way from start to one that has a parent, or is a source. */
static void
link_level(struct field *field, node_id start)
{
	const float cost = field_cost(field, start);
	ARRAY(node_id) reached = {0};
	struct hash came_from = {0};
	offer_array offers = {0};

	ARRAY_PUSH(reached, start);
	*hash_at(&came_from, start) = start + 1;
	for (size_t next = 0; next < reached.count; next++) {
		node_id node = reached.at[next];

		if (hash_get(&field->links, node) != 0 || lower_parent(field, node) != NO_NODE) {
			for (node_id child; node != start; node = child)
				*hash_at(&field->links,
					 child = hash_get(&came_from, node) - 1) = node + 1;
			break;
		}
		field_offers_to(field, node, &offers);
		EACH (offer, offers) {
			if (offer->cost > cost || hash_get(&came_from, offer->node) != 0)
				continue;
			*hash_at(&came_from, offer->node) = node + 1;
			ARRAY_PUSH(reached, offer->node);
		}
	}
	free(reached.at);
	free(offers.at);
	hash_free(&came_from);
}

node_id
field_parent(struct field *field, node_id node)
{
	const node_id lower = lower_parent(field, node);
	uint32_t link;

	if (lower != NO_NODE)
		return lower;
	if (hash_get(&field->links, node) == 0)
		link_level(field, node);
	link = hash_get(&field->links, node);
	return link == node + 1 ? NO_NODE : link - 1;
}

void
field_trace(struct field *field, node_id node, struct node_path *path)
{
	const size_t first = path->nodes.count;

	for (; node != NO_NODE; node = field_parent(field, node))
		ARRAY_PUSH(path->nodes, node);
	if (field->setup.direction == FORWARD)
		node_path_reverse(path, first);
}

void
field_trace_through(struct field *forward, struct field *backward, node_id node,
		    struct node_path *path)
{
	node_path_clear(path);
	field_trace(forward, node, path);
	path->nodes.count--;
	field_trace(backward, node, path);
}
