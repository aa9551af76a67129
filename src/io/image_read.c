/* image_read.c - opening rasters, and reading them onto a map's cells. */
#include <float.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "base/path.h"
#include "io/gdal.h"
#include "io/image.h"

enum { CELLS_AT_A_TIME = 1 << 18 };

static GDALRasterBandH
band_of(const struct image *image, int number)
{
	return gdal->GDALGetRasterBand(image->dataset, number);
}

static void
describe_band(struct image *image)
{
	GDALRasterBandH band = band_of(image, 1);
	const GDALDataType type = gdal->GDALGetRasterDataType(band);
	const char *bits = gdal->GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");

	image->paletted = gdal->GDALGetRasterColorTable(band) != NULL;
	image->coloured = type == GDT_Byte && gdal->GDALGetRasterCount(image->dataset) >= 3;
	image->plain = !image->georeferenced && (type == GDT_Byte || type == GDT_UInt16);
	image->white = type == GDT_Byte || image->paletted ? UINT8_MAX : UINT16_MAX;
	if (bits != NULL && !image->paletted)
		image->white = exp2(clamp(strtod(bits, NULL), 1, 16)) - 1;
	image->scale = gdal->GDALGetRasterScale(band, NULL);
	image->offset = gdal->GDALGetRasterOffset(band, NULL);
	image->unit = arena_text(&image->arena, gdal->GDALGetRasterUnitType(band));
}

static void
add_files(struct image *image, GDALDatasetH dataset, struct hash *seen)
{
	char **files = gdal->GDALGetFileList(dataset);

	for (char **file = files; file != NULL && *file != NULL; file++)
		if ((*hash_at(seen, hash_digest(0, *file, strlen(*file))))++ == 0)
			ARRAY_PUSH(image->files, arena_text(&image->arena, *file));
	gdal->CSLDestroy(files);
}

/* A VRT lists its sources, but not theirs. One that names itself could go on for ever. */
static void
list_files(struct image *image)
{
	enum { MOST_NESTED = 100 };
	struct hash seen = {0};
	struct error unread;

	add_files(image, image->dataset, &seen);
	for (size_t i = 1, nested = 0; i < image->files.count && nested < MOST_NESTED; i++) {
		GDALDatasetH inner = text_ends(image->files.at[i], ".vrt")
					     ? gdal_open(image->files.at[i], GDAL_OF_RASTER, NULL,
							 &unread)
					     : NULL;

		if (inner == NULL)
			continue;
		nested++;
		add_files(image, inner, &seen);
		gdal->GDALClose(inner);
	}
	hash_free(&seen);
}

/* A pipe or a terminal among its sources would be waited on for ever. */
static int
check_files(const struct image *image, struct error *err)
{
	struct stat status;

	EACH (file, image->files)
		if (stat(*file, &status) == 0 && !S_ISREG(status.st_mode) &&
		    !S_ISDIR(status.st_mode))
			return error_set(err, "%s refers to %s, which is not an ordinary file",
					 image->path, *file);
	return 0;
}

/* Other drivers fail at the end of a short file, but ENVI's gives zeros. */
static bool
is_short_of_cells(GDALDatasetH dataset)
{
	const char *packed = gdal->GDALGetMetadataItem(dataset, "file_compression", "ENVI");
	VSIStatBufL status;

	return gdal_is_format(dataset, "ENVI") && (packed == NULL || strcmp(packed, "0") == 0) &&
	       gdal->VSIStatL(gdal->GDALGetDescription(dataset), &status) == 0 &&
	       (double)status.st_size <
		       (double)gdal->GDALGetRasterXSize(dataset) *
			       gdal->GDALGetRasterYSize(dataset) *
			       gdal->GDALGetRasterCount(dataset) *
			       gdal->GDALGetDataTypeSizeBytes(gdal->GDALGetRasterDataType(
				       gdal->GDALGetRasterBand(dataset, 1)));
}

