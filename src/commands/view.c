/* view.c - commands that move the cursor and the viewport. */

#include "commands/handlers.h"

int
cmd_move(struct call *call)
{
	struct planner *planner = call->planner;
	const struct cell by = call->command->moves;

	planner_point_at(planner, viewport_step(&planner->viewport, planner->cursor,
						by.x * call->count, by.y * call->count));
	return 0;
}

int
cmd_pan(struct call *call)
{
	struct planner *planner = call->planner;
	struct viewport *viewport = &planner->viewport;
	const struct cell way = direction_offsets[call->command->argument];
	const struct cell before = viewport_spot(viewport, planner->cursor);
	const struct cell target = viewport_cell_at(
		viewport, (struct cell){before.x + way.x * viewport->columns / 2,
					before.y + way.y * viewport->rows / 2, before.level});
	const struct viewport still = *viewport;
	struct cell after;

	/* The cursor goes along, and stops the pan at the map's edge. */
	planner_move_cursor(planner, target);
	*viewport = still;
	after = viewport_spot(viewport, planner->cursor);
	viewport_pan(viewport, after.x - before.x, after.y - before.y);
	planner->framing = FRAMED_BY_HAND;
	return 0;
}

int
cmd_zoom(struct call *call)
{
	struct planner *planner = call->planner;
	struct viewport whole = planner->viewport;

	viewport_fit(&whole, planner_bounds(planner));
	viewport_zoom(&planner->viewport, exp2(call->command->argument * int_min(call->count, 30)),
		      planner->cursor, planner_bounds(planner));
	planner->framing = call->command->argument < 0 && planner->viewport.metres >= whole.metres
				   ? FRAMED_WHOLE
				   : FRAMED_BY_HAND;
	if (call->command->argument < 0)
		viewport_keep_within(&planner->viewport, planner_bounds(planner));
	return 0;
}

int
cmd_fit(struct call *call)
{
	struct planner *planner = call->planner;

	planner_reframe(planner, planner->framing != FRAMED_PLAN &&
						 planner_plan(planner)->waypoints.count > 1
					 ? FRAMED_PLAN
					 : FRAMED_WHOLE);
	return 0;
}

int
cmd_centre(struct call *call)
{
	viewport_centre(&call->planner->viewport, call->planner->cursor);
	call->planner->framing = FRAMED_BY_HAND;
	return 0;
}

int
cmd_level(struct call *call)
{
	struct cell cell = call->planner->cursor;

	if (map_gazetteer(call->session->map).source->levels == 1)
		return error_set(call->err, "this map has only one level");
	cell.level += call->command->argument * call->count;
	planner_move_cursor(call->planner, cell);
	return 0;
}

int
cmd_goto(struct call *call)
{
	struct session *session = call->session;
	struct stop stop;

	if (!call_has_more(call))
		return call_ask(call, "");
	if (call_take_stop(call, &stop) < 0)
		return -1;
	if (!box_holds(planner_bounds(call->planner), stop.cell.x, stop.cell.y) &&
	    planner_cover(call->planner, stop.cell, call->err) < 0)
		return -1;
	if (!lattice_holds(&map_world(session->map)->raster.lattice, stop.cell))
		return error_set(call->err, "%s is outside map.window", stop.name);
	planner_move_cursor(call->planner, stop.cell);
	call->planner->pointed = stop_origin(&stop);
	return 0;
}

int
cmd_home(struct call *call)
{
	planner_move_cursor(call->planner, call->session->document.units.at->cell);
	return 0;
}

int
cmd_select(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(call->planner);
	const int count = (int)plan->waypoints.count, under = plan_find_at(plan, planner->cursor);
	const int selected = planner->selected_waypoint != NULL
				     ? plan_find(plan, planner->selected_waypoint)
				     : NO_WAYPOINT;
	const int from = selected != NO_WAYPOINT && cell_equal(plan->waypoints.at[selected].cell,
							       planner->cursor)
				 ? selected
				 : under;
	const struct waypoint *next =
		&plan->waypoints.at[from == NO_WAYPOINT
					    ? plan->anchor
					    : (from + count + call->command->argument) % count];

	planner->selected_waypoint = next->name;
	planner_move_cursor(planner, next->cell);
	planner_say(planner,
		    "Waypoint %s: a starts a branch from it, N names it, x deletes it, M moves it.",
		    next->name);
	return 0;
}
