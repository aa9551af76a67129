/* image_tiles.c - making one image of rasters that adjoin. */
#include <stdlib.h>

#include "base/limits.h"
#include "base/path.h"
#include "rasters/image_parts.h"

/* What is kept of a raster while the others are looked at. */
struct candidate {
	struct image_tile tile;
	const char *label; /* for messages */
	bool named; /* by the user, rather than found in a folder */
	bool placed; /* with its rows running east and west */
	struct vec sides; /* of a cell, with their signs */
	double cells, scale, offset;
	int bytes, bands;
	const char *crs, *unit;
};

struct mosaic {
	ARRAY(struct candidate) candidates;
	struct arena arena;
};

static struct candidate
candidate_of(const struct image *image, const char *name, struct arena *arena)
{
	const double *t = image->transform;

	return (struct candidate){
		.tile = {name,
			 {{fmin(t[0], t[0] + t[1] * image->width),
			   fmin(t[3], t[3] + t[5] * image->height)},
			  {fmax(t[0], t[0] + t[1] * image->width),
			   fmax(t[3], t[3] + t[5] * image->height)}}},
		.label = arena_text(arena, image->path),
		.placed = image->georeferenced && t[2] == 0 && t[4] == 0,
		.sides = {t[1], t[5]},
		.cells = (double)image->width * image->height,
		.scale = image->scale,
		.offset = image->offset,
		.bytes = gdal->GDALGetDataTypeSizeBytes(
			gdal->GDALGetRasterDataType(image_band(image, 1))),
		.bands = gdal->GDALGetRasterCount(image->dataset),
		.crs = arena_text(arena, image->crs != NULL ? image->crs : ""),
		.unit = arena_text(arena, image->unit),
	};
}

static int
add_candidates(struct mosaic *mosaic, const char *path, word_list names, struct error *err)
{
	const size_t before = mosaic->candidates.count;

	EACH (name, names) {
		const char *label = names.count > 1 ? arena_format(&mosaic->arena, "%s/%s", path,
								   path_name(*name))
						    : path;
		struct image *image;

		if (image_open_one(*name, label, &image, err) < 0)
			return -1;
		/* A damaged tile must not become a hole in the map. */
		if (image == NULL && (text_ends(*name, ".tif") || text_ends(*name, ".tiff") ||
				      text_ends(*name, ".hgt") || text_ends(*name, ".asc")))
			return gdal_refuse(label, GDAL_OF_RASTER, err);
		if (image == NULL)
			continue;
		ARRAY_PUSH(mosaic->candidates, candidate_of(image, *name, &mosaic->arena));
		image_close(image);
	}
	if (mosaic->candidates.count == before + 1)
		ARRAY_LAST(mosaic->candidates).named = true;
	return mosaic->candidates.count > before ? 0 : gdal_refuse(path, GDAL_OF_RASTER, err);
}

/* Downloads come with thumbnails, masks and shadings, which are smaller or have smaller values. */
static bool
outranks(const struct candidate *a, const struct candidate *b)
{
	if (a->placed != b->placed)
		return a->placed;
	return a->bytes != b->bytes ? a->bytes > b->bytes : a->cells > b->cells;
}

static bool
same_crs(const char *one, const char *other)
{
	OGRSpatialReferenceH a, b;
	bool same;

	if (strcmp(one, other) == 0 || *one == '\0' || *other == '\0')
		return strcmp(one, other) == 0;
	a = gdal_crs(one);
	b = gdal_crs(other);
	same = a != NULL && b != NULL && gdal->OSRIsSame(a, b) != 0;
	gdal->OSRDestroySpatialReference(a);
	gdal->OSRDestroySpatialReference(b);
	return same;
}

/* Why two cannot be tiles of one mosaic, or NULL. */
static const char *
mismatch(const struct candidate *a, const struct candidate *b)
{
	if (!a->placed || !b->placed)
		return "one has no position, or is turned";
	if (!same_crs(a->crs, b->crs))
		return "their CRSs differ";
	if (a->scale != b->scale || a->offset != b->offset || (a->bands >= 3) != (b->bands >= 3) ||
	    (*a->unit != '\0' && *b->unit != '\0' && !text_same(a->unit, b->unit)))
		return "their values are scaled differently";
	return NULL;
}

