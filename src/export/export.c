#include "export/export.h"

#include <stdlib.h>
#include <time.h>

#include "export/json.h"
#include "io/gdal.h"
#include "io/output.h"

struct writer {
	const struct export *export;
	const struct georef *georef;
	GDALDatasetH dataset;
	OGRSpatialReferenceH crs; /* WGS 84, or NULL for the map's own coordinates */
	bool heights, failed;
	double midnight; /* Unix time, or NaN with no date */
	OGRLayerH layer;
	OGRFeatureH feature;
	struct arena arena;
};

/* fields lists names, each after a letter for its type: s, i, r or t. */
static void
begin_layer(struct writer *writer, const char *name, OGRwkbGeometryType type, const char *fields,
	    const char *option)
{
	char *options[] = {option != NULL ? arena_text(&writer->arena, option) : NULL, NULL};
	char *rest = arena_text(&writer->arena, fields);

	writer->layer = gdal->GDALDatasetCreateLayer(writer->dataset, name, writer->crs, type,
						     options);
	if (writer->layer == NULL)
		memory_exhausted();
	for (const char *field; (field = text_take_word(&rest)) != NULL;) {
		static const OGRFieldType types[] = {OFTString, OFTInteger, OFTReal, OFTDateTime};
		static const char letters[] = "sirt";
		OGRFieldDefnH definition =
			gdal->OGR_Fld_Create(field + 2, types[strchr(letters, *field) - letters]);

		writer->failed |= gdal->OGR_L_CreateField(writer->layer, definition, 1) !=
				  OGRERR_NONE;
		gdal->OGR_Fld_Destroy(definition);
	}
}

static int
field(struct writer *writer, const char *name)
{
	if (writer->feature == NULL)
		writer->feature = gdal->OGR_F_Create(gdal->OGR_L_GetLayerDefn(writer->layer));
	return gdal->OGR_F_GetFieldIndex(writer->feature, name);
}

static void
set_text(struct writer *writer, const char *name, const char *text)
{
	const int index = field(writer, name);

	gdal->OGR_F_SetFieldString(writer->feature, index, text);
}

static void
set_number(struct writer *writer, const char *name, double number, int decimals)
{
	const int index = field(writer, name);

	gdal->OGR_F_SetFieldDouble(writer->feature, index,
				   round(number * pow(10, decimals)) / pow(10, decimals));
}

/* Takes the geometry, which may be NULL. */
static void
end_feature(struct writer *writer, OGRGeometryH geometry)
{
	gdal->OGR_F_SetGeometryDirectly(writer->feature, geometry);
	writer->failed |= gdal->OGR_L_CreateFeature(writer->layer, writer->feature) != OGRERR_NONE;
	gdal->OGR_F_Destroy(writer->feature);
	writer->feature = NULL;
}

static void
add_corner(struct writer *writer, OGRGeometryH geometry, struct vec at, double height)
{
	struct vec place = georef_to_map(writer->georef, at);

	if (writer->crs != NULL)
		writer->failed |= !georef_to_geo(writer->georef, at, &place);
	/* GPX's longitudes stop short of 180, even when rounded. */
	if (writer->crs != NULL && place.x > 180 - 1e-9 && gdal_is_format(writer->dataset, "GPX"))
		place.x = -180;
	if (writer->heights && !isnan(height))
		gdal->OGR_G_AddPoint(geometry, place.x, place.y, round(height * 10) / 10);
	else
		gdal->OGR_G_AddPoint_2D(geometry, place.x, place.y);
}

static void
end_point(struct writer *writer, struct vec at, double height)
{
	OGRGeometryH point = gdal->OGR_G_CreateGeometry(wkbPoint);

	add_corner(writer, point, at, height);
	/* GPX takes a point's height from a field, not from its geometry. */
	if (writer->heights && !isnan(height) && field(writer, "ele") >= 0)
		set_number(writer, "ele", height, 1);
	end_feature(writer, point);
}

static OGRGeometryH
line_of(struct writer *writer, const struct route *route, size_t first, size_t last)
{
	OGRGeometryH line = gdal->OGR_G_CreateGeometry(wkbLineString);

	/* A line needs two corners, even if they are the same. */
	for (size_t i = first; i <= last || i < first + 2; i++) {
		const struct route_point *at = &route->points.at[i < last ? i : last];

		add_corner(writer, line, at->at, at->height);
	}
	return line;
}

static void
write_points(struct writer *writer)
{
	const struct world *world = writer->export->world;

	EACH (point, writer->export->points) {
		const struct vec at = cell_centre(point->cell);

		set_text(writer, "name", point->name);
		end_point(writer, at,
			  world_is_resident(world)
				  ? raster_height_at(&world->raster, at, point->cell.level)
				  : NAN);
	}
}

static struct label
timestamp(const struct writer *writer, double time)
{
	const time_t moment = (time_t)clamp(round(writer->midnight + time), -1e11, 1e11);
	struct label label = {{0}};
	struct tm parts;

	if (!isnan(writer->midnight) && gmtime_r(&moment, &parts) != NULL)
		strftime(label.text, sizeof(label.text), "%Y-%m-%dT%H:%M:%SZ", &parts);
	return label;
}

