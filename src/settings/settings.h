/* settings.h - every setting, typed. table.c gives each its key and help. */
#ifndef SETTINGS_SETTINGS_H
#define SETTINGS_SETTINGS_H

#include "base/limits.h"
#include "base/stay.h"
#include "settings/schema.h"

enum model {
	MODEL_UNSET = -1, /* the map chooses */
	MODEL_SWISS,
	MODEL_HIKING,
	MODEL_TOBLER,
	MODEL_PACE,
	MODEL_TIME,
	MODEL_TERRAIN,
	MODEL_FRICTION,
	MODEL_DISTANCE,
	MODEL_RISK,
};

enum weight {
	WEIGHT_BASE,
	WEIGHT_HEIGHT,
	WEIGHT_FRICTION,
	WEIGHT_SLOPE,
	WEIGHT_WATER,
	WEIGHT_UNKNOWN,
	WEIGHT_COUNT,
};

enum channel {
	CHANNEL_NONE = -1,
	CHANNEL_ANIMALS,
	CHANNEL_COLD,
	CHANNEL_HEAT,
	CHANNEL_THIRST,
	CHANNEL_HUMANS,
	CHANNEL_COUNT,
};

enum layer {
	LAYER_HEIGHT, /* metres; NaN where there is no data */
	LAYER_SLOPE, /* degrees */
	LAYER_WATER, /* wetness, 0 to 1 */
	LAYER_FRICTION,
	LAYER_KNOWLEDGE, /* 0 to 1 */
	LAYER_CHANNEL, /* and one more for each later channel */
	LAYER_TERM = LAYER_CHANNEL + CHANNEL_COUNT, /* likewise for each of cost.terms */
	LAYER_COUNT = LAYER_TERM + LIMIT_TERMS,
	/* These two are read from files, but become surfaces. */
	LAYER_OPEN_WATER = LAYER_COUNT,
	LAYER_BLOCKED,
	LAYER_FILE_COUNT,
};

enum grid_shape { GRID_SQUARE, GRID_HEX };
enum neighbours { NEIGHBOURS_4, NEIGHBOURS_8, NEIGHBOURS_16, NEIGHBOURS_ANY };
enum corners { CORNERS_NEVER, CORNERS_ONE, CORNERS_ALWAYS };
/* The last is no setting: it keeps a field to the goal, for all who go there. */
enum method { METHOD_AUTO, METHOD_DIJKSTRA, METHOD_ASTAR, METHOD_REGIONS, METHOD_FLOW };
enum terrain_kind { TERRAIN_GROUND, TERRAIN_WATER, TERRAIN_WALL };
enum duty { DUTY_NONE, DUTY_WANDER, DUTY_PATROL };
enum arrows { ARROWS_ASCII, ARROWS_UNICODE };
enum glyphs { GLYPHS_AUTO, GLYPHS_UNICODE, GLYPHS_ASCII };
enum coordinates { COORDINATES_DEGREES, COORDINATES_UTM, COORDINATES_MGRS };
enum detail { DETAIL_AUTO, DETAIL_HIGH, DETAIL_LOW };
enum theme { THEME_DARK, THEME_LIGHT };

/* How a class of way is drawn, and how a land cover or a kind of place is. */
enum way_look { WAY_MAIN, WAY_ROAD, WAY_STREET, WAY_TRACK, WAY_PATH, WAY_FERRY, WAY_HIDDEN };
enum group_look { LOOK_PLAIN, LOOK_WOODS, LOOK_ICE, LOOK_TOWN, LOOK_PEAK, LOOK_HUT };
enum encoding {
	ENCODING_AUTO,
	ENCODING_PLAIN,
	ENCODING_TERRAIN_RGB,
	ENCODING_TERRARIUM,
};

/* The words of amounts. */
enum { WORD_AUTO, WORD_NONE };
enum { WORD_OPTIMAL, WORD_DYNAMIC };
enum { WORD_BLOCKED, WORD_WATER };

extern const char *const model_names[];
extern const char *const channel_names[];
extern const char *const duty_names[];
extern const char *const layer_names[LAYER_FILE_COUNT]; /* NULL for those of terms */

typedef LIST(struct point) point_list;
typedef LIST(const char *) word_list;

/* A character of a text map, an id or a class of tile, or a class of a land-cover raster. */
struct tile_settings {
	struct entry entry;
	struct amount friction;
};

