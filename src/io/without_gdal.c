/* without_gdal.c - what a build with no GDAL says in place of all that needs it. */
#include "io/crs.h"
#include "io/export.h"
#include "io/image.h"
#include "io/vector.h"

/* These exist only to match their headers. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

static int
lacking(const char *what, struct error *err)
{
	return error_set(err,
			 "%s needs GDAL, and this build has none: it takes only generated worlds "
			 "and text maps; rebuild without --without-gdal",
			 what);
}

int
image_open(word_list paths, struct image **out, struct error *err)
{
	return lacking(paths.at[0], err);
}

void
image_close(struct image *image)
{
}

int
image_read(struct image *image, const struct image_request *request, struct error *err)
{
	return lacking(image->path, err);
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
	return lacking(path, err);
}

int
crs_open(const char *definition, struct crs **out, struct error *err)
{
	return lacking("map.crs", err);
}

void
crs_close(struct crs *crs)
{
}

int
crs_measure(struct crs *crs, struct georef *georef, struct error *err)
{
	return lacking("map.crs", err);
}

double
crs_height_unit(const struct crs *crs, const char **name, bool *declared)
{
	return 1;
}

enum vector_kind
vector_kind_of(const char *path)
{
	return VECTOR_NONE;
}

int
vector_read_points(const char *path, const struct georef *georef, struct point_file *out,
		   struct error *err)
{
	return lacking(path, err);
}

int
vector_read_track(const char *path, const struct georef *georef, fix_array *fixes,
		  struct error *err)
{
	return lacking(path, err);
}

int
vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit, void *context,
		  struct text *notes, struct error *err)
{
	return lacking(path, err);
}

int
vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, struct text *notes,
		  struct error *err)
{
	return lacking(path, err);
}

int
export_write(const struct export *export, const char *path, struct error *err)
{
	return lacking(path, err);
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
