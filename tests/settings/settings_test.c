/* The table of settings: defaults, layers, and what is said about mistakes. */
#include "io/config.h"
#include "io/yaml.h"
#include "search/land.h"

static struct arena arena;

static struct value
checked(const char *yaml)
{
	struct value tree;
	struct error err;

	assert_ok(yaml_parse(&arena, yaml, (struct origin){"test.yaml", 1}, &tree, &err), err);
	assert_ok(schema_check(&arena, &settings_schema, &tree, "/nowhere", &tree, &err), err);
	return tree;
}

static struct settings
layered(const char *under, const char *over)
{
	const struct value layers[] = {checked(under), checked(over)};
	struct value tree = config_built_in(&arena);
	struct settings settings;
	struct error err;

	for (size_t i = 0; i < COUNT_OF(layers); i++)
		tree = settings_merge(&arena, &tree, &layers[i]);
	assert_ok(settings_decode(&arena, &tree, NULL, &settings, &err), err);
	return settings;
}

static void
a_mistake_names_its_line_its_cause_and_the_way_out(void **state)
{
	static const char *const mistakes[][2] = {
		{"cost:\n  wieghts: {base: 1}",
		 ":2: unknown key cost.wieghts; the nearest is cost.weights"},
		{"mode: foot\njourny.speed: 5km/h",
		 ":2: unknown key journy.speed; the nearest is journey.speed"},
		{"zones:\n- blok: true", ":2: unknown key blok; the nearest is block"},
		{"risk: {weight: 1,5}", "write decimals with a point"},
		{"cost: hiking", "cost holds further keys, such as cost.model"},
		{"cost.model: hikng", "\"hikng\" is not one of swiss, hiking"},
		{"\n\nrange.radius: 12", ":3: range.radius: \"12\" is not a length"},
		{"journey.speed: fast", "or write optimal, dynamic"},
		{"risk.appetite.cold: 2", "out of bounds; give from 0 to 1"},
		{"map.generate.seed: -1", "give from 0 to 4294967295"},
		{"journey.slot: 0s", "give from 1s to 6h"},
		{"view.arrow_spacing: 2.5", "not a whole number"},
		{"knowledge.full: maybe", "not true or false"},
		{"start: [1, 2]", "in quotes"},
		{"map.window: [\"1,2\"]", "wants a list of 2, not 1"},
		{"grid.size: 4\ngrid: {size: 8}", ":2: size is already set on line 1"},
		{"links: [{from: \"1,2\"}]", "links.to is missing"},
		{"mode: \"a\\e[2J\"", "control character"},
		{"mode: bicycle", "no mode \"bicycle\"; use one of foot, ship"},
		{"traits: [brave]", "define.traits"},
		{"skills: {navigation: 6}", "give from 0 to 5"},
		{"map: {file: a.txt, generate: true}", "keep one"},
		{"cost.model: pace", "cost.pace"},
		{"cost.pace:\n- {gradient: 1, pace: 1m/s}\n- {gradient: 0, pace: 1m/s}",
		 ":3: cost.pace must run from the lowest"},
		{"zones: [{block: true}]", "exactly one of rectangle"},
		{"zones: [{polygon: [a, b], block: true}]", "three corners"},
		{"zones: [{rectangle: [a, b], channel: cold}]", "a channel with an offset"},
		{"weather.storm: {from: \"09:00\", until: \"09:00\"}", "until is not after from"},
		{"journey.date: 2027-02-30", "is not a date"},
		{"roads.lines: [[a]]", "two points or more"},
		{"just words", "key: value"},
	};
	struct error err;
	struct land land;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
		land_begin(&land, 0);
		land_say(&land, "%s", mistakes[i][0]);
		land_check(&land, land_decode(&land, &err) < 0, "%s", "it was taken");
		assert_contains(err.text, "land.yaml:");
		assert_contains(err.text, mistakes[i][1]);
		land_release(&land);
	}
}

static void
mappings_merge_lists_replace_and_null_restores_the_default(void **state)
{
	const struct settings settings =
		layered("risk: {weight: 3, appetite: {cold: 0.1, heat: 0.2}}\n"
			"traits: [cautious, overconfident]\nplaces: {ford: \"1,2\", hut: \"3,4\"}",
			"Risk.Appetite.COLD: 0.9\nrisk.weight: null\ntraits: water_avoidant\n"
			"places: {ford: null, mill: \"5,6\"}");

	(void)state;
	assert_near(settings.risk.appetite[CHANNEL_COLD], 0.9, 0);
	assert_near(settings.risk.appetite[CHANNEL_HEAT], 0.2, 0);
	assert_near(settings.risk.appetite[CHANNEL_THIRST], 0.5, 0);
	assert_near(settings.risk.weight, 10, 0);
	assert_int_equal(settings.traits.count, 1);
	assert_int_equal(settings.places.count, 2);
	assert_string_equal(settings.places.at[0].entry.name, "hut");
	assert_near(settings.places.at[1].at.at.x, 5, 0);
}

