/* tune.c - the tuning panel: turn a setting, and the preview follows. */
#include <stdlib.h>

#include "screens/screens.h"
#include "screens/tuning_rows.h"

/* A key that is held down repeats faster than this, so its turns become one change. */
enum { SETTLE_MS = 120, SLIDER = 9, VALUE = 9 };

struct tuner {
	tuning_row_array rows;
	size_t selected;
	struct value opened_with;
	struct totals before; /* of the preview then; a length of 0 if there was none */
	bool turned; /* the selected row, which waits for its key to be let go */
	const struct settings *settings; /* that the rows were gathered for */
};

/* The selection stays on its setting, though other rows come and go. */
static void
refresh(struct planner *planner, void *state)
{
	struct tuner *tuner = state;
	const struct tuning_row selected = tuner->rows.count > 0 ? tuner->rows.at[tuner->selected]
								 : (struct tuning_row){0};

	if (tuner->before.length == 0 && planner->preview.route != NULL &&
	    planner->preview.answered.version != 0)
		tuner->before = planner->preview.route->totals;
	if (tuner->turned && tuner->settings == planner->session.document.settings)
		return;
	tuner->turned = false;
	tuner->settings = planner->session.document.settings;
	tuning_rows_gather(&tuner->rows, planner);
	tuner->selected = (size_t)int_clamp((int)tuner->selected, 0, (int)tuner->rows.count - 1);
	EACH (row, tuner->rows) {
		row->changed = strcmp(row->value.text,
				      tuning_row_value_in(row, &tuner->opened_with)) != 0;
		if (strcmp(row->key, selected.key) == 0)
			tuner->selected = (size_t)(row - tuner->rows.at);
	}
}

struct setting_change {
	struct planner *planner;
	struct tuning_row row;
};

static bool
has_trait(const struct settings *settings, const char *name)
{
	EACH (trait, settings->traits)
		if (text_same(*trait, name))
			return true;
	return false;
}

static int
set_row(void *context, struct error *err)
{
	const struct setting_change *change = context;
	const struct tuning_row *row = &change->row;
	struct planner *planner = change->planner;
	const struct settings *settings = planner->session.document.settings;
	struct arena *arena = &planner->session.arena;
	const struct value value = row->value.text[0] != '\0'
					   ? value_text(arena_text(arena, row->value.text))
					   : (struct value){0};
	struct value items = {.kind = row->tile != NULL ? VALUE_MAP : VALUE_LIST};

	if (row->tile != NULL) {
		value_add(arena, &items, row->tile, value);
		return planner_set(planner, row->tiles, items, err);
	}
	if (row->trait == NULL)
		return planner_set(planner, row->key, value, err);
	EACH (trait, settings->define.traits)
		if (trait->entry.name == row->trait ? text_same(row->value.text, "true")
						    : has_trait(settings, trait->entry.name))
			value_add(arena, &items, NULL, value_text(trait->entry.name));
	return planner_set(planner, "traits", items, err);
}

/* Applies the turns that a held key has made. */
static void
settle(struct planner *planner, void *state)
{
	struct tuner *tuner = state;
	struct error err;

	if (!tuner->turned || planner->job != NULL || planner->broken)
		return;
	tuner->turned = false;
	if (planner_change(planner, "tuning", set_row,
			   &(struct setting_change){planner, tuner->rows.at[tuner->selected]},
			   &err) < 0)
		planner_complain(planner, &err);
}

static void
close_tuner(struct planner *planner, void *state)
{
	settle(planner, state);
	free(((struct tuner *)state)->rows.at);
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct planner *planner = call->planner;
	struct tuner *tuner = state;
	struct tuning_row *row = &tuner->rows.at[tuner->selected];

	if (action == LIST_SELECT) {
		settle(planner, tuner);
		tuner->selected = (size_t)int_clamp((int)tuner->selected + by, 0,
						    (int)tuner->rows.count - 1);
		return 0;
	}
	if (action == LIST_APPLY && row->trait == NULL && row->row->type != SETTING_FLAG) {
		prompt_open(&planner->prompt,
			    arena_format(&call->session->arena, "set %s ", row->key));
		return 0;
	}
	row->value = action == LIST_RESET
			     ? label_format("%s", tuning_row_value_in(row, &tuner->opened_with))
			     : tuning_row_turned(row, planner, action == LIST_APPLY ? 1 : by);
	row->changed = tuner->turned = true;
	planner_set_alarm(planner, ALARM_SCREEN, SETTLE_MS);
	return 0;
}

static void
add_totals(struct column *column, const struct rules *rules, const char *when,
	   const struct totals *totals)
{
	if (totals == NULL || totals->length == 0)
		column_pair(column, when, "-");
	else if (rules->in_tiles)
		column_pair(column, when,
			    label_format("%7.8s %15.15s", label_number(totals->cost).text,
					 measure_length(rules, totals->length).text)
				    .text);
	else
		column_pair(column, when,
			    label_format("%7.8s %8.9s %6.8s", label_number(totals->cost).text,
					 label_length(totals->length).text,
					 label_duration(totals->duration).text)
				    .text);
}

