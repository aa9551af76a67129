/* obstacles.h - lines with no width that cannot be stepped over: rivers, shores, cliffs, fences. */
#ifndef WORLD_OBSTACLES_H
#define WORLD_OBSTACLES_H

#include "base/hash.h"
#include "base/memory.h"
#include "world/lattice.h"

/* Each stops those who cannot enter that surface. */
enum obstacle_kind { OBSTACLE_WATER, OBSTACLE_WALL, OBSTACLE_KINDS };

/* The part of a line in one cell. */
struct obstacle {
	struct vec a, b;
	enum obstacle_kind kind;
	uint32_t next; /* one more than the index of the next in that cell */
};

/* All lie on level 0. Zeroed, there are none. */
struct obstacles {
	ARRAY(struct obstacle) pieces;
	struct hash index; /* by node: one more than the index of its first piece */
	/* By kind and node: a bit for each of the eight steps, in reading order, that is cut. Or
	 * NULL. */
	uint8_t *cuts[OBSTACLE_KINDS];
};

void obstacles_add(struct obstacles *obstacles, const struct lattice *lattice,
		   enum obstacle_kind kind, struct vec a, struct vec b);
void obstacles_release(struct obstacles *obstacles);

/* Lets every step into some cells, and out of them, through. */
void obstacles_clear(struct obstacles *obstacles, const struct lattice *lattice, struct box cells);
/* Whether a line meets an obstacle of some kinds, a bit for each. */
bool obstacles_cross(const struct obstacles *obstacles, const struct lattice *lattice,
		     unsigned kinds, struct vec a, struct vec b);

#endif
