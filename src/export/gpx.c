/* gpx.c - waypoints, a route to steer by, and a track for each day. */
#include <stdlib.h>

#include "export/writer.h"
#include "plan/days.h"

/* A GPX route is for steering by, and devices take few points, so it has only the bends. */
static void
write_gpx_route(struct writer *writer, const struct export_line *line)
{
	const struct route *route = line->route;
	const double degrees = fmax(georef_cell_size(writer->georef), route->totals.length / 500) /
			       111e3;
	OGRGeometryH bends = gdal->OGR_G_CreateGeometry(wkbLineString);

	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		OGRGeometryH whole = writer_route_line(writer, route, route_leg_start(route, leg),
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
	writer_text(writer, "name", line->name);
	writer_feature(writer, bends);
}

static void
write_track_point(struct writer *writer, int track, const char *name, const struct route_point *at,
		  double time)
{
	writer_number(writer, "track_fid", track, 0);
	writer_number(writer, "track_seg_id", 0, 0);
	writer_text(writer, "track_name", name);
	if (!isnan(writer->midnight))
		writer_text(writer, "time", writer_timestamp(writer, time).text);
	writer_point(writer, at->at, at->height);
}

static void
write_track(struct writer *writer, int track, const char *name, const struct route *route,
	    const struct day *day)
{
	for (size_t i = day->first; i <= day->last; i++) {
		const struct route_point *at = &route->points.at[i];
		const double arrive = fmax(at->arrive, day->depart),
			     leave = fmin(at->leave, day->depart + day->totals.duration);

		write_track_point(writer, track, name, at, arrive);
		if (leave > arrive + 0.5 && !isnan(writer->midnight))
			write_track_point(writer, track, name, at, leave);
	}
}

void
write_gpx(struct writer *writer)
{
	const struct export *export = writer->export;
	day_array days = {0};
	int track = 0;

	writer_layer(writer, "waypoints", wkbPoint25D, "");
	writer_waypoints(writer);
	writer_layer(writer, "routes", wkbLineString25D, "");
	EACH (line, export->lines)
		write_gpx_route(writer, line);
	writer_layer(writer, "track_points", wkbPoint25D, "s:track_name");
	EACH (line, export->lines) {
		route_days(line->route, &days);
		EACH (day, days) {
			const char *name = arena_format(
				&writer->arena, "Day %td: %s to %s%s%s", day - days.at + 1,
				line->stops[day->first_leg].name, line->stops[day->end_leg].name,
				export->lines.count > 1 ? "; " : "",
				export->lines.count > 1 ? line->name : "");

			write_track(writer, track++, days.count > 1 ? name : line->name,
				    line->route, day);
		}
	}
	free(days.at);
}
