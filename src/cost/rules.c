#include "cost/rules.h"

#include <string.h>

/* Kilometres between hexes of the standard size, over which risk.weight is charged. */
#define RISK_KILOMETRES 4.157
#define USUAL_SPEED (5 / 3.6)
#define FASTEST_WALK (10 / 3.6)
/* Tobler's figure for the speed off paths, and so what a path is worth. */
#define OFF_PATH_SPEED 0.6

static const struct {
	const char *unit;
	enum formula_shape shape;
	double height, slope, water, max_slope;
} models[] = {
	[MODEL_SWISS] = {"s", FORMULA_SWISS, 1, 0, 10, 45},
	[MODEL_HIKING] = {"s", FORMULA_HIKING, 1, 0, 10, 45},
	[MODEL_TOBLER] = {"s", FORMULA_TOBLER, 1, 0, 10, 45},
	[MODEL_PACE] = {"s", FORMULA_PACE, 1, 0, 10, 45},
	[MODEL_TIME] = {"s", FORMULA_LINEAR, 0, 0, 10, 45},
	[MODEL_TERRAIN] = {"effort", FORMULA_LINEAR, 3, 1.8, 10, 90},
	[MODEL_FRICTION] = {"cost", FORMULA_FRICTION, 0, 0, 10, 90},
	[MODEL_DISTANCE] = {"m", FORMULA_LINEAR, 0, 0, 10, 90},
	[MODEL_RISK] = {"cost", FORMULA_LINEAR, 0, 0, 0, 90},
};

const char *
model_unit(enum model model)
{
	return models[model].unit;
}

static double
first_given(double user, double map, double model)
{
	if (!isnan(user))
		return user;
	return isnan(map) ? model : map;
}

static double
biased(double value, struct bias bias)
{
	return clamp(value * bias.mul + bias.add, 0, 1e12);
}

static void
apply_bias(struct rules *rules, const struct bias_settings *bias)
{
	for (int i = 0; i < WEIGHT_COUNT; i++)
		rules->weights[i] = biased(rules->weights[i], bias->weights[i]);
	rules->max_slope = fmin(90, biased(rules->max_slope, bias->max_slope));
}

static bool
lists(word_list words, const char *word)
{
	EACH (listed, words)
		if (text_same(*listed, word))
			return true;
	return false;
}

static void
choose_weights(struct rules *rules, const struct source *source, bool own_mode)
{
	const struct settings *settings = rules->settings;
	const double defaults[WEIGHT_COUNT] = {
		[WEIGHT_BASE] = 1,
		[WEIGHT_HEIGHT] = models[rules->model].height,
		[WEIGHT_FRICTION] = 1,
		[WEIGHT_SLOPE] = models[rules->model].slope,
		[WEIGHT_WATER] = models[rules->model].water,
		[WEIGHT_UNKNOWN] = 2,
	};
	/* A map's own weights were chosen for its own model. */
	const bool own = rules->model == source->model;
	struct error checked_already;

	for (int i = 0; i < WEIGHT_COUNT; i++)
		rules->weights[i] = first_given(settings->cost.weights[i],
						own ? source->weights[i] : NAN, defaults[i]);
	rules->max_slope = first_given(
		settings->cost.max_slope, rules->mode->max_slope,
		first_given(NAN, own ? source->max_slope : NAN, models[rules->model].max_slope));
	/* A limit set for the traveller does not take a unit beyond its own. */
	if (!own_mode)
		rules->max_slope = fmin(rules->max_slope, rules->mode->max_slope);
	EACH (skill, settings->skills) {
		const struct skill_level *level = settings_skill(settings, skill, &checked_already);

		apply_bias(rules, &level->bias);
		rules->plans = int_min(rules->plans, level->plans);
		rules->precision = fmax(rules->precision, level->precision);
	}
	EACH (trait, settings->traits)
		apply_bias(rules, settings_trait(settings, *trait, &checked_already));
	EACH (trait, rules->mode->traits)
		if (!lists(settings->traits, *trait))
			apply_bias(rules, settings_trait(settings, *trait, &checked_already));
	apply_bias(rules, &settings->bias);
	if (settings->knowledge.full)
		rules->weights[WEIGHT_UNKNOWN] = 0;
}

static void
fill_table(struct rules *rules)
{
	struct pace_table *table = &rules->table;

	rules->formula.least_rate = INFINITY;
	EACH (row, rules->settings->cost.pace) {
		const int i = table->count++;

		table->gradient[i] = (float)row->gradient;
		table->pace[i] = (float)(1 / row->speed);
		if (i > 0)
			table->change[i - 1] = (float)((1 / row->speed - 1 / row[-1].speed) /
						       (row->gradient - row[-1].gradient));
		rules->formula.least_rate = fminf(rules->formula.least_rate, table->pace[i]);
	}
	rules->formula.table = table;
	rules->formula.flat_rate = table_pace(table, lanes_of(0))[0];
}

