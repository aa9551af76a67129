/* arcs.c - which arcs a graph has. */
#include "cost/arcs.h"

#include <stdlib.h>

#include "base/line.h"
#include "cost/coarse.h"
#include "cost/step_cells.h"

enum { ARCS_AT_A_TIME = 8192 };

static void
add_both_ways(struct graph *graph, enum arc_kind kind, uint32_t source, node_id a, node_id b)
{
	arcs_add(graph, kind, source, a, b);
	arcs_add(graph, kind, source, b, a);
}

static bool
is_too_steep(const struct graph *graph, const struct road_edge *edge)
{
	const struct roads *roads = &graph->world->roads;
	const struct road_node *a = &roads->nodes.at[edge->a], *b = &roads->nodes.at[edge->b];
	const double most = graph->rules->settings->roads.max_slope;

	return most < 90 && roads->ways.at[edge->way].structure != STRUCTURE_FERRY &&
	       fabs(b->height - a->height) >
		       0.01 + tan(RADIANS(most)) *
				       georef_distance(graph->world->georef, a->at, b->at);
}

static void
add_edge(struct graph *graph, uint32_t index)
{
	const struct roads *roads = &graph->world->roads;
	const struct road_edge *edge = &roads->edges.at[index];
	const bool *open = graph->arcs.ways.at[edge->way].open;
	const node_id ends[] = {graph->first_road + edge->a, graph->first_road + edge->b};

	if (edge->removed || !(open[0] || open[1]) ||
	    rules_stop_at(graph->rules, &roads->nodes.at[edge->a]) ||
	    rules_stop_at(graph->rules, &roads->nodes.at[edge->b]) ||
	    (!graph->passability.breach && road_is_stopped(graph, edge)) ||
	    is_too_steep(graph, edge))
		return;
	for (int i = 0; i < 2; i++)
		if (open[i])
			arcs_add(graph, ARC_ROAD, index, ends[i], ends[1 - i]);
}

/* Joins a road's node, if it has any arcs, to the ground that it touches. */
static void
add_access(struct graph *graph, uint32_t index)
{
	const struct world *world = graph->world;
	const struct road_node *node = &world->roads.nodes.at[index];
	const struct box cells = cells_touching(node->at);

	if (node->sealed || graph->rules->roads_only ||
	    !graph_has_arcs(graph, graph->first_road + index))
		return;
	for (struct cell cell = {0, cells.y0, node->level}; cell.y < cells.y1; cell.y++) {
		for (cell.x = cells.x0; cell.x < cells.x1; cell.x++) {
			const node_id under = graph_node_at(graph, cell);

			if (under != NO_NODE &&
			    (cell.level > 0 ||
			     !obstacles_cross(&world->obstacles, &world->raster.lattice,
					      graph->rules->stopped_by, node->at,
					      cell_centre(cell))))
				add_both_ways(graph, ARC_ACCESS, 0, under,
					      graph->first_road + index);
		}
	}
}

/* Lets a breach step over each obstacle. */
static void
add_breaches(struct graph *graph)
{
	for (node_id node = (node_id)graph->grid.lattice.stride + 1;
	     node < graph->grid.lattice.plane - graph->grid.lattice.stride - 1; node++)
		for (unsigned left = passability_cut_moves(&graph->passability, node); left != 0;
		     left &= left - 1)
			arcs_add(graph, ARC_BREACH, 0, node,
				 node + (node_id)graph->grid.offsets[__builtin_ctz(left)]);
}

static bool
may_cross_seam(const struct graph *graph, struct cell from, struct cell to)
{
	const struct grid_settings *grid = &graph->rules->settings->grid;
	const node_id a = graph_node_at(graph, from), b = graph_node_at(graph, to);
	const int shut = (graph_node_at(graph, (struct cell){from.x, to.y, to.level}) == NO_NODE) +
			 (graph_node_at(graph, (struct cell){to.x, from.y, to.level}) == NO_NODE);

	if (a == NO_NODE || b == NO_NODE || a == b ||
	    (from.y != to.y && (grid->neighbours == NEIGHBOURS_4 || shut > (int)grid->corners)))
		return false;
	EACH_ARC (arc, graph, a, FORWARD)
		if (arc->to == b)
			return false;
	return !graph->grid.full ||
	       !(fabsf(graph_rise(graph, a, b)) >
		 passability_steepest(graph->rules) *
			 georef_distance(graph->world->georef, cell_centre(from), cell_centre(to)));
}