/* A GPX route is for steering by, and devices take few points, so it has only the bends. */
static void
write_gpx_route(struct writer *writer, const struct export_line *line)
{
	const struct route *route = line->route;
	const double degrees = fmax(georef_cell_size(writer->georef), route->totals.length / 500) /
			       111e3;
	OGRGeometryH bends = gdal->OGR_G_CreateGeometry(wkbLineString);

	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		OGRGeometryH whole = line_of(writer, route, route_leg_start(route, leg),
					     route->arrivals.at[leg]);
		OGRGeometryH simple = gdal->OGR_G_Simplify(whole, degrees);
		OGRGeometryH kept = simple != NULL && gdal->OGR_G_GetPointCount(simple) > 1 ? simple
											    : whole;

		for (int i = leg > 0; i < gdal->OGR_G_GetPointCount(kept); i++)
			gdal->OGR_G_AddPoint(bends, gdal->OGR_G_GetX(kept, i),
					     gdal->OGR_G_GetY(kept, i), gdal->OGR_G_GetZ(kept, i));
		gdal->OGR_G_DestroyGeometry(simple);
		gdal->OGR_G_DestroyGeometry(whole);
	}
	gdal->OGR_G_Set3D(bends, writer->heights);
	set_text(writer, "name", line->name);
	end_feature(writer, bends);
}

static void
write_track_point(struct writer *writer, const struct export_line *line,
		  const struct route_point *at, double time)
{
	set_number(writer, "track_fid", (double)(line - writer->export->lines.at), 0);
	set_number(writer, "track_seg_id", 0, 0);
	set_text(writer, "track_name", line->name);
	if (!isnan(writer->midnight))
		set_text(writer, "time", timestamp(writer, time).text);
	end_point(writer, at->at, at->height);
}

static void
write_gpx(struct writer *writer)
{
	begin_layer(writer, "waypoints", wkbPoint25D, "", NULL);
	write_points(writer);
	begin_layer(writer, "routes", wkbLineString25D, "", NULL);
	EACH (line, writer->export->lines)
		write_gpx_route(writer, line);
	begin_layer(writer, "track_points", wkbPoint25D, "s:track_name", NULL);
	EACH (line, writer->export->lines) {
		EACH (at, line->route->points) {
			write_track_point(writer, line, at, at->arrive);
			if (at->leave > at->arrive && !isnan(writer->midnight))
				write_track_point(writer, line, at, at->leave);
		}
	}
}

static void
write_features(struct writer *writer, const char *fields, const char *option)
{
	begin_layer(writer, "fellway", wkbUnknown, fields, option);
	write_points(writer);
	EACH (line, writer->export->lines) {
		const struct totals *totals = &line->route->totals;

		set_text(writer, "name", line->name);
		set_number(writer, "cost", totals->cost, 3);
		set_number(writer, "length_m", totals->length, 1);
		set_number(writer, "duration_s", totals->duration, 0);
		set_number(writer, "ascent_m", totals->ascent, 1);
		set_number(writer, "descent_m", totals->descent, 1);
		set_number(writer, "blocked_m", totals->blocked, 1);
		end_feature(writer, line_of(writer, line->route, 0, line->route->points.count - 1));
	}
}

#define TOTAL_FIELDS "r:cost r:length_m r:duration_s r:ascent_m r:descent_m r:blocked_m"

static void
write_geojson(struct writer *writer)
{
	write_features(writer, "s:name " TOTAL_FIELDS,
		       writer->crs != NULL ? "RFC7946=YES" : "COORDINATE_PRECISION=3");
}

/* GDAL writes a name such as [1] as the JSON that it looks like, and before 3.8 it must. */
static void
restore_names(const struct export *export, struct text *bytes)
{
	json_t *root = json_loadb(bytes->at, bytes->count, 0, NULL);
	const json_t *features = json_object_get(root, "features");

	if (root == NULL)
		return;
	for (size_t i = 0; i < json_array_size(features); i++)
		json_object_set_new(
			json_object_get(json_array_get(features, i), "properties"), "name",
			json_words(i < export->points.count
					   ? export->points.at[i].name
					   : export->lines.at[i - export->points.count].name));
	bytes->count = 0;
	json_add_precisely(bytes, root);
}

static void
write_kml(struct writer *writer)
{
	write_features(writer, TOTAL_FIELDS, NULL);
}

/* A spreadsheet shows, and does not run, what follows an apostrophe. */
static const char *
not_a_formula(struct writer *writer, const char *text)
{
	return text_is_formula(text) ? arena_format(&writer->arena, "'%s", text) : text;
}

