/* tune.c - the tuning panel: a row for each row of the settings table that has a step. */
#include <stdio.h>

#include "app/command.h"

/* A key that is held down repeats faster than this, so its turns become one change. */
enum { SETTLE_MS = 120 };

static const char *const flag_words[] = {"false", "true", NULL};

static bool
has_trait(const struct settings *settings, const char *name)
{
	EACH (trait, settings->traits)
		if (text_same(*trait, name))
			return true;
	return false;
}

/* What a key is set to in a tree, or else its default; "" if it has none. */
static const char *
value_in(const struct value *tree, const struct tuning_row *tuning_row)
{
	const struct value *value = value_find(tree, tuning_row->key);
	const char *dot = strrchr(tuning_row->key, '.');

	if (tuning_row->trait != NULL) {
		for (size_t i = 0; (value = value_get(tree, "traits")) != NULL && i < value->count;
		     i++)
			if (text_same(value->at[i].text, tuning_row->trait))
				return "true";
		return "false";
	}
	/* A storm is on when given as true or with parameters, and off when not given. */
	if (value == NULL && dot != NULL && strcmp(dot, ".enabled") == 0) {
		value = value_find(
			tree,
			label_format("%.*s", (int)(dot - tuning_row->key), tuning_row->key).text);
		if (value == NULL)
			return "false";
	}
	if (value != NULL && value->kind == VALUE_TEXT)
		return value->text;
	return tuning_row->row->fallback != NULL ? tuning_row->row->fallback : "";
}

static void
add_tuning_row(struct planner *planner, const struct setting *row, const char *key,
	       const char *item, bool trait)
{
	struct tuning_row tuning_row = {.row = row, .trait = trait ? item : NULL};

	snprintf(tuning_row.key, sizeof(tuning_row.key), "%s%s%s", key, item != NULL ? "." : "",
		 item != NULL ? item : "");
	tuning_row.value = label_format("%s",
					value_in(&planner->session.document.chosen, &tuning_row));
	tuning_row.changed = strcmp(tuning_row.value.text,
				    value_in(&planner->tuner.opened_with, &tuning_row)) != 0;
	ARRAY_PUSH(planner->tuner.rows, tuning_row);
}

static void
add_tuning_rows(void *context, const char *key, const struct setting *row)
{
	struct planner *planner = context;
	const struct settings *settings = planner->session.document.settings;

	if (row->step == 0)
		return;
	if (row->shape == SHAPE_ONE)
		add_tuning_row(planner, row, key, NULL, false);
	else if (row->shape == SHAPE_NAMED)
		EACH (skill, settings->define.skills)
			add_tuning_row(planner, row, key, skill->entry.name, false);
	else
		EACH (trait, settings->define.traits)
			add_tuning_row(planner, row, key, trait->entry.name, true);
}

void
tune_refresh(struct planner *planner)
{
	struct tuner *tuner = &planner->tuner;

	tuner->rows.count = 0;
	schema_visit(&settings_schema, add_tuning_rows, planner);
	tuner->selected = (size_t)int_clamp((int)tuner->selected, 0, (int)tuner->rows.count - 1);
}

int
cmd_tune(struct call *call)
{
	struct planner *planner = call->planner;
	struct tuner *tuner = &planner->tuner;
	const struct plan *plan = planner_plan(call->planner);
	const bool first = tuner->rows.count == 0;

	watch_stop(planner);
	/* With nothing being previewed, the plan's last leg is. */
	if (planner->map_screen != SCREEN_TRAVEL &&
	    cell_equal(planner->cursor, plan->waypoints.at->cell) && plan_tip(plan) > 0)
		planner_move_cursor(planner, plan->waypoints.at[plan_tip(plan)].cell);
	planner->screen = SCREEN_TUNE;
	tuner->opened_with = call->session->document.chosen;
	tuner->before = (struct totals){0};
	/* Asked again, so that its answer is taken as the cost before. */
	planner->preview.answered.version = 0;
	tune_refresh(planner);
	while (first && tuner->selected + 1 < tuner->rows.count &&
	       tuner->rows.at[tuner->selected].row->shape == SHAPE_ONE)
		tuner->selected++;
	return 0;
}

static struct label
turn_words(const char *const *words, const char *now, int turns)
{
	int count = 1;

	while (words[count] != NULL)
		count++;
	return label_format(
		"%s",
		words[((int_max(0, word_index(words, now)) + turns) % count + count) % count]);
}

