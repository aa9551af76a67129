/* cmd_unit.c - commands that move the traveller and other units, and run the clock. */
#include <stdlib.h>

#include "app/command.h"

enum {
	TICK_MS = 100,
	SCRUB_SECONDS = 15 * MINUTE,
	MOST_STEPS = 10000000,
};

/* The one named; or at a terminal the one selected, or else the traveller. */
static struct unit *
take_unit(struct call *call)
{
	const struct document *document = &call->session->document;
	const char *name = text_take_word(&call->rest);
	struct unit *unit;

	if (name == NULL && call->planner->out != NULL) {
		call_usage(call);
		return NULL;
	}
	if (name == NULL) {
		unit = call->planner->selected_unit != NULL
			       ? document_find_unit(document, call->planner->selected_unit)
			       : NULL;
		return unit != NULL ? unit : document->units.at;
	}
	unit = document_find_unit(document, name);
	if (unit == NULL)
		error_write(call->err, ERROR_INPUT,
			    "there is no unit \"%.60s\"; place it with: unit NAME POINT", name);
	return unit;
}

static void
start_playing(struct planner *planner)
{
	planner->playing = planner->out == NULL;
	planner_set_alarm(planner, ALARM_PLAY, TICK_MS);
}

static int
set_out(struct planner *planner, struct job *job, struct error *err)
{
	const struct route *path = job->answer.routes[0];
	struct network plain;

	if (session_network(&planner->session, GRAPH_TACTICAL, &plain, err) < 0)
		return -1;
	unit_follow(planner->session.document.units.at, &planner->session.arena, plain.graph, path);
	planner_say(planner, "Walking %s, %s.", label_length(path->totals.length).text,
		    label_duration(path->totals.duration).text);
	planner->scrub = 0;
	start_playing(planner);
	return 0;
}

int
cmd_travel(struct call *call)
{
	struct planner *planner = call->planner;
	const struct document *document = &call->session->document;
	const struct stop from = {.cell = document->units.at->cell, .name = TRAVELLER};
	struct job *job;
	struct stop to;
	double away;

	if (call_take_stop(call, &to) < 0 || call_finish(call) < 0 ||
	    planner_cover(planner, from.cell, call->err) < 0 ||
	    tactics_prepare(&planner->tactics, call->session, call->err) < 0)
		return -1;
	away = ground_distance(planner->viewport.ground, cell_centre(from.cell),
			       cell_centre(to.cell));
	if (away > planner->tactics.radius * (1 + 1e-12))
		return error_no_route(call->err,
				      "%s is out of range: %s away, and a path reaches %s; go in "
				      "stages, or raise travel.radius",
				      stop_label(&to).text, label_length(away).text,
				      label_length(planner->tactics.radius).text);
	job = job_new(planner, "Finding the path");
	job->network = planner->tactics.network;
	job->journey.range = planner->tactics.radius;
	job->journey.depart += document->elapsed;
	/* As the preview searched, so that the path walked is the one that was shown. */
	job->journey.method = METHOD_DIJKSTRA;
	job->finish = set_out;
	job->change = "travel";
	ARRAY_PUSH(job->stops, from);
	ARRAY_PUSH(job->stops, to);
	return job_start(planner, job, call->err);
}

static int
place_unit(void *context, struct error *err)
{
	struct call *call = context;
	struct session *session = call->session;
	const char *name = arena_text(&session->arena, text_take_word(&call->rest)), *mode;
	struct unit *known = document_find_unit(&session->document, name);
	struct network network;
	struct stop stop;
	struct unit unit;

	if ((known == NULL && document_check_unit(&session->document, name, err) < 0) ||
	    call_take_stop(call, &stop) < 0)
		return -1;
	mode = call_take_rest(call);
	if (router_network(&session->stage.router, mode, GRAPH_TACTICAL, &network, err) < 0 ||
	    stop_settle(network.graph, &stop, false, err) < 0)
		return -1;
	unit = unit_place(&session->arena, known != NULL ? known->name : name, mode, stop.cell);
	if (known != NULL)
		*known = unit;
	else
		ARRAY_PUSH(session->document.units, unit);
	call->planner->selected_unit = name;
	planner_say(call->planner,
		    "%s is selected: ! sends it to the cursor, and G makes it guard.", name);
	return 0;
}

int
cmd_unit(struct call *call)
{
	if (!call_has_more(call))
		return call_ask(call,
				label_format("u%zu %.24s ", call->session->document.units.count,
					     cell_label(call->planner->cursor).text)
					.text);
	return planner_change(call->planner, "unit", place_unit, call, call->err);
}

