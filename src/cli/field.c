/* field.c - fellway field. */
#include <stdlib.h>

#include "cli/cli.h"
#include "export/export.h"
#include "export/json.h"
#include "export/surface.h"

/* Writes those of the files that come of one graph. */
static int
write_surface(const struct options *options, struct session *session,
	      struct cost_surface_request request, bool costs, struct timings *timings,
	      struct error *err)
{
	const word_list inputs = session_inputs(session, false);
	const double began = work_now_ms();
	struct cost_surface surface;
	int rc = cost_surface_find(router_searcher(session->router), &request, &surface, err);

	if (rc < 0)
		return -1;
	timings->search_ms += work_now_ms() - began;
	timings->expanded += surface.expanded;
	for (size_t i = 0; costs && i < options->outputs.count && rc == 0; i++)
		if (options_content(options, options->outputs.at[i]) == CONTENT_RASTER)
			rc = export_surface(&surface, SURFACE_COSTS, options->outputs.at[i], inputs,
					    err);
	if (rc == 0 && request.wants_nearest)
		rc = export_surface(&surface, SURFACE_NEAREST, options->nearest, inputs, err);
	if (rc == 0 && request.wants_headings)
		rc = export_surface(&surface, SURFACE_HEADINGS, options->directions, inputs, err);
	cost_surface_release(&surface);
	return rc;
}

/* Directions lead from cell to cell, whatever the grid, and hold at any time. */
static int
write_rasters(const struct options *options, struct session *session,
	      struct cost_surface_request request, stop_array *stops, struct timings *timings,
	      struct error *err)
{
	struct cost_surface_request flow = request;
	bool costs = options->nearest != NULL;

	EACH (path, options->outputs)
		costs |= options_content(options, *path) == CONTENT_RASTER;
	flow.wants_headings = options->directions != NULL;
	if (flow.wants_headings && session_network(session, GRAPH_TACTICAL, &flow.network, err) < 0)
		return -1;
	if ((costs || flow.wants_headings) && cost_surface_lacks_clock(&flow))
		cli_note("--to and --directions serve any time of leaving, so they leave out the "
			 "clock, the weather and timed zones");
	request.wants_nearest = options->nearest != NULL;
	request.wants_headings = flow.wants_headings &&
				 flow.network.graph == request.network.graph &&
				 request.network.clock == NULL;
	if ((costs || request.wants_headings) &&
	    write_surface(options, session, request, true, timings, err) < 0)
		return -1;
	if (request.wants_headings == flow.wants_headings)
		return 0;
	return stops_settle_apart(flow.network.graph, stops->at, stops->count, true, err) < 0
		       ? -1
		       : write_surface(options, session, flow, false, timings, err);
}

static int
write_bands(const struct options *options, struct session *session,
	    const struct cost_surface_request *request, struct bands *bands,
	    struct timings *timings, struct error *err)
{
	const struct export export = {request->network, .bands = bands,
				      .inputs = session_inputs(session, false)};
	const double began = work_now_ms();

	if (bands_find(bands, router_searcher(session->router), *request, err) < 0)
		return -1;
	timings->search_ms += work_now_ms() - began;
	EACH (path, options->outputs)
		if (options_content(options, *path) == CONTENT_BANDS &&
		    export_write(&export, CONTENT_BANDS, *path, err) < 0)
			return -1;
	return 0;
}

static int
write_field(const struct options *options, struct session *session, struct network network,
	    stop_array *stops, struct bands *bands, struct error *err)
{
	const struct cost_surface_request request = cost_surface_request_for(
		network, stops->at, stops->count, options->to ? BACKWARD : FORWARD);
	struct timings timings = {.map = map_state(session->map)};
	struct text text = {0};
	int rc;

	if (stops_settle_apart(network.graph, stops->at, stops->count, options->snap, err) < 0)
		return -1;
	cli_note_snaps(stops->at, stops->count);
	rc = options->bands != NULL ? write_bands(options, session, &request, bands, &timings, err)
				    : 0;
	if (rc == 0)
		rc = write_rasters(options, session, request, stops, &timings, err);
	if (rc == 0 && options->json) {
		json_add_line(&text, json_pack("{ssssso}", "status", "ok", "unit",
					       model_unit(graph_rules(network.graph)->model),
					       "stats", json_stats(timings)));
		rc = cli_print(&text, err);
	}
	text_free(&text);
	return rc;
}

int
cli_field(const struct options *options, struct session *session, struct error *err)
{
	stop_array stops = {0};
	struct bands bands = {0};
	struct network network;
	int rc;

	if (options->outputs.count == 0 && options->nearest == NULL && options->directions == NULL)
		return error_set(
			err, "field needs somewhere to write; add -o FILE, such as -o cost.tif");
	rc = options->bands != NULL ? bands_parse(&bands, options->bands, err) : 0;
	if (rc == 0)
		rc = cli_stops(options, session, 1, &stops, err);
	if (rc == 0)
		rc = cli_load(session, &stops, options->nearest != NULL ? 2 : 1, &network, err);
	if (rc == 0)
		rc = write_field(options, session, network, &stops, &bands, err);
	bands_release(&bands);
	free(stops.at);
	return rc;
}
