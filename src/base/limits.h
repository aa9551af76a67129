/* limits.h - the most that Fellway accepts. docs/formats.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
	LIMIT_MAP_SIDE = 4000000, /* cells */
	LIMIT_MAP_CELLS = 2000000000, /* held in memory at once */
	LIMIT_LEVELS = 1000,
	LIMIT_YAML_BYTES = 64 << 20,
	LIMIT_YAML_DEPTH = 32,
	LIMIT_YAML_VALUES = 2000000, /* with aliases expanded */
	LIMIT_LIST = 100000, /* zones, links, places, corners of a polygon */
	LIMIT_WAYPOINTS = 10000, /* in one plan or one route */
	LIMIT_REORDER = 1000, /* stops */
	LIMIT_PACE_ROWS = 64,
	LIMIT_TAG_GROUPS = 250, /* kinds of land cover, of grade or of place */
	LIMIT_TERMS = 8, /* of the user's own */
	LIMIT_TERM_NAME = 24, /* bytes */
	LIMIT_TERM_LAYERS = 16, /* that one formula names */
	LIMIT_FORMULA = 4000, /* bytes */
	LIMIT_TILE_KINDS = 240, /* tiles that differ in what they mean */
	LIMIT_TILESETS = 1000,
	LIMIT_UNIT_SIZE = 64, /* cells */
	LIMIT_BANDS = 100,
	LIMIT_ALTERNATIVES = 9,
	LIMIT_PLANS = 100,
	LIMIT_UNITS = 10000,
	LIMIT_SAVED_STEPS = 20000000, /* of legs, paths and trails in a plan file */
	LIMIT_LINE = 65536, /* bytes in a line of a script or a batch */
	LIMIT_NAME = 200, /* bytes */
	LIMIT_THREADS = 1024,
};

#endif