static void
choose_formula(struct rules *rules, const struct world *world)
{
	struct formula *formula = &rules->formula;

	*formula = (struct formula){
		.shape = models[rules->model].shape,
		.base = (float)rules->weights[WEIGHT_BASE],
		.height = (float)rules->weights[WEIGHT_HEIGHT],
		.friction = (float)rules->weights[WEIGHT_FRICTION],
	};
	switch (rules->model) {
	case MODEL_SWISS:
		formula->flat_rate = swiss_pace(lanes_of(0))[0];
		formula->least_rate = SWISS_BEST;
		break;
	case MODEL_HIKING:
		formula->flat_rate = HIKING_FLAT;
		formula->least_rate = HIKING_FLAT + HIKING_STEEP * HIKING_DESCENT;
		break;
	case MODEL_TOBLER:
		formula->flat_rate = tobler_pace(lanes_of(0))[0];
		formula->least_rate = TOBLER_BEST;
		break;
	case MODEL_PACE:
		fill_table(rules);
		break;
	case MODEL_TERRAIN:
		formula->least_rate = formula->flat_rate =
			(float)(1 / georef_cell_size(world->georef));
		formula->climb_rate = (float)(formula->flat_rate / world->relief);
		break;
	case MODEL_TIME: /* at a metre a second, until a profile's slowdown scales it */
	case MODEL_DISTANCE:
	case MODEL_RISK:
		formula->climb = rules->model == MODEL_RISK ? 1e-3F : 1;
		formula->least_rate = formula->flat_rate = formula->climb;
		break;
	case MODEL_FRICTION:
	case MODEL_UNSET:
		break;
	}
}

static void
choose_speed(struct rules *rules, bool own_mode)
{
	const struct amount speed = rules->settings->journey.speed;

	rules->speed = first_given(NAN, rules->mode->speed,
				   rules->walks ? 1.0 / rules->formula.flat_rate : USUAL_SPEED);
	if (!own_mode)
		return;
	if (speed.word != AMOUNT_NUMBER && !rules->in_seconds)
		rules->pacing = speed.word == WORD_OPTIMAL ? PACING_OPTIMAL : PACING_DYNAMIC;
	rules->speed_chosen = !isnan(speed.quantity.value) || rules->model == MODEL_RISK ||
			      rules->pacing != PACING_FIXED;
	if (rules->speed_chosen)
		rules->speed = first_given(NAN, speed.quantity.value, 15 / 3.6);
}

static void
choose_surfaces(struct rules *rules)
{
	const struct mode_settings *mode = rules->mode;

	EACH (kind, mode->surfaces) {
		rules->enters[SURFACE_GROUND] |= *kind == TERRAIN_GROUND;
		rules->enters[SURFACE_WALL] |= *kind == TERRAIN_WALL;
		for (int surface = SURFACE_WATER; surface < SURFACE_COUNT; surface++)
			rules->enters[surface] |= *kind == TERRAIN_WATER;
	}
	rules->stopped_by = (rules->enters[SURFACE_WATER] ? 0 : 1U << OBSTACLE_WATER) |
			    (rules->enters[SURFACE_WALL] ? 0 : 1U << OBSTACLE_WALL);
	rules->on_foot = mode->walks != ANSWER_UNSET
				 ? mode->walks == ANSWER_YES
				 : rules->enters[SURFACE_GROUND] && !(mode->speed > FASTEST_WALK);
}

static void
choose_tiles(struct rules *rules, const struct source *source)
{
	EACH (kind, source->tile_kinds) {
		const struct tile_settings *entry = tile_kind_entry(kind, rules->mode);
		const enum surface surface = entry != NULL ? tile_entry_surface(entry)
							   : SURFACE_VOID;

		if (entry == NULL)
			continue;
		rules->tiles[kind - source->tile_kinds.at + 1] = (struct tile_rule){
			true,
			surface == SURFACE_GROUND ||
				(surface == SURFACE_WATER && rules->enters[surface]),
			surface == SURFACE_WALL,
			(uint8_t)kind->surface,
			kind->friction,
			tile_entry_friction(entry)};
		rules->has_tiles = true;
	}
}

