/* Text maps, batches and scripts, as editors and spreadsheets save them. */
#include <stdlib.h>
#include <sys/stat.h>

#include "support/drive.h"
#include "vectors/query_line.h"

enum form {
	FORM_PLAIN,
	FORM_MARKED,
	FORM_CRLF,
	FORM_CR,
	FORM_PADDED,
	FORM_UTF16_LITTLE,
	FORM_UTF16_BIG,
	FORM_COUNT
};

static void
write_form(const char *path, const char *ascii, enum form form)
{
	static const struct {
		const char *start, *line_end;
	} forms[FORM_COUNT] = {{"", "\n"},	  {"\xef\xbb\xbf", "\n"}, {"", "\r\n"},
			       {"", "\r"},	  {"\n", "  \n\n"},	  {"\xff\xfe", "\r\n"},
			       {"\xfe\xff", "\n"}};
	struct text text = {0};

	text_add(&text, "%s", forms[form].start);
	for (; *ascii != '\0'; ascii++) {
		const char *bytes = *ascii == '\n' ? forms[form].line_end : formatted("%c", *ascii);

		for (; *bytes != '\0'; bytes++) {
			text_add_bytes(&text, "", form == FORM_UTF16_BIG);
			text_add_bytes(&text, bytes, 1);
			text_add_bytes(&text, "", form == FORM_UTF16_LITTLE);
		}
	}
	write_bytes(path, text.at, text.count);
	text_free(&text);
}

static void
every_form_of_a_file_gives_the_same_result(void **state)
{
	(void)state;
	for (enum form form = 0; form < FORM_COUNT; form++) {
		write_form("m.txt", ".#.\n...", form);
		write_form("m.MAP", "type octile\nheight 2\nwidth 3\nmap\nGT.\n.S.\n", form);
		write_form("s.yaml",
			   "map:\n  file: m.txt\n  cell_size: 2m\ncost:\n  model: Distance\n",
			   form);
		write_form("batch", "# two\n0,0 2,0\n0,1 2,1", form);
		write_form("script", "origin 0,0\nWAYPOINT 2,0 end\nwrite p.yaml\nprint plan",
			   form);
		assert_near(cost_of("-m m.MAP 0,0 2,0"), 4, 1e-6);
		assert_near(
			number_at(parse_json_lines(output_of("batch -c s.yaml batch")), "1.cost"),
			4, 1e-6);
		assert_near(number_at(parse_json(output_of("run -c s.yaml script")), "cost"), 8,
			    1e-6);
		write_form("p.yaml", read_text("p.yaml"), form);
		assert_string_equal(
			text_at(run_script("-p p.yaml", "print plan"), "0.waypoints.1.name"),
			"end");
	}
}

static void
what_is_not_text_is_refused_by_line(void **state)
{
	(void)state;
	write_text("m.txt", "...\n.\xe9.\n");
	assert_refused(fellway("info m.txt"), 2, "m.txt:2: this is not UTF-8");
	write_bytes("m.txt", ".\0.\0", 4);
	assert_refused(fellway("info m.txt"), 2, "m.txt:1: this is not UTF-8");
	write_bytes("m.txt", "\xff\xfe.\0.", 5);
	assert_refused(fellway("info m.txt"), 2, "UTF-16 is damaged");
	require(mkdir("folder.txt", 0700) == 0);
	assert_refused(fellway("info folder.txt"), 2, "folder.txt");
}

