/*
 * tiles.h - a field's frontier as a heap of tiles, keyed by the least news that each has had.
 *
 * A tile's window overlaps its neighbours' by a step, so that every step lies within one. Arcs are
 * followed from a heap of their own, in turn with the tiles.
 */
#ifndef SEARCH_TILES_H
#define SEARCH_TILES_H

#include "cost/graph_parts.h"
#include "search/heap.h"
#include "search/tile_kernel.h"

struct field;

/* How a grid is cut up. */
struct tiling {
	int pitch; /* blocks from one tile to the next */
	int across, down; /* with an empty tile at each end of a row, and an empty row likewise */
	size_t count;
};

struct tiling tiling_of(const struct graph *graph);

/* Those whose windows hold a block. Returns how many. */
int tiling_holders(const struct tiling *tiling, const struct lattice *lattice, node_id block,
		   uint32_t tiles[4]);
/* The blocks in a tile's window. */
struct box tiling_window(const struct tiling *tiling, const struct lattice *lattice, uint32_t tile,
			 int *level);

/* Zeroed, it is empty. */
struct tiles {
	struct tiling tiling;
	struct tile_job job;
	ARRAY(struct tile_state) states;
	struct heap heap, arcs;
	ARRAY(struct heap_item) deferred;
	ARRAY(struct tile_visit) visits; /* the round in hand */
	uint32_t round;
	float surplus; /* of blocks gained over those that the bucket queue would have, lately */
	ARRAY(void *) scratches; /* by thread */
	struct crew *crew; /* or NULL */
};

void tiles_release(struct tiles *tiles);
/* Empties them, for the field's graph as it now is. */
void tiles_begin(struct field *field);
/* Only brings them up to date with that. */
void tiles_follow_graph(struct field *field);

/* Puts a node, whose cost is set, on the frontier. */
void tiles_wake(struct field *field, node_id node);
/* Has a tile swept again, from the least cost in its window. */
void tiles_wake_whole(struct field *field, uint32_t tile);
/* Infinite if the frontier is empty. */
float tiles_floor(const struct tiles *tiles);
/* Sweeps one round of the cheapest. False if that has lately been slower than the queue. */
bool tiles_advance(struct field *field);

typedef void frontier_function(struct field *field, node_id node);

/* Hands over each node that may be on the frontier, and empties that. */
void tiles_drain(struct field *field, frontier_function *take);

/* Whether a round has enough tiles to share out. */
bool tiles_want_help(const struct field *field);
/* Runs lead on this thread, while others help with each round that it sweeps. */
void tiles_with_help(struct field *field, void (*lead)(void *context), void *context);

#endif
