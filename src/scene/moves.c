/* moves.c - where a flow field leads, and what one turn reaches. */
#include "scene/overlay.h"

static struct vec
pixel_of_node(const struct scene *scene, const struct graph *graph, node_id node, int *level)
{
	return scene_pixel(scene, graph_position(graph, node, level));
}

static void
add_arrow(struct scene *scene, const struct overlay_source *source, struct cell cell)
{
	const struct graph *graph = source->network.graph;
	const node_id node = graph_node_at(graph, cell);
	int level = cell.level;

	/* A road's node may lie at the very centre of a cell. */
	for (node_id next = node;
	     next != NO_NODE && source->nexts[next] != 0 && level == cell.level;) {
		const struct vec from = pixel_of_node(scene, graph, node, &level);
		const struct vec heading = vec_sub(
			pixel_of_node(scene, graph, next = source->nexts[next] - 1, &level), from);

		if (level == cell.level && (heading.x != 0 || heading.y != 0)) {
			scene_mark_cell(scene, cell, (struct mark){MARK_FLOW, .heading = heading});
			return;
		}
	}
}

/* One for each cell, or as many as leave a gap between them; fixed to the map, as it pans. */
void
scene_add_flow(struct scene *scene, const struct overlay_source *source)
{
	const struct box cells = box_overlap(scene_extent(scene),
					     scene->pyramid->world->raster.lattice.box);
	const double apart = scene->viewport.step.x * scene->letter > 0.5 ? 2 : 1;
	const int across = (int)ceil(2 * apart * scene->letter * scene->viewport.step.x - 1e-6);
	const int down = (int)ceil(apart * scene->letter * fabs(scene->viewport.step.y) - 1e-6);

	scene->key.note = label_format("the way to the cursor");
	for (int y = cells.y0 / down * down; source->nexts != NULL && y < cells.y1; y += down)
		for (int x = cells.x0 / across * across; x < cells.x1; x += across)
			add_arrow(scene, source, (struct cell){x, y, scene->level});
}

void
scene_add_reach(struct scene *scene, const struct overlay_source *source)
{
	const struct graph *graph = source->network.graph;

	for (int y = 0; y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			const struct box cells = scene_cells(scene, x, y);
			const struct cell cell = {(cells.x0 + cells.x1) / 2,
						  (cells.y0 + cells.y1) / 2, scene->level};
			const node_id node = graph_rules(graph)->roads_only
						     ? graph_road_near(graph, cell_centre(cell),
								       cell.level, 2)
						     : graph_node_at(graph, cell);

			scene_at(scene, x, y)->reached = node != NO_NODE &&
							 source->reached[node] != 0;
		}
	}
}