static void
a_later_map_replaces_one_of_another_kind(void **state)
{
	struct settings settings = layered("map.generate.seed: 7", "map.file: valley.tif");

	(void)state;
	assert_false(settings.map.generate.enabled);
	assert_string_equal(settings.map.files.at[0], "/nowhere/valley.tif");
	settings = layered("map: {file: a.txt, layers.friction: cover.tif}",
			   "map: {generate: true, layers.friction.classes: {1: blocked}}");
	assert_int_equal(settings.map.files.count, 0);
	assert_true(settings.map.generate.enabled);
	assert_string_equal(settings.map.layers[LAYER_FRICTION].file, "/nowhere/cover.tif");
	assert_int_equal(settings.map.layers[LAYER_FRICTION].classes.count, 1);
}

static void
a_window_that_ends_before_it_begins_spans_midnight(void **state)
{
	const struct settings settings =
		layered("", "journey.windows:\n- {at: a, from: \"18:00\", until: \"06:00\"}\n"
			    "- {at: b, from: \"+2d 18:00\", until: \"06:00\"}\n"
			    "- {at: c, from: \"11:00\", daily: true}\n- {at: d, from: \"11:00\"}");
	const struct arrival_settings *stops = settings.journey.windows.at;

	(void)state;
	assert_near(stops[0].window.until, 30 * HOUR, 0);
	assert_near(stops[1].window.until, 3 * DAY + 6 * HOUR, 0);
	assert_near(stops[2].window.until, DAY, 0);
	assert_near(stops[3].window.until, INFINITY, 0);
	assert_near(window_opens(stops[0].window, 30 * HOUR), INFINITY, 0);
	assert_near(window_opens(stops[2].window, DAY), DAY + 11 * HOUR, 0);
}

static void
the_changes_between_two_trees_turn_one_into_the_other(void **state)
{
	const struct value old = checked("grid: {size: 4, shape: hex}\nmode: ship\ntraits: [a, b]");
	const struct value new =
		checked("traits: [b, a]\nmode: ship\ngrid: {corners: one, size: 4}");
	const struct value changes = value_changes(&arena, &old, &new);
	const struct value merged = value_merge(&arena, &old, &changes);

	(void)state;
	assert_false(value_equal(&old, &new));
	assert_true(value_equal(&merged, &new));
	assert_null(value_get(&changes, "mode"));
	assert_null(value_find(&changes, "grid.size"));
}

static void
an_integer_with_one_allowed_value_takes_no_other(void **state)
{
	static const struct setting row = {"format", .type = SETTING_INTEGER, .least = 1,
					   .most = 1};
	static const struct schema schema = {&row, 1, .size = sizeof(int)};
	static const char *const texts[] = {"1", "0", "-1e300"};
	struct error err;
	int format;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		const struct value tree = value_nest(&arena, "format", value_text(texts[i]));

		assert_int_equal(
			schema_decode(&arena, &schema, &tree, (struct decoded){0}, &format, &err),
			i == 0 ? 0 : -1);
	}
}

static void
check_row(void *count, const char *key, const struct setting *row)
{
	assert_ptr_equal(schema_find(&settings_schema, key), row);
	assert_non_null(row->help);
	++*(size_t *)count;
}

static void
every_row_can_be_found_and_the_defaults_are_valid_settings(void **state)
{
	const struct settings plain = layered("", "");
	const struct value all = schema_complete(&arena, &settings_schema, &plain.tree);
	struct text yaml = {0};
	struct settings again;
	struct value all_again;
	size_t count = 0;

	(void)state;
	schema_visit(&settings_schema, check_row, &count);
	assert_true(count > settings_schema.count);
	assert_null(schema_find(&settings_schema, "modes"));
	yaml_format(&all, NULL, &yaml);
	again = layered("", text_string(&yaml));
	all_again = schema_complete(&arena, &settings_schema, &again.tree);
	assert_true(value_equal(&all, &all_again));
	assert_false(again.storm.enabled || again.map.generate.enabled);
	text_free(&yaml);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mistake_names_its_line_its_cause_and_the_way_out),
		cmocka_unit_test(mappings_merge_lists_replace_and_null_restores_the_default),
		cmocka_unit_test(a_later_map_replaces_one_of_another_kind),
		cmocka_unit_test(a_window_that_ends_before_it_begins_spans_midnight),
		cmocka_unit_test(the_changes_between_two_trees_turn_one_into_the_other),
		cmocka_unit_test(an_integer_with_one_allowed_value_takes_no_other),
		cmocka_unit_test(every_row_can_be_found_and_the_defaults_are_valid_settings),
	};
	const int failures = cmocka_run_group_tests(tests, NULL, NULL);

	arena_free(&arena);
	return failures;
}
