/* road_heights.c - how high each node of a road lies. */
#include <stdlib.h>

#include "world/roads.h"

/* The way from a node with no height of its own to one that has. */
struct footing {
	uint32_t node;
	double distance;
};

/* Its two nearest footings; one that is yet to be found is infinitely far. */
struct span {
	struct footing footings[2];
};

static bool
offer(struct span *span, struct footing footing)
{
	struct footing *near = &span->footings[0], *far = &span->footings[1];
	struct footing *slot = near->node == footing.node ? near : far;

	if (footing.distance >= slot->distance)
		return false;
	*slot = footing;
	if (far->distance < near->distance) {
		*far = *near;
		*near = footing;
	}
	return true;
}

static bool
pass_on(const struct roads *roads, struct span *spans, uint32_t from, uint32_t to)
{
	const struct road_node *nodes = roads->nodes.at;
	const double length = vec_distance(nodes[from].at, nodes[to].at);
	bool changed = false;

	if (!isnan(nodes[to].height))
		return false;
	if (!isnan(nodes[from].height))
		return offer(&spans[to - roads->settled], (struct footing){from, length});
	for (int i = 0; i < 2; i++) {
		struct footing footing = spans[from - roads->settled].footings[i];

		footing.distance += length;
		changed |= offer(&spans[to - roads->settled], footing);
	}
	return changed;
}

static float
height_between(const struct roads *roads, const struct span *span)
{
	const struct footing near = span->footings[0], far = span->footings[1];
	double low, share;

	if (isinf(near.distance))
		return 0;
	low = roads->nodes.at[near.node].height;
	if (isinf(far.distance) || far.distance == 0)
		return (float)low;
	share = near.distance / (near.distance + far.distance);
	return (float)(low + (roads->nodes.at[far.node].height - low) * share);
}

static void
bridge_gaps(struct roads *roads)
{
	const size_t count = roads->nodes.count - roads->settled;
	struct road_node *nodes = roads->nodes.at;
	struct span *spans = memory_new(count, sizeof(*spans));
	ARRAY(struct road_edge) gaps = {0};

	for (size_t i = 0; i < count; i++)
		spans[i] = (struct span){{{UINT32_MAX, INFINITY}, {UINT32_MAX, INFINITY}}};
	EACH (edge, roads->edges)
		if (!edge->removed && isnan(nodes[edge->a].height + nodes[edge->b].height))
			ARRAY_PUSH(gaps, *edge);
	/* A road's edges are stored in order, so a sweep each way does most. */
	for (bool changed = true; changed;) {
		changed = false;
		for (size_t i = 0; i < gaps.count; i++) {
			const struct road_edge *back = &gaps.at[gaps.count - 1 - i];

			changed |= pass_on(roads, spans, gaps.at[i].a, gaps.at[i].b);
			changed |= pass_on(roads, spans, back->b, back->a);
		}
	}
	for (size_t i = 0; i < count; i++)
		if (isnan(nodes[roads->settled + i].height))
			nodes[roads->settled + i].height = height_between(roads, &spans[i]);
	free(gaps.at);
	free(spans);
}

/* A node is sealed where only bridges or tunnels meet, and the road goes on. */
static void
seal(struct roads *roads)
{
	enum { AT_GRADE = 0x80 };
	uint8_t *meeting = memory_new(roads->nodes.count, 1);

	EACH (edge, roads->edges) {
		const bool at_grade = roads->ways.at[edge->way].structure == STRUCTURE_NONE;
		uint8_t *ends[] = {&meeting[edge->a], &meeting[edge->b]};

		for (int i = 0; i < 2 && !edge->removed; i++)
			*ends[i] = (uint8_t)(at_grade ? AT_GRADE : *ends[i] + (*ends[i] < 2));
	}
	for (size_t i = roads->settled; i < roads->nodes.count; i++)
		roads->nodes.at[i].sealed = meeting[i] == 2;
	free(meeting);
}

void
roads_settle(struct roads *roads, const struct raster *raster)
{
	if (roads->settled == roads->nodes.count)
		return;
	seal(roads);
	for (size_t i = roads->settled; i < roads->nodes.count; i++) {
		struct road_node *node = &roads->nodes.at[i];

		node->height = node->sealed ? NAN : raster_height_at(raster, node->at, node->level);
	}
	bridge_gaps(roads);
	roads->settled = roads->nodes.count;
}
