/*
 * table.c - one row for each setting.
 *
 * Parsing, -s, :set, completion, the tuning panel, `fellway config` and the
 * reference pages all read these rows.
 */
#include "base/limits.h"
#include "settings/rows.h"
#include "settings/settings.h"

#define WINDOW_ROWS(opens, closes) \
	ROW("from", window.from, NUMBER, IN(TIME), .fallback = (opens), .help = "When it begins"), \
		ROW("until", window.until, NUMBER, IN(TIME), .fallback = (closes), \
		    .help = "When it ends; that moment is not included"), \
		ROW("daily", window.daily, FLAG, .fallback = "false", \
		    .help = "Whether it comes round every day")

#define EACH_WEIGHT(row) \
	row("base", BASE, "distance on the level"), row("height", HEIGHT, "climbing"), \
		row("friction", FRICTION, "the friction layer"), \
		row("slope", SLOPE, "steep ground"), row("water", WATER, "wet ground"), \
		row("unknown", UNKNOWN, "unknown ground")

#define EACH_CHANNEL(row) \
	row("animals", ANIMALS), row("cold", COLD), row("heat", HEAT), row("thirst", THIRST), \
		row("humans", HUMANS)

const char *const model_names[] = {"swiss",   "hiking",	  "tobler",   "pace", "time",
				   "terrain", "friction", "distance", "risk", NULL};
const char *const channel_names[] = {"animals", "cold", "heat", "thirst", "humans", NULL};
const char *const duty_names[] = {"none", "wander", "patrol", NULL};
const char *const layer_names[LAYER_FILE_COUNT] = {"height",
						   "slope",
						   "water",
						   "friction",
						   "knowledge",
						   "animals",
						   "cold",
						   "heat",
						   "thirst",
						   "humans",
						   [LAYER_OPEN_WATER] = "open_water",
						   "blocked"};

/* clang-format off */

#define OWNER struct tile_settings
static const struct setting tile_rows[] = {
	ROW("friction", friction, AMOUNT, BETWEEN(0, 1e12), .required = true,
	    .words = WORDS("blocked", "water"),
	    .help = "The friction that it adds"),
};
static const struct schema tile = {SCHEMA(OWNER, tile_rows), .shorthand = true};
#undef OWNER

#define OWNER struct layer_settings
static const struct setting layer_rows[] = {
	ROW("file", file, PATH, .required = true,
	    .help = "Any raster, in any CRS and resolution; or a CSV of the map's rows"),
	ROW("classes", classes, RECORD, BY_NAME, OF(tile),
	    .help = "What each whole-number class stands for; other takes the rest"),
};
static const struct schema layer = {SCHEMA(OWNER, layer_rows), .shorthand = true, .unfolds = true};
#undef OWNER

#define OWNER struct term_settings
static const struct setting term_rows[] = {
	ROW("formula", formula, TEXT, .verbatim = true,
	    .help = "The share that it adds to a level step into a cell"),
	ROW("layers", layers, RECORD, BY_NAME, OF(layer),
	    .help = "Rasters for the formula, by the names that it uses"),
	ROW("seen_from", seen_from, POINT, AS_LIST, .bare = true,
	    .help = "In place of a formula: 1 in sight of any of these points"),
	ROW("eye", eye, NUMBER, IN(HEIGHT), BETWEEN(0, 1e6), .fallback = "2m",
	    .help = "Their height above the ground"),
	ROW("target", target, NUMBER, IN(HEIGHT), BETWEEN(0, 1e6), .fallback = "2m",
	    .help = "The traveller's"),
	ROW("range", range, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8), .words = WORDS("none"),
	    .fallback = "none", .help = "How far they see"),
	ROW("weight", weight, NUMBER, BETWEEN(0, 1e9), .step = 0.5, .fallback = "1",
	    .help = "Multiplies the term"),
};
static const struct schema term = {SCHEMA(OWNER, term_rows), .shorthand = true, .unfolds = true};
#undef OWNER

