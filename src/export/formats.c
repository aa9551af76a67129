#include "export/formats.h"

#include "base/memory.h"
#include "base/text.h"

enum { VECTORS = CONTENT_ROUTES | CONTENT_BANDS | CONTENT_NETWORK };

/* clang-format off */
static const struct format formats[] = {
	{".gpx", CONTENT_ROUTES, LAYOUT_GPX, "GPX", PLACING_GEO, NULL},
	{".kml", VECTORS, LAYOUT_MIXED, "KML", PLACING_GEO, NULL},
	{".geojson", VECTORS, LAYOUT_MIXED, "GeoJSON", PLACING_GEO_OR_MAP, "RFC7946=YES"},
	{".json", VECTORS, LAYOUT_MIXED, "GeoJSON", PLACING_GEO_OR_MAP, "RFC7946=YES"},
	{".tif", CONTENT_RASTER, LAYOUT_NONE, NULL, PLACING_MAP, NULL},
	{".asc", CONTENT_RASTER, LAYOUT_NONE, NULL, PLACING_MAP, NULL},
	{".gpkg", VECTORS | CONTENT_RASTER, LAYOUT_LAYERS, "GPKG", PLACING_MAP, NULL},
	{".shp", VECTORS, LAYOUT_LAYERS, "ESRI Shapefile", PLACING_MAP, "ENCODING=UTF-8"},
	{".csv", CONTENT_ROUTES | CONTENT_NETWORK | CONTENT_RASTER, LAYOUT_STEPS, "CSV", PLACING_MAP,
	 "STRING_QUOTING=IF_NEEDED"},
	{".png", CONTENT_ROUTES, LAYOUT_PICTURE, NULL, PLACING_MAP, NULL},
	{".txt", CONTENT_ROUTES, LAYOUT_CARD, NULL, PLACING_MAP, NULL},
	{".pdf", CONTENT_ROUTES, LAYOUT_PRINTED_CARD, NULL, PLACING_MAP, NULL},
};
/* clang-format on */

const struct format *
format_of(const char *path)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (text_ends(path, formats[i].extension))
			return &formats[i];
	return NULL;
}

int
format_check(const char *path, enum content content, struct error *err)
{
	static const char *const names[] = {"routes", "bands", "a network", "a raster"};
	struct text known = {0};

	if (format_holds(path, content) || (content == CONTENT_RASTER && format_of(path) == NULL))
		return 0;
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if ((formats[i].contents & content) != 0)
			text_add_item(&known, formats[i].extension);
	error_write(err, ERROR_INPUT, "to hold %s, %s must end in one of %s",
		    names[__builtin_ctz(content)], path, known.at);
	text_free(&known);
	return -1;
}
