#include "plan/unit.h"

#include <stdlib.h>

#include "base/random.h"
#include "cost/graph_parts.h"
#include "search/query.h"
#include "search/regions.h"

enum { STROLL = 8 }; /* the furthest that a wanderer goes at a time, in cells */

const char *const unit_state_names[] = {"idle", "moving", "guarding", "stuck", NULL};

void
unit_stand(struct unit *unit, struct arena *arena, struct cell cell)
{
	unit->cell = cell;
	unit->trail = arena_copy(arena, &(struct footprint){unit->trail, cell}, 1,
				 sizeof(struct footprint));
}

struct unit
unit_place(struct arena *arena, const char *name, const char *mode, struct cell cell)
{
	struct unit unit = {.name = name,
			    .mode = mode,
			    .goal = cell,
			    .seed = (uint32_t)hash_digest(0, name, strlen(name))};

	unit_stand(&unit, arena, cell);
	return unit;
}

void
unit_trail(const struct unit *unit, cell_array *cells)
{
	size_t count = 0;

	for (const struct footprint *print = unit->trail; print != NULL; print = print->earlier)
		count++;
	ARRAY_RESERVE(*cells, count);
	cells->count = count;
	for (const struct footprint *print = unit->trail; print != NULL; print = print->earlier)
		cells->at[--count] = print->cell;
}

void
unit_halt(struct unit *unit, enum unit_state state)
{
	unit->state = state;
	unit->path.count = unit->buoys.count = 0;
	unit->spare = 0;
}

/* Adds the time from arriving at one point of a route to arriving at a later one. */
static void
add_time(struct footstep *step, const struct route_point *from, const struct route_point *to)
{
	for (; from < to; from++) {
		step->wait += (float)(from->leave - from->arrive);
		step->seconds += (float)(from[1].arrive - from->leave);
	}
}

static void
take_path(struct unit *unit, struct arena *arena, const struct graph *graph,
	  const struct route *route, double delay)
{
	passing_array cells = {0};
	struct footstep *path;
	size_t skip;

	route_cells(route, &cells);
	skip = cell_equal(cells.at[0].cell, unit->cell);
	path = arena_new(arena, cells.count, sizeof(*path));
	for (size_t i = 0; i < cells.count; i++) {
		const struct route_point *to = cells.at[i].point;

		path[i] = (struct footstep){.cell = cells.at[i].cell,
					    .kind = i > 0 ? to->kind : STEP_LINK,
					    .wait = i == skip ? (float)delay : 0,
					    .sealed = to->footing.sealed};
		add_time(&path[i], cells.at[i > 0 ? i - 1 : 0].point, to);
	}
	add_time(&path[cells.count - 1], ARRAY_LAST(cells).point, &ARRAY_LAST(route->points));
	unit->path.at = path + skip;
	unit->path.count = cells.count - skip;
	unit->checked = graph->version;
	unit->state = unit->path.count > 0 ? UNIT_MOVING : UNIT_IDLE;
	free(cells.at);
}

void
unit_follow(struct unit *unit, struct arena *arena, const struct graph *graph,
	    const struct route *route)
{
	unit_halt(unit, UNIT_IDLE);
	unit->flocks = false;
	unit->goal = route_point_cell(&ARRAY_LAST(route->points));
	take_path(unit, arena, graph, route, 0);
}

/* The clock, if anything that it holds changes where a unit can go, or how fast. */
static struct network
network_for_units(struct network network)
{
	if (network.clock != NULL && network.clock->closures.count == 0 &&
	    !network.clock->weather.cyclone.enabled)
		network.clock = NULL;
	return network;
}

static double
time_of(const struct unit *unit, struct guidance guidance)
{
	return guidance.now - unit->spare;
}

