/* screen.c - commands that choose what the screen shows. */
#include <stdlib.h>

#include "commands/handlers.h"

int
cmd_overlay(struct call *call)
{
	struct planner *planner = call->planner;
	const char *name = text_take_word(&call->rest);
	const char *names[OVERLAY_COUNT + 1];
	int named;

	overlay_list(call->session->document.settings, names);
	named = name != NULL ? word_index(names, name) : -1;
	if (name != NULL && named < 0)
		return not_a_word(names, "the overlays are", call->err);
	if (name != NULL && !overlay_applies((enum overlay)named, planner->network))
		return error_set(call->err, "this map has no %s to show", name);
	do
		planner->overlay = (enum overlay)(name != NULL
							  ? named
							  : ((int)planner->overlay + OVERLAY_COUNT +
							     call->command->argument) %
								    OVERLAY_COUNT);
	while (!overlay_applies(planner->overlay, planner->network));
	return 0;
}

int
cmd_flip(struct call *call)
{
	struct planner *planner = call->planner;
	bool *const flags[] = {[FLIP_PANEL] = &planner->panel_flipped,
			       [FLIP_GLYPHS] = &planner->glyphs_flipped,
			       [FLIP_ROUTES] = &planner->routes_hidden,
			       [FLIP_KEYS] = &planner->keys_shown};

	*flags[call->command->argument] ^= true;
	return 0;
}

int
cmd_screen(struct call *call)
{
	struct planner *planner = call->planner;
	const struct screen *screen = call->command->argument == KEYMAP_TRAVEL ? &travel_screen
									       : &build_screen;
	const struct cell traveller = call->session->document.units.at->cell;
	const double cell_size = georef_cell_size(planner->viewport.georef);
	const double radius = quantity_metres(
		call->session->document.settings->travel.radius.quantity, cell_size);

	screen_open(planner, planner_screen(planner) == screen ? &route_screen : screen, NULL);
	if (planner_screen(planner) != &travel_screen)
		return 0;
	/* Close enough that the path's circle is worth looking at. */
	if (2 * radius < planner->viewport.metres * planner->viewport.rows) {
		viewport_fit(&planner->viewport, georef_around(planner->viewport.georef,
							       cell_centre(traveller), radius));
		planner->framing = FRAMED_BY_HAND;
	}
	if (georef_distance(planner->viewport.georef, cell_centre(traveller),
			    cell_centre(planner->cursor)) > radius)
		planner->cursor = traveller;
	planner_move_cursor(planner, planner->cursor);
	return 0;
}

int
cmd_prompt(struct call *call)
{
	const char *start = call_take_rest(call);

	prompt_open(&call->planner->prompt,
		    start != NULL ? arena_format(&call->session->arena, "%s ", start) : "");
	return 0;
}

int
cmd_cancel(struct call *call)
{
	struct planner *planner = call->planner;

	if (planner->job != NULL) {
		worker_cancel(planner->worker);
		planner->held_keys.count = 0;
		while (planner->typed_ahead.count > 0)
			free(planner->typed_ahead.at[--planner->typed_ahead.count].line);
	} else if (!planner_shows_map_keys(planner)) {
		screens_close(planner, planner->screens.count - 1);
	} else if (planner_busy_with(planner) != NULL) {
		/* Taken as answered, so that it is not asked again until the cursor moves. */
		planner_quiesce(planner);
		route_free(planner->preview.route);
		planner->preview.route = NULL;
		error_write(&planner->preview.why_not, ERROR_CANCELLED, "the search was cancelled");
		shading_release(&planner->preview.shading);
		planner->preview.shading.request = planner->preview.wanted;
		planner->preview.answered = planner->preview.wanted;
	} else if (planner->playing) {
		planner->playing = false;
	} else if (planner_screen(planner) == &route_screen) {
		planner->overlay = OVERLAY_NONE;
	} else {
		/* Marks go first, and the screen with the next press. */
		screen_open(planner,
			    screen_state(planner, &build_screen) != NULL ? &build_screen
									 : &route_screen,
			    NULL);
	}
	return 0;
}

int
cmd_list(struct call *call)
{
	const struct open_screen top = ARRAY_LAST(call->planner->screens);
	const int argument = call->command->argument;

	if (top.screen->act == NULL)
		return error_set(call->err, "%s works only in a list or a panel",
				 call->command->name);
	if (call->planner->job != NULL)
		return 0;
	return top.screen->act(call, top.state, (enum list_action)(argument / 1000),
			       (argument % 1000 - 500) * call->count);
}
