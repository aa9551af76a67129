/* memory_check.c - refusing a job that would not fit. */
#include "base/memory.h"
#include "base/quantity.h"

enum { TRIFLE = 2 << 20 };

int
memory_check(double bytes, const char *job, struct error *err)
{
	/* Less than this comes out of what memory_available() holds back. */
	const double available = bytes < TRIFLE ? bytes : memory_available();

	if (bytes <= available)
		return 0;
	error_write(err, ERROR_MEMORY, "%s needs %s more memory, and %s is left", job,
		    label_bytes(bytes).text, label_bytes(available).text);
	return -1;
}
