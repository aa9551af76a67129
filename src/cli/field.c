/* field.c - fellway field. */
#include <stdlib.h>

#include "cli/cli.h"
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
		rc = export_surface(&surface, SURFACE_COSTS, options->outputs.at[i], inputs, err);
	if (rc == 0 && request.wants_nearest)
		rc = export_surface(&surface, SURFACE_NEAREST, options->nearest, inputs, err);
	if (rc == 0 && request.wants_headings)
		rc = export_surface(&surface, SURFACE_HEADINGS, options->directions, inputs, err);
	cost_surface_release(&surface);
	return rc;
}

/* Directions lead from cell to cell, whatever the grid. */
static int
write_rasters(const struct options *options, struct session *session, struct network network,
	      stop_array *stops, struct timings *timings, struct error *err)
{
	struct cost_surface_request request = cost_surface_request_for(
		network.graph, stops->at, stops->count, options->to ? BACKWARD : FORWARD);
	struct network cellwise = network;

	if (options->directions != NULL &&
	    session_network(session, GRAPH_TACTICAL, &cellwise, err) < 0)
		return -1;
	request.wants_nearest = options->nearest != NULL;
	request.wants_headings = options->directions != NULL && cellwise.graph == network.graph;
	if (write_surface(options, session, request, true, timings, err) < 0)
		return -1;
	if (cellwise.graph == network.graph)
		return 0;
	request.graph = cellwise.graph;
	request.wants_nearest = false;
	request.wants_headings = true;
	return stops_settle_apart(cellwise.graph, stops->at, stops->count, true, err) < 0
		       ? -1
		       : write_surface(options, session, request, false, timings, err);
}

static int
write_field(const struct options *options, struct session *session, struct network network,
	    stop_array *stops, struct error *err)
{
	struct timings timings = {.map = map_state(session->map)};
	struct text text = {0};
	int rc;

	if (stops_settle_apart(network.graph, stops->at, stops->count, options->snap, err) < 0)
		return -1;
	cli_note_snaps(stops->at, stops->count);
	if (network.clock != NULL)
		cli_note("a field is of the map as it stands: it leaves out the clock, the weather "
			 "and timed zones");
	rc = write_rasters(options, session, network, stops, &timings, err);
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
	struct network network;
	int rc;

	if (options->outputs.count == 0 && options->nearest == NULL && options->directions == NULL)
		return error_set(
			err, "field needs somewhere to write; add -o FILE, such as -o cost.tif");
	rc = cli_stops(options, session, 1, &stops, err);
	if (rc == 0)
		rc = cli_load(session, &stops, options->nearest != NULL ? 2 : 1, &network, err);
	if (rc == 0)
		rc = write_field(options, session, network, &stops, err);
	free(stops.at);
	return rc;
}
