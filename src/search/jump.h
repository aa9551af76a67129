/*
 * jump.h - jump point search, for graphs on which every open cell costs the
 * same.
 *
 * Of the many equally short ways between two cells it follows only the one that
 * takes its diagonals first, and stops only where a wall's end lets that turn.
 */
#ifndef SEARCH_JUMP_H
#define SEARCH_JUMP_H

#include "search/node_path.h"

struct jumper;

struct jumper *jumper_new(void);
/* Accepts NULL. */
void jumper_free(struct jumper *jumper);

/* graph must be uniform. Overwrites path, or returns false for no way. */
bool jumper_find(struct jumper *jumper, const struct graph *graph, node_id from, node_id to,
		 struct node_path *path, size_t *expanded);

#endif
