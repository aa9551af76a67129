/* phrases.h - random keys and command lines, most of which make sense where the planner is. */
#ifndef TESTS_STRESS_PHRASES_H
#define TESTS_STRESS_PHRASES_H

#include "planner/planner.h"

/* Most often one that the screen, or the prompt, has a use for. */
key_code phrase_key(const struct planner *planner, uint32_t *seed);
/* Appends a command with its arguments. */
void phrase_command(const struct planner *planner, uint32_t *seed, struct text *line);

#endif
