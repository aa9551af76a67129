#include "photograph.h"

int
photograph(const struct canvas *canvas, const char *path, struct error *err)
{
	(void)canvas;
	return error_set(err, "%s cannot be written by a build without GDAL", path);
}
