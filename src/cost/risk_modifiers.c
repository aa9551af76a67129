/* risk_modifiers.c - the modifier chain, on eight steps at a time. */
#include "cost/clock.h"
#include "cost/graph_parts.h"

#define NIGHT_ANIMALS 0.5F
#define NIGHT_HUMANS 1.5F
#define ASLEEP_HUMANS 0.5F /* in a town, from 01:00 to 05:00 */
#define WIND_SHELTER 0.6F /* the share of a risk that a full tailwind lifts */

INLINE lanes
unit(lanes risk)
{
	return lanes_clamp(risk, 0, 1);
}

/* From -1, in a full headwind, to 1, in a full tailwind. */
INLINE lanes
wind_impact(const struct clock *clock, const struct edge_batch *batch,
	    const struct batch_blocks *blocks, lanes time)
{
	const struct wind wind = cyclone_wind(&clock->weather.cyclone, blocks->x, blocks->y, time);
	const lanes along = wind.east * batch->east + wind.north * batch->north;
	const lanes size = wind.strength * (lanes_exp(3 * lanes_abs(along)) - 1) * (1 / 19.085537F);

	return lanes_pick(along < 0, -size, size);
}

INLINE void
apply_wind(lanes *risks, lanes impact)
{
	const lanes chill = 1 + lanes_pick(impact < 0, -impact, 0.15F * impact);

	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = unit(risks[i] * (i == CHANNEL_COLD ? chill : 1 - WIND_SHELTER * impact));
}

INLINE void
apply_night(lanes *risks, lane_ints towns, lanes time)
{
	const lanes hour = lanes_wrap(time, DAY);
	const lane_ints night = (hour >= (float)NIGHT_FALLS) | (hour < (float)DAY_BREAKS);
	const lane_ints asleep = towns & (hour >= (float)HOUR) & (hour < (float)(5 * HOUR));

	risks[CHANNEL_ANIMALS] *= lanes_pick(night, lanes_of(NIGHT_ANIMALS), lanes_of(1));
	risks[CHANNEL_HUMANS] =
		unit(risks[CHANNEL_HUMANS] *
		     lanes_pick(asleep, lanes_of(ASLEEP_HUMANS),
				lanes_pick(night, lanes_of(NIGHT_HUMANS), lanes_of(1))));
}

static float
share_behind(const struct clock *clock, double metres)
{
	const double at = (metres / clock->reach + 1) * (STORM_SAMPLES / 2.0);
	int below;

	if (at <= 0 || at >= STORM_SAMPLES)
		return at <= 0 ? 0 : 1;
	below = (int)at;
	return clock->behind[below] +
	       (clock->behind[below + 1] - clock->behind[below]) * (float)(at - below);
}

float
clock_storm_share(const struct clock *clock, struct vec plane, double time)
{
	const struct storm *storm = &clock->weather.storm;
	const double ahead = storm_middle(storm, time) - storm_across(storm, plane);

	if (!(fabs(ahead) < storm->width / 2 + clock->reach))
		return 0;
	return share_behind(clock, ahead + storm->width / 2) -
	       share_behind(clock, ahead - storm->width / 2);
}

/* When each step of a batch ends. */
struct arrival_times {
	double leave;
	lanes seconds;
	int count;
	bool windy;
};

static double
time_of(const struct arrival_times *times, int step)
{
	return times->leave + times->seconds[step] + CLOCK_TICK;
}

/* Adds up the timed zones and the storm. */
static void
sum_offsets(const struct clock *clock, const struct batch_blocks *blocks,
	    const struct arrival_times *times, lanes *offsets)
{
	for (int i = 0; i < times->count && clock->weather.storm.enabled; i++)
		offsets[CHANNEL_COLD][i] =
			(float)clock->weather.storm.offset *
			clock_storm_share(clock, (struct vec){blocks->x[i], blocks->y[i]},
					  time_of(times, i));
	EACH (zone, blocks->zones)
		for (int i = 0; i < times->count; i++)
			if (window_holds(zone->zone->window, time_of(times, i)))
				offsets[zone->zone->channel][i] += (float)zone->zone->offset *
								   zone->shares[i];
}

static bool
closure_holds(const struct batch_closure *closure, double time)
{
	return window_holds(*closure->windows[0], time) && window_holds(*closure->windows[1], time);
}

static unsigned
closed_steps(const struct edge_batch *batch, const struct arrival_times *times)
{
	unsigned closed = 0;

	EACH (closure, batch->closures) {
		for (unsigned left = closure->steps & ~closed; left != 0; left &= left - 1) {
			const int step = __builtin_ctz(left);
			const double time = time_of(times, step);

			if (closure_holds(closure, time) ||
			    ((closure->passing >> step & 1) != 0 &&
			     closure_holds(closure, time - times->seconds[step] / 2)))
				closed |= 1U << step;
		}
	}
	return closed;
}

INLINE lanes
weigh(const struct clock *clock, const lanes *risks)
{
	lanes sum = lanes_of(0);

	for (int i = 0; i < CHANNEL_COUNT; i++)
		sum += risk_penalty(clock->graph->rules, i, risks[i]);
	return sum;
}

