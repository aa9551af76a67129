/* legs.c - keeping a plan's frozen legs honest, and joining or parting them. */
#include <stdlib.h>

#include "cost/graph_parts.h"
#include "plan/plan.h"

/* Whether a leg would now be as it was. now may be NULL, for one that cannot be taken. */
static bool
is_unchanged(const struct waypoint *waypoint, const struct route *now, const struct world *world)
{
	const struct totals *was = &waypoint->leg->totals;
	const struct stop stop = waypoint_stop(waypoint);

	return now != NULL && !now->closed &&
	       window_holds(stop_window(world, &stop),
			    ARRAY_LAST(now->points).leave + CLOCK_TICK) &&
	       fabs(now->totals.cost - was->cost) <= 1e-6 * was->cost &&
	       fabs(now->totals.duration - was->duration) <= 1e-5 * was->duration + 1;
}

static double
leg_departure(const struct plan *plan, const struct waypoint *waypoint, struct network network)
{
	return plan_departure(plan, waypoint->parent, network.graph);
}

/* A leg through blocked ground was chosen as such, and stands as it is. */
static bool
is_stale(const struct waypoint *waypoint, struct network network, double depart)
{
	struct route *now;
	bool stale;

	if (waypoint->leg->totals.blocked > 0)
		return false;
	now = route_reprice(network, waypoint->leg, depart);
	stale = !is_unchanged(waypoint, now, network.graph->world);
	route_free(now);
	return stale;
}

static bool
verdict_stands(const struct verdict *verdict, const struct waypoint *waypoint, double depart,
	       const struct graph *graph)
{
	if (verdict->graph != graph->identity || verdict->depart != depart ||
	    verdict->waypoint.leg != waypoint->leg || verdict->waypoint.name != waypoint->name ||
	    !stay_equal(verdict->waypoint.stay, waypoint->stay) ||
	    !cell_equal(verdict->waypoint.cell, waypoint->cell))
		return false;
	for (size_t i = verdict->changes_seen; i < graph->changes_seen; i++) {
		const struct change *change = &graph->world->changes.at[i];

		if (!box_is_empty(
			    box_overlap(box_union(change->box, change->roads), verdict->bounds)))
			return false;
	}
	return true;
}

static struct verdict
judge(struct waypoint waypoint, struct network network, double depart, bool partial)
{
	const struct grid *grid = &network.graph->grid;
	const struct box bounds = route_bounds(waypoint.leg);

	if (!partial || box_covers(box_grow(grid->extent, -LATTICE_BORDER), bounds))
		waypoint.stale = is_stale(&waypoint, network, depart);
	return (struct verdict){.waypoint = waypoint,
				.depart = depart,
				.end = stay_end(waypoint_stay(&waypoint, network.graph),
						depart + waypoint.leg->totals.duration),
				.bounds = box_grow(bounds, 4 + 2 * (int)grid->stride),
				.graph = network.graph->identity};
}

void
plan_review(struct plan *plan, struct network network, bool partial, verdict_array *verdicts)
{
	while (verdicts->count < plan->waypoints.count)
		ARRAY_PUSH(*verdicts, (struct verdict){0});
	verdicts->at[0].end = network.graph->rules->settings->journey.depart;
	for (size_t i = 1; i < plan->waypoints.count; i++) {
		struct waypoint *waypoint = &plan->waypoints.at[i];
		struct verdict *verdict = &verdicts->at[i];
		const double depart = verdicts->at[waypoint->parent].end;

		if (!verdict_stands(verdict, waypoint, depart, network.graph))
			*verdict = judge(*waypoint, network, depart, partial);
		verdict->changes_seen = network.graph->changes_seen;
		waypoint->stale = verdict->waypoint.stale;
	}
}

