/* plan_read.c - a document from the tree of a plan file. */
#include <stdlib.h>

#include "session/path_codec.h"
#include "session/plan_file.h"
#include "settings/rows.h"

struct saved_event {
	struct entry entry;
	int step;
	double speed, leave;
};

struct saved_term {
	struct entry entry;
	double cost;
};

struct saved_leg {
	struct entry entry;
	struct totals totals;
	bool inexact, coarse;
	LIST(struct saved_term) breakdown;
	const char *course;
	LIST(struct saved_event) timetable;
};

struct saved_waypoint {
	struct entry entry;
	const char *name, *parent, *stay;
	struct point at;
	struct vec offset;
	struct saved_leg leg;
};

struct saved_plan {
	struct entry entry;
	const char *name, *anchor;
	bool active, hidden, finished;
	LIST(struct saved_waypoint) waypoints;
};

struct saved_edit {
	struct entry entry;
	enum edit_kind kind;
	const char *at;
	double radius;
};

struct saved_unit {
	struct entry entry;
	const char *name, *mode, *trail, *goal, *path, *buoys, *beat;
	enum unit_state state;
	enum duty duty;
	int next_post;
	double seconds, seed;
};

struct saved_file {
	int format;
	const char *digest, *from, *from_digest;
	const struct value *settings;
	LIST(struct saved_plan) plans;
	LIST(struct saved_edit) edits;
	LIST(struct saved_unit) units;
	double elapsed;
};

/* clang-format off */
#define AMOUNT_ROW(name, member) ROW(name, member, NUMBER, BETWEEN(0, 1e300), .fallback = "0")
#define PATH_ROW(name, member) ROW(name, member, TEXT, .fallback = "")

#define OWNER struct saved_event
static const struct setting event_rows[] = {
	ROW("step", step, INTEGER, BETWEEN(0, LIMIT_SAVED_STEPS), .fallback = "0"),
	ROW("speed_m_s", speed, NUMBER, BETWEEN(1e-3, 1e3)),
	ROW("leave_s", leave, NUMBER, BETWEEN(0, 1e8), .fallback = "0"),
};
static const struct schema event_schema = {SCHEMA(OWNER, event_rows)};
#undef OWNER

#define OWNER struct saved_term
static const struct setting term_rows[] = {AMOUNT_ROW("cost", cost)};
static const struct schema term_schema = {SCHEMA(OWNER, term_rows), .shorthand = true};
#undef OWNER

#define OWNER struct saved_leg
static const struct setting leg_rows[] = {
	AMOUNT_ROW("cost", totals.cost),
	AMOUNT_ROW("length_m", totals.length),
	AMOUNT_ROW("duration_s", totals.duration),
	AMOUNT_ROW("wait_s", totals.waited),
	AMOUNT_ROW("ascent_m", totals.ascent),
	AMOUNT_ROW("descent_m", totals.descent),
	AMOUNT_ROW("steepest_deg", totals.steepest),
	AMOUNT_ROW("unknown_m", totals.unknown),
	AMOUNT_ROW("blocked_m", totals.blocked),
	ROW("inexact", inexact, FLAG),
	ROW("coarse", coarse, FLAG),
	ROW("breakdown", breakdown, RECORD, BY_NAME, OF(term_schema)),
	ROW("course", course, TEXT, .required = true),
	ROW("timetable", timetable, RECORD, AS_LIST, OF(event_schema)),
};
static const struct schema leg_schema = {SCHEMA(OWNER, leg_rows)};
#undef OWNER

#define OWNER struct saved_waypoint
static const struct setting waypoint_rows[] = {
	ROW("name", name, TEXT, .required = true),
	ROW("at", at, POINT, .required = true),
	ROW("right", offset.x, NUMBER, BETWEEN(-LIMIT_MAP_SIDE, LIMIT_MAP_SIDE), .fallback = "0"),
	ROW("down", offset.y, NUMBER, BETWEEN(-LIMIT_MAP_SIDE, LIMIT_MAP_SIDE), .fallback = "0"),
	ROW("stay", stay, TEXT),
	ROW("parent", parent, TEXT),
	ROW("leg", leg, RECORD, OF(leg_schema)),
};
static const struct schema waypoint_schema = {SCHEMA(OWNER, waypoint_rows)};
#undef OWNER

