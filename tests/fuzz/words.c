/* words.c - harnesses for the parsers of a word or a line. */
#include <stdlib.h>

#include "fuzz/targets.h"
#include "vectors/query_line.h"

static void
check_point(const struct point *point)
{
	require(point->form != POINT_NONE && point->text != NULL);
	require(isfinite(point->at.x) && isfinite(point->at.y) && point->level >= 0);
}

static void
parse_point(const char *text)
{
	struct point point;
	struct error err;

	if (point_parse(text, &point, &err) == 0)
		check_point(&point);
	else
		check_error(&err);
}

void
fuzz_points(char *text)
{
	parse_point(text);
	for (const char *word; (word = point_take(&text)) != NULL;)
		parse_point(word);
}

static void
parse_quantity(const char *text, enum dimension dimension)
{
	struct quantity quantity, again;
	struct error err;

	if (quantity_parse(text, dimension, &quantity, &err) < 0) {
		check_error(&err);
		return;
	}
	require(isfinite(quantity.value));
	/* No setting goes beyond this, so nothing larger is ever written. */
	if (fabs(quantity.value) > 1e12)
		return;
	assert_ok(quantity_parse(quantity_label(quantity, dimension).text, dimension, &again, &err),
		  err);
	require(again.in_cells == quantity.in_cells);
	/* Times are written to the minute, and the rest to six figures. */
	require(fabs(again.value - quantity.value) <=
		(dimension == DIMENSION_TIME ? MINUTE / 2.0 : 1e-5 * fabs(quantity.value) + 1e-9));
}

void
fuzz_quantities(char *text)
{
	struct error err;
	double midnight;

	for (enum dimension dimension = DIMENSION_NONE; dimension <= DIMENSION_TIME; dimension++)
		parse_quantity(text, dimension);
	if (date_parse(text, &midnight, &err) == 0)
		require(fmod(midnight, DAY) == 0);
	else
		check_error(&err);
}

void
fuzz_batch_lines(char *text)
{
	const struct georef georef = georef_plain(49, 49, (struct vec){1, 1});
	point_array points = {0};
	struct error err;

	for (char *line; (line = text_take_line(&text)) != NULL;) {
		if (query_line_parse(text_trim(line), &georef, &points, &err) < 0) {
			check_error(&err);
			continue;
		}
		require(points.count != 1);
		EACH (point, points)
			check_point(point);
	}
	free(points.at);
}
