#include "base/sun.h"

#include "base/quantity.h"

#define J2000 946728000.0 /* in Unix time */
#define HORIZON (-0.833) /* degrees: the sun's middle as its rim sets, with refraction */

struct sun {
	double declination; /* radians */
	double lead; /* seconds that it is ahead of mean time */
};

/* By the Astronomical Almanac's short formulas, which are good to a minute of arc. */
static struct sun
sun_at(double moment)
{
	const double days = (moment - J2000) / DAY;
	const double mean = RADIANS(280.460 + 0.9856474 * days),
		     anomaly = RADIANS(357.528 + 0.9856003 * days);
	const double longitude = mean + RADIANS(1.915 * sin(anomaly) + 0.020 * sin(2 * anomaly));
	const double tilt = RADIANS(23.439 - 4e-7 * days);
	const double ascension = atan2(cos(tilt) * sin(longitude), cos(longitude));

	return (struct sun){asin(sin(tilt) * sin(longitude)),
			    remainder(mean - ascension, 2 * M_PI) / (2 * M_PI) * DAY};
}

/* side is -1 for its rising and 1 for its setting. A second pass takes the sun as it is then. */
static double
crossing(double latitude, double noon, int side)
{
	double moment = noon;

	for (int pass = 0; pass < 2; pass++) {
		const struct sun sun = sun_at(moment);
		const double cosine =
			(sin(RADIANS(HORIZON)) - sin(latitude) * sin(sun.declination)) /
			(cos(latitude) * cos(sun.declination));

		if (cosine < -1)
			return side * (double)INFINITY;
		moment = noon - sun.lead + side * acos(fmin(cosine, 1)) / (2 * M_PI) * DAY;
	}
	return moment;
}

struct daylight
sun_daylight(struct vec geo, double moment)
{
	const double noon = moment + remainder(DAY * (0.5 - geo.x / 360) - moment, DAY);

	return (struct daylight){crossing(RADIANS(geo.y), noon, -1),
				 crossing(RADIANS(geo.y), noon, 1)};
}
