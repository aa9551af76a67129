/* without_gdal.c - what a build with no GDAL says in place of this folder's readers and writers. */
#include "io/without_gdal.h"
#include "io/crs.h"
#include "io/gdal_leave.h"

/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

int
crs_open(const char *definition, struct crs **out, struct error *err)
{
	return lacking_gdal("map.crs", err);
}

void
crs_close(struct crs *crs)
{
}

int
crs_measure(struct crs *crs, struct georef *georef, struct error *err)
{
	return lacking_gdal("map.crs", err);
}

double
crs_height_unit(const struct crs *crs, const char **name, bool *declared)
{
	return 1;
}

void
gdal_leave(void)
{
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
