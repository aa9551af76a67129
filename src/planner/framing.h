/* framing.h - which part of the map is in view, and the cursor within it. */
#ifndef PLANNER_FRAMING_H
#define PLANNER_FRAMING_H

#include "planner/planner.h"

void planner_move_cursor(struct planner *planner, struct cell cell);

/* Zooms to some cells, with a margin. */
void planner_frame(struct planner *planner, struct box cells);

void planner_reframe(struct planner *planner, enum framing framing);
/* In screen cells of the map. */
void planner_resize(struct planner *planner, int columns, int rows);
/* Moves the cursor, to anything named that shares the screen cell. */
void planner_point_at(struct planner *planner, struct cell cell);
void planner_click(struct planner *planner, int column, int row);

#endif
