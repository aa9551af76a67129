/* screens.h - what the files of this folder share. */
#ifndef SCREENS_SCREENS_H
#define SCREENS_SCREENS_H

#include "export/report.h"
#include "planner/change.h"
#include "planner/dispatch.h"
#include "planner/editing.h"
#include "planner/framing.h"
#include "planner/job.h"
#include "planner/play.h"
#include "planner/previewing.h"
#include "view/column.h"
#include "view/map.h"

/* Ends with NULL. */
extern const struct screen *const all_screens[];
extern const struct screen route_screen, travel_screen, build_screen, quit_screen, tune_screen,
	inspect_screen, watch_screen, compare_screen, sweep_screen, pager_screen;

/* The commands that open them, each in its screen's file. */
command_function cmd_mark, cmd_tune, cmd_inspect, cmd_watch, cmd_compare, cmd_sweep;

/* In pager.c. Takes the text; a script prints it. sought may be NULL. */
void planner_show_text(struct planner *planner, const char *title, struct text *text,
		       const char *sought);
/* In build.c. Uses up the corners that were marked, with the cursor as the last. */
void planner_take_marks(struct planner *planner, cell_array *cells);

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
void describe_progress(struct text *text, const char *work, double share, double seconds);

/* In popup.c. */
void draw_popup(struct pane body, const struct planner *planner, const struct scene *scene,
		const legend_array *legend);

/* In pager.c. */
const char *pager_title(const void *state);

#endif
