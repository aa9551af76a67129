#include "base/utm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
	SOUTHMOST = -80,
	NORTHMOST = 84,
	BANDS = 20,
	BAND_DEGREES = 8,
	ZONE_DEGREES = 6,
	SQUARE = 100000, /* metres along a side of one that two letters name */
	COLUMNS = 8, /* of squares in a zone */
	ROWS = 20, /* after which their letters repeat */
	MOST_DIGITS = 5,
	FALSE_NORTHING = 10000000, /* of the equator, from the south */
	DEGREE = 111000, /* roughly, in metres of northing */
};

/* Bands take these from C on. */
static const char letters[] = "ABCDEFGHJKLMNPQRSTUVWXYZ";

static int
letter_index(char letter)
{
	const char *found = letter != '\0' ? strchr(letters, toupper((unsigned char)letter)) : NULL;

	return found != NULL ? (int)(found - letters) : -1;
}

struct utm_zone
utm_zone_at(struct vec geo)
{
	const int degree = (int_floor(remainder(geo.x, 360)) + 180) % 360 - 180;
	struct utm_zone zone = {(degree + 180) / ZONE_DEGREES + 1,
				letters[2 + int_clamp(int_floor((geo.y - SOUTHMOST) / BAND_DEGREES),
						      0, BANDS - 1)]};

	if (!(geo.y >= SOUTHMOST && geo.y < NORTHMOST))
		return (struct utm_zone){0};
	if (zone.band == 'V' && zone.number == 31 && degree >= 3)
		zone.number = 32;
	if (zone.band == 'X' && degree >= 0 && degree < 42)
		zone.number = 31 + 2 * ((degree + 3) / (2 * ZONE_DEGREES));
	return zone;
}

static double
band_middle(struct utm_zone zone)
{
	return SOUTHMOST + BAND_DEGREES * (letter_index(zone.band) - 2 + 0.5) +
	       2 * (zone.band == 'X');
}

bool
utm_band_holds(struct utm_zone zone, double latitude)
{
	return fabs(latitude - band_middle(zone)) < BAND_DEGREES / 2.0 + 2 * (zone.band == 'X') + 1;
}

static int
first_column(struct utm_zone zone)
{
	return (zone.number - 1) % 3 * COLUMNS;
}

static int
first_row(struct utm_zone zone)
{
	return zone.number % 2 == 0 ? 5 : 0;
}

static const char *
past_spaces(const char *text)
{
	return text + strspn(text, " \t");
}

/* Copied out, lest "378500E" be read as the start of an exponent. */
static bool
take_metres(const char **text, char axis, double *metres)
{
	const size_t length = strspn(*text, "0123456789.");
	const struct label digits = label_format("%.*s", (int)length, *text);
	const char *cursor = digits.text, *after = past_spaces(*text + length);

	after = past_spaces(after + (*after == 'm'));
	after += toupper((unsigned char)*after) == axis;
	*text = after + strspn(after, ", \t");
	return number_take(&cursor, metres) && *cursor == '\0';
}

static bool
parse_metres(const char *text, struct utm *utm)
{
	return take_metres(&text, 'E', &utm->at.x) && take_metres(&text, 'N', &utm->at.y) &&
	       *text == '\0' && utm->at.x >= SQUARE && utm->at.x < (COLUMNS + 1) * SQUARE &&
	       utm->at.y <= FALSE_NORTHING;
}

static double
within_square(const char *digits, size_t count)
{
	return (strtod(label_format("%.*s", (int)count, digits).text, NULL) + 0.5) * SQUARE /
	       pow(10, (double)count);
}

/* The band tells which of the rows with that letter is meant. */
static bool
parse_square(const char *text, struct utm *utm)
{
	const struct utm_zone zone = utm->zone;
	const int column = letter_index(text[0]) - first_column(utm->zone);
	const int row = column >= 0 && column < COLUMNS ? letter_index(text[1]) : -1;
	const double expected = band_middle(zone) * DEGREE + FALSE_NORTHING * utm_is_south(zone);
	const char *east, *north;
	size_t digits;

	if (row < 0 || row >= ROWS)
		return false;
	east = past_spaces(text + 2);
	digits = strspn(east, "0123456789");
	if (east[digits] == '\0')
		digits /= 2;
	north = past_spaces(east + digits);
	if (digits < 2 || digits > MOST_DIGITS || strspn(north, "0123456789") != digits ||
	    north[digits] != '\0')
		return false;
	utm->at.x = (column + 1) * SQUARE + within_square(east, digits);
	utm->at.y = (row - first_row(utm->zone)) * SQUARE + within_square(north, digits);
	utm->at.y = expected + remainder(utm->at.y - expected, ROWS * SQUARE);
	return true;
}

bool
utm_parse(const char *text, struct utm *utm)
{
	const size_t digits = strspn(text, "0123456789");
	const char *band = past_spaces(text + digits);
	const int letter = letter_index(*band);

	if (digits < 1 || digits > 2 || letter < 2 || letter >= 2 + BANDS)
		return false;
	utm->zone = (struct utm_zone){(int)strtol(text, NULL, 10),
				      (char)toupper((unsigned char)*band)};
	text = past_spaces(band + 1);
	return utm->zone.number >= 1 && utm->zone.number <= UTM_ZONES &&
	       (isdigit((unsigned char)*text) ? parse_metres(text, utm) : parse_square(text, utm));
}

bool
utm_resembles(const char *text)
{
	const size_t zone = strspn(text, "0123456789");
	int digits = 0, others = 0;

	for (text += zone; *text != '\0'; text++) {
		digits += isdigit((unsigned char)*text) != 0;
		others += isdigit((unsigned char)*text) == 0 && *text != ' ';
	}
	return zone >= 1 && zone <= 2 && digits >= 3 && others >= 1 && others <= 3;
}

struct label
utm_label(struct utm utm)
{
	return label_format("%d%c %.0f %.0f", utm.zone.number, utm.zone.band, utm.at.x, utm.at.y);
}

/* It names the square that holds the point, so it cuts digits off and never rounds. */
struct label
mgrs_label(struct utm utm)
{
	const int x = int_clamp(int_floor(utm.at.x + 1e-6), SQUARE, (COLUMNS + 1) * SQUARE - 1),
		  y = int_max(0, int_floor(utm.at.y + 1e-6));

	return label_format("%d%c %c%c %05d %05d", utm.zone.number, utm.zone.band,
			    letters[first_column(utm.zone) + x / SQUARE - 1],
			    letters[(first_row(utm.zone) + y / SQUARE) % ROWS], x % SQUARE,
			    y % SQUARE);
}
