/* track.h - a recorded walk or drive, priced along its own line. */
#ifndef PLAN_TRACK_H
#define PLAN_TRACK_H

#include "plan/route.h"

struct fix {
	struct vec at; /* in map cells */
	double time; /* in seconds; NaN if it has none */
	bool resumes; /* it begins a segment, so nothing is known of the way here */
};

typedef ARRAY(struct fix) fix_array;

struct track {
	struct route *route; /* a gap between two segments is a link of no length */
	double moving; /* seconds, by its own times; NaN without them */
	/* The journey.speed that would give that, in metres a second; or NaN. */
	double matching_speed;
};

/* As if it were a path. network must be at full resolution. route is NULL if it misses the map. */
struct track track_price(struct network network, const fix_array *fixes, double depart);

/* The matching speed, as the setting is written. */
static inline struct label
track_speed_label(const struct track *track)
{
	return label_format("%.3gkm/h", 3.6 * track->matching_speed);
}

#endif
