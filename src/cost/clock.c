/* clock.c - gathering what depends on the time, for one graph. */
#include "cost/clock.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

/* Measures one block against lines parallel to the storm's edges. */
static void
measure_block(struct clock *clock)
{
	const struct grid *grid = &clock->graph->grid;
	const struct cell block = {grid->lattice.box.x0, grid->lattice.box.y0, 0};
	const struct vec centre = georef_to_plane(grid->georef, grid_centre(grid, block));
	const struct vec normal = {1, clock->weather.storm.lean};
	struct polygon outline = {0}, part = {0};

	grid_outline(grid, block, &outline);
	EACH (corner, outline) {
		*corner = vec_sub(georef_to_plane(grid->georef, *corner), centre);
		clock->reach = fmax(clock->reach, fabs(vec_dot(normal, *corner)));
	}
	for (int i = 0; i <= STORM_SAMPLES; i++) {
		polygon_clip(&outline, normal, clock->reach * (2.0 * i / STORM_SAMPLES - 1), &part);
		clock->behind[i] = (float)(polygon_area(&part) / polygon_area(&outline));
	}
	free(outline.at);
	free(part.at);
}

static void
note_window(struct clock *clock, struct time_window window)
{
	clock->varies = true;
	clock->repeats |= window.daily;
	if (!window.daily)
		clock->settles = fmax(clock->settles,
				      isinf(window.until) ? window.from : window.until);
}

int
clock_init(struct clock *clock, const struct graph *graph, struct error *err)
{
	const struct settings *settings = graph->rules->settings;

	*clock = (struct clock){.graph = graph, .risky = graph_has_risk(graph)};
	if (weather_locate(&clock->weather, (struct gazetteer){graph->world->source, settings},
			   err) < 0)
		return -1;

	if (clock->weather.storm.enabled) {
		measure_block(clock);
		note_window(clock, clock->weather.storm.window);
		clock->risky = true;
	}
	if (clock->weather.cyclone.enabled)
		note_window(clock, clock->weather.cyclone.window);
	clock->day_night = settings->journey.day_night;
	if (clock->day_night && graph_has_risk(graph))
		clock->varies = clock->repeats = true;
	clock->only_windows = !clock->varies && graph->rules->pacing == PACING_FIXED;
	EACH (arrival, settings->journey.windows)
		if (window_is_timed(arrival->window))
			note_window(clock, arrival->window);
	EACH (given, settings->journey.stays)
		clock->settles = fmax(clock->settles, given->stay.until);
	clock_refresh(clock);
	return 0;
}

void
clock_refresh(struct clock *clock)
{
	const struct grid *grid = &clock->graph->grid;
	const struct features *features = graph_features(clock->graph);

	if (clock->zones_seen == features->zones.count)
		return;
	/* The zones may have moved in memory. */
	clock->closures.count = 0;
	for (size_t i = 0; i < features->zones.count; i++) {
		const struct zone *zone = &features->zones.at[i];

		if (!window_is_timed(zone->settings->window))
			continue;
		if (zone->settings->block)
			ARRAY_PUSH(clock->closures, zone);
		else if (i >= clock->zones_seen)
			ARRAY_PUSH(clock->zones,
				   (struct timed_zone){zone->settings,
						       coverage_of(grid, zone, grid->lattice.box)});
		note_window(clock, zone->settings->window);
		clock->risky |= !zone->settings->block;
		clock->only_windows = false;
	}
	clock->zones_seen = features->zones.count;
}

void
clock_release(struct clock *clock)
{
	EACH (zone, clock->zones)
		free(zone->coverage.shares);
	free(clock->zones.at);
	free(clock->closures.at);
	*clock = (struct clock){0};
}

struct wait_state
clock_wait_state(const struct clock *clock, node_id node)
{
	const struct graph *graph = clock->graph;
	const node_id ground = graph_ground(graph, node);
	const double given = graph->rules->settings->journey.wait_cost;
	struct step kilometre = {.length = 1000};
	struct wait_state wait_state = {0};

	step_price(graph, &graph->formula, &graph->rules->open,
		   graph_layer(graph, LAYER_FRICTION, ground), &kilometre);
	edge_batch_add(&wait_state.batch, clock,
		       &(struct step){.from = node, .to = node, .price.ground = ground});
	/* Standing for an hour is as risky as covering 5 km at 5 km/h. */
	wait_state.flat = 5 * kilometre.price.flat / HOUR;
	if (!isnan(given))
		wait_state.idle = (float)(given / HOUR);
	else
		wait_state.idle = graph->rules->in_seconds ? 1 : kilometre.price.flat / HOUR;
	return wait_state;
}

static bool
is_closed_during(const struct edge_batch *batch, double from, double until)
{
	EACH (closure, batch->closures) {
		for (int i = 0; i < 2; i++) {
			const double begins = window_opens(*closure->windows[i], from + CLOCK_TICK);

			if (begins < until &&
			    window_holds(*closure->windows[1 - i], begins + CLOCK_TICK))
				return true;
		}
	}
	return false;
}

