/* arcs.c - which arcs a graph has. */
#include "cost/arcs.h"

#include <stdlib.h>

#include "cost/coarse.h"
#include "cost/step.h"

static void
add_both_ways(struct graph *graph, enum arc_kind kind, uint32_t source, node_id a, node_id b)
{
	arcs_add(graph, kind, source, a, b);
	arcs_add(graph, kind, source, b, a);
}

/* Walls and closed zones stop a road. Steep ground, water and gaps do not. */
static bool
stops_road(const struct graph *graph, const struct passability *passability, struct cell cell)
{
	const struct raster *raster = &graph->world->raster;
	node_id node;

	if (!lattice_holds(&raster->lattice, cell))
		return true;
	node = lattice_node(&raster->lattice, cell);
	return passability->barriers[node] == BARRIER_ZONE ||
	       (raster->surface[node] == SURFACE_WALL && !graph->rules->enters[SURFACE_WALL]);
}

static bool
is_stopped(const struct graph *graph, const struct passability *passability,
	   const struct road_node *a, const struct road_node *b)
{
	const struct cell from = cell_under(a->at, a->level), to = cell_under(b->at, b->level);

	if (passability->breach || (a->sealed && b->sealed))
		return false;
	return (!a->sealed && stops_road(graph, passability, from)) ||
	       (!b->sealed && stops_road(graph, passability, to)) ||
	       (!a->sealed && !b->sealed &&
		stops_road(graph, passability, (struct cell){from.x, to.y, to.level}) &&
		stops_road(graph, passability, (struct cell){to.x, from.y, to.level}));
}

static void
add_edge(struct graph *graph, const struct passability *passability, uint32_t index)
{
	const struct roads *roads = &graph->world->roads;
	const struct road_edge *edge = &roads->edges.at[index];
	const struct way *way = &roads->ways.at[edge->way];
	const node_id ends[] = {graph->first_road + edge->a, graph->first_road + edge->b};
	const int ways = way->one_way && graph->rules->mode->one_way ? 1 : 2;

	if (edge->removed || !rules_take_road(graph->rules, way) ||
	    is_stopped(graph, passability, &roads->nodes.at[edge->a], &roads->nodes.at[edge->b]))
		return;
	for (int i = 0; i < ways; i++)
		arcs_add(graph, ARC_ROAD, index, ends[i], ends[1 - i]);
}

/* Joins a road's node, if it has any arcs, to the ground that it lies on. */
static void
add_access(struct graph *graph, uint32_t index)
{
	const struct road_node *node = &graph->world->roads.nodes.at[index];
	const node_id under = graph_node_at(graph, cell_under(node->at, node->level));

	if (under != NO_NODE && !node->sealed && !graph->rules->settings->roads.only &&
	    graph_has_arcs(graph, graph->first_road + index))
		add_both_ways(graph, ARC_ACCESS, 0, under, graph->first_road + index);
}

static node_id
link_end(const struct graph *graph, struct cell cell)
{
	const node_id node = graph->rules->settings->roads.only ? NO_NODE
								: graph_node_at(graph, cell);

	return node != NO_NODE ? node : graph_road_near(graph, cell_centre(cell), cell.level, 1);
}

static void
add_link(struct graph *graph, uint32_t index)
{
	const struct link *link = world_link(graph->world, index);
	const node_id from = link_end(graph, link->from), to = link_end(graph, link->to);
	uint32_t *own = graph->arcs.of_link.at[index].first;

	own[FORWARD] = own[BACKWARD] = 0;
	if (from == NO_NODE || to == NO_NODE || from == to || !rules_take_link(graph->rules, link))
		return;
	own[FORWARD] = arcs_add(graph, ARC_LINK, index, from, to);
	if (!link->one_way)
		own[BACKWARD] = arcs_add(graph, ARC_LINK, index, to, from);
}

/* Takes on the roads' nodes beyond those that the graph has. */
static void
count_nodes(struct graph *graph)
{
	while (graph->arcs.road_heads.count < graph->world->roads.nodes.count)
		ARRAY_PUSH(graph->arcs.road_heads, (struct arc_heads){{0}});
	graph->count = graph->first_road + (node_id)graph->arcs.road_heads.count;
}

