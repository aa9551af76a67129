/* surface.h - a field, or what is read off it, as a raster file. */
#ifndef EXPORT_SURFACE_H
#define EXPORT_SURFACE_H

#include "plan/cost_surface.h"

int export_surface(const struct cost_surface *surface, enum surface_layer layer, const char *path,
		   word_list inputs, struct error *err);

#endif
