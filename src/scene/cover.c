/* cover.c - woods, ice and towns; and, close in, shores that are finer than the map's cells. */
#include <stdlib.h>

#include "scene/scene.h"
#include "world/cell_set.h"

enum { MAPPED_WATER = UINT8_MAX }; /* beside one more than the index of a land cover */

static enum paint
cover_paint(const struct scene *scene, uint8_t cover, enum paint bare)
{
	static const enum paint paints[] = {[LOOK_WOODS] = PAINT_WOODS,
					    [LOOK_ICE] = PAINT_ICE,
					    [LOOK_TOWN] = PAINT_TOWN,
					    [LOOK_HUT] = PAINT_NONE};
	const enum paint paint =
		cover != 0 && cover != MAPPED_WATER
			? paints[scene->pyramid->world->source->atlas.osm->cover.at[cover - 1].look]
			: PAINT_NONE;

	return paint != PAINT_NONE ? paint : bare;
}

static void
paint_by_cells(struct scene *scene)
{
	const struct raster *raster = &scene->pyramid->world->raster;

	for (int y = 0; raster->cover != NULL && y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			const struct cell cell = cell_under(scene_position(scene, x, y),
							    scene->level);
			struct pixel *pixel = scene_at(scene, x, y);

			if (pixel->paint > PAINT_GAP && pixel->paint < PAINT_TILE &&
			    lattice_holds(&raster->lattice, cell))
				pixel->paint = (uint8_t)cover_paint(
					scene, raster->cover[lattice_node(&raster->lattice, cell)],
					pixel->paint);
		}
	}
}

static void
fill_area(const struct scene *scene, const struct atlas_area *area, uint8_t *covers)
{
	struct outline outline = {.within = {0, 0, scene->width, scene->height}};
	struct cell_set inside;

	EACH (line, area->lines)
		for (size_t i = 1; i < line->count; i++)
			outline_add_edge(&outline, scene_pixel(scene, line->at[i - 1]),
					 scene_pixel(scene, line->at[i]), false);
	outline_fill(&outline, false);
	inside = outline_finish(&outline);
	EACH (run, inside.runs)
		memset(covers + (ptrdiff_t)run->y * scene->width + run->x0,
		       area->cover == COVER_WATER ? MAPPED_WATER : area->cover + 1,
		       (size_t)(run->x1 - run->x0));
	free(inside.runs.at);
}

/* Whether the cells round a position, blended, are mostly water of this kind or a later one. */
static bool
is_mostly(const struct raster *raster, struct vec at, int level, enum surface least)
{
	const struct cell corner = cell_under(vec_sub(at, (struct vec){0.5, 0.5}), level);
	double share = 0;

	for (int i = 0; i < 4; i++) {
		const struct cell cell = {corner.x + i % 2, corner.y + i / 2, level};
		const uint8_t surface = raster->surface[lattice_node(&raster->lattice, cell)];

		if (surface != SURFACE_VOID)
			share += (surface >= least ? 1 : -1) * (1 - fabs(cell.x + 0.5 - at.x)) *
				 (1 - fabs(cell.y + 0.5 - at.y));
	}
	return share > 0;
}

/* A mapped lake has its own shape, but for cells that an edit or a layer has made otherwise. */
static bool
is_water(const struct scene *scene, const uint8_t *covers, int x, int y)
{
	const struct world *world = scene->pyramid->world;
	const struct vec at = scene_position(scene, x, y);
	const struct cell cell = cell_under(at, scene->level);
	const struct cell middle = cell_under(scene_pixel(scene, cell_centre(cell)), 0);
	const bool wet = world->raster.surface[lattice_node(&world->raster.lattice, cell)] ==
			 SURFACE_WATER;

	if (world->source->atlas.areas.count == 0)
		return is_mostly(&world->raster, at, scene->level, SURFACE_WATER);
	if (is_mostly(&world->raster, at, scene->level, SURFACE_SEA))
		return true;
	if (world->edits != NULL || scene->settings->map.layers[LAYER_OPEN_WATER].file != NULL)
		if (box_holds((struct box){0, 0, scene->width, scene->height}, middle.x,
			      middle.y) &&
		    wet != (covers[(ptrdiff_t)middle.y * scene->width + middle.x] == MAPPED_WATER))
			return wet;
	return covers[(ptrdiff_t)y * scene->width + x] == MAPPED_WATER;
}

static void
paint_by_shapes(struct scene *scene)
{
	const struct world *world = scene->pyramid->world;
	const enum paint land = world->source->generator != NULL ? PAINT_COLOURED : PAINT_GROUND;
	uint8_t *covers = memory_new((size_t)scene->width * (size_t)scene->height, 1);

	EACH (area, world->source->atlas.areas)
		if (scene->level == 0 &&
		    !box_is_empty(box_overlap(area->bounds, scene_extent(scene))))
			fill_area(scene, area, covers);
	for (int y = 0; y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			struct pixel *pixel = scene_at(scene, x, y);

			if (pixel->paint <= PAINT_GAP || pixel->paint > PAINT_WATER ||
			    !lattice_holds(&world->raster.lattice,
					   cell_under(scene_position(scene, x, y), scene->level)))
				continue;
			if (is_water(scene, covers, x, y))
				pixel->paint = PAINT_WATER;
			else if (pixel->paint != PAINT_WET)
				pixel->paint = (uint8_t)cover_paint(
					scene, covers[(ptrdiff_t)y * scene->width + x], land);
		}
	}
	free(covers);
}

void
scene_paint_cover(struct scene *scene)
{
	if (scene->viewport.step.x < 1 && !pyramid_is_tiled(scene->pyramid) &&
	    world_is_resident(scene->pyramid->world))
		paint_by_shapes(scene);
	else
		paint_by_cells(scene);
}
