#include "planner/framing.h"

#include <limits.h>

void
planner_move_cursor(struct planner *planner, struct cell cell)
{
	const struct box bounds = planner_bounds(planner);
	const struct vec corner = planner->viewport.corner;
	const struct cell before = planner->cursor;

	planner->cursor = (struct cell){
		int_clamp(cell.x, bounds.x0, bounds.x1 - 1),
		int_clamp(cell.y, bounds.y0, bounds.y1 - 1),
		int_clamp(cell.level, 0, map_gazetteer(planner->session.map).source->levels - 1)};
	viewport_reveal(&planner->viewport, planner->cursor, bounds);
	/* Once it is in use, the opening view stays put when a panel or a profile comes. */
	if (planner->viewport.columns > 1 &&
	    (planner->framing == FRAMED_OPENING || planner->framing == FRAMED_PLAN
		     ? !cell_equal(before, planner->cursor)
		     : vec_distance(corner, planner->viewport.corner) > 0))
		planner->framing = FRAMED_BY_HAND;
}

static struct box
with_margin(struct box cells, int parts)
{
	return box_grow(cells, 1 + int_max(cells.x1 - cells.x0, cells.y1 - cells.y0) / parts);
}

void
planner_frame(struct planner *planner, struct box cells)
{
	viewport_fit(&planner->viewport, with_margin(cells, 10));
	viewport_keep_within(&planner->viewport, planner_bounds(planner));
	planner->framing = FRAMED_BY_HAND;
}

/* With the cursor. */
static struct box
plan_bounds(const struct planner *planner)
{
	struct box cells = box_spanning(planner->cursor, planner->cursor);

	EACH (waypoint, planner_plan(planner)->waypoints)
		if (waypoint->leg != NULL)
			cells = box_union(cells, route_bounds(waypoint->leg));
	return cells;
}

/* One tile a row if most of it then shows; or else all of it, unless its plan would be a speck. */
static void
open_tiles(struct planner *planner)
{
	struct viewport *viewport = &planner->viewport;
	const struct box all = planner_bounds(planner), plan = plan_bounds(planner);
	const struct box most = {0, 0, (all.x1 - all.x0) * 3 / 4, (all.y1 - all.y0) * 3 / 4};
	const double rows = viewport_scale_of_rows(viewport),
		     whole = viewport_scale_to_fit(viewport, all);

	if (viewport_scale_to_fit(viewport, most) <= rows &&
	    viewport_scale_to_fit(viewport, plan) <= rows)
		viewport_show(viewport, plan, rows);
	else if (box_area(plan) > 1 && 5 * viewport_scale_to_fit(viewport, plan) < whole)
		viewport_show(viewport, plan,
			      fmax(rows, viewport_scale_to_fit(viewport, with_margin(plan, 2))));
	else
		viewport_fit(viewport, all);
}

/* On its plan, or else its roads, and filling the window if that leaves none of them out. */
static void
open_terrain(struct planner *planner)
{
	struct viewport *viewport = &planner->viewport;
	const double fill = viewport_scale_to_fill(viewport, planner_bounds(planner));
	const struct box roads = roads_focus(&planner_world(planner)->roads);
	struct box focus = plan_bounds(planner);
	double metres = fill;

	if (box_area(focus) > 1) {
		metres = fmin(fill, fmax(viewport_scale_to_fit(viewport, with_margin(focus, 4)),
					 viewport_scale_of_rows(viewport)));
		metres = fmax(metres, viewport_scale_to_fit(viewport, with_margin(focus, 25)));
	} else if (!box_is_empty(roads) && planner->session.document.settings->roads.file != NULL) {
		focus = box_union(focus, roads);
		metres = fmin(fill, viewport_scale_to_fit(viewport, focus));
	}
	viewport_show(viewport, focus, metres);
}

void
planner_reframe(struct planner *planner, enum framing framing)
{
	if (framing == FRAMED_WHOLE)
		viewport_fit(&planner->viewport, planner_bounds(planner));
	else if (framing == FRAMED_PLAN)
		planner_frame(planner, plan_bounds(planner));
	else if (framing == FRAMED_OPENING)
		(planner->viewport.tiled ? open_tiles : open_terrain)(planner);
	viewport_keep_within(&planner->viewport, planner_bounds(planner));
	/* Keeping the cursor off the edge would push the far end of a plan out. */
	if (!viewport_shows(&planner->viewport, planner->cursor))
		planner_move_cursor(planner, planner->cursor);
	planner->framing = framing;
}

void
planner_resize(struct planner *planner, int columns, int rows)
{
	struct viewport *viewport = &planner->viewport;
	const bool shortened = columns == viewport->columns && rows < viewport->rows;

	if (int_max(columns, 1) == viewport->columns && int_max(rows, 1) == viewport->rows)
		return;
	viewport->columns = int_max(columns, 1);
	viewport->rows = int_max(rows, 1);
	if (shortened && planner->framing == FRAMED_BY_HAND)
		planner_move_cursor(planner, planner->cursor);
	else
		planner_reframe(planner, planner->framing);
}

void
planner_point_at(struct planner *planner, struct cell cell)
{
	const struct document *document = &planner->session.document;
	const struct viewport *viewport = &planner->viewport;
	const struct cell spot = viewport_spot(viewport, cell);
	int rank = INT_MAX;

	EACH (place, planner_world(planner)->source->atlas.places) {
		if (place->rank < rank &&
		    cell_equal(viewport_spot(viewport, cell_under(place->at, 0)), spot)) {
			cell = cell_under(place->at, 0);
			rank = place->rank;
		}
	}
	EACH (place, planner_world(planner)->features.places)
		if (cell_equal(viewport_spot(viewport, place->cell), spot))
			cell = place->cell;
	EACH (unit, document->units)
		if (cell_equal(viewport_spot(viewport, unit->cell), spot))
			cell = unit->cell;
	EACH (waypoint, document_plan(document)->waypoints) {
		if (cell_equal(viewport_spot(viewport, waypoint->cell), spot)) {
			cell = waypoint->cell;
			planner->selected_waypoint = waypoint->name;
		}
	}
	planner_move_cursor(planner, cell);
}

void
planner_click(struct planner *planner, int column, int row)
{
	if (planner_screen(planner)->keymap <= KEYMAP_INSPECT)
		planner_point_at(planner, viewport_cell_at(&planner->viewport,
							   (struct cell){column, row,
									 planner->cursor.level}));
}