void
arcs_build(struct graph *graph)
{
	const struct roads *roads = &graph->world->roads;
	const struct raster *raster = &graph->world->raster;
	struct passability surveyed = {0};

	arcs_release(&graph->arcs);
	count_nodes(graph);
	for (uint32_t i = 0; graph->coarse != NULL && i < graph->coarse->crossings.count; i++)
		add_both_ways(graph, ARC_CROSSING, i, graph->coarse->crossings.at[i].a,
			      graph->coarse->crossings.at[i].b);
	if (graph->coarse != NULL && roads->edges.count > 0) {
		passability_init(&surveyed, graph->rules, graph->world, raster, false);
		for (int level = 0; level < raster->lattice.levels; level++)
			passability_survey(&surveyed, (struct survey){.cells = raster->lattice.box,
								      .level = level});
	}
	for (uint32_t i = 0; i < roads->edges.count; i++)
		add_edge(graph, graph->coarse != NULL ? &surveyed : &graph->passability, i);
	passability_release(&surveyed);
	for (uint32_t i = 0; i < roads->nodes.count; i++)
		add_access(graph, i);
	for (uint32_t i = 0; i < world_link_count(graph->world); i++) {
		ARRAY_PUSH(graph->arcs.of_link, (struct arc_heads){{0}});
		add_link(graph, i);
	}
}

/* The roads and links whose arcs are being redone. */
struct mending {
	struct graph *graph;
	edge_array edges, nodes, links, near;
	struct hash listed; /* by kind and index */
};

enum listing { LISTED_EDGE, LISTED_NODE, LISTED_LINK };

/* True the first time that it is asked. */
static bool
list_once(struct mending *mending, enum listing kind, uint32_t index)
{
	return (*hash_at(&mending->listed, (uint64_t)kind << 32 | index))++ == 0;
}

static bool
is_within(struct box box, int level, struct cell cell)
{
	return cell.level == level && box_holds(box, cell.x, cell.y);
}

static void
take_down_roads(struct mending *mending, struct box box, int level)
{
	struct graph *graph = mending->graph;
	const struct roads *roads = &graph->world->roads;

	roads_within(roads, box, level, &mending->near);
	EACH (index, mending->near) {
		const uint32_t ends[] = {roads->edges.at[*index].a, roads->edges.at[*index].b};

		for (int i = 0; i < 2; i++) {
			if (!is_within(box, level, cell_under(roads->nodes.at[ends[i]].at, level)))
				continue;
			if (list_once(mending, LISTED_EDGE, *index))
				ARRAY_PUSH(mending->edges, *index);
			if (list_once(mending, LISTED_NODE, ends[i])) {
				arcs_detach(graph, graph->first_road + ends[i]);
				ARRAY_PUSH(mending->nodes, ends[i]);
			}
		}
	}
}

static void
take_down_links(struct mending *mending, struct box box, int level)
{
	struct graph *graph = mending->graph;

	for (uint32_t index = 0; index < world_link_count(graph->world); index++) {
		const struct link *link = world_link(graph->world, index);
		const uint32_t *own = graph->arcs.of_link.at[index].first;

		if (!(is_within(box, level, link->from) || is_within(box, level, link->to)) ||
		    !list_once(mending, LISTED_LINK, index))
			continue;
		/* They may have gone already, with a road's node. */
		for (int i = 0; i < 2; i++)
			if (own[i] != 0 && graph_arc(graph, own[i])->kind == ARC_LINK)
				arcs_remove(graph, own[i]);
		ARRAY_PUSH(mending->links, index);
	}
}

void
arcs_mend(struct graph *graph, const struct change *changes, size_t count)
{
	struct arcs *arcs = &graph->arcs;
	struct mending mending = {.graph = graph};

	/* Nodes that were undone have gone, and others may have their numbers. */
	for (const struct change *change = changes; change < changes + count; change++)
		for (; arcs->road_heads.count > change->mark.nodes; arcs->road_heads.count--)
			arcs_detach(graph, graph->first_road + (node_id)arcs->road_heads.count - 1);
	count_nodes(graph);
	for (const struct change *change = changes; change < changes + count; change++) {
		const struct box box = box_union(change->box, change->roads);

		if (box_is_empty(box))
			continue;
		/* An edge reaches a cell beyond its ends, and a link takes a road from the next
		 * cell. */
		take_down_roads(&mending, box_grow(box, 2), change->level);
		take_down_links(&mending, box_grow(box, 4), change->level);
	}
	EACH (index, mending.edges)
		add_edge(graph, &graph->passability, *index);
	EACH (index, mending.nodes)
		add_access(graph, *index);
	EACH (index, mending.links)
		add_link(graph, *index);
	free(mending.edges.at);
	free(mending.nodes.at);
	free(mending.links.at);
	free(mending.near.at);
	hash_free(&mending.listed);
}
