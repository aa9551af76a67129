/* render.c - fellway render. */
#include <stdlib.h>

#include "cli/cli.h"
#include "commands/table.h"
#include "planner/change.h"
#include "planner/dispatch.h"
#include "planner/editing.h"
#include "planner/life.h"
#include "planner/previewing.h"
#include "screens/frame.h"

struct drawing {
	struct planner *planner;
	const stop_array *stops;
	bool snap;
};

static int
plan_through(void *context, struct error *err)
{
	const struct drawing *drawing = context;
	struct planner *planner = drawing->planner;
	struct stop *stops = drawing->stops->at;
	struct route_request request = route_request_for(planner->network, stops,
							 drawing->stops->count);
	struct route_result result = {0};
	int rc = 0;

	request.snap = drawing->snap;
	if (stop_settle(planner->network.graph, stops, request.snap, err) < 0 ||
	    planner_set_origin(planner, *stops, err) < 0)
		return -1;
	if (request.count > 1)
		rc = route_find(planner->network, router_searcher(planner->session.router),
				&request, &result, err);
	if (result.count > 0)
		rc = planner_extend(planner, result.routes[0], result.stops.at, err);
	route_result_release(&result);
	return rc;
}

static int
prepare_frame(const struct options *options, struct planner *planner, stop_array *stops,
	      struct error *err)
{
	struct session *session = &planner->session;
	struct drawing drawing = {planner, stops, options->snap};

	if (session_open(session, &options->launch, err) < 0 ||
	    cli_stops(options, session, 0, stops, err) < 0 ||
	    session_begin(session, stops->count > 0 ? &stops->at->cell : NULL, err) < 0 ||
	    planner_start(planner, &repertoire, false, err) < 0 ||
	    (stops->count > 0 &&
	     planner_change(planner, "render", plan_through, &drawing, err) < 0))
		return -1;
	if (options->files.track != NULL &&
	    planner_command(planner,
			    arena_format(&session->arena, "track %s", options->files.track),
			    err) < 0)
		return -1;
	session->saved = session->document.revision;
	/* A picture of a route needs no preview from its end back to the cursor. */
	document_plan(&session->document)->finished |= document_plan(&session->document)->anchor >
						       0;
	planner_finish_overlay(planner);
	return 0;
}

int
cli_render(const struct options *options, struct error *err)
{
	struct planner *planner = memory_new(1, sizeof(*planner));
	struct canvas canvas = {.unicode = true};
	stop_array stops = {0};
	struct text text = {0};
	int rc = prepare_frame(options, planner, &stops, err);

	if (rc == 0) {
		canvas_reset(&canvas, options->columns, options->rows);
		frame_arrange(&canvas, planner);
		frame_draw(&canvas, planner);
		canvas_text(&canvas, &text);
		rc = cli_print(&text, err);
	}
	canvas_release(&canvas);
	text_free(&text);
	free(stops.at);
	planner_release(planner);
	free(planner);
	return rc;
}
