/* map_scene.c - putting the planner's map, and its work, into a scene. */
#include "screens/screens.h"

void
map_scene_begin(struct scene *scene, const struct planner *planner, const struct canvas *canvas)
{
	scene->pyramid = &planner->pyramid;
	scene->settings = planner->session.document.settings;
	scene->grid = graph_grid(planner->network.graph);
	map_prepare(scene, canvas);
	/* Without colours an overlay is written in characters, and leaves no room for contours. */
	if (planner->overlay != OVERLAY_NONE && canvas->depth != DEPTH_FULL)
		scene->contour_gap = 0;
	scene_begin(scene);
	scene_add_lines(scene);
	scene_add_weather(scene, planner->network.clock);
	scene_add_features(scene);
}

static void
add_arrowed(struct scene *scene, const struct route *route, enum line_style style)
{
	scene_add_route(scene, route, (struct line){.style = style});
	scene_add_arrows(scene, route, (struct line){.style = style});
}

static void
add_legs(struct scene *scene, const struct plan *plan, bool active)
{
	EACH (waypoint, plan->waypoints)
		if (waypoint->leg != NULL)
			add_arrowed(scene, waypoint->leg,
				    !active	      ? LINE_OTHER
				    : waypoint->stale ? LINE_STALE
						      : LINE_ROUTE);
}

/* A name of one letter is its own symbol. The start needs none while the traveller is on it. */
static void
add_waypoints(struct scene *scene, const struct document *document, const struct plan *plan)
{
	EACH (waypoint, plan->waypoints) {
		const size_t index = (size_t)(waypoint - plan->waypoints.at);
		const bool named = waypoint->name[1] != '\0' &&
				   strcmp(waypoint->name, "start") != 0;

		if (index > 0 || named || !cell_equal(waypoint->cell, document->units.at->cell))
			scene_mark_cell(
				scene, waypoint->cell,
				(struct mark){plan == document_plan(document) ? MARK_WAYPOINT
									      : MARK_OTHER_WAYPOINT,
					      .symbol = waypoint_symbol(waypoint->name, index),
					      .text = named ? waypoint->name : NULL,
					      .rank = -(double)index});
	}
}

/* Just after a replan, the legs that it replaced show where things were. */
static void
add_former_legs(struct scene *scene, const struct planner *planner)
{
	const struct session *session = &planner->session;
	const struct plan *now = document_plan(&session->document), *old;

	if (planner->replanned != session->document.revision || session->history.past.count == 0)
		return;
	old = document_plan(&ARRAY_LAST(session->history.past).document);
	for (size_t i = 1; i < old->waypoints.count && i < now->waypoints.count; i++)
		if (old->waypoints.at[i].leg != now->waypoints.at[i].leg)
			scene_add_route(scene, old->waypoints.at[i].leg,
					(struct line){.style = LINE_FORMER});
}

/* The hours and warnings of the branch in hand, and where it has got to at the time shown. */
static void
add_branch(struct scene *scene, const struct planner *planner)
{
	const struct plan *plan = planner_plan(planner);
	struct route *route = plan->hidden
				      ? NULL
				      : plan_route(plan, plan_tip(plan), planner->network.graph);
	struct vec at;
	int level;

	if (route == NULL)
		return;
	/* The sample's turns would be taken for the preview's. */
	if (isinf(planner_rules(planner)->budget.most) || !plan->sample ||
	    planner_preview(planner) == NULL)
		scene_add_notes(scene, route, planner_rules(planner));
	at = route_position(route, scene->time, &level);
	if (planner->scrub != 0 && level == scene->level)
		scene_mark(scene, (struct mark){MARK_PROGRESS, .at = scene_pixel(scene, at)});
	route_free(route);
}

static void
add_path(struct scene *scene, const struct unit *unit)
{
	struct cell last = unit->cell;
	bool drawing = false;

	EACH (step, unit->path) {
		const bool drawn = last.level == scene->level && step->cell.level == scene->level &&
				   step->kind != STEP_LINK &&
				   !georef_crosses_seam(scene->viewport.georef, cell_centre(last),
							cell_centre(step->cell));

		if (drawn && !drawing) {
			scene_line(scene, (struct line){.style = LINE_WALK});
			scene_line_to(scene, scene_pixel(scene, cell_centre(last)));
		}
		if (drawn)
			scene_line_to(scene, scene_pixel(scene, cell_centre(step->cell)));
		drawing = drawn;
		last = step->cell;
	}
	EACH (buoy, unit->buoys)
		scene_mark_cell(scene, *buoy, (struct mark){.kind = MARK_BUOY});
}

static uint32_t
initial_of(const char *name)
{
	if (*name >= 'a' && *name <= 'z')
		return (uint32_t)(*name - 'a' + 'A');
	return *name > ' ' && *name != '@' ? (uint32_t)*name : 'U';
}

/* On each cell that it fills. */
static void
mark_unit(struct scene *scene, const struct unit *unit, struct mark mark)
{
	struct error gone;
	const struct mode_settings *mode = settings_mode(scene->settings,
							 unit_mode(unit, scene->settings), &gone);
	const int size = mode != NULL ? mode->size : 1;

	for (int i = 0; i < size * size; i++, mark.text = NULL)
		scene_mark_cell(scene,
				(struct cell){unit->cell.x + i % size, unit->cell.y + i / size,
					      unit->cell.level},
				mark);
}

static void
add_units(struct scene *scene, const struct planner *planner)
{
	const struct document *document = &planner->session.document;

	EACH (unit, document->units) {
		const bool traveller = unit == document->units.at;
		const bool selected = planner->selected_unit != NULL &&
				      text_same(unit->name, planner->selected_unit);

		if ((traveller || selected) && !planner->routes_hidden)
			add_path(scene, unit);
		if (traveller)
			mark_unit(scene, unit, (struct mark){.kind = MARK_TRAVELLER});
		else
			mark_unit(scene, unit,
				  (struct mark){unit->state == UNIT_STUCK ? MARK_STUCK : MARK_UNIT,
						.symbol = initial_of(unit->name),
						.text = selected ? unit->name : NULL});
	}
}

void
map_scene_add_work(struct scene *scene, const struct planner *planner)
{
	const struct document *document = &planner->session.document;
	const struct preview_request *wanted = &planner->preview.wanted;

	add_units(scene, planner);
	if (planner->routes_hidden)
		return;
	if (planner->preview.active && wanted->from.level == scene->level)
		scene_add_ring(scene, (struct disc){cell_centre(wanted->from), wanted->range});
	add_former_legs(scene, planner);
	if (planner->track.route != NULL)
		scene_add_route(scene, planner->track.route, (struct line){.style = LINE_RECORDED});
	if (planner->track_best != NULL)
		add_arrowed(scene, planner->track_best, LINE_OTHER);
	if (planner_preview(planner) != NULL) {
		scene_add_route(scene, planner_preview(planner),
				(struct line){.style = LINE_PREVIEW});
		scene_add_turns(scene, planner_preview(planner), planner_rules(planner)->budget);
	}
	EACH (plan, document->plans) {
		if (plan->hidden)
			continue;
		add_legs(scene, plan, plan == document_plan(document));
		add_waypoints(scene, document, plan);
	}
	add_branch(scene, planner);
}