static struct label
turn_number(const struct planner *planner, const struct tuning_row *tuning_row, int turns)
{
	const struct setting *row = tuning_row->row;
	const struct georef *georef = planner->viewport.georef;
	const struct vec sides = georef_cell_sides(georef);
	struct quantity now;
	struct error wordy;
	double step = row->step;

	if (quantity_parse(tuning_row->value.text, row->dimension, &now, &wordy) < 0)
		now = (struct quantity){row->dimension == DIMENSION_SPEED
						? planner->network.graph->rules->speed
						: round_down_neatly(fmax(sides.x * georef->width,
									 sides.y * georef->height) /
								    2),
					false};
	/* Lengths suit any map only if their steps follow their size. */
	if (row->dimension == DIMENSION_REACH)
		step = round_down_neatly(now.value / 5);
	now.value = clamp((round(now.value / step) + turns) * step, row->least,
			  row->least < row->most ? row->most : DAY);
	return quantity_label(now, row->dimension);
}

/* What the row would read after some turns. */
static struct label
turned(const struct planner *planner, const struct tuning_row *tuning_row, int turns)
{
	const struct settings *settings = planner->session.document.settings;
	const char *now = tuning_row->value.text;
	double level = -1;

	if (tuning_row->trait != NULL || tuning_row->row->type == SETTING_FLAG)
		return turn_words(flag_words, now, turns);
	if (tuning_row->row->type == SETTING_CHOICE)
		return turn_words(tuning_row->row->words, now, turns);
	if (tuning_row->row->shape == SHAPE_ONE)
		return turn_number(planner, tuning_row, turns);
	if (!number_take(&now, &level))
		level = -1;
	EACH (skill, settings->define.skills)
		if (strcmp(skill->entry.name, strchr(tuning_row->key, '.') + 1) == 0)
			level = fmin(level + turns, (double)skill->levels.count - 1);
	return level < 0 ? label_format("%s", "") : label_format("%.0f", level);
}

static int
set_row(void *context, struct error *err)
{
	struct planner *planner = context;
	const struct tuning_row *tuning_row = &planner->tuner.rows.at[planner->tuner.selected];
	const struct settings *settings = planner->session.document.settings;
	struct arena *arena = &planner->session.arena;
	struct value traits = {.kind = VALUE_LIST};

	if (tuning_row->trait == NULL)
		return planner_set(planner, tuning_row->key,
				   tuning_row->value.text[0] != '\0'
					   ? value_text(arena_text(arena, tuning_row->value.text))
					   : (struct value){0},
				   err);
	EACH (trait, settings->define.traits)
		if (trait->entry.name == tuning_row->trait
			    ? text_same(tuning_row->value.text, "true")
			    : has_trait(settings, trait->entry.name))
			value_add(arena, &traits, NULL, value_text(trait->entry.name));
	return planner_set(planner, "traits", traits, err);
}

void
tune_settle(struct planner *planner)
{
	struct error err;

	if (!planner->tuner.turned)
		return;
	planner->tuner.turned = false;
	if (planner_change(planner, "tuning", set_row, planner, &err) < 0)
		planner_complain(planner, &err);
}

int
tune_act(struct call *call, enum list_action action, int by)
{
	struct planner *planner = call->planner;
	struct tuner *tuner = &planner->tuner;
	struct tuning_row *tuning_row = &tuner->rows.at[tuner->selected];

	if (action == LIST_SELECT) {
		tune_settle(planner);
		tuner->selected = (size_t)int_clamp((int)tuner->selected + by, 0,
						    (int)tuner->rows.count - 1);
		return 0;
	}
	if (action == LIST_APPLY && tuning_row->trait == NULL &&
	    tuning_row->row->type != SETTING_FLAG) {
		prompt_open(&planner->prompt,
			    arena_format(&call->session->arena, "set %s ", tuning_row->key));
		return 0;
	}
	tuning_row->value = action == LIST_RESET
				    ? label_format("%s", value_in(&tuner->opened_with, tuning_row))
				    : turned(planner, tuning_row, action == LIST_APPLY ? 1 : by);
	tuning_row->changed = tuner->turned = true;
	planner_set_alarm(planner, ALARM_TUNE, SETTLE_MS);
	return 0;
}
