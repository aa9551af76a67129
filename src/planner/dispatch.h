/* dispatch.h - running commands in their turn, from lines, keys and pasted text. */
#ifndef PLANNER_DISPATCH_H
#define PLANNER_DISPATCH_H

#include "planner/planner.h"

/* Runs one line of the : prompt. */
int planner_command(struct planner *planner, const char *line, struct error *err);
/* The same, with any failure shown as a message. */
void planner_run_line(struct planner *planner, const char *line, int count);
void planner_key(struct planner *planner, key_code key);
/* Pasted text is never run: it goes into the prompt, or on the map is a point to go to. */
void planner_paste(struct planner *planner, const char *text);
/* Whether work in hand may yet open a screen or a prompt, and so change what keys mean. */
bool planner_holds_keys(const struct planner *planner);

#endif
