/* map_layers.c - laying further rasters over a map. */
#include <stdlib.h>

#include "base/path.h"
#include "maps/map_parts.h"

struct layering {
	struct map_parts *map;
	struct raster *raster;
	enum layer layer;
	const struct layer_source *source;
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
	return layer >= LAYER_KNOWLEDGE && layer < LAYER_TERM ? 1 : INFINITY;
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
					 job->source->settings->file, sample, cell.x, cell.y);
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
	if (value.surface != SURFACE_GROUND && job->layer == LAYER_TERM)
		return error_set(
			err,
			"%s has a class that is blocked or water, but a formula needs numbers; "
			"name it in map.layers for those",
			job->source->settings->file);
	if (value.surface != SURFACE_GROUND)
		cover_with(raster, node, value.surface);
	if (isnan(value.number)) {
		raster->uncovered[job->layer] += raster->surface[node] != SURFACE_VOID;
		if (job->layer == LAYER_FRICTION &&
		    job->map->settings->cost.model == MODEL_FRICTION)
			raster->surface[node] = SURFACE_VOID;
		if (job->layer == LAYER_HEIGHT) {
			raster->layers[LAYER_HEIGHT][node] = NAN;
			raster->surface[node] = SURFACE_VOID;
		}
	} else if (job->layer >= LAYER_COUNT) {
		return 0;
	} else if (job->layer == LAYER_HEIGHT || job->layer == LAYER_TERM) {
		raster->layers[job->layer][node] = value.number;
	} else if (value.number < 0 || value.number > layer_most(job->layer) * 1.0001F) {
		return error_set(err,
				 "%s has %g at cell %d,%d, but this layer runs from 0 to %g; scale "
				 "it, or declare that value as no data",
				 job->source->settings->file, value.number, cell.x, cell.y,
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

static void
copy_numbers(const struct number_grid *grid, const struct image_request *request)
{
	const struct box cells = request->cells;

	for (int y = cells.y0; y < cells.y1; y++)
		for (int x = cells.x0; x < cells.x1; x++)
			request->first[(y - cells.y0) * request->stride + x - cells.x0] =
				x < grid->width && y < grid->height
					? (float)(request->scale *
						  grid->cells[(ptrdiff_t)y * grid->width + x])
					: NAN;
}

static int
lay_block(struct layering *job, struct box cells, struct image_request *request, struct error *err)
{
	const int parts = job->parts;

	request->cells = (struct box){cells.x0 * parts, cells.y0 * parts, cells.x1 * parts,
				      cells.y1 * parts};
	request->stride = request->cells.x1 - request->cells.x0;
	if (job->source->image == NULL)
		copy_numbers(&job->source->grid, request);
	else if (image_read(job->source->image, request, err) < 0)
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

/* What each stored unit is worth. */
static double
scale_of(struct map_parts *map, const struct layer_source *source, enum layer layer)
{
	const struct image *image = source->image;
	const double given = map->settings->map.height_scale;
	const bool picture = image != NULL && image->plain && source->settings->classes.count == 0;

	if (layer == LAYER_HEIGHT && !isnan(given))
		return given;
	if (layer == LAYER_HEIGHT && picture)
		source_assume(&map->source, "each grey of %s is 1 m higher (map.height_scale)",
			      path_name(image->path));
	else if (picture)
		return (layer == LAYER_SLOPE ? 90 : 1) / image->white;
	return image != NULL ? image->scale : 1;
}

static int
check_fit(struct map_parts *map, const struct layer_source *source, struct error *err)
{
	const struct georef *georef = &map->source.georef;
	const struct image *image = source->image;

	if (source->grid.width > georef->width || source->grid.height > georef->height)
		return error_set(err, "%s is %d by %d, but the map is %d by %d; make them the same",
				 source->settings->file, source->grid.width, source->grid.height,
				 georef->width, georef->height);
	if (image == NULL &&
	    (source->grid.width < georef->width || source->grid.height < georef->height))
		source_assume(&map->source, "%s covers only %d by %d cells",
			      path_name(source->settings->file), source->grid.width,
			      source->grid.height);
	if (image != NULL && (!image->georeferenced || !georef->placed) &&
	    (image->width != georef->width || image->height != georef->height))
		source_assume(&map->source, "%s is stretched over the whole map",
			      path_name(image->path));
	return 0;
}

/* GDAL cannot average classes and barriers, so they are read on a grid as fine as their own. */
int
map_read_layer(struct map_parts *map, const struct layer_source *source, enum layer layer,
	       const struct reading *reading, struct error *err)
{
	enum { SAMPLES = 1 << 22 }; /* at a time */
	const struct image *image = source->image;
	const tile_list classes = source->settings->classes;
	const bool sampled = classes.count > 0 || layer >= LAYER_COUNT;
	const struct box box = reading->raster->lattice.box;
	const int parts = sampled && image != NULL ? image_fineness(image, &map->source.georef, box)
						   : 1;
	const int width = int_min(box.x1 - box.x0, SAMPLES / (parts * parts)),
		  height = SAMPLES / (parts * parts) / width;
	const struct georef finer = georef_divided(&map->source.georef, parts);
	struct layering job = {map, reading->raster, layer, source, classes, .parts = parts};
	struct image_request request = {
		.georef = &finer,
		.blending = sampled ? BLEND_NEAREST : BLEND_MEAN,
		.encoding = ENCODING_PLAIN,
		.as_classes = classes.count > 0,
		.scale = scale_of(map, source, layer),
		.offset = image != NULL ? image->offset : 0,
		.first = pages_new(SAMPLES + LANE_COUNT, sizeof(float)),
		.progress = reading->progress,
	};
	int rc = check_fit(map, source, err);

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
	if (layer == LAYER_HEIGHT)
		raster_measure(job.raster);
	if (!job.has_data && rc == 0)
		source_assume(&map->source, "%s covers none of the map",
			      path_name(source->settings->file));
	return rc;
}

int
map_read_layers(struct map_parts *map, const struct reading *reading, struct error *err)
{
	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++)
		if (map->layers[layer].settings != NULL &&
		    map_read_layer(map, &map->layers[layer], layer, reading, err) < 0)
			return -1;
	return 0;
}

int
map_open_layer(struct map_parts *map, const struct layer_settings *settings,
	       struct layer_source *layer, struct error *err)
{
	const word_list maps = map->settings->map.files.count > 0 ? map->settings->map.files
								  : map->settings->map.levels;

	*layer = (struct layer_source){.settings = settings};
	/* Three columns are x, y and a value, unless they lie over tiles. */
	if (number_grid_columns(settings->file) <= 3 &&
	    !(text_ends(settings->file, ".csv") && maps.count > 0 &&
	      map_is_of_tiles(map->settings, *maps.at)))
		return map_open_image(map, (word_list){&settings->file, 1}, &layer->image, err);
	ARRAY_PUSH(map->source.files, settings->file);
	return number_grid_read(settings->file, &layer->grid, err);
}

void
map_close_layer(struct layer_source *layer)
{
	image_close(layer->image);
	free(layer->grid.cells);
}
