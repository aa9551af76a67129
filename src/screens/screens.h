/* screens.h - what the files of this folder share. */
#ifndef SCREENS_SCREENS_H
#define SCREENS_SCREENS_H

#include "app/command.h"
#include "view/column.h"
#include "view/map.h"

extern const struct screen tune_screen, inspect_screen, watch_screen, compare_screen, sweep_screen,
	pager_screen;

/* In map_scene.c. The map itself, in a scene whose viewport, level and time are set. */
void map_scene_begin(struct scene *scene, const struct planner *planner,
		     const struct canvas *canvas);
/* The plans, the preview, tracks and units. */
void map_scene_add_work(struct scene *scene, const struct planner *planner);

/* In panel.c. Returns the rows that it has used. */
int draw_panel(struct pane pane, const struct planner *planner);
/* The same in a line, for a window with no panel; it may have nothing to add. */
void panel_summarise(struct text *text, const struct planner *planner);
/* The leg that is being looked at, to the waypoint under the cursor; or NULL. */
const struct waypoint *leg_in_focus(const struct planner *planner);

/* In plan_profile.c. False if there is none to draw. */
bool draw_plan_profile(struct pane pane, const struct planner *planner);

/* In bars.c: the lines above and below the body. legend is NULL if there is no need of one. */
void draw_title(struct pane line, const struct planner *planner);
void draw_status(struct pane line, const struct planner *planner, const struct scene *scene,
		 const legend_array *legend);
void draw_last_line(struct pane line, const struct planner *planner);

/* In popup.c. */
void draw_popup(struct pane body, const struct planner *planner, const struct scene *scene,
		const legend_array *legend);

/* In help.c: what the marks mean, and every command with its keys. */
void help_write(struct text *out, const struct settings *settings);
/* In pager.c. */
const char *pager_title(const void *state);

#endif
