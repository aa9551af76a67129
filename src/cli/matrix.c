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

static int
print_rows(const struct route_request *request, size_t first, size_t rows, const double *costs,
	   struct text *text, struct error *err)
{
	for (size_t row = 0; row < rows; row++) {
		add_heading(text, &request->stops[first + row]);
		for (size_t i = 0; i < request->count; i++, costs++)
			text_add(text, isinf(*costs) ? "," : ",%.7g", *costs);
		text_add(text, "\n");
	}
	return cli_print(text, err);
}

/* A band of rows at a time, so that they stream out in bounded memory. */
static int
stream_rows(struct network network, const struct route_request *request, struct text *text,
	    struct error *err)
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
		meter_clear(&meter);
		if (rc == 0)
			rc = print_rows(request, first, rows, costs, text, err);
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
	int rc;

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
	if (!sites->wants_lines && !sites->wants_density)
		rc = stream_rows(export->network, &request, &text, err);
	else if (site_routes_find(sites, export->network, &request, NULL, err) < 0 ||
		 write_network(options, session, export, err) < 0)
		rc = -1;
	else
		rc = print_rows(&request, 0, count, sites->costs, &text, err);
	text_free(&text);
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
