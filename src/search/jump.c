#include "search/jump.h"

#include <endian.h>
#include <stdlib.h>

#include "search/heap.h"
#include "search/heuristic.h"

enum axis { ACROSS, DOWN };

/* Rows of bits: the map's rows for ACROSS, and its columns for DOWN. */
struct bit_rows {
	size_t words; /* in a row */
	uint64_t *open;
	/* Where a run must stop, going up [1] or down [0]: a wall, or a turning. */
	uint64_t *stops[2];
};

/* Column and row in the padded lattice, indexed by axis. */
struct spot {
	int at[2];
};

struct jump_point {
	struct spot spot;
	double cost;
	uint32_t parent;
	int8_t axis, sign; /* how it was reached; a sign of 0 for the start */
};

struct jumper {
	uint64_t version;
	struct bit_rows rows[2];
	struct spot goal;
	ARRAY(struct jump_point) points;
	struct hash known; /* one more than a spot's index in points */
	struct heap heap;
};

struct jumper *
jumper_new(void)
{
	return memory_new(1, sizeof(struct jumper));
}

static void
release_rows(struct jumper *jumper)
{
	for (int axis = ACROSS; axis <= DOWN; axis++)
		pages_free(jumper->rows[axis].open);
}

void
jumper_free(struct jumper *jumper)
{
	if (jumper == NULL)
		return;
	release_rows(jumper);
	free(jumper->points.at);
	hash_free(&jumper->known);
	free(jumper->heap.at);
	free(jumper);
}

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

/* A run may turn where a cell beside it is open and the one before that is not. */
static void
find_stops(struct bit_rows *rows, size_t count)
{
	const uint64_t *open = rows->open;

	for (size_t i = rows->words + 1; i + rows->words + 1 < count; i++) {
		uint64_t up = ~open[i], down = ~open[i];

		for (size_t side = i - rows->words; side <= i + rows->words;
		     side += 2 * rows->words) {
			up |= open[side] & ~(open[side] << 1 | open[side - 1] >> 63);
			down |= open[side] & ~(open[side] >> 1 | open[side + 1] << 63);
		}
		rows->stops[1][i] = up;
		rows->stops[0][i] = down;
	}
}

