/* tuning_turns.c - what turning a row of the tuning panel makes of its value. */
#include "screens/tuning_rows.h"

static const char *const flag_words[] = {"false", "true", NULL};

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

/* Past those that need something that the settings or the map lack. */
static struct label
turn_model(const struct planner *planner, const char *now, int turns)
{
	const struct graph *graph = planner->network.graph;
	struct label model = turn_words(model_names, now, turns);

	while ((text_same(model.text, "pace") &&
		graph_rules(graph)->settings->cost.pace.count == 0) ||
	       (text_same(model.text, "friction") && !graph_has_layer(graph, LAYER_FRICTION)))
		model = turn_words(model_names, model.text, turns < 0 ? -1 : 1);
	return model;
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

	if (quantity_parse(tuning_row_shown(tuning_row), row->dimension, &now, &wordy) < 0)
		now = (struct quantity){
			.value = row->dimension == DIMENSION_SPEED
					 ? planner_rules(planner)->speed
					 : round_down_neatly(fmax(sides.x * georef->width,
								  sides.y * georef->height) /
							     2)};
	/* Lengths suit any map only if their steps follow their size. */
	if (row->dimension == DIMENSION_REACH)
		step = round_down_neatly(now.value / 5);
	if (row->dimension == DIMENSION_SPEED && now.value + turns * 1e-3 < 10 / 3.6)
		step = 0.5 / 3.6;
	now.value = clamp((round(now.value / step) + turns) * step, row->least,
			  row->least < row->most ? row->most : DAY);
	return quantity_label(now, row->dimension);
}

/* Beyond the dearest that anyone would tune to, it is blocked. */
static struct label
turn_tile(const struct tuning_row *tuning_row, int turns)
{
	const char *now = tuning_row->value.text;
	const double step = tuning_row->row->step;
	double friction;

	if (!number_take(&now, &friction))
		return turns < 0 ? label_format("10") : tuning_row->value;
	friction = fmax(0, (round(friction / step) + turns) * step);
	return friction > 10 && friction - turns * step <= 10 ? label_format("blocked")
							      : label_format("%g", friction);
}

/* Below its least step there is none. */
static struct label
turn_budget(const struct rules *rules, const struct tuning_row *tuning_row, int turns)
{
	struct quantity now;
	struct error wordy;
	double step;

	if (quantity_parse(tuning_row_shown(tuning_row), DIMENSION_BUDGET, &now, &wordy) < 0)
		return label_format(turns < 0 ? "none" : rules->in_seconds ? "1h" : "10");
	step = now.in_seconds ? 15 * MINUTE : fmax(1, round_down_neatly(now.value / 10));
	now.value = fmin((round(now.value / step) + turns) * step, tuning_row->row->most);
	return now.value > 0 ? quantity_label(now, DIMENSION_BUDGET) : label_format("none");
}

static struct label
turn_skill(const struct settings *settings, const struct tuning_row *tuning_row, int turns)
{
	const char *now = tuning_row->value.text;
	double level;

	if (!number_take(&now, &level))
		level = -1;
	EACH (skill, settings->define.skills)
		if (strcmp(skill->entry.name, strchr(tuning_row->key, '.') + 1) == 0)
			level = fmin(level + turns, (double)skill->levels.count - 1);
	return level < 0 ? label_format("%s", "") : label_format("%.0f", level);
}

struct label
tuning_row_turned(const struct tuning_row *tuning_row, const struct planner *planner, int turns)
{
	const struct setting *row = tuning_row->row;

	if (tuning_row->trait != NULL || row->type == SETTING_FLAG)
		return turn_words(flag_words, tuning_row_shown(tuning_row), turns);
	if (row->words == model_names)
		return turn_model(planner, tuning_row_shown(tuning_row), turns);
	if (row->type == SETTING_CHOICE)
		return turn_words(row->words, tuning_row_shown(tuning_row), turns);
	if (row->dimension == DIMENSION_BUDGET)
		return turn_budget(planner_rules(planner), tuning_row, turns);
	if (tuning_row->tile != NULL)
		return turn_tile(tuning_row, turns);
	return row->shape == SHAPE_ONE
		       ? turn_number(planner, tuning_row, turns)
		       : turn_skill(planner->session.document.settings, tuning_row, turns);
}

/* A slider spans a row's own bounds where those are few steps apart, and else twenty steps. */
double
tuning_row_share(const struct tuning_row *tuning_row)
{
	const struct setting *row = tuning_row->row;
	const double most = row->dimension == DIMENSION_TIME ? DAY
			    : row->least < row->most && row->most - row->least <= 50 * row->step
				    ? row->most
				    : 20 * row->step;
	const double least = fmax(row->least, -most);
	struct quantity now;
	struct error wordy;

	if (row->type == SETTING_CHOICE || row->dimension == DIMENSION_REACH ||
	    row->dimension == DIMENSION_BUDGET ||
	    (row->shape != SHAPE_ONE && tuning_row->tile == NULL) ||
	    quantity_parse(tuning_row_shown(tuning_row), row->dimension, &now, &wordy) < 0)
		return NAN;
	return clamp((now.value - least) / (most - least), 0, 1);
}
