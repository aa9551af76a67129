/* ground.c - what each pixel's ground is: land, floor, wall or water, and whether it is known. */
#include "scene/scene.h"

static enum paint
land_paint(const struct pyramid *pyramid, struct sample sample)
{
	if (!pyramid_is_tiled(pyramid))
		return pyramid->world->source->generator != NULL ? PAINT_COLOURED : PAINT_GROUND;
	return pyramid->layer == LAYER_FRICTION && sample.value > pyramid->lowest + 1e-3F
		       ? PAINT_ROUGH
		       : PAINT_FLOOR;
}

/* A wall or a stream that is one cell wide shows, however far out the view is. */
static enum paint
paint_of(const struct scene *scene, struct sample sample)
{
	const double all = sample.ground + sample.wall + sample.water;
	const double thin = fmin(0.5, 0.7 / scene->viewport.step.x);

	if (sample.wall > all * thin)
		return sample.wall > all * (1 - thin) ? PAINT_WALL : PAINT_RUBBLE;
	if (sample.water >= all / 2)
		return PAINT_WATER;
	/* Mapped rivers have lines of their own. */
	if ((sample.water > all * thin && scene->pyramid->world->source->atlas.osm == NULL) ||
	    sample.wetness > 0.5)
		return PAINT_WET;
	return land_paint(scene->pyramid, sample);
}

/* The kind of tile in the middle of some cells, if that is what they mostly are. */
static uint8_t
tile_at(const struct scene *scene, struct box cells, enum paint paint)
{
	const struct world *world = scene->pyramid->world;
	const struct raster *raster = &world->raster;
	const struct cell cell = {(cells.x0 + cells.x1) / 2, (cells.y0 + cells.y1) / 2,
				  scene->level};
	const uint8_t tile = raster->tiles != NULL && lattice_holds(&raster->lattice, cell)
				     ? raster->tiles[lattice_node(&raster->lattice, cell)]
				     : 0;
	const enum surface surface = tile != 0 ? world->source->tile_kinds.at[tile - 1].surface
					       : SURFACE_VOID;

	if (tile == 0 ||
	    (world->source->tile_kinds.at[tile - 1].character == 0 && surface == SURFACE_GROUND))
		return 0;
	if (surface == SURFACE_GROUND)
		return paint < PAINT_TILE ? tile : 0;
	return paint == (surface == SURFACE_WATER ? PAINT_WATER : PAINT_WALL) ? tile : 0;
}

static struct pixel
pixel_of(const struct scene *scene, struct box cells)
{
	const struct pyramid *pyramid = scene->pyramid;
	const struct sample sample = pyramid_sample(pyramid, cells, scene->level);
	struct pixel pixel;

	if (sample.ground + sample.wall + sample.water == 0)
		return (struct pixel){
			.paint = pyramid->world->source->is_plan ||
						 box_is_empty(box_overlap(
							 cells, pyramid->world->raster.lattice.box))
					 ? PAINT_NONE
					 : PAINT_GAP};
	pixel = (struct pixel){
		.paint = (uint8_t)paint_of(scene, sample),
		.veil = sample.knowledge < 0.5 && !scene->settings->knowledge.full ? VEIL_UNKNOWN
										   : VEIL_NONE,
		.tone = (uint8_t)clamp(256 * (sample.value - pyramid->lowest) /
					       (pyramid->highest - pyramid->lowest),
				       0, 255),
	};
	pixel.tile = tile_at(scene, cells, pixel.paint);
	if (pixel.tile != 0 && pixel.paint < PAINT_TILE)
		pixel.paint = PAINT_TILE;
	return pixel;
}

static void
paint_row(void *context, size_t row, int thread)
{
	const struct scene *scene = context;
	struct box last = {0};

	(void)thread;
	for (int x = 0; x < scene->width; x++) {
		const struct box cells = scene_cells(scene, x, (int)row);
		struct pixel *pixel = scene_at(scene, x, (int)row);

		*pixel = x > 0 && cells.x0 == last.x0 && cells.x1 == last.x1
				 ? pixel[-1]
				 : pixel_of(scene, cells);
		last = cells;
	}
}

void
scene_paint_ground(struct scene *scene)
{
	scene_share_rows(scene, scene->height, paint_row, scene);
}
