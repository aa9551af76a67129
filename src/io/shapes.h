/* shapes.h - walking the shapes of a vector file, in a map's cells. */
#ifndef IO_SHAPES_H
#define IO_SHAPES_H

#include "io/gdal.h"
#include "io/vector.h"

enum shape_kind { SHAPE_POINT, SHAPE_LINE, SHAPE_SHELL, SHAPE_HOLE };

struct shape {
	enum shape_kind kind;
	const struct polygon *corners; /* in map cells */
	struct vec degrees; /* of its last corner, if the file gives those; else NaN */
	OGRFeatureH feature;
	const char *layer;
};

typedef void shape_visitor(void *context, const struct shape *shape);

/* Visits each simple part of each feature, of one layer if it exists, else of all. */
int shapes_visit(const char *path, const char *layer, const struct georef *georef,
		 shape_visitor *visit, void *context, struct error *err);

/* The same for a file that is open. */
int shapes_visit_dataset(GDALDatasetH dataset, const char *path, const char *layer,
			 const struct georef *georef, shape_visitor *visit, void *context,
			 struct error *err);

/* NULL if the feature has no such field, or it is empty. */
const char *feature_text(OGRFeatureH feature, const char *field);

/* In csv.c. */
int csv_read_points(const char *path, const struct georef *georef, struct arena *arena,
		    point_array *points, struct error *err);

#endif
