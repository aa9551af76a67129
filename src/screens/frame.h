/* frame.h - one whole screen of the planner. */
#ifndef SCREENS_FRAME_H
#define SCREENS_FRAME_H

#include "planner/planner.h"

/* Tells the planner how much room the map has. Call before drawing. */
void frame_arrange(struct canvas *canvas, struct planner *planner);
void frame_draw(struct canvas *canvas, const struct planner *planner);
/* Where the map is, for a click. */
struct pane frame_map_pane(struct canvas *canvas, const struct planner *planner);

/* While there is no planner yet. */
void frame_draw_loading(struct canvas *canvas, double share, double seconds);

/* Over a finished frame: how some work is going, and what has been typed to follow it. */
void frame_draw_waiting(struct canvas *canvas, const char *work, double share, double seconds,
			const char *typed);

#endif
