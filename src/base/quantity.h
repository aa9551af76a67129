/* quantity.h - numbers with units, and times of day, to and from text. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

#include <stdbool.h>

#include "base/error.h"

enum {
	MINUTE = 60,
	HOUR = 60 * MINUTE,
	DAY = 24 * HOUR,
};

enum dimension {
	DIMENSION_NONE,
	DIMENSION_LENGTH, /* metres */
	DIMENSION_REACH, /* metres, or map cells */
	DIMENSION_HEIGHT, /* metres, even with no unit */
	DIMENSION_ANGLE, /* degrees */
	DIMENSION_SPEED, /* metres a second */
	DIMENSION_DURATION, /* seconds */
	DIMENSION_BUDGET, /* a cost, or seconds */
	DIMENSION_TIME, /* seconds after midnight on the day of departure */
};

struct quantity {
	double value;
	bool in_cells;
	bool in_seconds;
};

/* Short text returned by value, so that calls can sit inside a printf. */
struct label {
	char text[40];
};

/* Reads a finite decimal number and steps past it. */
bool number_take(const char **cursor, double *number);

int quantity_parse(const char *text, enum dimension dimension, struct quantity *quantity,
		   struct error *err);
/* Text that quantity_parse() reads back. */
struct label quantity_label(struct quantity quantity, enum dimension dimension);
double quantity_metres(struct quantity quantity, double cell_size);

/* Reads 2027-06-30 as the Unix time of its midnight in UTC. */
int date_parse(const char *text, double *midnight, struct error *err);

/* The largest of 1, 2 and 5 times a power of ten that is no more than this. */
double round_down_neatly(double number);

struct label label_format(const char *format, ...) PRINTF_LIKE(1, 2);
/* These round for reading: "2.4 km", "42min" or "1:05", "+1d 08:00", "7422", "1.2 GB". */
struct label label_length(double metres);
struct label label_duration(double seconds);
struct label label_time(double seconds);
/* The time of day alone. */
struct label label_clock(double seconds);
struct label label_number(double number);
struct label label_bytes(double bytes);
/* For a length that is round already: "2 km", "500 m". */
struct label label_round_length(double metres);

#endif
