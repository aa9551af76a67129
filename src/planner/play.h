/* play.h - moving the units, a step at a time or as the clock runs. */
#ifndef PLANNER_PLAY_H
#define PLANNER_PLAY_H

#include "planner/planner.h"

enum { TICK_MS = 100, SCRUB_SECONDS = 15 * MINUTE };

void play_start(struct planner *planner);
void play_tick(struct planner *planner);

bool any_unit_is_busy(const struct document *document);
/*
 * Part of a change. Moves each unit a cell, or lets it wait. The clock runs on by the traveller's
 * step, or failing that by the longest of the others'. Returns how many are under way, or -1.
 */
int play_step(struct planner *planner, struct error *err);

#endif