static int
check_dataset(GDALDatasetH dataset, const char *path, struct error *err)
{
	if (gdal->GDALGetRasterCount(dataset) == 0)
		return error_set(
			err, "%s holds several rasters or none; take one out with gdal_translate",
			path);
	if (is_short_of_cells(dataset))
		return error_set(err, "%s is cut short of the size in its header; copy it again",
				 path);
	return 0;
}

int
image_open(const char *path, struct image **out, struct error *err)
{
	int choices;
	GDALDatasetH dataset = gdal_open(path, GDAL_OF_RASTER, &choices, err);
	struct image *image;
	const char *crs;
	const double *t;

	if (dataset == NULL)
		return -1;
	if (check_dataset(dataset, path, err) < 0) {
		gdal->GDALClose(dataset);
		return -1;
	}
	image = memory_new(1, sizeof(*image));
	image->dataset = dataset;
	image->path = arena_text(&image->arena, path);
	image->format = gdal->GDALGetDriverLongName(gdal->GDALGetDatasetDriver(dataset));
	if (choices > 1)
		image->member = path_name(gdal->GDALGetDescription(dataset));
	image->width = gdal->GDALGetRasterXSize(dataset);
	image->height = gdal->GDALGetRasterYSize(dataset);
	t = image->transform;
	image->georeferenced = gdal->GDALGetGeoTransform(dataset, image->transform) == CE_None &&
			       isnormal(t[1] * t[5] - t[2] * t[4]) && isfinite(t[0] + t[3]);
	crs = gdal->GDALGetProjectionRef(dataset);
	if (image->georeferenced && crs != NULL && *crs != '\0')
		image->crs = arena_text(&image->arena, crs);
	describe_band(image);
	list_files(image);
	if (check_files(image, err) < 0) {
		image_close(image);
		return -1;
	}
	*out = image;
	return 0;
}

void
image_close(struct image *image)
{
	if (image == NULL)
		return;
	gdal->GDALClose(image->dataset);
	free(image->files.at);
	arena_free(&image->arena);
	free(image);
}

bool
image_looks_like_terrain_rgb(struct image *image)
{
	enum { SIDE = 32 };
	uint8_t reds[SIDE * SIDE];
	size_t fitting = 0, wrong = 0;

	if (!image->coloured ||
	    gdal->GDALRasterIO(band_of(image, 1), GF_Read, 0, 0, image->width, image->height, reds,
			       SIDE, SIDE, GDT_Byte, 0, 0) != CE_None)
		return false;
	for (size_t i = 0; i < sizeof(reds); i++) {
		fitting += reds[i] > 0;
		wrong += reds[i] > 2;
	}
	return wrong == 0 && 2 * fitting > sizeof(reds);
}

/* Reads a band's raw values for some of the map's cells. */
static bool
fetch(const struct image *image, GDALRasterBandH band, const struct georef *georef,
      struct box cells, float *first, ptrdiff_t stride)
{
	const struct vec zoom = {(double)image->width / georef->width,
				 (double)image->height / georef->height};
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
				    int_min((int)ceil(cells.x1 * zoom.x), image->width) - left,
				    int_min((int)ceil(cells.y1 * zoom.y), image->height) - top,
				    first, width, height, GDT_Float32, sizeof(float),
				    stride * (ptrdiff_t)sizeof(float), &stretch) == CE_None;
}

