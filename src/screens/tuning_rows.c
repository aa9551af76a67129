/* tuning_rows.c - a row for each setting that has a step in the table, and an effect here. */
#include "screens/tuning_rows.h"

#include <stdio.h>

#include "screens/screens.h"

/* In the order shown. A row's name is its key less the first of these that it begins with. */
static const struct {
	const char *start, *group;
} groups[] = {
	{"cost.terms.", "YOUR TERMS"},
	{"cost.", "MODEL"},
	{"map.tiles.", "TILES"},
	{"define.modes.", "THE MODE'S TILES"},
	{"bias.", "WEIGHTS"},
	{"risk.appetite.", "RISK APPETITE"},
	{"risk.", "RISK APPETITE"},
	{"traits.", "TRAITS"},
	{"skills.", "TRAVELLER"},
	{"range.", "TRAVELLER"},
	{"knowledge.", "TRAVELLER"},
	{"travel.", "TRAVELLER"},
	{"roads.", "ROADS"},
	{"journey.", "JOURNEY"},
	{"weather.", "JOURNEY"},
	{"grid.", "GRID"},
	{"view.", "VIEW"},
};

const char *
tuning_row_value_in(const struct tuning_row *tuning_row, const struct value *tree)
{
	const struct value *value = tuning_row->tile != NULL
					    ? value_get(value_find(tree, tuning_row->tiles),
							tuning_row->tile)
					    : value_find(tree, tuning_row->key);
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
	/* A tile may be given as its friction alone. */
	if (value != NULL && value->kind == VALUE_MAP && value->count > 0)
		value = value->at;
	if (value != NULL && value->kind == VALUE_TEXT)
		return value->text;
	return tuning_row->row->fallback != NULL ? tuning_row->row->fallback : "";
}

/* Whether the map has anything for a weight to weigh. */
static bool
has_term(const struct graph *graph, enum weight weight)
{
	const struct raster *raster = &graph_world(graph)->raster;
	const bool hilly = raster->highest > raster->lowest ||
			   !world_is_resident(graph_world(graph));

	switch (weight) {
	case WEIGHT_BASE:
		return graph_rules(graph)->model != MODEL_FRICTION;
	case WEIGHT_HEIGHT:
		return hilly && graph_rules(graph)->model != MODEL_FRICTION &&
		       !rules_float(graph_rules(graph));
	case WEIGHT_SLOPE:
		return (hilly || graph_has_layer(graph, LAYER_SLOPE)) &&
		       !rules_float(graph_rules(graph));
	case WEIGHT_FRICTION:
		return graph_has_layer(graph, LAYER_FRICTION);
	default:
		return graph_has_layer(graph,
				       weight == WEIGHT_WATER ? LAYER_WATER : LAYER_KNOWLEDGE);
	}
}

static bool
bias_applies(const struct graph *graph, const struct bias_settings *bias)
{
	for (int weight = 0; weight < WEIGHT_COUNT; weight++)
		if (has_term(graph, weight) &&
		    (bias->weights[weight].add != 0 ||
		     (bias->weights[weight].mul != 1 && graph_rules(graph)->weights[weight] > 0)))
			return true;
	return has_term(graph, WEIGHT_SLOPE) &&
	       (bias->max_slope.mul != 1 || bias->max_slope.add != 0);
}

static bool
weight_applies(const struct graph *graph, const char *key)
{
	for (int weight = 0; weight < WEIGHT_COUNT; weight++)
		if (text_starts(key, label_format("bias.%s.",
						  term_name(graph_rules(graph)->settings, weight))
					     .text))
			return has_term(graph, weight) &&
			       (text_ends(key, ".add") || graph_rules(graph)->weights[weight] > 0);
	return has_term(graph, WEIGHT_SLOPE);
}