static void
a_faulty_map_is_refused_with_the_place(void **state)
{
	static const char *const cases[][3] = {
		{"m.txt", "\n\n", "is empty"},
		{"m.txt", "...\n\n.é.\n", "m.txt:3: \"é\" in column 1"},
		{"m.txt", ".\x1b[2J\n", "\"?\" in column 1"},
		{"m.map", "...\n...\n", "does not begin as a Moving AI map"},
		{"m.map", "type octile\nheight 2\nwidth 2\nmap\n..\n",
		 "has 1 rows, but its header says 2"},
		{"m.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "m.map:6"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_text(cases[i][0], cases[i][1]);
		assert_refused(fellway("info %s", cases[i][0]), 2, cases[i][2]);
	}
}

static void
tiles_roads_and_stairs_mean_what_they_say(void **state)
{
	(void)state;
	write_plan("m.txt", ".é+./====/~.");
	write_text("s.yaml", "map: {file: m.txt, tiles: {é: 3, '+': blocked}}");
	assert_near(cost_of("-c s.yaml -s roads.factor=1 0,0 1,0"), 1 + 1.5, 1e-6);
	assert_near(cost_of("-c s.yaml 0,1 3,1"), 3 * 0.6, 1e-6);
	assert_contains(output_of("info -c s.yaml"),
			"8 ground, 1 wall, 1 open water, 2 with no data");
	write_plan("0.txt", "..<");
	write_plan("1.txt", "..>");
	assert_string_equal(text_at(best_route("-s map.levels=[0.txt,1.txt] 1,0 1,0@1"), "cells"),
			    "[[1,0,0],[2,0,0],[2,0,1],[1,0,1]]");
}

static bool
is_the_same_place(const struct projection *projection, struct vec *at)
{
	(void)projection, (void)at;
	return true;
}

/* The points of a batch's line, or why it was refused, on a map of one cell to a degree. */
static const char *
query(const char *line)
{
	const struct projection degrees = {is_the_same_place, is_the_same_place, "degrees",
					   .definition = ""};
	struct georef georef = georef_plain(50, 50, (struct vec){1, 1});
	struct arena arena = {0};
	point_array points = {0};
	const char *text = "";
	struct error err;

	georef.projection = &degrees;
	if (query_line_parse(arena_text(&arena, line), &georef, &points, &err) < 0) {
		text = formatted("%s", err.text);
		points.count = 0;
	}
	EACH (point, points)
		text = formatted("%s(%s)", text, point->text);
	free(points.at);
	arena_free(&arena);
	return text;
}

static void
a_batch_takes_the_rows_of_a_spreadsheet(void **state)
{
	(void)state;
	static const char *const rows[] = {"3,4 20,45",		"3,4\t20,45", "3,4;20,45",
					   "\"3,4\",\"20,45\"", "3,4,20,45",  "3;4;20;45;;",
					   "3\t4\t20\t45",	"3,4 20,45,"};

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		assert_string_equal(query(rows[i]), "(3,4)(20,45)");
	assert_string_equal(query("ford,\"3,4\",\"Low inn\""), "(ford)(3,4)(Low inn)");
	assert_string_equal(query("42.5;1.5;42.6;1.6"), "(42.5,1.5)(42.6,1.6)");
	assert_string_equal(query(";;;"), "");
	assert_string_equal(query("sep=;"), "");
}

static void
a_doubtful_row_is_never_guessed_at(void **state)
{
	(void)state;
	assert_contains(query("42,5;1,5;42,6;1,6"), "decimal commas");
	assert_contains(query("3;;20;45;;7"), "is not a point");
	assert_contains(query("1,2,3 4,5,6"), "is not a point");
	assert_contains(query("3,4"), "two points or more");
	write_flat_plan("m.txt", 3, 1);
	assert_int_equal(
		count_of(run_fellway("batch -m m.txt -", "#REF!,0 2,0\n0,0 1,0\n").out, "\n"), 2);
}

static void
a_scenario_is_checked_against_its_map(void **state)
{
	(void)state;
	assert_string_equal(query("version 1"), "");
	assert_string_equal(query("0\tmy maps/a.map\t50\t50\t1\t2\t3\t4\t2.83"),
			    "(the start)(the goal)");
	assert_contains(query("0 a.map 49 49 1 2 3 4 2,83"), "for a map of 49 by 49");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(every_form_of_a_file_gives_the_same_result),
		TEST(what_is_not_text_is_refused_by_line),
		TEST(a_faulty_map_is_refused_with_the_place),
		TEST(tiles_roads_and_stairs_mean_what_they_say),
		TEST(a_batch_takes_the_rows_of_a_spreadsheet),
		TEST(a_doubtful_row_is_never_guessed_at),
		TEST(a_scenario_is_checked_against_its_map),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
