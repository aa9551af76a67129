/* autosave.h - keeping unsaved work, on a thread of its own so that keys never wait for a disk. */
#ifndef PLANNER_AUTOSAVE_H
#define PLANNER_AUTOSAVE_H

#include "planner/planner.h"

void autosave_note_change(struct planner *planner);
void autosave_write(struct planner *planner);
void autosave_close(struct planner *planner, bool keep);

#endif