#define OWNER struct saved_plan
static const struct setting plan_rows[] = {
	ROW("name", name, TEXT, .required = true),
	ROW("active", active, FLAG),
	ROW("hidden", hidden, FLAG),
	ROW("finished", finished, FLAG),
	ROW("anchor", anchor, TEXT, .fallback = ""),
	ROW("waypoints", waypoints, RECORD, AS_LIST, OF(waypoint_schema), .required = true),
};
static const struct schema plan_schema = {SCHEMA(OWNER, plan_rows)};
#undef OWNER

#define OWNER struct saved_edit
static const struct setting edit_rows[] = {
	ROW("do", kind, CHOICE, .words = edit_names, .required = true),
	ROW("at", at, TEXT, .required = true),
	AMOUNT_ROW("radius_m", radius),
};
static const struct schema edit_schema = {SCHEMA(OWNER, edit_rows)};
#undef OWNER

#define OWNER struct saved_unit
static const struct setting unit_rows[] = {
	ROW("name", name, TEXT, .required = true),
	ROW("mode", mode, TEXT),
	ROW("state", state, CHOICE, .words = unit_state_names, .fallback = "idle"),
	ROW("trail", trail, TEXT, .required = true),
	PATH_ROW("goal", goal),
	PATH_ROW("path", path),
	ROW("path_s", seconds, NUMBER, BETWEEN(0, 1e30), .fallback = "0"),
	PATH_ROW("buoys", buoys),
	ROW("duty", duty, CHOICE, .words = duty_names, .fallback = "none"),
	PATH_ROW("beat", beat),
	ROW("next_post", next_post, INTEGER, BETWEEN(0, LIMIT_LIST), .fallback = "0"),
	ROW("seed", seed, NUMBER, BETWEEN(0, UINT32_MAX), .fallback = "0"),
};
static const struct schema unit_schema = {SCHEMA(OWNER, unit_rows)};
#undef OWNER

#define OWNER struct saved_file
static const struct setting file_rows[] = {
	ROW("format", format, INTEGER, BETWEEN(1, PLAN_FORMAT), .required = true),
	ROW("map_digest", digest, TEXT, .fallback = "0"),
	ROW("unsaved_from", from, TEXT),
	ROW("unsaved_from_digest", from_digest, TEXT, .fallback = "0"),
	ROW("settings", settings, TREE, .required = true),
	ROW("plans", plans, RECORD, AS_LIST, OF(plan_schema), .required = true),
	ROW("edits", edits, RECORD, AS_LIST, OF(edit_schema)),
	ROW("units", units, RECORD, AS_LIST, OF(unit_schema), .required = true),
	ROW("elapsed_s", elapsed, NUMBER, BETWEEN(0, 1e12), .fallback = "0"),
};
static const struct schema file_schema = {SCHEMA(OWNER, file_rows)};
#undef OWNER
/* clang-format on */

struct loader {
	struct arena *arena;
	struct document *document;
	mark_array marks;
	size_t budget;
	struct error *err;
};

/* Into loader->marks. */
static int
read_marks(struct loader *loader, const char *text, size_t least)
{
	if (path_decode(text, &loader->marks, &loader->budget, loader->err) < 0)
		return -1;
	return loader->marks.count >= least ? 0
					    : error_set(loader->err, "a position is missing; add "
								     "one such as \"3,4\"");
}

static const struct cell *
read_cells(struct loader *loader, const char *text, size_t least, size_t *count)
{
	struct cell *cells;

	if (read_marks(loader, text, least) < 0)
		return NULL;
	*count = loader->marks.count;
	cells = arena_new(loader->arena, *count, sizeof(*cells));
	for (size_t i = 0; i < *count; i++)
		cells[i] = cell_under(loader->marks.at[i].at, loader->marks.at[i].level);
	return cells;
}

/* The file's settings have yet to be decoded. */
static const char *
saved_term_name(const struct loader *loader, int term)
{
	static const struct settings none;
	const struct value *own = value_find(&loader->document->chosen, "cost.terms");

	return own != NULL && term >= TERM_OWN && (size_t)(term - TERM_OWN) < own->count
		       ? own->at[term - TERM_OWN].key
		       : term_name(&none, term);
}

