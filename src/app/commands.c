/* commands.c - every command. Keys, the prompt, scripts, help and hints all read this. */
#include "app/command.h"

#define ON_LISTS (ON(TUNE) | ON(INSPECT) | ON(WATCH) | ON(COMPARE) | ON(SWEEP) | ON(TEXT))
#define ON_PLAN (ON(ROUTE) | ON(TRAVEL))
#define VIEW(function) .effect = EFFECT_VIEW, .run = (function)
#define READS(function) .effect = EFFECT_READS, .run = (function)
#define OPENS(function) .effect = EFFECT_OPENS, .run = (function)
#define WRITES(function) .effect = EFFECT_WRITES, .run = (function)
#define CHANGES(function) .effect = EFFECT_CHANGES, .run = (function)
#define KEYS(names, where) .keys = (names), .screens = (where)
/* A list's action and its direction, as one argument. */
#define LIST_KEY(action, by) VIEW(cmd_list), .argument = (LIST_##action * 1000 + 500 + (by))

/* clang-format off */
const struct command commands[] = {
	{"left", "", KEYS("h Left", ON_MAP), VIEW(cmd_move), .argument = DIR_W,
	 .help = "Move the cursor; a count may come first", .heading = "Looking"},
	{"down", "", KEYS("j Down", ON_MAP), VIEW(cmd_move), .argument = DIR_S, .help = "Move it down"},
	{"up", "", KEYS("k Up", ON_MAP), VIEW(cmd_move), .argument = DIR_N, .help = "Move it up"},
	{"right", "", KEYS("l Right", ON_MAP), VIEW(cmd_move), .argument = DIR_E, .help = "Move it right"},
	{"far-left", "", KEYS("H", ON_MAP), VIEW(cmd_move_far), .argument = DIR_W, .help = "Move it far left"},
	{"far-down", "", KEYS("J", ON_MAP), VIEW(cmd_move_far), .argument = DIR_S, .help = "Move it far down"},
	{"far-up", "", KEYS("K", ON_MAP), VIEW(cmd_move_far), .argument = DIR_N, .help = "Move it far up"},
	{"far-right", "", KEYS("L", ON_MAP), VIEW(cmd_move_far), .argument = DIR_E, .help = "Move it far right"},
	{"pan-left", "", KEYS("S-Left", ON_MAP), VIEW(cmd_pan), .argument = DIR_W, .help = "Pan the map left"},
	{"pan-down", "", KEYS("S-Down PageDown", ON_MAP), VIEW(cmd_pan), .argument = DIR_S, .help = "Pan it down"},
	{"pan-up", "", KEYS("S-Up PageUp", ON_MAP), VIEW(cmd_pan), .argument = DIR_N, .help = "Pan it up"},
	{"pan-right", "", KEYS("S-Right", ON_MAP), VIEW(cmd_pan), .argument = DIR_E, .help = "Pan it right"},
	{"zoom-in", "", KEYS("+ =", ON_MAP | ON(WATCH) | ON(TUNE) | ON(INSPECT)), VIEW(cmd_zoom), .argument = 1,
	 .help = "Zoom in about the cursor"},
	{"zoom-out", "", KEYS("-", ON_MAP | ON(WATCH) | ON(TUNE) | ON(INSPECT)), VIEW(cmd_zoom), .argument = -1,
	 .help = "Zoom out"},
	{"fit", "", KEYS("f", ON_MAP), VIEW(cmd_fit), .help = "Fit the map; again, fit the plan"},
	{"centre", "", KEYS("z", ON_MAP), VIEW(cmd_centre), .help = "Centre the map on the cursor"},
	{"level-up", "", KEYS("<", ON_MAP), VIEW(cmd_level), .argument = 1, .help = "Look at the level above"},
	{"level-down", "", KEYS(">", ON_MAP), VIEW(cmd_level), .argument = -1, .help = "Look at the level below"},
	{"goto", "POINT", KEYS("g", ON_MAP), READS(cmd_goto), .help = "Move the cursor to a point"},
	{"home", "", KEYS("@", ON_MAP), VIEW(cmd_home), .help = "Move it to the traveller"},
	{"find", "TEXT", KEYS("/", ON_MAP), VIEW(cmd_find), .help = "Find a place, waypoint, unit or road"},
	{"find-next", "", KEYS("n", ON_MAP), VIEW(cmd_find_next), .help = "Go to the next match"},
	{"overlay", "[OVERLAY]", KEYS("v", ON_MAP | ON(TUNE) | ON(INSPECT)), VIEW(cmd_overlay), .argument = 1,
	 .help = "Show the next overlay, or the one named"},
	{"overlay-back", "", KEYS("V", ON_MAP), VIEW(cmd_overlay), .argument = -1, .help = "Show the one before"},
	{"panel", "", KEYS("i", ON_MAP), VIEW(cmd_panel), .help = "Show or hide the panel"},

	{"origin", "POINT", KEYS("o", ON_PLAN), CHANGES(cmd_origin),
	 .help = "Put the traveller there, and begin again", .heading = "Planning"},
	{"waypoint", "POINT [NAME]", KEYS("w", ON(ROUTE)), READS(cmd_waypoint),
	 .help = "Commit the leg, and plan on from its end"},
	{"destination", "POINT [NAME]", KEYS("Enter", ON(ROUTE)), READS(cmd_waypoint), .argument = 1,
	 .help = "Commit the last leg"},
	{"breach", "POINT [NAME]", KEYS("B", ON(ROUTE)), READS(cmd_breach),
	 .help = "Commit a leg across the least blocked ground"},
	{"select", "", KEYS("Tab", ON_MAP), VIEW(cmd_select), .argument = 1, .help = "Select the next waypoint"},
	{"select-back", "", KEYS("S-Tab", ON_MAP), VIEW(cmd_select), .argument = -1, .help = "Select the one before"},
	{"anchor", "WAYPOINT", KEYS("a", ON(ROUTE)), CHANGES(cmd_anchor), .help = "Branch from a waypoint"},
	{"name", "WAYPOINT NAME", KEYS("N", ON(ROUTE)), READS(cmd_name), .help = "Name a waypoint"},
	{"move", "WAYPOINT POINT", KEYS("M", ON(ROUTE)), READS(cmd_move_waypoint),
	 .help = "Move the selected waypoint to the cursor"},
	{"delete", "WAYPOINT", KEYS("x", ON(ROUTE)), CHANGES(cmd_delete), .help = "Delete a leaf"},
	{"clear", "", KEYS("X", ON(ROUTE)), CHANGES(cmd_clear), .help = "Clear the plan, and begin at the traveller"},
	{"undo", "", KEYS("u", ON_MAP | ON(TUNE) | ON(INSPECT)), READS(cmd_undo), .help = "Undo any change"},
	{"redo", "", KEYS("C-r", ON_MAP | ON(TUNE) | ON(INSPECT)), READS(cmd_undo), .argument = 1, .help = "Redo it"},
	{"replan", "", KEYS("r", ON_MAP | ON(TUNE)), READS(cmd_replan), .help = "Find stale legs again"},
	{"reorder", "[keep-end|round-trip]", KEYS("O", ON(ROUTE)), READS(cmd_reorder),
	 .help = "Visit the waypoints in the best order"},
	{"compare", "[POINT]", KEYS("c", ON(ROUTE)), OPENS(cmd_compare),
	 .help = "Compare three routes to the cursor, or of the plan"},
	{"sweep", "[POINT]", KEYS("D", ON(ROUTE)), OPENS(cmd_sweep), .help = "Plot cost against departure time"},
	{"legs", "", KEYS("t", ON_MAP), READS(cmd_legs), .help = "Show the legs, term by term, and the itinerary"},
	{"watch", "[POINT]", KEYS("W", ON(ROUTE)), OPENS(cmd_watch), .help = "Watch the search to the cursor"},
	{"plan", "PLAN", CHANGES(cmd_plan), .help = "Turn to a plan, or begin another"},
	{"next-plan", "", KEYS("P", ON(ROUTE)), READS(cmd_next_plan), .help = "Turn to the next plan"},
	{"hide", "PLAN", CHANGES(cmd_hide), .argument = 1, .help = "Hide a plan"},
	{"show", "PLAN", CHANGES(cmd_hide), .help = "Show it again"},
	{"drop", "PLAN", CHANGES(cmd_drop), .help = "Throw a plan away"},

	{"path", "", KEYS("p", ON_MAP), VIEW(cmd_screen), .argument = SCREEN_TRAVEL,
	 .help = "Enter or leave tactical travel", .heading = "Travelling"},
	{"travel", "POINT", KEYS("Enter w", ON(TRAVEL)), READS(cmd_travel), .help = "Send the traveller along a path"},
	{"scout", "POINT", KEYS("S", ON_PLAN), CHANGES(cmd_scout), .help = "Reveal the ground round a point"},
	{"knowledge", "", KEYS("F", ON_MAP), CHANGES(cmd_knowledge), .help = "Turn full knowledge on or off"},
	{"mode", "[MODE]", KEYS("m", ON_MAP), CHANGES(cmd_mode), .help = "Change how you travel"},
	{"unit", "NAME POINT [MODE]", KEYS("&", ON_MAP), READS(cmd_unit), .help = "Place a unit"},
	{"next-unit", "", KEYS("U", ON_MAP), VIEW(cmd_next_unit), .help = "Select the next unit"},
	{"order", "UNIT POINT", KEYS("!", ON_MAP), CHANGES(cmd_order), .help = "Send a unit there at once"},
	{"guard", "UNIT", KEYS("G", ON_MAP), CHANGES(cmd_guard), .help = "Make it hold its place"},
	{"wander", "UNIT", CHANGES(cmd_duty), .argument = DUTY_WANDER, .help = "Let it wander when it has no order"},
	{"patrol", "UNIT POINT...", CHANGES(cmd_duty), .argument = DUTY_PATROL, .help = "Have it go round these points"},
	{"dismiss", "UNIT", CHANGES(cmd_dismiss), .help = "Take it off the map"},
	{"step", "[N]", KEYS("'", ON_MAP), CHANGES(cmd_step), .help = "Advance every moving unit by N cells"},
	{"play", "", KEYS("Space", ON_PLAN | ON(WATCH) | ON(COMPARE)), VIEW(cmd_play), .help = "Run or stop the clock"},
	{"later", "", KEYS(".", ON_PLAN), VIEW(cmd_scrub), .argument = 1, .help = "Look a quarter of an hour ahead"},
	{"earlier", "", KEYS(",", ON_PLAN), VIEW(cmd_scrub), .argument = -1, .help = "Look back again"},
	{"time", "TIME", VIEW(cmd_time), .help = "Look at a time, such as 14:30"},

	{"build", "", KEYS("b", ON_MAP), VIEW(cmd_screen), .argument = SCREEN_BUILD,
	 .help = "Enter or leave building", .heading = "Building"},
	{"mark", "", KEYS("Space Enter", ON(BUILD)), VIEW(cmd_mark), .help = "Mark a corner; the cursor is the last"},
	{"wall", "POINT [POINT]", KEYS("w #", ON(BUILD)), CHANGES(cmd_edit), .argument = EDIT_WALL,
	 .help = "Build a wall on a cell or a rectangle"},
	{"floor", "POINT [POINT]", KEYS(".", ON(BUILD)), CHANGES(cmd_edit), .argument = EDIT_FLOOR, .help = "Clear it to floor"},
	{"water", "POINT [POINT]", KEYS("~", ON(BUILD)), CHANGES(cmd_edit), .argument = EDIT_WATER, .help = "Flood it"},
	{"road", "POINT POINT...", KEYS("d", ON(BUILD)), CHANGES(cmd_edit), .argument = EDIT_ROAD, .help = "Draw a road"},
	{"demolish", "POINT", KEYS("x", ON(BUILD)), CHANGES(cmd_edit), .argument = EDIT_DEMOLISH,
	 .help = "Remove a road, from junction to junction"},
	{"zone", "rectangle|circle|polygon POINT... block|CHANNEL OFFSET [FROM UNTIL [daily]]",
	 KEYS("Z", ON(BUILD)), READS(cmd_zone), .help = "Draw a zone through the marks"},
	{"circle", "POINT POINT|RADIUS block|CHANNEL OFFSET [FROM UNTIL [daily]]", KEYS("c", ON(BUILD)),
	 READS(cmd_zone), .argument = 1, .help = "Draw a round zone, from its centre"},
	{"unzone", "POINT", KEYS("X", ON(BUILD)), CHANGES(cmd_unzone), .help = "Remove the newest zone there"},
	{"inspect", "", KEYS("e", ON_MAP), VIEW(cmd_inspect), .help = "Inspect and override the cell's risks"},
	{"override", "POINT CHANNEL VALUE|reset", CHANGES(cmd_override), .help = "Override one risk of a cell"},

	{"set", "KEY VALUE", CHANGES(cmd_set), .help = "Change a setting", .heading = "Settings and files"},
	{"tune", "", KEYS("s", ON_MAP), VIEW(cmd_tune), .help = "Open the tuning panel"},
	{"finer", "", KEYS("[", ON_MAP), CHANGES(cmd_grain), .argument = -1, .help = "Make the grid's cells smaller"},
	{"coarser", "", KEYS("]", ON_MAP), CHANGES(cmd_grain), .argument = 1, .help = "Make them larger"},
	{"reload", "", KEYS("R", ON_MAP), READS(cmd_reread), .help = "Read the settings files again"},
	{"settings", "FILE", KEYS("w", ON(TUNE)), WRITES(cmd_write_settings), .help = "Write the settings as YAML"},
	{"write", "FILE", KEYS("C-w", ON_MAP), WRITES(cmd_write), .help = "Save the plan; write! replaces another or a newer file"},
	{"export", "FILE", KEYS("E", ON_MAP), WRITES(cmd_export), .help = "Write GPX, GeoJSON, KML, CSV or PNG"},
	{"import", "FILE", READS(cmd_import), .help = "Begin a plan through the points of a file"},
	{"track", "[FILE]", READS(cmd_track), .help = "Draw and price a recorded track, or remove it"},
	{"route", "POINT POINT...", READS(cmd_route), .help = "Print a route as JSON, without planning it"},
	{"print", "plan|units|track", READS(cmd_print), .help = "Print these as JSON"},
	{"info", "", READS(cmd_info), .help = "Describe the map, and what was assumed"},
	{"prompt", "[TEXT]", KEYS(":", ON_MAP | ON_LISTS), VIEW(cmd_prompt), .help = "Type a command; Tab completes"},
	{"help", "", KEYS("?", ON_MAP | ON_LISTS), VIEW(cmd_help), .help = "Show this help"},
	{"cancel", "", KEYS("Esc C-g", ~0U), VIEW(cmd_cancel), .help = "Stop work in progress, or go back"},
	{"quit", "", KEYS("q", ON_MAP), READS(cmd_quit), .help = "Quit; quit! does not ask"},

	{"next", "", KEYS("j Down", ON_LISTS), LIST_KEY(SELECT, 1), .help = "Select the next line", .heading = "Lists and panels"},
	{"previous", "", KEYS("k Up", ON_LISTS), LIST_KEY(SELECT, -1), .help = "Select the one before"},
	{"next-page", "", KEYS("PageDown Space", ON(TEXT) | ON(TUNE)), LIST_KEY(SELECT, 15), .help = "Go a page on"},
	{"previous-page", "", KEYS("PageUp b", ON(TEXT) | ON(TUNE)), LIST_KEY(SELECT, -15), .help = "Go a page back"},
	{"more", "", KEYS("l Right", ON_LISTS), LIST_KEY(ADJUST, 1), .help = "Raise it, or go later"},
	{"less", "", KEYS("h Left", ON_LISTS), LIST_KEY(ADJUST, -1), .help = "Lower it, or go earlier"},
	{"apply", "", KEYS("Enter", ON_LISTS), LIST_KEY(APPLY, 0), .help = "Commit it, or type a value"},
	{"reset", "", KEYS("x", ON(TUNE) | ON(INSPECT) | ON(WATCH)), LIST_KEY(RESET, 0), .help = "Put it back"},
	{"back", "", KEYS("q", ON_LISTS), VIEW(cmd_cancel), .help = "Go back to the map"},
	{"quit-saving", "", KEYS("s w", ON(QUIT)), WRITES(cmd_leave), .argument = 's', .help = "When asked: save, then quit"},
	{"quit-keeping", "", KEYS("k", ON(QUIT)), READS(cmd_leave), .argument = 'k', .help = "Quit, keeping the work for --resume"},
	{"quit-discarding", "", KEYS("d", ON(QUIT)), READS(cmd_leave), .argument = 'd', .help = "Quit, and lose it"},
	{0},
};

