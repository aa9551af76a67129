/* route.c - fellway route. */
#include <stdlib.h>

#include "cli/cli.h"
#include "export/export.h"
#include "export/json.h"
#include "export/report.h"
#include "export/surface.h"
#include "plan/corridor.h"
#include "view/chart.h"

enum { CHART_WIDTH = 80, BAR_ROWS = 6, SWEEP_ROWS = 16 };

static int
write_outputs(const struct options *options, struct session *session, struct network network,
	      const struct route_result *result, struct error *err)
{
	struct export export = {network, .inputs = session_inputs(session, false),
				.level = result->stops.at->cell.level,
				.time = map_gazetteer(session->map).settings->journey.depart};
	struct arena *arena = &session->arena;
	int rc = 0;

	for (size_t i = 0; i < result->stops.count; i++) {
		struct stop stop = result->stops.at[i];

		if (stop.name == NULL || name_check(stop.name, err) < 0)
			stop.name = arena_format(arena, "%zu",
						 result->order.at[i] == 0 ? 1 : i + 1);
		ARRAY_PUSH(export.points, stop);
	}
	export.points.count -= options->round_trip;
	for (size_t i = 0; i < result->count; i++)
		ARRAY_PUSH(export.lines,
			   (struct export_line){
				   result->count > 1 ? arena_format(arena, "route %zu, %s", i + 1,
								    result->routes[i]->label)
						     : "route",
				   result->routes[i], export.points.at});
	for (size_t i = 0; i < options->outputs.count && rc == 0; i++)
		rc = export_write(&export, CONTENT_ROUTES, options->outputs.at[i], err);
	free(export.points.at);
	free(export.lines.at);
	return rc;
}

static int
write_corridor(const char *path, struct session *session, struct network network,
	       const struct route_result *result, struct error *err)
{
	struct cost_surface surface;
	int rc;

	if (corridor_find(network, router_searcher(session->router), result->stops.at,
			  result->stops.count, &surface, err) < 0)
		return -1;
	rc = export_surface(&surface, SURFACE_COSTS, path, session_inputs(session, false), err);
	cost_surface_release(&surface);
	return rc;
}

static void
note_missed_stays(const struct world *world, const struct route_result *result)
{
	EACH (stay, world->features.stays) {
		bool kept = false;

		for (size_t i = 1; i + 1 < result->stops.count; i++)
			kept |= stop_appointment(&world->features.stays, &result->stops.at[i]) ==
				stay;
		if (!kept)
			cli_note("journey.stays: %s is not a stop between the first and the last, "
				 "so there is no stay",
				 stay->name);
	}
}

static void
add_comparison(struct text *text, const struct route_result *result, const struct rules *rules,
	       size_t wanted)
{
	const struct chart_focus none = {SIZE_MAX, -1};
	const int bars = compare_height(result->count, BAR_ROWS),
		  table = compare_table_height(result);
	struct canvas canvas = {.unicode = true};

	canvas_reset(&canvas, CHART_WIDTH, bars + 1 + table);
	draw_compare_bars(pane_part(pane_whole(&canvas), 0, 0, CHART_WIDTH, bars), result, rules,
			  none);
	draw_compare_table(pane_part(pane_whole(&canvas), 1, bars + 1, CHART_WIDTH, table), result,
			   rules, none);
	canvas_text(&canvas, text);
	canvas_release(&canvas);
	if (result->count < wanted)
		text_add(text,
			 "\nOnly %zu of %zu distinct routes exist within the limits set under "
			 "alternatives.\n",
			 result->count, wanted);
	text_add(text, "\nRoute 1:\n");
}

static int
find_routes(const struct options *options, struct session *session, struct network network,
	    const struct route_request *request, struct text *text, struct error *err)
{
	struct map *map = session->map;
	struct route_result result = {0};
	struct network breach;
	int rc = route_find(network, router_searcher(session->router), request, &result, err);

	if (rc < 0 && error_is_no_route(err) && options->allow_blocked &&
	    session_network(session, GRAPH_BREACH, &breach, err) == 0)
		rc = route_find_breach(network, breach, router_searcher(session->router), request,
				       &result, err);
	else if (rc < 0 && err->kind == ERROR_CUT_OFF && !graph_rules(network.graph)->roads_only)
		error_append(err, "; --allow-blocked crosses the least of it");
	else if (rc < 0 && err->kind == ERROR_BLOCKED)
		error_append(err, ", or let --snap find the nearest open one");
	if (rc == 0)
		note_missed_stays(graph_world(network.graph), &result);
	if (rc == 0 && options->corridor != NULL)
		rc = write_corridor(options->corridor, session, network, &result, err);
	if (rc == 0)
		rc = write_outputs(options, session, network, &result, err);
	if (rc == 0 && options->json) {
		json_add_line(text, json_result(&result, network,
						(struct timings){map_state(map), result.search_ms,
								 result.expanded}));
	} else if (rc == 0) {
		cli_note_snaps(result.stops.at, request->count);
		if (request->alternatives > 1)
			add_comparison(text, &result, graph_rules(network.graph),
				       request->alternatives);
		report_route(text, result.routes[0], result.stops.at, network, false);
		if (result.caveat[0] != '\0')
			text_add(text, "It is not known to be the optimum: %s.\n", result.caveat);
	}
	route_result_release(&result);
	return rc;
}

static int
find_departure(const struct options *options, struct session *session, struct network network,
	       const struct route_request *request, struct text *text, struct error *err)
{
	struct canvas canvas = {.unicode = true};
	struct sweep sweep;

	if (route_sweep(network, router_searcher(session->router), request, &sweep, err) < 0)
		return -1;
	if (options->json) {
		json_add_line(text, json_sweep(&sweep, graph_rules(network.graph)));
		return 0;
	}
	canvas_reset(&canvas, CHART_WIDTH, SWEEP_ROWS);
	draw_sweep(pane_whole(&canvas), &sweep, network.clock, -1);
	canvas_text(&canvas, text);
	canvas_release(&canvas);
	return 0;
}

int
cli_route(const struct options *options, struct session *session, struct error *err)
{
	const bool reorder = options->reorder || options->keep_end;
	stop_array stops = {0};
	struct text text = {0};
	struct network network;
	int rc = cli_stops(options, session, 2, &stops, err);

	if (rc == 0)
		rc = cli_load(session, &stops, reorder ? 3 : 2, &network, err);
	if (rc == 0) {
		struct route_request request = route_request_for(network, stops.at, stops.count);

		request.alternatives = (size_t)options->alternatives;
		request.snap = options->snap;
		request.reorder = reorder;
		request.end = options->round_trip ? TOUR_ROUND_TRIP
			      : options->keep_end ? TOUR_KEEP_END
						  : TOUR_OPEN;
		rc = (options->sweep ? find_departure : find_routes)(options, session, network,
								     &request, &text, err);
	}
	if (rc == 0)
		rc = cli_print(&text, err);
	text_free(&text);
	free(stops.at);
	return rc;
}
