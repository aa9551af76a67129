#include "planner/editing.h"

#include "export/report.h"
#include "io/config.h"
#include "planner/change.h"
#include "planner/framing.h"

void
planner_clear_plan(struct planner *planner, struct cell start)
{
	struct plan *plan = planner_plan(planner);
	const char *name = plan->name;

	plan_release(plan);
	*plan = plan_begin(name, start);
}

int
planner_set_origin(struct planner *planner, struct stop stop, struct error *err)
{
	struct session *session = &planner->session;

	if (planner_cover(planner, stop.cell, err) < 0 ||
	    stop_settle(planner->network.graph, &stop, false, err) < 0)
		return -1;
	planner_clear_plan(planner, stop.cell);
	waypoint_pin(planner_plan(planner)->waypoints.at, &stop);
	session->document.units.at[0] = unit_place(&session->arena, TRAVELLER, NULL, stop.cell);
	planner_move_cursor(planner, stop.cell);
	return 0;
}

int
planner_extend(struct planner *planner, const struct route *route, const struct stop *stops,
	       struct error *err)
{
	struct arena *arena = &planner->session.arena;
	struct plan *plan = planner_plan(planner);

	/* The sample gives way to the first leg of the user's own. */
	if (plan->sample)
		plan->waypoints.count = 1;
	plan->sample = false;
	if (plan->waypoints.count + route->arrivals.count > LIMIT_WAYPOINTS)
		return error_set(err, "a plan holds up to %d waypoints; begin another",
				 LIMIT_WAYPOINTS);
	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		const char *name = stops[leg + 1].name;
		const bool usable = name != NULL && plan_check_name(plan, name, err) == 0;

		plan_extend(plan, arena_text(arena, usable ? name : plan_next_name(plan).text),
			    route_leg(arena, route, leg));
		waypoint_pin(&ARRAY_LAST(plan->waypoints), &stops[leg + 1]);
	}
	plan->hidden = false;
	return 0;
}

int
planner_edit(struct planner *planner, struct edit edit, struct error *err)
{
	struct session *session = &planner->session;

	if (session->document.edits != NULL && session->document.edits->depth == LIMIT_LIST)
		return error_set(err, "a plan holds up to %d edits; undo some", LIMIT_LIST);
	if (map_check_edit(session->map, &edit, err) < 0)
		return -1;
	document_add_edit(&session->document, &session->arena, edit);
	return 0;
}

static bool
share_a_block(const struct planner *planner, struct cell a, struct cell b)
{
	const struct grid *grid = graph_grid(planner->network.graph);

	return grid->full ? cell_equal(a, b)
			  : cell_equal(grid_block(grid, cell_centre(a), a.level),
				       grid_block(grid, cell_centre(b), b.level));
}

const struct override *
planner_override_at(const struct planner *planner, struct cell cell)
{
	const struct override *found = NULL;

	EACH (override, planner_world(planner)->features.overrides)
		if (share_a_block(planner, override->cell, cell))
			found = override;
	return found;
}

int
planner_set(struct planner *planner, const char *key, struct value value, struct error *err)
{
	struct value overlay;

	if (config_setting(&planner->session.arena, key, value, &overlay, err) < 0)
		return -1;
	return session_overlay(&planner->session, &overlay, err);
}

void
planner_say_difference(struct planner *planner, const char *what, const struct totals *was,
		       const struct totals *now)
{
	const struct rules *rules = planner_rules(planner);

	planner_say(planner, "%s: cost %s to %s (%+.1f%%), %s to %s%s.", what,
		    estimate_cost(rules, was->cost).text, estimate_cost(rules, now->cost).text,
		    was->cost > 0 ? 100 * (now->cost / was->cost - 1) : 0,
		    measure_length(rules, was->length).text,
		    measure_length(rules, now->length).text,
		    rules->in_tiles
			    ? ""
			    : label_format(", %.16s to %.16s",
					   estimate_duration(rules, totals_travelling(was)).text,
					   estimate_duration(rules, totals_travelling(now)).text)
				      .text);
}
