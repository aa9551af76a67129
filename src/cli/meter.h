/* meter.h - a line of progress on standard error, when that is a terminal. */
#ifndef CLI_METER_H
#define CLI_METER_H

#include <stdbool.h>

#include "base/error.h"

/* Zeroed, it is ready. It stays quiet for its first half second. */
struct meter {
	double due;
	bool shown;
};

void meter_show(struct meter *meter, const char *format, ...) PRINTF_LIKE(2, 3);
void meter_clear(struct meter *meter);

#endif