static void
add_seam(struct graph *graph)
{
	const struct georef *georef = graph->world->georef;
	const struct box extent = graph->grid.extent;

	for (int level = 0; level < graph->grid.lattice.levels; level++) {
		for (int i = 3 * extent.y0; i < 3 * extent.y1; i++) {
			const struct cell from = {georef->width - 1, i / 3, level},
					  to = {georef->width - georef->turn, i / 3 + i % 3 - 1,
						level};

			if (may_cross_seam(graph, from, to))
				add_both_ways(graph, ARC_SEAM, 0, graph_node_at(graph, from),
					      graph_node_at(graph, to));
		}
	}
}

static node_id
link_end(const struct graph *graph, struct cell cell)
{
	const node_id node = graph->rules->roads_only ? NO_NODE : graph_node_at(graph, cell);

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

/* Takes on the roads' ways and nodes beyond those that the graph has. */
static void
take_on_roads(struct graph *graph)
{
	while (graph->arcs.ways.count < graph->world->roads.ways.count)
		ARRAY_PUSH(graph->arcs.ways,
			   way_rules_of(graph->rules,
					&graph->world->roads.ways.at[graph->arcs.ways.count]));
	while (graph->arcs.road_heads.count < graph->world->roads.nodes.count)
		ARRAY_PUSH(graph->arcs.road_heads, (struct arc_heads){{0}});
	graph->count = graph->first_road + (node_id)graph->arcs.road_heads.count;
}

static void
price_arcs(void *context, size_t item, int thread)
{
	const struct graph *graph = context;

	(void)thread;
	for (size_t i = item * ARCS_AT_A_TIME;
	     i < (item + 1) * ARCS_AT_A_TIME && i < graph->arcs.all.count; i++)
		graph->arcs.all.at[i].price = step_of_arc(graph, &graph->arcs.all.at[i]).price;
}

void
arcs_build(struct graph *graph)
{
	const struct roads *roads = &graph->world->roads;

	arcs_release(&graph->arcs);
	take_on_roads(graph);
	for (uint32_t i = 0; graph->coarse != NULL && i < graph->coarse->crossings.count; i++)
		add_both_ways(graph, ARC_CROSSING, i, graph->coarse->crossings.at[i].a,
			      graph->coarse->crossings.at[i].b);
	if (graph->passability.breach && graph->world->obstacles.pieces.count > 0)
		add_breaches(graph);
	if (graph->world->georef->turn > 0 && !graph->rules->roads_only)
		add_seam(graph);
	for (uint32_t i = 0; i < roads->edges.count; i++)
		add_edge(graph, i);
	for (uint32_t i = 0; i < roads->nodes.count; i++)
		add_access(graph, i);
	for (uint32_t i = 0; i < world_link_count(graph->world); i++) {
		ARRAY_PUSH(graph->arcs.of_link, (struct arc_heads){{0}});
		add_link(graph, i);
	}
	work_share(graph->world->threads,
		   (graph->arcs.all.count + ARCS_AT_A_TIME - 1) / ARCS_AT_A_TIME, price_arcs,
		   graph);
	graph->arcs.priced = true;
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
	for (const struct change *change = changes; change < changes + count; change++) {
		for (; arcs->road_heads.count > change->mark.nodes; arcs->road_heads.count--)
			arcs_detach(graph, graph->first_road + (node_id)arcs->road_heads.count - 1);
		if (arcs->ways.count > change->mark.ways)
			arcs->ways.count = change->mark.ways;
	}
	take_on_roads(graph);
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
		add_edge(graph, *index);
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
