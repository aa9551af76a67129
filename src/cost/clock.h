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
#include "cost/step.h"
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
	const struct zone *zone;
	struct coverage coverage;
};

struct clock {
	const struct graph *graph;
	bool day_night;
	struct weather weather;
	ARRAY(struct timed_zone) zones;
	/* What share of a block lies behind a line along the storm's edge. */
	float behind[STORM_SAMPLES + 1];
	double reach; /* metres from a block's centre to its last such line */

	bool varies; /* whether anything at all depends on the time */
	bool risky; /* whether any block can have a risk */
	/* From settles on, nothing changes but what comes round daily. */
	double settles;
	bool repeats;
};

/* Borrows graph. Release it even if this fails. */
int clock_init(struct clock *clock, const struct graph *graph, struct error *err);
void clock_release(struct clock *clock);

/* Up to eight steps, with all that the chain needs to know of where they end. */
struct edge_batch {
	int count;
	bool zoned; /* whether a timed zone covers any of them */
	struct cell blocks[LANE_COUNT];
	lanes risks[CHANNEL_COUNT];
	lanes x, y; /* on the plane */
	lanes east, north; /* the heading; zero for none */
	lanes run, least_seconds; /* as in struct step */
	lane_ints towns;
};

/* A step from a node to itself stands still. */
void edge_batch_add(struct edge_batch *batch, const struct clock *clock, const struct step *step);

struct arrival {
	lanes seconds; /* that each step takes, wind included */
	lanes risks[CHANNEL_COUNT];
	lanes penalty; /* the risks, weighted */
	unsigned closed; /* a bit for each step that ends in a closed block */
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

/* When a timed zone over a block next ends, if one holds at time; else NaN. */
double clock_reopening(const struct clock *clock, struct cell block, double time);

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
