#include "plan/plan.h"

#include <stdlib.h>

struct plan
plan_begin(const char *name, struct cell start)
{
	struct plan plan = {.name = name};

	ARRAY_PUSH(plan.waypoints,
		   (struct waypoint){.name = "start", .cell = start, .parent = NO_WAYPOINT});
	return plan;
}

struct plan
plan_copy(const struct plan *plan)
{
	struct plan copy = *plan;

	copy.waypoints.at = memory_copy(plan->waypoints.at, plan->waypoints.count,
					sizeof(struct waypoint));
	copy.waypoints.capacity = copy.waypoints.count;
	return copy;
}

void
plan_release(struct plan *plan)
{
	free(plan->waypoints.at);
	*plan = (struct plan){0};
}

int
plan_find(const struct plan *plan, const char *name)
{
	EACH (waypoint, plan->waypoints)
		if (text_same(waypoint->name, name))
			return (int)(waypoint - plan->waypoints.at);
	return NO_WAYPOINT;
}

int
plan_find_at(const struct plan *plan, struct cell cell)
{
	for (size_t i = plan->waypoints.count; i-- > 0;)
		if (cell_equal(plan->waypoints.at[i].cell, cell))
			return (int)i;
	return NO_WAYPOINT;
}

bool
plan_is_leaf(const struct plan *plan, int waypoint)
{
	EACH (other, plan->waypoints)
		if (other->parent == waypoint)
			return false;
	return true;
}

bool
plan_is_stale(const struct plan *plan)
{
	EACH (waypoint, plan->waypoints)
		if (waypoint->stale)
			return true;
	return false;
}

struct totals
plan_totals(const struct plan *plan)
{
	struct totals sum = {0};

	EACH (waypoint, plan->waypoints)
		if (waypoint->leg != NULL)
			totals_add(&sum, &waypoint->leg->totals);
	return sum;
}

struct stop
waypoint_stop(const struct waypoint *waypoint)
{
	struct stop stop = {.cell = waypoint->cell, .name = waypoint->name, .stay = waypoint->stay};

	/* The next leg leaves from the very spot on a road that this one came to. */
	if (waypoint->leg != NULL &&
	    cell_equal(route_point_cell(&ARRAY_LAST(waypoint->leg->points)), stop.cell))
		stop.offset = vec_sub(ARRAY_LAST(waypoint->leg->points).at, cell_centre(stop.cell));
	stop.back = vec_sub(waypoint->offset, stop.offset);
	return stop;
}

void
waypoint_pin(struct waypoint *waypoint, const struct stop *stop)
{
	waypoint->offset = vec_sub(stop_origin(stop), cell_centre(waypoint->cell));
	waypoint->stay = stop->stay;
}

const char *
waypoint_title(const struct waypoint *waypoint, const struct world *world)
{
	const char *place = strcmp(waypoint->name, "start") == 0
				    ? world_place_at(world, waypoint->cell)
				    : NULL;

	return place != NULL ? place : waypoint->name;
}

int
plan_tip(const struct plan *plan)
{
	int tip = plan->anchor;

	for (int i = (int)plan->waypoints.count - 1; i > tip; i--) {
		if (plan->waypoints.at[i].parent == tip) {
			tip = i;
			i = (int)plan->waypoints.count;
		}
	}
	return tip;
}

void
plan_line(const struct plan *plan, int waypoint, waypoint_array *line)
{
	size_t depth = 0;

	for (int at = waypoint; at != NO_WAYPOINT; at = plan->waypoints.at[at].parent)
		depth++;
	ARRAY_RESERVE(*line, depth);
	line->count = depth;
	for (int at = waypoint; at != NO_WAYPOINT; at = plan->waypoints.at[at].parent)
		line->at[--depth] = at;
}

void
plan_stops(const struct plan *plan, int waypoint, const struct world *world, stop_array *stops)
{
	waypoint_array line = {0};

	plan_line(plan, waypoint, &line);
	EACH (index, line) {
		ARRAY_PUSH(*stops, waypoint_stop(&plan->waypoints.at[*index]));
		ARRAY_LAST(*stops).name = waypoint_title(&plan->waypoints.at[*index], world);
	}
	free(line.at);
}

int
name_check(const char *name, struct error *err)
{
	struct point point;

	if (*name == '\0' || strlen(name) > LIMIT_NAME || !text_is_plain(name))
		return error_set(
			err, "a name needs from 1 to %d bytes of UTF-8, with no control characters",
			LIMIT_NAME);
	if (point_parse(name, &point, err) < 0 ||
	    (point.form != POINT_NAME && point.form != POINT_UTM))
		return error_set(err, "\"%s\" would be read as a point; choose another name", name);
	return 0;
}

int
plan_check_name(const struct plan *plan, const char *name, struct error *err)
{
	if (plan_find(plan, name) != NO_WAYPOINT)
		return error_set(err, "there is already a waypoint %s; choose another name", name);
	return name_check(name, err);
}

struct label
plan_next_name(const struct plan *plan)
{
	/* Near the end first, so that a long plan is not searched from a each time. */
	for (size_t number = plan->waypoints.count > 26 ? plan->waypoints.count : 1;; number++) {
		struct label name = {{0}};

		for (size_t rest = number; rest > 0; rest = (rest - 1) / 26)
			name = label_format("%c%.8s", (int)('a' + (rest - 1) % 26), name.text);
		if (plan_find(plan, name.text) == NO_WAYPOINT)
			return name;
	}
}

void
plan_extend(struct plan *plan, const char *name, const struct route *leg)
{
	ARRAY_PUSH(plan->waypoints,
		   (struct waypoint){name, route_point_cell(&ARRAY_LAST(leg->points)), plan->anchor,
				     .leg = leg});
	plan->anchor = (int)plan->waypoints.count - 1;
	plan->finished = false;
}

int
plan_delete(struct plan *plan, int waypoint, struct error *err)
{
	struct waypoint *doomed = &plan->waypoints.at[waypoint];

	if (doomed->parent == NO_WAYPOINT)
		return error_set(err, "%s is where the plan begins; origin begins another",
				 doomed->name);
	if (!plan_is_leaf(plan, waypoint))
		return error_set(err, "legs go on from %s; delete those first", doomed->name);
	plan->anchor = doomed->parent;
	plan->finished = plan->sample = false;
	memmove(doomed, doomed + 1, (--plan->waypoints.count - (size_t)waypoint) * sizeof(*doomed));
	EACH (other, plan->waypoints)
		other->parent -= other->parent > waypoint;
	return 0;
}

struct stay
waypoint_stay(const struct waypoint *waypoint, const struct graph *graph)
{
	const struct stop stop = waypoint_stop(waypoint);

	return waypoint->leg != NULL ? stop_stay(graph_world(graph), &stop) : (struct stay){0};
}

double
plan_arrival(const struct plan *plan, int waypoint, const struct graph *graph)
{
	double time = graph_rules(graph)->settings->journey.depart;
	waypoint_array line = {0};

	plan_line(plan, waypoint, &line);
	for (size_t i = 1; i < line.count; i++)
		time = stay_end(waypoint_stay(&plan->waypoints.at[line.at[i - 1]], graph), time) +
		       plan->waypoints.at[line.at[i]].leg->totals.duration;
	free(line.at);
	return time;
}

double
plan_departure(const struct plan *plan, int waypoint, const struct graph *graph)
{
	return stay_end(waypoint_stay(&plan->waypoints.at[waypoint], graph),
			plan_arrival(plan, waypoint, graph));
}
