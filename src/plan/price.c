/* price.c - turning a trail into a route, term by term. */
#include <stdlib.h>

#include "cost/burden.h"
#include "plan/route.h"

struct pricer {
	struct network network;
	const struct trail *trail;
	struct station *stations;
	struct route *route;
};

static struct station
station_at(const struct graph *graph, node_id node)
{
	const node_id ground = graph_ground(graph, node);
	struct station station = {
		.height = graph_height(graph, node),
		.knowledge = graph->rules->settings->knowledge.full
				     ? 1
				     : graph_layer(graph, LAYER_KNOWLEDGE, ground),
		.blocked = graph->passage.breach && node == ground &&
			   graph->passage.barriers[node] != BARRIER_NONE,
	};

	station.at = graph_position(graph, node, &station.level);
	return station;
}

/* Fills in the risks that a step meets, and returns the time that it takes. */
static double
meet_risks(const struct pricer *pricer, const struct step *step, struct departure departure,
	   float *risks)
{
	const struct graph *graph = pricer->network.graph;
	const struct pace pace = pace_at(graph->rules, departure.speed);
	struct fan fan = {0};
	struct arrival arrival;

	if (pricer->network.clock == NULL) {
		for (int i = 0; i < CHANNEL_COUNT; i++)
			if (graph->risks[i] != NULL)
				risks[i] = risk_at_speed(
					lanes_of(graph->risks[i][graph_home(graph, step->ground)]),
					&pace.haste, i)[0];
		return step_seconds(step, departure.speed);
	}
	fan_add(&fan, pricer->network.clock, step);
	clock_travel(pricer->network.clock, &fan, departure.time, &pace, &arrival);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = arrival.risks[i][0];
	pricer->route->closed |= arrival.closed != 0;
	return arrival.seconds[0];
}

static void
add_step(const struct pricer *pricer, size_t index, const struct step *step)
{
	const struct graph *graph = pricer->network.graph;
	const struct trail *trail = pricer->trail;
	struct station *station = &pricer->stations[index];
	const struct departure departure = {station[-1].leave,
					    trail->departures.count > 0
						    ? trail->departures.at[index - 1].speed
						    : (float)graph->rules->speed};
	float risks[CHANNEL_COUNT] = {0};

	station->kind = step->kind;
	station->name = step->name;
	station->speed = departure.speed;
	station->distance = station[-1].distance + step->length;
	station->arrive = departure.time + meet_risks(pricer, step, departure, risks);
	if (graph->burden != NULL) {
		const struct burdens burdens = burden_parts_at(graph, step->ground);

		for (int i = WEIGHT_SLOPE; i < WEIGHT_COUNT; i++)
			station->terms[i] = step->flat * burdens.parts[i][0];
	}
	station->terms[WEIGHT_BASE] = step->base;
	station->terms[WEIGHT_HEIGHT] = step->height;
	station->terms[WEIGHT_FRICTION] = step->friction;
	station->terms[TERM_LINKS] = step->toll;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		station->terms[TERM_CHANNEL + i] = step->flat * graph->rules->sensitivity[i] *
						   risks[i];
}

static void
add_wait(const struct pricer *pricer, size_t index)
{
	const struct clock *clock = pricer->network.clock;
	const struct trail *trail = pricer->trail;
	struct station *station = &pricer->stations[index];
	struct wait_cost cost;
	struct berth berth;

	station->leave = station->arrive;
	if (clock == NULL || trail->departures.count == 0 ||
	    trail->departures.at[index].time < station->arrive + CLOCK_TICK / 2)
		return;
	station->leave = trail->departures.at[index].time;
	berth = clock_berth(clock, trail->nodes.at[index]);
	pricer->route->closed |= !clock_wait(clock, &berth, station->arrive, station->leave, &cost);
	station->terms[TERM_WAIT] = (float)cost.idle;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		station->terms[TERM_CHANNEL + i] += (float)cost.risks[i];
}

/*
 * A step that the graph does not have: between two stops in one block of a
 * coarse grid, or where a recorded track goes and no route could.
 */
static struct step
improvised_step(const struct graph *graph, node_id from, node_id to, const struct cell *stops)
{
	struct step step = step_straight(graph, from, to, STEP_OPEN);

	if (from == to)
		step.length = (float)ground_distance(graph->grid.ground, cell_centre(stops[0]),
						     cell_centre(stops[1]));
	step_price_across(graph, &step);
	return step;
}

/* Repeats the node of any leg that has only one, so that it has room for both ends. */
static void
open_short_legs(const struct graph *graph, const struct trail *trail, const struct cell *stops,
		struct trail *opened)
{
	const size_t legs = trail->arrivals.count > 0 ? trail->arrivals.count : 1;

	for (size_t leg = 0, next = 0; leg < legs; leg++) {
		const size_t last = trail->arrivals.count > 0 ? trail->arrivals.at[leg]
							      : trail->nodes.count - 1;
		const bool twice = !graph->grid.full && trail->nodes.at[last] < graph->first_road &&
				   last + 1 == (leg > 0 ? next : 1) &&
				   !cell_equal(stops[leg], stops[leg + 1]);

		for (; next <= last + twice; next++) {
			const size_t from = next <= last ? next : last;

			ARRAY_PUSH(opened->nodes, trail->nodes.at[from]);
			if (trail->departures.count > 0)
				ARRAY_PUSH(opened->departures, trail->departures.at[from]);
		}
		next = last + 1;
		ARRAY_PUSH(opened->arrivals, opened->nodes.count - 1);
	}
}

struct route *
route_price(struct network network, const struct trail *given, const struct cell *stops,
	    double depart)
{
	const struct graph *graph = network.graph;
	struct trail trail = {0};
	struct pricer pricer = {network, &trail, NULL, memory_new(1, sizeof(struct route))};
	struct route *route = pricer.route;
	const node_id *nodes;

	open_short_legs(graph, given, stops, &trail);
	nodes = trail.nodes.at;
	pricer.stations = memory_new(trail.nodes.count, sizeof(struct station));
	for (size_t i = 0, leg = 0; i < trail.nodes.count; i++) {
		struct station *station = &pricer.stations[i];
		struct step step;

		*station = station_at(graph, nodes[i]);
		station->arrive = depart;
		while (i > trail.arrivals.at[leg])
			leg++;
		if (i > 0 && !step_between(graph, nodes[i - 1], nodes[i], &step))
			step = improvised_step(graph, nodes[i - 1], nodes[i], stops + leg);
		if (i > 0)
			add_step(&pricer, i, &step);
		add_wait(&pricer, i);
		if (!graph->grid.full && nodes[i] < graph->first_road &&
		    (i == 0 || i == trail.arrivals.at[leg]))
			station->at = cell_centre(stops[i == 0 ? 0 : leg + 1]);
	}
	route->stations.at = pricer.stations;
	route->stations.count = trail.nodes.count;
	route->arrivals.at = memory_copy(trail.arrivals.at, trail.arrivals.count, sizeof(size_t));
	route->arrivals.count = trail.arrivals.count;
	route->totals = route_totals(route, 0, route->stations.count - 1);
	route->exact = !graph->passage.breach;
	route->cellwise = graph->grid.full;
	route->timed = network.clock != NULL;
	trail_release(&trail);
	return route;
}
