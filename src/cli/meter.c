#include "cli/meter.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/work.h"

enum { QUIET_MS = 500, EVERY_MS = 200, WIDTH = 50 };

void
meter_show(struct meter *meter, const char *format, ...)
{
	char line[WIDTH];
	va_list arguments;

	if (meter->due == 0)
		meter->due = work_now_ms() + QUIET_MS;
	if (work_now_ms() < meter->due || !isatty(STDERR_FILENO))
		return;
	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	fprintf(stderr, "\r%-*s", WIDTH, line);
	meter->due = work_now_ms() + EVERY_MS;
	meter->shown = true;
}

void
meter_clear(struct meter *meter)
{
	if (meter->shown)
		fprintf(stderr, "\r%*s\r", WIDTH, "");
	meter->shown = false;
}