#define OWNER struct generate_settings
static const struct setting generate_rows[] = {
	ROW("enabled", enabled, FLAG, .fallback = "true",
	    .help = "Whether to generate the map"),
	ROW("seed", seed, NUMBER, BETWEEN(0, 4294967295.0), .fallback = "1",
	    .help = "The same seed always gives the same world"),
	ROW("extent", extent, NUMBER, AS_LIST, IN(LENGTH), BETWEEN(1, 1e7),
	    .exactly = 2, .fallback = "50km, 30km",
	    .help = "Width and height on the ground"),
	ROW("size", size, INTEGER, AS_LIST, BETWEEN(1, LIMIT_MAP_SIDE),
	    .exactly = 2, .fallback = "1000, 600", .help = "Columns and rows"),
	ROW("octaves", octaves, INTEGER, BETWEEN(1, 12), .fallback = "4",
	    .help = "More octaves give finer detail"),
	ROW("feature_size", feature_size, NUMBER, IN(LENGTH), BETWEEN(1, 1e7),
	    .fallback = "11km", .help = "The size of hills and woods"),
	ROW("wetness", wetness, NUMBER, BETWEEN(-10, 10), .fallback = "0",
	    .help = "Above 0, more lakes; below, fewer"),
	ROW("ridges", ridges, NUMBER, BETWEEN(0, 1), .fallback = "0",
	    .help = "How much of the relief is sharp crests"),
	ROW("sea_level", sea_level, NUMBER, IN(HEIGHT), BETWEEN(0, 2600),
	    .fallback = "0m", .help = "Ground below this height is sea"),
};
static const struct schema generate = {SCHEMA(OWNER, generate_rows), .shorthand = true};
#undef OWNER