/* Brings in green and blue, or a mask, from beside the first band. */
static bool
mix_in(const struct image *image, const struct image_request *part, GDALRasterBandH band, bool mask)
{
	const int width = part->cells.x1 - part->cells.x0, height = part->cells.y1 - part->cells.y0;
	float *other = memory_new((size_t)width * (size_t)height, sizeof(*other));
	const bool read = fetch(image, band, part->georef, part->cells, other, width);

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
read_directly(const struct image *image, const struct image_request *part)
{
	GDALRasterBandH band = band_of(image, 1);
	bool read = fetch(image, band, part->georef, part->cells, part->first, part->stride);

	for (int number = 2; part->encoding != ENCODING_PLAIN && number <= 3; number++)
		read = read && mix_in(image, part, band_of(image, number), false);
	if ((!image->plain || part->encoding != ENCODING_PLAIN) &&
	    (gdal->GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0)
		read = read && mix_in(image, part, gdal->GDALGetMaskBand(band), true);
	return read;
}

static bool
read_warped(const struct image *image, const struct image_request *part)
{
	static const GDALResampleAlg methods[] = {[BLEND_MEAN] = GRA_Average,
						  [BLEND_MOST] = GRA_Max,
						  [BLEND_NEAREST] = GRA_NearestNeighbour};
	const struct georef *georef = part->georef;
	const int width = part->cells.x1 - part->cells.x0, height = part->cells.y1 - part->cells.y0;
	const char *crs = georef->projection != NULL && image->crs != NULL
				  ? georef->projection->definition
				  : "";
	GDALDatasetH target = gdal->GDALCreate(gdal->GDALGetDriverByName("MEM"), "", width, height,
					       1, GDT_Float32, NULL);
	GDALRasterBandH band = target != NULL ? gdal->GDALGetRasterBand(target, 1) : NULL;
	double transform[6];
	bool read;

	if (band == NULL)
		return false;
	georef_extent_transform(georef, part->cells, transform);
	gdal->GDALSetGeoTransform(target, transform);
	gdal->GDALSetRasterNoDataValue(band, NAN);
	gdal->GDALFillRaster(band, NAN, 0);
	read = gdal->GDALReprojectImage(image->dataset, *crs != '\0' ? image->crs : "", target, crs,
					methods[part->blending], 0, 0.01, NULL, NULL,
					NULL) == CE_None &&
	       gdal->GDALRasterIO(band, GF_Read, 0, 0, width, height, part->first, width, height,
				  GDT_Float32, sizeof(float),
				  (int)part->stride * (int)sizeof(float)) == CE_None;
	gdal->GDALClose(target);
	return read;
}

static bool
needs_warping(const struct image *image, const struct georef *georef)
{
	bool same = image->width == georef->width && image->height == georef->height;

	if (!image->georeferenced || !georef->placed)
		return false;
	for (int i = 0; i < 6; i++)
		same &= image->transform[i] == georef->transform[i];
	return !same || (image->crs != NULL && georef->projection != NULL &&
			 strcmp(image->crs, georef->projection->definition) != 0);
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
		const GDALColorEntry *colour = gdal->GDALGetColorEntry(palette, (int)row[x]);

		row[x] = colour != NULL ? (float)colour->c1 : 0;
	}
}

static void
decode_part(const struct image *image, const struct image_request *part)
{
	GDALRasterBandH band = band_of(image, 1);
	const int width = part->cells.x1 - part->cells.x0;
	int has_nodata = 0;
	const double nodata = gdal->GDALGetRasterNoDataValue(band, &has_nodata);
	const struct decoding decoding = {
		has_nodata != 0 && !image->plain ? (float)clamp(nodata, -FLT_MAX, FLT_MAX) : NAN,
		(float)part->scale, (float)part->offset};

	for (ptrdiff_t y = 0; y < part->cells.y1 - part->cells.y0; y++) {
		if (image->plain && image->paletted && !part->as_classes)
			look_up_reds(gdal->GDALGetRasterColorTable(band),
				     part->first + y * part->stride, width);
		decode(part->first + y * part->stride, width, &decoding);
	}
}

int
image_read(struct image *image, const struct image_request *request, struct error *err)
{
	const struct box all = request->cells;
	const bool warped = needs_warping(image, request->georef);
	struct image_request part = *request;
	int block_width, block_height, rows;

	gdal->CPLErrorReset();
	gdal->GDALGetBlockSize(band_of(image, 1), &block_width, &block_height);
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
		if (!(warped ? read_warped(image, &part) : read_directly(image, &part)))
			return gdal_error(err, image->path,
					  "cannot be read; it may be cut short, or refer to a file "
					  "that is missing or on the network");
		decode_part(image, &part);
	}
	return 0;
}
