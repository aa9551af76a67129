/* without_gdal.h - for functions that exist only to match their headers, in a build with no GDAL.
 */
#ifndef IO_WITHOUT_GDAL_H
#define IO_WITHOUT_GDAL_H

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static inline int
lacking_gdal(const char *what, struct error *err)
{
	return error_set(err,
			 "%s needs GDAL, and this build has none: it takes only generated worlds "
			 "and text maps; rebuild without --without-gdal",
			 what);
}

#endif
