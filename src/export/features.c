/* features.c - routes, bands and networks as the features of a vector file. */
#include <stdlib.h>

#include "export/writer.h"

#define MEASURE_FIELDS "r:cost r:length_m r:duration_s"
#define ROUTE_FIELDS "s:name " MEASURE_FIELDS " r:ascent_m r:descent_m r:blocked_m"

static void
set_measure(struct writer *writer, struct measure measure)
{
	writer_number(writer, "cost", measure.cost, 3);
	writer_number(writer, "length_m", measure.length, 1);
	writer_number(writer, "duration_s", measure.seconds, 0);
}

static void
write_lines(struct writer *writer)
{
	EACH (line, writer->export->lines) {
		const struct totals *totals = &line->route->totals;

		writer_text(writer, "name", line->name);
		set_measure(writer, (struct measure){totals->cost, totals->length,
						     .seconds = totals->duration});
		writer_number(writer, "ascent_m", totals->ascent, 1);
		writer_number(writer, "descent_m", totals->descent, 1);
		writer_number(writer, "blocked_m", totals->blocked, 1);
		writer_feature(writer, writer_route_line(writer, line->route, 0,
							 line->route->points.count - 1));
	}
}

static void
write_routes(struct writer *writer)
{
	switch (writer->format->layout) {
	case LAYOUT_GPX:
		write_gpx(writer);
		break;
	case LAYOUT_STEPS:
		write_steps(writer);
		break;
	case LAYOUT_LAYERS:
		writer_layer(writer, "routes", writer->heights ? wkbLineString25D : wkbLineString,
			     ROUTE_FIELDS);
		write_lines(writer);
		writer_layer(writer, "waypoints", writer->heights ? wkbPoint25D : wkbPoint,
			     "s:name");
		writer_waypoints(writer);
		break;
	default:
		writer_layer(writer, "fellway", wkbUnknown, ROUTE_FIELDS);
		writer_waypoints(writer);
		write_lines(writer);
	}
}

static OGRGeometryH
area_of(struct writer *writer, const struct band *band)
{
	OGRGeometryH area = gdal->OGR_G_CreateGeometry(wkbMultiPolygon);
	OGRGeometryH *polygons = memory_new(band->rings.count, sizeof(*polygons));

	EACH (ring, band->rings) {
		if (polygons[ring->polygon] == NULL)
			polygons[ring->polygon] = gdal->OGR_G_CreateGeometry(wkbPolygon);
		gdal->OGR_G_AddGeometryDirectly(polygons[ring->polygon],
						writer_line(writer, wkbLinearRing, &ring->line));
	}
	for (size_t i = 0; i < band->rings.count && polygons[i] != NULL; i++)
		gdal->OGR_G_AddGeometryDirectly(area, polygons[i]);
	free(polygons);
	return area;
}

static void
write_bands(struct writer *writer)
{
	const bool levels = export_world(writer->export)->source->levels > 1;

	writer_layer(writer, "bands", wkbMultiPolygon,
		     levels ? "s:name r:duration_s i:level" : "s:name r:duration_s");
	EACH (band, writer->export->bands->found) {
		writer_text(writer, "name",
			    quantity_label((struct quantity){.value = band->seconds},
					   DIMENSION_DURATION)
				    .text);
		writer_number(writer, "duration_s", band->seconds, 3);
		if (levels)
			writer_number(writer, "level", band->level, 0);
		writer_feature(writer, area_of(writer, band));
	}
}

static void
write_network(struct writer *writer)
{
	const struct stop *sites = writer->export->points.at;
	const bool shapes = writer->format->layout != LAYOUT_STEPS;

	writer_layer(writer, "network", shapes ? wkbLineString : wkbNone,
		     "s:name s:from s:to " MEASURE_FIELDS);
	EACH (route, writer->export->sites->routes) {
		writer_text(writer, "name",
			    arena_format(&writer->arena, "%s to %s", sites[route->from].name,
					 sites[route->to].name));
		writer_text(writer, "from", sites[route->from].name);
		writer_text(writer, "to", sites[route->to].name);
		set_measure(writer, route->measure);
		writer_feature(writer,
			       shapes ? writer_line(writer, wkbLineString, &route->line) : NULL);
	}
}

int
export_vectors(const struct export *export, enum content content, const char *path,
	       struct error *err)
{
	struct writer writer;

	if (writer_open(&writer, export, path, err) < 0)
		return -1;
	if (content == CONTENT_BANDS)
		write_bands(&writer);
	else if (content == CONTENT_NETWORK)
		write_network(&writer);
	else
		write_routes(&writer);
	return writer_close(&writer, path, err);
}
