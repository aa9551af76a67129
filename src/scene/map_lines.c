/* map_lines.c - the map's own lines: waters, barriers, roads by class, and hexes. */
#include <stdlib.h>

#include "scene/scene.h"

/* So that a town does not bury its valley, each goes once a character spans so many metres. */
static bool
is_worth_drawing(const struct scene *scene, enum line_style style)
{
	static const double widest[LINE_STYLES] = {
		[LINE_STREAM] = 70, [LINE_BARRIER] = 30, [LINE_PATH] = 170,
		[LINE_TRACK] = 170, [LINE_STREET] = 50,	 [LINE_ROAD] = 500};

	return widest[style] == 0 ||
	       scene->viewport.metres * (scene->brief ? 2 : 1) <= widest[style];
}

static void
add_waters(struct scene *scene)
{
	const struct atlas *atlas = &scene->pyramid->world->source->atlas;

	if (is_worth_drawing(scene, LINE_STREAM))
		EACH (stream, atlas->streams)
			scene_polyline(scene, (struct line){.style = LINE_STREAM}, stream->at,
				       stream->count);
	EACH (obstacle, atlas->obstacles) {
		const enum line_style style = obstacle->kind == OBSTACLE_WATER ? LINE_RIVER
									       : LINE_BARRIER;

		if (is_worth_drawing(scene, style))
			scene_polyline(scene, (struct line){.style = style}, obstacle->line.at,
				       obstacle->line.count);
	}
}

/* False if it is not to be drawn. A road that the user gave always is. */
static bool
choose_look(const struct scene *scene, const struct way *way, struct line *line)
{
	static const enum line_style styles[] = {LINE_MAIN_ROAD, LINE_ROAD, LINE_STREET,
						 LINE_TRACK,	 LINE_PATH, LINE_FERRY,
						 LINE_PATH};
	const struct class_settings *known = osm_class(&scene->settings->define.osm,
						       way->road_class);
	enum way_look look = way->mapped ? WAY_HIDDEN : WAY_ROAD;

	if (known != NULL)
		look = known->look;
	*line = (struct line){.style = styles[look], .broken = way->structure == STRUCTURE_TUNNEL};
	return look != WAY_HIDDEN && (!way->mapped || is_worth_drawing(scene, line->style));
}

static int
compare_indices(const void *a, const void *b)
{
	return (*(const uint32_t *)a > *(const uint32_t *)b) -
	       (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* In the order that they were laid, a way's edges follow one another. */
static void
sort_edges(edge_array *edges)
{
	for (size_t i = 1; i < edges->count; i++) {
		if (edges->at[i] < edges->at[i - 1]) {
			qsort(edges->at, edges->count, sizeof(*edges->at), compare_indices);
			return;
		}
	}
}

static void
add_roads(struct scene *scene)
{
	const struct roads *roads = &scene->pyramid->world->roads;
	uint32_t way = UINT32_MAX, end = UINT32_MAX;
	edge_array edges = {0};
	struct line line = {0};
	bool wanted = false;

	roads_within(roads, scene_extent(scene), scene->level, &edges);
	sort_edges(&edges);
	EACH (index, edges) {
		const struct road_edge *edge = &roads->edges.at[*index];

		if (edge->way != way) {
			way = edge->way;
			wanted = choose_look(scene, &roads->ways.at[way], &line);
			end = UINT32_MAX;
		}
		if (!wanted || edge->removed)
			continue;
		if (edge->a != end) {
			scene_line(scene, line);
			scene_line_to(scene, scene_pixel(scene, roads->nodes.at[edge->a].at));
		}
		end = edge->b;
		scene_line_to(scene, scene_pixel(scene, roads->nodes.at[end].at));
	}
	free(edges.at);
}

bool
scene_shows_hexes(const struct scene *scene)
{
	return scene->grid != NULL && scene->grid->shape == GRID_HEX &&
	       scene->grid->across.x / scene->viewport.step.x >= scene->least_hex;
}

/* Three sides of each, as its neighbours draw the rest. */
static void
add_hexes(struct scene *scene)
{
	const struct grid *grid = scene->grid;
	const struct box blocks = box_grow(grid_blocks_over(grid, scene_extent(scene)), 1);
	struct polygon outline = {0};

	for (struct cell block = {0, blocks.y0, 0}; block.y < blocks.y1; block.y++) {
		for (block.x = blocks.x0; block.x < blocks.x1; block.x++) {
			grid_outline(grid, block, &outline);
			for (int i = 0; i < 3; i++) {
				struct vec ends[] = {outline.at[i], outline.at[i + 1]};

				if (segment_clip(grid->extent, &ends[0], &ends[1]))
					scene_polyline(scene, (struct line){.style = LINE_HEX},
						       ends, 2);
			}
		}
	}
	free(outline.at);
}

void
scene_add_lines(struct scene *scene)
{
	if (scene_shows_hexes(scene))
		add_hexes(scene);
	if (scene->level == 0)
		add_waters(scene);
	add_roads(scene);
}
