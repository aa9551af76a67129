#include "search/jump.h"

#include <stdlib.h>

#include "cost/graph_parts.h"
#include "search/bit_map.h"
#include "search/heap.h"

struct jump_point {
	struct spot spot;
	double cost;
	uint32_t parent;
	int8_t axis, sign; /* how it was reached; a sign of 0 for the start */
};

struct jumper {
	uint64_t version;
	struct bit_map map;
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

void
jumper_free(struct jumper *jumper)
{
	if (jumper == NULL)
		return;
	bit_map_release(&jumper->map);
	free(jumper->points.at);
	hash_free(&jumper->known);
	free(jumper->heap.at);
	free(jumper);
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
		  (struct heap_item){(float)(point.cost + spot_distance(point.spot, jumper->goal)),
				     (float)point.cost, *known - 1});
}

/* Runs straight on from a spot, and offers the turning or goal that it meets. */
INLINE void
run(struct jumper *jumper, uint32_t parent, struct spot from, double cost, int axis, int sign)
{
	const struct bit_rows *rows = &jumper->map.rows[axis];
	const size_t row = (size_t)from.at[1 - axis] * rows->words;
	int stop = next_stop(rows->stops[sign > 0] + row, from.at[axis], sign), length;

	if (from.at[1 - axis] == jumper->goal.at[1 - axis] &&
	    (jumper->goal.at[axis] - from.at[axis]) * sign > 0 &&
	    (stop - jumper->goal.at[axis]) * sign > 0)
		stop = jumper->goal.at[axis];
	if ((rows->open[row + (size_t)stop / 64] >> (size_t)stop % 64 & 1) == 0)
		return;
	length = (stop - from.at[axis]) * sign;
	offer(jumper, (struct jump_point){spot_moved(from, axis, length * sign), cost + length,
					  parent, (int8_t)axis, (int8_t)sign});
}

/* Walks a diagonal, running out both ways from each cell; none is itself queued. */
INLINE void
sweep_signed(struct jumper *jumper, uint32_t parent, int across, int down)
{
	struct spot at = jumper->points.at[parent].spot;
	double cost = jumper->points.at[parent].cost;

	while (spot_may_slant(&jumper->map, at, across, down)) {
		at = spot_moved(spot_moved(at, ACROSS, across), DOWN, down);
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
	const struct spot ahead = spot_moved((struct spot){{0, 0}}, axis, sign);

	run(jumper, index, point.spot, point.cost, axis, sign);
	for (int side = -1; side <= 1; side += 2) {
		const struct spot beside = spot_moved(point.spot, 1 - axis, side);

		if (point.sign != 0 &&
		    (!spot_is_open(&jumper->map, beside) ||
		     spot_is_open(&jumper->map, spot_moved(beside, axis, -sign))))
			continue;
		run(jumper, index, point.spot, point.cost, 1 - axis, side);
		sweep(jumper, index, spot_moved(ahead, 1 - axis, side));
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

/* Backwards from the goal, so each jump's straight part comes before its diagonal. */
static void
trace(const struct jumper *jumper, const struct jump_point *point, struct node_path *path)
{
	node_path_clear(path);
	ARRAY_PUSH(path->nodes, spot_node(&jumper->map, point->spot));
	for (; point->sign != 0; point = &jumper->points.at[point->parent])
		bit_map_walk(&jumper->map, jumper->points.at[point->parent].spot, false, path);
	node_path_reverse(path, 0);
}

bool
jumper_find(struct jumper *jumper, const struct graph *graph, node_id from, node_id to,
	    struct node_path *path, size_t *expanded)
{
	if (jumper->version != graph->version) {
		bit_map_read(&jumper->map, graph);
		find_stops(&jumper->map.rows[ACROSS], jumper->map.count);
		find_stops(&jumper->map.rows[DOWN], jumper->map.count);
		jumper->version = graph->version;
	}
	jumper->goal = spot_of(&jumper->map, to);
	jumper->points.count = jumper->heap.count = 0;
	hash_clear(&jumper->known);
	offer(jumper, (struct jump_point){.spot = spot_of(&jumper->map, from)});
	while (jumper->heap.count > 0) {
		const struct heap_item item = heap_pop(&jumper->heap);
		const struct jump_point *point = &jumper->points.at[item.id];

		if (item.cost != (float)point->cost)
			continue;
		if (spot_distance(point->spot, jumper->goal) == 0) {
			trace(jumper, point, path);
			return true;
		}
		++*expanded;
		expand(jumper, item.id);
	}
	return false;
}
