/* scene.c - the map's layers in order, and the plans, units and cursor on top. */
#include "view/scene.h"

#include <stdlib.h>

const struct route *
preview_route(const struct planner *planner)
{
	const struct preview *preview = &planner->preview;

	return preview->active && preview_same_field(&preview->wanted, &preview->answered) &&
			       preview->route != NULL && preview->route->points.count > 1
		       ? preview->route
		       : NULL;
}

void
draw_ground(const struct scene *scene)
{
	draw_terrain(scene);
	draw_overlay(scene);
	draw_hexes(scene);
	draw_obstacles(scene);
	draw_roads(scene);
}

static void
put_at(const struct scene *scene, struct cell cell, uint32_t character, enum role role)
{
	const struct cell spot = viewport_spot(&scene->viewport, cell);

	if (scene_shows(scene, spot))
		pane_put(scene->pane, spot.x, spot.y, character, role);
}

static bool
has_unit_at(const struct scene *scene, struct cell spot)
{
	EACH (unit, scene->planner->session.document.units)
		if (cell_equal(viewport_spot(&scene->viewport, unit->cell), spot))
			return true;
	return false;
}

static bool
covers_another(const struct scene *scene, const struct waypoint *waypoint, struct box label)
{
	EACH (other, planner_plan(scene->planner)->waypoints) {
		const struct cell spot = viewport_spot(&scene->viewport, other->cell);

		if (!cell_equal(other->cell, waypoint->cell) && box_holds(label, spot.x, spot.y))
			return true;
	}
	return false;
}

/* Its first letter sits on the cell, unless a unit stands there; in a crowd that is all. */
static void
draw_waypoint(const struct scene *scene, const struct waypoint *waypoint, enum role role)
{
	const char *name = waypoint->name;
	const struct cell spot = viewport_spot(&scene->viewport, waypoint->cell);
	const int width = int_min(text_width(name), 10) + 2;
	int x = int_min(spot.x - 1, scene->pane.width - width);

	if (has_unit_at(scene, spot))
		x = spot.x + 2 + width <= scene->pane.width ? spot.x + 2 : spot.x - 1 - width;
	if (!scene_shows(scene, spot))
		return;
	if (covers_another(scene, waypoint, (struct box){x - 1, spot.y, x + width + 1, spot.y + 1}))
		pane_print(pane_part(scene->pane, 0, 0, spot.x + 1, scene->pane.height), spot.x,
			   spot.y, role, "%s", name);
	else
		pane_print(pane_part(scene->pane, 0, 0, x + width, scene->pane.height), x, spot.y,
			   role, "(%s)", name);
}

static void
draw_legs(const struct scene *scene, const struct plan *plan, bool active)
{
	EACH (waypoint, plan->waypoints)
		if (waypoint->leg != NULL && !plan->hidden)
			draw_arrows(scene, waypoint->leg,
				    !active	      ? ROLE_ARROW_OTHER
				    : waypoint->stale ? ROLE_ARROW_STALE
						      : ROLE_ARROW);
}

/* Just after a replan, the legs that it replaced show where things were. */
static void
draw_old_legs(const struct scene *scene)
{
	const struct session *session = &scene->planner->session;
	const struct plan *now = document_plan(&session->document), *old;

	if (scene->planner->replanned != session->document.revision ||
	    session->history.past.count == 0)
		return;
	old = document_plan(&ARRAY_LAST(session->history.past).document);
	for (size_t i = 1; i < old->waypoints.count && i < now->waypoints.count; i++)
		if (old->waypoints.at[i].leg != now->waypoints.at[i].leg)
			draw_route(scene, old->waypoints.at[i].leg, ';', ROLE_PLACE);
}

static void
draw_waypoints(const struct scene *scene)
{
	const struct document *document = &scene->planner->session.document;

	EACH (plan, document->plans)
		EACH (waypoint, plan->waypoints)
			if (!plan->hidden &&
			    (waypoint->leg != NULL ||
			     !cell_equal(waypoint->cell, document->units.at->cell)))
				draw_waypoint(scene, waypoint,
					      plan == document_plan(document) ? ROLE_WAYPOINT
									      : ROLE_ARROW_OTHER);
}

static void
draw_path(const struct scene *scene, const struct unit *unit)
{
	struct polygon line = {0};

	ARRAY_PUSH(line, cell_centre(unit->cell));
	EACH (step, unit->path) {
		if (step->cell.level != scene->level || step->kind == STEP_LINK)
			draw_line(scene, &line, ROLE_PATH);
		ARRAY_PUSH(line, cell_centre(step->cell));
	}
	draw_line(scene, &line, ROLE_PATH);
	free(line.at);
}

static void
draw_paths(const struct scene *scene)
{
	const struct planner *planner = scene->planner;

	EACH (unit, planner->session.document.units) {
		if (unit != planner->session.document.units.at &&
		    (planner->selected_unit == NULL ||
		     !text_same(unit->name, planner->selected_unit)))
			continue;
		draw_path(scene, unit);
		EACH (buoy, unit->buoys)
			put_at(scene, *buoy, 'o', ROLE_PATH);
	}
}

