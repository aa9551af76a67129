/*
 * weather.h - where the storm band and the cyclone are at any moment.
 *
 * Positions are metres east and north of the map's south-west corner, as
 * georef_to_plane() gives them.
 */
#ifndef WORLD_WEATHER_H
#define WORLD_WEATHER_H

#include "world/features.h"

struct storm {
	bool enabled;
	struct time_window window;
	double width, offset;
	double first, last; /* where its middle starts and ends, as storm_across() */
	double lean; /* metres west for each metre north */
};

struct cyclone {
	bool enabled;
	struct time_window window;
	struct vec first, last; /* where its eye starts and ends */
	float eye, wall, reach, strength;
};

struct weather {
	struct storm storm;
	struct cyclone cyclone;
};

int weather_locate(struct weather *weather, struct gazetteer gazetteer, struct error *err);

/* How far east a position lies, measured along the storm's own slant. */
static inline double
storm_across(const struct storm *storm, struct vec at)
{
	return at.x + storm->lean * at.y;
}

/* The share of a window that has passed, or NaN outside it. */
static inline double
window_share(struct time_window window, double time)
{
	const double share = window_elapsed(window, time) / (window.until - window.from);

	return share >= 0 && share < 1 ? share : NAN;
}

/* Where the band's middle is, as storm_across(); NaN when it is not blowing. */
static inline double
storm_middle(const struct storm *storm, double time)
{
	return storm->enabled ? storm->first + (storm->last - storm->first) *
						       window_share(storm->window, time)
			      : NAN;
}

struct wind {
	lanes east, north; /* a unit vector */
	lanes strength; /* 0 in a calm */
};

/* The strength at some distance from the eye. */
INLINE lanes
cyclone_strength(const struct cyclone *cyclone, lanes distance)
{
	const lanes rising = (distance - cyclone->eye) * (1 / (cyclone->wall - cyclone->eye));
	const lanes falling = (cyclone->reach - distance) * (1 / (cyclone->reach - cyclone->wall));
	const lanes t = lanes_clamp(lanes_min(rising, falling), 0, 1);

	return t * t * (3 - 2 * t) * cyclone->strength;
}

/* The wind at eight places, each at its own time. */
INLINE struct wind
cyclone_wind(const struct cyclone *cyclone, lanes x, lanes y, lanes time)
{
	const struct time_window *window = &cyclone->window;
	const struct vec track = vec_sub(cyclone->last, cyclone->first);
	lanes since = time - (float)window->from, share, east, north, distance, inverse;

	if (window->daily)
		since = lanes_wrap(since, DAY);
	share = since * (float)(1 / (window->until - window->from));
	east = x - ((float)cyclone->first.x + share * (float)track.x);
	north = y - ((float)cyclone->first.y + share * (float)track.y);
	distance = lanes_sqrt(east * east + north * north);
	inverse = 1 / lanes_max(distance, lanes_of(1e-3F));
	return (struct wind){
		-north * inverse, east * inverse,
		lanes_keep((share >= 0) & (share < 1), cyclone_strength(cyclone, distance))};
}

#endif
