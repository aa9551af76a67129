#include "base/stay.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

int
stay_parse(const char *text, struct stay *stay, struct error *err)
{
	const bool timed = strchr(text, ':') != NULL;
	struct quantity given = {.value = 0};

	if (!text_same(text, "none") &&
	    quantity_parse(text, timed ? DIMENSION_TIME : DIMENSION_DURATION, &given, err) < 0)
		return -1;
	if (given.value < 0 || given.value > 365.0 * DAY)
		return error_set(err, "a stay lasts from 0s to 365d, and not %.*s",
				 CLIPPED(text, 40));
	*stay = timed ? (struct stay){NAN, given.value} : (struct stay){given.value, NAN};
	return 0;
}

struct label
stay_label(struct stay stay)
{
	return isnan(stay.length)
		       ? quantity_label((struct quantity){.value = stay.until}, DIMENSION_TIME)
		       : quantity_label((struct quantity){.value = stay.length},
					DIMENSION_DURATION);
}

bool
stay_is_given(struct stay stay)
{
	return isnan(stay.length) || isnan(stay.until);
}

bool
stay_equal(struct stay a, struct stay b)
{
	return stay_is_given(a) == stay_is_given(b) && (a.length == b.length || a.until == b.until);
}

double
stay_end(struct stay stay, double time)
{
	/* One who misses a time of day by less than this goes on, and does not wait for the next.
	 */
	enum { LATE = 2 * HOUR };

	if (!isnan(stay.length))
		return time + stay.length;
	if (stay.until >= DAY)
		return fmax(time, stay.until);
	return fmax(time, stay.until + DAY * ceil((time - LATE - stay.until) / DAY));
}