static const struct route *
read_leg(struct loader *loader, const struct saved_leg *saved)
{
	struct route *leg = arena_new(loader->arena, 1, sizeof(*leg));
	struct route_point *points;
	size_t count, last;

	if (read_marks(loader, saved->course, 1) < 0)
		return NULL;
	count = loader->marks.count;
	last = count - 1;
	points = arena_new(loader->arena, count, sizeof(*points));
	EACH (event, saved->timetable) {
		if ((size_t)event->step < count) {
			points[event->step].leave = event->leave;
			points[event->step].speed = isnan(event->speed) ? 0 : (float)event->speed;
		}
	}
	for (size_t i = 0; i < count; i++) {
		points[i].at = loader->marks.at[i].at;
		points[i].level = loader->marks.at[i].level;
		points[i].kind = loader->marks.at[i].kind;
		points[i].role = loader->marks.at[i].role;
		points[i].name = points[i].kind == STEP_LINK ? "link" : NULL;
		if (i > 0 && points[i].speed == 0)
			points[i].speed = points[i - 1].speed;
	}
	*leg = (struct route){
		.points = {points, count},
		.arrivals = {arena_copy(loader->arena, &last, 1, sizeof(last)), 1},
		.totals = saved->totals,
		.exact = !saved->inexact,
		.cellwise = !saved->coarse,
		.timed = saved->timetable.count > 0,
	};
	EACH (term, saved->breakdown)
		for (int i = 0; i < TERM_COUNT; i++)
			if (text_same(term->entry.name, saved_term_name(loader, i)))
				leg->totals.terms[i] = term->cost;
	return leg;
}

static int
read_waypoint(struct loader *loader, const struct saved_waypoint *saved, struct plan *plan)
{
	const bool root = plan->waypoints.count == 0;
	struct waypoint waypoint = {
		.name = saved->name,
		.cell = cell_under(saved->at.at, saved->at.level),
		.offset = saved->offset,
		.parent = saved->parent != NULL ? plan_find(plan, saved->parent) : NO_WAYPOINT,
	};

	if (plan_check_name(plan, saved->name, loader->err) < 0 ||
	    (saved->stay != NULL && stay_parse(saved->stay, &waypoint.stay, loader->err) < 0))
		return -1;
	if (saved->at.form != POINT_CELL)
		return error_set(loader->err, "at must be a cell, such as \"3,4\"");
	if (!root && (waypoint.parent == NO_WAYPOINT || !saved->leg.entry.given))
		return error_set(loader->err,
				 "%s needs a leg, and an earlier waypoint as its parent",
				 saved->name);
	if (!root && (waypoint.leg = read_leg(loader, &saved->leg)) == NULL)
		return -1;
	ARRAY_PUSH(plan->waypoints, waypoint);
	return 0;
}

static int
read_plan(struct loader *loader, const struct saved_plan *saved)
{
	struct document *document = loader->document;
	struct plan *plan;

	if (saved->waypoints.count == 0 || saved->waypoints.count > LIMIT_WAYPOINTS ||
	    document->plans.count == LIMIT_PLANS)
		return error_at(loader->err, saved->entry.origin,
				"a file holds up to %d plans, each of 1 to %d "
				"waypoints",
				LIMIT_PLANS, LIMIT_WAYPOINTS);
	if (saved->active)
		document->active = document->plans.count;
	ARRAY_PUSH(document->plans, (struct plan){.name = saved->name,
						  .hidden = saved->hidden,
						  .finished = saved->finished});
	plan = &ARRAY_LAST(document->plans);
	EACH (waypoint, saved->waypoints)
		if (read_waypoint(loader, waypoint, plan) < 0)
			return error_locate(loader->err, waypoint->entry.origin);
	plan->anchor = int_max(0, plan_find(plan, saved->anchor));
	return 0;
}

