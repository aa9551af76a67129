/* atlas_lay.c - putting an atlas on the cells that have been read. */
#include <stdlib.h>
#include <string.h>

#include "world/atlas.h"
#include "world/cell_set.h"

static void
paint_run(struct raster *raster, int cover, struct cell_run run)
{
	const node_id first = lattice_node(&raster->lattice, (struct cell){run.x0, run.y, 0});
	const node_id end = first + (node_id)(run.x1 - run.x0);

	if (cover != COVER_WATER && raster->cover == NULL)
		raster->cover = pages_new(raster->lattice.count, 1);
	if (cover != COVER_WATER)
		memset(raster->cover + first, cover + 1, end - first);
	for (node_id node = first; cover == COVER_WATER && node < end; node++)
		if (raster->surface[node] != SURFACE_VOID && raster->surface[node] != SURFACE_WALL)
			raster->surface[node] = SURFACE_WATER;
}

static void
lay_area(const struct atlas_area *area, struct raster *raster)
{
	struct outline outline = {.within = box_overlap(area->bounds, raster->lattice.box)};
	struct cell_set cells;

	if (box_is_empty(outline.within))
		return;
	EACH (line, area->lines)
		for (size_t i = 1; i < line->count; i++)
			outline_add_edge(&outline, line->at[i - 1], line->at[i], false);
	outline_fill(&outline, false);
	cells = outline_finish(&outline);
	EACH (run, cells.runs)
		paint_run(raster, area->cover, *run);
	free(cells.runs.at);
}

static void
lay_roads(const struct atlas *atlas, struct box bounds, struct roads *roads)
{
	uint32_t *nodes = memory_new(atlas->vertex_count, sizeof(*nodes));

	EACH (road, atlas->roads) {
		struct polyline line = road->line;

		line.nodes = nodes;
		if (!box_is_empty(box_overlap(bounds, points_bounds(line.at, line.count))))
			roads_build(roads, road->way, line,
				    line.vertices != NULL ? JOIN_VERTICES : JOIN_OVERLAPS, bounds);
	}
	EACH (mark, atlas->marks)
		if (mark->vertex < atlas->vertex_count && nodes[mark->vertex] != 0)
			roads->nodes.at[nodes[mark->vertex] - 1].tags = &mark->tags;
	free(nodes);
}

void
atlas_lay(const struct atlas *atlas, struct raster *raster, struct roads *roads,
	  struct obstacles *obstacles)
{
	EACH (area, atlas->areas)
		lay_area(area, raster);
	EACH (obstacle, atlas->obstacles)
		for (size_t i = 1; i < obstacle->line.count; i++)
			obstacles_add(obstacles, &raster->lattice, obstacle->kind,
				      obstacle->line.at[i - 1], obstacle->line.at[i]);
	lay_roads(atlas, raster->lattice.box, roads);
}
