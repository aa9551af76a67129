#include "vectors/shapes.h"

#include <stdlib.h>

#include "io/xml.h"

struct walk {
	const struct georef *georef;
	OGRCoordinateTransformationH transform; /* NULL for the map's own coordinates */
	bool in_degrees; /* the file is, by its own account */
	struct vec impossible; /* the first position that cannot be in degrees, or 0,0 */
	double meridian; /* through the middle of a map that is in degrees; else NaN */
	struct polygon corners;
	struct shape shape;
	shape_visitor *visit;
	void *context;
};

const char *
feature_text(OGRFeatureH feature, const char *field)
{
	const int index = gdal->OGR_F_GetFieldIndex(feature, field);
	const char *text = index >= 0 ? gdal->OGR_F_GetFieldAsString(feature, index) : "";

	return *text != '\0' ? text : NULL;
}

static void
visit_corners(struct walk *walk, OGRGeometryH geometry, enum shape_kind kind)
{
	walk->corners.count = 0;
	for (int i = 0, count = gdal->OGR_G_GetPointCount(geometry); i < count; i++) {
		struct vec at = {gdal->OGR_G_GetX(geometry, i), gdal->OGR_G_GetY(geometry, i)};

		walk->shape.degrees = walk->in_degrees ? at : (struct vec){NAN, NAN};
		if (walk->in_degrees && fabs(at.y) > 90 && walk->impossible.y == 0)
			walk->impossible = at;
		if (walk->transform != NULL &&
		    gdal->OCTTransform(walk->transform, 1, &at.x, &at.y, NULL) == 0)
			at = (struct vec){NAN, NAN};
		ARRAY_PUSH(walk->corners, georef_cells_of(walk->georef, at, walk->meridian));
	}
	walk->shape.kind = kind;
	walk->shape.corners = &walk->corners;
	if (walk->corners.count > 0)
		walk->visit(walk->context, &walk->shape);
}

static void
visit_geometry(struct walk *walk, OGRGeometryH geometry)
{
	const OGRwkbGeometryType type = gdal->OGR_GT_Flatten(gdal->OGR_G_GetGeometryType(geometry));

	if (type == wkbPoint || type == wkbLineString) {
		visit_corners(walk, geometry, type == wkbPoint ? SHAPE_POINT : SHAPE_LINE);
		return;
	}
	for (int i = 0; i < gdal->OGR_G_GetGeometryCount(geometry); i++) {
		OGRGeometryH part = gdal->OGR_G_GetGeometryRef(geometry, i);

		if (type == wkbPolygon || type == wkbTriangle)
			visit_corners(walk, part, i == 0 ? SHAPE_SHELL : SHAPE_HOLE);
		else
			visit_geometry(walk, part);
	}
}

static void
visit_feature(struct walk *walk)
{
	OGRGeometryH geometry = gdal->OGR_F_GetGeometryRef(walk->shape.feature);

	walk->shape.number++;
	if (geometry == NULL || gdal->OGR_G_IsEmpty(geometry) != 0) {
		walk->shape.kind = SHAPE_MISSING;
		walk->visit(walk->context, &walk->shape);
	} else if (gdal->OGR_G_HasCurveGeometry(geometry, 0) != 0) {
		/* A corner for each degree of an arc. */
		geometry = gdal->OGR_G_GetLinearGeometry(geometry, 1, NULL);
		visit_geometry(walk, geometry);
		gdal->OGR_G_DestroyGeometry(geometry);
	} else {
		visit_geometry(walk, geometry);
	}
}

/* GeoJSON is in degrees unless it says otherwise, but a map with no CRS has only its own. */
static int
choose_transform(struct walk *walk, GDALDatasetH dataset, OGRLayerH layer, const char *path,
		 struct error *err)
{
	const struct projection *projection = walk->georef->projection;
	OGRSpatialReferenceH from = gdal->OGR_L_GetSpatialRef(layer), to;
	const struct vec middle = {walk->georef->width / 2.0, walk->georef->height / 2.0};
	const bool geographic = from != NULL && gdal->OSRIsGeographic(from) != 0;

	walk->transform = NULL;
	walk->meridian = NAN;
	walk->in_degrees = geographic && projection != NULL;
	if (geographic && projection == NULL && !gdal_is_format(dataset, "GeoJSON"))
		return error_set(
			err, "%s is in latitude and longitude, but the map has no CRS; set map.crs",
			path);
	if (from == NULL || projection == NULL)
		return 0;
	to = gdal_crs(projection->definition);
	walk->transform = gdal->OCTNewCoordinateTransformation(from, to);
	if (gdal->OSRIsGeographic(to) != 0)
		walk->meridian = georef_to_map(walk->georef, middle).x;
	gdal->OSRRelease(to);
	return walk->transform != NULL
		       ? 0
		       : gdal_error(err, path, "is in a CRS that cannot be turned into the map's");
}

