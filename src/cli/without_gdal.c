/* without_gdal.c - with no GDAL, there is nothing to confine. */
#include "cli/confine.h"

void
confine_gdal(void)
{
}
