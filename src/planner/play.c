#include "planner/play.h"

#include "planner/change.h"
#include "planner/editing.h"

void
play_start(struct planner *planner)
{
	planner->playing = planner->out == NULL;
	planner_set_alarm(planner, ALARM_PLAY, TICK_MS);
}

/* The traveller looks about every so often, and on arriving. */
static int
look_about(struct planner *planner, struct error *err)
{
	const struct document *document = &planner->session.document;
	const struct world *world = planner_world(planner);
	const struct unit *traveller = document->units.at;
	const struct edit *last = document->edits;
	const bool dark = document->settings->journey.day_night &&
			  time_is_night(document->settings->journey.depart + document->elapsed);
	const double sight = (dark ? 0.4 : 1) *
			     quantity_metres(document->settings->knowledge.sight.quantity,
					     georef_cell_size(world->georef));

	if (world->raster.layers[LAYER_KNOWLEDGE] == NULL ||
	    (traveller->state == UNIT_MOVING && last != NULL && last->kind == EDIT_LOOK &&
	     last->cells.at->level == traveller->cell.level &&
	     georef_distance(world->georef, cell_centre(*last->cells.at),
			     cell_centre(traveller->cell)) < sight / 8))
		return 0;
	return planner_edit(
		planner,
		(struct edit){.kind = EDIT_LOOK, .cells = {&traveller->cell, 1}, .radius = sight},
		err);
}

static bool
can_step(const struct unit *unit)
{
	return unit->state == UNIT_MOVING && unit->path.count > 0;
}

static int
step_unit(struct planner *planner, struct unit *unit, struct error *err)
{
	unit_step(unit, &planner->session.arena);
	return unit == planner->session.document.units.at ? look_about(planner, err) : 0;
}

int
play_step(struct planner *planner, struct error *err)
{
	struct document *document = &planner->session.document;
	const struct unit *traveller = document->units.at;
	double seconds = 0;
	int busy = 0;

	if (units_prepare(document->units.at, document->units.count,
			  session_guidance(&planner->session), err) < 0)
		return -1;
	EACH (unit, document->units)
		seconds = can_step(unit) ? fmax(seconds, unit->path.at->seconds) : seconds;
	if (can_step(traveller))
		seconds = fmax(0, traveller->path.at->wait - traveller->spare) +
			  traveller->path.at->seconds;
	document->elapsed += seconds;
	EACH (unit, document->units) {
		const bool waits = can_step(unit) && unit != traveller &&
				   unit->spare < unit->path.at->wait && seconds > 0;

		busy += can_step(unit) || (unit->duty == DUTY_WANDER && unit->state == UNIT_IDLE);
		unit->spare = waits ? unit->spare + seconds : 0;
		if (can_step(unit) && !waits && step_unit(planner, unit, err) < 0)
			return -1;
	}
	return busy;
}

bool
any_unit_is_busy(const struct document *document)
{
	EACH (unit, document->units)
		if (unit->state == UNIT_MOVING ||
		    (unit->state == UNIT_IDLE && unit->duty != DUTY_NONE))
			return true;
	return false;
}

/* Takes the steps that it has had the time for. */
static int
spend_time(struct planner *planner, struct unit *unit, struct error *err)
{
	for (int i = 0; i < 1000; i++) {
		if (unit_prepare(unit, session_guidance(&planner->session), err) < 0)
			return -1;
		if (!can_step(unit) || unit->path.at->wait + unit->path.at->seconds > unit->spare)
			break;
		unit->spare -= unit->path.at->wait + unit->path.at->seconds;
		if (step_unit(planner, unit, err) < 0)
			return -1;
	}
	return 0;
}

/* A tick is about as long as the traveller's mode takes over a column, or a cell. */
static int
run_units(void *context, struct error *err)
{
	struct planner *planner = context;
	struct document *document = &planner->session.document;
	const double seconds = fmax(planner->viewport.metres / 2,
				    georef_cell_size(planner->viewport.georef)) /
			       planner_rules(planner)->speed;

	if (units_prepare(document->units.at, document->units.count,
			  session_guidance(&planner->session), err) < 0)
		return -1;
	document->elapsed += seconds;
	EACH (unit, document->units) {
		unit->spare += seconds;
		if (spend_time(planner, unit, err) < 0)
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
	if (planner_screen(planner)->tick != NULL) {
		planner->playing =
			planner_screen(planner)->tick(planner, ARRAY_LAST(planner->screens).state);
	} else if (any_unit_is_busy(document)) {
		play_units(planner);
	} else {
		const double span = plan_arrival(plan, plan_tip(plan), planner->network.graph) -
				    document->settings->journey.depart;

		planner->scrub += span > 0 ? span / 60 : SCRUB_SECONDS;
		planner->playing = planner->scrub + document->elapsed < (span > 0 ? span : DAY);
	}
	if (planner->playing)
		planner_set_alarm(planner, ALARM_PLAY, TICK_MS);
}