/* No mode that does not walk is timed as a walker. */
static void
choose_model(struct rules *rules, const struct source *source)
{
	rules->model = rules->settings->cost.model != MODEL_UNSET ? rules->settings->cost.model
								  : source->model;
	if (models[rules->model].shape >= FORMULA_HIKING && !rules->on_foot)
		rules->model = MODEL_TIME;
	rules->walks = models[rules->model].shape >= FORMULA_HIKING;
	rules->in_seconds = rules->walks || rules->model == MODEL_TIME;
}

static void
choose_roads(struct rules *rules, bool own_mode)
{
	const struct settings *settings = rules->settings;
	const struct mode_settings *mode = rules->mode;
	const bool mapped = settings->roads.file != NULL;
	const double off_path =
		first_given(NAN, settings->cost.off_path,
			    rules->model == MODEL_SWISS && mapped ? 1 / OFF_PATH_SPEED : 1);
	struct error removed;
	const struct mode_settings *like =
		settings_mode(settings, rules->on_foot ? "foot" : "vehicle", &removed);

	like = like != NULL ? like : mode;
	/* A mode that names only its exceptions takes all else. */
	rules->classes = mode->classes.at != NULL || mode->except.count > 0 ? mode->classes
									    : like->classes;
	rules->access = mode->access.at != NULL ? mode->access : like->access;
	rules->closed_by = mode->closed_by.at != NULL ? mode->closed_by : like->closed_by;
	rules->roads_only = mode->roads && (settings->roads.only ||
					    (mode->keep && mapped &&
					     !(own_mode && settings_have(settings, "roads.only"))));
	rules->road_factor =
		(float)first_given(NAN, settings->roads.factor,
				   off_path > 1 || rules->model == MODEL_TIME ? 1 : OFF_PATH_SPEED);
	rules->open = (struct profile){(float)rules->speed, INFINITY,
				       mode->roads ? (float)off_path : 1, 1};
}

double
rules_range(const struct settings *settings, const struct georef *georef)
{
	double range = quantity_metres(settings->range.radius.quantity, georef_cell_size(georef));
	struct error checked_already;

	EACH (skill, settings->skills)
		range *= settings_skill(settings, skill, &checked_already)->range;
	return settings->range.radius.word == AMOUNT_NUMBER ? range : INFINITY;
}

void
rules_keep(struct rules *rules, const struct settings *settings, const struct georef *georef)
{
	const struct amount budget = settings_have(settings, "range.budget")
					     ? settings->range.budget
					     : rules->mode->budget;

	rules->settings = settings;
	rules->range = rules_range(settings, georef);
	rules->budget = (struct budget){first_given(NAN, budget.quantity.value, INFINITY),
					budget.quantity.in_seconds, settings->range.turns};
}

int
rules_init(struct rules *rules, const struct settings *settings, const struct world *world,
	   const char *mode, struct error *err)
{
	bool own_mode;

	*rules = (struct rules){
		.settings = settings,
		.mode = settings_mode(settings, mode != NULL ? mode : settings->mode, err),
		.corners = georef_is_staggered(world->georef) ? CORNERS_ALWAYS
							      : settings->grid.corners,
		.in_tiles = world->source->in_tiles,
		.plans = LIMIT_PLANS,
	};
	if (rules->mode == NULL)
		return -1;
	if (rules->mode->size > 1 && georef_is_staggered(world->georef))
		return error_at(
			err, rules->mode->entry.origin,
			"%s is a square of cells, which hexes have no room for; remove its size",
			rules->mode->entry.name);
	rules_keep(rules, settings, world->georef);
	own_mode = text_same(rules->mode->entry.name, settings->mode);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		rules->sensitivity[i] = (float)(settings->risk.weight / RISK_KILOMETRES *
						(1 - settings->risk.appetite[i]));
	choose_surfaces(rules);
	choose_tiles(rules, world->source);
	choose_model(rules, world->source);
	choose_weights(rules, world->source, own_mode);
	choose_formula(rules, world);
	choose_speed(rules, own_mode);
	choose_roads(rules, own_mode);
	return 0;
}

void
rules_for_time(struct rules *quickest, const struct rules *rules)
{
	*quickest = *rules;
	memset(quickest->weights, 0, sizeof(quickest->weights));
	memset(quickest->sensitivity, 0, sizeof(quickest->sensitivity));
	quickest->road_factor = 1;
	quickest->for_time = true;
	quickest->formula.base = 1;
	quickest->formula.height = rules->walks;
	quickest->formula.friction = 1;
	if (rules->in_seconds)
		return;
	if (rules->pacing != PACING_FIXED)
		quickest->open.speed = (float)(quickest->speed = speed_choice(SPEED_CHOICES - 1));
	quickest->pacing = PACING_FIXED;
	quickest->formula = (struct formula){
		.shape = FORMULA_LINEAR, .base = 1, .flat_rate = 1, .least_rate = 1};
}
