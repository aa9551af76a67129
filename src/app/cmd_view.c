/* cmd_view.c - commands that move the cursor and the viewport. */
#include <limits.h>
#include <stdlib.h>

#include "app/command.h"

/* The cursor settles on anything named that shares its screen cell. */
static void
settle_cursor(struct planner *planner, struct cell cell)
{
	const struct document *document = &planner->session.document;
	const struct viewport *viewport = &planner->viewport;
	const struct cell spot = viewport_spot(viewport, cell);
	int rank = INT_MAX;

	EACH (place, planner->session.map.world->source->atlas.places) {
		if (place->rank < rank &&
		    cell_equal(viewport_spot(viewport, cell_under(place->at, 0)), spot)) {
			cell = cell_under(place->at, 0);
			rank = place->rank;
		}
	}
	EACH (place, planner->session.map.world->features.places)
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

static struct cell
cell_shown_at(const struct planner *planner, int column, int row)
{
	const struct box cells = viewport_cells(&planner->viewport, column, row);

	return (struct cell){cells.x0 + (cells.x1 - cells.x0) / 2,
			     cells.y0 + (cells.y1 - cells.y0) / 2, planner->cursor.level};
}

void
planner_click(struct planner *planner, int column, int row)
{
	if (planner_screen(planner)->keymap <= KEYMAP_INSPECT)
		settle_cursor(planner, cell_shown_at(planner, column, row));
}

/* By screen cells; or, close in, by the map cells that are larger. */
static void
move_by(struct planner *planner, int columns, int rows)
{
	const struct viewport *viewport = &planner->viewport;
	const struct cell spot = viewport_spot(viewport, planner->cursor);
	const struct cell shown = cell_shown_at(planner, spot.x + columns, spot.y + rows);
	struct cell cell = planner->cursor;

	if (columns != 0)
		cell.x = viewport->step.x > 1 ? shown.x : cell.x + columns;
	if (rows != 0)
		cell.y = fabs(viewport->step.y) > 1
				 ? shown.y
				 : cell.y + (viewport->step.y > 0 ? rows : -rows);
	settle_cursor(planner, cell);
}

int
cmd_move(struct call *call)
{
	const struct cell way = direction_offsets[call->command->argument];

	move_by(call->planner, way.x * call->count, way.y * call->count);
	return 0;
}

int
cmd_move_far(struct call *call)
{
	const struct cell way = direction_offsets[call->command->argument];

	move_by(call->planner, way.x * call->count * 5 * CELL_ASPECT, way.y * call->count * 5);
	return 0;
}

int
cmd_pan(struct call *call)
{
	struct planner *planner = call->planner;
	struct viewport *viewport = &planner->viewport;
	const struct cell way = direction_offsets[call->command->argument];
	const struct cell before = viewport_spot(viewport, planner->cursor);
	const struct cell target = cell_shown_at(planner, before.x + way.x * viewport->columns / 2,
						 before.y + way.y * viewport->rows / 2);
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

	if (call->session->map.source->levels == 1)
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
	if (!lattice_holds(&session->map.world->raster.lattice, stop.cell))
		return error_set(call->err, "%s is outside map.window", stop.name);
	planner_move_cursor(call->planner, stop.cell);
	return 0;
}

int
cmd_home(struct call *call)
{
	planner_move_cursor(call->planner, call->session->document.units.at->cell);
	return 0;
}

typedef ARRAY(struct place) place_array;

struct finder {
	struct text sought, folded;
	place_array *matches;
	/* Digests of their roads' names, and of their mapped places' positions. */
	struct hash named;
};

/* As strstr(), but blind to spaces, since Coma Pedrosa is also written Comapedrosa. */
static bool
holds_letters(const char *name, const char *sought)
{
	for (; *name != '\0'; name++) {
		const char *a = name, *b = sought;

		while (*b != '\0' && (*a == *b || *a == ' ' || *b == ' ')) {
			const bool same = *a == *b;

			b += same || *b == ' ';
			a += same || *a == ' ';
		}
		if (*b == '\0')
			return true;
	}
	return false;
}

static bool
is_sought(struct finder *finder, const char *name)
{
	if (name == NULL)
		return false;
	text_fold(name, &finder->folded);
	return holds_letters(text_string(&finder->folded), text_string(&finder->sought));
}

static void
match(struct finder *finder, const char *name, struct cell cell)
{
	if (!is_sought(finder, name))
		return;
	EACH (earlier, *finder->matches)
		if (strcmp(earlier->name, name) == 0)
			return;
	ARRAY_PUSH(*finder->matches, (struct place){name, cell});
}

/* Those with just that name come first, and then the most prominent. */
static void
match_mapped(struct finder *finder, const struct atlas *atlas)
{
	const char *sought = text_string(&finder->sought);

	for (int rank = -1; atlas->places.count > 0 && rank < (int)atlas->osm->places.count;
	     rank++) {
		EACH (place, atlas->places) {
			const struct cell cell = cell_under(place->at, 0);

			if ((rank < 0 ? strcmp(place->key, sought) == 0
				      : place->rank == rank && holds_letters(place->key, sought)) &&
			    (*hash_at(&finder->named,
				      hash_digest(0, &place->at, sizeof(place->at))))++ == 0)
				ARRAY_PUSH(*finder->matches, (struct place){place->name, cell});
		}
	}
}

static void
match_roads(struct finder *finder, const struct roads *roads)
{
	uint32_t last_way = UINT32_MAX;

	EACH (edge, roads->edges) {
		const struct road_node *node = &roads->nodes.at[edge->a];
		const char *name = roads->ways.at[edge->way].name;

		if (edge->removed || edge->way == last_way)
			continue;
		last_way = edge->way;
		if (is_sought(finder, name) &&
		    (*hash_at(&finder->named, hash_digest(0, name, strlen(name))))++ == 0)
			ARRAY_PUSH(*finder->matches,
				   (struct place){name, cell_under(node->at, node->level)});
	}
}

static void
gather_matches(const struct planner *planner, place_array *matches)
{
	const struct document *document = &planner->session.document;
	const struct world *world = planner->session.map.world;
	struct finder finder = {.matches = matches};

	text_fold(planner->sought, &finder.sought);
	EACH (place, world->features.places)
		match(&finder, place->name, place->cell);
	EACH (waypoint, document_plan(document)->waypoints)
		match(&finder, waypoint->name, waypoint->cell);
	EACH (unit, document->units)
		match(&finder, unit->name, unit->cell);
	EACH (zone, world->features.zones)
		match(&finder, zone->name,
		      (struct cell){(zone->bounds.x0 + zone->bounds.x1) / 2,
				    (zone->bounds.y0 + zone->bounds.y1) / 2, zone->level});
	match_mapped(&finder, &world->source->atlas);
	match_roads(&finder, &world->roads);
	text_free(&finder.sought);
	text_free(&finder.folded);
	hash_free(&finder.named);
}

int
cmd_find_next(struct call *call)
{
	struct planner *planner = call->planner;
	place_array matches = {0};
	size_t index;

	if (planner->sought == NULL)
		return error_set(call->err, "nothing has been looked for yet");
	if (planner_screen(planner)->keymap == KEYMAP_TEXT)
		return planner_screen(planner)->act(call, ARRAY_LAST(planner->screens).state,
						    LIST_FIND, planner->match++ > 0);
	gather_matches(planner, &matches);
	if (matches.count == 0)
		return error_set(call->err,
				 "no place, waypoint, unit, zone or road has \"%s\" in its name",
				 planner->sought);
	index = planner->match++ % matches.count;
	planner_move_cursor(planner, matches.at[index].cell);
	planner_say(planner, "%s (%zu of %zu)", matches.at[index].name, index + 1, matches.count);
	free(matches.at);
	return 0;
}

int
cmd_find(struct call *call)
{
	if (!call_has_more(call))
		return call_ask(call, "");
	call->planner->sought = call_take_rest(call);
	call->planner->match = 0;
	return cmd_find_next(call);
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
