/* route.c - fellway route. */
#include <stdlib.h>

#include "app/report.h"
#include "cli/cli.h"
#include "io/export.h"
#include "io/json.h"
#include "view/chart.h"

enum { CHART_WIDTH = 80, BAR_ROWS = 6, SWEEP_ROWS = 16 };

static int
write_outputs(const struct options *options, struct session *session, const struct answer *answer,
	      struct error *err)
{
	struct export export = {.world = session->stage.world,
				.settings = session->stage.settings,
				.inputs = session_inputs(session, false)};
	struct arena *arena = &session->arena;
	int rc = 0;

	for (size_t i = 0; i < answer->stops.count - options->round_trip; i++) {
		const struct stop *stop = &answer->stops.at[i];
		const bool named = stop->name != NULL && name_check(stop->name, err) == 0;

		ARRAY_PUSH(export.points,
			   (struct export_point){named ? stop->name
						       : arena_format(arena, "%zu", i + 1),
						 stop->cell});
	}
	for (size_t i = 0; i < answer->count; i++)
		ARRAY_PUSH(export.lines,
			   (struct export_line){
				   answer->count > 1 ? arena_format(arena, "route %zu, %s", i + 1,
								    answer->routes[i]->label)
						     : "route",
				   answer->routes[i]});
	for (size_t i = 0; i < options->outputs.count && rc == 0; i++)
		rc = export_write(&export, options->outputs.at[i], err);
	free(export.points.at);
	free(export.lines.at);
	return rc;
}

static void
add_comparison(struct text *text, const struct answer *answer, size_t wanted)
{
	const struct chart_focus none = {SIZE_MAX, -1};
	const int bars = compare_height(answer->count, BAR_ROWS),
		  table = compare_table_height(answer);
	struct canvas canvas = {.unicode = true};

	canvas_reset(&canvas, CHART_WIDTH, bars + 1 + table);
	draw_compare_bars(pane_part(pane_whole(&canvas), 0, 0, CHART_WIDTH, bars), answer, none);
	draw_compare_table(pane_part(pane_whole(&canvas), 1, bars + 1, CHART_WIDTH, table), answer,
			   none);
	canvas_text(&canvas, text);
	canvas_release(&canvas);
	if (answer->count < wanted)
		text_add(text,
			 "\nOnly %zu of %zu distinct routes exist within the limits set under "
			 "alternatives.\n",
			 answer->count, wanted);
	text_add(text, "\nRoute 1:\n");
}

static int
find_routes(const struct options *options, struct session *session, struct network network,
	    const struct journey *journey, struct text *text, struct error *err)
{
	struct stage *stage = &session->stage;
	struct answer answer = {0};
	struct network breach;
	int rc = journey_find(network, &stage->router.searcher, journey, &answer, err);

	if (rc < 0 && err->kind == ERROR_NO_ROUTE && options->allow_blocked &&
	    session_network(session, GRAPH_BREACH, &breach, err) == 0)
		rc = journey_breach(network, breach, &stage->router.searcher, journey, &answer,
				    err);
	else if (rc < 0 && err->kind == ERROR_NO_ROUTE && strstr(err->text, "cut off") != NULL)
		error_append(err, "; --allow-blocked crosses the least of it");
	else if (rc < 0 && err->kind == ERROR_NO_ROUTE &&
		 strstr(err->text, "another point") != NULL)
		error_append(err, ", or let --snap find the nearest open one");
	if (rc == 0)
		rc = write_outputs(options, session, &answer, err);
	if (rc == 0 && options->json) {
		json_add_line(text,
			      json_answer(&answer, network,
					  (struct timings){stage->load_ms, stage->router.prepare_ms,
							   answer.search_ms, answer.expanded}));
	} else if (rc == 0) {
		cli_note_snaps(answer.stops.at, journey->count);
		if (journey->alternatives > 1)
			add_comparison(text, &answer, journey->alternatives);
		report_route(text, answer.routes[0], answer.stops.at, network, false);
		if (answer.caveat[0] != '\0')
			text_add(text, "It is not known to be the optimum: %s.\n", answer.caveat);
	}
	answer_release(&answer);
	return rc;
}

static int
find_departure(const struct options *options, struct session *session, struct network network,
	       const struct journey *journey, struct text *text, struct error *err)
{
	struct canvas canvas = {.unicode = true};
	struct sweep sweep;

	if (journey_sweep(network, &session->stage.router.searcher, journey, &sweep, err) < 0)
		return -1;
	if (options->json) {
		json_add_line(text, json_sweep(&sweep, network.graph->rules));
		return 0;
	}
	canvas_reset(&canvas, CHART_WIDTH, SWEEP_ROWS);
	draw_sweep(pane_whole(&canvas), &sweep, -1);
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
		rc = cli_load(session, &stops, reorder ? 2 + options->launch.threads : 2, &network,
			      err);
	if (rc == 0) {
		struct journey journey = journey_between(network, stops.at, stops.count);

		journey.alternatives = (size_t)options->alternatives;
		journey.snap = options->snap;
		journey.reorder = reorder;
		journey.end = options->round_trip ? TOUR_ROUND_TRIP
			      : options->keep_end ? TOUR_KEEP_END
						  : TOUR_OPEN;
		rc = (options->sweep ? find_departure : find_routes)(options, session, network,
								     &journey, &text, err);
	}
	if (rc == 0)
		rc = cli_print(&text, err);
	text_free(&text);
	free(stops.at);
	return rc;
}
