#include "plan/days.h"

#include <time.h>

static bool
spans(const struct route_point *point, double hour)
{
	return floor((point->leave - hour * HOUR) / DAY) >
	       floor((point->arrive - hour * HOUR) / DAY);
}

/* One who comes in after midnight may still sleep. */
static bool
is_night(const struct route_point *point)
{
	return (point->stay > 0 && spans(point, 0)) || (point->stay >= 3 * HOUR && spans(point, 4));
}

void
route_days(const struct route *route, day_array *days)
{
	struct day day = {.depart = route->points.at->arrive};

	days->count = 0;
	while (day.end_leg < route->arrivals.count) {
		const struct route_point *end =
			&route->points.at[day.last = route->arrivals.at[day.end_leg++]];

		if (day.end_leg < route->arrivals.count &&
		    (!is_night(end) || day.last == day.first))
			continue;
		day.arrive = end->arrive;
		day.totals = route_totals_between(route, day.first, day.last);
		if (is_night(end) && day.last > day.first) {
			day.totals.duration -= end->stay;
			day.totals.stayed -= end->stay;
		}
		ARRAY_PUSH(*days, day);
		day = (struct day){day.end_leg, day.end_leg, day.last, .depart = end->leave};
	}
}

struct calendar
calendar_of(const struct settings *settings, const struct georef *georef)
{
	struct calendar calendar = {georef, NAN, settings->journey.utc_offset};
	struct error checked;
	struct vec geo;

	if (settings->journey.date == NULL)
		return calendar;
	date_parse(settings->journey.date, &calendar.midnight, &checked);
	if (value_find(&settings->tree, "journey.utc_offset") == NULL &&
	    georef_to_geo(georef, (struct vec){georef->width / 2.0, georef->height / 2.0}, &geo))
		calendar.utc_offset = HOUR * round(geo.x / 15);
	return calendar;
}

struct daylight
calendar_daylight(const struct calendar *calendar, struct vec at, double time)
{
	const double start = calendar->midnight - calendar->utc_offset;
	struct daylight light;
	struct vec geo;

	if (isnan(start) || !georef_to_geo(calendar->georef, at, &geo))
		return (struct daylight){NAN, NAN};
	light = sun_daylight(geo, start + DAY * (floor(time / DAY) + 0.5));
	return (struct daylight){light.rise - start, light.set - start};
}

struct daylight
day_light(const struct day *day, const struct route *route, const struct calendar *calendar)
{
	return calendar_daylight(calendar, route->points.at[day->last].at, day->depart);
}

struct label
calendar_date(const struct calendar *calendar, double time, enum date_style style)
{
	const time_t moment = (time_t)clamp(calendar->midnight + time, -1e11, 1e11);
	struct label label = {{0}};
	struct tm parts;

	if (isnan(calendar->midnight) || gmtime_r(&moment, &parts) == NULL)
		return label;
	strftime(label.text, sizeof(label.text), style == DATE_PLAIN ? "%Y-%m-%d" : "%a %Y-%m-%d",
		 &parts);
	return label;
}
