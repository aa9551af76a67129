/* price.c - turning a path into a route, term by term. */
#include <stdlib.h>

#include "cost/access.h"
#include "cost/footing.h"
#include "cost/graph_parts.h"
#include "cost/passability.h"
#include "cost/terms.h"
#include "plan/route.h"
#include "search/straighten.h"

enum { FIRST_ALPINE_GRADE = 4 };

static struct route_point
route_point_at(const struct graph *graph, node_id node)
{
	struct route_point point = {
		.height = graph_height(graph, node),
		.blocked = graph->passability.breach && node < graph->first_road &&
			   graph->passability.barriers[node] != BARRIER_NONE,
	};

	point.at = graph_position(graph, node, &point.level);
	return point;
}

static struct footing
footing_on_way(const struct graph *graph, const struct step *step, const struct way *way)
{
	const struct roads *roads = &graph->world->roads;
	const struct way_rules *own = &graph->arcs.ways.at[way - roads->ways.at];
	const struct road_node *end = &roads->nodes.at[step->to - graph->first_road];
	struct footing footing = {own->word,
				  (float)DEGREES(atan2(fabsf(step->rise), step->length + 1e-3)), 0,
				  own->grade, end->sealed};

	if (footing.slope > graph->rules->max_slope)
		footing.hazards |= HAZARD_STEEP;
	if (own->grade >= FIRST_ALPINE_GRADE)
		footing.hazards |= HAZARD_ALPINE;
	if (own->ford ||
	    (end->tags != NULL && tags_match(*end->tags, graph->rules->settings->define.osm.fords)))
		footing.hazards |= HAZARD_FORD;
	if (way->structure == STRUCTURE_FERRY)
		footing.hazards |= HAZARD_FERRY;
	return footing;
}

static struct footing
footing_of(const struct graph *graph, const struct step *step, const struct route_point *end)
{
	const struct raster *raster = &graph->world->raster;
	const struct cell cell = route_point_cell(end);
	const struct way *way = step_way(graph, step);
	struct footing footing = {0};

	if (way != NULL)
		return footing_on_way(graph, step, way);
	if (step->kind > STEP_ACCESS || rules_float(graph->rules) ||
	    (world_is_resident(graph->world) &&
	     surface_is_water(raster->surface[lattice_node(&raster->lattice, cell)])))
		return footing;
	footing.slope = graph_layer(graph, LAYER_SLOPE, step->price.ground);
	if (step->kind == STEP_OPEN)
		footing.slope = fmaxf(footing.slope, (float)DEGREES(atan2(fabsf(step->rise),
									  step->length + 1e-3)));
	footing.hazards = footing.slope > STEEP_GROUND && !graph->rules->in_tiles ? HAZARD_STEEP
										  : 0;
	return footing;
}

/* Adds the risks that a step meets to its terms, and returns the time that it takes. */
static double
meet_risks(struct route_builder *builder, const struct step *step, struct departure departure,
	   float *terms)
{
	const struct graph *graph = builder->network.graph;
	const struct pace pace = pace_at(graph->rules, departure.speed);
	struct edge_batch batch = {0};
	struct arrival arrival;

	if (builder->network.clock == NULL) {
		step_penalty(graph, step, TERMS_RISK, terms);
		return step_seconds(step, departure.speed);
	}
	edge_batch_add(&batch, builder->network.clock, step);
	clock_travel(builder->network.clock, &batch, departure.time, &pace, &arrival);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		terms[TERM_CHANNEL + i] = step->price.flat *
					  risk_penalty(graph->rules, i, arrival.risks[i])[0];
	builder->closed |= arrival.closed != 0;
	edge_batch_release(&batch);
	return arrival.seconds[0];
}

void
route_builder_add(struct route_builder *builder, struct route_point point, const struct step *step,
		  float speed)
{
	const struct graph *graph = builder->network.graph;

	point.knowledge = graph->rules->settings->knowledge.full
				  ? 1
				  : graph_layer(graph, LAYER_KNOWLEDGE,
						graph_ground_at(graph, route_point_cell(&point)));
	if (step != NULL) {
		const struct route_point *last = &ARRAY_LAST(builder->points);

		point.kind = step->kind;
		point.name = step->name;
		point.speed = speed;
		point.distance = last->distance + step->length;
		point.arrive = last->leave + meet_risks(builder, step,
							(struct departure){last->leave, speed},
							point.terms);
		point.ascent = step->ascent;
		point.descent = fmaxf(0, step->ascent - step->rise);
		point.footing = footing_of(graph, step, &point);
		point.blocked |= step->arc != NULL && step->arc->kind == ARC_BREACH;
		if (rules_float(graph->rules))
			point.height = last->height;
		step_penalty(graph, step, TERMS_ALL & ~TERMS_RISK, point.terms);
		point.terms[WEIGHT_BASE] = step->base;
		point.terms[WEIGHT_HEIGHT] = step->height;
		point.terms[WEIGHT_FRICTION] = step->friction;
		point.terms[TERM_LINKS] = step->toll;
	}
	point.leave = point.arrive;
	ARRAY_PUSH(builder->points, point);
}

