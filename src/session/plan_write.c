/* plan_write.c - a document as a tree, and so as text. */
#include <inttypes.h>
#include <stdlib.h>

#include "io/yaml.h"
#include "session/path_codec.h"
#include "session/plan_file.h"

struct saver {
	struct arena arena;
	mark_array marks;
	size_t steps;
	const struct settings *settings;
};

static const struct value new_map = {.kind = VALUE_MAP}, new_list = {.kind = VALUE_LIST};

static void
add_words(struct saver *saver, struct value *map, const char *key, const char *text)
{
	if (text != NULL && *text != '\0')
		value_add(&saver->arena, map, key, value_words(arena_text(&saver->arena, text)));
}

/* As short as it can be while reading back the same. Zero is left out. */
static void
add_number(struct saver *saver, struct value *map, const char *key, double number)
{
	struct label text = label_format("%.15g", number);

	if (strtod(text.text, NULL) != number)
		text = label_format("%.17g", number);
	if (number != 0 && isfinite(number))
		value_add(&saver->arena, map, key,
			  value_text(arena_text(&saver->arena, text.text)));
}

static void
add_flag(struct saver *saver, struct value *map, const char *key, bool flag)
{
	if (flag)
		value_add(&saver->arena, map, key, value_text("true"));
}

static void
add_filled(struct saver *saver, struct value *map, const char *key, struct value value)
{
	if (value.count > 0)
		value_add(&saver->arena, map, key, value);
}

/* Writes the marks that have been gathered, and forgets them. */
static void
add_marks(struct saver *saver, struct value *map, const char *key)
{
	add_words(saver, map, key, path_encode(&saver->arena, &saver->marks));
	saver->steps += saver->marks.count;
	saver->marks.count = 0;
}

static void
mark_cell(struct saver *saver, struct cell cell, enum step_kind kind)
{
	ARRAY_PUSH(saver->marks,
		   (struct path_mark){cell_centre(cell), cell.level, kind, POINT_AT_NODE});
}

static void
add_cells(struct saver *saver, struct value *map, const char *key, const struct cell *cells,
	  size_t count)
{
	for (size_t i = 0; i < count; i++)
		mark_cell(saver, cells[i], STEP_OPEN);
	add_marks(saver, map, key);
}

/* Only where there is a wait, or the speed changes. */
static struct value
timetable_of(struct saver *saver, const struct route *leg)
{
	struct value list = new_list;

	for (size_t i = 0; leg->timed && i < leg->points.count; i++) {
		const struct route_point *point = &leg->points.at[i];
		struct value event = new_map;

		add_number(saver, &event, "step", (double)i);
		add_number(saver, &event, "speed_m_s",
			   i == 1 || (i > 1 && point->speed != point[-1].speed) ? point->speed : 0);
		add_number(saver, &event, "leave_s",
			   point->leave > point->arrive ? point->leave : 0);
		if (event.count > (i > 0))
			value_add(&saver->arena, &list, NULL, event);
	}
	return list;
}

static struct value
leg_of(struct saver *saver, const struct route *leg)
{
	const struct totals *totals = &leg->totals;
	struct value map = new_map, terms = new_map;

	add_number(saver, &map, "cost", totals->cost);
	add_number(saver, &map, "length_m", totals->length);
	add_number(saver, &map, "duration_s", totals->duration);
	add_number(saver, &map, "wait_s", totals->waited);
	add_number(saver, &map, "ascent_m", totals->ascent);
	add_number(saver, &map, "descent_m", totals->descent);
	add_number(saver, &map, "steepest_deg", totals->steepest);
	add_number(saver, &map, "unknown_m", totals->unknown);
	add_number(saver, &map, "blocked_m", totals->blocked);
	add_flag(saver, &map, "inexact", !leg->exact);
	add_flag(saver, &map, "coarse", !leg->cellwise);
	for (int term = 0; term < TERM_COUNT; term++)
		add_number(saver, &terms, term_name(saver->settings, term), totals->terms[term]);
	add_filled(saver, &map, "breakdown", terms);
	EACH (point, leg->points)
		ARRAY_PUSH(saver->marks,
			   (struct path_mark){point->at, point->level, point->kind, point->role});
	add_marks(saver, &map, "course");
	add_filled(saver, &map, "timetable", timetable_of(saver, leg));
	return map;
}

