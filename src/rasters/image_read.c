/* image_read.c - reading a raster onto a map's cells. */
#include <float.h>
#include <stdlib.h>

#include "rasters/image_parts.h"

enum { CELLS_AT_A_TIME = 1 << 18 };

/* Where the values for a map's cells come from. */
struct sampling {
	GDALDatasetH dataset;
	struct vec zoom; /* its cells for each of the map's */
	struct cell corner; /* the map's cell that is its first */
};

/* Reads a band's raw values for some of the map's cells. */
static bool
fetch(const struct sampling *from, GDALRasterBandH band, struct box wanted, float *first,
      ptrdiff_t stride)
{
	const struct box cells = {wanted.x0 - from->corner.x, wanted.y0 - from->corner.y,
				  wanted.x1 - from->corner.x, wanted.y1 - from->corner.y};
	const struct vec zoom = from->zoom;
	const int width = cells.x1 - cells.x0, height = cells.y1 - cells.y0;
	const int left = (int)(cells.x0 * zoom.x), top = (int)(cells.y0 * zoom.y);
	GDALRasterIOExtraArg stretch = {
		.nVersion = RASTERIO_EXTRA_ARG_CURRENT_VERSION,
		.bFloatingPointWindowValidity = zoom.x != 1 || zoom.y != 1,
		.dfXOff = cells.x0 * zoom.x,
		.dfYOff = cells.y0 * zoom.y,
		.dfXSize = width * zoom.x,
		.dfYSize = height * zoom.y,
	};

	return gdal->GDALRasterIOEx(band, GF_Read, left, top,
				    int_min((int)ceil(cells.x1 * zoom.x),
					    gdal->GDALGetRasterXSize(from->dataset)) -
					    left,
				    int_min((int)ceil(cells.y1 * zoom.y),
					    gdal->GDALGetRasterYSize(from->dataset)) -
					    top,
				    first, width, height, GDT_Float32, sizeof(float),
				    stride * (ptrdiff_t)sizeof(float), &stretch) == CE_None;
}

/* Brings in green and blue, or a mask, from beside the first band. */
static bool
mix_in(const struct sampling *from, const struct image_request *part, GDALRasterBandH band,
       bool mask)
{
	const int width = part->cells.x1 - part->cells.x0, height = part->cells.y1 - part->cells.y0;
	float *other = memory_new((size_t)width * (size_t)height, sizeof(*other));
	const bool read = fetch(from, band, part->cells, other, width);

	for (ptrdiff_t y = 0; y < height; y++) {
		float *row = part->first + y * part->stride;

		for (ptrdiff_t x = 0; x < width; x++) {
			if (!mask)
				row[x] = row[x] * 256 + other[y * width + x];
			else if (other[y * width + x] == 0)
				row[x] = NAN;
		}
	}
	free(other);
	return read;
}

