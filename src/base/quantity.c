#include "base/quantity.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"

#define DIGITS "0123456789"

enum unit_kind { UNIT_SCALE, UNIT_CELLS, UNIT_PACE };

static const struct unit {
	const char *name;
	double size;
	enum dimension dimension;
	enum unit_kind kind;
} units[] = {
	{"", 1, DIMENSION_NONE, UNIT_SCALE},
	{"%", 0.01, DIMENSION_NONE, UNIT_SCALE},
	{"m", 1, DIMENSION_LENGTH, UNIT_SCALE},
	{"cm", 0.01, DIMENSION_LENGTH, UNIT_SCALE},
	{"km", 1000, DIMENSION_LENGTH, UNIT_SCALE},
	{"ft", 0.3048, DIMENSION_LENGTH, UNIT_SCALE},
	{"mi", 1609.344, DIMENSION_LENGTH, UNIT_SCALE},
	{"nmi", 1852, DIMENSION_LENGTH, UNIT_SCALE},
	{"cells", 1, DIMENSION_REACH, UNIT_CELLS},
	{"cell", 1, DIMENSION_REACH, UNIT_CELLS},
	{"", 1, DIMENSION_HEIGHT, UNIT_SCALE},
	{"deg", 1, DIMENSION_ANGLE, UNIT_SCALE},
	{"°", 1, DIMENSION_ANGLE, UNIT_SCALE},
	{"km/h", 1 / 3.6, DIMENSION_SPEED, UNIT_SCALE},
	{"m/s", 1, DIMENSION_SPEED, UNIT_SCALE},
	{"mph", 0.44704, DIMENSION_SPEED, UNIT_SCALE},
	{"kn", 1852.0 / HOUR, DIMENSION_SPEED, UNIT_SCALE},
	{"min/km", 1000.0 / MINUTE, DIMENSION_SPEED, UNIT_PACE},
	{"s/m", 1, DIMENSION_SPEED, UNIT_PACE},
	{"s", 1, DIMENSION_DURATION, UNIT_SCALE},
	{"min", MINUTE, DIMENSION_DURATION, UNIT_SCALE},
	{"h", HOUR, DIMENSION_DURATION, UNIT_SCALE},
	{"d", DAY, DIMENSION_DURATION, UNIT_SCALE},
};

static const char *const expected[] = {
	[DIMENSION_NONE] = "a number, such as 1.5 or 20%",
	[DIMENSION_LENGTH] = "a length, such as 30m, 2.4km, 100ft or 3mi",
	[DIMENSION_REACH] = "a length, such as 30m, 2.4km, 3mi or 20cells",
	[DIMENSION_HEIGHT] = "a height, such as 2m or 10ft",
	[DIMENSION_ANGLE] = "an angle, such as 45deg",
	[DIMENSION_SPEED] = "a speed, such as 15km/h, 2m/s or 12min/km",
	[DIMENSION_DURATION] = "a duration, such as 90min or 6h",
	[DIMENSION_BUDGET] = "a cost such as 12, or a duration such as 2h",
	[DIMENSION_TIME] = "a time, such as \"08:00\" or \"+1d 08:00\"",
};

static const char *
past_spaces(const char *text)
{
	for (;;) {
		text += strspn(text, " \t");
		if (!text_starts(text, "\u00a0"))
			return text;
		text += strlen("\u00a0");
	}
}

bool
number_take(const char **cursor, double *number)
{
	const char *start = past_spaces(*cursor);
	const bool typeset_minus = text_starts(start, "\u2212");
	char *end;

	if (typeset_minus)
		start += strlen("\u2212");
	*number = strtod(start, &end);
	if (end == start || !isfinite(*number) || start + strspn(start, DIGITS "+-.eE") < end)
		return false;
	if (typeset_minus && strchr("+-", *start) != NULL)
		return false;
	if (typeset_minus)
		*number = -*number;
	*cursor = past_spaces(end);
	return true;
}

static bool
take_digits(const char **cursor, size_t most, long *number)
{
	const size_t count = strspn(*cursor, DIGITS);

	*number = strtol(*cursor, NULL, 10);
	*cursor += count;
	return count > 0 && count <= most;
}

static bool
parse_time(const char *text, double *time)
{
	long days = 0, hours, minutes, seconds = 0;

	text = past_spaces(text);
	if (*text == '+') {
		text++;
		if (!take_digits(&text, 3, &days) || !text_starts(text, "d"))
			return false;
		text = past_spaces(text + 1);
	}
	if (!take_digits(&text, 2, &hours) || *text++ != ':' || !take_digits(&text, 2, &minutes))
		return false;
	if (*text == ':' && (text++, !take_digits(&text, 2, &seconds)))
		return false;
	if (*past_spaces(text) != '\0' || minutes > 59 || seconds > 59)
		return false;
	seconds += hours * HOUR + minutes * MINUTE;
	*time = (double)(days * DAY + seconds);
	return seconds <= DAY;
}

int
date_parse(const char *text, double *midnight, struct error *err)
{
	struct tm date = {0};
	const char *end = strptime(text, "%Y-%m-%d", &date);
	const int day = date.tm_mday;

	*midnight = (double)timegm(&date);
	if (end == NULL || *end != '\0' || date.tm_mday != day || date.tm_year < 0)
		return error_set(err, "\"%.*s\" is not a date such as 2027-06-30",
				 CLIPPED(text, 60));
	return 0;
}

