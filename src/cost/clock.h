/*
 * clock.h - how time changes risk and pace.
 *
 * One chain of modifiers serves the search, the charts and the map. It clamps
 * after each stage: speed, night, timed zones and the storm, then wind. Times
 * are seconds after midnight on the day of departure.
 */
#ifndef COST_CLOCK_H
#define COST_CLOCK_H

#include "cost/risk.h"
#include "cost/step_cells.h"
#include "grid/coverage.h"
#include "world/weather.h"

enum {
	NIGHT_FALLS = 20 * HOUR,
	DAY_BREAKS = 6 * HOUR,
	STORM_SAMPLES = 64,
};

/* Seconds. Arriving this little before a moment counts as arriving at it. */
#define CLOCK_TICK 0.05

struct timed_zone {
	const struct zone_settings *settings;
	struct coverage coverage;
};

struct clock {
	const struct graph *graph;
	bool day_night;
	struct weather weather;
	ARRAY(struct timed_zone) zones; /* of risk */
	ARRAY(const struct zone *) closures;
	size_t zones_seen; /* of the world's */
	/* What share of a block lies behind a line along the storm's edge. */
	float behind[STORM_SAMPLES + 1];
	double reach; /* metres from a block's centre to its last such line */

	bool varies; /* whether anything at all depends on the time */
	bool only_windows; /* whether nothing does but when stops must be reached */
	bool risky; /* whether any block can have a risk */
	/* From settles on, nothing changes but what comes round daily. */
	double settles;
	bool repeats;
};

/* Borrows graph. Release it even if this fails. */
int clock_init(struct clock *clock, const struct graph *graph, struct error *err);
/* Takes in the zones that the world has gained. */
void clock_refresh(struct clock *clock);
void clock_release(struct clock *clock);

/*
 * Nothing is gained by being anywhere later than this, if one could be there at time. It ends the
 * search for reopenings, which a daily zone would offer for ever.
 */
static inline double
clock_horizon(const struct clock *clock, double time)
{
	return fmax(time, clock->settles) + 2 * DAY;
}

/* What share of each of eight blocks a timed zone of risk covers. */
struct zone_shares {
	const struct zone_settings *zone;
	lanes shares;
};

/* All that the chain needs to know of eight blocks. */
struct batch_blocks {
	lanes risks[CHANNEL_COUNT];
	lanes x, y; /* on the plane */
	lane_ints towns;
	ARRAY(struct zone_shares) zones;
};

/* Some steps are closed whenever both of these hold, which are most often one and the same. */
struct batch_closure {
	const struct time_window *windows[2];
	unsigned steps; /* a bit for each that may not end then */
	unsigned passing; /* and for each of those that may not be half done then, either */
};

/* Up to eight steps, ready to be taken at any time. Zeroed, it is empty. */
struct edge_batch {
	int count;
	unsigned guarded; /* a bit for each step that some closure can bar */
	bool zoned; /* whether any timed zone touches any of them */
	lanes east, north; /* the heading; zero for none */
	lanes run, least_seconds; /* as in struct step */
	struct batch_blocks entered;
	ARRAY(struct batch_closure) closures;
	/* With knight's moves: the two blocks that each passes through, and the share of each. */
	struct batch_blocks *crossed;
	lanes crossed_share;
};

/* A step from a node to itself stands still. */
void edge_batch_add(struct edge_batch *batch, const struct clock *clock, const struct step *step);
/* Leaves it empty. */
void edge_batch_release(struct edge_batch *batch);

struct arrival {
	lanes seconds; /* that each step takes, wind included */
	lanes risks[CHANNEL_COUNT];
	lanes penalty; /* the risks, weighted */
	unsigned closed; /* a bit for each step that a closure bars */
};

struct pace {
	float speed;
	struct speed_factors factors;
};

static inline struct pace
pace_at(const struct rules *rules, double speed)
{
	return (struct pace){(float)speed, speed_factors_at(rules, speed)};
}

/* Takes a batch's steps, leaving at time. */
void clock_travel(const struct clock *clock, const struct edge_batch *batch, double time,
		  const struct pace *pace, struct arrival *arrival);

/* What it is to stay at one node. */
struct wait_state {
	struct edge_batch batch;
	float idle, flat; /* for each second: its own cost, and that of a penalty of 1 */
};

/* Release its batch. */
struct wait_state clock_wait_state(const struct clock *clock, node_id node);

struct wait_cost {
	double idle, risks[CHANNEL_COUNT], total;
};

/* False if the block is closed at any moment from from up to until. */
bool clock_wait(const struct clock *clock, const struct wait_state *wait_state, double from,
		double until, struct wait_cost *cost);

/* When to leave, so that one of a batch's steps ends at a time or just after. */
double clock_leave_for(const struct clock *clock, const struct edge_batch *batch, int step,
		       double time, const struct pace *pace);

/*
 * For one of a batch's steps that takes so many seconds and ends at time: the first later end at
 * which it is rid of one of the timed zones that bear on it. NaN if none does.
 */
double clock_reopening(const struct edge_batch *batch, int step, double time, double seconds);
/* When a closure that bears on one of a batch's steps next begins, from time on; or infinity. */
double clock_next_closing(const struct edge_batch *batch, int step, double time);
/* When such a closure last ended, by time; or minus infinity. */
double clock_last_reopening(const struct edge_batch *batch, int step, double time);
/* A closure that bars a step at some time, or NULL. */
const struct zone *clock_barring(const struct clock *clock, const struct step_cells *cells,
				 double time);

/* The risks of a batch's blocks are never below this, weighted, from time on. */
void clock_least_penalty(const struct clock *clock, const struct edge_batch *batch, double time,
			 const struct pace *pace, lanes *penalty);

static inline bool
time_is_night(double time)
{
	return fmod(time, DAY) >= NIGHT_FALLS || fmod(time, DAY) < DAY_BREAKS;
}

/* What share of the block at a place on the plane the storm covers. */
float clock_storm_share(const struct clock *clock, struct vec plane, double time);

#endif
