/* image_open.c - opening one raster, and learning what it says of itself. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "base/path.h"
#include "rasters/image_parts.h"

static void
describe_band(struct image *image)
{
	GDALRasterBandH band = image_band(image, 1);
	const GDALDataType type = gdal->GDALGetRasterDataType(band);
	const char *bits = gdal->GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
	const char *sign = gdal->GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");

	image->signed_bytes = type == GDT_Byte && sign != NULL && text_same(sign, "SIGNEDBYTE");
	for (int number = 2; number <= gdal->GDALGetRasterCount(image->dataset); number++)
		if (gdal->GDALGetRasterColorInterpretation(image_band(image, number)) ==
		    GCI_AlphaBand)
			image->alpha = number;
	image->paletted = gdal->GDALGetRasterColorTable(band) != NULL;
	image->coloured = type == GDT_Byte && gdal->GDALGetRasterCount(image->dataset) >= 3;
	image->plain = !image->georeferenced && !image->signed_bytes &&
		       (type == GDT_Byte || type == GDT_UInt16);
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
	struct stat status;

	add_files(image, image->dataset, &seen);
	for (size_t i = 1, nested = 0; i < image->files.count && nested < MOST_NESTED; i++) {
		GDALDatasetH inner = text_ends(image->files.at[i], ".vrt") &&
						     stat(image->files.at[i], &status) == 0 &&
						     S_ISREG(status.st_mode)
					     ? gdal_open(image->files.at[i], GDAL_OF_RASTER)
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
	const char *skipped = gdal->GDALGetMetadataItem(dataset, "header_offset", "ENVI");
	VSIStatBufL status;

	return gdal_is_format(dataset, "ENVI") && (packed == NULL || strcmp(packed, "0") == 0) &&
	       gdal->VSIStatL(gdal->GDALGetDescription(dataset), &status) == 0 &&
	       (double)status.st_size - (skipped != NULL ? gdal->CPLAtofM(skipped) : 0) <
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

/* NetCDF has no need of a CRS for plain latitudes and longitudes. */
static bool
has_axes_in_degrees(GDALDatasetH dataset)
{
	bool east = false, north = false;

	for (CSLConstList item = gdal->GDALGetMetadata(dataset, NULL);
	     item != NULL && *item != NULL; item++) {
		const char *unit = strstr(*item, "#units=degree");

		east |= unit != NULL &&
			(text_ends(unit, "east") || text_ends(unit, "_E") || text_ends(unit, "sE"));
		north |= unit != NULL && (text_ends(unit, "north") || text_ends(unit, "_N") ||
					  text_ends(unit, "sN"));
	}
	return east && north;
}

static void
describe_place(struct image *image)
{
	const char *crs = gdal->GDALGetProjectionRef(image->dataset);
	const double *t = image->transform;

	image->width = gdal->GDALGetRasterXSize(image->dataset);
	image->height = gdal->GDALGetRasterYSize(image->dataset);
	image->georeferenced = gdal->GDALGetGeoTransform(image->dataset, image->transform) ==
				       CE_None &&
			       isnormal(t[1] * t[5] - t[2] * t[4]) && isfinite(t[0] + t[3]);
	if (image->georeferenced && crs != NULL && *crs != '\0') {
		image->crs = arena_text(&image->arena, crs);
	} else if (image->georeferenced && has_axes_in_degrees(image->dataset)) {
		image->crs = SRS_WKT_WGS84_LAT_LONG;
		text_add(&image->notes, "the degrees of %s are those of WGS 84\n",
			 path_name(image->path));
	}
}

int
image_open_one(const char *name, const char *path, struct image **out, struct error *err)
{
	struct image *image;
	GDALDatasetH dataset = gdal_open(name, GDAL_OF_RASTER);

	*out = NULL;
	if (dataset == NULL)
		return 0;
	image = memory_new(1, sizeof(*image));
	image->dataset = dataset;
	image->path = arena_text(&image->arena, path);
	image->format = gdal->GDALGetDriverLongName(gdal->GDALGetDatasetDriver(dataset));
	list_files(image);
	if (check_dataset(dataset, path, err) < 0 || check_files(image, err) < 0 ||
	    ascii_grid_check(&image->dataset, path, err) < 0) {
		image_close(image);
		return -1;
	}
	describe_place(image);
	describe_band(image);
	*out = image;
	return 0;
}

void
image_close(struct image *image)
{
	if (image == NULL)
		return;
	gdal_enter();
	gdal->GDALClose(image->dataset);
	free(image->files.at);
	free(image->tiles.at);
	text_free(&image->notes);
	arena_free(&image->arena);
	free(image);
}

/* Terrain-RGB's reds are 0 to 2 everywhere on Earth, and 1 over nearly all its land. */
static bool
is_terrain_rgb(const uint8_t *reds, size_t count)
{
	size_t fitting = 0;

	for (size_t i = 0; i < count; i++) {
		if (reds[i] > 2)
			return false;
		fitting += reds[i] > 0;
	}
	return 2 * fitting > count;
}

/*
 * Terrarium's are 128 and a unit for each 256 m, and its green wraps round just where its red
 * steps. So it reads as smooth ground, which no picture does.
 */
static bool
is_terrarium(const uint8_t *reds, size_t count, const uint8_t *patch, int width, int height)
{
	enum { DEEPEST = 84, HIGHEST = 163 };
	int cliffs = 0, greys = 0;

	for (size_t i = 0; i < count; i++)
		if (reds[i] != 0 && (reds[i] < DEEPEST || reds[i] > HIGHEST))
			return false;
	for (int i = 0; i < width * height; i++, patch += 3) {
		const int rise = i % width > 0 ? 256 * (patch[0] - patch[-3]) + patch[1] - patch[-2]
					       : 0;

		if (patch[0] < DEEPEST || abs(rise) > 1000)
			return false;
		cliffs += abs(rise) > 200;
		greys += patch[0] == patch[1] && patch[1] == patch[2];
	}
	return 20 * cliffs < width * height && 2 * greys < width * height;
}

enum encoding
image_guess_encoding(const struct image *image)
{
	enum { SIDE = 32 };
	const int across = gdal->GDALGetRasterXSize(image->dataset),
		  down = gdal->GDALGetRasterYSize(image->dataset);
	const int width = int_min(across, 4 * SIDE), height = int_min(down, SIDE);
	uint8_t reds[SIDE * SIDE], patch[4 * SIDE * SIDE * 3];

	if (!image->coloured ||
	    gdal->GDALRasterIO(image_band(image, 1), GF_Read, 0, 0, across, down, reds, SIDE, SIDE,
			       GDT_Byte, 0, 0) != CE_None)
		return ENCODING_PLAIN;
	if (is_terrain_rgb(reds, sizeof(reds)))
		return ENCODING_TERRAIN_RGB;
	return gdal->GDALDatasetRasterIO(image->dataset, GF_Read, (across - width) / 2,
					 (down - height) / 2, width, height, patch, width, height,
					 GDT_Byte, 3, NULL, 3, 3 * width, 1) == CE_None &&
			       is_terrarium(reds, sizeof(reds), patch, width, height)
		       ? ENCODING_TERRARIUM
		       : ENCODING_PLAIN;
}
