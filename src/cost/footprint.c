/* footprint.c - the memory that a graph will need, counted before any is taken. */
#include "cost/coarse.h"
#include "cost/footing.h"
#include "cost/risk.h"

int
graph_check_memory(const struct graph *graph, double bytes, const char *job, struct error *err)
{
	if (memory_check(bytes, job, err) == 0)
		return 0;
	error_append(err, "; choose a part of the map with map.window");
	if (graph->kind == GRAPH_STRATEGIC)
		error_append(err, graph->grid.shape == GRID_HEX
					  ? ", or raise grid.hex_radius"
					  : ", or plan on a coarser grid with grid.size");
	return -1;
}

/* A map that is read in strips has not shown its layers yet. */
static int
count_means(const struct world *world)
{
	int count = 3; /* slope, speed and the share afloat */

	for (int layer = 0; layer < LAYER_COUNT; layer++)
		count += world->raster.layers[layer] != NULL;
	return world_is_resident(world)
		       ? count
		       : count + (int)(world->source->bytes_a_cell / (int)sizeof(float));
}

double
graph_layer_bytes(const struct graph *graph)
{
	const struct raster *raster = &graph->world->raster;
	const bool resident = world_is_resident(graph->world);
	const unsigned channels = risk_channels(graph);
	int floats = __builtin_popcount(channels) + 1; /* and a penalty */

	if (graph->grid.full)
		floats += graph->rules->has_tiles + footing_slows(graph->rules, raster) +
			  footing_mixes(graph->rules, raster);
	else
		floats += count_means(graph->world);
	/* Barriers and moves for each cell; moves, leaps and towns for each block. */
	return (resident ? 2.0 * (double)raster->lattice.count : 0) +
	       (double)graph->grid.lattice.count *
		       (floats * (int)sizeof(float) + 2 * !graph->grid.full +
			(graph->grid.stencil > 0xff) + (channels != 0));
}

double
graph_arc_bytes(const struct graph *graph)
{
	const struct roads *roads = &graph->world->roads;
	const size_t pairs = roads->edges.count + roads->nodes.count +
			     world_link_count(graph->world) +
			     (graph->coarse != NULL ? graph->coarse->crossings.count : 0);

	/* Their array grows by doubling. */
	return pairs == 0 ? 0
			  : (double)(4 * pairs * sizeof(struct arc) +
				     (graph->first_road + roads->nodes.count) *
					     sizeof(struct arc_heads));
}
