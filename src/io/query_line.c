#include "io/query_line.h"

#include <stdlib.h>

#include "base/limits.h"

/* After a scenario's bucket and the name of its map. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, SCENARIO_NUMBERS };

/* The map's name may hold spaces, so the numbers are counted from the end. */
static bool
read_scenario(const char *line, double *numbers)
{
	const char *end = line + strlen(line);

	if (*line < '0' || *line > '9' || strchr(" \t", line[strspn(line, "0123456789")]) == NULL)
		return false;
	for (int i = SCENARIO_NUMBERS; i-- > 0;) {
		const char *start = end;

		while (start > line && strchr(" \t", start[-1]) == NULL)
			start--;
		if (start == line ||
		    start + strspn(start, i == LENGTH ? "0123456789.,e+" : "0123456789") != end)
			return false;
		numbers[i] = strtod(start, NULL);
		for (end = start; end > line && strchr(" \t", end[-1]) != NULL;)
			end--;
	}
	return true;
}

int
query_line_parse(char *line, const struct ground *ground, point_array *points, struct error *err)
{
	double numbers[SCENARIO_NUMBERS];

	points->count = 0;
	if (text_starts(line, "version ") && strchr(line, ',') == NULL &&
	    strchr("0123456789", line[strlen("version ")]) != NULL)
		return 0;
	if (read_scenario(line, numbers)) {
		if (numbers[WIDTH] != ground->width || numbers[HEIGHT] != ground->height)
			return error_set(err,
					 "this scenario is for a map of %.0f by %.0f, not %d by "
					 "%d; give -m the right one",
					 numbers[WIDTH], numbers[HEIGHT], ground->width,
					 ground->height);
		ARRAY_PUSH(*points, (struct point){POINT_CELL,
						   {numbers[START_X], numbers[START_Y]},
						   .text = "the start"});
		ARRAY_PUSH(*points, (struct point){POINT_CELL,
						   {numbers[GOAL_X], numbers[GOAL_Y]},
						   .text = "the goal"});
		return 0;
	}
	/* A spreadsheet with decimal commas parts its columns so. */
	for (char *mark = line; (mark = strchr(mark, ';')) != NULL;)
		*mark = ' ';
	for (const char *word; (word = point_take(&line)) != NULL;) {
		ARRAY_PUSH(*points, (struct point){0});
		if (point_parse(word, &ARRAY_LAST(*points), err) < 0)
			return -1;
	}
	return points->count == 1 ? error_set(err, "a query is two points or more between spaces, "
						   "such as: 3,4 120,45")
				  : 0;
}
