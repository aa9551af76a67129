/* schedule.h - what the planner does between keys: the worker's tasks, and alarms. */
#ifndef PLANNER_SCHEDULE_H
#define PLANNER_SCHEDULE_H

#include "planner/planner.h"

void planner_files_changed(struct planner *planner);

/*
 * Collects finished work, starts more, and does whatever is due. It waits up to
 * timeout_ms milliseconds for a preview, so that one frame can show both.
 */
void planner_update(struct planner *planner, int timeout_ms);
/* Milliseconds until planner_update() has something to do; -1 for never. */
int planner_timeout_ms(const struct planner *planner);

#endif
