/* formats.h - the one table of the files that Fellway writes. */
#ifndef EXPORT_FORMATS_H
#define EXPORT_FORMATS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Bits: what a file can be made to hold. */
enum content { CONTENT_ROUTES = 1, CONTENT_BANDS = 2, CONTENT_NETWORK = 4, CONTENT_RASTER = 8 };

/* How it holds routes. */
enum layout {
	LAYOUT_NONE,
	LAYOUT_GPX,
	LAYOUT_MIXED,
	LAYOUT_LAYERS,
	LAYOUT_STEPS,
	LAYOUT_PICTURE,
	LAYOUT_CARD,
	LAYOUT_PRINTED_CARD
};

enum placing {
	PLACING_MAP, /* the map's own coordinates, and its CRS */
	PLACING_GEO, /* WGS 84, so the map needs a CRS */
	PLACING_GEO_OR_MAP,
};

struct format {
	const char *extension;
	unsigned contents;
	enum layout layout;
	const char *driver; /* GDAL's, for vectors */
	enum placing placing;
	const char *option; /* of each layer; NULL for none */
};

/* As the extension says. NULL if it is none of ours. */
const struct format *format_of(const char *path);
/* Refuses a file that cannot hold that. A raster may also be in any other format of GDAL's. */
int format_check(const char *path, enum content content, struct error *err);

static inline bool
format_holds(const char *path, enum content content)
{
	const struct format *format = format_of(path);

	return format != NULL && (format->contents & content) != 0;
}

#endif
