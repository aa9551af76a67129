/* nodes.c - where a graph's nodes are, and what lies there. */
#include <stdlib.h>

#include "cost/coarse.h"

node_id
graph_node_at(const struct graph *graph, struct cell cell)
{
	const struct raster *raster = &graph->world->raster;
	node_id node;

	if (!lattice_holds(&raster->lattice, cell))
		return NO_NODE;
	if (graph->coarse != NULL)
		return coarse_node_at(graph->coarse, &graph->grid, cell);
	node = lattice_node(&raster->lattice, cell);
	return graph_block_is_open(graph, node) ? node : NO_NODE;
}

bool
graph_block_is_open(const struct graph *graph, node_id block)
{

	if (graph->coarse != NULL)
		return graph->coarse->states[block] != BLOCK_SHUT;
	return graph->passability.breach ? graph->world->raster.surface[block] != SURFACE_VOID
					 : graph->passability.barriers[block] == BARRIER_NONE;
}

struct nearest {
	node_id node;
	double distance;
};

static void
consider_road(const struct graph *graph, struct vec at, int level, uint32_t index, double reach,
	      struct nearest *nearest)
{
	const struct road_node *node = &graph->world->roads.nodes.at[index];
	const struct vec away = vec_sub(node->at, at);
	double distance;

	if (node->level != level || node->sealed || fabs(away.x) > reach || fabs(away.y) > reach ||
	    !graph_has_arcs(graph, graph->first_road + index))
		return;
	distance = metric_length(graph->world->georef->middle, away);
	if (distance < nearest->distance)
		*nearest = (struct nearest){graph->first_road + index, distance};
}

node_id
graph_road_near(const struct graph *graph, struct vec at, int level, double reach)
{
	const struct roads *roads = &graph->world->roads;
	struct nearest nearest = {NO_NODE, INFINITY};
	edge_array near = {0};

	roads_near(roads, at, level, &near);
	EACH (index, near) {
		consider_road(graph, at, level, roads->edges.at[*index].a, fmin(reach, 2),
			      &nearest);
		consider_road(graph, at, level, roads->edges.at[*index].b, fmin(reach, 2),
			      &nearest);
	}
	free(near.at);
	if (nearest.node == NO_NODE && reach > 2)
		for (uint32_t i = 0; i < roads->nodes.count; i++)
			consider_road(graph, at, level, i, reach, &nearest);
	return nearest.node;
}

struct vec
graph_position(const struct graph *graph, node_id node, int *level)
{
	const struct lattice *lattice = &graph->grid.lattice;
	struct cell block;

	if (node >= graph->first_road) {
		const struct road_node *road =
			&graph->world->roads.nodes.at[node - graph->first_road];

		*level = road->level;
		return road->at;
	}
	block = lattice_cell(lattice, graph_home(graph, node));
	*level = block.level;
	return graph->coarse != NULL ? coarse_position(graph->coarse, &graph->grid, node)
				     : cell_centre(block);
}

struct vec
graph_nominal_position(const struct graph *graph, node_id node)
{
	int level;

	if (node >= graph->first_road)
		return graph_position(graph, node, &level);
	return grid_centre(&graph->grid,
			   lattice_cell(&graph->grid.lattice, graph_home(graph, node)));
}

node_id
graph_home(const struct graph *graph, node_id node)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const struct road_node *road;

	if (node < lattice->count)
		return node;
	if (node < graph->first_road)
		return graph->coarse->lesser.at[node - lattice->count].home;
	road = &graph->world->roads.nodes.at[node - graph->first_road];
	return lattice_node(lattice, grid_block(&graph->grid, road->at, road->level));
}

node_id
graph_ground_at(const struct graph *graph, struct cell cell)
{
	const node_id under = graph_node_at(graph, cell);

	return under != NO_NODE
		       ? under
		       : lattice_node(&graph->grid.lattice,
				      grid_block(&graph->grid, cell_centre(cell), cell.level));
}

node_id
graph_ground(const struct graph *graph, node_id node)
{
	struct vec at;
	int level;

	if (node < graph->first_road)
		return node;
	at = graph_position(graph, node, &level);
	return graph_ground_at(graph, cell_under(at, level));
}

float
graph_height(const struct graph *graph, node_id node)
{
	return node >= graph->first_road
		       ? graph->world->roads.nodes.at[node - graph->first_road].height
		       : graph_layer(graph, LAYER_HEIGHT, node);
}

float
graph_rise(const struct graph *graph, node_id from, node_id to)
{
	const float rise = graph_height(graph, to) - graph_height(graph, from);

	if (from >= graph->first_road || to >= graph->first_road)
		return rise;
	if (rules_float(graph->rules))
		return 0;
	return graph->afloat != NULL ? rise * (1 - graph->afloat[from] * graph->afloat[to]) : rise;
}

float
graph_layer(const struct graph *graph, enum layer layer, node_id node)
{
	if (layer == LAYER_SLOPE && graph->coarse == NULL)
		return raster_slope(&graph->world->raster, graph->world->georef,
				    lattice_cell(&graph->grid.lattice, node));
	return graph->layers[layer] != NULL ? graph->layers[layer][node] : layer_default(layer);
}

const struct world *
graph_world(const struct graph *graph)
{
	return graph->world;
}

const struct rules *
graph_rules(const struct graph *graph)
{
	return graph->rules;
}

const struct grid *
graph_grid(const struct graph *graph)
{
	return &graph->grid;
}

uint64_t
graph_version(const struct graph *graph)
{
	return graph->version;
}

bool
graph_has_layer(const struct graph *graph, enum layer layer)
{
	return graph->layers[layer] != NULL;
}

bool
graph_charges_time(const struct graph *graph)
{
	const struct rules *rules = graph->rules;
	const struct formula *formula = &rules->formula;

	for (size_t i = 0; !rules->for_time && i < world_link_count(graph->world); i++) {
		const struct link *link = world_link(graph->world, i);

		if (link->cost < link->duration || link->cost > link->duration)
			return false;
	}
	return rules->for_time ||
	       (rules->in_seconds && graph->terms.count == 0 && formula->base == 1 &&
		formula->friction == 1 &&
		(graph->height == NULL || formula->height == (float)rules->walks) &&
		(rules->road_factor == 1 || graph->world->roads.edges.count == 0));
}
