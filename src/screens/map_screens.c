/* map_screens.c - the screens that are little more than the map: routing, travel and quitting. */
#include "screens/screens.h"

const struct screen route_screen = {
	.title = "ROUTE",
	.keymap = KEYMAP_ROUTE,
	.hints = "left+down+up+right:move, waypoint:waypoint, destination:finish, find:find, "
		 "compare:compare, undo:undo, zoom-in+zoom-out:zoom, overlay:overlay, tune:tune, "
		 "origin:start here, legs:directions, write:save, export:export, open:open, "
		 "goto:go to, fit:fit, select:next stop, anchor:branch, delete:delete, "
		 "clear:clear, replan:replan, reorder:best order, sweep:best time, watch:watch "
		 "search, mode:mode, path:travel, build:build, inspect:risks, play:play, "
		 "earlier+later:time, panel:panel, routes:hide "
		 "routes, glyphs:ASCII, prompt:command, keys:help, quit:quit",
	.previewing = PREVIEW_LEG,
};

const struct screen travel_screen = {
	.title = "TRAVEL",
	.keymap = KEYMAP_TRAVEL,
	.hints = "left+down+up+right:move, travel:walk, play:pause, scout:scout, "
		 "zoom-in+zoom-out:zoom, undo:undo, step:step, home:to traveller, mode:mode, "
		 "knowledge:know all, unit:place unit, next-unit:next unit, order:order, "
		 "guard:guard, keys:help, cancel:back",
	.previewing = PREVIEW_PATH,
};

static void
ask(struct text *text, const struct planner *planner, const void *state)
{
	(void)planner, (void)state;
	text_add(text, "There is unsaved work. Save it, keep it for --resume, or discard it?");
}

const struct screen quit_screen = {
	.title = "QUIT",
	.keymap = KEYMAP_QUIT,
	.hints = "quit-saving:save, quit-keeping:keep, quit-discarding:discard, cancel:stay",
	.covers = true,
	.status = ask,
};
