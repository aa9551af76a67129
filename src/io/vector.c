/* vector.c - points, tracks and polygons from the shapes of a file. */
#include <stdlib.h>
#include <time.h>

#include "io/shapes.h"

struct gathering {
	const struct georef *georef;
	struct arena *arena;
	struct origin origin;
	point_array points, corners; /* corners are the first line's */
	const char *layer; /* that points last came from */
};

static struct point
point_at(const struct gathering *gathering, struct vec at, struct vec degrees, const char *name)
{
	const struct georef *georef = gathering->georef;
	const bool off_map = !box_holds((struct box){0, 0, georef->width, georef->height},
					int_floor(at.x), int_floor(at.y));
	struct point point = {.form = POINT_GEO, .at = degrees, .origin = gathering->origin};

	/*
	 * As latitude and longitude where it can be, so that a swap is noticed; and off
	 * the map as they were given, since a projection may not reach that far.
	 */
	if ((off_map && !isnan(degrees.x)) || georef_to_geo(georef, at, &point.at)) {
		point.text = arena_format(gathering->arena, "geo:%.6f,%.6f", point.at.y,
					  point.at.x);
	} else {
		point.form = POINT_MAP;
		point.at = georef_to_map(gathering->georef, at);
		point.text = arena_format(gathering->arena, "xy:%.10g,%.10g", point.at.x,
					  point.at.y);
	}
	if (name != NULL) {
		char *plain = arena_text(gathering->arena, name);

		text_disarm(plain);
		point.name = plain;
	}
	return point;
}

static void
gather_point(void *context, const struct shape *shape)
{
	struct gathering *gathering = context;

	if (shape->kind == SHAPE_LINE && gathering->corners.count == 0)
		EACH (corner, *shape->corners)
			ARRAY_PUSH(gathering->corners,
				   point_at(gathering, *corner, (struct vec){NAN, NAN}, NULL));
	/* GPX repeats the corners of its routes and tracks in layers of their own. */
	if (shape->kind != SHAPE_POINT ||
	    (gathering->layer != NULL && gathering->layer != shape->layer &&
	     (text_same(shape->layer, "route_points") || text_same(shape->layer, "track_points"))))
		return;
	gathering->layer = shape->layer;
	ARRAY_PUSH(gathering->points, point_at(gathering, shape->corners->at[0], shape->degrees,
					       feature_text(shape->feature, "name")));
}

int
vector_read_points(const char *path, const struct georef *georef, struct arena *arena,
		   point_array *points, struct error *err)
{
	struct gathering gathering = {.georef = georef, .arena = arena, .origin = {path, 0}};
	const bool table = text_ends(path, ".csv") || text_ends(path, ".tsv") ||
			   text_ends(path, ".txt");
	int rc = table ? csv_read_points(path, georef, arena, &gathering.points, err)
		       : shapes_visit(path, NULL, georef, gather_point, &gathering, err);

	EACH (point, gathering.points.count > 0 ? gathering.points : gathering.corners)
		ARRAY_PUSH(*points, *point);
	if (rc == 0 && gathering.points.count + gathering.corners.count == 0)
		rc = error_set(err, "%s holds no points%s", path,
			       table ? "" : "; if it is a spreadsheet, save it as CSV");
	free(gathering.points.at);
	free(gathering.corners.at);
	return rc;
}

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

static int
feature_integer(OGRFeatureH feature, const char *field)
{
	const char *text = feature_text(feature, field);

	return text != NULL ? (int)strtol(text, NULL, 10) : 0;
}

/* Only the points of a GPX track have its times. */
static void
gather_track(void *context, const struct shape *shape)
{
	struct tracking *tracking = context;

	if (shape->kind == SHAPE_POINT && text_same(shape->layer, "track_points")) {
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

	if (shapes_visit(path, "track_points", georef, gather_track, &tracking, err) < 0 ||
	    (fixes->count == 0 &&
	     shapes_visit(path, NULL, georef, gather_track, &tracking, err) < 0))
		return -1;
	return fixes->count > 0 ? 0 : error_set(err, "%s holds no track, route or line", path);
}

struct ringing {
	ring_visitor *visit;
	void *context;
	size_t count;
};

static void
pass_ring(void *context, const struct shape *shape)
{
	struct ringing *ringing = context;

	if (shape->kind < SHAPE_SHELL)
		return;
	ringing->visit(ringing->context, shape->corners, shape->kind == SHAPE_HOLE);
	ringing->count++;
}

int
vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit, void *context,
		  struct error *err)
{
	struct ringing ringing = {visit, context, 0};

	if (shapes_visit(path, NULL, georef, pass_ring, &ringing, err) < 0)
		return -1;
	return ringing.count > 0 ? 0 : error_set(err, "%s holds no polygons", path);
}