/* When a window next opens or closes. NaN if it is not timed. */
static double
next_edge(struct time_window window, double time)
{
	return window_holds(window, time + CLOCK_TICK) ? window_closes(window, time + CLOCK_TICK)
						       : window_opens(window, time + CLOCK_TICK);
}

/*
 * A wait is priced in pieces, each at its midpoint. They end with the slot, and wherever a risk
 * can jump, so that a wait costs the same whether it is priced whole or in parts.
 */
static double
end_of_piece(const struct clock *clock, const struct edge_batch *batch, double from)
{
	const double slot = clock->graph->rules->settings->journey.slot;
	double end = (floor(from / slot + 1e-9) + 1) * slot;

	if (clock->day_night)
		end = fmin(end, (floor(from / HOUR + 1e-9) + 1) * HOUR);
	if (clock->weather.storm.enabled)
		end = fmin(end, next_edge(clock->weather.storm.window, from));
	if (clock->weather.cyclone.enabled)
		end = fmin(end, next_edge(clock->weather.cyclone.window, from));
	EACH (zone, batch->entered.zones)
		end = fmin(end, next_edge(zone->zone->window, from));
	return end;
}

bool
clock_wait(const struct clock *clock, const struct wait_state *wait_state, double from,
	   double until, struct wait_cost *cost)
{
	const struct rules *rules = clock->graph->rules;
	const struct pace still = pace_at(rules, speed_choice(0));

	*cost = (struct wait_cost){.idle = wait_state->idle * (until - from)};
	cost->total = cost->idle;
	if (is_closed_during(&wait_state->batch, from, until))
		return false;
	while (clock->risky && from < until) {
		const double end = fmin(until, end_of_piece(clock, &wait_state->batch, from));
		const double exposure = wait_state->flat * (end - from);
		struct arrival there;

		clock_travel(clock, &wait_state->batch, (from + end) / 2, &still, &there);
		for (int i = 0; i < CHANNEL_COUNT; i++)
			cost->risks[i] += exposure * risk_penalty(rules, i, there.risks[i])[0];
		cost->total += exposure * there.penalty[0];
		from = end;
	}
	return true;
}

double
clock_leave_for(const struct clock *clock, const struct edge_batch *batch, int step, double time,
		const struct pace *pace)
{
	/* The wind makes a step's time depend on its start, so close in on it. */
	const int tries = clock->weather.cyclone.enabled ? 8 : 1;
	double leave = time;

	for (int i = 0; i < tries; i++) {
		struct arrival arrival;

		clock_travel(clock, batch, leave, pace, &arrival);
		leave = time - arrival.seconds[step] + (tries > 1);
	}
	return leave;
}

static double
first_end(double first, struct time_window window, double time)
{
	return window_holds(window, time + CLOCK_TICK)
		       ? fmin(first, window_closes(window, time + CLOCK_TICK))
		       : first;
}

double
clock_reopening(const struct edge_batch *batch, int step, double time, double seconds)
{
	double first = NAN;

	for (int i = 0; i < (batch->crossed != NULL ? 3 : 1); i++)
		EACH (zone, (i == 0 ? &batch->entered : &batch->crossed[i - 1])->zones)
			if (zone->shares[step] > 0)
				first = first_end(first, zone->zone->window, time);
	EACH (closure, batch->closures) {
		const double lag = (closure->passing >> step & 1) != 0 ? seconds / 2 : 0;

		for (int i = 0; i < 2 && (closure->steps >> step & 1) != 0; i++)
			first = fmin(first,
				     lag + fmin(first_end(NAN, *closure->windows[i], time),
						first_end(NAN, *closure->windows[i], time - lag)));
	}
	return first;
}

double
clock_next_closing(const struct edge_batch *batch, int step, double time)
{
	double first = INFINITY;

	EACH (closure, batch->closures)
		for (int i = 0; i < 2 && (closure->steps >> step & 1) != 0; i++)
			if (window_is_timed(*closure->windows[i]))
				first = fmin(first,
					     window_opens(*closure->windows[i], time + CLOCK_TICK));
	return first;
}

static double
last_end(struct time_window window, double time)
{
	const double end = window_closes(window, time);

	if (end <= time)
		return end;
	return window.daily ? end - DAY : -INFINITY;
}

double
clock_last_reopening(const struct edge_batch *batch, int step, double time)
{
	double last = -INFINITY;

	EACH (closure, batch->closures)
		for (int i = 0; i < 2 && (closure->steps >> step & 1) != 0; i++)
			last = fmax(last, last_end(*closure->windows[i], time + CLOCK_TICK));
	return last;
}

static const struct zone *
closure_over(const struct clock *clock, struct cell cell, double time)
{
	EACH (zone, clock->closures)
		if (zone_touches(*zone, cell) &&
		    window_holds((*zone)->settings->window, time + CLOCK_TICK))
			return *zone;
	return NULL;
}

const struct zone *
clock_barring(const struct clock *clock, const struct step_cells *cells, double time)
{
	for (int i = 0; i < cells->count; i++)
		if (closure_over(clock, cells->pairs[i][0], time) != NULL &&
		    closure_over(clock, cells->pairs[i][1], time) != NULL)
			return closure_over(clock, cells->pairs[i][0], time);
	return NULL;
}
