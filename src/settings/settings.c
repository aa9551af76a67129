/* settings.c - what the table cannot say: rules that join several settings. */
#include "settings/settings.h"

#include <string.h>

#include "base/limits.h"

static const char *const map_keys[] = {"map.file", "map.levels", "map.generate"};

static bool
is_set(const struct value *tree, const char *key)
{
	const struct value *value = value_find(tree, key);

	return value != NULL && value->kind != VALUE_NULL;
}

bool
settings_have(const struct settings *settings, const char *key)
{
	return is_set(&settings->tree, key);
}

static bool
is_turned_off(const struct value *generate)
{
	const struct value *flag = generate->kind == VALUE_MAP ? value_get(generate, "enabled")
							       : generate;

	return flag != NULL && flag->kind == VALUE_TEXT && !flag->is_path &&
	       word_index(flag_spellings, flag->text) % 2 == 0;
}

bool
settings_name_a_map(const struct value *tree)
{
	for (size_t i = 0; i < COUNT_OF(map_keys); i++)
		if (is_set(tree, map_keys[i]) && !is_turned_off(value_find(tree, map_keys[i])))
			return true;
	return false;
}

struct value
settings_merge(struct arena *arena, const struct value *under, const struct value *over)
{
	struct value merged = value_merge(arena, under, over);

	for (size_t i = 0; settings_name_a_map(over) && i < COUNT_OF(map_keys); i++) {
		const struct value null = {.origin = value_get(over, "map")->origin};
		const struct value removal = value_nest(arena, map_keys[i], null);

		if (!is_set(over, map_keys[i]))
			merged = value_merge(arena, &merged, &removal);
	}
	return merged;
}

bool
settings_differ(const struct settings *a, const struct settings *b, const char *key)
{
	return !value_equal(value_find(&a->tree, key), value_find(&b->tree, key));
}

bool
settings_extend(const struct settings *earlier, const struct settings *later, const char *key)
{
	return value_extends(value_find(&later->tree, key), value_find(&earlier->tree, key));
}

static struct origin
origin_of(const struct settings *settings, const char *key)
{
	const struct value *value = value_find(&settings->tree, key);

	return value != NULL ? value->origin : (struct origin){0};
}

/* records is an array of structs that each start with a struct entry. */
static const void *
find_named(const void *records, size_t count, size_t size, const char *what, const char *name,
	   struct error *err)
{
	struct text known = {0};

	for (size_t i = 0; i < count; i++) {
		const struct entry *entry = (const void *)((const char *)records + i * size);

		if (text_same(entry->name, name)) {
			text_free(&known);
			return entry;
		}
		text_add_item(&known, entry->name);
	}
	error_write(err, ERROR_INPUT,
		    "there is no %s \"%.*s\"; use one of %s, or add it under define.%ss", what,
		    CLIPPED(name, 60), text_string(&known), what);
	text_free(&known);
	return NULL;
}

#define FIND_NAMED(list, what, name, err) \
	find_named((list).at, (list).count, sizeof(*(list).at), what, name, err)

const struct mode_settings *
settings_mode(const struct settings *settings, const char *name, struct error *err)
{
	return FIND_NAMED(settings->define.modes, "mode", name, err);
}

const struct tile_settings *
tile_named(tile_list tiles, const char *name)
{
	EACH (tile, tiles)
		if (strcmp(tile->entry.name, name) == 0)
			return tile;
	return NULL;
}

bool
settings_name_tile(const struct settings *settings, const char *name)
{
	EACH (mode, settings->define.modes)
		if (tile_named(mode->tiles, name) != NULL)
			return true;
	return tile_named(settings->map.tiles, name) != NULL;
}

const struct value *
settings_term_tree(const struct settings *settings, size_t index)
{
	return value_get(value_find(&settings->tree, "cost.terms"),
			 settings->cost.terms.at[index].entry.name);
}

const struct class_settings *
osm_class(const struct osm_settings *osm, const char *name)
{
	EACH (known, osm->classes)
		if (text_same(known->entry.name, name))
			return known;
	return NULL;
}

const struct bias_settings *
settings_trait(const struct settings *settings, const char *name, struct error *err)
{
	return FIND_NAMED(settings->define.traits, "trait", name, err);
}

const struct skill_level *
settings_skill(const struct settings *settings, const struct skill_settings *skill,
	       struct error *err)
{
	const struct skill_definition *definition = FIND_NAMED(settings->define.skills, "skill",
							       skill->entry.name, err);