/* One that a closure has come down on stays until it lifts. */
static double
time_to_leave(const struct unit *unit, struct network network, double time)
{
	const struct step_cells here = {1, {{unit->cell, unit->cell}}};
	const double latest = time + 30.0 * DAY;

	for (const struct zone *zone; network.clock != NULL && time < latest &&
				      (zone = clock_barring(network.clock, &here, time)) != NULL;)
		time = window_closes(zone->settings->window, time + CLOCK_TICK);
	return time < latest ? time : INFINITY;
}

/* The way that the flow field gives will do under a clock too, if no closure bars it. */
static bool
flows_freely(struct searcher *searcher, struct network network, const struct route_request *request,
	     struct route_result *result)
{
	struct route *timed = NULL;
	struct error stuck;

	if (request->method != METHOD_FLOW || network.clock == NULL ||
	    network.clock->weather.cyclone.enabled ||
	    route_find((struct network){.graph = network.graph}, searcher, request, result,
		       &stuck) < 0)
		return false;
	timed = route_reprice(network, result->routes[0], request->depart);
	route_free(result->routes[0]);
	result->routes[0] = timed;
	return timed != NULL && !timed->closed;
}

/* Being stuck is no error, but being refused the search is. */
static int
head_for(struct unit *unit, struct guidance guidance, struct network network, struct cell goal,
	 enum method method, double range, struct error *err)
{
	const struct stop ends[] = {{.cell = unit->cell}, {.cell = goal}};
	struct route_request request = route_request_for(network, ends, 2);
	struct route_result result = {0};
	struct error stuck = {ERROR_CUT_OFF, ""};

	request.method = method;
	request.range = range;
	request.budget = budget_none();
	request.depart = time_to_leave(unit, network, time_of(unit, guidance));
	request.max_wait = INFINITY;
	request.any_time = true;
	unit->checked = network.graph->version;
	if (!isinf(request.depart) &&
	    (flows_freely(guidance.searcher, network, &request, &result) ||
	     route_find(network, guidance.searcher, &request, &result, &stuck) == 0))
		take_path(unit, guidance.arena, network.graph, result.routes[0],
			  request.depart - time_of(unit, guidance));
	else
		unit_halt(unit, UNIT_STUCK);
	route_result_release(&result);
	if (stuck.kind != ERROR_MEMORY)
		return 0;
	*err = stuck;
	return -1;
}

/* Refines the voyage's next stretch, once the last has been sailed. */
static int
sail_on(struct unit *unit, struct guidance guidance, struct network network, struct error *err)
{
	while (unit->path.count == 0 && unit->buoys.count > 0) {
		const size_t left = unit->buoys.count--;
		const struct cell aim = unit->buoys.at++ [stretch_aim(left)];
		size_t steps;

		if (head_for(unit, guidance, network, aim, METHOD_ASTAR, INFINITY, err) < 0)
			return -1;
		steps = stretch_steps(unit->path.count, left);
		while (steps < unit->path.count && unit->path.at[steps - 1].sealed)
			steps++;
		unit->path.count = steps;
	}
	return 0;
}

static void
take_buoys(struct unit *unit, struct arena *arena, const struct graph *graph,
	   const struct node_path *buoys)
{
	struct cell *cells = arena_new(arena, buoys->nodes.count, sizeof(*cells));

	for (size_t i = 0; i < buoys->nodes.count; i++)
		cells[i] = lattice_cell(&graph->grid.lattice, buoys->nodes.at[i]);
	unit->buoys.at = cells;
	unit->buoys.count = buoys->nodes.count;
	unit->path.count = 0;
}

