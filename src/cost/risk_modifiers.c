/* risk_modifiers.c - the modifier chain, on eight steps at a time. */
#include "cost/clock.h"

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
wind_impact(const struct clock *clock, const struct edge_batch *batch, lanes time)
{
	const struct wind wind = cyclone_wind(&clock->weather.cyclone, batch->x, batch->y, time);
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

/* Adds up the timed zones and the storm, and says which steps are closed. */
static unsigned
sum_offsets(const struct clock *clock, const struct edge_batch *batch, double leave,
	    const lanes *seconds, lanes *offsets)
{
	unsigned closed = 0;

	for (int i = 0; i < batch->count; i++) {
		const double time = leave + (*seconds)[i] + CLOCK_TICK;

		if (clock->weather.storm.enabled)
			offsets[CHANNEL_COLD][i] =
				(float)clock->weather.storm.offset *
				clock_storm_share(clock, (struct vec){batch->x[i], batch->y[i]},
						  time);
		for (size_t z = 0; batch->zoned && z < clock->zones.count; z++) {
			const struct zone_settings *zone = clock->zones.at[z].zone->settings;
			const float share = coverage_at(&clock->zones.at[z].coverage,
							batch->blocks[i]);

			if (share == 0 || !window_holds(zone->window, time))
				continue;
			if (zone->block)
				closed |= 1U << i;
			else
				offsets[zone->channel][i] += (float)zone->offset * share;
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
travel_body(const struct clock *clock, const struct edge_batch *batch, double leave,
	    const struct pace *pace, struct arrival *arrival)
{
	const struct time_window *blowing = &clock->weather.cyclone.window;
	const bool windy = clock->weather.cyclone.enabled &&
			   (blowing->daily || leave < blowing->until);
	const float start = (float)(leave + CLOCK_TICK);
	lanes seconds = lanes_max(batch->least_seconds, batch->run / pace->speed);
	lanes *risks = arrival->risks;

	/* The wind that slows a step is that at its arrival in still air. */
	if (windy)
		seconds /= lanes_clamp(1 + 0.5F * wind_impact(clock, batch, start + seconds), 0.2F,
				       2);
	arrival->seconds = seconds;
	arrival->closed = 0;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = risk_at_speed(batch->risks[i], &pace->factors, i);
	if (clock->day_night)
		apply_night(risks, batch->towns, start + seconds);
	if (batch->zoned || clock->weather.storm.enabled) {
		lanes offsets[CHANNEL_COUNT] = {{0}};

		arrival->closed = sum_offsets(clock, batch, leave, &arrival->seconds, offsets);
		for (int i = 0; i < CHANNEL_COUNT; i++)
			risks[i] = unit(risks[i] + offsets[i]);
	}
	if (windy)
		apply_wind(risks, wind_impact(clock, batch, start + seconds));
	arrival->penalty = weigh(clock, risks);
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
		const struct vec at = {batch->x[i], batch->y[i]};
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
		risks[i] = risk_at_speed(batch->risks[i], &pace->factors, i);
	if (clock->day_night) {
		risks[CHANNEL_ANIMALS] *= NIGHT_ANIMALS;
		risks[CHANNEL_HUMANS] *= lanes_pick(batch->towns, lanes_of(ASLEEP_HUMANS),
						    lanes_of(1));
	}
	if (clock->weather.storm.enabled)
		risks[CHANNEL_COLD] += (float)fmin(0, clock->weather.storm.offset);
	for (size_t z = 0; batch->zoned && z < clock->zones.count; z++) {
		const struct zone_settings *zone = clock->zones.at[z].zone->settings;

		for (int i = 0; i < batch->count && !zone->block && zone->offset < 0; i++)
			risks[zone->channel][i] += (float)zone->offset *
						   coverage_at(&clock->zones.at[z].coverage,
							       batch->blocks[i]);
	}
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
