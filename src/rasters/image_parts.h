/* image_parts.h - what the files that open and read images share. */
#ifndef RASTERS_IMAGE_PARTS_H
#define RASTERS_IMAGE_PARTS_H

#include "io/gdal.h"
#include "rasters/image.h"

/* It is opened only to be read, as a mosaic may have thousands. */
struct image_tile {
	const char *name; /* GDAL's */
	struct vec corners[2]; /* opposite ones, in its coordinates */
};

/* image_open.c. Opens one raster by GDAL's name for it. *out is NULL if it is no raster. */
int image_open_one(const char *name, const char *path, struct image **out, struct error *err);
/* image_read.c. For one that is not a mosaic. */
int image_read_one(const struct image *image, const struct image_request *request,
		   struct error *err);

/*
 * ascii_grid.c. GDAL reads any word that is not a number, and any that is missing, as 0. This
 * refuses such a grid, or replaces *dataset with one that has no data for words like NA.
 */
int ascii_grid_check(GDALDatasetH *dataset, const char *path, struct error *err);

static inline GDALRasterBandH
image_band(const struct image *image, int number)
{
	return gdal->GDALGetRasterBand(image->dataset, number);
}

#endif
