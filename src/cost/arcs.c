#include "cost/arcs.h"

#include <stdlib.h>

#include "cost/coarse.h"
#include "cost/step.h"

static void
add_arc(struct graph *graph, struct step step)
{
	struct arcs *arcs = &graph->arcs;
	const node_id ends[] = {[FORWARD] = step.from, [BACKWARD] = step.to};
	struct arc arc = {.step = step};

	if (arcs->linked == NULL) {
		arcs->linked = memory_new(graph->count / 64 + 1, sizeof(*arcs->linked));
		arcs->first = memory_new(graph->count, sizeof(*arcs->first));
	}
	for (int direction = FORWARD; direction <= BACKWARD; direction++) {
		uint32_t *first = &arcs->first[ends[direction]][direction];

		arc.next[direction] = *first;
		*first = (uint32_t)arcs->all.count + 1;
		arcs->linked[ends[direction] / 64] |= UINT64_C(1) << ends[direction] % 64;
	}
	ARRAY_PUSH(arcs->all, arc);
}

static void
note_footing(struct graph *graph, struct cell cell)
{
	const struct lattice *lattice = &graph->grid.lattice;
	node_id node;

	if (!graph->grid.full || !lattice_holds(lattice, cell))
		return;
	if (graph->arcs.footings == NULL)
		graph->arcs.footings = memory_new(lattice->count / 8 + 1, 1);
	node = lattice_node(lattice, cell);
	graph->arcs.footings[node / 8] |= (uint8_t)(1U << node % 8);
}

bool
arcs_stand_on(const struct graph *graph, struct box cells, int level)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const struct box near = box_overlap(box_grow(cells, LATTICE_BORDER), lattice->box);

	for (int y = near.y0; graph->arcs.footings != NULL && y < near.y1; y++) {
		for (int x = near.x0; x < near.x1; x++) {
			const node_id node = lattice_node(lattice, (struct cell){x, y, level});

			if ((graph->arcs.footings[node / 8] >> node % 8 & 1) != 0)
				return true;
		}
	}
	return false;
}

static void
add_priced(struct graph *graph, struct step step)
{
	step_price_across(graph, &step);
	add_arc(graph, step);
}

static void
add_both_ways(struct graph *graph, node_id a, node_id b, enum step_kind kind)
{
	add_priced(graph, step_straight(graph, a, b, kind));
	add_priced(graph, step_straight(graph, b, a, kind));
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
add_road_edges(struct graph *graph, const struct passability *passability)
{
	const struct roads *roads = &graph->world->roads;

	EACH (edge, roads->edges) {
		const struct way *way = &roads->ways.at[edge->way];
		const node_id ends[] = {graph->first_road + edge->a, graph->first_road + edge->b};
		const int ways = way->one_way && graph->rules->mode->one_way ? 1 : 2;

		if (edge->removed || !rules_take_road(graph->rules, way) ||
		    is_stopped(graph, passability, &roads->nodes.at[edge->a],
			       &roads->nodes.at[edge->b]))
			continue;
		for (int i = 0; i < ways; i++) {
			struct step step = step_straight(graph, ends[i], ends[1 - i], STEP_ROAD);

			step.name = way->name;
			add_priced(graph, step);
		}
	}
}

static void
add_roads(struct graph *graph)
{
	const struct roads *roads = &graph->world->roads;
	const struct raster *raster = &graph->world->raster;
	struct passability surveyed = {0};

	if (roads->edges.count == 0)
		return;
	EACH (node, roads->nodes)
		note_footing(graph, cell_under(node->at, node->level));
	if (graph->coarse != NULL) {
		passability_init(&surveyed, graph->rules, graph->world, raster, false);
		for (int level = 0; level < raster->lattice.levels; level++)
			passability_survey(&surveyed, (struct survey){.cells = raster->lattice.box,
								      .level = level});
	}
	add_road_edges(graph, graph->coarse != NULL ? &surveyed : &graph->passability);
	passability_release(&surveyed);
	for (uint32_t i = 0; i < roads->nodes.count && !graph->rules->settings->roads.only; i++) {
		const struct road_node *node = &roads->nodes.at[i];
		const node_id under = graph_node_at(graph, cell_under(node->at, node->level));

		if (under != NO_NODE && !node->sealed &&
		    graph_has_arcs(graph, graph->first_road + i))
			add_both_ways(graph, under, graph->first_road + i, STEP_ACCESS);
	}
}

static node_id
link_end(const struct graph *graph, struct cell cell)
{
	const node_id node = graph->rules->settings->roads.only ? NO_NODE
								: graph_node_at(graph, cell);

	return node != NO_NODE ? node : graph_road_near(graph, cell_centre(cell), cell.level, 1);
}

static void
add_link(struct graph *graph, const struct link *link, node_id from, node_id to)
{
	struct step step = step_straight(graph, from, to, STEP_LINK);

	step.name = link->name;
	if (isnan(link->cost)) {
		step.length = fmaxf(step.length, (float)georef_cell_size(graph->world->georef));
		add_priced(graph, step);
	} else {
		step.cost = step.toll = (float)link->cost;
		step.least_seconds = graph->rules->in_seconds ? step.cost : 0;
		step.run = graph->rules->in_seconds ? 0 : step.length;
		add_arc(graph, step);
	}
	if (!isnan(link->duration)) {
		ARRAY_LAST(graph->arcs.all).step.least_seconds = (float)link->duration;
		ARRAY_LAST(graph->arcs.all).step.run = 0;
	}
}

static void
add_links(struct graph *graph, const struct link_array *links)
{
	EACH (link, *links) {
		const node_id from = link_end(graph, link->from), to = link_end(graph, link->to);

		note_footing(graph, link->from);
		note_footing(graph, link->to);
		if (from == NO_NODE || to == NO_NODE || from == to ||
		    !rules_take_link(graph->rules, link))
			continue;
		add_link(graph, link, from, to);
		if (!link->one_way)
			add_link(graph, link, to, from);
	}
}

void
arcs_build(struct graph *graph)
{
	arcs_release(&graph->arcs);
	graph->count = graph->first_road + (node_id)graph->world->roads.nodes.count;
	if (graph->coarse != NULL)
		EACH (crossing, graph->coarse->crossings)
			add_both_ways(graph, crossing->a, crossing->b, STEP_OPEN);
	add_roads(graph);
	add_links(graph, &graph->world->stairs);
	add_links(graph, &graph->world->features.links);
}

void
arcs_release(struct arcs *arcs)
{
	free(arcs->all.at);
	free(arcs->first);
	free(arcs->footings);
	free(arcs->linked);
	*arcs = (struct arcs){0};
}
