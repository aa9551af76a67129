/* field.c - fellway field. */
#include <stdlib.h>

#include "cli/cli.h"
#include "export/json.h"
#include "plan/cost_surface.h"
#include "rasters/image.h"

static void
cost_row(void *surface, int y, int level, float *row)
{
	cost_surface_row(surface, y, level, false, row);
}

static void
nearest_row(void *surface, int y, int level, float *row)
{
	cost_surface_row(surface, y, level, true, row);
}

static int
write_rasters(const struct options *options, struct session *session, struct cost_surface *surface,
	      struct error *err)
{
	const struct world *world = map_world(session->map);
	const word_list inputs = session_inputs(session, false);
	struct raster_output raster = {world->georef, world->raster.lattice.box,
				       world->source->levels, cost_row, surface};

	EACH (path, options->outputs)
		if (image_write(*path, &raster, inputs, err) < 0)
			return -1;
	raster.row = nearest_row;
	return options->nearest != NULL ? image_write(options->nearest, &raster, inputs, err) : 0;
}

static int
write_surface(const struct options *options, struct session *session, struct network network,
	      stop_array *stops, struct error *err)
{
	const struct rules *rules = graph_rules(network.graph);
	struct timings timings = {.map = map_state(session->map)};
	struct cost_surface surface;
	struct text text = {0};
	double began;
	int rc;

	if (stops_settle_apart(network.graph, stops->at, stops->count, options->snap, err) < 0)
		return -1;
	cli_note_snaps(stops->at, stops->count);
	if (network.clock != NULL)
		cli_note("a field is of the map as it stands: it leaves out the clock, the weather "
			 "and timed zones");
	began = work_now_ms();
	if (cost_surface_find(router_searcher(session->router),
			      &(struct cost_surface_request){network.graph, stops->at, stops->count,
							     options->to ? BACKWARD : FORWARD,
							     rules->range,
							     options->nearest != NULL},
			      &surface, err) < 0)
		return -1;
	timings.search_ms = work_now_ms() - began;
	timings.expanded = surface.expanded;
	rc = write_rasters(options, session, &surface, err);
	cost_surface_release(&surface);
	if (rc == 0 && options->json) {
		json_add_line(&text,
			      json_pack("{ssssso}", "status", "ok", "unit",
					model_unit(rules->model), "stats", json_stats(timings)));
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

	if (options->outputs.count == 0 && options->nearest == NULL)
		return error_set(
			err, "field needs somewhere to write; add -o FILE, such as -o cost.tif");
	rc = cli_stops(options, session, 1, &stops, err);
	if (rc == 0)
		rc = cli_load(session, &stops, options->nearest != NULL ? 2 : 1, &network, err);
	if (rc == 0)
		rc = write_surface(options, session, network, &stops, err);
	free(stops.at);
	return rc;
}
