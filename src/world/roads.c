#include "world/roads.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/line.h"

enum { INDEX_CELLS = 4 }; /* the side of each part of the index */

/* In cells. Closer than this, two positions are one. */
#define SAME_PLACE 1e-6
#define NO_INDEX UINT32_MAX

struct builder {
	struct roads *roads;
	int level;
	enum joining joining;
	uint32_t way;
	uint32_t *ends[2]; /* of the segment in hand, in polyline.nodes; or NULL */
	edge_array near;
};

static uint64_t
index_key(int x, int y, int level)
{
	return (uint64_t)level << 48 | (uint64_t)(y & 0xffffff) << 24 | (uint64_t)(x & 0xffffff);
}

static uint32_t *
index_head(struct roads *roads, const struct road_edge *edge)
{
	const struct road_node *a = &roads->nodes.at[edge->a];
	const struct vec middle = vec_between(a->at, roads->nodes.at[edge->b].at, 0.5);

	return hash_at(&roads->index, index_key(int_floor(middle.x / INDEX_CELLS),
						int_floor(middle.y / INDEX_CELLS), a->level));
}

/* Appends the edges whose middles may lie in a rectangle. */
static void
gather_filed(const struct roads *roads, struct vec low, struct vec high, int level, bool removed,
	     edge_array *found)
{
	const int x1 = int_floor(high.x / INDEX_CELLS), y1 = int_floor(high.y / INDEX_CELLS);

	for (int y = int_floor(low.y / INDEX_CELLS); y <= y1; y++)
		for (int x = int_floor(low.x / INDEX_CELLS); x <= x1; x++)
			for (uint32_t link = hash_get(&roads->index, index_key(x, y, level));
			     link != 0; link = roads->edges.at[link - 1].next)
				if (removed || !roads->edges.at[link - 1].removed)
					ARRAY_PUSH(*found, link - 1);
}

static void
gather(const struct roads *roads, struct vec at, int level, double reach, edge_array *found)
{
	/* An edge is filed by its middle, half a cell at most from its ends. */
	const struct vec span = {reach + 0.5 + SAME_PLACE, reach + 0.5 + SAME_PLACE};

	found->count = 0;
	gather_filed(roads, vec_sub(at, span), vec_add(at, span), level, false, found);
}

void
roads_near(const struct roads *roads, struct vec at, int level, edge_array *found)
{
	gather(roads, at, level, 2, found);
}

static struct box
edge_bounds(const struct roads *roads, uint32_t index)
{
	const struct road_edge *edge = &roads->edges.at[index];

	return box_spanning(cell_under(roads->nodes.at[edge->a].at, 0),
			    cell_under(roads->nodes.at[edge->b].at, 0));
}

void
roads_within(const struct roads *roads, struct box cells, int level, edge_array *found)
{
	const struct box near = box_grow(cells, 1);

	found->count = 0;
	if (box_is_empty(cells))
		return;
	if (box_area(near) / (INDEX_CELLS * INDEX_CELLS) < (double)roads->edges.count) {
		gather_filed(roads, (struct vec){near.x0, near.y0}, (struct vec){near.x1, near.y1},
			     level, true, found);
		return;
	}
	for (uint32_t index = 0; index < roads->edges.count; index++) {
		const struct road_node *end = &roads->nodes.at[roads->edges.at[index].a];

		if (end->level == level &&
		    box_holds(near, int_floor(end->at.x), int_floor(end->at.y)))
			ARRAY_PUSH(*found, index);
	}
}