static int
set_off(struct unit *unit, struct guidance guidance, struct network network, struct error *err)
{
	const struct graph *graph = network.graph;
	const enum method method = unit->flocks ? METHOD_FLOW : graph->rules->settings->method;
	const node_id from = graph_node_at(graph, unit->cell),
		      to = graph_node_at(graph, unit->goal);
	/* A timetable is for the whole way. */
	const bool voyages = method == METHOD_REGIONS && network.clock == NULL;
	struct node_path buoys = {0};
	bool shut_off = false;

	unit->checked = graph->version;
	unit->buoys.count = 0;
	/* Regions can also say that a goal is still shut off, without the map being flooded. */
	if ((voyages || (unit->state == UNIT_STUCK && !unit->flocks)) && from != NO_NODE &&
	    to != NO_NODE && !graph->rules->roads_only) {
		regions_follow(guidance.searcher->regions, graph);
		shut_off = !regions_lay_buoys(guidance.searcher->regions, from, to, &buoys,
					      &guidance.searcher->expanded);
	}
	if (voyages && buoys.nodes.count > 0)
		take_buoys(unit, guidance.arena, graph, &buoys);
	node_path_release(&buoys);
	if (shut_off) {
		unit_halt(unit, UNIT_STUCK);
		return 0;
	}
	return unit->buoys.count > 0
		       ? sail_on(unit, guidance, network, err)
		       : head_for(unit, guidance, network, unit->goal, method, INFINITY, err);
}

static int
send(struct unit *unit, struct guidance guidance, struct error *err)
{
	struct network network;

	if (graph_cache_network(guidance.graphs, unit->mode, GRAPH_TACTICAL, &network, err) < 0)
		return -1;
	unit_halt(unit, UNIT_IDLE);
	return set_off(unit, guidance, network_for_units(network), err);
}

int
unit_order(struct unit *unit, struct guidance guidance, struct cell goal, struct error *err)
{
	unit->goal = goal;
	unit->flocks = false;
	return send(unit, guidance, err);
}

typedef int unit_function(struct unit *unit, struct guidance guidance, struct error *err);

static int
by_mode(struct unit *units, size_t count, struct guidance guidance, unit_function *function,
	struct error *err)
{
	const struct settings *settings = guidance.graphs->settings;
	bool *done = memory_new(count, sizeof(*done));
	int rc = 0;

	for (size_t first = 0; first < count && rc == 0; first++) {
		const char *mode = unit_mode(&units[first], settings);

		for (size_t i = done[first] ? count : first; i < count && rc == 0; i++) {
			if (!text_same(unit_mode(&units[i], settings), mode))
				continue;
			done[i] = true;
			rc = progress_cancelled(guidance.searcher->progress)
				     ? error_cancelled(err)
				     : function(&units[i], guidance, err);
		}
	}
	free(done);
	return rc;
}

int
units_order(struct unit *units, size_t count, struct guidance guidance, struct cell goal,
	    struct error *err)
{
	for (size_t i = 0; i < count; i++) {
		units[i].goal = goal;
		units[i].flocks = true;
	}
	return by_mode(units, count, guidance, send, err);
}

/* Whether a road that can be used leads from one cell into another. */
static bool
road_joins(const struct graph *graph, struct cell from, struct cell to)
{
	const struct roads *roads = &graph->world->roads;
	edge_array near = {0};
	bool joins = false;

	roads_near(roads, cell_centre(to), to.level, &near);
	EACH (index, near) {
		const uint32_t ends[] = {roads->edges.at[*index].a, roads->edges.at[*index].b};
		struct step step;

		for (int i = 0; i < 2; i++)
			joins |= cell_equal(cell_under(roads->nodes.at[ends[i]].at, to.level),
					    from) &&
				 cell_equal(cell_under(roads->nodes.at[ends[1 - i]].at, to.level),
					    to) &&
				 step_between(graph, graph->first_road + ends[i],
					      graph->first_road + ends[1 - i], &step);
	}
	free(near.at);
	return joins;
}

static bool
can_take(const struct graph *graph, struct cell from, const struct footstep *step)
{
	const struct lattice *lattice = &graph->grid.lattice;
	node_id node;

	if (step->kind == STEP_ROAD || step->sealed)
		return road_joins(graph, from, step->cell);
	if (step->kind != STEP_OPEN || !lattice_holds(lattice, from) ||
	    georef_crosses_seam(graph->grid.georef, cell_centre(from), cell_centre(step->cell)))
		return graph_node_at(graph, step->cell) != NO_NODE;
	node = lattice_node(lattice, from);
	return grid_direction(&graph->grid, graph_moves(graph, node), node,
			      lattice_node(lattice, step->cell)) >= 0;
}