int
plan_reprice(struct plan *plan, struct network network, struct arena *arena, struct error *err)
{
	bool retimed = false;

	EACH (waypoint, plan->waypoints) {
		struct route *now;
		bool open;

		if (waypoint->leg == NULL || waypoint->leg->totals.blocked > 0 ||
		    !(waypoint->stale || retimed))
			continue;
		now = route_reprice(network, waypoint->leg, leg_departure(plan, waypoint, network));
		open = now != NULL && !now->closed;
		if (open)
			waypoint->leg = route_keep(arena, now);
		route_free(now);
		if (!open)
			return error_set(err,
					 "the leg from %s to %s in the plan %s can no longer be "
					 "followed; replan finds another",
					 plan->waypoints.at[waypoint->parent].name, waypoint->name,
					 plan->name);
		retimed = network.clock != NULL;
	}
	return 0;
}

int
plan_replan(struct plan *plan, struct network network, struct searcher *searcher,
	    struct arena *arena, struct error *err)
{
	struct route_result result = {0};
	int rc = 0;

	EACH (waypoint, plan->waypoints) {
		struct stop ends[2];
		struct route_request request = route_request_for(network, ends, 2);

		if (waypoint->leg == NULL ||
		    !(waypoint->stale ||
		      (network.clock != NULL &&
		       is_stale(waypoint, network, leg_departure(plan, waypoint, network)))))
			continue;
		ends[0] = waypoint_stop(&plan->waypoints.at[waypoint->parent]);
		ends[1] = waypoint_stop(waypoint);
		request.depart = leg_departure(plan, waypoint, network);
		rc = route_find(network, searcher, &request, &result, err);
		if (rc < 0)
			break;
		waypoint->leg = route_keep(arena, result.routes[0]);
		waypoint->cell = result.stops.at[1].cell;
		waypoint_pin(waypoint, &ends[1]);
		waypoint->stale = false;
	}
	route_result_release(&result);
	return rc;
}

/* Spreads a leg's totals evenly along it, over the ground as it is now. */
static struct route *
sketch(const struct route *leg, const struct world *world, double depart, struct arena *arena)
{
	struct route *copy = route_keep(arena, leg);
	struct route_point *points = (struct route_point *)copy->points.at;
	const struct totals *totals = &leg->totals;

	for (size_t i = 0; i < copy->points.count; i++) {
		struct route_point *at = &points[i];
		const double run = i > 0 ? georef_distance(world->georef, at[-1].at, at->at) : 0;
		const double share = totals->length > 0 ? fmin(1, run / totals->length) : 0;
		const float height = world_is_resident(world)
					     ? raster_height_at(&world->raster, at->at, at->level)
					     : 0;

		at->distance = i > 0 ? at[-1].distance + run : 0;
		at->arrive = i > 0 ? at[-1].leave +
					     share * fmax(0, totals->duration - totals->waited)
				   : depart;
		at->leave = fmax(at->leave, at->arrive);
		at->height = isnan(height) ? 0 : height;
		at->ascent = (float)fmin(share * totals->ascent, 1e30);
		at->descent = (float)fmin(share * totals->descent, 1e30);
		at->knowledge = 1;
		at->blocked = totals->blocked > 0;
		for (int term = 0; term < TERM_COUNT; term++)
			at->terms[term] = (float)fmin(share * totals->terms[term], 1e30);
	}
	return copy;
}

/* A leg whose price has changed still has the same ways and hazards, if it can be taken at all. */
static void
borrow_footing(struct route *sketched, const struct route *now, struct arena *arena)
{
	struct route_point *points = (struct route_point *)sketched->points.at;

	if (now == NULL || now->points.count != sketched->points.count)
		return;
	now = route_keep(arena, now);
	for (size_t i = 0; i < now->points.count; i++) {
		points[i].footing = now->points.at[i].footing;
		points[i].name = now->points.at[i].name;
	}
}