static int
read_path(struct loader *loader, const struct saved_unit *saved, struct unit *unit)
{
	struct footstep *path;

	if (read_marks(loader, saved->path, 0) < 0)
		return -1;
	unit->path.count = unit->state == UNIT_MOVING ? loader->marks.count : 0;
	unit->path.at = path = arena_new(loader->arena, unit->path.count, sizeof(*path));
	for (size_t i = 0; i < unit->path.count; i++) {
		const struct path_mark *mark = &loader->marks.at[i];

		path[i] = (struct footstep){
			.cell = cell_under(mark->at, mark->level),
			.kind = mark->kind,
			.seconds = (float)(saved->seconds / (double)unit->path.count)};
	}
	return 0;
}

static int
read_unit(struct loader *loader, const struct saved_unit *saved)
{
	struct unit unit = {
		.name = saved->name,
		.mode = saved->mode,
		.state = saved->state,
		.duty = saved->duty,
		.next_post = (size_t)saved->next_post,
		.seed = (uint32_t)saved->seed,
	};

	if (document_check_unit(loader->document, unit.name, loader->err) < 0 ||
	    read_marks(loader, saved->trail, 1) < 0)
		return -1;
	EACH (mark, loader->marks)
		unit_stand(&unit, loader->arena, cell_under(mark->at, mark->level));
	if (read_marks(loader, saved->goal, 0) < 0)
		return -1;
	unit.goal = loader->marks.count > 0
			    ? cell_under(loader->marks.at->at, loader->marks.at->level)
			    : unit.cell;
	if (read_path(loader, saved, &unit) < 0 ||
	    (unit.buoys.at = read_cells(loader, saved->buoys, 0, &unit.buoys.count)) == NULL ||
	    (unit.beat.at = read_cells(loader, saved->beat, unit.duty == DUTY_PATROL,
				       &unit.beat.count)) == NULL)
		return -1;
	ARRAY_PUSH(loader->document->units, unit);
	return 0;
}

static int
read_work(struct loader *loader, const struct saved_file *saved, struct origin origin)
{
	struct document *document = loader->document;

	EACH (plan, saved->plans)
		if (read_plan(loader, plan) < 0)
			return -1;
	EACH (given, saved->edits) {
		struct edit edit = {.kind = given->kind, .radius = given->radius};

		edit.cells.at = read_cells(loader, given->at, 1, &edit.cells.count);
		if (edit.cells.at == NULL)
			return error_locate(loader->err, given->entry.origin);
		document_add_edit(document, loader->arena, edit);
	}
	EACH (unit, saved->units)
		if (read_unit(loader, unit) < 0)
			return error_locate(loader->err, unit->entry.origin);
	if (document->plans.count == 0 || document->units.count == 0 ||
	    strcmp(document->units.at->name, TRAVELLER) != 0)
		return error_at(loader->err, origin,
				"a plan file needs a plan, and " TRAVELLER " as its first unit");
	document->elapsed = saved->elapsed;
	return 0;
}

int
plan_file_parse(struct arena *arena, const struct value *tree, const char *folder,
		struct document *document, struct plan_notes *notes, struct error *err)
{
	const struct value *format = value_get(tree, "format");
	struct loader loader = {
		.arena = arena, .document = document, .budget = LIMIT_SAVED_STEPS, .err = err};
	struct saved_file saved;
	struct value checked;
	int rc;

	*document = (struct document){0};
	if (format == NULL || format->kind != VALUE_TEXT)
		return error_at(err, tree->origin,
				"this is not a saved plan, as it has no "
				"format; open settings with -c");
	if (strtod(format->text, NULL) > PLAN_FORMAT)
		return error_at(err, format->origin,
				"it is in format %s, and this Fellway reads up "
				"to %d; open it with a newer one",
				format->text, PLAN_FORMAT);
	if (schema_check(arena, &file_schema, tree, folder, &checked, err) < 0 ||
	    schema_decode(arena, &file_schema, &checked, (struct decoded){0}, &saved, err) < 0 ||
	    schema_check(arena, &settings_schema, saved.settings, folder, &document->chosen, err) <
		    0)
		return -1;
	*notes = (struct plan_notes){strtoull(saved.digest, NULL, 16), saved.from,
				     strtoull(saved.from_digest, NULL, 16)};
	rc = read_work(&loader, &saved, tree->origin);
	free(loader.marks.at);
	return rc;
}