typedef LIST(struct tile_settings) tile_list;

struct layer_settings {
	struct entry entry;
	const char *file;
	tile_list classes;
};

struct term_settings {
	struct entry entry;
	const char *formula;
	LIST(struct layer_settings) layers;
	point_list seen_from;
	double eye, target;
	struct amount range;
	double weight;
};

struct generate_settings {
	struct entry entry;
	bool enabled;
	double seed;
	LIST(double) extent;
	LIST(int) size;
	int octaves;
	double feature_size, wetness, ridges, sea_level;
};

struct map_settings {
	word_list files;
	struct generate_settings generate;
	word_list levels;
	double cell_size, height_scale;
	const char *crs, *credit;
	enum encoding encoding;
	struct amount sea;
	int lakes;
	tile_list tiles;
	point_list window;
	struct layer_settings layers[LAYER_FILE_COUNT];
};

struct grid_settings {
	struct amount size, hex_radius;
	enum grid_shape shape;
	enum neighbours neighbours;
	enum corners corners;
};

struct bias {
	double mul, add;
};

struct bias_settings {
	struct entry entry;
	struct bias weights[WEIGHT_COUNT], max_slope;
};

struct pace_settings {
	struct entry entry;
	double gradient, speed;
};

struct skill_level {
	struct entry entry;
	double range, precision;
	int plans;
	struct bias_settings bias;
};

struct skill_definition {
	struct entry entry;
	LIST(struct skill_level) levels;
};

struct skill_settings {
	struct entry entry;
	int level;
};

struct speed_settings {
	struct entry entry;
	double speed;
};

typedef LIST(struct speed_settings) speed_list;

enum answer { ANSWER_UNSET = -1, ANSWER_NO, ANSWER_YES };

struct mode_settings {
	struct entry entry;
	LIST(enum terrain_kind) surfaces;
	double speed, max_slope;
	enum answer walks;
	bool roads, keep, one_way;
	word_list classes, only, except, access, closed_by;
	speed_list speeds;
	tile_list tiles;
	word_list traits;
	int size;
	struct amount budget;
};

struct class_settings {
	struct entry entry;
	const char *word;
	bool motors;
	enum way_look look;
};

/* What any of some tags makes a thing: a grade of path, a land cover or a kind of place. */
struct tag_group {
	struct entry entry;
	word_list tags;
	enum group_look look;
	double factor;
};

typedef LIST(struct tag_group) tag_group_list;

/* conf/osm.yaml explains each. */
struct osm_settings {
	struct entry entry;
	LIST(struct class_settings) classes;
	word_list other_ways, routes, allowed, denied, one_way, sidewalks;
	word_list fords, water, rivers, streams, walls, names;
	speed_list maxspeeds;
	tag_group_list grades, cover, places;
	double ferry_speed, longest_tunnel;
};

struct place_settings {
	struct entry entry;
	struct point at;
};

struct circle_settings {
	struct entry entry;
	struct point centre;
	struct amount radius;
};

struct override_settings {
	struct entry entry;
	struct point at;
	double channels[CHANNEL_COUNT];
};

/* In seconds. An end that was not given is NaN. */
struct time_window {
	double from, until;
	bool daily;
};

struct zone_settings {
	struct entry entry;
	const char *name, *file;
	point_list rectangle, polygon;
	struct circle_settings circle;
	enum channel channel;
	double offset;
	bool block, enabled;
	struct time_window window;
};

struct arrival_settings {
	struct entry entry;
	struct point at;
	struct time_window window;
};

struct stay_settings {
	struct entry entry;
	struct point at;
	struct stay stay;
};

struct storm_settings {
	struct entry entry;
	bool enabled, eastward;
	double width, offset, slant;
	struct time_window window;
};

struct cyclone_settings {
	struct entry entry;
	bool enabled;
	struct point start, end;
	double eye, wall, reach, strength;
	struct time_window window;
};

struct line_settings {
	struct entry entry;
	point_list points;
	const char *name, *road_class;
	bool one_way;
};

struct link_settings {
	struct entry entry;
	const char *name;
	struct point from, to;
	double cost, duration;
	bool one_way;
	word_list modes;
};

struct unit_settings {
	struct entry entry;
	struct point at;
	const char *mode;
	enum duty duty;
	point_list beat;
};