static bool
read_bands(const struct image *image, const struct sampling *from, const struct image_request *part)
{
	GDALRasterBandH band = gdal->GDALGetRasterBand(from->dataset, 1);
	bool read = fetch(from, band, part->cells, part->first, part->stride);

	for (int number = 2; part->encoding != ENCODING_PLAIN && number <= 3; number++)
		read = read &&
		       mix_in(from, part, gdal->GDALGetRasterBand(from->dataset, number), false);
	/* GDAL makes a mask of an alpha band only if that has whole numbers. */
	if (image->alpha > 0)
		return read && mix_in(from, part,
				      gdal->GDALGetRasterBand(from->dataset, image->alpha), true);
	if ((gdal->GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0)
		return read && mix_in(from, part, gdal->GDALGetMaskBand(band), true);
	return read;
}

static bool
differs_in_crs(const struct image *image, const struct georef *georef)
{
	return image->crs != NULL && georef->projection != NULL &&
	       strcmp(image->crs, georef->projection->definition) != 0;
}

static bool
warp(const struct image *image, const struct image_request *part, GDALResampleAlg resampling)
{
	const struct georef *georef = part->georef;
	const struct box cells = part->cells;
	const int bands = int_max(part->encoding != ENCODING_PLAIN ? 3 : 1, image->alpha);
	const bool converts = differs_in_crs(image, georef);
	const struct sampling target = {gdal->GDALCreate(gdal->GDALGetDriverByName("MEM"), "",
							 cells.x1 - cells.x0, cells.y1 - cells.y0,
							 bands, GDT_Float32, NULL),
					{1, 1},
					{cells.x0, cells.y0, 0}};
	double transform[6];
	bool read;

	if (target.dataset == NULL)
		return false;
	georef_extent_transform(georef, cells, transform);
	gdal->GDALSetGeoTransform(target.dataset, transform);
	for (int number = 1; number <= bands; number++) {
		gdal->GDALSetRasterNoDataValue(gdal->GDALGetRasterBand(target.dataset, number),
					       NAN);
		gdal->GDALFillRaster(gdal->GDALGetRasterBand(target.dataset, number), NAN, 0);
	}
	read = gdal->GDALReprojectImage(image->dataset, converts ? image->crs : "", target.dataset,
					converts ? georef->projection->definition : "", resampling,
					0, 0.01, NULL, NULL, NULL) == CE_None &&
	       read_bands(image, &target, part);
	gdal->GDALClose(target.dataset);
	return read;
}

/* What may be undeclared no data is kept out of the means, and passed on for the map to judge. */
static bool
read_warped(const struct image *image, const struct image_request *part)
{
	const bool averages = part->blending == BLEND_MEAN && !image->signed_bytes;
	const int width = part->cells.x1 - part->cells.x0, height = part->cells.y1 - part->cells.y0;
	struct image_request least = *part;
	int declared;
	bool read = warp(image, part, averages ? GRA_Average : GRA_NearestNeighbour);

	gdal->GDALGetRasterNoDataValue(image_band(image, 1), &declared);
	if (!read || !averages || declared != 0 || image->coloured || image->plain)
		return read;
	least.first = memory_new((size_t)width * (size_t)height, sizeof(float));
	least.stride = width;
	read = warp(image, &least, GRA_Min);
	for (ptrdiff_t i = 0; i < (ptrdiff_t)width * height; i++)
		if (least.first[i] == -9999 || least.first[i] == -32768)
			part->first[i / width * part->stride + i % width] = least.first[i];
	free(least.first);
	return read;
}

/* Where a position on the map is in the image. transform may be NULL. */
static struct vec
place_in(const struct image *image, const struct georef *georef,
	 OGRCoordinateTransformationH transform, struct vec at)
{
	struct georef own = {0};

	memcpy(own.transform, image->transform, sizeof(own.transform));
	at = georef_to_map(georef, at);
	if (transform != NULL && gdal->OCTTransform(transform, 1, &at.x, &at.y, NULL) == 0)
		return (struct vec){NAN, NAN};
	return georef_from_map(&own, at);
}

/* False unless its own cells can be taken as they are, or stretched: it must be warped. */
static bool
sample_directly(const struct image *image, const struct image_request *request,
		struct sampling *from)
{
	const struct georef *georef = request->georef;
	const struct box cells = request->cells;
	const struct vec first = place_in(image, georef, NULL, (struct vec){cells.x0, cells.y0});
	const struct cell corner = {cells.x0 - int_floor(first.x + 0.5),
				    cells.y0 - int_floor(first.y + 0.5), 0};

	*from = (struct sampling){
		image->dataset,
		{(double)image->width / georef->width, (double)image->height / georef->height},
		{0}};
	if (!image->georeferenced || !georef->placed)
		return true;
	*from = (struct sampling){image->dataset, {1, 1}, corner};
	for (int i = 0; i < 4; i++) {
		const struct vec at = {i % 2 == 0 ? cells.x0 : cells.x1,
				       i < 2 ? cells.y0 : cells.y1};

		if (!(vec_distance(place_in(image, georef, NULL, at),
				   vec_sub(at, (struct vec){corner.x, corner.y})) < 0.01))
			return false;
	}
	return !differs_in_crs(image, georef) &&
	       box_covers((struct box){corner.x, corner.y, corner.x + image->width,
				       corner.y + image->height},
			  cells);
}

int
image_fineness(const struct image *image, const struct georef *georef, struct box cells)
{
	const struct vec middle = {(cells.x0 + cells.x1) / 2.0, (cells.y0 + cells.y1) / 2.0};
	const double most = fmin(1024, 1e9 / int_max(georef->width, georef->height));
	OGRCoordinateTransformationH transform = NULL;
	struct vec at, across = {(double)image->width / georef->width, 0},
		       down = {0, (double)image->height / georef->height};
	double parts;

	if (image->georeferenced && georef->placed) {
		if (differs_in_crs(image, georef)) {
			OGRSpatialReferenceH ends[] = {gdal_crs(georef->projection->definition),
						       gdal_crs(image->crs)};

			transform = gdal->OCTNewCoordinateTransformation(ends[0], ends[1]);
			gdal->OSRRelease(ends[0]);
			gdal->OSRRelease(ends[1]);
		}
		at = place_in(image, georef, transform, middle);
		across = vec_sub(
			place_in(image, georef, transform, vec_add(middle, (struct vec){1, 0})),
			at);
		down = vec_sub(
			place_in(image, georef, transform, vec_add(middle, (struct vec){0, 1})),
			at);
	}
	parts = fmax(hypot(across.x, across.y), hypot(down.x, down.y));
	/* A grid that is turned, or whose scale drifts, can slip between samples as wide as its
	 * cells. */
	if (transform != NULL || fabs(across.y) + fabs(down.x) > 1e-6)
		parts *= 1.5;
	if (transform != NULL)
		gdal->OCTDestroyCoordinateTransformation(transform);
	return (int)clamp(ceil(parts - 1e-6), 1, most);
}

struct decoding {
	float nodata, scale, offset;
};

INLINE void
decode_body(float *row, int count, const struct decoding *decoding)
{
	for (int x = 0; x < count; x += LANE_COUNT) {
		const lanes raw = lanes_load(row + x);

		lanes_store(row + x,
			    lanes_pick((raw != decoding->nodata) & (lanes_abs(raw) < 1e37F),
				       raw * decoding->scale + decoding->offset, lanes_of(NAN)),
			    count - x);
	}
}

DISPATCHED(decode, (float *row, int count, const struct decoding *decoding), decode_body,
	   (row, count, decoding))

static void
look_up_reds(GDALColorTableH palette, float *row, int count)
{
	for (int x = 0; x < count; x++) {
		const GDALColorEntry *colour =
			isnan(row[x]) ? NULL : gdal->GDALGetColorEntry(palette, (int)row[x]);

		row[x] = colour != NULL && colour->c4 != 0 ? (float)colour->c1 : NAN;
	}
}

/* NaN if it declares none. Colours that are heights have theirs band by band. */
static float
nodata_of(const struct image *image, enum encoding encoding)
{
	double nodata = 0;
	int declared = 1;

	for (int number = 1; number <= (encoding != ENCODING_PLAIN ? 3 : 1) && declared != 0;
	     number++)
		nodata = 256 * nodata +
			 gdal->GDALGetRasterNoDataValue(image_band(image, number), &declared);
	if (image->signed_bytes && nodata > INT8_MAX)
		nodata -= 256;
	return declared != 0 && !isnan(nodata) ? (float)clamp(nodata, -FLT_MAX, FLT_MAX) : NAN;
}

static void
decode_part(const struct image *image, const struct image_request *part)
{
	const int width = part->cells.x1 - part->cells.x0;
	const bool shaded = image->plain && image->paletted && !part->as_classes;
	const float nodata = nodata_of(image, part->encoding);
	const struct decoding decoding = {shaded ? NAN : nodata, (float)part->scale,
					  (float)part->offset};

	for (ptrdiff_t y = 0; y < part->cells.y1 - part->cells.y0; y++) {
		float *row = part->first + y * part->stride;

		for (int x = 0; image->signed_bytes && x < width; x++)
			row[x] -= row[x] > INT8_MAX ? 256 : 0;
		if (shaded) {
			decode(row, width, &(struct decoding){nodata, 1, 0});
			look_up_reds(gdal->GDALGetRasterColorTable(image_band(image, 1)), row,
				     width);
		}
		decode(row, width, &decoding);
	}
}

int
image_read_one(const struct image *image, const struct image_request *request, struct error *err)
{
	const struct box all = request->cells;
	struct sampling from;
	const bool warped = !sample_directly(image, request, &from);
	struct image_request part = *request;
	int block_width, block_height, rows;

	gdal->CPLErrorReset();
	gdal->GDALGetBlockSize(image_band(image, 1), &block_width, &block_height);
	rows = block_height *
	       int_max(1, (warped ? 16 : 1) * CELLS_AT_A_TIME / (all.x1 - all.x0) / block_height);
	for (part.cells.y1 = all.y0; part.cells.y1 < all.y1;) {
		part.cells.y0 = part.cells.y1;
		part.cells.y1 = int_min(all.y1, part.cells.y0 - part.cells.y0 % rows + rows);
		part.first = request->first + (part.cells.y0 - all.y0) * request->stride;
		if (progress_cancelled(request->progress))
			return error_cancelled(err);
		progress_report(request->progress,
				(double)(part.cells.y0 - all.y0) / (all.y1 - all.y0));
		if (!(warped ? read_warped(image, &part) : read_bands(image, &from, &part)))
			return gdal_error(err, image->path,
					  "cannot be read; it may be cut short, or refer to a file "
					  "that is missing or on the network");
		decode_part(image, &part);
	}
	return 0;
}
