/* sun.h - when the sun rises and sets. */
#ifndef BASE_SUN_H
#define BASE_SUN_H

#include "base/geometry.h"

/* In Unix time. Where it never sets they are infinitely far apart, and where it never rises, equal.
 */
struct daylight {
	double rise, set;
};

/* On a level horizon, round the noon that is nearest a moment. geo is a longitude and latitude. */
struct daylight sun_daylight(struct vec geo, double moment);

#endif
