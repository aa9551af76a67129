/* previewing.h - keeping the preview, and any overlay of its field, up with the cursor. */
#ifndef PLANNER_PREVIEWING_H
#define PLANNER_PREVIEWING_H

#include "planner/planner.h"

/* Works out what the preview should be of, without starting on it. */
void planner_aim_preview(struct planner *planner);
/* Aims it, and has the worker start on it or stop what is out of date. */
void planner_pursue_preview(struct planner *planner);
/* Takes what the worker has handed back. */
void planner_take_preview(struct planner *planner);
/* Whether all that the worker is doing is to make later previews quicker. */
bool planner_works_unseen(const struct planner *planner);
/* What the worker has been at for long enough to mention, or NULL. */
const char *planner_busy_with(const struct planner *planner);
/* Calls off a preview, and waits until the worker has let go of the world. */
void planner_quiesce(struct planner *planner);
/* The same, and gives back the memory of its fields. */
void planner_drop_preview(struct planner *planner);

/* The route to the cursor as things are now, or one to where it just was; or NULL. */
const struct route *planner_preview(const struct planner *planner);
/* Why there is none, or NULL. */
const char *planner_why_no_preview(const struct planner *planner);
struct overlay_source planner_overlay(const struct planner *planner);
/* The same, having waited for any field that it needs. */
struct overlay_source planner_finish_overlay(struct planner *planner);

#endif
