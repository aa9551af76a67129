#include "export/writer.h"

#include <stdlib.h>
#include <time.h>

#include "export/json.h"
#include "io/output.h"

/* GDAL writes a text such as [1] as the JSON that it looks like, and before 3.8 it must. */
struct misread_text {
	size_t feature;
	const char *name, *text;
};

static bool
is_in(const struct writer *writer, const char *driver)
{
	return strcmp(writer->format->driver, driver) == 0;
}

int
writer_open(struct writer *writer, const struct export *export, const char *path, struct error *err)
{
	const struct settings *settings = export_settings(export);
	const struct format *format = format_of(path);
	const struct projection *projection = export_world(export)->georef->projection;
	const char *draft;

	*writer = (struct writer){export,
				  format,
				  export_world(export)->georef,
				  .in_degrees = format->placing != PLACING_MAP &&
						projection != NULL,
				  .heights = export_has_heights(export),
				  .midnight = NAN};
	if (format->placing == PLACING_GEO && projection == NULL)
		return error_set(err,
				 "%s needs latitudes and longitudes, and this map has no CRS; set "
				 "map.crs, or write .geojson or .gpkg",
				 path);
	if ((settings->journey.date != NULL &&
	     date_parse(settings->journey.date, &writer->midnight, err) < 0) ||
	    gdal_load(err) < 0 || gdal_spare_layers(path, err) < 0)
		return -1;
	writer->midnight -= settings->journey.utc_offset;
	/* Most of these drivers do not notice a full disk, so they write to memory. */
	draft = writer->folder = arena_format(&writer->arena, "/vsimem/fellway-%p", (void *)writer);
	if (!is_in(writer, "ESRI Shapefile"))
		draft = arena_format(&writer->arena, "%s/draft%s", writer->folder,
				     format->extension);
	gdal->VSIMkdir(writer->folder, 0700);
	writer->dataset = gdal->GDALCreate(gdal->GDALGetDriverByName(format->driver), draft, 0, 0,
					   0, GDT_Unknown, NULL);
	if (writer->dataset == NULL) {
		gdal->VSIRmdirRecursive(writer->folder);
		arena_free(&writer->arena);
		return gdal_error(err, path, "cannot be written");
	}
	if (projection != NULL)
		writer->crs = gdal_crs(writer->in_degrees ? SRS_WKT_WGS84_LAT_LONG
							  : projection->definition);
	if (is_in(writer, "GPKG"))
		gdal->GDALDatasetStartTransaction(writer->dataset, 0);
	return 0;
}

static void
restore_texts(const struct writer *writer, const struct text *bytes, struct text *mended)
{
	json_t *root = json_loadb(bytes->at, bytes->count, 0, NULL);
	const json_t *features = json_object_get(root, "features");

	if (root == NULL)
		return;
	EACH (misread, writer->misread)
		json_object_set_new(
			json_object_get(json_array_get(features, misread->feature), "properties"),
			misread->name, json_string(misread->text));
	json_add_precisely(mended, root);
}

/* A shapefile is several files, and each layer but the first adds its name to theirs. */
static const char *
draft_of(struct writer *writer, const struct output *output, const char *file)
{
	const char *extension = file + strcspn(file, ".");
	const int stem = (int)(strlen(output->draft) - strlen(writer->format->extension));
	const bool first = text_starts(file, writer->first_layer);

	if (!is_in(writer, "ESRI Shapefile") ||
	    (first && text_same(extension, writer->format->extension)))
		return output->draft;
	return arena_format(&writer->arena, "%.*s%s%s", stem, output->draft, first ? "" : "-",
			    first ? extension : file);
}

static int
copy_out(struct writer *writer, const char *path, struct error *err)
{
	struct output output;
	char **files;
	int rc = 0;

	if (output_begin(&output, path, writer->export->inputs, err) < 0)
		return -1;
	files = gdal->VSIReadDirRecursive(writer->folder);
	for (char **file = files; file != NULL && *file != NULL && rc == 0; file++) {
		vsi_l_offset size = 0;
		char *held = (char *)gdal->VSIGetMemFileBuffer(
			arena_format(&writer->arena, "%s/%s", writer->folder, *file), &size, 0);
		struct text bytes = {.at = held, .count = size}, mended = {0};

		if (writer->misread.count > 0)
			restore_texts(writer, &bytes, &mended);
		rc = output_add(&output, draft_of(writer, &output, *file),
				mended.count > 0 ? &mended : &bytes, err);
		text_free(&mended);
	}
	gdal->CSLDestroy(files);
	return output_end(&output, rc, true, err);
}

int
writer_close(struct writer *writer, const char *path, struct error *err)
{
	int rc;

	if (is_in(writer, "GPKG"))
		writer->failed |= gdal->GDALDatasetCommitTransaction(writer->dataset) !=
				  OGRERR_NONE;
	gdal->GDALClose(writer->dataset);
	if (writer->crs != NULL)
		gdal->OSRRelease(writer->crs);
	if (writer->failed)
		rc = gdal_error(err, path, "cannot be written");
	else
		rc = progress_cancelled(writer->export->progress) ? error_cancelled(err)
								  : copy_out(writer, path, err);
	gdal->VSIRmdirRecursive(writer->folder);
	free(writer->misread.at);
	arena_free(&writer->arena);
	return rc;
}