int
cmd_next_unit(struct call *call)
{
	struct planner *planner = call->planner;
	const struct document *document = &call->session->document;
	const struct unit *unit = planner->selected_unit != NULL
					  ? document_find_unit(document, planner->selected_unit)
					  : NULL;

	unit = &document->units.at[(size_t)(unit != NULL ? unit - document->units.at + 1 : 1) %
				   document->units.count];
	planner->selected_unit = unit->name;
	planner_move_cursor(planner, unit->cell);
	planner_say(planner, "%s is %s: ! sends it to the cursor, and G makes it guard.",
		    unit->name, unit_state_names[unit->state]);
	return 0;
}

int
cmd_order(struct call *call)
{
	struct unit *unit = take_unit(call);
	struct stop stop;

	if (unit == NULL || call_take_stop(call, &stop) < 0 ||
	    unit_order(unit, session_guidance(call->session), stop.cell, call->err) < 0)
		return -1;
	planner_say(call->planner,
		    unit->state == UNIT_STUCK
			    ? "%s has no way through, and will go when one opens."
			    : "%s is on its way: Space runs the clock, and ' steps.",
		    unit->name);
	return 0;
}

int
cmd_guard(struct call *call)
{
	struct unit *unit = take_unit(call);

	if (unit == NULL)
		return -1;
	unit_halt(unit, UNIT_GUARDING);
	planner_say(call->planner, "%s holds its place until ordered.", unit->name);
	return 0;
}

int
cmd_duty(struct call *call)
{
	struct unit *unit = take_unit(call);
	cell_array beat = {0};
	int rc = unit != NULL ? 0 : -1;

	while (rc == 0 && call->command->argument == DUTY_PATROL && call_has_more(call)) {
		struct stop stop;

		rc = call_take_stop(call, &stop);
		ARRAY_PUSH(beat, stop.cell);
	}
	if (rc == 0 && call->command->argument == DUTY_PATROL && beat.count == 0)
		rc = call_usage(call);
	/* With one post, it goes to and fro between there and here. */
	if (rc == 0 && beat.count == 1)
		ARRAY_PUSH(beat, unit->cell);
	if (rc == 0) {
		unit_halt(unit, UNIT_IDLE);
		unit->duty = (enum duty)call->command->argument;
		unit->beat.at = arena_copy(&call->session->arena, beat.at, beat.count,
					   sizeof(*beat.at));
		unit->beat.count = beat.count;
		unit->next_post = 0;
	}
	free(beat.at);
	return rc;
}

int
cmd_dismiss(struct call *call)
{
	struct document *document = &call->session->document;
	struct unit *unit = take_unit(call);

	if (unit == NULL)
		return -1;
	if (unit == document->units.at)
		return error_set(call->err, "the traveller cannot be dismissed");
	memmove(unit, unit + 1,
		(size_t)(document->units.at + --document->units.count - unit) * sizeof(*unit));
	return 0;
}

/* The traveller looks about every so often, and on arriving. */
static int
look_about(struct planner *planner, struct error *err)
{
	const struct document *document = &planner->session.document;
	const struct world *world = planner->session.stage.world;
	const struct unit *traveller = document->units.at;
	const struct edit *last = document->edits;
	const bool dark = document->settings->journey.day_night &&
			  time_is_night(document->settings->journey.depart + document->elapsed);
	const double sight = (dark ? 0.4 : 1) *
			     quantity_metres(document->settings->knowledge.sight.quantity,
					     ground_cell_size(world->ground));

	if (world->raster.layers[LAYER_KNOWLEDGE] == NULL ||
	    (traveller->state == UNIT_MOVING && last != NULL && last->kind == EDIT_REVEAL &&
	     last->cells.at->level == traveller->cell.level &&
	     ground_distance(world->ground, cell_centre(*last->cells.at),
			     cell_centre(traveller->cell)) < sight / 8))
		return 0;
	return planner_edit(
		planner,
		(struct edit){.kind = EDIT_REVEAL, .cells = {&traveller->cell, 1}, .radius = sight},
		err);
}

/* Returns 1 if it moved. With a budget, it moves only if its step fits in that. */
static int
step_unit(struct planner *planner, struct unit *unit, double *budget, struct error *err)
{
	struct session *session = &planner->session;
	const bool traveller = unit == session->document.units.at;

	if (unit_prepare(unit, session_guidance(session), err) < 0)
		return -1;
	if (unit->state != UNIT_MOVING || unit->path.count == 0 ||
	    (budget != NULL && unit->path.at->seconds > *budget))
		return 0;
	if (budget != NULL)
		*budget -= unit->path.at->seconds;
	else if (traveller)
		session->document.elapsed += unit->path.at->seconds;
	unit_step(unit, &session->arena);
	return traveller && look_about(planner, err) < 0 ? -1 : 1;
}

