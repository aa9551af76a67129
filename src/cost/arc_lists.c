/* arc_lists.c - adding arcs to the lists of their two ends, and taking them out again. */
#include "cost/arcs.h"

#include <stdlib.h>

#include "cost/step.h"

static struct arc_heads *
heads_of(struct graph *graph, node_id node)
{
	struct arcs *arcs = &graph->arcs;

	if (node >= graph->first_road)
		return &arcs->road_heads.at[node - graph->first_road];
	if (arcs->linked == NULL) {
		arcs->linked = memory_new(graph->first_road / 64 + 1, sizeof(*arcs->linked));
		arcs->heads = memory_new(graph->first_road, sizeof(*arcs->heads));
	}
	arcs->linked[node / 64] |= UINT64_C(1) << node % 64;
	return &arcs->heads[node];
}

static void
log_ends(struct graph *graph, const node_id ends[2])
{
	for (int i = 0; i < 2 && graph->logged_since != 0; i++)
		ARRAY_PUSH(graph->alterations,
			   (struct alteration){.after = graph->version, .node = ends[i]});
}

uint32_t
arcs_add(struct graph *graph, enum arc_kind kind, uint32_t source, node_id from, node_id to)
{
	struct arcs *arcs = &graph->arcs;
	const node_id ends[] = {[FORWARD] = from, [BACKWARD] = to};
	struct arc arc = {.from = from, .to = to, .source = source, .kind = kind};
	uint32_t number = arcs->spare;

	if (number == 0) {
		ARRAY_PUSH(arcs->all, (struct arc){0});
		number = (uint32_t)arcs->all.count;
	}
	arcs->spare = arcs->all.at[number - 1].next[FORWARD];
	if (arcs->priced)
		arc.price = step_of_arc(graph, &arc).price;
	for (int direction = FORWARD; direction <= BACKWARD; direction++) {
		uint32_t *first = &heads_of(graph, ends[direction])->first[direction];

		arc.next[direction] = *first;
		*first = number;
	}
	arcs->all.at[number - 1] = arc;
	arcs->count++;
	log_ends(graph, ends);
	return number;
}

void
arcs_remove(struct graph *graph, uint32_t number)
{
	struct arcs *arcs = &graph->arcs;
	struct arc *arc = &arcs->all.at[number - 1];
	const node_id ends[] = {[FORWARD] = arc->from, [BACKWARD] = arc->to};

	for (int direction = FORWARD; direction <= BACKWARD; direction++) {
		uint32_t *link = &heads_of(graph, ends[direction])->first[direction];

		while (*link != number)
			link = &arcs->all.at[*link - 1].next[direction];
		*link = arc->next[direction];
	}
	*arc = (struct arc){.next = {arcs->spare}};
	arcs->spare = number;
	arcs->count--;
	log_ends(graph, ends);
}

void
arcs_detach(struct graph *graph, node_id node)
{
	for (int direction = FORWARD; direction <= BACKWARD; direction++)
		for (uint32_t first; (first = graph_first_arc(graph, node, direction)) != 0;)
			arcs_remove(graph, first);
}

void
arcs_release(struct arcs *arcs)
{
	free(arcs->all.at);
	free(arcs->heads);
	free(arcs->linked);
	free(arcs->road_heads.at);
	free(arcs->ways.at);
	free(arcs->of_link.at);
	*arcs = (struct arcs){0};
}
