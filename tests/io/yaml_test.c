/* What libyaml leaves to its caller. */
#include "io/yaml.h"
#include "support/drive.h"

/* A document read and written again, or why it was refused. */
static const char *
rewritten(const char *yaml)
{
	struct arena arena = {0};
	struct text text = {0};
	struct value tree;
	struct error err;
	const char *result;

	if (yaml_parse(&arena, yaml, (struct origin){"f", 1}, &tree, &err) == 0)
		yaml_format(&tree, NULL, &text);
	else
		text_add(&text, "%s", err.text);
	result = formatted("%s", text_trim(text.at));
	text_free(&text);
	arena_free(&arena);
	return result;
}

static void
aliases_and_merges_are_applied(void **state)
{
	(void)state;
	assert_string_equal(rewritten("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}"),
			    "a: {p: 1, q: 2}\nb: {q: 3, p: 1}");
	assert_string_equal(rewritten("<<: [{p: 1}, {p: 2, q: 2}]"), "{p: 1, q: 2}");
	assert_string_equal(rewritten("'<<': 1"), "{\"<<\": 1}");
}

static void
empty_documents_are_nothing(void **state)
{
	(void)state;
	assert_string_equal(rewritten(""), "{}");
	assert_string_equal(rewritten("---\na: 1\n---\n# more to come\n"), "{a: 1}");
}

static void
faults_are_given_their_line(void **state)
{
	static const char *const cases[][2] = {
		{"a: 1\nb: 2\na: 3", "f:3: a is already set on line 1"},
		{"a: 1\n---\nb: 2", "f:3: a second document"},
		{"a: 1\nb: &x [*x]", "f:2: *x is used before"},
		{"a: 1\nb: \"x\\0y\"", "f:2: a value holds a NUL"},
		{"a: 1\nb: 2\nc: \x01", "f:3: this is not valid YAML"},
		{"a:\n\tb: 2", "f:2: this is not valid YAML"},
		{"a:\xc2\xa0x\nb: 2", "no-break spaces"},
		{"[a]: 1", "f:1: a key must be"},
		{"<<: 1", "f:1: << wants"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_contains(rewritten(cases[i][0]), cases[i][1]);
}

static void
values_are_typed_by_their_setting(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 3, 1);
	write_text("s.yaml", "map: {file: m.txt, cell_size: 010m}\nplaces: {no: '0,0', 007: "
			     "'2,0'}\njourney: {depart: 8:00}");
	assert_near(cost_of("-c s.yaml no 007"), 20, 1e-6);
	assert_contains(output_of("config -c s.yaml"), "{\"no\": \"0,0\", \"007\": \"2,0\"}");
	assert_refused(fellway("config -s journey.depart=480"), 2, "is not a time");
	assert_refused(fellway("config -s risk.weight=.inf"), 2, "is not a number");
	assert_refused(fellway("config -s risk.weight=1x"), 2, "is not a number");
}

static void
a_hash_that_swallows_a_value_is_noticed(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 3, 1);
	write_text("s.yaml", "map:\n  levels:\n    - m.txt\n    - #..#\n");
	assert_refused(fellway("info -c s.yaml"), 2, "s.yaml:4");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(aliases_and_merges_are_applied),
		TEST(empty_documents_are_nothing),
		TEST(faults_are_given_their_line),
		TEST(values_are_typed_by_their_setting),
		TEST(a_hash_that_swallows_a_value_is_noticed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
