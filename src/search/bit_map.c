#include "search/bit_map.h"

#include <endian.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cost/graph_parts.h"
#include "search/node_path.h"
#include "world/lattice.h"

/* A bit for each of count cells, up to 64, that is open. */
static uint64_t
pack(const uint8_t *barriers, size_t count)
{
	uint64_t bits = 0;

	for (size_t i = 0; i < count; i += 8) {
		uint64_t eight;

		memcpy(&eight, barriers + i, sizeof(eight));
		/* Only BARRIER_NONE has its top bit set; this gathers those bits. */
		bits |= ((le64toh(eight) & UINT64_C(0x8080808080808080)) *
				 UINT64_C(0x0002040810204081) >>
			 56)
			<< i;
	}
	return count < 64 ? bits & ((UINT64_C(1) << count) - 1) : bits;
}

/* Swaps quarters, then the quarters of each quarter, and so on down. */
static void
transpose(uint64_t *square)
{
	uint64_t mask = UINT32_MAX;

	for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
		for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
			const uint64_t differ = (square[row] >> half ^ square[row + half]) & mask;

			square[row] ^= differ << half;
			square[row + half] ^= differ;
		}
	}
}

void
bit_map_read(struct bit_map *map, const struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const size_t width = (size_t)lattice->stride,
		     height = (lattice->count - LATTICE_SLACK) / width;
	struct bit_rows *across = &map->rows[ACROSS], *down = &map->rows[DOWN];

	bit_map_release(map);
	across->words = width / 64 + 1;
	down->words = height / 64 + 1;
	map->stride = lattice->stride;
	map->count = 64 * across->words * down->words;
	for (struct bit_rows *rows = across; rows <= down; rows++) {
		rows->open = pages_new(3 * map->count, sizeof(*rows->open));
		rows->stops[0] = rows->open + map->count;
		rows->stops[1] = rows->open + 2 * map->count;
	}
	for (size_t y = 0; y < height; y += 64) {
		for (size_t x = 0; x < width; x += 64) {
			uint64_t square[64] = {0};

			for (size_t i = 0; i < 64 && y + i < height; i++)
				across->open[(y + i) * across->words + x / 64] = square[i] =
					pack(graph->passability.barriers + (y + i) * width + x,
					     width - x < 64 ? width - x : 64);
			transpose(square);
			for (size_t i = 0; i < 64; i++)
				down->open[(x + i) * down->words + y / 64] = square[i];
		}
	}
}

void
bit_map_release(struct bit_map *map)
{
	for (int axis = ACROSS; axis <= DOWN; axis++)
		pages_free(map->rows[axis].open);
	*map = (struct bit_map){0};
}

static int
sign_of(int value)
{
	return (value > 0) - (value < 0);
}

static void
repeat_step(struct node_path *path, node_id step, int count)
{
	node_id node = ARRAY_LAST(path->nodes), *out = path->nodes.at + path->nodes.count;

	for (int i = 0; i < count; i++)
		out[i] = node += step;
	path->nodes.count += (size_t)count;
}

void
bit_map_walk(const struct bit_map *map, struct spot to, bool diagonal_first, struct node_path *path)
{
	const struct spot from = spot_of(map, ARRAY_LAST(path->nodes));
	const int x = to.at[ACROSS] - from.at[ACROSS], y = to.at[DOWN] - from.at[DOWN];
	const node_id across = (node_id)sign_of(x), down = (node_id)(sign_of(y) * map->stride);
	const int diagonals = int_min(abs(x), abs(y));

	ARRAY_RESERVE(path->nodes, path->nodes.count + (size_t)int_max(abs(x), abs(y)));
	repeat_step(path, across + down, diagonal_first ? diagonals : 0);
	repeat_step(path, abs(x) > abs(y) ? across : down, abs(abs(x) - abs(y)));
	repeat_step(path, across + down, diagonal_first ? 0 : diagonals);
}
