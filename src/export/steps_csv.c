/* steps_csv.c - routes as a table, with a row for each step. */
#include "export/writer.h"

static void
write_step(struct writer *writer, const char *route, const struct route_point *at, double since,
	   double cost)
{
	const struct cell cell = route_point_cell(at);
	const struct vec map = georef_to_map(writer->georef, at->at);
	struct vec geo;

	writer_text(writer, "route", route);
	EACH (point, writer->export->points)
		if (cell_equal(point->cell, cell))
			writer_text(writer, "name", point->name);
	writer_number(writer, "column", cell.x, 0);
	writer_number(writer, "row", cell.y, 0);
	writer_number(writer, "level", cell.level, 0);
	writer_number(writer, "x", map.x, 7);
	writer_number(writer, "y", map.y, 7);
	if (georef_to_geo(writer->georef, at->at, &geo)) {
		writer_number(writer, "latitude", geo.y, 7);
		writer_number(writer, "longitude", geo.x, 7);
	}
	if (writer->heights)
		writer_number(writer, "height_m", at->height, 1);
	writer_number(writer, "distance_m", at->distance, 1);
	writer_number(writer, "elapsed_s", at->arrive - since, 0);
	writer_number(writer, "cost", cost, 3);
	writer_text(writer, "time", writer_timestamp(writer, at->arrive).text);
	writer_text(writer, "road", at->name != NULL ? at->name : "");
	writer_feature(writer, NULL);
}

void
write_steps(struct writer *writer)
{
	writer_layer(writer, "fellway", wkbNone,
		     "s:route s:name i:column i:row i:level r:x r:y r:latitude r:longitude "
		     "r:height_m r:distance_m r:elapsed_s r:cost s:time s:road");
	EACH (line, writer->export->lines) {
		double cost = 0;

		EACH (at, line->route->points) {
			cost += route_point_cost(at);
			write_step(writer, line->name, at, line->route->points.at[0].arrive, cost);
		}
	}
}