static bool
has_effect(const struct planner *planner, const char *key)
{
	const struct graph *graph = planner->network.graph;
	const bool risky = overlay_applies(OVERLAY_RISK, planner->network),
		   hexes = graph_grid(graph)->shape == GRID_HEX;
	const bool roads = graph_world(graph)->roads.edges.count > 0 &&
			   graph_rules(graph)->mode->roads;
	const bool timed = planner->network.clock != NULL && planner->network.clock->varies;
	const struct {
		const char *start;
		bool applies;
	} cases[] = {
		{"bias.", text_starts(key, "bias.") && weight_applies(graph, key)},
		{"cost.max_slope", has_term(graph, WEIGHT_SLOPE)},
		{"cost.model", graph_rules(graph)->on_foot || !graph_rules(graph)->in_seconds},
		{"risk.", risky},
		{"range.turns", !isinf(graph_rules(graph)->budget.most)},
		{"journey.speed", timed || !graph_rules(graph)->in_tiles},
		{"knowledge.", graph_world(graph)->raster.layers[LAYER_KNOWLEDGE] != NULL},
		{"travel.", planner->screens.at->screen == &travel_screen},
		{"roads.hardest", roads && graph_rules(graph)->on_foot &&
					  graph_rules(graph)->settings->roads.file != NULL},
		{"roads.", roads},
		{"journey.day_night", risky},
		{"journey.max_wait", timed},
		{"journey.depart", timed || !planner->viewport.tiled},
		{"weather.", risky},
		{"grid.neighbours", !hexes && !georef_is_staggered(graph_grid(graph)->georef)},
		{"grid.hex_radius", hexes},
		{"view.corridor", planner->overlay == OVERLAY_CORRIDOR},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (text_starts(key, cases[i].start))
			return cases[i].applies;
	return true;
}

static struct label
implied_value(const struct rules *rules, const char *key)
{
	if (strcmp(key, "cost.model") == 0)
		return label_format("%s", model_names[rules->model]);
	if (strcmp(key, "cost.max_slope") == 0)
		return label_format("%gdeg", rules->max_slope);
	if (strcmp(key, "journey.speed") == 0)
		return label_format("%.3gkm/h", 3.6 * rules->speed);
	if (strcmp(key, "range.budget") == 0 && !isinf(rules->budget.most))
		return quantity_label(
			(struct quantity){rules->budget.most, .in_seconds = rules->budget.of_time},
			DIMENSION_BUDGET);
	if (strcmp(key, "roads.only") == 0)
		return label_format(rules->roads_only ? "true" : "false");
	return strcmp(key, "roads.factor") == 0 ? label_format("%g", rules->road_factor)
						: label_format("none");
}

struct gathering {
	const struct planner *planner;
	tuning_row_array *rows;
	size_t group;
};

/* One that has been set stays, so that it can be put back. */
static void
offer(struct gathering *gathering, struct tuning_row tuning_row, const char *key, const char *item,
      bool applies)
{
	const struct planner *planner = gathering->planner;
	const struct value *chosen = &planner->session.document.chosen;
	size_t group = 0;

	snprintf(tuning_row.key, sizeof(tuning_row.key), "%s%s%s", key, item != NULL ? "." : "",
		 item != NULL ? item : "");
	while (group + 1 < COUNT_OF(groups) && !text_starts(tuning_row.key, groups[group].start))
		group++;
	tuning_row.value = label_format("%s", tuning_row_value_in(&tuning_row, chosen));
	if (tuning_row.trait != NULL ? text_same(tuning_row.value.text, "true")
				     : value_find(chosen, tuning_row.key) != NULL)
		applies = true;
	if (group != gathering->group || !applies)
		return;
	tuning_row.group = groups[group].group;
	tuning_row.name = label_format("%s", tuning_row.key + strlen(groups[group].start));
	if (tuning_row.tile != NULL)
		tuning_row.name = label_format("%s", tuning_row.tile);
	else if (text_ends(tuning_row.name.text, ".enabled") || text_starts(key, "cost.terms"))
		*strrchr(tuning_row.name.text, '.') = '\0';
	if (text_starts(key, "range.") || text_starts(key, "knowledge."))
		tuning_row.name = label_format("%s", key);
	tuning_row.implied = implied_value(planner_rules(planner), tuning_row.key);
	ARRAY_PUSH(*gathering->rows, tuning_row);
}

static void
offer_terms(struct gathering *gathering)
{
	const struct setting *row = schema_find(&settings_schema, "cost.terms.NAME.weight");

	EACH (term, gathering->planner->session.document.settings->cost.terms)
		offer(gathering, (struct tuning_row){.row = row}, "cost.terms",
		      label_format("%s.weight", term->entry.name).text, true);
}

static void
offer_tiles(struct gathering *gathering, const struct setting *row)
{
	const struct rules *rules = planner_rules(gathering->planner);
	struct tuning_row tuning_row = {.row = row, .tiles = "map.tiles"};

	EACH (tile, rules->settings->map.tiles) {
		tuning_row.tile = tile->entry.name;
		if (tile_named(rules->mode->tiles, tile->entry.name) == NULL)
			offer(gathering, tuning_row, tuning_row.tiles, tuning_row.tile, true);
	}
	snprintf(tuning_row.tiles, sizeof(tuning_row.tiles), "define.modes.%s.tiles",
		 rules->mode->entry.name);
	EACH (tile, rules->mode->tiles) {
		tuning_row.tile = tile->entry.name;
		offer(gathering, tuning_row, tuning_row.tiles, tuning_row.tile, true);
	}
}

static void
offer_rows(void *context, const char *key, const struct setting *row)
{
	struct gathering *gathering = context;
	const struct planner *planner = gathering->planner;
	const struct settings *settings = planner->session.document.settings;

	if (row->step == 0)
		return;
	if (row->shape == SHAPE_ONE)
		offer(gathering, (struct tuning_row){.row = row}, key, NULL,
		      has_effect(planner, key));
	else if (row->shape == SHAPE_LIST)
		EACH (trait, settings->define.traits)
			offer(gathering,
			      (struct tuning_row){.row = row, .trait = trait->entry.name}, key,
			      trait->entry.name, bias_applies(planner->network.graph, trait));
	else if (strcmp(key, "skills") == 0)
		EACH (skill, settings->define.skills)
			offer(gathering, (struct tuning_row){.row = row}, key, skill->entry.name,
			      !planner->viewport.tiled);
	else if (strcmp(key, "cost.terms") == 0)
		offer_terms(gathering);
	else if (map_gazetteer(planner->session.map).source->is_plan)
		offer_tiles(gathering, row);
}

void
tuning_rows_gather(tuning_row_array *rows, const struct planner *planner)
{
	struct gathering gathering = {planner, rows, 0};

	rows->count = 0;
	for (; gathering.group < COUNT_OF(groups); gathering.group++)
		schema_visit(&settings_schema, offer_rows, &gathering);
}