static double
overlap(const struct image_tile *a, const struct image_tile *b)
{
	return fmax(0, fmin(a->corners[1].x, b->corners[1].x) -
			       fmax(a->corners[0].x, b->corners[0].x)) *
	       fmax(0, fmin(a->corners[1].y, b->corners[1].y) -
			       fmax(a->corners[0].y, b->corners[0].y));
}

/* Whether it is another view of ground that a tile has: a mask, say, or a shading. */
static bool
is_covered(const struct image *image, const struct image_tile *tile)
{
	double covered = 0;

	EACH (other, image->tiles)
		covered += overlap(other, tile);
	return covered > 0.9 * overlap(tile, tile);
}

static int
compare_ranks(const void *one, const void *other)
{
	const struct candidate *a = one, *b = other;

	return outranks(a, b) || outranks(b, a) ? outranks(b, a) - outranks(a, b)
						: strcmp(a->tile.name, b->tile.name);
}

static int
choose_tiles(struct image *image, const struct mosaic *mosaic, struct vec *sides, struct error *err)
{
	const struct candidate *lead = mosaic->candidates.at;
	struct text left_out = {0};
	size_t count = 0;

	*sides = lead->sides;
	EACH (candidate, mosaic->candidates) {
		const char *why = candidate != lead ? mismatch(lead, candidate) : NULL;
		const bool is_extra = candidate != lead && !candidate->named &&
				      (!candidate->placed || is_covered(image, &candidate->tile) ||
				       (why != NULL && candidate->bytes < lead->bytes));

		if (is_extra && count++ < 3)
			text_add_item(&left_out, path_name(candidate->label));
		if (is_extra)
			continue;
		if (why != NULL) {
			text_free(&left_out);
			return error_set(
				err, "%s and %s cannot be one map, as %s; join them with gdalwarp",
				lead->label, candidate->label, why);
		}
		ARRAY_PUSH(image->tiles, candidate->tile);
		ARRAY_LAST(image->tiles).name = arena_text(&image->arena, candidate->tile.name);
		ARRAY_PUSH(image->files, ARRAY_LAST(image->tiles).name);
		*sides = (struct vec){
			copysign(fmin(fabs(sides->x), fabs(candidate->sides.x)), sides->x),
			copysign(fmin(fabs(sides->y), fabs(candidate->sides.y)), sides->y)};
	}
	if (count > 0)
		text_add(&image->notes, "%s%s no tile of the map, and not read\n", left_out.at,
			 count > 3   ? " and more are"
			 : count > 1 ? " are"
				     : " is");
	text_free(&left_out);
	return 0;
}

/* Its cells are the finest of the tiles', in line with those of the first. */
static int
span_tiles(struct image *image, struct vec sides, struct error *err)
{
	struct vec low = image->tiles.at->corners[0], high = image->tiles.at->corners[1], size;

	EACH (tile, image->tiles) {
		low = (struct vec){fmin(low.x, tile->corners[0].x),
				   fmin(low.y, tile->corners[0].y)};
		high = (struct vec){fmax(high.x, tile->corners[1].x),
				    fmax(high.y, tile->corners[1].y)};
	}
	size = (struct vec){ceil((high.x - low.x) / fabs(sides.x) - 0.01),
			    ceil((high.y - low.y) / fabs(sides.y) - 0.01)};
	if (fmax(size.x, size.y) > LIMIT_MAP_SIDE)
		return error_set(err,
				 "the tiles of %s lie %.0f cells apart, and the limit is %d; leave "
				 "out the far ones",
				 image->path, fmax(size.x, size.y), LIMIT_MAP_SIDE);
	image->width = (int)size.x;
	image->height = (int)size.y;
	memcpy(image->transform,
	       (double[]){sides.x > 0 ? low.x : high.x, sides.x, 0, sides.y > 0 ? low.y : high.y, 0,
			  sides.y},
	       sizeof(image->transform));
	image->format = arena_format(&image->arena, "mosaic of %zu tiles", image->tiles.count);
	return 0;
}

static int
open_mosaic(struct mosaic *mosaic, const char *path, struct image **out, struct error *err)
{
	struct vec sides;

	qsort(mosaic->candidates.at, mosaic->candidates.count, sizeof(struct candidate),
	      compare_ranks);
	if (image_open_one(mosaic->candidates.at->tile.name, path, out, err) < 0)
		return -1;
	if (*out == NULL)
		return gdal_refuse(path, GDAL_OF_RASTER, err);
	if (choose_tiles(*out, mosaic, &sides, err) < 0 ||
	    ((*out)->tiles.count > 1 && span_tiles(*out, sides, err) < 0)) {
		image_close(*out);
		*out = NULL;
		return -1;
	}
	if ((*out)->tiles.count == 1)
		(*out)->tiles.count = 0;
	return 0;
}

