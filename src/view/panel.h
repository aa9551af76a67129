/* panel.h - what is written beside and below the map. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "view/scene.h"

void draw_panel(struct pane pane, const struct planner *planner);
void draw_profile(struct pane pane, const struct planner *planner);

/* tuning_rows.c: these take the panel's place. */
void draw_tuner(struct pane pane, const struct planner *planner);
void draw_inspector(struct pane pane, const struct planner *planner);
void draw_watcher(struct pane pane, const struct planner *planner);

#endif
