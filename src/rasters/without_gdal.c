/* without_gdal.c - what a build with no GDAL says in place of this folder's readers and writers. */
#include "io/without_gdal.h"
#include "rasters/image.h"

/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

int
image_open(word_list paths, struct image **out, struct error *err)
{
	return lacking_gdal(paths.at[0], err);
}

void
image_close(struct image *image)
{
}

int
image_read(struct image *image, const struct image_request *request, struct error *err)
{
	return lacking_gdal(image->path, err);
}

int
image_fineness(const struct image *image, const struct georef *georef, struct box cells)
{
	return 1;
}

enum encoding
image_guess_encoding(const struct image *image)
{
	return ENCODING_PLAIN;
}

int
image_write(const char *path, const struct raster_output *raster, word_list inputs,
	    struct error *err)
{
	return lacking_gdal(path, err);
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