static int
not_in_degrees(struct vec at, const char *path, struct error *err)
{
	return error_set(err, "%s has a latitude of %.10g; %s", path, at.y,
			 fabs(at.x) <= 90 && fabs(at.y) <= 360
				 ? "latitude and longitude look swapped"
				 : "if it is not in degrees, give it its CRS (ogr2ogr -a_srs)");
}

static int
visit_layer(struct walk *walk, const struct vector_layer *layer, const char *path,
	    struct error *err)
{
	int rc = choose_transform(walk, layer->dataset, layer->handle, path, err);

	walk->shape.layer = layer;
	walk->shape.number = 0;
	gdal->CPLErrorReset();
	gdal->OGR_L_ResetReading(layer->handle);
	while (rc == 0 &&
	       (walk->shape.feature = gdal->OGR_L_GetNextFeature(layer->handle)) != NULL) {
		visit_feature(walk);
		gdal->OGR_F_Destroy(walk->shape.feature);
		gdal->CPLErrorReset();
		if (walk->impossible.y != 0)
			rc = not_in_degrees(walk->impossible, path, err);
	}
	if (rc == 0 && gdal_has_failed())
		rc = gdal_error(err, path, "cannot be read to its end");
	if (walk->transform != NULL)
		gdal->OCTDestroyCoordinateTransformation(walk->transform);
	return rc;
}

int
shapes_visit(const struct vector_file *file, const struct vector_layer *layer,
	     const struct georef *georef, shape_visitor *visit, void *context, struct error *err)
{
	struct walk walk = {.georef = georef, .visit = visit, .context = context};
	int rc = 0;

	EACH (each, file->layers)
		if (rc == 0 && (layer == NULL || each == layer) && layer_has_shapes(each))
			rc = visit_layer(&walk, each, file->path, err);
	free(walk.corners.at);
	return rc;
}

int
shape_refuse_missing(const struct vector_file *file, const struct shape *shape, struct error *err)
{
	const char *name = feature_text(shape->feature, "name");

	return error_set(err,
			 "%s: feature %zu of %s%s%.*s%s has no position, or one that is not plain "
			 "numbers; mend or remove it",
			 file->path, shape->number, shape->layer->name, name != NULL ? ", \"" : "",
			 CLIPPED(name != NULL ? name : "", 60), name != NULL ? "\"," : "");
}

int
vector_open(struct vector_file *file, const char *path, struct error *err)
{
	struct arena arena = {0};
	word_list names = {0};
	int rc = gdal_members(path, &arena, &names, err);

	*file = (struct vector_file){.path = path};
	EACH (name, names) {
		GDALDatasetH dataset = gdal_open(*name, GDAL_OF_VECTOR);

		if (dataset == NULL)
			continue;
		ARRAY_PUSH(file->datasets, dataset);
		if (rc == 0 && gdal_is_format(dataset, "GPX"))
			rc = gpx_check(*name, path, err);
		for (int i = 0; i < gdal->GDALDatasetGetLayerCount(dataset); i++) {
			OGRLayerH layer = gdal->GDALDatasetGetLayer(dataset, i);

			ARRAY_PUSH(file->layers, (struct vector_layer){dataset, layer,
								       gdal->OGR_L_GetName(layer)});
		}
	}
	arena_free(&arena);
	return rc == 0 && file->datasets.count == 0 ? gdal_refuse(path, GDAL_OF_VECTOR, err) : rc;
}

void
vector_close(struct vector_file *file)
{
	EACH (dataset, file->datasets)
		gdal->GDALClose(*dataset);
	free(file->datasets.at);
	free(file->layers.at);
}

const struct vector_layer *
vector_layer_named(const struct vector_file *file, const char *name)
{
	EACH (layer, file->layers)
		if (text_same(layer->name, name))
			return layer;
	return NULL;
}

bool
layer_has_field(const struct vector_layer *layer, const char *field)
{
	return gdal->OGR_FD_GetFieldIndex(gdal->OGR_L_GetLayerDefn(layer->handle), field) >= 0;
}

bool
layer_has_shapes(const struct vector_layer *layer)
{
	return gdal->OGR_L_GetGeomType(layer->handle) != wkbNone;
}

int
feature_integer(OGRFeatureH feature, const char *field)
{
	const char *text = feature_text(feature, field);

	return text != NULL ? (int)strtol(text, NULL, 10) : 0;
}
