/* matrix.c - fellway matrix. */
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/meter.h"
#include "plan/matrix.h"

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

/* A band of rows at a time, so that they stream out in bounded memory. */
static int
print_rows(struct network network, const struct route_request *request, struct text *text,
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
		for (size_t row = 0; row < rows && rc == 0; row++) {
			add_heading(text, &request->stops[first + row]);
			for (const double *cost = costs + row * count;
			     cost < costs + (row + 1) * count; cost++)
				text_add(text, isinf(*cost) ? "," : ",%.7g", *cost);
			text_add(text, "\n");
		}
		meter_clear(&meter);
		if (rc == 0)
			rc = cli_print(text, err);
	}
	matrix_free(matrix, NULL);
	free(costs);
	return rc;
}

int
cli_matrix(const struct options *options, struct session *session, struct error *err)
{
	stop_array stops = {0};
	struct text text = {0};
	struct network network;
	int rc = cli_stops(options, session, 2, &stops, err);

	if (rc == 0)
		rc = cli_load(session, &stops, 2, &network, err);
	if (rc == 0) {
		const struct route_request request = route_request_for(network, stops.at,
								       stops.count);

		EACH (stop, stops) {
			/* A blocked point has no routes, and the rest still do. */
			if (stop_settle(network.graph, stop, options->snap, err) < 0)
				cli_note("%s", err->text);
			text_add(&text, ",");
			add_heading(&text, stop);
		}
		text_add(&text, "\n");
		stops_join_roads(network.graph, stops.at, stops.count, STOPS_IN_ANY_ORDER);
		cli_note_snaps(stops.at, stops.count);
		rc = print_rows(network, &request, &text, err);
	}
	text_free(&text);
	free(stops.at);
	return rc;
}
