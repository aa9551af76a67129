/* features.h - what the settings place on the map: zones, links and the like. */
#ifndef WORLD_FEATURES_H
#define WORLD_FEATURES_H

#include "world/cell_set.h"
#include "world/locate.h"

struct zone {
	const struct zone_settings *settings;
	size_t index; /* in the setting zones */
	const char *name;
	int level;
	/* Their areas add up, and those of holes are taken away. */
	ARRAY(struct ring) rings;
	struct box bounds;
	struct cell_set cells; /* all that it covers any part of */
};

struct ring {
	struct polygon polygon; /* in map cells */
	bool hole;
};

struct override {
	struct cell cell;
	const double *channels; /* NaN for those left alone */
};

/* When a stop must be reached, or how long it is stayed at. It is known by its name or its cell. */
struct appointment {
	const char *name;
	struct cell cell; /* on level -1 if only the name is known */
	struct time_window window;
	struct stay stay;
};

typedef ARRAY(struct appointment) appointment_array;

struct features {
	appointment_array appointments, stays; /* as journey.windows and journey.stays list them */
	ARRAY(struct zone) zones;
	ARRAY(struct place) places;
	ARRAY(struct override) overrides;
	struct link_array links;
	unsigned channels; /* a bit for each that an override or a zone with no window touches */
	struct arena arena;
};

/* Borrows the settings. Release features even if this fails. */
int features_locate(struct features *features, struct source *source,
		    const struct settings *settings, struct error *err);
/*
 * Adds the zones and overrides that settings list after all those of earlier, which are the ones
 * that features has. On failure it is as it was.
 */
int features_extend(struct features *features, struct source *source,
		    const struct settings *earlier, const struct settings *settings,
		    struct error *err);
/* Borrows an equal copy of its settings instead. No file is read again. */
int features_rebind(struct features *features, const struct source *source,
		    const struct settings *settings, struct error *err);
void features_release(struct features *features);

static inline bool
zone_touches(const struct zone *zone, struct cell cell)
{
	return zone->level == cell.level && cell_set_holds(&zone->cells, cell.x, cell.y);
}

/* The zone that closes a cell for good, or NULL. */
const struct zone *closing_zone(const struct features *features, struct cell cell);

/* Whether a window has limits at all. */
static inline bool
window_is_timed(struct time_window window)
{
	return !isnan(window.from);
}

static inline bool
zone_is_fixed_risk(const struct zone *zone)
{
	return !zone->settings->block && !window_is_timed(zone->settings->window);
}

static inline bool
zone_is_timed_closure(const struct zone *zone)
{
	return zone->settings->block && window_is_timed(zone->settings->window);
}

/* Seconds since a timed window last opened; negative if it never has. */
static inline double
window_elapsed(struct time_window window, double time)
{
	const double since = time - window.from;

	return window.daily ? since - DAY * floor(since / DAY) : since;
}

static inline bool
window_holds(struct time_window window, double time)
{
	const double since = window_elapsed(window, time);

	return !window_is_timed(window) || (since >= 0 && since < window.until - window.from);
}

/* The first moment from time on that it holds; infinity if there is none. */
static inline double
window_opens(struct time_window window, double time)
{
	const double since = window_elapsed(window, time);

	if (window_holds(window, time))
		return time;
	if (window.daily)
		return time - since + DAY;
	return since < 0 ? window.from : INFINITY;
}

/* When a timed window that holds at time stops holding. */
static inline double
window_closes(struct time_window window, double time)
{
	return time - window_elapsed(window, time) + window.until - window.from;
}

/* Whether, for one who left at depart and has to wait at time, an opening has come and gone. */
static inline bool
window_is_missed(struct time_window window, double depart, double time)
{
	return window_opens(window, depart + 1) <= time || isinf(window_opens(window, time + 1));
}

#endif
