#include "stress/invariants.h"

#include "base/path.h"
#include "planner/dispatch.h"

void
check_error(const struct error *err)
{
	require(err->text[0] != '\0');
	require(text_is_plain(err->text));
}

static void
check_plan(const struct plan *plan)
{
	const int count = (int)plan->waypoints.count;

	require(plan->anchor >= 0 && plan->anchor < count);
	require(plan->waypoints.at->parent == NO_WAYPOINT && plan->waypoints.at->leg == NULL);
	for (int i = 1; i < count; i++) {
		const struct waypoint *waypoint = &plan->waypoints.at[i];
		const struct route *leg = waypoint->leg;

		require(plan_find(plan, waypoint->name) == i);
		require(waypoint->parent >= 0 && waypoint->parent < i);
		require(leg != NULL && leg->points.count > 0);
		require(leg->totals.cost >= 0 && leg->totals.length >= 0);
	}
}

void
check_planner(const struct planner *planner)
{
	const struct document *document = &planner->session.document;
	const struct cell cursor = planner->cursor;

	require(!planner->broken);
	require(box_holds(planner_bounds(planner), cursor.x, cursor.y));
	require(cursor.level >= 0 &&
		cursor.level < map_gazetteer(planner->session.map).source->levels);
	require(text_is_plain(planner->message.text));
	require(document->settings == map_gazetteer(planner->session.map).settings);
	require(document->active < document->plans.count);
	EACH (plan, document->plans)
		check_plan(plan);
	require(document->units.count > 0 && strcmp(document->units.at->name, TRAVELLER) == 0);
	EACH (unit, document->units)
		require(document_find_unit(document, unit->name) == unit);
}

void
check_frame(struct canvas *canvas, struct planner *planner)
{
	frame_arrange(canvas, planner);
	frame_draw(canvas, planner);
	for (int i = 0; i < canvas->width * canvas->height; i++) {
		const struct glyph *glyph = &canvas->glyphs[i];
		const int colours = canvas->depth == DEPTH_FULL ? 256 : 8;

		require(glyph->character == 0 || !text_is_control(glyph->character));
		require(canvas->unicode || glyph->character < 0x80);
		require(glyph->style.ink >= COLOUR_DEFAULT && glyph->style.ink < colours);
		require(glyph->style.paper >= COLOUR_DEFAULT && glyph->style.paper < colours);
	}
}

struct text
saved_form(struct session *session)
{
	struct text text = {0};
	struct error err;

	assert_ok(session_format(session, path_folder(&session->arena, "plan.yaml"), &text, &err),
		  err);
	return text;
}

/* A failure shows the first line that differs. Frees form. */
static void
check_form(struct text form, const struct text *expected, const char *after)
{
	const char *is = text_string(&form), *was = text_string(expected);
	size_t line = 0;

	for (size_t i = 0; is[i] == was[i] && is[i] != '\0'; i++)
		line = is[i] == '\n' ? i + 1 : line;
	if (strcmp(is, was) != 0)
		fail_at(__FILE__, __LINE__, "after %s, there is\n%.300s\nin place of\n%.300s",
			after, is + line, was + line);
	text_free(&form);
}

/* A leg's timetable, its chords' cells and the places within cells are worked out again when it is
 * opened. */
static struct text
lasting_form(struct session *session)
{
	struct document bare = document_copy(&session->document);
	struct text text = {0};
	struct error err;

	EACH (plan, bare.plans) {
		EACH (waypoint, plan->waypoints) {
			const struct route *leg = waypoint->leg;

			if (leg == NULL)
				continue;
			text_add(&text, "%s from %d, %s at %.17g:", waypoint->name,
				 waypoint->parent, waypoint->stale ? "stale" : "fresh",
				 leg->totals.cost);
			EACH (point, leg->points)
				if (point->role != POINT_ON_CHORD)
					text_add(&text, " %s",
						 cell_label(cell_under(route_point_corner(point),
								       point->level))
							 .text);
			text_add(&text, "\n");
			waypoint->leg = NULL;
		}
	}
	assert_ok(plan_file_format(&bare, (struct plan_notes){0}, NULL, &text, &err), err);
	document_release(&bare);
	return text;
}

void
check_reopening(struct session *session)
{
	const struct launch launch = {.plan = ".reopened.yaml", .threads = 1};
	struct text saved = saved_form(session), before = lasting_form(session);
	struct session again;
	struct error err;

	write_text(launch.plan, saved.at);
	assert_ok(session_open(&again, &launch, &err), err);
	assert_ok(session_begin(&again, NULL, &err), err);
	check_form(lasting_form(&again), &before, "opening it again");
	session_release(&again);
	text_free(&before);
	text_free(&saved);
}

void
check_undoing(struct planner *planner, const struct text *first)
{
	struct session *session = &planner->session;
	const int changes = (int)session->history.past.count;
	struct text last = saved_form(session);

	planner_run_line(planner, "undo", changes);
	check_planner(planner);
	check_form(saved_form(session), first, "undoing everything");
	if (changes > 0)
		planner_run_line(planner, "redo", changes);
	check_planner(planner);
	check_form(saved_form(session), &last, "redoing everything");
	text_free(&last);
}
