#include "vectors/query_line.h"

#include <stdlib.h>

#include "base/limits.h"

#define DIGITS "0123456789"
#define SEPARATORS ",; \t"

/* After a scenario's bucket and the name of its map. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, SCENARIO_NUMBERS };

/* The map's name may hold spaces, so the numbers are counted from the end. */
static bool
read_scenario(const char *line, double *numbers)
{
	const char *end = line + strlen(line);

	if (*line < '0' || *line > '9' || strchr(" \t", line[strspn(line, DIGITS)]) == NULL)
		return false;
	for (int i = SCENARIO_NUMBERS; i-- > 0;) {
		const char *start = end;

		while (start > line && strchr(" \t", start[-1]) == NULL)
			start--;
		if (start == line ||
		    start + strspn(start, i == LENGTH ? DIGITS ".,e+" : DIGITS) != end)
			return false;
		numbers[i] = strtod(start, NULL);
		for (end = start; end > line && strchr(" \t", end[-1]) != NULL;)
			end--;
	}
	return true;
}

/* Whether a row such as 42,507;1,521;42,556;1,533 could as well be degrees as cells. */
static bool
has_decimal_commas(const char *line, const struct georef *georef)
{
	struct label copy = label_format("%s", line);
	const char *next = copy.text;
	struct vec geo, at;

	if (strchr(line, ',') == NULL || line[strspn(line, DIGITS "+-,; ")] != '\0')
		return false;
	for (char *comma = copy.text; (comma = strchr(comma, ',')) != NULL;)
		*comma = '.';
	return number_take(&next, &geo.y) && *next++ == ';' && number_take(&next, &geo.x) &&
	       *next == ';' && georef_from_geo(georef, geo, &at) &&
	       box_holds(georef_cells(georef), int_floor(at.x), int_floor(at.y));
}

/* Rewrites 3,4,120,45 or 3;4;120;45, a number to each column, as 3,4 120,45. */
static void
pair_columns(char *line)
{
	char *out = line;

	if (line[strspn(line, DIGITS "+-." SEPARATORS)] != '\0' || strpbrk(line, ",;\t") == NULL ||
	    (strchr(line, ',') != NULL && strpbrk(line, "; \t") != NULL))
		return;
	for (bool first = true; *line != '\0'; first = !first) {
		while (*line != '\0' && strchr(SEPARATORS, *line) == NULL)
			*out++ = *line++;
		if (*line == '\0')
			break;
		/* An empty column stays empty, lest the rest pair up wrongly. */
		line += 1 + strspn(line + 1, " ");
		*out++ = first ? ',' : ' ';
	}
	*out = '\0';
}

/* Turns a spreadsheet's row into points between spaces. */
static void
part_with_spaces(char *line)
{
	for (size_t end = strlen(line); end > 0 && strchr(SEPARATORS, line[end - 1]) != NULL;)
		line[--end] = '\0';
	pair_columns(line);
	for (char *mark = line; *mark != '\0'; mark++)
		if (*mark == ';' || (*mark == ',' && mark > line &&
				     (mark[1] == '"' || (*line == '"' && mark[-1] == '"'))))
			*mark = ' ';
}

int
query_line_parse(char *line, const struct georef *georef, point_array *points, struct error *err)
{
	double numbers[SCENARIO_NUMBERS];

	points->count = 0;
	if (text_starts(line, "sep="))
		return 0;
	if (text_starts(line, "version ") && strchr(line, ',') == NULL &&
	    strchr(DIGITS, line[strlen("version ")]) != NULL)
		return 0;
	if (read_scenario(line, numbers)) {
		if (numbers[WIDTH] != georef->width || numbers[HEIGHT] != georef->height)
			return error_set(err,
					 "this scenario is for a map of %.0f by %.0f, not %d by "
					 "%d; give -m the right one",
					 numbers[WIDTH], numbers[HEIGHT], georef->width,
					 georef->height);
		ARRAY_PUSH(*points, (struct point){POINT_CELL,
						   {numbers[START_X], numbers[START_Y]},
						   .text = "the start"});
		ARRAY_PUSH(*points, (struct point){POINT_CELL,
						   {numbers[GOAL_X], numbers[GOAL_Y]},
						   .text = "the goal"});
		return 0;
	}
	if (has_decimal_commas(line, georef))
		return error_set(err, "these could be cells, or degrees with decimal commas; write "
				      "degrees as geo:42.507,1.521, or put spaces between cells");
	part_with_spaces(line);
	for (const char *word; (word = point_take(&line)) != NULL;) {
		ARRAY_PUSH(*points, (struct point){0});
		if (point_parse(word, &ARRAY_LAST(*points), err) < 0)
			return -1;
	}
	return points->count == 1 ? error_set(err, "a query is two points or more between spaces, "
						   "such as: 3,4 120,45")
				  : 0;
}