	if (definition == NULL)
		return NULL;
	if ((size_t)skill->level < definition->levels.count)
		return &definition->levels.at[skill->level];
	error_write(err, ERROR_INPUT, "%s has no level %d; give from 0 to %d", skill->entry.name,
		    skill->level, (int)definition->levels.count - 1);
	return NULL;
}

static int
check_names(const struct settings *settings, struct error *err)
{
	if (settings_mode(settings, settings->mode, err) == NULL)
		return error_locate(err, origin_of(settings, "mode"));
	EACH (trait, settings->traits)
		if (settings_trait(settings, *trait, err) == NULL)
			return error_locate(err, origin_of(settings, "traits"));
	EACH (mode, settings->define.modes)
		EACH (trait, mode->traits)
			if (settings_trait(settings, *trait, err) == NULL)
				return error_locate(err, mode->entry.origin);
	EACH (skill, settings->skills)
		if (settings_skill(settings, skill, err) == NULL)
			return error_locate(err, skill->entry.origin);
	EACH (link, settings->links)
		EACH (mode, link->modes)
			if (settings_mode(settings, *mode, err) == NULL)
				return error_locate(err, link->entry.origin);
	EACH (unit, settings->units)
		if (unit->mode != NULL && settings_mode(settings, unit->mode, err) == NULL)
			return error_locate(err, unit->entry.origin);
	return 0;
}

static int
check_map(struct settings *settings, struct error *err)
{
	struct map_settings *map = &settings->map;

	map->generate.enabled &= map->generate.entry.given;
	if ((map->files.count > 0) + (map->levels.count > 0) + map->generate.enabled > 1)
		return error_at(err, origin_of(settings, "map"),
				"map.file, map.levels and map.generate each name a map; keep one");
	if (map->levels.count > LIMIT_LEVELS)
		return error_at(err, origin_of(settings, "map.levels"), "the limit is %d levels",
				LIMIT_LEVELS);
	EACH (line, settings->roads.lines)
		if (line->points.count < 2)
			return error_at(err, line->entry.origin,
					"a road needs two points or more, as in lines: [[\"0,5\", "
					"\"99,5\"]]");
	return 0;
}

static int
check_tags(const struct settings *settings, const char *key, word_list tags, struct error *err)
{
	EACH (tag, tags)
		if (strchr(*tag, '=') == NULL)
			return error_at(err, origin_of(settings, key),
					"\"%.*s\" is not a tag; write key=value, or key=*",
					CLIPPED(*tag, 60));
	return 0;
}

static int
check_osm(const struct settings *settings, struct error *err)
{
	const struct osm_settings *osm = &settings->define.osm;
	const word_list lists[] = {osm->other_ways, osm->routes,  osm->one_way,
				   osm->sidewalks,  osm->fords,	  osm->water,
				   osm->rivers,	    osm->streams, osm->walls};
	const tag_group_list groups[] = {osm->grades, osm->cover, osm->places};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		if (check_tags(settings, "define.osm", lists[i], err) < 0)
			return -1;
	for (size_t i = 0; i < COUNT_OF(groups); i++) {
		if (groups[i].count > LIMIT_TAG_GROUPS)
			return error_at(err, origin_of(settings, "define.osm"),
					"the limit is %d kinds of cover, of grade or of place",
					LIMIT_TAG_GROUPS);
		EACH (group, groups[i])
			if (check_tags(settings, "define.osm", group->tags, err) < 0)
				return -1;
	}
	EACH (mode, settings->define.modes)
		if (check_tags(settings, "define.modes", mode->closed_by, err) < 0)
			return -1;
	return 0;
}

static int
check_layer(const struct layer_settings *layer, struct error *err)
{
	EACH (class, layer->classes) {
		const char *rest = class->entry.name;
		double number;

		if (!text_same(rest, "other") && !(number_take(&rest, &number) && *rest == '\0'))
			return error_at(err, class->entry.origin,
					"the class \"%.*s\" is neither a number nor other; "
					"list each number by itself",
					CLIPPED(class->entry.name, 40));
	}
	return 0;
}

static int
check_term(const struct term_settings *term, struct error *err)
{
	if ((term->formula != NULL) == (term->seen_from.count > 0))
		return error_at(err, term->entry.origin,
				"the term %.*s needs either a formula or seen_from",
				CLIPPED(term->entry.name, 60));
	if (term->layers.count > (term->formula != NULL ? LIMIT_TERM_LAYERS : 0))
		return error_at(err, term->entry.origin,
				"only a formula takes layers, and up to %d; remove some",
				LIMIT_TERM_LAYERS);
	EACH (layer, term->layers)
		if (check_layer(layer, err) < 0)
			return -1;
	return 0;
}

