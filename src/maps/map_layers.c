/* map_layers.c - laying further rasters over a map. */
#include <stdlib.h>

#include "base/path.h"
#include "maps/map_parts.h"

struct layering {
	struct map_parts *map;
	struct raster *raster;
	enum layer layer;
	struct image *image;
	tile_list classes;
	int parts; /* samples along a side of each of the map's cells */
	const struct tile_settings *last_class; /* neighbours are mostly alike */
	float last_value;
	bool has_data;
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
	if (raster->surface[node] != SURFACE_VOID && raster->surface[node] != SURFACE_WALL)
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

/* What a layer says of one of the map's cells. */
struct cell_value {
	float number; /* NaN for no data */
	enum surface surface; /* SURFACE_GROUND, unless some part of it is a wall or water */
};

/* Of a square of samples. Numbers are averaged, but however thin a barrier is, it holds. */
static int
reduce(struct layering *job, const float *first, ptrdiff_t stride, struct cell cell,
       struct cell_value *value, struct error *err)
{
	bool walled = false, wet = false;
	double sum = 0;
	int count = 0;

	for (int i = 0; i < job->parts * job->parts; i++) {
		const float sample = first[i / job->parts * stride + i % job->parts];
		const struct tile_settings *class = job->classes.count > 0 && !isnan(sample)
							    ? class_of(job, sample)
							    : NULL;
		const double number = class != NULL ? class->friction.quantity.value : sample;

		if (class == NULL && job->classes.count > 0 && !isnan(sample))
			return error_set(err,
					 "%s has class %g at cell %d,%d, which is not listed; add "
					 "it to classes, or add other",
					 job->image->path, sample, cell.x, cell.y);
		if (isnan(sample))
			continue;
		count++;
		sum += isnan(number) ? 0 : number;
		walled |= isnan(number) ? class != NULL && class->friction.word != WORD_WATER
					: job->layer == LAYER_BLOCKED && number != 0;
		wet |= isnan(number) || (job->layer == LAYER_OPEN_WATER && number != 0);
	}
	*value = (struct cell_value){count > 0 ? (float)(sum / count) : NAN,
				     walled ? SURFACE_WALL
				     : wet  ? SURFACE_WATER
					    : SURFACE_GROUND};
	return 0;
}

static int
apply_value(struct layering *job, struct cell cell, struct cell_value value, struct error *err)
{
	struct raster *raster = job->raster;
	const node_id node = lattice_node(&raster->lattice, cell);

	job->has_data |= !isnan(value.number);
	if (value.surface != SURFACE_GROUND)
		cover_with(raster, node, value.surface);
	if (isnan(value.number)) {
		raster->uncovered[job->layer] += raster->surface[node] != SURFACE_VOID;
		if (job->layer == LAYER_FRICTION &&
		    job->map->settings->cost.model == MODEL_FRICTION)
			raster->surface[node] = SURFACE_VOID;
	} else if (job->layer >= LAYER_COUNT) {
		return 0;
	} else if (value.number < 0 || value.number > layer_most(job->layer) * 1.0001F) {
		return error_set(err,
				 "%s has %g at cell %d,%d, but this layer runs from 0 to %g; scale "
				 "it, or declare that value as no data",
				 job->image->path, value.number, cell.x, cell.y,
				 layer_most(job->layer));
	} else if (job->layer == LAYER_FRICTION) {
		raster->layers[job->layer][node] += value.number;
	} else {
		raster->layers[job->layer][node] = fminf(value.number, layer_most(job->layer));
	}
	return 0;
}

/* Where a slope layer gives nothing, the slope of the heights stands. */
static void
start_from_heights(const struct map_parts *map, struct raster *raster)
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
lay_block(struct layering *job, struct box cells, struct image_request *request, struct error *err)
{
	const int parts = job->parts;

	request->cells = (struct box){cells.x0 * parts, cells.y0 * parts, cells.x1 * parts,
				      cells.y1 * parts};
	request->stride = request->cells.x1 - request->cells.x0;
	if (image_read(job->image, request, err) < 0)
		return -1;
	for (struct cell cell = {0, cells.y0, 0}; cell.y < cells.y1; cell.y++) {
		for (cell.x = cells.x0; cell.x < cells.x1; cell.x++) {
			struct cell_value value;

			if (reduce(job,
				   request->first + parts * ((cell.y - cells.y0) * request->stride +
							     cell.x - cells.x0),
				   request->stride, cell, &value, err) < 0)
				return -1;
			for (int level = 0; level < job->raster->lattice.levels; level++)
				if (apply_value(job, (struct cell){cell.x, cell.y, level}, value,
						err) < 0)
					return -1;
		}
	}
	return 0;
}

/* GDAL cannot average classes and barriers, so they are read on a grid as fine as their own. */
static int
read_layer(struct map_parts *map, enum layer layer, const struct reading *reading,
	   struct error *err)
{
	enum { SAMPLES = 1 << 22 }; /* at a time */
	struct image *image = map->layers[layer];
	const tile_list classes = map->settings->map.layers[layer].classes;
	const bool sampled = classes.count > 0 || layer >= LAYER_COUNT,
		   scaled = image->plain && classes.count == 0;
	const struct box box = reading->raster->lattice.box;
	const int parts = sampled ? image_fineness(image, &map->source.georef, box) : 1;
	const int width = int_min(box.x1 - box.x0, SAMPLES / (parts * parts)),
		  height = SAMPLES / (parts * parts) / width;
	const struct georef finer = georef_divided(&map->source.georef, parts);
	struct layering job = {map, reading->raster, layer, image, classes, .parts = parts};
	struct image_request request = {
		.georef = &finer,
		.blending = sampled ? BLEND_NEAREST : BLEND_MEAN,
		.encoding = ENCODING_PLAIN,
		.as_classes = classes.count > 0,
		.scale = scaled ? (layer == LAYER_SLOPE ? 90 : 1) / image->white : image->scale,
		.offset = image->offset,
		.first = pages_new(SAMPLES + LANE_COUNT, sizeof(float)),
		.progress = reading->progress,
	};
	int rc = 0;

	if (layer == LAYER_SLOPE)
		start_from_heights(map, job.raster);
	if (layer < LAYER_COUNT)
		raster_add_layer(job.raster, layer);
	for (int y = box.y0; y < box.y1; y += height)
		for (int x = box.x0; x < box.x1 && rc == 0; x += width)
			rc = lay_block(&job,
				       box_overlap(box, (struct box){x, y, x + width, y + height}),
				       &request, err);
	pages_free(request.first);
	if (!job.has_data)
		map_assume(map, "%s covers none of the map", path_name(image->path));
	return rc;
}

int
map_read_layers(struct map_parts *map, const struct reading *reading, struct error *err)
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
	}
	return 0;
}
