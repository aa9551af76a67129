/* without_gdal.c - what a build with no GDAL says in place of this folder's readers and writers. */
#include "io/without_gdal.h"
#include "vectors/vector.h"

/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

enum vector_kind
vector_kind_of(const char *path)
{
	return VECTOR_NONE;
}

int
vector_read_points(const char *path, const struct georef *georef, struct point_file *out,
		   struct error *err)
{
	return lacking_gdal(path, err);
}

int
vector_read_track(const char *path, const struct georef *georef, fix_array *fixes,
		  struct error *err)
{
	return lacking_gdal(path, err);
}

int
vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit, void *context,
		  struct text *notes, struct error *err)
{
	return lacking_gdal(path, err);
}

int
vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, struct text *notes,
		  struct error *err)
{
	return lacking_gdal(path, err);
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