static void
add_row(struct column *column, const struct tuning_row *row, bool selected)
{
	const struct canvas *canvas = column->pane.canvas;
	const char *shown = tuning_row_shown(row);
	const double share = tuning_row_share(row);
	const int left = column->pane.width - VALUE - SLIDER;

	if (text_same(shown, "true") || text_same(shown, "false"))
		shown = text_same(shown, "true") ? "[x]" : "[ ]";
	column_choice(column, selected, row->changed, row->name.text, shown);
	for (int i = 0; !isnan(share) && i < SLIDER; i++) {
		const int knob = (int)lround(share * (SLIDER - 1));
		const uint32_t *parts = EITHER(canvas, U"━●─", U"=O-");

		pane_put(column->pane, left + i, column->y - 1, parts[(i >= knob) + (i > knob)],
			 selected    ? ROLE_SELECTED
			 : i <= knob ? ROLE_KEY
				     : ROLE_FAINT);
	}
}

static bool
starts_group(const struct tuner *tuner, size_t index)
{
	return index == 0 ||
	       strcmp(tuner->rows.at[index].group, tuner->rows.at[index - 1].group) != 0;
}

static void
draw_rows(struct pane pane, const struct tuner *tuner)
{
	struct column column = {pane, 0};
	int lines = 0, selected = 0;

	for (size_t i = 0; i < tuner->rows.count; i++) {
		lines += 1 + starts_group(tuner, i);
		selected = i == tuner->selected ? lines : selected;
	}
	column.y = -int_clamp(selected - pane.height / 2 - 1, 0, lines - pane.height);
	for (size_t i = 0; i < tuner->rows.count; i++) {
		if (starts_group(tuner, i))
			column_heading(&column, ROLE_KEY, tuner->rows.at[i].group, "");
		add_row(&column, &tuner->rows.at[i], i == tuner->selected);
	}
}

static void
draw_tuner(struct pane pane, const struct planner *planner, const void *state)
{
	const struct tuner *tuner = state;
	const struct route *now = planner_preview(planner);
	struct column column = {pane, 0};

	pane_print(pane, 0, 0, ROLE_PREVIEW, "PREVIEW");
	pane_print_right(pane, column.y++, ROLE_FAINT,
			 planner_rules(planner)->in_tiles ? "cost          length"
							  : "cost   length   time");
	add_totals(&column, planner_rules(planner), "before", &tuner->before);
	add_totals(&column, planner_rules(planner),
		   now != NULL && tuner->before.cost > 0 && now->totals.cost != tuner->before.cost
			   ? label_format("now %+.1f%%",
					  100 * (now->totals.cost / tuner->before.cost - 1))
				     .text
			   : "now",
		   now != NULL ? &now->totals : NULL);
	draw_rows(pane_part(pane, 0, column.y + 1, pane.width, pane.height - column.y - 1), tuner);
}

static void
explain_row(struct text *text, const struct planner *planner, const void *state)
{
	const struct tuner *tuner = state;
	const struct tuning_row *row = &tuner->rows.at[tuner->selected];

	if (planner_why_no_preview(planner) != NULL)
		text_add(text, "No route: %s", planner_why_no_preview(planner));
	else if (row->trait != NULL)
		text_add(text, "%s: a named set of biases; fellway config lists them", row->trait);
	else
		text_add(text, "%s: %s", row->key,
			 row->tile != NULL ? "What this tile adds to the cost of each metre"
					   : row->row->help);
}

const struct screen tune_screen = {
	.title = "TUNE",
	.keymap = KEYMAP_TUNE,
	.hints = "next+previous:select, less+more:adjust, apply:type, reset:reset, settings:write, "
		 "replan:replan, undo:undo, overlay:overlay, zoom-in+zoom-out:zoom, keys:help, "
		 "back:back",
	.previewing = PREVIEW_ALWAYS,
	.panel = 39,
	.act = act,
	.refresh = refresh,
	.ring = settle,
	.close = close_tuner,
	.draw_panel = draw_tuner,
	.status = explain_row,
};

int
cmd_tune(struct call *call)
{
	struct planner *planner = call->planner;
	struct tuner *tuner = memory_new(1, sizeof(*tuner));
	const struct plan *plan;

	screen_open(planner, &tune_screen, tuner);
	plan = planner_plan(planner);
	/* With nothing being previewed, the plan's last leg is. */
	if (planner->screens.at->screen != &travel_screen &&
	    cell_equal(planner->cursor, plan->waypoints.at->cell) && plan_tip(plan) > 0) {
		const enum framing framing = planner->framing;

		planner_move_cursor(planner, plan->waypoints.at[plan_tip(plan)].cell);
		planner->framing = framing;
	}
	tuner->opened_with = call->session->document.chosen;
	/* Asked again, so that its answer is taken as the cost before. */
	planner->preview.answered.version = 0;
	refresh(planner, tuner);
	return 0;
}