void
plan_restore(struct plan *plan, struct network network, struct arena *arena)
{
	EACH (waypoint, plan->waypoints) {
		struct route *now, *kept;

		if (waypoint->leg == NULL)
			continue;
		now = route_reprice(network, waypoint->leg, leg_departure(plan, waypoint, network));
		if (is_unchanged(waypoint, now, network.graph->world)) {
			kept = route_keep(arena, now);
		} else {
			kept = sketch(waypoint->leg, network.graph->world,
				      leg_departure(plan, waypoint, network), arena);
			borrow_footing(kept, now, arena);
		}
		kept->totals = waypoint->leg->totals;
		kept->totals.off_path = route_totals(kept).off_path;
		waypoint->leg = kept;
		route_free(now);
	}
}

typedef ARRAY(struct route_point) route_point_array;

/* A wait before the leg sets off is spent at the end of the last. */
static void
append_leg(route_point_array *points, const struct route *leg, double depart)
{
	const struct route_point *first = leg->points.at;
	const double distance = points->count > 0 ? ARRAY_LAST(*points).distance : 0;

	if (points->count == 0) {
		ARRAY_PUSH(*points, *first);
		points->at->arrive = points->at->leave = depart;
	}
	ARRAY_LAST(*points).leave += first->leave - first->arrive;
	for (size_t i = 1; i < leg->points.count; i++) {
		struct route_point point = first[i];

		point.distance += distance;
		point.arrive += depart - first->arrive;
		point.leave += depart - first->arrive;
		ARRAY_PUSH(*points, point);
	}
}

struct route *
plan_route(const struct plan *plan, int waypoint, const struct graph *graph)
{
	struct route whole = {.exact = true, .cellwise = true};
	route_point_array points = {0};
	ARRAY(size_t) arrivals = {0};
	waypoint_array line = {0};

	plan_line(plan, waypoint, &line);
	for (size_t i = 1; i < line.count; i++) {
		const struct waypoint *end = &plan->waypoints.at[line.at[i]];

		append_leg(&points, end->leg,
			   points.count > 0 ? ARRAY_LAST(points).leave
					    : graph->rules->settings->journey.depart);
		if (i + 1 < line.count)
			route_point_stay(&ARRAY_LAST(points), waypoint_stay(end, graph));
		ARRAY_PUSH(arrivals, points.count - 1);
		totals_add(&whole.totals, &end->leg->totals);
		whole.totals.stayed += ARRAY_LAST(points).stay;
		whole.exact &= end->leg->exact;
		whole.cellwise &= end->leg->cellwise;
		whole.timed |= end->leg->timed;
	}
	free(line.at);
	whole.totals.duration += whole.totals.stayed;
	whole.points.at = points.at;
	whole.points.count = points.count;
	whole.arrivals.at = arrivals.at;
	whole.arrivals.count = arrivals.count;
	return points.count > 0 ? memory_copy(&whole, 1, sizeof(whole)) : NULL;
}

const struct route *
route_leg(struct arena *arena, const struct route *route, size_t leg)
{
	const size_t first = route_leg_start(route, leg), last = route->arrivals.at[leg] - first;
	struct route view = *route, *part;
	struct route_point *points;

	view.points.at += first;
	view.points.count = last + 1;
	view.arrivals.at = &last;
	view.arrivals.count = 1;
	part = route_keep(arena, &view);
	points = (struct route_point *)part->points.at;
	for (size_t i = last + 1; i-- > 0;)
		points[i].distance -= points[0].distance;
	points[last].leave = points[last].arrive + route_point_wait(&points[last]);
	points[0].stay = points[last].stay = 0;
	if (leg > 0) {
		memset(points[0].terms, 0, sizeof(points[0].terms));
		points[0].arrive = points[0].leave;
		points[0].kind = STEP_OPEN;
		points[0].at = route_point_corner(points);
		points[0].role = POINT_AT_NODE;
		points[0].ascent = points[0].descent = 0;
		points[0].footing = (struct footing){0};
	}
	part->totals = route_totals(part);
	return part;
}
