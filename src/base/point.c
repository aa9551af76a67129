#include "base/point.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "base/text.h"

enum { LONGEST_POINT = 128 };

static bool
parse_pair(const char *text, struct vec *pair)
{
	return number_take(&text, &pair->x) && *text++ == ',' && number_take(&text, &pair->y) &&
	       *text == '\0';
}

static bool
take_hemisphere(const char **text, char *hemisphere)
{
	static const char letters[] = "NSEWnsew";
	const char *found = **text != '\0' ? strchr(letters, **text) : NULL;

	if (found == NULL)
		return false;
	*hemisphere = letters[(found - letters) % 4];
	*text += 1 + strspn(*text + 1, " ");
	return true;
}

/* Steps past any of the marks that follow degrees, minutes or seconds. */
static void
skip_marks(const char **text)
{
	static const char *const marks[] = {" ", "°", "º", "'", "\"", "′", "″", "’", "”"};

	for (size_t i = 0; i < COUNT_OF(marks);) {
		if (text_starts(*text, marks[i])) {
			*text += strlen(marks[i]);
			i = 0;
		} else {
			i++;
		}
	}
}

/* Degrees, minutes and seconds, with a hemisphere before or after them. */
static bool
take_angle(const char **text, double *degrees, char *hemisphere)
{
	const bool leading = take_hemisphere(text, hemisphere);
	size_t length;
	int parts = 0;

	*degrees = 0;
	for (; parts < 3 && (length = strspn(*text, "0123456789.")) > 0; parts++) {
		/* Copied out, lest "1E" be read as the start of an exponent. */
		const struct label digits = label_format("%.*s", (int)length, *text);
		const char *cursor = digits.text;
		double part;

		if (!number_take(&cursor, &part) || *cursor != '\0' || (parts > 0 && part >= 60))
			return false;
		*degrees += part / pow(60, parts);
		*text += length;
		skip_marks(text);
	}
	if (parts == 0 || (!leading && !take_hemisphere(text, hemisphere)))
		return false;
	if (*hemisphere == 'S' || *hemisphere == 'W')
		*degrees = -*degrees;
	return true;
}

static bool
parse_angles(const char *text, struct vec *at)
{
	*at = (struct vec){NAN, NAN};
	for (int i = 0; i < 2; i++) {
		double degrees;
		char hemisphere;

		text += strspn(text, i > 0 ? ",; " : " ");
		if (!take_angle(&text, &degrees, &hemisphere))
			return false;
		if (hemisphere == 'N' || hemisphere == 'S')
			at->y = degrees;
		else
			at->x = degrees;
	}
	return *text == '\0' && !isnan(at->x) && !isnan(at->y);
}

/* Cuts "@1" off the end of text. */
static int
take_level(char *text)
{
	char *mark = strrchr(text, '@');
	const size_t digits = mark != NULL ? strspn(mark + 1, "0123456789") : 0;

	if (digits == 0 || digits > 4 || mark[1 + digits] != '\0')
		return 0;
	*mark = '\0';
	return (int)strtol(mark + 1, NULL, 10);
}

/* Two decimals with only space between them, as many programs copy a position. */
static bool
parse_spaced(const char *text, struct vec *pair)
{
	const char *gap = text + strcspn(text, " \t"), *point = strchr(text, '.');

	return point != NULL && point < gap && strchr(gap, '.') != NULL &&
	       number_take(&text, &pair->x) && text >= gap && number_take(&text, &pair->y) &&
	       *text == '\0';
}

/* Cuts a geo: link (RFC 5870, and Android's) down to its latitude and longitude. */
static char *
trim_geo_link(char *text)
{
	char *query = strstr(text, "?q="), *comma;

	if (query != NULL && text_starts(text, "0,0?"))
		text = query + strlen("?q=");
	/* No other datum is taken for WGS 84. */
	if (text_contains(text, ";crs=") && !text_contains(text, ";crs=wgs84"))
		return text;
	if (strchr(text, '=') != NULL || query != NULL)
		text[strcspn(text, ";?&(")] = '\0';
	/* A third number is a height, unless the commas are decimal ones. */
	comma = strchr(text, ',');
	if (comma != NULL && memchr(text, '.', (size_t)(comma - text)) != NULL &&
	    (comma = strchr(comma + 1, ',')) != NULL)
		*comma = '\0';
	return text;
}

static bool
parse_coordinates(const char *written, struct point *point)
{
	char copy[LONGEST_POINT];
	struct utm utm;
	char *text;
	bool geo;

	if (snprintf(copy, sizeof(copy), "%s", written) >= LONGEST_POINT)
		return false;
	text = text_trim(copy);
	point->level = take_level(text);
	if (utm_parse(text, &utm)) {
		point->form = POINT_UTM;
		point->zone = utm.zone;
		point->at = utm.at;
		return true;
	}
	point->form = POINT_MAP;
	if (text_starts(text, "xy:"))
		return parse_pair(text + strlen("xy:"), &point->at);
	geo = text_starts(text, "geo:");
	if (geo)
		text = trim_geo_link(text + strlen("geo:"));
	point->form = POINT_GEO;
	if (!parse_pair(text, &point->at) && !parse_spaced(text, &point->at))
		return parse_angles(text, &point->at);
	if (geo || strchr(text, '.') != NULL)
		point->at = (struct vec){point->at.y, point->at.x};
	else
		point->form = POINT_CELL;
	return true;
}

int
point_parse(const char *text, struct point *point, struct error *err)
{
	*point = (struct point){.text = text};
	if (parse_coordinates(text, point))
		return 0;
	if (*text == '\0' || text_starts(text, "xy:") || text_starts(text, "geo:") ||
	    (strchr("0123456789+-.,", *text) != NULL && strchr(text, ',') != NULL))
		return error_set(err,
				 "\"%.*s\" is not a point; write COLUMN,ROW or xy:X,Y or "
				 "geo:LATITUDE,LONGITUDE",
				 CLIPPED(text, 60));
	*point = (struct point){.form = POINT_NAME, .text = text};
	return 0;
}

static bool
starts_with_coordinates(char *text, char *end)
{
	const char after = *end;
	struct point point;
	bool parsed;

	*end = '\0';
	parsed = parse_coordinates(text, &point);
	*end = after;
	return parsed;
}

char *
point_take(char **cursor)
{
	char *start = *cursor + strspn(*cursor, " \t"), *best = NULL;

	/* The most words that make coordinates, since N42 E1 may go on with minutes. */
	for (char *word = start; *word != '\0' && word < start + LONGEST_POINT;) {
		char *end = word + strcspn(word, " \t");

		if (starts_with_coordinates(start, end))
			best = end;
		else if (best != NULL)
			break;
		word = end + strspn(end, " \t");
	}
	if (best == NULL)
		return text_take_word(cursor);
	*cursor = best + (*best != '\0');
	*best = '\0';
	return start;
}