struct route *
route_builder_finish(struct route_builder *builder, const size_t *arrivals, size_t count)
{
	const struct graph *graph = builder->network.graph;
	struct route route = {
		.points = {builder->points.at, builder->points.count},
		.arrivals = {memory_copy(arrivals, count, sizeof(*arrivals)), count},
		.exact = !graph->passability.breach && !graph->any_angle,
		.cellwise = graph->grid.full,
		.timed = builder->network.clock != NULL,
		.closed = builder->closed,
	};

	route.totals = route_totals(&route);
	return memory_copy(&route, 1, sizeof(route));
}

/* At the last point, which is this node. */
static void
add_wait(struct route_builder *builder, node_id node, double until)
{
	const struct clock *clock = builder->network.clock;
	struct route_point *point = &ARRAY_LAST(builder->points);
	struct wait_state wait_state;
	struct wait_cost cost;

	if (clock == NULL || until < point->leave + CLOCK_TICK / 2)
		return;
	wait_state = clock_wait_state(clock, node);
	builder->closed |= !clock_wait(clock, &wait_state, point->leave, until, &cost);
	point->leave = until;
	edge_batch_release(&wait_state.batch);
	point->terms[TERM_WAIT] += (float)cost.idle;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		point->terms[TERM_CHANNEL + i] += (float)cost.risks[i];
}

/* It begins once the stop's window is open. */
static void
add_stay(struct route_builder *builder, node_id node, const struct stop *stop)
{
	const struct world *world = builder->network.graph->world;
	struct route_point *point = &ARRAY_LAST(builder->points);
	const double opens = window_opens(stop_window(world, stop), point->leave + CLOCK_TICK);

	if (!stay_is_given(stop_stay(world, stop)))
		return;
	if (opens > point->leave + CLOCK_TICK && !isinf(opens))
		add_wait(builder, node, opens);
	route_point_stay(point, stop_stay(world, stop));
}

/* A step that the graph does not have: between two stops in one block of a coarse grid. */
static struct step
improvised_step(const struct graph *graph, node_id from, node_id to, const struct stop *stops)
{
	const double apart = georef_distance(graph->grid.georef, cell_centre(stops[0].cell),
					     cell_centre(stops[1].cell));

	return step_straight(graph, from, to, from == to ? (float)apart : 0);
}

/* Repeats the node of any leg that has only one, so that it has room for both ends. */
static void
open_short_legs(const struct graph *graph, const struct node_path *path, const struct stop *stops,
		struct node_path *opened)
{
	const size_t legs = path->arrivals.count > 0 ? path->arrivals.count : 1;

