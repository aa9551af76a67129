/*
 * tile_stack.h - what the tiles of a tile map mean, as they are laid one upon another.
 *
 * The topmost that has a meaning wins. One that means something only to some modes lets what is
 * beneath it stand for the rest.
 */
#ifndef MAPS_TILE_STACK_H
#define MAPS_TILE_STACK_H

#include "maps/tile_map.h"

/* The bits of a tile's number that only flip it or turn it. */
#define TILE_FLIPS 0xf0000000U

/* One tile of a tileset. */
struct tile_face {
	const char *tileset, *class; /* either may be empty */
	uint32_t id;
	enum answer blocked; /* these two are its own properties */
	double cost; /* or NaN */
};

/* Describes the tile that a number stands for. */
typedef int face_finder(void *context, uint32_t number, struct tile_face *face, struct error *err);

/* Zero all but the first three. */
struct tile_stack {
	const struct tile_reading *reading;
	face_finder *find_face;
	void *context;
	struct hash laid; /* by number and what was beneath: one more than what that makes */
	struct hash listed; /* the digests of the names in meaningless */
	struct text meaningless;
};

/* Starts a map on which nothing has been laid. */
int tile_stack_begin(struct tile_stack *stack, double width, double height, struct error *err);
/* Lays tiles on some cells, row by row. They are numbered from 1, and 0 is none. */
int tile_stack_lay(struct tile_stack *stack, struct box cells, const uint32_t *numbers,
		   struct error *err);
/* Settles what an empty cell is, and says what was assumed. It releases the stack in any case. */
int tile_stack_finish(struct tile_stack *stack, int rc, struct error *err);

/* In tile_csv.c and tiled.c. */
int tile_csv_read(const struct tile_reading *reading, struct error *err);
int tiled_read(const struct tile_reading *reading, struct error *err);

#endif