int
image_open(word_list paths, struct image **out, struct error *err)
{
	struct mosaic mosaic = {0};
	word_list names;
	int rc = gdal_members(paths.at[0], &mosaic.arena, &names, err);

	if (rc == 0 && paths.count == 1 && names.count == 1) {
		rc = image_open_one(names.at[0], paths.at[0], out, err);
		rc = rc == 0 && *out == NULL ? gdal_refuse(paths.at[0], GDAL_OF_RASTER, err) : rc;
	} else if (rc == 0) {
		for (size_t i = 0; rc == 0 && i < paths.count; i++)
			if (i == 0 ||
			    (rc = gdal_members(paths.at[i], &mosaic.arena, &names, err)) == 0)
				rc = add_candidates(&mosaic, paths.at[i], names, err);
		rc = rc == 0 && mosaic.candidates.count > 0
			     ? open_mosaic(&mosaic, paths.at[0], out, err)
			     : -1;
	}
	free(mosaic.candidates.at);
	arena_free(&mosaic.arena);
	return rc;
}

/* Those of the request that a tile may cover. */
static struct box
cells_under(const struct image *mosaic, const struct image_tile *tile,
	    const struct image_request *request)
{
	const struct georef *georef = request->georef;
	struct vec corners[4];

	if (georef->projection != NULL && mosaic->crs != NULL &&
	    strcmp(mosaic->crs, georef->projection->definition) != 0)
		return request->cells;
	for (int i = 0; i < 4; i++)
		corners[i] = georef_cells_of(
			georef, (struct vec){tile->corners[i % 2].x, tile->corners[i / 2].y}, NAN);
	for (int i = 0; i < 4; i++)
		corners[i] = vec_add(corners[i],
				     (struct vec){copysign(0.01, corners[3 - i].x - corners[i].x),
						  copysign(0.01, corners[3 - i].y - corners[i].y)});
	return box_overlap(points_bounds(corners, 4), request->cells);
}

/* Gives its values to the cells that no earlier tile had any for. */
static int
read_tile(const struct image *mosaic, const struct image_tile *tile,
	  const struct image_request *request, struct error *err)
{
	struct image_request part = *request;
	struct image *image;
	int rc;

	part.cells = cells_under(mosaic, tile, request);
	if (box_is_empty(part.cells))
		return 0;
	if (image_open_one(tile->name, tile->name, &image, err) < 0)
		return -1;
	if (image == NULL)
		return gdal_refuse(tile->name, GDAL_OF_RASTER, err);
	image->crs = mosaic->crs;
	part.stride = part.cells.x1 - part.cells.x0;
	part.first = pages_new((size_t)box_area(part.cells) + LANE_COUNT, sizeof(float));
	rc = image_read_one(image, &part, err);
	for (int y = part.cells.y0; y < part.cells.y1; y++) {
		const float *from = part.first + (y - part.cells.y0) * part.stride;
		float *to = request->first + (y - request->cells.y0) * request->stride +
			    part.cells.x0 - request->cells.x0;

		for (ptrdiff_t x = 0; x < part.stride; x++)
			to[x] = isnan(to[x]) ? from[x] : to[x];
	}
	pages_free(part.first);
	image_close(image);
	return rc;
}

int
image_read(struct image *image, const struct image_request *request, struct error *err)
{
	const struct box cells = request->cells;

	gdal_enter();
	if (image->tiles.count == 0)
		return image_read_one(image, request, err);
	if (!request->georef->placed)
		return error_set(err,
				 "%s is a mosaic, and the map has no position to lay it by; join "
				 "its tiles with gdalwarp",
				 image->path);
	for (ptrdiff_t y = 0; y < cells.y1 - cells.y0; y++)
		for (int x = 0; x < cells.x1 - cells.x0; x++)
			request->first[y * request->stride + x] = NAN;
	EACH (tile, image->tiles)
		if (read_tile(image, tile, request, err) < 0)
			return -1;
	return 0;
}