	for (size_t leg = 0, next = 0; leg < legs; leg++) {
		const size_t last = path->arrivals.count > 0 ? path->arrivals.at[leg]
							     : path->nodes.count - 1;
		const bool twice = !graph->grid.full && path->nodes.at[last] < graph->first_road &&
				   last + 1 == (leg > 0 ? next : 1) &&
				   !cell_equal(stops[leg].cell, stops[leg + 1].cell);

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

/* Two links may join the same nodes, and the cheaper be too slow for the next departure. */
static void
keep_to_schedule(const struct graph *graph, const struct departure departures[2], struct step *step)
{
	const double allowed = (departures[1].time - departures[0].time) * 1.001 + 1;
	const float speed = departures[0].speed;

	EACH_ARC (arc, graph, step->from, FORWARD) {
		struct step other;

		if (arc->to != step->to)
			continue;
		other = step_of_arc(graph, arc);
		if (step_seconds(&other, speed) <= allowed &&
		    (step_seconds(step, speed) > allowed || step_total(&other) < step_total(step)))
			*step = other;
	}
}

/* On a coarse grid, a leg ends exactly at its stop. */
static struct route_point
point_at_stop(const struct graph *graph, node_id node, struct cell stop)
{
	struct route_point point = route_point_at(graph, node);

	if (!graph->grid.full && node < graph->first_road)
		point.at = cell_centre(stop);
	return point;
}

static void
add_start(struct route_builder *builder, node_id node, struct cell stop, double depart)
{
	struct route_point point = point_at_stop(builder->network.graph, node, stop);

	point.arrive = depart;
	route_builder_add(builder, point, NULL, 0);
}

/* The one that leads to a node of the path, on a leg between two stops. */
static void
add_step(struct route_builder *builder, const struct node_path *path, size_t index,
	 const struct stop stops[2], bool arrives, float speed)
{
	const struct graph *graph = builder->network.graph;
	const node_id from = path->nodes.at[index - 1], to = path->nodes.at[index];
	struct step step;

	if (!step_between(graph, from, to, &step))
		step = improvised_step(graph, from, to, stops);
	else if (path->departures.count > 0)
		keep_to_schedule(graph, &path->departures.at[index - 1], &step);
	route_builder_add(builder,
			  arrives ? point_at_stop(graph, to, stops[1].cell)
				  : route_point_at(graph, to),
			  &step, speed);
}

static void
add_chord(struct route_builder *builder, struct chord chord, float speed)
{
	const struct graph *graph = builder->network.graph;
	chord_piece_array pieces = {0};

	chord_cut(graph, chord, &pieces);
	EACH (piece, pieces)
		route_builder_add(
			builder,
			(struct route_point){
				.at = just_inside(piece->end, lattice_cell(&graph->grid.lattice,
									   piece->step.to)),
				.level = chord.level,
				.role = piece == &ARRAY_LAST(pieces) ? POINT_AT_CORNER
								     : POINT_ON_CHORD,
				.height = piece->height},
			&piece->step, speed);
	free(pieces.at);
}

struct route *
route_price_as_given(struct network network, const struct node_path *given,
		     const struct stop *stops, double depart)
{
	const struct graph *graph = network.graph;
	struct route_builder builder = {.network = network};
	struct node_path path = {0};
	ARRAY(size_t) arrivals = {0};
	struct route *route;
	const node_id *nodes;

	open_short_legs(graph, given, stops, &path);
	nodes = path.nodes.at;
	ARRAY_RESERVE(builder.points, path.nodes.count);
	for (size_t i = 0, leg = 0; i < path.nodes.count; i++) {
		const bool scheduled = path.departures.count > 0;
		const float speed = scheduled && i > 0 ? path.departures.at[i - 1].speed
						       : (float)graph->rules->speed;

		while (i > path.arrivals.at[leg])
			leg++;
		if (node_path_has_chord(given, i))
			add_chord(&builder, node_path_chord(graph, given, i), speed);
		else if (i > 0)
			add_step(&builder, &path, i, stops + leg, i == path.arrivals.at[leg],
				 speed);
		else
			add_start(&builder, nodes[0], stops->cell, depart);
		while (arrivals.count < path.arrivals.count &&
		       path.arrivals.at[arrivals.count] == i) {
			ARRAY_PUSH(arrivals, builder.points.count - 1);
			if (arrivals.count < path.arrivals.count)
				add_stay(&builder, nodes[i], &stops[arrivals.count]);
		}
		if (scheduled)
			add_wait(&builder, nodes[i], path.departures.at[i].time);
	}
	route = route_builder_finish(&builder, arrivals.at, arrivals.count);
	free(arrivals.at);
	node_path_release(&path);
	return route;
}

/* Whether it could be taken sooner than it is, at one speed, with no wait or window to upset. */
static bool
is_unhurried(const struct graph *graph, const struct route *route)
{
	for (size_t i = 2; i < route->points.count; i++)
		if (route->points.at[i].speed != route->points.at[1].speed)
			return false;
	return route->totals.waited == 0 && graph->world->features.appointments.count == 0;
}

struct route *
route_price(struct network network, const struct node_path *given, const struct stop *stops,
	    double depart)
{
	const struct graph *graph = network.graph;
	struct route *plain = NULL, *route;
	struct node_path line = {0};

	if (!graph->any_angle || network.clock != NULL)
		plain = route_price_as_given(network, given, stops, depart);
	if (!graph->any_angle || (plain != NULL && !is_unhurried(graph, plain)))
		return plain;
	straighten(graph, given, &line);
	while (given->departures.count > 0 && line.departures.count < line.nodes.count)
		ARRAY_PUSH(line.departures, (struct departure){0, given->departures.at->speed});
	route = route_price_as_given(network, &line, stops, depart);
	node_path_release(&line);
	/* It was straightened without the clock, which has the last word. */
	if (plain != NULL && (route->closed || route->totals.cost > plain->totals.cost)) {
		route_free(route);
		return plain;
	}
	route_free(plain);
	return route;
}