void
writer_layer(struct writer *writer, const char *name, OGRwkbGeometryType type, const char *fields)
{
	const char *option = writer->format->placing == PLACING_GEO_OR_MAP && !writer->in_degrees
				     ? "COORDINATE_PRECISION=3"
				     : writer->format->option;
	char *options[] = {option != NULL ? arena_text(&writer->arena, option) : NULL, NULL};
	char *rest = arena_text(&writer->arena, fields);

	if (writer->first_layer == NULL)
		writer->first_layer = name;
	writer->layer = gdal->GDALDatasetCreateLayer(writer->dataset, name, writer->crs, type,
						     options);
	if (writer->layer == NULL)
		memory_exhausted();
	for (const char *field; (field = text_take_word(&rest)) != NULL;) {
		static const OGRFieldType types[] = {OFTString, OFTInteger, OFTReal};
		static const char letters[] = "sir";
		OGRFieldDefnH definition;

		/* KML has a name of its own. */
		if (gdal->OGR_FD_GetFieldIndex(gdal->OGR_L_GetLayerDefn(writer->layer),
					       field + 2) >= 0)
			continue;
		definition = gdal->OGR_Fld_Create(field + 2,
						  types[strchr(letters, *field) - letters]);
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

void
writer_text(struct writer *writer, const char *name, const char *text)
{
	const int index = field(writer, name);
	/* A spreadsheet shows, and does not run, what follows an apostrophe. */
	char *plain = arena_format(&writer->arena, "%s%s",
				   is_in(writer, "CSV") && text_is_formula(text) ? "'" : "", text);

	text_disarm(plain);
	if (is_in(writer, "GeoJSON") && (*plain == '[' || *plain == '{'))
		ARRAY_PUSH(writer->misread, (struct misread_text){writer->features, name, plain});
	gdal->OGR_F_SetFieldString(writer->feature, index, plain);
}

void
writer_number(struct writer *writer, const char *name, double number, int decimals)
{
	const int index = field(writer, name);

	gdal->OGR_F_SetFieldDouble(writer->feature, index,
				   round(number * pow(10, decimals)) / pow(10, decimals));
}

void
writer_feature(struct writer *writer, OGRGeometryH geometry)
{
	gdal->OGR_F_SetGeometryDirectly(writer->feature, geometry);
	writer->failed |= gdal->OGR_L_CreateFeature(writer->layer, writer->feature) != OGRERR_NONE;
	gdal->OGR_F_Destroy(writer->feature);
	writer->feature = NULL;
	writer->features++;
}

static struct vec
place_of(struct writer *writer, struct vec at)
{
	struct vec place = georef_to_map(writer->georef, at);

	if (!writer->in_degrees)
		return place;
	writer->failed |= !georef_to_geo(writer->georef, at, &place);
	/* GPX's longitudes stop short of 180, even when rounded. */
	if (place.x > 180 - 1e-9 && is_in(writer, "GPX"))
		place.x = -180;
	return place;
}

static void
add_corner(struct writer *writer, OGRGeometryH geometry, struct vec at, double height)
{
	const struct vec place = place_of(writer, at);

	if (writer->heights && !isnan(height))
		gdal->OGR_G_AddPoint(geometry, place.x, place.y, round(height * 10) / 10);
	else
		gdal->OGR_G_AddPoint_2D(geometry, place.x, place.y);
}

void
writer_point(struct writer *writer, struct vec at, double height)
{
	OGRGeometryH point = gdal->OGR_G_CreateGeometry(wkbPoint);

	add_corner(writer, point, at, height);
	/* GPX takes a point's height from a field, not from its geometry. */
	if (writer->heights && !isnan(height) && field(writer, "ele") >= 0)
		writer_number(writer, "ele", height, 1);
	writer_feature(writer, point);
}

OGRGeometryH
writer_line(struct writer *writer, OGRwkbGeometryType type, const struct polygon *line)
{
	OGRGeometryH geometry = gdal->OGR_G_CreateGeometry(type);
	struct vec *places = memory_new(line->count, sizeof(*places));

	for (size_t i = 0; i < line->count; i++)
		places[i] = place_of(writer, line->at[i]);
	gdal->OGR_G_SetPoints(geometry, (int)line->count, &places->x, sizeof(*places), &places->y,
			      sizeof(*places), NULL, 0);
	free(places);
	return geometry;
}

OGRGeometryH
writer_route_line(struct writer *writer, const struct route *route, size_t first, size_t last)
{
	OGRGeometryH line = gdal->OGR_G_CreateGeometry(wkbLineString);

	/* A line needs two corners, even if they are the same. */
	for (size_t i = first; i <= last || i < first + 2; i++) {
		const struct route_point *at = &route->points.at[i < last ? i : last];

		add_corner(writer, line, at->at, at->height);
	}
	return line;
}

void
writer_waypoints(struct writer *writer)
{
	const struct world *world = export_world(writer->export);

	EACH (point, writer->export->points) {
		const struct vec at = stop_origin(point);

		writer_text(writer, "name", point->name);
		writer_point(writer, at,
			     world_is_resident(world)
				     ? raster_height_at(&world->raster, at, point->cell.level)
				     : NAN);
	}
}

struct label
writer_timestamp(const struct writer *writer, double time)
{
	const time_t moment = (time_t)clamp(round(writer->midnight + time), -1e11, 1e11);
	struct label label = {{0}};
	struct tm parts;

	if (!isnan(writer->midnight) && gmtime_r(&moment, &parts) != NULL)
		strftime(label.text, sizeof(label.text), "%Y-%m-%dT%H:%M:%SZ", &parts);
	return label;
}