static int
check_layers(const struct settings *settings, struct error *err)
{
	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++)
		if (check_layer(&settings->map.layers[layer], err) < 0)
			return -1;
	if (settings->cost.terms.count > LIMIT_TERMS)
		return error_at(err, origin_of(settings, "cost.terms"),
				"the limit is %d terms; add two formulas into one", LIMIT_TERMS);
	EACH (term, settings->cost.terms)
		if (check_term(term, err) < 0)
			return -1;
	return 0;
}

static int
check_pace(struct settings *settings, struct error *err)
{
	const struct pace_settings *rows = settings->cost.pace.at;
	const size_t count = settings->cost.pace.count;

	if (settings->cost.model == MODEL_UNSET && count > 0)
		settings->cost.model = MODEL_PACE;
	if (settings->cost.model == MODEL_PACE && (count < 2 || count > LIMIT_PACE_ROWS))
		return error_at(err, origin_of(settings, "cost"),
				"the pace model needs from 2 to %d rows in cost.pace, such as "
				"{gradient: 10%%, pace: 20min/km}",
				LIMIT_PACE_ROWS);
	for (size_t i = 1; i < count; i++)
		if (rows[i].gradient < rows[i - 1].gradient + 1e-6)
			return error_at(err, rows[i].entry.origin,
					"cost.pace must run from the lowest gradient to the "
					"highest; move this row");
	return 0;
}

/* Leaves from below until, or both NaN for a window that is always open. */
static int
tidy_window(struct time_window *window, struct origin origin, struct error *err)
{
	if (isnan(window->from) && isnan(window->until))
		return 0;
	if (isnan(window->from))
		window->from = 0;
	if (isnan(window->until))
		window->until = window->daily ? DAY : INFINITY;
	if (window->until < window->from && window->until < DAY)
		window->until += DAY * ceil((window->from - window->until) / DAY);
	if (window->until <= window->from)
		return error_at(err, origin,
				"until is not after from; for a later day write a time such as "
				"\"+1d 06:00\"");
	return 0;
}

static int
check_zone(struct zone_settings *zone, struct error *err)
{
	const int shapes = (zone->rectangle.count > 0) + (zone->polygon.count > 0) +
			   zone->circle.entry.given + (zone->file != NULL);
	const bool risky = zone->channel != CHANNEL_NONE;

	if (shapes != 1)
		return error_at(err, zone->entry.origin,
				"a zone needs exactly one of rectangle, circle, polygon and file");
	if (zone->polygon.count == 1 || zone->polygon.count == 2)
		return error_at(err, zone->entry.origin, "a polygon needs three corners or more");
	if (risky == isnan(zone->offset) || risky == zone->block)
		return error_at(err, zone->entry.origin,
				"a zone needs either a channel with an offset, or block: true");
	return tidy_window(&zone->window, zone->entry.origin, err);
}

static int
check_times(struct settings *settings, struct error *err)
{
	/* Items that are shared with earlier settings are tidy already. */
	struct zone_settings *zones = (struct zone_settings *)settings->zones.at;
	struct arrival_settings *arrivals = (struct arrival_settings *)settings->journey.windows.at;
	double midnight;

	for (size_t i = 0; i < settings->zones.count; i++)
		if (check_zone(&zones[i], err) < 0)
			return -1;
	for (size_t i = 0; i < settings->journey.windows.count; i++)
		if (tidy_window(&arrivals[i].window, arrivals[i].entry.origin, err) < 0)
			return -1;
	EACH (given, settings->journey.stays)
		if (isnan(given->stay.length) == isnan(given->stay.until))
			return error_at(err, given->entry.origin,
					"a stay needs either for, such as 30min, or until, such as "
					"\"+1d 08:00\"");
	if (settings->journey.date != NULL &&
	    date_parse(settings->journey.date, &midnight, err) < 0)
		return error_locate(err, origin_of(settings, "journey.date"));
	if (tidy_window(&settings->storm.window, settings->storm.entry.origin, err) < 0)
		return -1;
	return tidy_window(&settings->cyclone.window, settings->cyclone.entry.origin, err);
}

int
settings_decode(struct arena *arena, const struct value *tree, const struct settings *earlier,
		struct settings *settings, struct error *err)
{
	const struct decoded known = {earlier != NULL ? &earlier->tree : NULL, earlier};

	if (schema_decode(arena, &settings_schema, tree, known, settings, err) < 0)
		return -1;
	settings->tree = *tree;
	if (check_names(settings, err) < 0 || check_map(settings, err) < 0 ||
	    check_osm(settings, err) < 0 || check_layers(settings, err) < 0 ||
	    check_pace(settings, err) < 0)
		return -1;
	return check_times(settings, err);
}
