/* price.c - turning a path into a route, term by term. */
#include <stdlib.h>

#include "cost/terms.h"
#include "plan/route.h"

struct pricer {
	struct network network;
	const struct node_path *path;
	struct route_point *points;
	struct route *route;
};

static struct route_point
route_point_at(const struct graph *graph, node_id node)
{
	const node_id ground = graph_ground(graph, node);
	struct route_point point = {
		.height = graph_height(graph, node),
		.knowledge = graph->rules->settings->knowledge.full
				     ? 1
				     : graph_layer(graph, LAYER_KNOWLEDGE, ground),
		.blocked = graph->passability.breach && node == ground &&
			   graph->passability.barriers[node] != BARRIER_NONE,
	};

	point.at = graph_position(graph, node, &point.level);
	return point;
}

/* Fills in the risks that a step meets, and returns the time that it takes. */
static double
meet_risks(const struct pricer *pricer, const struct step *step, struct departure departure,
	   float *risks)
{
	const struct graph *graph = pricer->network.graph;
	const struct pace pace = pace_at(graph->rules, departure.speed);
	struct edge_batch batch = {0};
	struct arrival arrival;

	if (pricer->network.clock == NULL) {
		for (int i = 0; i < CHANNEL_COUNT; i++)
			if (graph->risks[i] != NULL)
				risks[i] = risk_at_speed(lanes_of(graph->risks[i][graph_home(
								 graph, step->price.ground)]),
							 &pace.factors, i)[0];
		return step_seconds(step, departure.speed);
	}
	edge_batch_add(&batch, pricer->network.clock, step);
	clock_travel(pricer->network.clock, &batch, departure.time, &pace, &arrival);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = arrival.risks[i][0];
	pricer->route->closed |= arrival.closed != 0;
	return arrival.seconds[0];
}

static void
add_step(const struct pricer *pricer, size_t index, const struct step *step)
{
	const struct graph *graph = pricer->network.graph;
	const struct node_path *path = pricer->path;
	struct route_point *point = &pricer->points[index];
	const struct departure departure = {
		point[-1].leave, path->departures.count > 0 ? path->departures.at[index - 1].speed
							    : (float)graph->rules->speed};
	float risks[CHANNEL_COUNT] = {0};

	point->kind = step->kind;
	point->name = step->name;
	point->speed = departure.speed;
	point->distance = point[-1].distance + step->length;
	point->arrive = departure.time + meet_risks(pricer, step, departure, risks);
	step_penalty(graph, step, TERMS_ALL & ~TERMS_RISK, point->terms);
	point->terms[WEIGHT_BASE] = step->base;
	point->terms[WEIGHT_HEIGHT] = step->height;
	point->terms[WEIGHT_FRICTION] = step->friction;
	point->terms[TERM_LINKS] = step->toll;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		point->terms[TERM_CHANNEL + i] =
			step->price.flat * risk_penalty(graph->rules, i, lanes_of(risks[i]))[0];
}

static void
add_wait(const struct pricer *pricer, size_t index)
{
	const struct clock *clock = pricer->network.clock;
	const struct node_path *path = pricer->path;
	struct route_point *point = &pricer->points[index];
	struct wait_cost cost;
	struct wait_state wait_state;

	point->leave = point->arrive;
	if (clock == NULL || path->departures.count == 0 ||
	    path->departures.at[index].time < point->arrive + CLOCK_TICK / 2)
		return;
	point->leave = path->departures.at[index].time;
	wait_state = clock_wait_state(clock, path->nodes.at[index]);
	pricer->route->closed |= !clock_wait(clock, &wait_state, point->arrive, point->leave,
					     &cost);
	point->terms[TERM_WAIT] = (float)cost.idle;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		point->terms[TERM_CHANNEL + i] += (float)cost.risks[i];
}

/*
 * A step that the graph does not have: between two stops in one block of a
 * coarse grid, or where a recorded track goes and no route could.
 */
static struct step
improvised_step(const struct graph *graph, node_id from, node_id to, const struct cell *stops)
{
	const double apart = georef_distance(graph->grid.georef, cell_centre(stops[0]),
					     cell_centre(stops[1]));

	return step_straight(graph, from, to, from == to ? (float)apart : 0);
}

/* Repeats the node of any leg that has only one, so that it has room for both ends. */
static void
open_short_legs(const struct graph *graph, const struct node_path *path, const struct cell *stops,
		struct node_path *opened)
{
	const size_t legs = path->arrivals.count > 0 ? path->arrivals.count : 1;

	for (size_t leg = 0, next = 0; leg < legs; leg++) {
		const size_t last = path->arrivals.count > 0 ? path->arrivals.at[leg]
							     : path->nodes.count - 1;
		const bool twice = !graph->grid.full && path->nodes.at[last] < graph->first_road &&
				   last + 1 == (leg > 0 ? next : 1) &&
				   !cell_equal(stops[leg], stops[leg + 1]);

		for (; next <= last + twice; next++) {
			const size_t from = next <= last ? next : last;

			ARRAY_PUSH(opened->nodes, path->nodes.at[from]);
			if (path->departures.count > 0)
				ARRAY_PUSH(opened->departures, path->departures.at[from]);
		}
		next = last + 1;
		ARRAY_PUSH(opened->arrivals, opened->nodes.count - 1);
	}
}

struct route *
route_price(struct network network, const struct node_path *given, const struct cell *stops,
	    double depart)
{
	const struct graph *graph = network.graph;
	struct node_path path = {0};
	struct pricer pricer = {network, &path, NULL, memory_new(1, sizeof(struct route))};
	struct route *route = pricer.route;
	const node_id *nodes;

	open_short_legs(graph, given, stops, &path);
	nodes = path.nodes.at;
	pricer.points = memory_new(path.nodes.count, sizeof(struct route_point));
	for (size_t i = 0, leg = 0; i < path.nodes.count; i++) {
		struct route_point *point = &pricer.points[i];
		struct step step;

		*point = route_point_at(graph, nodes[i]);
		point->arrive = depart;
		while (i > path.arrivals.at[leg])
			leg++;
		if (i > 0 && !step_between(graph, nodes[i - 1], nodes[i], &step))
			step = improvised_step(graph, nodes[i - 1], nodes[i], stops + leg);
		if (i > 0)
			add_step(&pricer, i, &step);
		add_wait(&pricer, i);
		if (!graph->grid.full && nodes[i] < graph->first_road &&
		    (i == 0 || i == path.arrivals.at[leg]))
			point->at = cell_centre(stops[i == 0 ? 0 : leg + 1]);
	}
	route->points.at = pricer.points;
	route->points.count = path.nodes.count;
	route->arrivals.at = memory_copy(path.arrivals.at, path.arrivals.count, sizeof(size_t));
	route->arrivals.count = path.arrivals.count;
	route->totals = route_totals(route, 0, route->points.count - 1);
	route->exact = !graph->passability.breach;
	route->cellwise = graph->grid.full;
	route->timed = network.clock != NULL;
	node_path_release(&path);
	return route;
}