static int
compare_ints(const void *a, const void *b)
{
	return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

struct box
roads_focus(const struct roads *roads)
{
	enum { SAMPLES = 500, STRAGGLERS = SAMPLES / 50 };
	int xs[SAMPLES], ys[SAMPLES];

	if (roads->nodes.count == 0)
		return (struct box){0};
	for (size_t i = 0; i < SAMPLES; i++) {
		xs[i] = int_floor(roads->nodes.at[i * roads->nodes.count / SAMPLES].at.x);
		ys[i] = int_floor(roads->nodes.at[i * roads->nodes.count / SAMPLES].at.y);
	}
	qsort(xs, SAMPLES, sizeof(*xs), compare_ints);
	qsort(ys, SAMPLES, sizeof(*ys), compare_ints);
	return (struct box){xs[STRAGGLERS], ys[STRAGGLERS], xs[SAMPLES - 1 - STRAGGLERS] + 1,
			    ys[SAMPLES - 1 - STRAGGLERS] + 1};
}

static void
cover_edge(const struct roads *roads, uint32_t index, box_array *boxes)
{
	const struct box bounds = edge_bounds(roads, index);

	if (boxes->count > 0 && box_area(box_union(ARRAY_LAST(*boxes), bounds)) <= 64)
		ARRAY_LAST(*boxes) = box_union(ARRAY_LAST(*boxes), bounds);
	else
		ARRAY_PUSH(*boxes, bounds);
}

void
roads_changed_since(const struct roads *roads, struct roads_mark mark, box_array *boxes)
{
	for (size_t i = mark.edges; i < roads->edges.count; i++)
		cover_edge(roads, (uint32_t)i, boxes);
	for (size_t i = mark.removals; i < roads->removals.count; i++)
		cover_edge(roads, roads->removals.at[i], boxes);
}

static struct vec
position(const struct roads *roads, uint32_t node)
{
	return roads->nodes.at[node].at;
}

/* An edge's other end, or NO_INDEX if node is not one of them. */
static uint32_t
beyond(const struct road_edge *edge, uint32_t node)
{
	if (edge->a == node)
		return edge->b;
	return edge->b == node ? edge->a : NO_INDEX;
}

static uint32_t
add_node(struct builder *builder, struct vec at)
{
	ARRAY_PUSH(builder->roads->nodes,
		   (struct road_node){.at = at, .level = builder->level, .height = NAN});
	return (uint32_t)builder->roads->nodes.count - 1;
}

static void
add_edge(struct roads *roads, uint32_t a, uint32_t b, uint32_t way)
{
	struct road_edge edge = {.a = a, .b = b, .way = way};
	uint32_t *head = index_head(roads, &edge);

	edge.next = *head;
	ARRAY_PUSH(roads->edges, edge);
	*head = (uint32_t)roads->edges.count;
}

static void
remove_edge(struct roads *roads, uint32_t edge)
{
	roads->edges.at[edge].removed = true;
	ARRAY_PUSH(roads->removals, edge);
}

static bool
is_at_grade(const struct roads *roads, uint32_t way)
{
	return roads->ways.at[way].structure == STRUCTURE_NONE;
}

/* The node that lies some share of the way along one of the edges near, made if need be. */
static uint32_t
split_edge(struct builder *builder, uint32_t index, double share)
{
	struct roads *roads = builder->roads;
	const struct road_edge edge = roads->edges.at[index];
	const struct vec a = position(roads, edge.a), b = position(roads, edge.b);
	const struct vec at = vec_between(a, b, share);
	uint32_t node;

	if (vec_distance(at, a) < SAME_PLACE)
		return edge.a;
	if (vec_distance(at, b) < SAME_PLACE)
		return edge.b;
	node = add_node(builder, at);
	/* A road that has its heights keeps them. */
	roads->nodes.at[node].height = (float)((1 - share) * roads->nodes.at[edge.a].height +
					       share * roads->nodes.at[edge.b].height);
	/* Roads that run together are split together. */
	EACH (other, builder->near) {
		const struct road_edge twin = roads->edges.at[*other];

		if (twin.removed || beyond(&twin, edge.a) != edge.b)
			continue;
		remove_edge(roads, *other);
		add_edge(roads, twin.a, node, twin.way);
		add_edge(roads, node, twin.b, twin.way);
	}
	return node;
}

/* The nearest edge within reach, or NO_INDEX. */
static uint32_t
nearest_edge(const struct roads *roads, const edge_array *near, struct vec at, double reach,
	     bool at_grade, double *share)
{
	uint32_t nearest = NO_INDEX;

	EACH (index, *near) {
		const struct road_edge *edge = &roads->edges.at[*index];
		const struct vec a = position(roads, edge->a), b = position(roads, edge->b);
		const double along = segment_nearest(a, b, at);
		const double away = vec_distance(vec_between(a, b, along), at);

		if (away < reach && (!at_grade || is_at_grade(roads, edge->way))) {
			reach = away;
			nearest = *index;
			*share = along;
		}
	}
	return nearest;
}

/* A node at this point, shared with another road where the joining allows. */
static uint32_t
node_at(struct builder *builder, struct vec at, bool vertex)
{
	const struct roads *roads = builder->roads;
	uint32_t edge;
	double share;

	if (builder->joining == JOIN_VERTICES ||
	    (!vertex && builder->joining == JOIN_SHARED_POINTS))
		return add_node(builder, at);
	gather(roads, at, builder->level, 0, &builder->near);
	EACH (index, builder->near) {
		const struct road_edge *other = &roads->edges.at[*index];

		if (vertex && vec_distance(position(roads, other->a), at) < SAME_PLACE)
			return other->a;
		if (vertex && vec_distance(position(roads, other->b), at) < SAME_PLACE)
			return other->b;
	}
	edge = builder->joining == JOIN_SHARED_POINTS
		       ? NO_INDEX
		       : nearest_edge(roads, &builder->near, at, SAME_PLACE, true, &share);
	return edge != NO_INDEX ? split_edge(builder, edge, share) : add_node(builder, at);
}

/* The first node, before to, at which an edge from from meets another road. */
static uint32_t
first_meeting(struct builder *builder, uint32_t from, uint32_t to)
{
	const struct roads *roads = builder->roads;
	const struct vec a = position(roads, from), b = position(roads, to);
	const double slack = SAME_PLACE / fmax(vec_distance(a, b), SAME_PLACE);
	double first = 1 - slack, share = 0;
	uint32_t met = NO_INDEX;

	gather(roads, vec_between(a, b, 0.5), builder->level, 0.5, &builder->near);
	EACH (index, builder->near) {
		const struct road_edge *edge = &roads->edges.at[*index];
		const struct vec ends[] = {position(roads, edge->a), position(roads, edge->b)};

		/* It may cross the new edge, or have either end lying on it. */
		for (int i = 0; i < 3 && is_at_grade(roads, edge->way); i++) {
			double ours = 0, theirs = i;

			if (i < 2)
				ours = segment_nearest(a, b, ends[i]);
			if (i < 2 ? vec_distance(vec_between(a, b, ours), ends[i]) >= SAME_PLACE
				  : !segments_cross(a, b, ends[0], ends[1], &ours, &theirs))
				continue;
			if (ours > slack && ours < first) {
				first = ours;
				share = theirs;
				met = *index;
			}
		}
	}
	return met != NO_INDEX ? split_edge(builder, met, share) : to;
}

/* Whether an edge nearby already takes all who could take a new one from a to b. */
static bool
is_redundant(const struct builder *builder, uint32_t a, uint32_t b)
{
	const struct roads *roads = builder->roads;
	const struct way *ours = &roads->ways.at[builder->way];

	EACH (index, builder->near) {
		const struct road_edge *edge = &roads->edges.at[*index];
		const struct way *theirs = &roads->ways.at[edge->way];

		if (!edge->removed && beyond(edge, a) == b &&
		    text_same(ours->road_class, theirs->road_class) &&
		    (!theirs->one_way || (ours->one_way && edge->a == a)))
			return true;
	}
	return false;
}

static void
join(struct builder *builder, uint32_t from, uint32_t to)
{
	const bool plain = builder->joining <= JOIN_SHARED_POINTS;

	while (from != to) {
		uint32_t next = plain ? to : first_meeting(builder, from, to);

		if (next == from)
			next = to;
		if (plain || !is_redundant(builder, from, next))
			add_edge(builder->roads, from, next, builder->way);
		from = next;
	}
}

/* A node on the road that passes near a new road's end, or NO_INDEX. */
static uint32_t
junction_near(struct builder *builder, struct vec end)
{
	const double reach = builder->joining == JOIN_NEARBY ? M_SQRT1_2 + SAME_PLACE : 0.02;
	uint32_t edge;
	double share;

	if (builder->joining <= JOIN_SHARED_POINTS)
		return NO_INDEX;
	gather(builder->roads, end, builder->level, reach, &builder->near);
	edge = nearest_edge(builder->roads, &builder->near, end, reach, true, &share);
	return edge != NO_INDEX ? split_edge(builder, edge, share) : NO_INDEX;
}

/* The node at a segment's start, for 0, or at its end. */
static uint32_t
node_at_end(struct builder *builder, struct vec at, int end)
{
	uint32_t *known = builder->ends[end];

	if (known == NULL)
		return node_at(builder, at, true);
	if (*known == 0)
		*known = add_node(builder, at) + 1;
	return *known - 1;
}

static void
mark_cut(struct roads *roads, uint32_t node, bool cut)
{
	if (node != NO_INDEX && node >= roads->settled_nodes)
		roads->nodes.at[node].cut |= cut;
}

/* Lays one straight piece, going on from node last unless that is NO_INDEX. */
static uint32_t
lay_segment(struct builder *builder, uint32_t last, struct vec a, struct vec b, struct box bounds)
{
	const int pieces = int_max(1,
				   -int_floor(LINE_SLACK - fmax(fabs(b.x - a.x), fabs(b.y - a.y))));

	if (vec_distance(a, b) < SAME_PLACE && builder->joining != JOIN_VERTICES)
		return last;
	if (box_is_empty(box_overlap(bounds, box_spanning(cell_under(a, 0), cell_under(b, 0)))) ||
	    pieces > 2 * LIMIT_MAP_SIDE)
		return NO_INDEX;
	for (int i = last == NO_INDEX ? 0 : 1; i <= pieces; i++) {
		const struct vec at = i < pieces ? vec_between(a, b, (double)i / pieces) : b;
		uint32_t node = NO_INDEX;

		if (box_holds(bounds, int_floor(at.x), int_floor(at.y)))
			node = i % pieces == 0 ? node_at_end(builder, at, i > 0)
					       : node_at(builder, at, false);
		if (last != NO_INDEX && node != NO_INDEX)
			join(builder, last, node);
		else if (i > 0)
			mark_cut(builder->roads, last != NO_INDEX ? last : node, true);
		last = node;
	}
	return last;
}

void
roads_build(struct roads *roads, struct way way, struct polyline polyline, enum joining joining,
	    struct box bounds)
{
	struct builder builder = {
		.roads = roads,
		.level = polyline.level,
		.joining = way.structure == STRUCTURE_NONE || joining == JOIN_VERTICES
				   ? joining
				   : JOIN_SHARED_POINTS,
		.way = (uint32_t)roads->ways.count,
	};
	uint32_t last, finish;

	if (polyline.count < 2)
		return;
	ARRAY_PUSH(roads->ways, way);
	last = junction_near(&builder, polyline.at[0]);
	finish = junction_near(&builder, polyline.at[polyline.count - 1]);
	if (last != NO_INDEX)
		last = lay_segment(&builder, last, position(roads, last), polyline.at[0], bounds);
	for (size_t i = 1; i < polyline.count; i++) {
		for (size_t end = 0; joining == JOIN_VERTICES && end < 2; end++)
			builder.ends[end] = &polyline.nodes[polyline.vertices[i - 1 + end]];
		last = lay_segment(&builder, last, polyline.at[i - 1], polyline.at[i], bounds);
	}
	if (joining == JOIN_VERTICES) {
		mark_cut(roads, polyline.nodes[polyline.vertices[0]] - 1, polyline.cut[0]);
		mark_cut(roads, last, polyline.cut[1]);
	}
	if (last != NO_INDEX && finish != NO_INDEX)
		join(&builder, last, finish);
	free(builder.near.at);
}

/* The one node that roads still lead to from this one; NO_INDEX for none, or several. */
static uint32_t
only_neighbour(const struct roads *roads, uint32_t node, edge_array *near)
{
	uint32_t only = NO_INDEX;

	gather(roads, position(roads, node), roads->nodes.at[node].level, 0, near);
	EACH (index, *near) {
		const uint32_t next = beyond(&roads->edges.at[*index], node);

		if (next == NO_INDEX)
			continue;
		if (only != NO_INDEX && only != next)
			return NO_INDEX;
		only = next;
	}
	return only;
}

static void
remove_between(struct roads *roads, const edge_array *near, uint32_t a, uint32_t b)
{
	EACH (index, *near)
		if (beyond(&roads->edges.at[*index], a) == b)
			remove_edge(roads, *index);
}

/* Removes edges onward from node, and returns the junction or end it meets. */
static uint32_t
remove_onward(struct roads *roads, uint32_t node, uint32_t stop, edge_array *near)
{
	uint32_t next;

	for (; node != stop && (next = only_neighbour(roads, node, near)) != NO_INDEX; node = next)
		remove_between(roads, near, node, next);
	return node;
}

static void
remove_stretch(struct roads *roads, struct road_edge edge, edge_array *near)
{
	remove_between(roads, near, edge.a, edge.b);
	/* A loop comes back to the junction that it left, and must stop there. */
	if (only_neighbour(roads, edge.a, near) == NO_INDEX)
		remove_onward(roads, edge.b, edge.a, near);
	else
		remove_onward(roads, edge.a, remove_onward(roads, edge.b, NO_INDEX, near), near);
}

bool
roads_demolish(struct roads *roads, struct vec at, int level)
{
	edge_array near = {0};
	uint32_t index;
	double share;

	roads_near(roads, at, level, &near);
	index = nearest_edge(roads, &near, at, 1.5, false, &share);
	if (index != NO_INDEX)
		remove_stretch(roads, roads->edges.at[index], &near);
	free(near.at);
	return index != NO_INDEX;
}

struct roads_mark
roads_mark(const struct roads *roads)
{
	return (struct roads_mark){roads->nodes.count, roads->edges.count, roads->ways.count,
				   roads->removals.count};
}

void
roads_revert(struct roads *roads, struct roads_mark mark)
{
	while (roads->removals.count > mark.removals)
		roads->edges.at[roads->removals.at[--roads->removals.count]].removed = false;
	while (roads->edges.count > mark.edges) {
		const struct road_edge *edge = &roads->edges.at[--roads->edges.count];

		*index_head(roads, edge) = edge->next;
	}
	roads->settled_nodes = roads->nodes.count = mark.nodes;
	roads->settled_edges = mark.edges;
	roads->ways.count = mark.ways;
}

void
roads_release(struct roads *roads)
{
	free(roads->nodes.at);
	free(roads->edges.at);
	free(roads->ways.at);
	free(roads->removals.at);
	hash_free(&roads->index);
	*roads = (struct roads){0};
}
