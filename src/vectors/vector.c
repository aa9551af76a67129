/* vector.c - tracks and polygons from the shapes of a file. */
#include <stdlib.h>
#include <time.h>

#include "base/path.h"
#include "rasters/image.h"
#include "vectors/shapes.h"

struct tracking {
	fix_array *fixes;
	int track, segment; /* of the last point of a GPX track */
};

/* In seconds since 1970; NaN if it has none. */
static double
time_of(OGRFeatureH feature)
{
	const int field = gdal->OGR_F_GetFieldIndex(feature, "time");
	struct tm parts = {0};
	float seconds;
	int zone;

	if (field < 0 || gdal->OGR_F_GetFieldAsDateTimeEx(
				 feature, field, &parts.tm_year, &parts.tm_mon, &parts.tm_mday,
				 &parts.tm_hour, &parts.tm_min, &seconds, &zone) == 0)
		return NAN;
	parts.tm_year -= 1900;
	parts.tm_mon--;
	/* GDAL counts zones in quarter hours from 100. */
	return (double)timegm(&parts) + seconds - (zone > 1 ? (zone - 100) * 15 * MINUTE : 0);
}

/* Only the points of a GPX track have its times. */
static void
gather_track(void *context, const struct shape *shape)
{
	struct tracking *tracking = context;

	if (shape->kind == SHAPE_POINT && text_same(shape->layer->name, "track_points")) {
		const int track = feature_integer(shape->feature, "track_fid"),
			  segment = feature_integer(shape->feature, "track_seg_id");
		const bool resumes = tracking->fixes->count == 0 || track != tracking->track ||
				     segment != tracking->segment;

		ARRAY_PUSH(*tracking->fixes,
			   (struct fix){shape->corners->at[0], time_of(shape->feature), resumes});
		tracking->track = track;
		tracking->segment = segment;
	} else if (shape->kind == SHAPE_LINE) {
		EACH (corner, *shape->corners)
			ARRAY_PUSH(*tracking->fixes,
				   (struct fix){*corner, NAN, corner == shape->corners->at});
	}
}

int
vector_read_track(const char *path, const struct georef *georef, fix_array *fixes,
		  struct error *err)
{
	struct tracking tracking = {.fixes = fixes};
	struct vector_file file;
	int rc = vector_open(&file, path, err);

	EACH (layer, file.layers)
		if (rc == 0 && text_same(layer->name, "track_points"))
			rc = shapes_visit(&file, layer, georef, gather_track, &tracking, err);
	if (rc == 0 && fixes->count == 0)
		rc = shapes_visit(&file, NULL, georef, gather_track, &tracking, err);
	vector_close(&file);
	return rc < 0 || fixes->count > 0
		       ? rc
		       : error_set(err, "%s holds no track, route or line", path);
}

struct ringing {
	ring_visitor *visit;
	void *context;
	const struct vector_file *file;
	size_t count, others;
	int rc;
	struct error *err;
};

static void
pass_ring(void *context, const struct shape *shape)
{
	struct ringing *ringing = context;

	if (shape->kind == SHAPE_MISSING && ringing->rc == 0)
		ringing->rc = shape_refuse_missing(ringing->file, shape, ringing->err);
	if (shape->kind < SHAPE_SHELL) {
		ringing->others++;
		return;
	}
	ringing->visit(ringing->context, shape->corners, shape->kind == SHAPE_HOLE);
	ringing->count++;
}

int
vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit, void *context,
		  struct text *notes, struct error *err)
{
	struct vector_file file;
	struct ringing ringing = {visit, context, &file, .err = err};
	const bool read = vector_open(&file, path, err) == 0 &&
			  shapes_visit(&file, NULL, georef, pass_ring, &ringing, err) == 0 &&
			  ringing.rc == 0;

	vector_close(&file);
	if (!read)
		return -1;
	if (ringing.others > 0)
		text_add(notes,
			 "only the polygons of %s make a zone, and not its %zu lines and points\n",
			 path_name(path), ringing.others);
	return ringing.count > 0 ? 0 : error_set(err, "%s holds no polygons", path);
}

static bool
begins_with_a_line(const struct vector_layer *layer)
{
	OGRFeatureH feature = gdal->OGR_L_GetNextFeature(layer->handle);
	OGRGeometryH geometry = feature != NULL ? gdal->OGR_F_GetGeometryRef(feature) : NULL;
	const bool is_line = geometry != NULL && gdal->OGR_G_GetDimension(geometry) == 1;

	if (feature != NULL)
		gdal->OGR_F_Destroy(feature);
	return is_line;
}

/* Devices and globes save journeys; lines from anywhere else are a network. */
enum vector_kind
vector_kind_of(const char *path)
{
	enum vector_kind kind = VECTOR_NONE;
	struct vector_file file;
	struct error unread;
	struct image *image;

	/* A download of heights may come with the outline of what it covers. */
	if ((text_ends(path, ".zip") || text_ends(path, ".gpkg")) &&
	    image_open((word_list){&path, 1}, &image, &unread) == 0) {
		const bool placed = image->georeferenced;

		image_close(image);
		if (placed)
			return VECTOR_NONE;
	}
	if (vector_open(&file, path, &unread) == 0 && file.layers.count > 0) {
		GDALDatasetH first = file.datasets.at[0];
		bool lines = gdal_is_format(first, "OSM");

		kind = VECTOR_POINTS;
		EACH (layer, file.layers)
			lines = lines ||
				(!text_same(layer->name, "routes") && begins_with_a_line(layer));
		if (lines)
			kind = gdal_is_format(first, "GPX") || gdal_is_format(first, "KML") ||
					       gdal_is_format(first, "LIBKML")
				       ? VECTOR_TRACK
				       : VECTOR_ROADS;
	}
	vector_close(&file);
	return kind;
}
