/* clock.c - gathering what depends on the time, for one graph. */
#include "cost/clock.h"

#include <stdlib.h>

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
	EACH (zone, graph->world->features.zones) {
		if (!window_is_timed(zone->settings->window))
			continue;
		ARRAY_PUSH(clock->zones,
			   (struct timed_zone){
				   zone, coverage_of(&graph->grid, zone, graph->grid.lattice.box)});
		note_window(clock, zone->settings->window);
		clock->risky |= !zone->settings->block;
	}
	if (clock->weather.storm.enabled) {
		measure_block(clock);
		note_window(clock, clock->weather.storm.window);
		clock->risky = true;
	}
	if (clock->weather.cyclone.enabled)
		note_window(clock, clock->weather.cyclone.window);
	EACH (arrival, settings->journey.windows)
		if (window_is_timed(arrival->window))
			note_window(clock, arrival->window);
	clock->day_night = settings->journey.day_night;
	if (clock->day_night && graph_has_risk(graph))
		clock->varies = clock->repeats = true;
	return 0;
}

void
clock_release(struct clock *clock)
{
	EACH (zone, clock->zones)
		free(zone->coverage.shares);
	free(clock->zones.at);
	*clock = (struct clock){0};
}

static struct vec
plane_of(const struct graph *graph, node_id node)
{
	int level;

	return georef_to_plane(graph->grid.georef, graph_position(graph, node, &level));
}

void
edge_batch_add(struct edge_batch *batch, const struct clock *clock, const struct step *step)
{
	const struct graph *graph = clock->graph;
	const node_id home = graph_home(graph, step->price.ground);
	const struct cell block = lattice_cell(&graph->grid.lattice, home);
	const int i = batch->count++;

	batch->blocks[i] = block;
	batch->run[i] = step->run;
	batch->least_seconds[i] = step->least_seconds;
	batch->towns[i] = graph->towns != NULL && graph->towns[home] != 0 ? -1 : 0;
	for (int channel = 0; channel < CHANNEL_COUNT; channel++)
		batch->risks[channel][i] = graph_risk(graph, channel, home);
	EACH (zone, clock->zones)
		batch->zoned |= coverage_at(&zone->coverage, block) > 0;
	if (clock->weather.storm.enabled || clock->weather.cyclone.enabled) {
		const struct vec centre = georef_to_plane(graph->grid.georef,
							  grid_centre(&graph->grid, block));

		batch->x[i] = (float)centre.x;
		batch->y[i] = (float)centre.y;
	}
	if (clock->weather.cyclone.enabled && step->kind != STEP_LINK && step->from != step->to) {
		const struct vec way = vec_sub(plane_of(graph, step->to),
					       plane_of(graph, step->from));
		const double length = fmax(sqrt(vec_dot(way, way)), 1e-9);

		batch->east[i] = (float)(way.x / length);
		batch->north[i] = (float)(way.y / length);
	}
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
is_closed_during(const struct clock *clock, struct cell block, double from, double until)
{
	EACH (zone, clock->zones)
		if (zone->zone->settings->block && coverage_at(&zone->coverage, block) > 0 &&
		    window_opens(zone->zone->settings->window, from + CLOCK_TICK) < until)
			return true;
	return false;
}

bool
clock_wait(const struct clock *clock, const struct wait_state *wait_state, double from,
	   double until, struct wait_cost *cost)
{
	const struct rules *rules = clock->graph->rules;
	const struct pace still = pace_at(rules, speed_choice(0));
	const double slot = rules->settings->journey.slot;

	*cost = (struct wait_cost){.idle = wait_state->idle * (until - from)};
	cost->total = cost->idle;
	if (wait_state->batch.zoned &&
	    is_closed_during(clock, wait_state->batch.blocks[0], from, until))
		return false;
	while (clock->risky && from < until) {
		const double end = fmin(until, (floor(from / slot + 1e-9) + 1) * slot);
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

double
clock_reopening(const struct clock *clock, struct cell block, double time)
{
	double first = NAN;

	EACH (zone, clock->zones) {
		const struct time_window window = zone->zone->settings->window;

		if (coverage_at(&zone->coverage, block) > 0 &&
		    window_holds(window, time + CLOCK_TICK))
			first = fmin(first, window_closes(window, time + CLOCK_TICK));
	}
	return first;
}