#define OWNER struct bias_settings
#define BIAS_ROWS(name, weight, what) \
	ROW(name ".mul", weights[WEIGHT_##weight].mul, NUMBER, BETWEEN(0, 1e6), \
	    .step = 0.25, .fallback = "1", .help = "Multiplies the weight of " what), \
	ROW(name ".add", weights[WEIGHT_##weight].add, NUMBER, BETWEEN(-1e6, 1e6), \
	    .step = 0.5, .fallback = "0", .help = "Adds to the weight of " what)
static const struct setting bias_rows[] = {
	EACH_WEIGHT(BIAS_ROWS),
	ROW("max_slope.mul", max_slope.mul, NUMBER, BETWEEN(0, 1e6),
	    .fallback = "1", .help = "Multiplies the steepest slope allowed"),
	ROW("max_slope.add", max_slope.add, NUMBER, IN(ANGLE), BETWEEN(-90, 90),
	    .step = 5, .fallback = "0deg",
	    .help = "Adds to the steepest slope allowed"),
};
static const struct schema bias = {SCHEMA(OWNER, bias_rows)};
#undef OWNER

#define OWNER struct pace_settings
static const struct setting pace_rows[] = {
	ROW("gradient", gradient, NUMBER, BETWEEN(-100, 100), .required = true,
	    .help = "Rise over run, such as -20%"),
	ROW("pace", speed, NUMBER, IN(SPEED), BETWEEN(1e-3, 1e3), .required = true,
	    .help = "Such as 12min/km or 5km/h, measured on the map"),
};
static const struct schema pace = {SCHEMA(OWNER, pace_rows)};
#undef OWNER

#define OWNER struct skill_level
static const struct setting level_rows[] = {
	ROW("range", range, NUMBER, BETWEEN(0.01, 1000), .fallback = "1",
	    .help = "Multiplies range.radius"),
	ROW("plans", plans, INTEGER, BETWEEN(1, LIMIT_PLANS), .fallback = "100",
	    .help = "How many plans can be held"),
	ROW("precision", precision, NUMBER, BETWEEN(0, 1), .fallback = "0",
	    .help = "The planner rounds estimates to about this share"),
	ROW("bias", bias, RECORD, OF(bias), .help = "Biases, as in bias"),
};
static const struct schema level = {SCHEMA(OWNER, level_rows)};
#undef OWNER

#define OWNER struct skill_definition
static const struct setting definition_rows[] = {
	ROW("levels", levels, RECORD, AS_LIST, OF(level), .required = true,
	    .help = "What each level gives, from level 0"),
};
static const struct schema definition = {SCHEMA(OWNER, definition_rows), .shorthand = true};
#undef OWNER

#define OWNER struct skill_settings
static const struct setting skill_rows[] = {
	ROW("level", level, INTEGER, BETWEEN(0, 100), .required = true,
	    .help = "From 0 to the last level defined"),
};
static const struct schema skill = {SCHEMA(OWNER, skill_rows), .shorthand = true};
#undef OWNER

#define OWNER struct speed_settings
static const struct setting speed_rows[] = {
	ROW("speed", speed, NUMBER, IN(SPEED), BETWEEN(1e-3, 1e3), .required = true,
	    .help = "Such as 50km/h"),
};
static const struct schema speed = {SCHEMA(OWNER, speed_rows), .shorthand = true};
#undef OWNER

#define OWNER struct mode_settings
static const struct setting mode_rows[] = {
	ROW("surfaces", surfaces, CHOICE, AS_LIST, .fallback = "ground",
	    .words = WORDS("ground", "water", "wall"), .help = "What it may enter"),
	ROW("speed", speed, NUMBER, IN(SPEED), BETWEEN(1e-3, 1e3),
	    .help = "On the level; by default a walking model's, or 5km/h"),
	ROW("walks", walks, CHOICE, .words = WORDS("false", "true"),
	    .help = "Whether it is timed as a walker; by default, up to 10km/h on ground"),
	ROW("max_slope", max_slope, NUMBER, IN(ANGLE), BETWEEN(0, 90),
	    .help = "Its default for cost.max_slope"),
	ROW("tiles", tiles, RECORD, BY_NAME, OF(tile),
	    .help = "Its own entries for map.tiles; it may enter any that has a number"),
	ROW("traits", traits, TEXT, AS_LIST, .help = "Traits that it always has"),
	ROW("size", size, INTEGER, BETWEEN(1, LIMIT_UNIT_SIZE), .fallback = "1",
	    .help = "It fills a square of so many cells, and is at the top left one"),
	ROW("budget", budget, AMOUNT, IN(BUDGET), BETWEEN(1e-6, 1e15),
	    .help = "Its default for range.budget"),
	ROW("roads.use", roads, FLAG, .fallback = "true",
	    .help = "Whether it takes roads at all"),
	ROW("roads.keep", keep, FLAG, .fallback = "false",
	    .help = "Its default for roads.only, when roads.file is set"),
	ROW("roads.classes", classes, TEXT, AS_LIST,
	    .help = "The OpenStreetMap classes that it takes"),
	ROW("roads.only", only, TEXT, AS_LIST,
	    .help = "The only classes of road that it takes, your own included"),
	ROW("roads.except", except, TEXT, AS_LIST,
	    .help = "Classes of road that it never takes"),
	ROW("roads.speeds", speeds, RECORD, BY_NAME, OF(speed),
	    .help = "Its speed on each class, where maxspeed allows"),
	ROW("roads.one_way", one_way, FLAG, .fallback = "false",
	    .help = "Whether one-way roads bind it"),
	ROW("roads.access", access, TEXT, AS_LIST,
	    .help = "The access keys that it obeys, the most specific first"),
	ROW("roads.closed_by", closed_by, TEXT, AS_LIST,
	    .help = "Tags that close a way or a barrier, unless its own key allows it"),
};
static const struct schema mode = {SCHEMA(OWNER, mode_rows)};
#undef OWNER

#define OWNER struct class_settings
static const struct setting class_rows[] = {
	ROW("word", word, TEXT, .required = true, .help = "What directions call it"),
	ROW("motors", motors, FLAG, .fallback = "false",
	    .help = "Whether it is a road for motors"),
	ROW("look", look, CHOICE, .fallback = "path", .help = "How it is drawn",
	    .words = WORDS("main", "road", "street", "track", "path", "ferry", "hidden")),
};
static const struct schema road_class = {SCHEMA(OWNER, class_rows), .shorthand = true};
#undef OWNER

#define OWNER struct tag_group
#define TAGS_ROW(name, member, what) ROW(name, member, TEXT, AS_LIST, .help = (what))
static const struct setting group_rows[] = {
	TAGS_ROW("tags", tags, "Any one of these makes it so"),
	ROW("look", look, CHOICE, .fallback = "plain", .help = "How it is drawn",
	    .words = WORDS("plain", "woods", "ice", "town", "peak", "hut")),
	ROW("factor", factor, NUMBER, BETWEEN(0.01, 1000), .fallback = "1",
	    .help = "Multiplies the time, in the swiss model"),
};
static const struct schema group = {SCHEMA(OWNER, group_rows)};
static const struct schema plain_group = {.rows = group_rows, .count = 2, .size = sizeof(OWNER)};
#undef OWNER

#define OWNER struct osm_settings
static const struct setting osm_rows[] = {
	ROW("classes", classes, RECORD, BY_NAME, OF(road_class), .help = "The classes of way"),
	TAGS_ROW("other_ways", other_ways, "Ways that have no highway tag"),
	ROW("ferry_speed", ferry_speed, NUMBER, IN(SPEED), BETWEEN(1e-3, 1e3),
	    .fallback = "10km/h", .help = "Of a ferry with no duration"),
	TAGS_ROW("routes", routes, "Routes that lend their names to unnamed ways"),
	TAGS_ROW("allowed", allowed, "Values of an access key that open a way"),
	TAGS_ROW("denied", denied, "Values that close it"),
	TAGS_ROW("one_way", one_way, "Ways that run one way without saying so"),
	ROW("maxspeeds", maxspeeds, RECORD, BY_NAME, OF(speed),
	    .help = "Limits that maxspeed gives by a word"),
	ROW("longest_tunnel", longest_tunnel, NUMBER, IN(LENGTH), BETWEEN(0, 1e7),
	    .fallback = "200m", .help = "Of the road tunnels that walkers take unasked"),
	TAGS_ROW("sidewalks", sidewalks, "What opens a longer one to them"),
	ROW("grades", grades, RECORD, AS_LIST, OF(group), .help = "The grades of path, from T1"),
	TAGS_ROW("fords", fords, "Fords, as ways or nodes"),
	TAGS_ROW("water", water, "Areas of open water"),
	TAGS_ROW("rivers", rivers, "Lines that stop those who cannot enter water"),
	TAGS_ROW("streams", streams, "Lines of water that are drawn, but stop nobody"),
	TAGS_ROW("walls", walls, "Lines that stop those who cannot enter walls"),
	ROW("cover", cover, RECORD, BY_NAME, OF(group), .help = "The kinds of land cover"),
	ROW("places", places, RECORD, BY_NAME, OF(plain_group),
	    .help = "The kinds of place, the most prominent first"),
	TAGS_ROW("names", names, "The keys that hold a place's names"),
};
static const struct schema osm = {SCHEMA(OWNER, osm_rows)};
#undef OWNER

#define OWNER struct place_settings
static const struct setting place_rows[] = {
	ROW("at", at, POINT, .required = true, .help = "Where it is"),
};
static const struct schema place = {SCHEMA(OWNER, place_rows), .shorthand = true};
#undef OWNER

#define OWNER struct circle_settings
static const struct setting circle_rows[] = {
	ROW("centre", centre, POINT, .required = true, .help = "Its centre"),
	ROW("radius", radius, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8),
	    .required = true, .help = "Its radius on the ground"),
};
static const struct schema circle = {SCHEMA(OWNER, circle_rows)};
#undef OWNER

#define OWNER struct override_settings
#define OVERRIDE_ROW(name, channel) \
	ROW(name, channels[CHANNEL_##channel], NUMBER, BETWEEN(0, 1), \
	    .help = "Replaces the cell's risk from " name)
static const struct setting override_rows[] = {
	ROW("at", at, POINT, .required = true,
	    .help = "The grid cell that holds this point"),
	EACH_CHANNEL(OVERRIDE_ROW),
};
static const struct schema override = {SCHEMA(OWNER, override_rows)};
#undef OWNER

#define OWNER struct zone_settings
static const struct setting zone_rows[] = {
	ROW("name", name, TEXT, .help = "What messages call it"),
	ROW("rectangle", rectangle, POINT, AS_LIST, .exactly = 2,
	    .help = "Opposite corners; given in cells, it covers both"),
	ROW("circle", circle, RECORD, OF(circle), .help = "A circle"),
	ROW("polygon", polygon, POINT, AS_LIST, .help = "Three or more corners"),
	ROW("file", file, PATH, .help = "The polygons of a vector file"),
	ROW("channel", channel, CHOICE, .words = channel_names,
	    .help = "The risk that it changes"),
	ROW("offset", offset, NUMBER, BETWEEN(-1, 1),
	    .help = "Added to that risk, times the share of a cell covered"),
	ROW("block", block, FLAG, .fallback = "false",
	    .help = "Closes every cell that it covers any part of"),
	WINDOW_ROWS(NULL, NULL),
	ROW("enabled", enabled, FLAG, .fallback = "true",
	    .help = "Set false to keep it but ignore it"),
};
static const struct schema zone = {SCHEMA(OWNER, zone_rows)};
#undef OWNER

#define OWNER struct arrival_settings
static const struct setting arrival_rows[] = {
	ROW("at", at, POINT, .required = true, .help = "A stop, or its name"),
	WINDOW_ROWS(NULL, NULL),
};
static const struct schema arrival = {SCHEMA(OWNER, arrival_rows)};
#undef OWNER

#define OWNER struct stay_settings
static const struct setting stay_rows[] = {
	ROW("at", at, POINT, .required = true, .help = "A stop on the way, or its name"),
	ROW("for", stay.length, NUMBER, IN(DURATION), BETWEEN(1, 365 * DAY), .help = "How long you stay"),
	ROW("until", stay.until, NUMBER, IN(TIME), .help = "Or when you leave; with no day, the next such time"),
};
static const struct schema stay = {SCHEMA(OWNER, stay_rows)};
#undef OWNER

#define OWNER struct storm_settings
static const struct setting storm_rows[] = {
	ROW("enabled", enabled, FLAG, .step = 1, .fallback = "true",
	    .help = "Whether a band of cold sweeps the map"),
	ROW("width", width, NUMBER, IN(LENGTH), BETWEEN(1, 1e7),
	    .fallback = "12km", .help = "From east to west"),
	ROW("offset", offset, NUMBER, BETWEEN(-1, 1), .fallback = "0.3",
	    .help = "Added to the risk from cold"),
	ROW("slant", slant, NUMBER, IN(ANGLE), BETWEEN(-80, 80),
	    .fallback = "30deg", .help = "How far its northern end leans west"),
	ROW("eastward", eastward, FLAG, .fallback = "false",
	    .help = "Moves from west to east instead"),
	WINDOW_ROWS("08:00", "16:00"),
};
static const struct schema storm = {SCHEMA(OWNER, storm_rows), .shorthand = true};
#undef OWNER

#define OWNER struct cyclone_settings
static const struct setting cyclone_rows[] = {
	ROW("enabled", enabled, FLAG, .step = 1, .fallback = "true",
	    .help = "Whether a cyclone crosses the map"),
	ROW("start", start, POINT,
	    .help = "Where its eye starts; by default east of the map"),
	ROW("end", end, POINT,
	    .help = "Where its eye ends; by default west of the map"),
	ROW("eye", eye, NUMBER, IN(LENGTH), BETWEEN(0, 1e7),
	    .help = "Radius of the calm; by default 0.08 of the shorter side"),
	ROW("wall", wall, NUMBER, IN(LENGTH), BETWEEN(0, 1e7),
	    .help = "Radius of the strongest wind; by default 0.28 of it"),
	ROW("reach", reach, NUMBER, IN(LENGTH), BETWEEN(0, 1e7),
	    .help = "Radius where the wind dies; by default 0.75 of it"),
	ROW("strength", strength, NUMBER, BETWEEN(0, 1.5), .fallback = "1",
	    .help = "Scales the wind"),
	WINDOW_ROWS("08:00", "16:00"),
};
static const struct schema cyclone = {SCHEMA(OWNER, cyclone_rows), .shorthand = true};
#undef OWNER

#define OWNER struct line_settings
static const struct setting line_rows[] = {
	ROW("points", points, POINT, AS_LIST, .required = true,
	    .help = "Its course"),
	ROW("name", name, TEXT, .help = "What the itinerary calls it"),
	ROW("class", road_class, TEXT, .fallback = "road",
	    .help = "Modes choose roads by class"),
	ROW("one_way", one_way, FLAG, .fallback = "false",
	    .help = "Runs only from its first point to its last"),
};
static const struct schema line = {SCHEMA(OWNER, line_rows), .shorthand = true};
#undef OWNER

#define OWNER struct link_settings
static const struct setting link_rows[] = {
	ROW("from", from, POINT, .required = true, .help = "One end"),
	ROW("to", to, POINT, .required = true, .help = "The other"),
	ROW("cost", cost, NUMBER, BETWEEN(0, 1e12),
	    .help = "In the model's unit; by default its duration in seconds, or else as if walked"),
	ROW("duration", duration, NUMBER, IN(DURATION), BETWEEN(0, 1e7),
	    .help = "How long it takes; by default its cost, where that is in seconds"),
	ROW("one_way", one_way, FLAG, .fallback = "false",
	    .help = "Runs only from from to to"),
	ROW("modes", modes, TEXT, AS_LIST, .help = "Who may take it; by default all"),
	ROW("name", name, TEXT, .fallback = "link",
	    .help = "What the itinerary calls it"),
};
static const struct schema link = {SCHEMA(OWNER, link_rows)};
#undef OWNER

#define OWNER struct unit_settings
static const struct setting unit_rows[] = {
	ROW("at", at, POINT, .required = true, .help = "Where it starts"),
	ROW("mode", mode, TEXT, .help = "By default the setting mode"),
	ROW("duty", duty, CHOICE, .words = duty_names, .fallback = "none",
	    .help = "What it does when it has no order"),
	ROW("beat", beat, POINT, AS_LIST, .help = "The points that it patrols"),
};
static const struct schema unit = {SCHEMA(OWNER, unit_rows), .shorthand = true};
#undef OWNER

#define OWNER struct key_settings
static const struct setting key_rows[] = {
	ROW("command", command, TEXT, .required = true,
	    .help = "A command, with any arguments, or none"),
};
static const struct schema key = {SCHEMA(OWNER, key_rows), .shorthand = true};
#undef OWNER

#define OWNER struct settings
#define LAYER_ROW(name, index, what) \
	ROW("map.layers." name, map.layers[index], RECORD, OF(layer), .help = (what))
#define CHANNEL_LAYER_ROW(name, channel) \
	LAYER_ROW(name, LAYER_CHANNEL + CHANNEL_##channel, "Risk from " name ", 0 to 1")
#define WEIGHT_ROW(name, weight, what) \
	ROW("cost.weights." name, cost.weights[WEIGHT_##weight], NUMBER, \
	    BETWEEN(0, 1e9), .help = "The weight of " what "; by default the model's")
#define APPETITE_ROW(name, channel) \
	ROW("risk.appetite." name, risk.appetite[CHANNEL_##channel], NUMBER, \
	    BETWEEN(0, 1), .step = 0.05, .fallback = "0.5", \
	    .help = "From 0, shun " name ", to 1, do not care")
static const struct setting rows[] = {
	ROW("map.file", map.files, PATH, AS_LIST, .bare = true,
	    .help = "A raster, an image, a folder, a tile map or a text map; or rasters that adjoin"),
	ROW("map.generate", map.generate, RECORD, OF(generate),
	    .help = "Makes a world from a seed, in place of a file"),
	ROW("map.levels", map.levels, PATH, AS_LIST,
	    .help = "Maps of one size, from level 0 up, in place of a file"),
	ROW("map.cell_size", map.cell_size, NUMBER, IN(LENGTH), BETWEEN(1e-3, 1e6),
	    .help = "The side of a cell, where the file gives none"),
	ROW("map.height_scale", map.height_scale, NUMBER, BETWEEN(1e-9, 1e6),
	    .help = "Metres for each stored unit of height"),
	ROW("map.crs", map.crs, TEXT,
	    .help = "Such as EPSG:31254, where the file gives none"),
	ROW("map.credit", map.credit, TEXT,
	    .help = "Whose data it is, as a picture is to say"),
	ROW("map.encoding", map.encoding, CHOICE, .fallback = "auto",
	    .words = WORDS("auto", "plain", "terrain-rgb", "terrarium"),
	    .help = "How a colour image holds heights"),
	ROW("map.sea", map.sea, AMOUNT, IN(HEIGHT), .fallback = "auto",
	    .words = WORDS("auto", "none"),
	    .help = "Cells this low that join the map's edge are open water"),
	ROW("map.lakes", map.lakes, CHOICE, .fallback = "auto",
	    .words = WORDS("auto", "none"),
	    .help = "Whether level patches with a rim are open water"),
	ROW("map.tiles", map.tiles, RECORD, BY_NAME, OF(tile), .step = 0.5,
	    .help = "What tiles cost: by character, or by a tile map's ids and classes"),
	ROW("map.window", map.window, POINT, AS_LIST, .exactly = 2,
	    .help = "Reads only the part between these two corners"),
	LAYER_ROW("height", LAYER_HEIGHT, "Metres, under a tile map or a text map"),
	LAYER_ROW("knowledge", LAYER_KNOWLEDGE, "How well each cell is known, 0 to 1"),
	LAYER_ROW("water", LAYER_WATER, "Wetness, 0 to 1"),
	LAYER_ROW("open_water", LAYER_OPEN_WATER, "Any value but 0 is open water"),
	LAYER_ROW("slope", LAYER_SLOPE, "Degrees, in place of those from the heights"),
	LAYER_ROW("blocked", LAYER_BLOCKED, "Any value but 0 is a wall"),
	LAYER_ROW("friction", LAYER_FRICTION, "Cost added for each metre"),
	EACH_CHANNEL(CHANNEL_LAYER_ROW),

	ROW("grid.size", grid.size, AMOUNT, BETWEEN(2, LIMIT_MAP_SIDE),
	    .words = WORDS("full"), .fallback = "full",
	    .help = "Cells along the longer side of a square grid"),
	ROW("grid.shape", grid.shape, CHOICE, .words = WORDS("square", "hex"),
	    .step = 1, .fallback = "square", .help = "The cells that routes join"),
	ROW("grid.neighbours", grid.neighbours, CHOICE, .step = 1, .fallback = "8",
	    .words = WORDS("4", "8", "16", "any"), .help = "Directions out of a square; any gives straight lines"),
	ROW("grid.corners", grid.corners, CHOICE, .fallback = "never",
	    .words = WORDS("never", "one", "always"),
	    .help = "How many blocked cells a diagonal step may brush"),
	ROW("grid.hex_radius", grid.hex_radius, AMOUNT, IN(REACH),
	    BETWEEN(1e-3, 1e7), .step = 200, .fallback = "2.4km",
	    .help = "From a hex's centre to its corner"),

	ROW("cost.model", cost.model, CHOICE, .words = model_names, .step = 1,
	    .help = "What a step costs; by default the map chooses"),
	ROW("cost.max_slope", cost.max_slope, NUMBER, IN(ANGLE), BETWEEN(0, 90), .step = 5,
	    .help = "Steeper ground is blocked; the mode's, or 45deg in seconds, else 90deg"),
	ROW("cost.off_path", cost.off_path, NUMBER, BETWEEN(0.01, 1000),
	    .help = "Multiplies the time off roads; 1/0.6 in swiss with roads.file, else 1"),
	EACH_WEIGHT(WEIGHT_ROW),
	ROW("cost.pace", cost.pace, RECORD, AS_LIST, OF(pace),
	    .help = "The pace model's table, by rising gradient"),
	ROW("cost.terms", cost.terms, RECORD, BY_NAME, OF(term), .step = 1,
	    .help = "Costs of your own: formulas, and being seen"),
	ROW("skills", skills, RECORD, BY_NAME, OF(skill), .step = 1,
	    .help = "Your level in each skill; with none, nothing is withheld"),
	ROW("traits", traits, TEXT, AS_LIST, .step = 1, .fallback = "",
	    .help = "Named sets of biases"),
	ROW("range.radius", range.radius, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8),
	    .words = WORDS("none"), .step = 1000, .fallback = "none",
	    .help = "A leg stays within this of its start"),
	ROW("range.budget", range.budget, AMOUNT, IN(BUDGET), BETWEEN(1e-6, 1e15),
	    .words = WORDS("none"), .step = 1,
	    .help = "The most that a leg may cost, or take; by default the mode's, or none"),
	ROW("range.turns", range.turns, FLAG, .step = 1, .fallback = "false",
	    .help = "Lets a leg take several turns, each within the budget"),
	ROW("bias", bias, RECORD, OF(bias), .fallback = "",
	    .help = "Turns a weight into max(0, weight * mul + add)"),
	ROW("knowledge.full", knowledge.full, FLAG, .step = 1, .fallback = "false",
	    .help = "Treats all ground as known"),
	ROW("knowledge.known", knowledge.known, RECORD, AS_LIST, OF(circle),
	    .help = "Ground known at the start; with no layer, the rest is unknown"),
	ROW("knowledge.sight", knowledge.sight, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8),
	    .fallback = "80cells", .help = "How far the traveller sees by day"),
	ROW("knowledge.scouting", knowledge.scouting, AMOUNT, IN(REACH),
	    BETWEEN(1e-3, 1e8), .fallback = "80cells",
	    .help = "The radius that scouting reveals"),
	ROW("mode", mode, TEXT, .fallback = "foot",
	    .help = "How you travel: one of define.modes"),
	ROW("places", places, RECORD, BY_NAME, OF(place),
	    .help = "Names that can stand for points"),

	ROW("risk.weight", risk.weight, NUMBER, BETWEEN(0, 1e9), .step = 1,
	    .fallback = "10", .help = "The weight of all risks"),
	EACH_CHANNEL(APPETITE_ROW),
	ROW("risk.overrides", risk.overrides, RECORD, AS_LIST, OF(override),
	    .help = "Risks that you know better than the map does"),
	ROW("zones", zones, RECORD, AS_LIST, OF(zone),
	    .help = "Areas that are riskier, safer or closed"),

	ROW("journey.depart", journey.depart, NUMBER, IN(TIME), .step = 30 * MINUTE,
	    .fallback = "08:00", .help = "When you leave"),
	ROW("journey.date", journey.date, TEXT,
	    .help = "The day you leave, as 2027-06-30; gives sunsets, and exports their times"),
	ROW("journey.utc_offset", journey.utc_offset, NUMBER, IN(DURATION),
	    BETWEEN(-14 * HOUR, 14 * HOUR), .fallback = "0h",
	    .help = "How far your clock is ahead of UTC"),
	ROW("journey.speed", journey.speed, AMOUNT, IN(SPEED), BETWEEN(1e-3, 1e3),
	    .words = WORDS("optimal", "dynamic"), .step = 5 / 3.6,
	    .help = "Your speed on the level; 15km/h in risk, else the mode's"),
	ROW("journey.day_night", journey.day_night, FLAG, .step = 1,
	    .fallback = "false", .help = "Whether risks change from 20:00 to 06:00"),
	ROW("journey.max_wait", journey.max_wait, NUMBER, IN(DURATION),
	    BETWEEN(0, 30 * DAY), .step = HOUR, .fallback = "12h",
	    .help = "The most waiting on one leg; 0h forbids it"),
	ROW("journey.wait_cost", journey.wait_cost, NUMBER, BETWEEN(0, 1e12),
	    .help = "Of an hour; 3600 where cost is in seconds, else that of a level kilometre"),
	ROW("journey.slot", journey.slot, NUMBER, IN(DURATION), BETWEEN(1, 6 * HOUR),
	    .fallback = "15min", .help = "Arrivals this close compete in the search"),
	ROW("journey.windows", journey.windows, RECORD, AS_LIST, OF(arrival),
	    .help = "When stops must be reached"),
	ROW("journey.stays", journey.stays, RECORD, AS_LIST, OF(stay),
	    .help = "Rests and nights at stops"),
	ROW("weather.storm", storm, RECORD, OF(storm), .fallback = "false",
	    .help = "A band of cold; true for the standard one"),
	ROW("weather.cyclone", cyclone, RECORD, OF(cyclone), .fallback = "false",
	    .help = "A turning wind; true for the standard one"),

	ROW("roads.file", roads.file, PATH,
	    .help = "OpenStreetMap data, or any file of lines"),
	ROW("roads.lines", roads.lines, RECORD, AS_LIST, OF(line),
	    .help = "Roads, each a list of points"),
	ROW("roads.factor", roads.factor, NUMBER, BETWEEN(0.01, 100), .step = 0.1,
	    .help = "A road costs this share of the model's charge; 1 where it saves time, else 0.6"),
	ROW("roads.only", roads.only, FLAG, .step = 1,
	    .help = "Snaps points to a road, and keeps to roads; by default as the mode has it"),
	ROW("roads.hardest", roads.hardest, CHOICE, .step = 1, .fallback = "T5",
	    .words = WORDS("T1", "T2", "T3", "T4", "T5", "T6"),
	    .help = "The hardest sac_scale taken; a via ferrata is T6"),
	ROW("roads.max_slope", roads.max_slope, NUMBER, IN(ANGLE), BETWEEN(0, 90),
	    .help = "The steepest road or path taken; by default any"),
	ROW("links", links, RECORD, AS_LIST, OF(link),
	    .help = "Stairs, lifts, drops, ferries and aqueducts"),

	ROW("search.method", method, CHOICE, .fallback = "auto",
	    .words = WORDS("auto", "dijkstra", "astar", "regions"),
	    .help = "Routes are the optimum by any; with regions, units plan a stretch at a time"),
	ROW("alternatives.buffer", alternatives.buffer, NUMBER, BETWEEN(0, 1),
	    .fallback = "0.05",
	    .help = "Routes this share of the straight distance apart run together"),
	ROW("alternatives.overlap", alternatives.overlap, NUMBER, BETWEEN(0, 1),
	    .fallback = "0.5",
	    .help = "The most of its length that a route may run with a better one"),
	ROW("alternatives.stretch", alternatives.stretch, NUMBER, BETWEEN(1, 100),
	    .fallback = "1.4", .help = "The most that one may cost, over the best"),
	ROW("travel.radius", travel.radius, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8),
	    .fallback = "60cells", .help = "How far a tactical path can reach"),
	ROW("travel.follow", travel.follow, NUMBER, BETWEEN(0, 100), .step = 0.25,
	    .fallback = "0",
	    .help = "Extra weight on a path outside the planned route's corridor"),
	ROW("travel.corridor", travel.corridor, AMOUNT, IN(REACH), BETWEEN(1e-3, 1e8),
	    .fallback = "4cells", .help = "Half the width of that corridor"),

	ROW("start", start, POINT,
	    .help = "Where the traveller starts; by default near the centre"),
	ROW("sample", sample, POINT, AS_LIST,
	    .help = "Waypoints of a route to show on opening"),
	ROW("units", units, RECORD, BY_NAME, OF(unit),
	    .help = "Units to place on opening"),
	ROW("view.theme", view.theme, CHOICE, .words = WORDS("dark", "light"),
	    .step = 1, .fallback = "dark", .help = "The colours of the map"),
	ROW("view.glyphs", view.glyphs, CHOICE, .words = WORDS("auto", "unicode", "ascii"),
	    .step = 1, .fallback = "auto",
	    .help = "Blocks and Braille, or ASCII; by default as the terminal allows"),
	ROW("view.detail", view.detail, CHOICE, .words = WORDS("auto", "high", "low"),
	    .step = 1, .fallback = "auto",
	    .help = "Low sends under half as much; by default while the link is slow"),
	ROW("view.coordinates", view.coordinates, CHOICE, .words = WORDS("degrees", "utm", "mgrs"),
	    .step = 1, .fallback = "degrees", .help = "How the screen and the route card give positions"),
	ROW("view.arrow_spacing", view.arrow_spacing, INTEGER, BETWEEN(1, 128),
	    .step = 1, .fallback = "6", .help = "Screen columns between arrows"),
	ROW("view.arrows", view.arrows, CHOICE, .words = WORDS("ascii", "unicode"),
	    .step = 1, .fallback = "ascii", .help = "Four arrowheads, or eight"),
	ROW("view.corridor", view.corridor, NUMBER, BETWEEN(0.001, 10), .step = 0.01,
	    .fallback = "0.05",
	    .help = "The corridor overlay shows routes this much dearer than the best"),
	ROW("view.mouse", view.mouse, FLAG, .fallback = "true",
	    .help = "Whether clicks move the cursor and the wheel zooms"),
	ROW("keys", keys, RECORD, BY_NAME, OF(key),
	    .help = "Keys on the map, and the commands to bind them to"),
	ROW("define.skills", define.skills, RECORD, BY_NAME, OF(definition),
	    .help = "What each skill gives"),
	ROW("define.traits", define.traits, RECORD, BY_NAME, OF(bias),
	    .help = "The biases of each trait"),
	ROW("define.modes", define.modes, RECORD, BY_NAME, OF(mode),
	    .help = "Ways to travel"),
	ROW("define.osm", define.osm, RECORD, OF(osm),
	    .help = "What OpenStreetMap's tags mean"),
};
const struct schema settings_schema = {SCHEMA(OWNER, rows)};

/* clang-format on */