int
cmd_step(struct call *call)
{
	const char *word = text_take_word(&call->rest);
	double steps = call->count;
	bool moving = true;

	if (word != NULL &&
	    (!number_take(&word, &steps) || *word != '\0' || steps < 0 || steps != floor(steps)))
		return call_usage(call);
	for (int step = 0, taken = 0; step < steps && moving; step++) {
		moving = false;
		EACH (unit, call->session->document.units) {
			const int moved = step_unit(call->planner, unit, NULL, call->err);

			if (moved < 0)
				return -1;
			moving |= moved > 0 ||
				  (unit->duty == DUTY_WANDER && unit->state == UNIT_IDLE);
			taken += unit->duty != DUTY_NONE || moved > 0;
		}
		if (taken > MOST_STEPS)
			return error_set(call->err,
					 "that is over %d steps in all; take fewer at a time",
					 MOST_STEPS);
	}
	return 0;
}

static bool
any_unit_is_busy(const struct document *document)
{
	EACH (unit, document->units)
		if (unit->state == UNIT_MOVING ||
		    (unit->state == UNIT_IDLE && unit->duty != DUTY_NONE))
			return true;
	return false;
}

/* A tick is about as long as the traveller's mode takes over a column, or a cell. */
static int
run_units(void *context, struct error *err)
{
	struct planner *planner = context;
	struct document *document = &planner->session.document;
	const double seconds = fmax(planner->viewport.metres / 2,
				    ground_cell_size(planner->viewport.ground)) /
			       planner->network.graph->rules->speed;

	document->elapsed += seconds;
	EACH (unit, document->units) {
		int moved = 1;

		unit->spare += seconds;
		for (int i = 0; i < 1000 && moved > 0; i++)
			moved = step_unit(planner, unit, &unit->spare, err);
		if (moved < 0)
			return -1;
		if (unit->state != UNIT_MOVING)
			unit->spare = 0;
	}
	return 0;
}

/* One run of the clock is one step to undo. */
static void
play_units(struct planner *planner)
{
	struct session *session = &planner->session;
	const bool again = planner->played == session->document.revision && planner->played > 0;
	struct error err;

	if (planner_change(planner, "the clock's run", run_units, planner, &err) < 0) {
		planner_complain(planner, &err);
		planner->playing = false;
		return;
	}
	if (again)
		history_merge(&session->history);
	planner->played = session->document.revision;
	planner->playing &= any_unit_is_busy(&session->document);
}

void
play_tick(struct planner *planner)
{
	const struct document *document = &planner->session.document;
	const struct plan *plan = document_plan(document);

	if (!planner->playing)
		return;
	if (planner->screen == SCREEN_WATCH) {
		watch_advance(planner, planner->watch.speed);
	} else if (planner->screen == SCREEN_COMPARE) {
		planner->playing = compare_shift(&planner->comparison, 1);
	} else if (any_unit_is_busy(document)) {
		play_units(planner);
	} else {
		const double span = plan_departure(plan, plan_tip(plan), document->settings) -
				    document->settings->journey.depart;

		planner->scrub += span > 0 ? span / 60 : SCRUB_SECONDS;
		planner->playing = planner->scrub + document->elapsed < (span > 0 ? span : DAY);
	}
	if (planner->playing)
		planner_set_alarm(planner, ALARM_PLAY, TICK_MS);
}

int
cmd_play(struct call *call)
{
	struct planner *planner = call->planner;
	const struct document *document = &call->session->document;
	const struct plan *plan = document_plan(document);

	if (planner->playing) {
		planner->playing = false;
		return 0;
	}
	/* From the beginning again, if it has run to the end. */
	if (planner->screen == SCREEN_COMPARE && !compare_shift(&planner->comparison, 0))
		planner->comparison.moment = 0;
	if (any_unit_is_busy(document))
		planner->scrub = 0;
	else if (planner_time(planner) >= plan_departure(plan, plan_tip(plan), document->settings))
		planner->scrub = -document->elapsed;
	planner->played = 0;
	start_playing(planner);
	return 0;
}

static void
look_at(struct planner *planner, double time)
{
	const struct document *document = &planner->session.document;

	planner->scrub = clamp(time, 0, 365.0 * DAY) - document->settings->journey.depart -
			 document->elapsed;
	planner->playing = false;
}

int
cmd_scrub(struct call *call)
{
	look_at(call->planner, (round(planner_time(call->planner) / SCRUB_SECONDS) +
				call->command->argument * call->count) *
				       SCRUB_SECONDS);
	return 0;
}

int
cmd_time(struct call *call)
{
	const char *text = call_take_rest(call);
	struct quantity time;

	if (text == NULL)
		return call_usage(call);
	if (quantity_parse(text, DIMENSION_TIME, &time, call->err) < 0)
		return -1;
	look_at(call->planner, time.value);
	return 0;
}
