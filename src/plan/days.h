/* days.h - a route cut at its nights, and the light on each day. */
#ifndef PLAN_DAYS_H
#define PLAN_DAYS_H

#include "base/sun.h"
#include "plan/route.h"

struct day {
	size_t first_leg, end_leg; /* the second is one past its last */
	size_t first, last; /* points */
	double depart, arrive;
	struct totals totals; /* without the night that ends it */
};

typedef ARRAY(struct day) day_array;

/* Overwrites days. A stay past midnight ends one. */
void route_days(const struct route *route, day_array *days);

/* What turns a journey's times into real ones. */
struct calendar {
	const struct georef *georef;
	double midnight; /* of journey.date in UTC, as Unix time; NaN with none */
	double utc_offset; /* with none given, that of the map's longitude, to the hour */
};

struct calendar calendar_of(const struct settings *settings, const struct georef *georef);

static inline struct calendar
graph_calendar(const struct graph *graph)
{
	return calendar_of(graph_rules(graph)->settings, graph_world(graph)->georef);
}

/* In the journey's own times, on the day that holds time. NaN with no date or no CRS. */
struct daylight calendar_daylight(const struct calendar *calendar, struct vec at, double time);
/* That where a day ends. */
struct daylight day_light(const struct day *day, const struct route *route,
			  const struct calendar *calendar);

enum date_style { DATE_PLAIN, DATE_WITH_WEEKDAY };

/* Empty with no date. */
struct label calendar_date(const struct calendar *calendar, double time, enum date_style style);

#endif