/* Most wanted first. A label's commands are joined by +, and the last two always show. */
const char *
command_hints(enum screen screen)
{
	static const char *const hints[] = {
		[SCREEN_ROUTE] = "left+down+up+right:move waypoint:waypoint destination:destination compare:compare "
				 "undo:undo zoom-in+zoom-out:zoom path:travel tune:tune overlay:overlay build:build "
				 "legs:legs write:save help:help quit:quit",
		[SCREEN_TRAVEL] = "left+down+up+right:move travel:walk play:pause scout:scout zoom-in+zoom-out:zoom "
				  "undo:undo help:help cancel:back",
		[SCREEN_BUILD] = "mark:corner wall:wall floor:floor water:water road:road demolish:demolish zone:zone "
				 "circle:circle unzone:unzone undo:undo help:help cancel:back",
		[SCREEN_TUNE] = "next+previous:select less+more:adjust apply:type reset:reset settings:write "
				"replan:replan help:help back:back",
		[SCREEN_INSPECT] = "next+previous:select less+more:override reset:reset help:help back:back",
		[SCREEN_WATCH] = "apply:step play:play next+previous:speed less+more:weight reset:restart help:help back:back",
		[SCREEN_COMPARE] = "next+previous:select less+more:time play:play apply:commit help:help back:back",
		[SCREEN_SWEEP] = "less+more:select apply:depart help:help back:back",
		[SCREEN_TEXT] = "next+previous:scroll next-page:page prompt:command back:back",
		[SCREEN_QUIT] = "quit-saving:save quit-keeping:keep quit-discarding:discard cancel:stay",
	};

	return hints[screen];
}
/* clang-format on */