static bool
unit_fits(const struct unit *unit, enum dimension dimension)
{
	if (dimension == DIMENSION_BUDGET)
		return unit->dimension == DIMENSION_DURATION ||
		       (unit->dimension == DIMENSION_NONE && unit->size == 1);
	return unit->dimension == dimension ||
	       (unit->dimension == DIMENSION_LENGTH &&
		(dimension == DIMENSION_REACH || dimension == DIMENSION_HEIGHT));
}

static bool
parse_measure(const char *text, enum dimension dimension, struct quantity *quantity)
{
	double number;

	if (!number_take(&text, &number))
		return false;
	for (const struct unit *u = units; u < units + COUNT_OF(units); u++) {
		if (!unit_fits(u, dimension) || !text_starts(text, u->name) ||
		    *past_spaces(text + strlen(u->name)) != '\0')
			continue;
		quantity->in_cells = u->kind == UNIT_CELLS;
		quantity->in_seconds = u->dimension == DIMENSION_DURATION;
		quantity->value = u->kind == UNIT_PACE ? u->size / number : u->size * number;
		return isfinite(quantity->value);
	}
	/* Nothing is the same in every unit. */
	return number == 0 && *text == '\0';
}

int
quantity_parse(const char *text, enum dimension dimension, struct quantity *quantity,
	       struct error *err)
{
	*quantity = (struct quantity){0};
	if (dimension == DIMENSION_TIME ? parse_time(text, &quantity->value)
					: parse_measure(text, dimension, quantity))
		return 0;
	return error_set(err, "\"%.*s\" is not %s%s", CLIPPED(text, 60), expected[dimension],
			 strchr(text, ',') != NULL ? "; write decimals with a point" : "");
}

static struct label
label_exact_time(double time)
{
	const double seconds = fmod(time, MINUTE);
	const struct label minutes = label_time(time - seconds);

	return seconds > 0 ? label_format("%s:%02.0f", minutes.text, seconds) : minutes;
}

struct label
quantity_label(struct quantity quantity, enum dimension dimension)
{
	const double value = quantity.value;

	switch (dimension) {
	case DIMENSION_NONE:
		break;
	case DIMENSION_LENGTH:
	case DIMENSION_REACH:
	case DIMENSION_HEIGHT:
		if (quantity.in_cells)
			return label_format("%.10gcells", value);
		return fabs(value) >= 1000 ? label_format("%.10gkm", value / 1000)
					   : label_format("%.10gm", value);
	case DIMENSION_ANGLE:
		return label_format("%.10gdeg", value);
	case DIMENSION_SPEED:
		return label_format("%.10gkm/h", value * 3.6);
	case DIMENSION_BUDGET:
		return quantity_label(quantity,
				      quantity.in_seconds ? DIMENSION_DURATION : DIMENSION_NONE);
	case DIMENSION_DURATION:
		if (fmod(value, MINUTE) != 0)
			return label_format("%.10gs", value);
		return fmod(value, HOUR) == 0 ? label_format("%.10gh", value / HOUR)
					      : label_format("%.10gmin", value / MINUTE);
	case DIMENSION_TIME:
		return label_exact_time(round(value));
	}
	return label_format("%.10g", value);
}

double
quantity_metres(struct quantity quantity, double cell_size)
{
	return quantity.in_cells ? quantity.value * cell_size : quantity.value;
}

double
round_down_neatly(double number)
{
	const double power = pow(10, floor(log10(number)));

	if (number >= 5 * power)
		return 5 * power;
	return number >= 2 * power ? 2 * power : power;
}

struct label
label_format(const char *format, ...)
{
	struct label label;
	va_list arguments;

	va_start(arguments, format);
	text_format_into(label.text, sizeof(label.text), format, arguments);
	va_end(arguments);
	return label;
}

struct label
label_length(double metres)
{
	if (metres >= 99950)
		return label_format("%.0f km", metres / 1000);
	if (metres >= 999.5)
		return label_format("%.1f km", metres / 1000);
	return metres >= 9.95 ? label_format("%.0f m", metres) : label_format("%.2g m", metres);
}

struct label
label_duration(double seconds)
{
	const double minutes = round(seconds / MINUTE);

	if (seconds < 3 * MINUTE)
		return label_format("%.0fs", seconds);
	if (minutes < 60)
		return label_format("%.0fmin", minutes);
	if (minutes >= 1e4 * 60)
		return label_format("%.0eh", minutes / 60);
	return label_format("%.0f:%02.0f", floor(minutes / 60), fmod(minutes, 60));
}

struct label
label_clock(double seconds)
{
	const double minutes = round(seconds / MINUTE);

	return label_format("%02.0f:%02.0f", fmod(floor(minutes / 60), 24), fmod(minutes, 60));
}

struct label
label_time(double seconds)
{
	const double days = floor(round(seconds / MINUTE) / (24 * 60));

	return days > 0 ? label_format("+%.4gd %s", days, label_clock(seconds).text)
			: label_clock(seconds);
}

struct label
label_number(double number)
{
	return fabs(number) >= 99.95 && fabs(number) < 1e7 ? label_format("%.0f", number)
							   : label_format("%.3g", number);
}

struct label
label_bytes(double bytes)
{
	return bytes >= 1e9 ? label_format("%.1f GB", bytes / 1e9)
			    : label_format("%.0f MB", bytes / 1e6);
}

struct label
label_round_length(double metres)
{
	return metres >= 1000 ? label_format("%.8g km", metres / 1000)
			      : label_format("%.4g m", metres);
}