static struct value
plan_of(struct saver *saver, const struct plan *plan, bool active)
{
	struct value map = new_map, waypoints = new_list;

	add_words(saver, &map, "name", plan->name);
	add_flag(saver, &map, "active", active);
	add_flag(saver, &map, "hidden", plan->hidden);
	add_flag(saver, &map, "finished", plan->finished);
	add_words(saver, &map, "anchor", plan->waypoints.at[plan->anchor].name);
	EACH (waypoint, plan->waypoints) {
		struct value item = new_map;

		add_words(saver, &item, "name", waypoint->name);
		add_words(saver, &item, "at", cell_label(waypoint->cell).text);
		add_number(saver, &item, "right", round(waypoint->offset.x * 1e6) / 1e6);
		add_number(saver, &item, "down", round(waypoint->offset.y * 1e6) / 1e6);
		if (stay_is_given(waypoint->stay))
			add_words(saver, &item, "stay", stay_label(waypoint->stay).text);
		if (waypoint->leg != NULL) {
			add_words(saver, &item, "parent",
				  plan->waypoints.at[waypoint->parent].name);
			value_add(&saver->arena, &item, "leg", leg_of(saver, waypoint->leg));
		}
		value_add(&saver->arena, &waypoints, NULL, item);
	}
	value_add(&saver->arena, &map, "waypoints", waypoints);
	return map;
}

static struct value
edits_of(struct saver *saver, const struct edit *newest)
{
	struct value list = new_list;

	list.count = newest != NULL ? newest->depth : 0;
	list.at = arena_new(&saver->arena, list.count, sizeof(*list.at));
	for (const struct edit *edit = newest; edit != NULL; edit = edit->earlier) {
		struct value *item = &list.at[edit->depth - 1];

		*item = new_map;
		add_words(saver, item, "do", edit_names[edit->kind]);
		add_cells(saver, item, "at", edit->cells.at, edit->cells.count);
		add_number(saver, item, "radius_m", edit->radius);
	}
	return list;
}

static struct value
unit_of(struct saver *saver, const struct unit *unit)
{
	struct value map = new_map;
	cell_array trail = {0};
	double seconds = 0;

	add_words(saver, &map, "name", unit->name);
	add_words(saver, &map, "mode", unit->mode);
	add_words(saver, &map, "state", unit_state_names[unit->state]);
	unit_trail(unit, &trail);
	add_cells(saver, &map, "trail", trail.at, trail.count);
	free(trail.at);
	if (unit->state == UNIT_MOVING || unit->state == UNIT_STUCK)
		add_cells(saver, &map, "goal", &unit->goal, 1);
	EACH (step, unit->path) {
		mark_cell(saver, step->cell, step->kind);
		seconds += step->wait + step->seconds;
	}
	add_marks(saver, &map, "path");
	/* The steps are floats, so further figures would change with every save. */
	add_number(saver, &map, "path_s", strtod(label_format("%.6g", seconds).text, NULL));
	add_cells(saver, &map, "buoys", unit->buoys.at, unit->buoys.count);
	if (unit->duty != DUTY_NONE) {
		add_words(saver, &map, "duty", duty_names[unit->duty]);
		add_cells(saver, &map, "beat", unit->beat.at, unit->beat.count);
		add_number(saver, &map, "next_post",
			   unit->beat.count > 0 ? (double)(unit->next_post % unit->beat.count) : 0);
	}
	add_number(saver, &map, "seed", unit->seed);
	return map;
}

int
plan_file_format(const struct document *document, struct plan_notes notes, const char *folder,
		 struct text *out, struct error *err)
{
	struct saver saver = {.settings = document->settings};
	struct value root = new_map, plans = new_list, units = new_list;

	add_number(&saver, &root, "format", PLAN_FORMAT);
	add_words(&saver, &root, "map_digest", label_format("%016" PRIx64, notes.map_digest).text);
	add_words(&saver, &root, "unsaved_from", notes.file);
	if (notes.file != NULL)
		add_words(&saver, &root, "unsaved_from_digest",
			  label_format("%016" PRIx64, notes.file_digest).text);
	value_add(&saver.arena, &root, "settings", document->chosen);
	EACH (plan, document->plans)
		value_add(&saver.arena, &plans, NULL,
			  plan_of(&saver, plan, plan == document_plan(document)));
	EACH (unit, document->units)
		value_add(&saver.arena, &units, NULL, unit_of(&saver, unit));
	value_add(&saver.arena, &root, "plans", plans);
	add_filled(&saver, &root, "edits", edits_of(&saver, document->edits));
	value_add(&saver.arena, &root, "units", units);
	add_number(&saver, &root, "elapsed_s", document->elapsed);
	text_add(out, "# A Fellway plan. Open it with: fellway -p FILE\n");
	yaml_format(&root, folder, out);
	free(saver.marks.at);
	arena_free(&saver.arena);
	if (out->count > LIMIT_YAML_BYTES || saver.steps > LIMIT_SAVED_STEPS)
		return error_set(err, "this plan is too large to be opened again; dismiss some "
				      "units or drop some plans");
	return 0;
}
