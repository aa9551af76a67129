/* viewport.h - which part of the map each screen cell shows. */
#ifndef SCENE_VIEWPORT_H
#define SCENE_VIEWPORT_H

#include "world/georef.h"

enum { CELL_ASPECT = 2 }; /* a screen cell is this many times as tall as wide */

/* North is up, and a square on the ground is a square on the screen. */
struct viewport {
	const struct georef *georef;
	int columns, rows;
	struct vec corner; /* in map cells, of the screen's top left */
	struct vec step; /* map cells to a column, and to a row */
	double metres; /* to a column */
	bool tiled; /* close in, it keeps to whole rows for each map cell */
};

/* In screen cells, with fractions. */
static inline struct vec
viewport_screen(const struct viewport *viewport, struct vec at)
{
	return (struct vec){(at.x - viewport->corner.x) / viewport->step.x,
			    (at.y - viewport->corner.y) / viewport->step.y};
}

/* The same for something on a cell, which may be a hex that lies half a cell over. */
static inline struct vec
viewport_place(const struct viewport *viewport, struct vec at)
{
	return viewport_screen(viewport, vec_add(at, georef_shift(viewport->georef, at)));
}

static inline struct vec
viewport_map(const struct viewport *viewport, struct vec screen)
{
	return (struct vec){viewport->corner.x + screen.x * viewport->step.x,
			    viewport->corner.y + screen.y * viewport->step.y};
}

/* The screen cell that a map cell's centre is in, at that cell's level. */
struct cell viewport_spot(const struct viewport *viewport, struct cell cell);
bool viewport_shows(const struct viewport *viewport, struct cell cell);
/* The same for any rectangle of the screen. */
struct box viewport_cells_between(const struct viewport *viewport, struct vec near, struct vec far);
/* The middle one of those that a screen cell shows, at the spot's level. */
struct cell viewport_cell_at(const struct viewport *viewport, struct cell spot);
/* From a map cell, by screen cells; or, close in, by the map cells that are larger. */
struct cell viewport_step(const struct viewport *viewport, struct cell cell, int columns, int rows);

/* The metres to a column at which some cells just fit; at which they just fill it; of one a row. */
double viewport_scale_to_fit(const struct viewport *viewport, struct box cells);
double viewport_scale_to_fill(const struct viewport *viewport, struct box cells);
double viewport_scale_of_rows(const struct viewport *viewport);

/* Puts the middle of some cells in its own, at that scale. */
void viewport_show(struct viewport *viewport, struct box cells, double metres);
void viewport_fit(struct viewport *viewport, struct box cells);
/* Pans so as to show as little as it can of what lies beyond bounds. */
void viewport_keep_within(struct viewport *viewport, struct box bounds);
/* Keeps about at the same place on the screen. bounds is the map. */
void viewport_zoom(struct viewport *viewport, double factor, struct cell about, struct box bounds);
void viewport_pan(struct viewport *viewport, int columns, int rows);
void viewport_centre(struct viewport *viewport, struct cell cell);
/* Pans, in large steps since each costs a whole screen, until the cell is in view. */
void viewport_reveal(struct viewport *viewport, struct cell cell, struct box bounds);

#endif
