/* Strings, messages and file names. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/quantity.h"
#include "support/support.h"

static void
every_character_is_written_and_read_back(void **state)
{
	struct text text = {0};

	(void)state;
	for (uint32_t character = 1; character <= 0x10ffff; character++) {
		const bool surrogate = character >= 0xd800 && character <= 0xdfff;
		const char *cursor;

		text.count = 0;
		text_add_character(&text, character);
		cursor = text.at;
		require(text_next(&cursor) == (surrogate ? TEXT_MALFORMED : character));
		require(surrogate || *cursor == '\0');
	}
	text_free(&text);
}

static void
nothing_that_could_drive_a_terminal_survives(void **state)
{
	static const char *const cases[][2] = {
		{"Pic d'Aneto 山", "Pic d'Aneto 山"},
		{"a\033[2J\n", "a?[2J?"},
		{"\xc2\x9b.", "??."}, /* a C1 control */
		{"\xc0\xaf.\xe2\x82", "??.??"}, /* too long, and cut short */
		{"\xf4\x90\x80\x80\xff", "?????"},
	};
	char copy[40], lines[] = "a\tb\nc\033";

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		memcpy(copy, cases[i][0], strlen(cases[i][0]) + 1);
		assert_int_equal(text_is_plain(copy), i == 0);
		text_disarm(copy);
		assert_string_equal(copy, cases[i][1]);
	}
	text_disarm_lines(lines);
	assert_string_equal(lines, "a?b\nc?");
	assert_true(text_is_control(0x202e));
	assert_true(text_is_formula(" \t=SUM(A1)"));
	assert_false(text_is_formula(""));
}

static void
padding_counts_columns(void **state)
{
	struct text text = {0};

	(void)state;
	assert_int_equal(text_width("e\u0301山"), 3);
	text_add_padded(&text, "山é", 5);
	text_add_padded(&text, "long\t", 2);
	assert_string_equal(text_string(&text), "山é  long?");
	text_free(&text);
}

static void
lines_and_words_are_cut_as_any_system_writes_them(void **state)
{
	static const char *const lines[] = {"a", "", "b", "c", " go \"old mill\" \"\" \"open "};
	static const char *const words[] = {"go", "old mill", "", "\"open"};
	char text[] = "a\r\n\nb\rc\n go \"old mill\" \"\" \"open ";
	char *rest = text, *line = NULL;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		line = text_take_line(&rest);
		assert_string_equal(line, lines[i]);
	}
	assert_null(text_take_line(&rest));
	for (size_t i = 0; i < COUNT_OF(words); i++)
		assert_string_equal(text_take_word(&line), words[i]);
	assert_null(text_take_word(&line));
}

static void
words_match_in_any_case_and_typos_find_the_nearest(void **state)
{
	static const char *const words[] = {"height", "weights", "water", NULL};
	struct spelling spelling = {.typed = "WIEGHTS"};

	(void)state;
	assert_int_equal(word_index(words, "Water"), 2);
	assert_int_equal(word_index(words, "waters"), -1);
	assert_true(text_ends("MAP.TIF", ".tif"));
	assert_false(text_ends("f", ".tif"));
	assert_true(text_contains("Old Mill", "d m"));
	for (size_t i = 0; words[i] != NULL; i++)
		spelling_consider(&spelling, words[i]);
	assert_string_equal(spelling.nearest, "weights");
}

static void
a_message_keeps_its_kind_and_stays_plain_when_cut_short(void **state)
{
	struct error err;

	(void)state;
	assert_int_equal(error_as(&err, ERROR_CUT_OFF, "walled %s", "off\a"), -1);
	error_prepend(&err, "leg %d", 2);
	error_prepend_origin(&err, (struct origin){"trip.txt", 7});
	assert_string_equal(err.text, "trip.txt:7: leg 2: walled off?");
	require(error_is_no_route(&err));
	for (int i = 0; i < 400; i++)
		error_append(&err, "山");
	assert_true(text_is_plain(err.text));
}

static void
paths_lead_there_and_back(void **state)
{
	static const char *const cases[][3] = {
		{"/a/b", "/a/b/map.tif", "map.tif"},
		{"/a/b", "/a/bc/map.tif", "../bc/map.tif"},
		{"/a/b", "/map.tif", "../../map.tif"},
		{"/", "/a/map.tif", "a/map.tif"},
		{"/a", "/a/~/map.tif", "./~/map.tif"},
		{"/a", "builtin:town.txt", "builtin:town.txt"},
	};
	struct arena arena = {0};
	const char *here = path_folder(&arena, "map.tif");

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(path_relative(&arena, cases[i][0], cases[i][1]), cases[i][2]);
	assert_string_equal(path_folder(&arena, "/map.tif"), "/");
	assert_string_equal(path_resolve(&arena, PATH_BUILT_IN, "town.txt"), "builtin:town.txt");
	assert_string_equal(path_folder(&arena, "~/map.tif"), here);
	require(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0 && symlink("a/b", "link") == 0);
	assert_string_equal(path_relative(&arena, here, path_resolve(&arena, NULL, "link/../map/")),
			    "a/map");
	arena_free(&arena);
}

static void
names_fold_to_the_same_whatever_their_case_and_accents(void **state)
{
	static const char *const names[][2] = {{"Sant Julià de Lòria", "sant julia de loria"},
					       {"Port d'Envalira", "port d envalira"},
					       {"Port d’Envalira ", "port d envalira"},
					       {"Gro\303\237-Glockner", "gross glockner"},
					       {"Cafe\314\201", "cafe"}};
	struct text folded = {0};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		text_fold(names[i][0], &folded);
		assert_string_equal(text_string(&folded), names[i][1]);
	}
	text_free(&folded);
}

static void
text_is_never_cut_inside_a_letter(void **state)
{
	(void)state;
	assert_int_equal(text_fit("Café!", 4), 3);
	assert_int_equal(text_fit("Café!", 5), 5);
	assert_int_equal(text_fit("Cafe\314\201!", 5), 3);
	assert_string_equal(label_format("%037dée", 0).text + 37, "é");
	assert_string_equal(label_format("%038dée", 0).text + 38, "");
	assert_int_equal(text_width("Cafe\314\201 山 ⛺ น้ำ"), 4 + 1 + 2 + 1 + 2 + 1 + 2);
	assert_int_equal(character_in_ascii(U'Ø'), 'O');
	assert_int_equal(character_in_ascii(U'é'), 'e');
	assert_int_equal(character_in_ascii(U'山'), '?');
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_character_is_written_and_read_back),
		cmocka_unit_test(nothing_that_could_drive_a_terminal_survives),
		cmocka_unit_test(padding_counts_columns),
		cmocka_unit_test(lines_and_words_are_cut_as_any_system_writes_them),
		cmocka_unit_test(words_match_in_any_case_and_typos_find_the_nearest),
		cmocka_unit_test(a_message_keeps_its_kind_and_stays_plain_when_cut_short),
		TEST(paths_lead_there_and_back),
		cmocka_unit_test(names_fold_to_the_same_whatever_their_case_and_accents),
		cmocka_unit_test(text_is_never_cut_inside_a_letter),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
