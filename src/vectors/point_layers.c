/* point_layers.c - the stops in a vector file or a spreadsheet. */
#include <stdlib.h>

#include "base/path.h"
#include "vectors/shapes.h"

struct gathering {
	const struct georef *georef;
	const struct vector_file *file;
	struct arena *arena;
	struct origin origin;
	point_array points, corners; /* corners are the first line's */
	struct shape first_line, last_line;
	size_t lines;
	int rc;
	struct error *err;
};

static struct point
point_at(const struct gathering *gathering, struct vec at, struct vec degrees, const char *name)
{
	const struct georef *georef = gathering->georef;
	const bool off_map = !box_holds(georef_cells(georef), int_floor(at.x), int_floor(at.y));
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

static bool
same_feature(const struct shape *a, const struct shape *b)
{
	return a->layer == b->layer && a->number == b->number;
}

static void
gather_shape(void *context, const struct shape *shape)
{
	struct gathering *gathering = context;

	if (shape->kind == SHAPE_MISSING && gathering->rc == 0)
		gathering->rc = shape_refuse_missing(gathering->file, shape, gathering->err);
	if (shape->kind == SHAPE_POINT)
		ARRAY_PUSH(gathering->points,
			   point_at(gathering, shape->corners->at[0], shape->degrees,
				    feature_text(shape->feature, "name")));
	if (shape->kind < SHAPE_LINE)
		return;
	gathering->lines += !same_feature(shape, &gathering->last_line);
	gathering->last_line = *shape;
	if (shape->kind == SHAPE_LINE && gathering->corners.count == 0)
		gathering->first_line = *shape;
	if (shape->kind == SHAPE_LINE && same_feature(shape, &gathering->first_line))
		EACH (corner, *shape->corners)
			ARRAY_PUSH(gathering->corners,
				   point_at(gathering, *corner, (struct vec){NAN, NAN}, NULL));
}

/* Overwrites the gathering's points with those of a layer, or of all. */
static int
gather(struct gathering *gathering, const struct vector_layer *layer)
{
	gathering->points.count = 0;
	return shapes_visit(gathering->file, layer, gathering->georef, gather_shape, gathering,
			    gathering->err) < 0
		       ? -1
		       : gathering->rc;
}

static int
read_shapes(struct gathering *gathering, struct point_file *out)
{
	const char *name = path_name(gathering->file->path);

	if (gather(gathering, NULL) < 0)
		return -1;
	EACH (point, gathering->points.count > 0 ? gathering->points : gathering->corners)
		ARRAY_PUSH(out->points, *point);
	if (gathering->points.count > 0 && gathering->lines > 0)
		text_add(&out->notes,
			 "the stops are the points of %s, and not its lines or areas\n", name);
	else if (gathering->lines > 1)
		text_add(&out->notes,
			 "the stops are the corners of the first line of %s, which has %zu more "
			 "shapes\n",
			 name, gathering->lines - 1);
	return 0;
}

/* Of a GPX file's routes or its tracks, those that are not empty. */
static size_t
count_lines(const struct vector_layer *layer)
{
	size_t count = 0;

	for (OGRFeatureH feature;
	     layer != NULL && (feature = gdal->OGR_L_GetNextFeature(layer->handle)) != NULL;) {
		OGRGeometryH geometry = gdal->OGR_F_GetGeometryRef(feature);

		count += geometry != NULL && gdal->OGR_G_IsEmpty(geometry) == 0;
		gdal->OGR_F_Destroy(feature);
	}
	return count;
}

/* Names the points of a route after the waypoints at them. Returns how many of those are not on it.
 */
static size_t
match_waypoints(point_array *route, const point_array *waypoints)
{
	struct hash at = {0}; /* by the digest of a position: one more than its index */
	size_t apart = 0;

	for (size_t i = route->count; i-- > 0;)
		*hash_at(&at, hash_digest(0, route->at[i].text, strlen(route->at[i].text))) =
			(uint32_t)i + 1;
	EACH (waypoint, *waypoints) {
		const uint32_t found =
			hash_get(&at, hash_digest(0, waypoint->text, strlen(waypoint->text)));

		apart += found == 0;
		if (found != 0 && found <= route->count && route->at[found - 1].name == NULL)
			route->at[found - 1].name = waypoint->name;
	}
	hash_free(&at);
	return apart;
}

static int
gather_one_line(struct gathering *gathering, const char *kind, size_t count)
{
	const struct vector_file *file = gathering->file;

	if (count > 1)
		return error_set(gathering->err,
				 "%s holds %zu separate %ss; take out the first, say, with: "
				 "ogr2ogr one.gpx %s %ss -fid 0",
				 file->path, count, kind, path_name(file->path), kind);
	return gather(gathering, vector_layer_named(file, label_format("%s_points", kind).text));
}

/*
 * A route outranks the waypoints, which are often just sights. But where they all lie on a route
 * that has a track too, as in Fellway's own files, they are its stops and the rest are its bends.
 */
static int
read_gpx(struct gathering *gathering, struct point_file *out)
{
	const struct vector_file *file = gathering->file;
	const size_t routes = count_lines(vector_layer_named(file, "routes")),
		     tracks = count_lines(vector_layer_named(file, "tracks"));
	int rc = gather(gathering, vector_layer_named(file, "waypoints"));
	point_array waypoints = gathering->points;
	size_t apart = 0;

	gathering->points = (point_array){0};
	if (rc == 0 && (routes > 0 || waypoints.count == 0))
		rc = routes > 0 ? gather_one_line(gathering, "route", routes)
				: gather_one_line(gathering, "track", tracks);
	if (routes > 0 && (apart = match_waypoints(&gathering->points, &waypoints)) > 0)
		text_add(&out->notes,
			 "the stops are the route of %s, and not its %zu other waypoints\n",
			 path_name(file->path), apart);
	if (routes == 0 && tracks > 0 && waypoints.count > 0)
		text_add(&out->notes, "the stops are the waypoints of %s; track prices its track\n",
			 path_name(file->path));
	if (routes > 0 && tracks > 0 && apart == 0 && waypoints.count > 1)
		gathering->points.count = 0;
	EACH (point, gathering->points.count > 0 ? gathering->points : waypoints)
		ARRAY_PUSH(out->points, *point);
	free(waypoints.at);
	return rc;
}

static void
read_sheet(const struct vector_layer *layer, struct point_table *table, struct arena *arena)
{
	for (OGRFeatureH row; (row = gdal->OGR_L_GetNextFeature(layer->handle)) != NULL;) {
		for (int i = 0; i < gdal->OGR_F_GetFieldCount(row); i++)
			ARRAY_PUSH(table->cells,
				   arena_text(arena, gdal->OGR_F_GetFieldAsString(row, i)));
		ARRAY_PUSH(table->row_ends, table->cells.count);
		gdal->OGR_F_Destroy(row);
	}
}

/* From the first sheet that has headings for positions. */
static int
read_sheets(const struct gathering *gathering, struct point_file *out)
{
	const struct vector_file *file = gathering->file;
	struct point_table first = {0};
	int rc;

	EACH (layer, file->layers) {
		struct point_table table = {0};

		/* Of a CSV in an archive, GDAL has taken the first row for its fields' names. */
		for (int i = 0;
		     i < gdal->OGR_FD_GetFieldCount(gdal->OGR_L_GetLayerDefn(layer->handle)); i++)
			ARRAY_PUSH(
				table.cells,
				arena_text(out->arena,
					   gdal->OGR_Fld_GetNameRef(gdal->OGR_FD_GetFieldDefn(
						   gdal->OGR_L_GetLayerDefn(layer->handle), i))));
		ARRAY_PUSH(table.row_ends, table.cells.count);
		read_sheet(layer, &table, out->arena);
		if (point_table_has_headings(&table) && first.cells.count == 0) {
			first = table;
			continue;
		}
		if (point_table_has_headings(&table))
			text_add(&out->notes, "the sheet %s of %s is not read\n", layer->name,
				 path_name(file->path));
		point_table_release(&table);
	}
	rc = point_table_read(&first, file->path, gathering->georef, out, gathering->err);
	point_table_release(&first);
	return rc;
}

int
vector_read_points(const char *path, const struct georef *georef, struct point_file *out,
		   struct error *err)
{
	struct vector_file file;
	struct gathering gathering = {georef, &file, out->arena, {path, 0}, .err = err};
	bool shaped = false;
	int rc = vector_open(&file, path, err);

	EACH (layer, file.layers)
		shaped |= layer_has_shapes(layer);
	if (rc == 0 && file.datasets.count == 1 && gdal_is_format(file.datasets.at[0], "GPX"))
		rc = read_gpx(&gathering, out);
	else if (rc == 0 && file.layers.count > 0)
		rc = shaped ? read_shapes(&gathering, out) : read_sheets(&gathering, out);
	vector_close(&file);
	free(gathering.points.at);
	free(gathering.corners.at);
	return rc;
}
