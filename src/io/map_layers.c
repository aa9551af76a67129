/* map_layers.c - laying further rasters over a map. */
#include <stdlib.h>

#include "base/path.h"
#include "io/map_parts.h"

struct layering {
	struct map *map;
	struct raster *raster;
	enum layer layer;
	const struct image *image;
	tile_list classes;
	const struct tile_settings *last_class; /* neighbours are mostly alike */
	float last_value;
};

static const struct tile_settings *
class_of(struct layering *job, float value)
{
	const struct tile_settings *other = NULL;

	if (job->last_class != NULL && value == job->last_value)
		return job->last_class;
	job->last_value = value;
	EACH (class, job->classes) {
		const char *name = class->entry.name;
		double number;

		if (text_same(name, "other"))
			other = class;
		else if (number_take(&name, &number) && (float)number == value)
			return job->last_class = class;
	}
	return job->last_class = other;
}

static void
cover_with(struct raster *raster, node_id node, enum surface surface)
{
	if (raster->surface[node] != SURFACE_VOID)
		raster->surface[node] = (uint8_t)surface;
}

static float
layer_most(enum layer layer)
{
	if (layer == LAYER_SLOPE)
		return 90;
	return layer == LAYER_FRICTION || layer == LAYER_WATER || layer >= LAYER_COUNT ? INFINITY
										       : 1;
}

static int
apply_value(struct layering *job, struct cell cell, float value, struct error *err)
{
	struct raster *raster = job->raster;
	const node_id node = lattice_node(&raster->lattice, cell);

	if (job->classes.count > 0 && !isnan(value)) {
		const struct tile_settings *class = class_of(job, value);

		if (class == NULL)
			return error_set(err,
					 "%s has class %g at cell %d,%d, which is not listed; add "
					 "it to classes, or add other",
					 job->image->path, value, cell.x, cell.y);
		value = class->friction.word == AMOUNT_NUMBER
				? (float)class->friction.quantity.value
				: 0;
		if (class->friction.word != AMOUNT_NUMBER)
			cover_with(raster, node,
				   class->friction.word == WORD_WATER ? SURFACE_WATER
								      : SURFACE_WALL);
	}
	if (isnan(value)) {
		raster->uncovered[job->layer] += raster->surface[node] != SURFACE_VOID;
		if (job->layer == LAYER_FRICTION &&
		    job->map->settings->cost.model == MODEL_FRICTION)
			raster->surface[node] = SURFACE_VOID;
	} else if (job->layer >= LAYER_COUNT) {
		if (value != 0)
			cover_with(raster, node,
				   job->layer == LAYER_BLOCKED ? SURFACE_WALL : SURFACE_WATER);
	} else if (value < 0 || value > layer_most(job->layer) * 1.0001F) {
		return error_set(err,
				 "%s has %g at cell %d,%d, but this layer runs from 0 to %g; scale "
				 "it, or declare that value as no data",
				 job->image->path, value, cell.x, cell.y, layer_most(job->layer));
	} else if (job->layer == LAYER_FRICTION) {
		raster->layers[job->layer][node] += value;
	} else {
		raster->layers[job->layer][node] = fminf(value, layer_most(job->layer));
	}
	return 0;
}

/* Where a slope layer gives nothing, the slope of the heights stands. */
static void
start_from_heights(const struct map *map, struct raster *raster)
{
	const struct box box = raster->lattice.box;
	float *slopes = pages_new(raster->lattice.count, sizeof(*slopes));

	for (int level = 0; level < raster->lattice.levels; level++) {
		for (int y = box.y0; y < box.y1; y++) {
			const struct cell first = {box.x0, y, level};

			raster_slopes(raster, &map->source.georef, first, box.x1 - box.x0,
				      slopes + lattice_node(&raster->lattice, first));
		}
	}
	raster->layers[LAYER_SLOPE] = slopes;
}

static int
read_layer(struct map *map, enum layer layer, const struct reading *reading, struct error *err)
{
	struct image *image = map->layers[layer];
	struct layering job = {
		map, reading->raster, layer, image, map->settings->map.layers[layer].classes, NULL,
		0};
	const struct box box = job.raster->lattice.box;
	const bool classed = job.classes.count > 0, scaled = image->plain && !classed;
	struct image_request request = {
		.georef = &map->source.georef,
		.cells = box,
		.blending = layer >= LAYER_COUNT ? BLEND_MOST : BLEND_MEAN,
		.encoding = ENCODING_PLAIN,
		.as_classes = classed,
		.scale = scaled ? (layer == LAYER_SLOPE ? 90 : 1) / image->white : image->scale,
		.offset = image->offset,
		.first = pages_new((size_t)box_area(box) + LANE_COUNT, sizeof(float)),
		.stride = box.x1 - box.x0,
		.progress = reading->progress,
	};
	int rc;

	if (classed)
		request.blending = BLEND_NEAREST;
	if (layer == LAYER_SLOPE)
		start_from_heights(map, job.raster);
	if (layer < LAYER_COUNT)
		raster_add_layer(job.raster, layer);
	rc = image_read(image, &request, err);
	for (int level = 0; level < job.raster->lattice.levels; level++)
		for (int y = box.y0; y < box.y1; y++)
			for (int x = box.x0; x < box.x1 && rc == 0; x++)
				rc = apply_value(
					&job, (struct cell){x, y, level},
					request.first[(y - box.y0) * request.stride + x - box.x0],
					err);
	pages_free(request.first);
	return rc;
}

int
map_read_layers(struct map *map, const struct reading *reading, struct error *err)
{
	const struct georef *georef = &map->source.georef;

	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++) {
		const struct image *image = map->layers[layer];

		if (image == NULL)
			continue;
		if ((!image->georeferenced || !georef->placed) &&
		    (image->width != georef->width || image->height != georef->height))
			map_assume(map, "%s is stretched over the whole map",
				   path_name(image->path));
		if (read_layer(map, layer, reading, err) < 0)
			return -1;
		if ((double)reading->raster->uncovered[layer] ==
		    box_area(reading->raster->lattice.box))
			map_assume(map, "%s covers none of the map", path_name(image->path));
	}
	return 0;
}
