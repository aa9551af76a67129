/* bit_map.h - the open cells of a uniform graph as bits, to be scanned a word at a time. */
#ifndef SEARCH_BIT_MAP_H
#define SEARCH_BIT_MAP_H

#include "search/heuristic.h"
#include "search/node_path.h"

enum axis { ACROSS, DOWN };

/* Rows of bits: the map's rows for ACROSS, and its columns for DOWN. */
struct bit_rows {
	size_t words; /* in a row */
	uint64_t *open;
	/* Where a run must stop, going up [1] or down [0]: a wall, or as the owner says. */
	uint64_t *stops[2];
};

/* Column and row in the padded lattice, indexed by axis. */
struct spot {
	int at[2];
};

/* Zeroed, it is empty. */
struct bit_map {
	struct bit_rows rows[2];
	size_t count; /* of words, along either axis */
	ptrdiff_t stride; /* of the lattice */
};

/* Leaves the stops clear. */
void bit_map_read(struct bit_map *map, const struct graph *graph);
void bit_map_release(struct bit_map *map);

/* Goes on from a path's last node to a spot; diagonally first, or else last. */
void bit_map_walk(const struct bit_map *map, struct spot to, bool diagonal_first,
		  struct node_path *path);

INLINE struct spot
spot_of(const struct bit_map *map, node_id node)
{
	return (struct spot){
		{(int)(node % (node_id)map->stride), (int)(node / (node_id)map->stride)}};
}

INLINE node_id
spot_node(const struct bit_map *map, struct spot spot)
{
	return (node_id)(spot.at[DOWN] * map->stride + spot.at[ACROSS]);
}

INLINE bool
spot_is_open(const struct bit_map *map, struct spot spot)
{
	const struct bit_rows *rows = &map->rows[ACROSS];
	const size_t x = (size_t)spot.at[ACROSS];

	return (rows->open[(size_t)spot.at[DOWN] * rows->words + x / 64] >> x % 64 & 1) != 0;
}

INLINE struct spot
spot_moved(struct spot spot, int axis, int by)
{
	return (struct spot){{spot.at[ACROSS] + (axis == ACROSS ? by : 0),
			      spot.at[DOWN] + (axis == DOWN ? by : 0)}};
}

INLINE float
spot_distance(struct spot a, struct spot b)
{
	return octile_distance((float)(a.at[ACROSS] - b.at[ACROSS]),
			       (float)(a.at[DOWN] - b.at[DOWN]));
}

/* Whether a diagonal step from a spot cuts no corner, and ends on open ground. */
INLINE bool
spot_may_slant(const struct bit_map *map, struct spot from, int across, int down)
{
	return spot_is_open(map, spot_moved(from, ACROSS, across)) &&
	       spot_is_open(map, spot_moved(from, DOWN, down)) &&
	       spot_is_open(map, spot_moved(spot_moved(from, ACROSS, across), DOWN, down));
}

/* The first stop beyond a place in a row. The border always holds one. */
INLINE int
next_stop(const uint64_t *stops, int from, int sign)
{
	const unsigned start = (unsigned)(from + sign);
	size_t word = start / 64;
	uint64_t bits = stops[word] &
			(sign > 0 ? UINT64_MAX << start % 64 : UINT64_MAX >> (63 - start % 64));

	while (bits == 0)
		bits = stops[word += (size_t)sign];
	return (int)word * 64 + (sign > 0 ? __builtin_ctzll(bits) : 63 - __builtin_clzll(bits));
}

#endif