static void
read_graph(struct jumper *jumper, const struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const size_t width = (size_t)lattice->stride,
		     height = (lattice->count - LATTICE_SLACK) / width;
	struct bit_rows *across = &jumper->rows[ACROSS], *down = &jumper->rows[DOWN];
	size_t count;

	release_rows(jumper);
	across->words = width / 64 + 1;
	down->words = height / 64 + 1;
	count = 64 * across->words * down->words;
	for (struct bit_rows *rows = across; rows <= down; rows++) {
		rows->open = pages_new(3 * count, sizeof(*rows->open));
		rows->stops[0] = rows->open + count;
		rows->stops[1] = rows->open + 2 * count;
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
	find_stops(across, count);
	find_stops(down, count);
	jumper->version = graph->version;
}

INLINE bool
is_open(const struct jumper *jumper, struct spot spot)
{
	const struct bit_rows *rows = &jumper->rows[ACROSS];
	const size_t x = (size_t)spot.at[ACROSS];

	return (rows->open[(size_t)spot.at[DOWN] * rows->words + x / 64] >> x % 64 & 1) != 0;
}

INLINE struct spot
moved(struct spot spot, int axis, int by)
{
	return (struct spot){{spot.at[ACROSS] + (axis == ACROSS ? by : 0),
			      spot.at[DOWN] + (axis == DOWN ? by : 0)}};
}

static float
distance(struct spot a, struct spot b)
{
	return octile_distance((float)(a.at[ACROSS] - b.at[ACROSS]),
			       (float)(a.at[DOWN] - b.at[DOWN]));
}

static void
offer(struct jumper *jumper, struct jump_point point)
{
	uint32_t *known = hash_at(&jumper->known, (uint64_t)point.spot.at[DOWN] << 32 |
							  (uint32_t)point.spot.at[ACROSS]);

	if (*known == 0) {
		ARRAY_PUSH(jumper->points, point);
		*known = (uint32_t)jumper->points.count;
	} else if (point.cost < jumper->points.at[*known - 1].cost - 1e-7) {
		jumper->points.at[*known - 1] = point;
	} else {
		return;
	}
	heap_push(&jumper->heap,
		  (struct heap_item){(float)(point.cost + distance(point.spot, jumper->goal)),
				     (float)point.cost, *known - 1});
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

/* Runs straight on from a spot, and offers the turning or goal that it meets. */
INLINE void
run(struct jumper *jumper, uint32_t parent, struct spot from, double cost, int axis, int sign)
{
	const struct bit_rows *rows = &jumper->rows[axis];
	const size_t row = (size_t)from.at[1 - axis] * rows->words;
	int stop = next_stop(rows->stops[sign > 0] + row, from.at[axis], sign), length;

	if (from.at[1 - axis] == jumper->goal.at[1 - axis] &&
	    (jumper->goal.at[axis] - from.at[axis]) * sign > 0 &&
	    (stop - jumper->goal.at[axis]) * sign > 0)
		stop = jumper->goal.at[axis];
	if ((rows->open[row + (size_t)stop / 64] >> (size_t)stop % 64 & 1) == 0)
		return;
	length = (stop - from.at[axis]) * sign;
	offer(jumper, (struct jump_point){moved(from, axis, length * sign), cost + length, parent,
					  (int8_t)axis, (int8_t)sign});
}

/* Walks a diagonal, running out both ways from each cell; none is itself queued. */
INLINE void
sweep_signed(struct jumper *jumper, uint32_t parent, int across, int down)
{
	struct spot at = jumper->points.at[parent].spot;
	double cost = jumper->points.at[parent].cost;

	while (is_open(jumper, moved(at, ACROSS, across)) &&
	       is_open(jumper, moved(at, DOWN, down)) &&
	       is_open(jumper, moved(moved(at, ACROSS, across), DOWN, down))) {
		at = moved(moved(at, ACROSS, across), DOWN, down);
		cost += M_SQRT2;
		if (at.at[ACROSS] == jumper->goal.at[ACROSS] &&
		    at.at[DOWN] == jumper->goal.at[DOWN])
			offer(jumper, (struct jump_point){at, cost, parent, ACROSS, 1});
		run(jumper, parent, at, cost, ACROSS, across);
		run(jumper, parent, at, cost, DOWN, down);
	}
}

INLINE void
sweep(struct jumper *jumper, uint32_t parent, struct spot way)
{
	if (way.at[ACROSS] > 0 && way.at[DOWN] > 0)
		sweep_signed(jumper, parent, 1, 1);
	else if (way.at[ACROSS] > 0)
		sweep_signed(jumper, parent, 1, -1);
	else if (way.at[DOWN] > 0)
		sweep_signed(jumper, parent, -1, 1);
	else
		sweep_signed(jumper, parent, -1, -1);
}

INLINE void
go_on(struct jumper *jumper, uint32_t index, int axis, int sign)
{
	const struct jump_point point = jumper->points.at[index];
	const struct spot ahead = moved((struct spot){{0, 0}}, axis, sign);

	run(jumper, index, point.spot, point.cost, axis, sign);
	for (int side = -1; side <= 1; side += 2) {
		const struct spot beside = moved(point.spot, 1 - axis, side);

		if (point.sign != 0 &&
		    (!is_open(jumper, beside) || is_open(jumper, moved(beside, axis, -sign))))
			continue;
		run(jumper, index, point.spot, point.cost, 1 - axis, side);
		sweep(jumper, index, moved(ahead, 1 - axis, side));
	}
}

INLINE void
expand_body(struct jumper *jumper, uint32_t index)
{
	const struct jump_point point = jumper->points.at[index];

	/* From the start, going on both ways along one axis covers everything. */
	for (int sign = -1; sign <= 1; sign += 2) {
		if (point.sign == -sign)
			continue;
		if (point.axis == ACROSS)
			go_on(jumper, index, ACROSS, sign);
		else
			go_on(jumper, index, DOWN, sign);
	}
}

DISPATCHED(expand, (struct jumper * jumper, uint32_t index), expand_body, (jumper, index))

static int
sign_of(int value)
{
	return (value > 0) - (value < 0);
}

/* Backwards from the goal, so each jump's straight part comes before its diagonal. */
static void
trace(const struct jumper *jumper, uint32_t index, ptrdiff_t stride, struct node_path *path)
{
	const struct jump_point *point = &jumper->points.at[index];
	node_id node = (node_id)(point->spot.at[DOWN] * stride + point->spot.at[ACROSS]);

	node_path_clear(path);
	for (; point->sign != 0; point = &jumper->points.at[point->parent]) {
		const struct spot parent = jumper->points.at[point->parent].spot;
		const int x = parent.at[ACROSS] - point->spot.at[ACROSS];
		const int y = parent.at[DOWN] - point->spot.at[DOWN];
		const node_id across = (node_id)sign_of(x), down = (node_id)(sign_of(y) * stride);
		const int straight = abs(abs(x) - abs(y)), steps = int_max(abs(x), abs(y));

		ARRAY_RESERVE(path->nodes, path->nodes.count + (size_t)steps);
		for (int i = 0; i < steps; i++) {
			path->nodes.at[path->nodes.count++] = node;
			node += i >= straight ? across + down : abs(x) > abs(y) ? across : down;
		}
	}
	ARRAY_PUSH(path->nodes, node);
	node_path_reverse(path, 0);
}

bool
jumper_find(struct jumper *jumper, const struct graph *graph, node_id from, node_id to,
	    struct node_path *path, size_t *expanded)
{
	const node_id stride = (node_id)graph->grid.lattice.stride;

	if (jumper->version != graph->version)
		read_graph(jumper, graph);
	jumper->goal = (struct spot){{(int)(to % stride), (int)(to / stride)}};
	jumper->points.count = jumper->heap.count = 0;
	hash_clear(&jumper->known);
	offer(jumper, (struct jump_point){.spot = {{(int)(from % stride), (int)(from / stride)}}});
	while (jumper->heap.count > 0) {
		const struct heap_item item = heap_pop(&jumper->heap);
		const struct jump_point *point = &jumper->points.at[item.id];

		if (item.cost != (float)point->cost)
			continue;
		if (distance(point->spot, jumper->goal) == 0) {
			trace(jumper, item.id, stride, path);
			return true;
		}
		++*expanded;
		expand(jumper, item.id);
	}
	return false;
}