INLINE void
modify_risks(const struct clock *clock, const struct edge_batch *batch,
	     const struct batch_blocks *blocks, const struct arrival_times *times,
	     const struct pace *pace, lanes *risks)
{
	const lanes time = (float)(times->leave + CLOCK_TICK) + times->seconds;

	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = risk_at_speed(blocks->risks[i], &pace->factors, i);
	if (clock->day_night)
		apply_night(risks, blocks->towns, time);
	if (blocks->zones.count > 0 || clock->weather.storm.enabled) {
		lanes offsets[CHANNEL_COUNT] = {{0}};

		sum_offsets(clock, blocks, times, offsets);
		for (int i = 0; i < CHANNEL_COUNT; i++)
			risks[i] = unit(risks[i] + offsets[i]);
	}
	if (times->windy)
		apply_wind(risks, wind_impact(clock, batch, blocks, time));
}

INLINE void
travel_body(const struct clock *clock, const struct edge_batch *batch, double leave,
	    const struct pace *pace, struct arrival *arrival)
{
	const struct time_window *blowing = &clock->weather.cyclone.window;
	struct arrival_times times = {
		leave, lanes_max(batch->least_seconds, batch->run / pace->speed), batch->count,
		clock->weather.cyclone.enabled && (blowing->daily || leave < blowing->until)};

	/* The wind that slows a step is that at its arrival in still air. */
	if (times.windy)
		times.seconds /= lanes_clamp(
			1 + 0.5F * wind_impact(clock, batch, &batch->entered,
					       (float)(leave + CLOCK_TICK) + times.seconds),
			0.2F, 2);
	arrival->seconds = times.seconds;
	arrival->closed = batch->guarded != 0 ? closed_steps(batch, &times) : 0;
	modify_risks(clock, batch, &batch->entered, &times, pace, arrival->risks);
	if (batch->crossed != NULL) {
		lanes crossed[2][CHANNEL_COUNT];

		for (int i = 0; i < 2; i++)
			modify_risks(clock, batch, &batch->crossed[i], &times, pace, crossed[i]);
		for (int i = 0; i < CHANNEL_COUNT; i++)
			arrival->risks[i] = (1 - 2 * batch->crossed_share) * arrival->risks[i] +
					    batch->crossed_share * (crossed[0][i] + crossed[1][i]);
	}
	arrival->penalty = weigh(clock, arrival->risks);
}

DISPATCHED(travel,
	   (const struct clock *clock, const struct edge_batch *batch, double leave,
	    const struct pace *pace, struct arrival *arrival),
	   travel_body, (clock, batch, leave, pace, arrival))

void
clock_travel(const struct clock *clock, const struct edge_batch *batch, double time,
	     const struct pace *pace, struct arrival *arrival)
{
	travel(clock, batch, time, pace, arrival);
}

/* The strongest that the wind gets at each block, from time on. */
INLINE lanes
strongest_wind(const struct clock *clock, const struct edge_batch *batch, double time)
{
	const struct cyclone *cyclone = &clock->weather.cyclone;
	const double gone = cyclone->window.daily
				    ? 0
				    : (time - cyclone->window.from) /
					      (cyclone->window.until - cyclone->window.from);
	const struct vec first = vec_between(cyclone->first, cyclone->last, clamp(gone, 0, 1));
	lanes nearest = lanes_of(0);

	if (!cyclone->enabled || gone >= 1)
		return nearest;
	for (int i = 0; i < batch->count; i++) {
		const struct vec at = {batch->entered.x[i], batch->entered.y[i]};
		const struct vec closest = vec_between(first, cyclone->last,
						       segment_nearest(first, cyclone->last, at));

		/* Of all the distances that the eye passes at, the windiest. */
		nearest[i] = (float)clamp(
			cyclone->wall, vec_distance(at, closest),
			fmax(vec_distance(at, first), vec_distance(at, cyclone->last)));
	}
	return cyclone_strength(cyclone, nearest);
}

INLINE void
least_body(const struct clock *clock, const struct edge_batch *batch, double time,
	   const struct pace *pace, lanes *penalty)
{
	const lanes shelter = 1 - WIND_SHELTER * strongest_wind(clock, batch, time);
	lanes risks[CHANNEL_COUNT];

	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = risk_at_speed(batch->entered.risks[i], &pace->factors, i);
	if (clock->day_night) {
		risks[CHANNEL_ANIMALS] *= NIGHT_ANIMALS;
		risks[CHANNEL_HUMANS] *= lanes_pick(batch->entered.towns, lanes_of(ASLEEP_HUMANS),
						    lanes_of(1));
	}
	if (clock->weather.storm.enabled)
		risks[CHANNEL_COLD] += (float)fmin(0, clock->weather.storm.offset);
	EACH (zone, batch->entered.zones)
		if (zone->zone->offset < 0)
			risks[zone->zone->channel] += (float)zone->zone->offset * zone->shares;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = unit(i == CHANNEL_COLD ? risks[i] : unit(risks[i]) * shelter);
	*penalty = weigh(clock, risks);
}

DISPATCHED(least,
	   (const struct clock *clock, const struct edge_batch *batch, double time,
	    const struct pace *pace, lanes *penalty),
	   least_body, (clock, batch, time, pace, penalty))

void
clock_least_penalty(const struct clock *clock, const struct edge_batch *batch, double time,
		    const struct pace *pace, lanes *penalty)
{
	least(clock, batch, time, pace, penalty);
}
