/* without_gdal.c - what a build with no GDAL says in place of this folder's readers and writers. */
#include "io/without_gdal.h"
#include "export/export.h"

/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

int
export_vectors(const struct export *export, enum content content, const char *path,
	       struct error *err)
{
	return lacking_gdal(path, err);
}

int
export_picture(const struct export *export, const char *path, struct error *err)
{
	return lacking_gdal(path, err);
}

int
export_printed_card(const struct export *export, const char *path, struct error *err)
{
	return lacking_gdal(path, err);
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