static void
draw_units(const struct scene *scene)
{
	const struct document *document = &scene->planner->session.document;

	for (const struct unit *unit = document->units.at + 1;
	     unit < document->units.at + document->units.count; unit++) {
		const char first = unit->name[0];
		const uint32_t initial = first >= 'a' && first <= 'z'
						 ? (uint32_t)(first - 'a' + 'A')
					 : first > ' ' && first != '@' ? (uint32_t)first
								       : 'U';

		put_at(scene, unit->cell, initial,
		       unit->state == UNIT_STUCK ? ROLE_HAZARD : ROLE_UNIT);
	}
}

/* Where the plan would have the traveller at the time shown. */
static void
draw_progress(const struct scene *scene)
{
	const struct plan *plan = planner_plan(scene->planner);
	struct route *route = scene->planner->scrub != 0 ? plan_route(plan, plan_tip(plan)) : NULL;
	int level;

	if (route != NULL) {
		const struct vec at = route_position(route, planner_time(scene->planner), &level);

		put_at(scene, cell_under(at, level), '$', ROLE_TRAVELLER);
	}
	route_free(route);
}

static void
draw_marks(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	const struct cell *marks = planner->marks.at;

	for (size_t i = 0; i < planner->marks.count; i++)
		draw_segment(
			scene, cell_centre(marks[i]),
			cell_centre(i + 1 < planner->marks.count ? marks[i + 1] : planner->cursor),
			'*', ROLE_PREVIEW);
	EACH (mark, planner->marks)
		put_at(scene, *mark, '+', ROLE_CURSOR);
}

static void
draw_search(const struct scene *scene)
{
	const struct watch *watch = &scene->planner->watch;
	const struct field *field = watch->field;

	for (int y = 0; y < scene->pane.height; y++) {
		for (int x = 0; x < scene->pane.width; x++) {
			const node_id node = graph_node_at(
				field->graph,
				cell_under(scene_position(scene, x, y), scene->level));

			if (node != NO_NODE && field->explored[node] != 0)
				pane_put(scene->pane, x, y, '-', ROLE_EXPLORED);
		}
	}
	EACH (item, field->queue.heap) {
		int level;
		const struct vec at = graph_position(field->graph, item->id, &level);

		if (item->cost == field_cost(field, item->id))
			put_at(scene, cell_under(at, level), 'o', ROLE_FRONTIER);
	}
	if (watch->route != NULL)
		draw_route(scene, watch->route, '*', ROLE_ARROW);
}

/* It frames whatever is beneath it, and shows an X only on bare ground. */
static void
draw_cursor(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	const struct document *document = &planner->session.document;
	const struct cell spot = viewport_spot(&scene->viewport, planner->cursor);
	const int waypoint = plan_find_at(document_plan(document), planner->cursor);
	bool covered = false;

	EACH (unit, document->units)
		covered |= cell_equal(unit->cell, planner->cursor);
	if (waypoint != NO_WAYPOINT && !covered) {
		pane_print(scene->pane, spot.x - 1, spot.y, ROLE_CURSOR, "[%s]",
			   document_plan(document)->waypoints.at[waypoint].name);
		return;
	}
	pane_put(scene->pane, spot.x - 1, spot.y, '[', ROLE_CURSOR);
	pane_put(scene->pane, spot.x + 1, spot.y, ']', ROLE_CURSOR);
	if (!covered)
		pane_put(scene->pane, spot.x, spot.y, 'X', ROLE_CURSOR);
}

void
draw_scene(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	const struct document *document = &planner->session.document;
	const struct route *preview = preview_route(planner);
	const bool travelling = planner->map_screen == SCREEN_TRAVEL;

	draw_ground(scene);
	draw_weather(scene);
	draw_zones(scene);
	if (planner->preview.active)
		draw_ring(scene, planner->preview.wanted.from, planner->preview.wanted.range);
	draw_places(scene);
	draw_old_legs(scene);
	if (planner->track.route != NULL)
		draw_route(scene, planner->track.route, ';', ROLE_LINK);
	if (planner->track_best != NULL)
		draw_arrows(scene, planner->track_best, ROLE_ARROW);
	if (preview != NULL && travelling)
		draw_route_line(scene, preview, ROLE_PREVIEW);
	else if (preview != NULL)
		draw_route(scene, preview, '*', ROLE_PREVIEW);
	EACH (plan, document->plans)
		draw_legs(scene, plan, plan == document_plan(document));
	if (planner->screen == SCREEN_WATCH)
		draw_search(scene);
	draw_paths(scene);
	draw_links(scene);
	draw_marks(scene);
	draw_waypoints(scene);
	draw_units(scene);
	draw_progress(scene);
	draw_cursor(scene);
	put_at(scene, document->units.at->cell, '@', ROLE_TRAVELLER);
}
