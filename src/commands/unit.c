/* unit.c - commands that place the traveller and other units, and give them orders. */
#include <stdlib.h>

#include "commands/handlers.h"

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
			    "there is no unit \"%.*s\"; place it with: unit NAME POINT",
			    CLIPPED(name, 60));
	return unit;
}

static int
set_out(struct planner *planner, struct job *job, struct error *err)
{
	const struct route *path = job->result.routes[0];
	struct network plain;

	if (session_network(&planner->session, GRAPH_TACTICAL, &plain, err) < 0)
		return -1;
	unit_follow(planner->session.document.units.at, &planner->session.arena, plain.graph, path);
	planner_say(planner, "Walking %s, %s.",
		    measure_length(planner_rules(planner), path->totals.length).text,
		    measure_time(planner_rules(planner), path).text);
	planner->scrub = 0;
	play_start(planner);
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
	    tactics_prepare(&planner->tactics, call->session->map, document, call->err) < 0)
		return -1;
	away = georef_distance(planner->viewport.georef, cell_centre(from.cell),
			       cell_centre(to.cell));
	if (away > planner->tactics.radius * (1 + 1e-12))
		return error_as(
			call->err, ERROR_OUT_OF_RANGE,
			"%s is out of range: %s away, and a path reaches %s; go in "
			"stages, or raise travel.radius",
			stop_label(&to).text, measure_length(planner_rules(planner), away).text,
			measure_length(planner_rules(planner), planner->tactics.radius).text);
	job = job_new(planner, "Finding the path");
	job->network = planner->tactics.network;
	job->request.range = planner->tactics.radius;
	job->request.budget = budget_none();
	job->request.depart += document->elapsed;
	/* As the preview searched, so that the path walked is the one that was shown. */
	job->request.method = METHOD_DIJKSTRA;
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
	if (map_network(session->map, mode, GRAPH_TACTICAL, &network, err) < 0 ||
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

static int
order_all(struct call *call)
{
	const struct document *document = &call->session->document;
	struct stop stop;
	size_t stuck = 0;

	if (call_take_stop(call, &stop) < 0 ||
	    units_order(document->units.at, document->units.count, session_guidance(call->session),
			stop.cell, call->err) < 0)
		return -1;
	EACH (unit, document->units)
		stuck += unit->state == UNIT_STUCK;
	planner_say(call->planner, "%zu are on their way%s: Space runs the clock, and ' steps.",
		    document->units.count - stuck,
		    stuck > 0 ? label_format(", and %zu have none", stuck).text : "");
	return 0;
}

/* Steps past the word all, unless a unit has that name. */
static bool
take_all(struct call *call)
{
	char *word = call->rest + strspn(call->rest, " \t");

	if (!text_starts(word, "all") || strchr(" \t", word[3]) == NULL ||
	    document_find_unit(&call->session->document, "all") != NULL)
		return false;
	call->rest = word + 3;
	return true;
}

int
cmd_order(struct call *call)
{
	struct unit *unit;
	struct stop stop;

	if (call->command->argument != 0 || take_all(call))
		return order_all(call);
	unit = take_unit(call);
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
