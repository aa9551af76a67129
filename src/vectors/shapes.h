/* shapes.h - the layers of a vector file, and their shapes in a map's cells. */
#ifndef VECTORS_SHAPES_H
#define VECTORS_SHAPES_H

#include "io/gdal.h"
#include "vectors/vector.h"

struct vector_layer {
	GDALDatasetH dataset;
	OGRLayerH handle;
	const char *name;
};

/* An archive or a folder has the layers of all its files. */
struct vector_file {
	const char *path;
	ARRAY(GDALDatasetH) datasets;
	ARRAY(struct vector_layer) layers;
};

/* Borrows path. */
int vector_open(struct vector_file *file, const char *path, struct error *err);
void vector_close(struct vector_file *file);
/* NULL if there is none of that name. */
const struct vector_layer *vector_layer_named(const struct vector_file *file, const char *name);
bool layer_has_field(const struct vector_layer *layer, const char *field);
/* A spreadsheet's has none. */
bool layer_has_shapes(const struct vector_layer *layer);

/* SHAPE_MISSING is a feature whose position is absent or cannot be read. */
enum shape_kind { SHAPE_MISSING, SHAPE_POINT, SHAPE_LINE, SHAPE_SHELL, SHAPE_HOLE };

struct shape {
	enum shape_kind kind;
	const struct polygon *corners; /* in map cells */
	struct vec degrees; /* of its last corner, if the file gives those; else NaN */
	OGRFeatureH feature;
	size_t number; /* of the feature in its layer, from 1 */
	const struct vector_layer *layer;
};

typedef void shape_visitor(void *context, const struct shape *shape);

/* Visits each simple part of each feature, with curves as short lines. A NULL layer is all. */
int shapes_visit(const struct vector_file *file, const struct vector_layer *layer,
		 const struct georef *georef, shape_visitor *visit, void *context,
		 struct error *err);
/* Says that a feature has no position. Returns -1. */
int shape_refuse_missing(const struct vector_file *file, const struct shape *shape,
			 struct error *err);

/* NULL if the feature has no such field, or it is empty. */
const char *feature_text(OGRFeatureH feature, const char *field);
/* 0 for those. */
int feature_integer(OGRFeatureH feature, const char *field);

#endif