static void
write_csv_row(struct writer *writer, const char *route, const struct route_point *at, double since,
	      double cost)
{
	const struct cell cell = route_point_cell(at);
	const struct vec map = georef_to_map(writer->georef, at->at);
	struct vec geo;

	set_text(writer, "route", not_a_formula(writer, route));
	EACH (point, writer->export->points)
		if (cell_equal(point->cell, cell))
			set_text(writer, "name", not_a_formula(writer, point->name));
	set_number(writer, "column", cell.x, 0);
	set_number(writer, "row", cell.y, 0);
	set_number(writer, "level", cell.level, 0);
	set_number(writer, "x", map.x, 7);
	set_number(writer, "y", map.y, 7);
	if (georef_to_geo(writer->georef, at->at, &geo)) {
		set_number(writer, "latitude", geo.y, 7);
		set_number(writer, "longitude", geo.x, 7);
	}
	if (writer->heights)
		set_number(writer, "height_m", at->height, 1);
	set_number(writer, "distance_m", at->distance, 1);
	set_number(writer, "elapsed_s", at->arrive - since, 0);
	set_number(writer, "cost", cost, 3);
	set_text(writer, "time", timestamp(writer, at->arrive).text);
	set_text(writer, "road", not_a_formula(writer, at->name != NULL ? at->name : ""));
	end_feature(writer, NULL);
}

static void
write_csv(struct writer *writer)
{
	begin_layer(writer, "fellway", wkbNone,
		    "s:route s:name i:column i:row i:level r:x r:y r:latitude r:longitude "
		    "r:height_m r:distance_m r:elapsed_s r:cost s:time s:road",
		    "STRING_QUOTING=IF_NEEDED");
	EACH (line, writer->export->lines) {
		double cost = 0;

		EACH (at, line->route->points) {
			cost += route_point_cost(at);
			write_csv_row(writer, line->name, at, line->route->points.at[0].arrive,
				      cost);
		}
	}
}

static const struct format {
	const char *extension, *driver;
	bool needs_crs;
	void (*write)(struct writer *writer);
} formats[] = {
	{".gpx", "GPX", true, write_gpx},
	{".kml", "KML", true, write_kml},
	{".geojson", "GeoJSON", false, write_geojson},
	{".json", "GeoJSON", false, write_geojson},
	{".csv", "CSV", false, write_csv},
};

static int
write_format(struct writer *writer, const struct format *format, const char *path,
	     struct error *err)
{
	const struct settings *settings = writer->export->settings;
	/* These drivers do not notice a full disk, so they write to memory. */
	const char *draft = arena_format(&writer->arena, "/vsimem/fellway%s", format->extension);
	struct text bytes = {0};
	const GByte *written;
	vsi_l_offset size = 0;
	int rc;

	if (format->needs_crs && writer->georef->projection == NULL)
		return error_set(err,
				 "%s needs latitudes and longitudes, and this map has no CRS; set "
				 "map.crs, or write .geojson, .csv or .png",
				 path);
	if (settings->journey.date != NULL &&
	    date_parse(settings->journey.date, &writer->midnight, err) < 0)
		return -1;
	writer->midnight -= settings->journey.utc_offset;
	if (gdal_load(err) < 0)
		return -1;
	writer->dataset = gdal->GDALCreate(gdal->GDALGetDriverByName(format->driver), draft, 0, 0,
					   0, GDT_Unknown, NULL);
	if (writer->dataset == NULL)
		return gdal_error(err, path, "cannot be written");
	writer->crs = writer->georef->projection != NULL ? gdal_crs(SRS_WKT_WGS84_LAT_LONG) : NULL;
	format->write(writer);
	gdal->GDALClose(writer->dataset);
	if (writer->crs != NULL)
		gdal->OSRRelease(writer->crs);
	written = gdal->VSIGetMemFileBuffer(draft, &size, 0);
	writer->failed |= written == NULL;
	if (written != NULL)
		text_add_bytes(&bytes, written, size);
	if (!writer->failed && format->write == write_geojson)
		restore_names(writer->export, &bytes);
	rc = writer->failed ? gdal_error(err, path, "cannot be written")
	     : progress_cancelled(writer->export->progress)
		     ? error_cancelled(err)
		     : output_text(path, &bytes, writer->export->inputs, err);
	gdal->VSIUnlink(draft);
	text_free(&bytes);
	return rc;
}

int
export_write(const struct export *export, const char *path, struct error *err)
{
	const struct world *world = export->world;
	struct text known = {0};
	struct writer writer = {
		.export = export,
		.georef = world->georef,
		.heights = world->raster.layers[LAYER_HEIGHT] != NULL || !world_is_resident(world),
		.midnight = NAN,
	};

	if (text_ends(path, ".png"))
		return export_picture(export, path, err);
	for (const struct format *format = formats; format < formats + COUNT_OF(formats);
	     format++) {
		if (text_ends(path, format->extension)) {
			const int rc = write_format(&writer, format, path, err);

			arena_free(&writer.arena);
			return rc;
		}
	}
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		text_add_item(&known, formats[i].extension);
	error_write(err, ERROR_INPUT, "%s must end in %s or .png", path, known.at);
	text_free(&known);
	return -1;
}
