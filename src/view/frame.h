/* frame.h - one whole screen of the planner. */
#ifndef VIEW_FRAME_H
#define VIEW_FRAME_H

#include "app/planner.h"
#include "view/canvas.h"

/* Tells the planner how much room the map and any text have. Call before drawing. */
void frame_arrange(struct canvas *canvas, struct planner *planner);
void frame_draw(struct canvas *canvas, const struct planner *planner);
/* Where the map is, for a click. */
struct pane frame_map_pane(struct canvas *canvas, const struct planner *planner);

/* While there is no planner yet. */
void frame_draw_loading(struct canvas *canvas, double share, double seconds);

#endif
