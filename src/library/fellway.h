/*
 * fellway.h - plan routes over terrain. libfellway(3) has the details.
 *
 * Handles are opaque, and nothing here prints or exits. A map may be shared between threads. A
 * router borrows one, and belongs to one thread at a time.
 */
#ifndef FELLWAY_H
#define FELLWAY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fellway_map fellway_map;
typedef struct fellway_router fellway_router;
typedef struct fellway_route fellway_route;

typedef enum {
	FELLWAY_OK,
	FELLWAY_BAD_INPUT,
	FELLWAY_OFF_MAP,
	FELLWAY_NO_MEMORY,
	FELLWAY_CANCELLED,
	/* The rest say why there is no route. */
	FELLWAY_BLOCKED,
	FELLWAY_CUT_OFF,
	FELLWAY_OUT_OF_RANGE,
	FELLWAY_CLOSED,
	FELLWAY_NO_ROADS
} fellway_status;

/* Filled in on failure. Any call takes NULL for it. */
typedef struct {
	fellway_status status;
	char message[768];
} fellway_error;

/* Columns and rows from the top left. A point is at a cell's centre when it is whole numbers. */
typedef struct {
	int x, y, level;
} fellway_cell;

typedef struct {
	double x, y;
	int level;
} fellway_point;

/* Called now and then on the caller's own thread, with the share that is done. False cancels. */
typedef bool fellway_progress(void *context, double share);

const char *fellway_version(void);

/* Maps */

/* Any may be left zero. */
typedef struct {
	const char *settings; /* YAML */
	int threads; /* that one call may use; by default 1 */
	fellway_progress *progress; /* of opening, and of later settings */
	void *context;
} fellway_options;

/* Row by row from the top. Any array may be NULL. They are copied. */
typedef struct {
	int width, height;
	const float *heights; /* metres; NaN for no data */
	const float *frictions;
	const unsigned char *walls; /* not 0 for one */
} fellway_arrays;

typedef struct {
	int width, height, levels;
} fellway_size;

typedef enum { FELLWAY_WALL, FELLWAY_FLOOR, FELLWAY_WATER } fellway_surface;

/* path is a map, a file of settings or a scenario; or NULL, if the settings name the map. */
fellway_status fellway_map_open(const char *path, const fellway_options *options, fellway_map **out,
				fellway_error *err);
fellway_status fellway_map_from_arrays(const fellway_arrays *arrays, const fellway_options *options,
				       fellway_map **out, fellway_error *err);
/* Free its routers first. */
void fellway_map_free(fellway_map *map);

/* These wait for queries that are under way. If one fails, nothing has changed. */
fellway_status fellway_map_set(fellway_map *map, const char *settings, fellway_error *err);
fellway_status fellway_map_edit(fellway_map *map, fellway_cell corner, fellway_cell opposite,
				fellway_surface surface, fellway_error *err);
fellway_status fellway_map_edit_friction(fellway_map *map, fellway_cell corner,
					 fellway_cell opposite, float friction, fellway_error *err);

fellway_size fellway_map_size(fellway_map *map);
/* From any form of point that the program takes, such as "geo:42.507,1.521" or a name. */
fellway_status fellway_map_locate(fellway_map *map, const char *text, fellway_point *out,
				  fellway_error *err);
fellway_status fellway_map_to_geo(fellway_map *map, fellway_point point, double *latitude,
				  double *longitude, fellway_error *err);

/* Queries */

typedef struct {
	double cost, length_m, duration_s;
	bool exact;
} fellway_totals;

typedef enum { FELLWAY_FROM_POINTS, FELLWAY_TO_POINTS } fellway_direction;

/* mode is one of define.modes, or NULL for the settings' own. */
fellway_status fellway_router_new(fellway_map *map, const char *mode, fellway_router **out,
				  fellway_error *err);
void fellway_router_free(fellway_router *router);
void fellway_router_watch(fellway_router *router, fellway_progress *progress, void *context);

fellway_status fellway_find_route(fellway_router *router, const fellway_point *stops, size_t count,
				  fellway_route **out, fellway_error *err);
/* The same without the route itself, which is quicker. */
fellway_status fellway_find_totals(fellway_router *router, const fellway_point *stops, size_t count,
				   fellway_totals *out, fellway_error *err);
/* Up to wanted routes that really differ, cheapest first. The rest of out is set to NULL. */
fellway_status fellway_find_alternatives(fellway_router *router, const fellway_point *stops,
					 size_t count, fellway_route **out, size_t wanted,
					 fellway_error *err);
/* Each cell's cost from or to the nearest point, row by row and level by level; else infinity. */
fellway_status fellway_find_field(fellway_router *router, const fellway_point *points, size_t count,
				  fellway_direction direction, float *costs, size_t room,
				  fellway_error *err);
/* Likewise each cell's next step to the nearest point: 0 to 7 clockwise from north, or else -1. */
fellway_status fellway_find_directions(fellway_router *router, const fellway_point *points,
				       size_t count, signed char *directions, size_t room,
				       fellway_error *err);
/* Fills costs[from * count + to]; with infinity where there is no route. */
fellway_status fellway_find_matrix(fellway_router *router, const fellway_point *points,
				   size_t count, double *costs, fellway_error *err);

/* Routes, which outlast their map */

fellway_totals fellway_route_totals(const fellway_route *route);
const fellway_cell *fellway_route_cells(const fellway_route *route, size_t *count);
/* Where it begins, turns and ends. */
const fellway_point *fellway_route_line(const fellway_route *route, size_t *count);
/* Under a budget, where each turn ends. */
const fellway_cell *fellway_route_turns(const fellway_route *route, size_t *count);
/* The name and the cost of each term that counts, and each warning; NULL after the last. */
const char *fellway_route_term(const fellway_route *route, size_t index, double *cost);
const char *fellway_route_warning(const fellway_route *route, size_t index);
void fellway_route_free(fellway_route *route);

#ifdef __cplusplus
}
#endif

#endif
