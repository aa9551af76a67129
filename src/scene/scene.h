/*
 * scene.h - a picture of the map that is not yet drawn: a raster of ground, lines, and marks.
 *
 * It knows no planner and no device. The terminal and Cairo are its back ends, and scene/looks.h
 * says how each part is coloured. Positions are in its own square pixels, of which a terminal's
 * character has one across and two down.
 */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "plan/route.h"
#include "scene/viewport.h"
#include "world/pyramid.h"

/* Where a character shows two, the later wins. */
enum paint {
	PAINT_NONE, /* beyond the map */
	PAINT_GAP, /* no data */
	PAINT_GROUND,
	PAINT_COLOURED, /* by height */
	PAINT_FLOOR,
	PAINT_ROUGH, /* by friction */
	PAINT_TOWN,
	PAINT_ICE,
	PAINT_WOODS,
	PAINT_TILE, /* one of the user's own */
	PAINT_WET,
	PAINT_WATER,
	PAINT_RUBBLE, /* partly wall */
	PAINT_WALL,
	PAINT_COUNT,
};

/* What lies over the ground. */
enum veil {
	VEIL_NONE,
	VEIL_UNKNOWN,
	VEIL_STORM,
	VEIL_SAFER,
	VEIL_RISK,
	VEIL_CLOSED,
	VEIL_EXPLORED,
	VEIL_FRONTIER,
	VEIL_COUNT,
};

struct pixel {
	uint8_t paint, veil;
	uint8_t tone; /* from 0 for the least height or friction to 255 for the most */
	uint8_t tile; /* one more than an index into the source's tile_kinds, or 0 */
	bool reached; /* within one turn */
	uint8_t tint; /* one more than an index into the key's swatches, or 0 */
	int8_t light; /* from -127, in shadow, to 127, facing a sun in the north-west */
};

/* From the bottom up. */
enum line_style {
	LINE_CONTOUR,
	LINE_HEX,
	LINE_STREAM,
	LINE_BARRIER,
	LINE_RIVER,
	LINE_FERRY,
	LINE_PATH,
	LINE_TRACK,
	LINE_STREET,
	LINE_ROAD,
	LINE_MAIN_ROAD,
	LINE_ISOCHRONE,
	LINE_IDLE_ZONE,
	LINE_RANGE,
	LINE_RECORDED,
	LINE_FORMER,
	LINE_OTHER,
	LINE_PREVIEW,
	LINE_WALK, /* a unit's path */
	LINE_STALE,
	LINE_ROUTE,
	LINE_STYLES,
};

struct line {
	enum line_style style;
	uint8_t number; /* of one of several routes, from 1, which gives it its colour; or 0 */
	bool broken;
	size_t first, count; /* among the scene's points */
};

/* The first has the best claim to its place. Those before MARK_WARNING are never left out. */
enum mark_kind {
	MARK_TRAVELLER,
	MARK_PROGRESS,
	MARK_NUMBER, /* where one of several routes has got to */
	MARK_UNIT,
	MARK_STUCK,
	MARK_WAYPOINT,
	MARK_OTHER_WAYPOINT,
	MARK_CORNER,
	MARK_LINK,
	MARK_OVERRIDE,
	MARK_BUOY,
	MARK_TURN,
	MARK_BLOCKED,
	MARK_ARROW,
	MARK_WARNING,
	MARK_OWN_PLACE,
	MARK_HOUR,
	MARK_ZONE,
	MARK_TOWN,
	MARK_ISOCHRONE,
	MARK_PEAK,
	MARK_HUT,
	MARK_PLACE,
	MARK_WIND,
	MARK_FLOW,
	MARK_HEIGHT,
	MARK_KINDS,
};

/* A symbol at a point, a label beside it, or both. */
struct mark {
	enum mark_kind kind;
	struct vec at;
	uint32_t symbol; /* in place of its kind's own, or 0 */
	const char *text; /* or NULL */
	double rank; /* within its kind, the least first */
	struct vec heading; /* of an arrow, the wind or a flow */
	enum line_style style; /* of an arrow's line */
	uint8_t number; /* as a line's */

	/* Set by scene_place_labels(). */
	bool shown; /* its symbol */
	struct box label; /* in columns and rows of text; empty if it is left out */
};

enum { MOST_SWATCHES = 10 };

/* What an overlay's tints mean. A ramp names only its ends. */
struct key {
	const char *title; /* NULL with no overlay */
	struct label note;
	bool ramp;
	bool thin; /* what it shows may be a character wide */
	int count;
	struct swatch {
		uint32_t colour;
		char character;
		struct label name;
	} swatches[MOST_SWATCHES];
};

