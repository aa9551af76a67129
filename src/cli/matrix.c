/* matrix.c - fellway matrix. */
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/meter.h"
#include "export/export.h"

static void
add_heading(struct text *text, const struct stop *stop)
{
	const size_t start = text->count;

	text_add(text, "\"%s", text_is_formula(stop->name) ? "'" : "");
	for (const char *at = stop->name; *at != '\0'; at++)
		text_add(text, *at == '"' ? "\"%c" : "%c", *at);
	text_add(text, "\"");
	text_disarm(text->at + start);
}

/* A band of rows at a time, so that they stream out in bounded memory; but whole keeps all, if
 * given. */
static int
print_rows(struct network network, const struct route_request *request, double *whole,
	   struct text *text, struct error *err)
{
	const size_t count = request->count, band = 4 * (size_t)request->threads;
	double *costs = memory_new(band * count, sizeof(*costs));
	struct matrix *matrix = matrix_new(network, request, NULL);
	struct meter meter = {0};
	int rc = 0;

	for (size_t first = 0; first < count && rc == 0; first += band) {
		const size_t rows = count - first < band ? count - first : band;

		meter_show(&meter, "%zu of %zu rows", first, count);
		rc = matrix_fill(matrix, first, rows, costs, err);
		for (size_t row = 0; row < rows && rc == 0; row++) {
			add_heading(text, &request->stops[first + row]);
			for (const double *cost = costs + row * count;
			     cost < costs + (row + 1) * count; cost++)
				text_add(text, isinf(*cost) ? "," : ",%.7g", *cost);
			text_add(text, "\n");
		}
		if (whole != NULL)
			memcpy(whole + first * count, costs, rows * count * sizeof(*costs));
		meter_clear(&meter);
		if (rc == 0)
			rc = cli_print(text, err);
	}
	matrix_free(matrix, NULL);
	free(costs);
	return rc;
}

static int
write_network(const struct options *options, struct session *session, struct export *export,
	      struct error *err)
{
	export->inputs = session_inputs(session, false);
	EACH (path, options->outputs)
		if (export_write(export, CONTENT_NETWORK, *path, err) < 0)
			return -1;
	return options->density != NULL
		       ? export_write(export, CONTENT_RASTER, options->density, err)
		       : 0;
}

static int
answer(const struct options *options, struct session *session, struct export *export,
       struct site_routes *sites, struct error *err)
{
	const size_t count = export->points.count;
	const struct route_request request = route_request_for(export->network, export->points.at,
							       count);
	struct text text = {0};
	double *costs;
	int rc;

	if (sites->joins != SITES_ALL && memory_check((double)(count * count * sizeof(*costs)),
						      "a network of so many sites", err) < 0)
		return -1;
	costs = sites->joins != SITES_ALL ? memory_new(count * count, sizeof(*costs)) : NULL;
	EACH (stop, export->points) {
		/* A blocked point has no routes, and the rest still do. */
		if (stop_settle(export->network.graph, stop, options->snap, err) < 0)
			cli_note("%s", err->text);
		text_add(&text, ",");
		add_heading(&text, stop);
	}
	text_add(&text, "\n");
	stops_join_roads(export->network.graph, export->points.at, count, STOPS_IN_ANY_ORDER);
	cli_note_snaps(export->points.at, count);
	rc = print_rows(export->network, &request, costs, &text, err);
	if (rc == 0 && (sites->wants_lines || sites->wants_density) &&
	    (rc = site_routes_find(sites, export->network, &request, costs, NULL, err)) == 0)
		rc = write_network(options, session, export, err);
	text_free(&text);
	free(costs);
	return rc;
}

int
cli_matrix(const struct options *options, struct session *session, struct error *err)
{
	struct site_routes sites = {.wants_lines = options->outputs.count > 0,
				    .wants_density = options->density != NULL};
	struct export export = {.sites = &sites};
	int rc = options->network != NULL ? site_routes_parse(&sites, options->network, err) : 0;

	if (rc == 0)
		rc = cli_stops(options, session, 2, &export.points, err);
	if (rc == 0)
		rc = cli_load(session, &export.points, 2, &export.network, err);
	if (rc == 0)
		rc = answer(options, session, &export, &sites, err);
	site_routes_release(&sites);
	free(export.points.at);
	return rc;
}
