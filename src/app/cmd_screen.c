/* cmd_screen.c - commands that choose what the screen shows. */
#include <stdlib.h>

#include "app/command.h"
#include "cost/risk.h"

/* Whether cycling should stop at it. */
static bool
has_something_to_show(const struct planner *planner, enum overlay overlay)
{
	const struct raster *raster = &planner->session.map.world->raster;
	const struct network network = planner->network;

	if (overlay >= OVERLAY_RISK)
		return graph_has_risk(network.graph) ||
		       (network.clock != NULL && network.clock->risky);
	if (overlay == OVERLAY_SLOPE)
		return raster->layers[LAYER_HEIGHT] != NULL || raster->layers[LAYER_SLOPE] != NULL;
	if (overlay == OVERLAY_KNOWLEDGE)
		return raster->layers[LAYER_KNOWLEDGE] != NULL;
	return overlay != OVERLAY_BIOMES || raster->biome != NULL;
}

int
cmd_overlay(struct call *call)
{
	struct planner *planner = call->planner;
	const char *name = text_take_word(&call->rest);
	const int named = name != NULL ? word_index(overlay_names, name) : -1;

	if (name != NULL && named < 0)
		return not_a_word(overlay_names, "the overlays are", call->err);
	if (name != NULL && !has_something_to_show(planner, (enum overlay)named))
		return error_set(call->err, "this map has no %s to show", name);
	do
		planner->overlay = (enum overlay)(name != NULL
							  ? named
							  : ((int)planner->overlay + OVERLAY_COUNT +
							     call->command->argument) %
								    OVERLAY_COUNT);
	while (!has_something_to_show(planner, planner->overlay));
	return 0;
}

int
cmd_panel(struct call *call)
{
	call->planner->panel = !call->planner->panel;
	return 0;
}

int
cmd_screen(struct call *call)
{
	struct planner *planner = call->planner;
	const enum screen screen = (enum screen)call->command->argument;
	const struct cell traveller = call->session->document.units.at->cell;
	const double cell_size = georef_cell_size(planner->viewport.georef);
	const double radius = quantity_metres(
		call->session->document.settings->travel.radius.quantity, cell_size);

	watch_stop(planner);
	planner->screen = planner->map_screen = planner->screen == screen ? SCREEN_ROUTE : screen;
	planner->marks.count = 0;
	if (planner->screen != SCREEN_TRAVEL)
		return 0;
	/* Close enough that the path's circle is worth looking at. */
	if (2 * radius < planner->viewport.metres * planner->viewport.rows) {
		viewport_fit(&planner->viewport, georef_around(planner->viewport.georef,
							       cell_centre(traveller), radius));
		planner->fitted = false;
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
		tune_settle(planner);
		watch_stop(planner);
		planner->screen = planner->map_screen;
		planner->playing = false;
	} else if (planner_busy_with(planner) != NULL) {
		/* Taken as answered, so that it is not asked again until the cursor moves. */
		planner_quiesce(planner);
		route_free(planner->preview.route);
		planner->preview.route = NULL;
		error_write(&planner->preview.why_not, ERROR_CANCELLED, "the search was cancelled");
		pages_free(planner->preview.shading.values);
		planner->preview.shading = (struct shading){.request = planner->preview.wanted};
		planner->preview.answered = planner->preview.wanted;
	} else if (planner->playing || planner->marks.count > 0) {
		planner->playing = false;
		planner->marks.count = 0;
	} else {
		planner->overlay = planner->screen == SCREEN_ROUTE ? OVERLAY_NONE
								   : planner->overlay;
		planner->screen = planner->map_screen = SCREEN_ROUTE;
	}
	return 0;
}

int
cmd_list(struct call *call)
{
	static list_function *const actors[] = {
		[SCREEN_TUNE] = tune_act,   [SCREEN_INSPECT] = inspect_act,
		[SCREEN_WATCH] = watch_act, [SCREEN_COMPARE] = compare_act,
		[SCREEN_SWEEP] = sweep_act, [SCREEN_TEXT] = pager_act,
		[SCREEN_QUIT] = NULL,
	};
	list_function *const act = actors[call->planner->screen];
	const int argument = call->command->argument;

	if (act == NULL)
		return error_set(call->err, "%s works only in a list or a panel",
				 call->command->name);
	if (call->planner->job != NULL)
		return 0;
	return act(call, (enum list_action)(argument / 1000),
		   (argument % 1000 - 500) * call->count);
}