struct scene {
	/* Given. */
	const struct pyramid *pyramid;
	const struct settings *settings;
	const struct grid *grid; /* whose hexes are to be drawn, or NULL */
	struct viewport viewport; /* a pixel for each column, and two for each row */
	int level;
	double time;
	double letter; /* pixels across a character of text */
	double contour_gap; /* the most pixels that contours should average apart; 0 for none */
	double arrow_gap; /* multiplies view.arrow_spacing */
	double least_hex; /* the pixels across the smallest that can be outlined */
	bool brief; /* it is to be cheap to send */
	bool printed; /* it has any colour, and no night */
	bool plain_names; /* mapped names lose their accents */

	int width, height;
	struct pixel *pixels;
	bool night;
	double interval; /* metres between contours, or 0 */
	struct key key;
	struct polygon points;
	ARRAY(struct line) lines;
	ARRAY(struct mark) marks;
	struct arena arena;
};

/* Once what is given is set: paints the ground, and adds contours. */
void scene_begin(struct scene *scene);
void scene_release(struct scene *scene);

static inline struct vec
scene_pixel(const struct scene *scene, struct vec at)
{
	const struct vec screen = viewport_place(&scene->viewport, at);

	return (struct vec){screen.x, screen.y * CELL_ASPECT};
}

/* In map cells, of a pixel's middle. */
static inline struct vec
scene_position(const struct scene *scene, int x, int y)
{
	return viewport_map(&scene->viewport, (struct vec){x + 0.5, (y + 0.5) / CELL_ASPECT});
}

/* The column and row of text that hold a point. One on an edge belongs to those before it. */
static inline struct cell
scene_spot(const struct scene *scene, struct vec pixel)
{
	return cell_under((struct vec){pixel.x / scene->letter - 1e-6,
				       pixel.y / scene->letter / CELL_ASPECT - 1e-6},
			  0);
}

static inline struct pixel *
scene_at(const struct scene *scene, int x, int y)
{
	return &scene->pixels[(ptrdiff_t)y * scene->width + x];
}

static inline bool
scene_holds(const struct scene *scene, struct vec pixel)
{
	return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= scene->width && pixel.y <= scene->height;
}

/* The map cells that a pixel shows, and those that the whole scene may. */
struct box scene_cells(const struct scene *scene, int x, int y);
struct box scene_extent(const struct scene *scene);

/* Starts a line, of which only the look need be set, and then adds to it. */
void scene_line(struct scene *scene, struct line line);
void scene_line_to(struct scene *scene, struct vec pixel);
/* A whole line, given in map cells. */
void scene_polyline(struct scene *scene, struct line line, const struct vec *at, size_t count);
/* Leaves out a mark that is out of view. scene_mark_cell() sets where it is. */
void scene_mark(struct scene *scene, struct mark mark);
void scene_mark_cell(struct scene *scene, struct cell cell, struct mark mark);

/* Runs function on so many rows, on several threads if the scene is large. */
void scene_share_rows(const struct scene *scene, int rows, work_function *function, void *context);

/* In ground.c and cover.c. */
void scene_paint_ground(struct scene *scene);
void scene_paint_cover(struct scene *scene);
/* In relief.c. */
void scene_shade(struct scene *scene);
/* Offers labels along the last line, where it is level enough for them. */
void scene_label_line(struct scene *scene, enum mark_kind kind, const char *text);

/* In map_lines.c: waters, roads and hexes. In map_marks.c: zones, links and names. */
void scene_add_lines(struct scene *scene);
bool scene_shows_hexes(const struct scene *scene);
void scene_add_features(struct scene *scene);
/* clock may be NULL. */
void scene_add_weather(struct scene *scene, const struct clock *clock);
void scene_add_ring(struct scene *scene, struct disc ring);

/* In routes.c. Only what is on the scene's level is added. */
void scene_add_route(struct scene *scene, const struct route *route, struct line look);
void scene_add_arrows(struct scene *scene, const struct route *route, struct line look);
/* Each whole hour since departure, or under a budget each turn; and each warning. */
void scene_add_notes(struct scene *scene, const struct route *route, const struct rules *rules);
/* Where each turn ends, but the last. */
void scene_add_turns(struct scene *scene, const struct route *route, struct budget budget);
/* A waypoint's symbol: its name if that is one letter, or else its number while that is. */
uint32_t waypoint_symbol(const char *name, size_t index);

/* The columns that a label needs. */
typedef int label_measure(void *context, const struct mark *mark);

/* In labels.c. Sorts the marks, and finds room for what it can, outside of reserved. */
void scene_place_labels(struct scene *scene, struct box reserved, label_measure *measure,
			void *context);

#endif