struct key_settings {
	struct entry entry;
	const char *command;
};

struct alternative_settings {
	double buffer, overlap, stretch;
};

struct settings {
	struct map_settings map;
	struct grid_settings grid;
	struct {
		enum model model;
		double max_slope, off_path, weights[WEIGHT_COUNT];
		LIST(struct pace_settings) pace;
		LIST(struct term_settings) terms;
	} cost;
	struct bias_settings bias;
	struct {
		struct amount radius, budget;
		bool turns;
	} range;
	LIST(struct skill_settings) skills;
	word_list traits;
	struct {
		bool full;
		LIST(struct circle_settings) known;
		struct amount sight, scouting;
	} knowledge;
	const char *mode;
	LIST(struct place_settings) places;
	struct {
		double weight, appetite[CHANNEL_COUNT];
		LIST(struct override_settings) overrides;
	} risk;
	LIST(struct zone_settings) zones;
	struct {
		double depart, max_wait, wait_cost, slot, utc_offset;
		const char *date;
		struct amount speed;
		bool day_night;
		LIST(struct arrival_settings) windows;
		LIST(struct stay_settings) stays;
	} journey;
	struct storm_settings storm;
	struct cyclone_settings cyclone;
	struct {
		const char *file;
		LIST(struct line_settings) lines;
		double factor, max_slope;
		int hardest; /* 0 for T1 */
		bool only;
	} roads;
	LIST(struct link_settings) links;
	enum method method;
	struct alternative_settings alternatives;
	struct {
		struct amount radius, corridor;
		double follow;
	} travel;
	struct point start;
	point_list sample;
	LIST(struct unit_settings) units;
	struct {
		int arrow_spacing;
		enum arrows arrows;
		enum glyphs glyphs;
		enum detail detail;
		enum coordinates coordinates;
		enum theme theme;
		double corridor;
		bool mouse;
	} view;
	LIST(struct key_settings) keys;
	struct {
		LIST(struct skill_definition) skills;
		LIST(struct bias_settings) traits;
		LIST(struct mode_settings) modes;
		struct osm_settings osm;
	} define;

	/* The checked tree that all this was decoded from. */
	struct value tree;
};

extern const struct schema settings_schema;

/* Lays over on under. A map named in over replaces any other kind in under. */
struct value settings_merge(struct arena *arena, const struct value *under,
			    const struct value *over);

/*
 * Decodes a checked tree, and refuses settings that contradict each other. It shares what it can
 * with earlier, which may be NULL.
 */
int settings_decode(struct arena *arena, const struct value *tree, const struct settings *earlier,
		    struct settings *settings, struct error *err);

/* Whether a dotted key was given a value. */
bool settings_have(const struct settings *settings, const char *key);
bool settings_name_a_map(const struct value *tree);
/* Whether anything at or under a dotted key differs. */
bool settings_differ(const struct settings *a, const struct settings *b, const char *key);
/* Whether a list is the same in both, or only has more at its end in the later. */
bool settings_extend(const struct settings *earlier, const struct settings *later, const char *key);

/* These return NULL, with err naming what there is, for an unknown name. */
const struct mode_settings *settings_mode(const struct settings *settings, const char *name,
					  struct error *err);
const struct bias_settings *settings_trait(const struct settings *settings, const char *name,
					   struct error *err);
const struct skill_level *settings_skill(const struct settings *settings,
					 const struct skill_settings *skill, struct error *err);

/* NULL if it is not listed. */
const struct tile_settings *tile_named(tile_list tiles, const char *name);
/* Whether map.tiles or any mode has an entry of that name. */
bool settings_name_tile(const struct settings *settings, const char *name);
/* All that one of cost.terms was given as. */
const struct value *settings_term_tree(const struct settings *settings, size_t index);

/* NULL for a class of way that is not listed. */
const struct class_settings *osm_class(const struct osm_settings *osm, const char *name);

/* What must be done again when settings change, short of reading another map. Bits. */
enum outdated {
	OUTDATES_GRAPHS = 1,
	OUTDATES_FEATURES = 2, /* where its places, links and zones are, and its own terms */
	OUTDATES_EXTENT = 4, /* how much of a huge map is read */
};

unsigned settings_outdate(const struct settings *old, const struct settings *now);

#endif