static bool
is_cut(const struct unit *unit, const struct graph *graph)
{
	struct cell from = unit->cell;

	EACH (step, unit->path) {
		if (!can_take(graph, from, step))
			return true;
		from = step->cell;
	}
	return false;
}

/* Whether a closure will bar its next step, as it may once the unit is off its timetable. */
static bool
is_barred(const struct unit *unit, struct guidance guidance, struct network network)
{
	const struct footstep *next = unit->path.at;
	struct step_cells cells;

	if (network.clock == NULL || unit->path.count == 0 || next->sealed)
		return false;
	move_cells(network.graph, next->kind == STEP_OPEN ? unit->cell : next->cell, next->cell,
		   &cells);
	return clock_barring(network.clock, &cells,
			     time_of(unit, guidance) + next->wait + next->seconds + 1) != NULL;
}

static bool
must_replan(const struct unit *unit, struct guidance guidance, struct network network)
{
	if (unit->state == UNIT_IDLE)
		return false;
	/* Any edit may have opened a canal, dammed one beyond the stretch in hand, or upset a
	 * timetable. */
	if (unit->checked != network.graph->version &&
	    (unit->path.count == 0 || unit->buoys.count > 0 || network.clock != NULL ||
	     is_cut(unit, network.graph)))
		return true;
	return is_barred(unit, guidance, network);
}

static int
take_up_duty(struct unit *unit, struct guidance guidance, struct network network, struct error *err)
{
	struct cell goal = unit->cell;

	unit->flocks = false;
	if (unit->duty == DUTY_PATROL) {
		unit->goal = unit->beat.at[unit->next_post++ % unit->beat.count];
		return set_off(unit, guidance, network, err);
	}
	goal.x += random_below(&unit->seed, 2 * STROLL + 1) - STROLL;
	goal.y += random_below(&unit->seed, 2 * STROLL + 1) - STROLL;
	unit->goal = goal;
	if (head_for(unit, guidance, network, goal, METHOD_ASTAR,
		     2 * STROLL * georef_cell_size(network.graph->grid.georef), err) < 0)
		return -1;
	/* A whim is not worth being stuck for. */
	if (unit->state == UNIT_STUCK)
		unit->state = UNIT_IDLE;
	return 0;
}

int
unit_prepare(struct unit *unit, struct guidance guidance, struct error *err)
{
	struct network network;

	if ((unit->sealed && unit->path.count > 0) || unit->state == UNIT_GUARDING ||
	    (unit->state == UNIT_IDLE && unit->duty == DUTY_NONE))
		return 0;
	if (graph_cache_network(guidance.graphs, unit->mode, GRAPH_TACTICAL, &network, err) < 0)
		return -1;
	network = network_for_units(network);
	if (must_replan(unit, guidance, network) && set_off(unit, guidance, network, err) < 0)
		return -1;
	unit->checked = network.graph->version;
	if (sail_on(unit, guidance, network, err) < 0)
		return -1;
	/* A patrol may be standing on its next post already. */
	for (int i = 0; i < 2 && unit->state == UNIT_IDLE && unit->duty != DUTY_NONE; i++)
		if (take_up_duty(unit, guidance, network, err) < 0)
			return -1;
	return 0;
}

int
units_prepare(struct unit *units, size_t count, struct guidance guidance, struct error *err)
{
	return by_mode(units, count, guidance, unit_prepare, err);
}

void
unit_step(struct unit *unit, struct arena *arena)
{
	unit_stand(unit, arena, unit->path.at->cell);
	unit->sealed = unit->path.at->sealed;
	unit->path.at++;
	if (--unit->path.count == 0 && unit->buoys.count == 0)
		unit->state = UNIT_IDLE;
}
