#include "search/subgoals.h"

#include <stdlib.h>

#include "base/lanes.h"
#include "base/memory.h"
#include "cost/graph.h"
#include "search/bit_map.h"
#include "search/heap.h"
#include "search/node_path.h"
#include "world/lattice.h"

enum {
	LANDMARK_VECTORS = 3,
	LANDMARKS = LANDMARK_VECTORS * LANE_COUNT,
	SUBGOAL_WORTH = 6, /* jump points that could be expanded while one subgoal is prepared */
	SUBGOAL_BYTES = 256, /* about, with its edges and a label */
};

#define NO_SUBGOAL UINT32_MAX
/* Ways that differ by less than this ratio are equal but for rounding. */
#define ROUNDING 1.000001F
/* Keys favour the furthest along of equal ways. Only the order of the search is changed by it. */
#define HASTE 1.0005F

/* How far a cell is from each landmark; 0 if it cannot be reached. */
struct bearings {
	float to[LANDMARKS];
};

struct subgoals {
	struct bit_map map; /* runs stop at walls and subgoals */
	uint32_t count;
	uint32_t *before; /* for each word of the rows, the subgoals in earlier ones */
	struct spot *spots;
	uint32_t *first_edges; /* and one more */
	subgoal_edge_array edges;
	struct bearings *bearings;
};

struct subgoal_label {
	uint32_t stamp, parent;
	float cost, estimate;
	float rest; /* to the goal, if that is one jump on; or infinity */
};

/* A subgoal is open, and so are two cells beside it, but not the one between those. */
static void
mark_subgoals(struct bit_rows *rows, size_t count)
{
	const uint64_t *open = rows->open;

	for (size_t i = rows->words + 1; i + rows->words + 1 < count; i++) {
		const uint64_t left = open[i] << 1 | open[i - 1] >> 63,
			       right = open[i] >> 1 | open[i + 1] << 63;
		uint64_t stops = ~open[i];

		for (size_t side = i - rows->words; side <= i + rows->words;
		     side += 2 * rows->words)
			stops |= open[side] & ((left & ~(open[side] << 1 | open[side - 1] >> 63)) |
					       (right & ~(open[side] >> 1 | open[side + 1] << 63)));
		rows->stops[0][i] = stops;
	}
}

INLINE uint64_t
subgoals_in(const struct subgoals *subgoals, size_t word)
{
	return subgoals->map.rows[ACROSS].open[word] & subgoals->map.rows[ACROSS].stops[0][word];
}

INLINE uint32_t
subgoal_at(const struct subgoals *subgoals, struct spot spot)
{
	const unsigned x = (unsigned)spot.at[ACROSS];
	const size_t word = (size_t)spot.at[DOWN] * subgoals->map.rows[ACROSS].words + x / 64;
	const uint64_t bits = subgoals_in(subgoals, word) << (63 - x % 64);

	return bits >> 63 != 0 ? subgoals->before[word] + (uint32_t)__builtin_popcountll(bits) - 1
			       : NO_SUBGOAL;
}

INLINE bool
add_edge(const struct subgoals *subgoals, struct spot from, struct spot to,
	 subgoal_edge_array *edges)
{
	const uint32_t index = subgoal_at(subgoals, to);

	if (index != NO_SUBGOAL)
		ARRAY_PUSH(*edges, (struct subgoal_edge){index, spot_distance(from, to)});
	return index != NO_SUBGOAL;
}

/* Runs on from a cell, and takes any subgoal that it meets in so many. Returns how many are clear.
 */
INLINE int
run(const struct subgoals *subgoals, struct spot origin, struct spot at, int axis, int sign,
    int most, subgoal_edge_array *edges)
{
	const struct bit_rows *rows = &subgoals->map.rows[axis];
	const int length = (next_stop(rows->stops[0] + (size_t)at.at[1 - axis] * rows->words,
				      at.at[axis], sign) -
			    at.at[axis]) *
			   sign;

	if (length > most)
		return most;
	add_edge(subgoals, origin, spot_moved(at, axis, length * sign), edges);
	return length - 1;
}

/* Adds the subgoals to which every shortest way over open ground is clear, and passes no other. */
INLINE void
connect_body(const struct subgoals *subgoals, struct spot from, subgoal_edge_array *edges)
{
	int clear[2][2];

	for (int i = 0; i < 4; i++)
		clear[i / 2][i % 2] = run(subgoals, from, from, i / 2, i % 2 * 2 - 1, INT32_MAX,
					  edges);
	for (int i = 0; i < 4; i++) {
		const int across = i / 2 * 2 - 1, down = i % 2 * 2 - 1;
		int most[] = {clear[ACROSS][i / 2], clear[DOWN][i % 2]};

		for (struct spot at = from; spot_may_slant(&subgoals->map, at, across, down);) {
			at = spot_moved(spot_moved(at, ACROSS, across), DOWN, down);
			if (add_edge(subgoals, from, at, edges))
				break;
			most[ACROSS] = run(subgoals, from, at, ACROSS, across, most[ACROSS], edges);
			most[DOWN] = run(subgoals, from, at, DOWN, down, most[DOWN], edges);
		}
	}
}

DISPATCHED(connect, (const struct subgoals *subgoals, struct spot from, subgoal_edge_array *edges),
	   connect_body, (subgoals, from, edges))

static void
list_edges(struct subgoals *subgoals, const struct progress *progress)
{
	const size_t words = subgoals->map.rows[ACROSS].words;
	uint32_t index = 0;

	subgoals->spots = memory_new(subgoals->count + 1, sizeof(*subgoals->spots));
	subgoals->first_edges = memory_new(subgoals->count + 1, sizeof(*subgoals->first_edges));
	for (size_t word = 0; word < subgoals->map.count && !progress_cancelled(progress); word++) {
		for (uint64_t bits = subgoals_in(subgoals, word); bits != 0; bits &= bits - 1) {
			subgoals->spots[index] =
				(struct spot){{(int)(word % words) * 64 + __builtin_ctzll(bits),
					       (int)(word / words)}};
			connect(subgoals, subgoals->spots[index], &subgoals->edges);
			subgoals->first_edges[++index] = (uint32_t)subgoals->edges.count;
		}
	}
}

/* Dijkstra's search. Unreached subgoals are left infinite. */
static void
measure_from(const struct subgoals *subgoals, uint32_t source, float *costs, struct heap *heap)
{
	for (uint32_t i = 0; i < subgoals->count; i++)
		costs[i] = INFINITY;
	costs[source] = 0;
	heap_push(heap, (struct heap_item){.id = source});
	while (heap->count > 0) {
		const struct heap_item item = heap_pop(heap);

		for (uint32_t i = subgoals->first_edges[item.id];
		     item.key == costs[item.id] && i < subgoals->first_edges[item.id + 1]; i++) {
			const struct subgoal_edge edge = subgoals->edges.at[i];

			if ((item.key + edge.length) * ROUNDING < costs[edge.to]) {
				costs[edge.to] = item.key + edge.length;
				heap_push(heap,
					  (struct heap_item){.key = costs[edge.to], .id = edge.to});
			}
		}
	}
}

/* Each landmark is the subgoal furthest from all before it; the first, from the seed. */
static void
take_bearings(struct subgoals *subgoals, uint32_t next, struct progress *progress)
{
	float *costs = memory_new(2 * (size_t)subgoals->count, sizeof(*costs)),
	      *nearest = costs + subgoals->count;
	struct heap heap = {0};

	for (int landmark = -1; landmark < LANDMARKS && !progress_cancelled(progress); landmark++) {
		float furthest = 0;

		progress_report(progress, (landmark + 1.0) / LANDMARKS);
		measure_from(subgoals, next, costs, &heap);
		for (uint32_t i = 0; i < subgoals->count; i++) {
			if (isinf(costs[i]))
				continue;
			if (landmark >= 0)
				subgoals->bearings[i].to[landmark] = costs[i];
			nearest[i] = landmark > 0 && nearest[i] < costs[i] ? nearest[i] : costs[i];
			next = nearest[i] > furthest ? i : next;
			furthest = nearest[i] > furthest ? nearest[i] : furthest;
		}
	}
	free(costs);
	free(heap.at);
}

struct subgoals *
subgoals_new(const struct graph *graph, node_id seed, double effort, struct progress *progress)
{
	struct subgoals *subgoals = memory_new(1, sizeof(*subgoals));
	struct bit_map *map = &subgoals->map;
	subgoal_edge_array near = {0};

	bit_map_read(map, graph);
	mark_subgoals(&map->rows[ACROSS], map->count);
	mark_subgoals(&map->rows[DOWN], map->count);
	subgoals->before = memory_new(map->count, sizeof(*subgoals->before));
	for (size_t word = 0; word < map->count; word++) {
		subgoals->before[word] = subgoals->count;
		subgoals->count += (uint32_t)__builtin_popcountll(subgoals_in(subgoals, word));
	}
	if (effort < (double)SUBGOAL_WORTH * subgoals->count ||
	    (double)SUBGOAL_BYTES * subgoals->count > memory_available() / 4) {
		subgoals_free(subgoals);
		return NULL;
	}
	list_edges(subgoals, progress);
	subgoals->bearings = pages_new(subgoals->count + 1, sizeof(*subgoals->bearings));
	connect(subgoals, spot_of(map, seed), &near);
	if (near.count > 0)
		take_bearings(subgoals, near.at->to, progress);
	free(near.at);
	if (!progress_cancelled(progress))
		return subgoals;
	subgoals_free(subgoals);
	return NULL;
}

void
subgoals_free(struct subgoals *subgoals)
{
	if (subgoals == NULL)
		return;
	bit_map_release(&subgoals->map);
	free(subgoals->before);
	free(subgoals->spots);
	free(subgoals->first_edges);
	free(subgoals->edges.at);
	pages_free(subgoals->bearings);
	free(subgoals);
}

void
subgoal_search_release(struct subgoal_search *search)
{
	free(search->labels.at);
	free(search->heap.at);
	free(search->ends[FORWARD].at);
	free(search->ends[BACKWARD].at);
}

/* One A* over the subgoals. */
struct quest {
	const struct subgoals *subgoals;
	struct subgoal_search *search;
	struct spot goal;
	struct bearings bearings; /* the goal's */
	struct heap_item leader; /* its key is infinite for none */
	float best;
	uint32_t last; /* the subgoal that the best way leaves for the goal */
	size_t expanded;
};

INLINE struct subgoal_label *
label_of(const struct quest *quest, uint32_t index)
{
	struct subgoal_label *label = &quest->search->labels.at[index];
	lanes most;

	if (label->stamp == quest->search->stamp)
		return label;
	most = lanes_of(spot_distance(quest->subgoals->spots[index], quest->goal));
	for (int i = 0; i < LANDMARKS; i += LANE_COUNT)
		most = lanes_max(lanes_abs(lanes_load(quest->subgoals->bearings[index].to + i) -
					   lanes_load(quest->bearings.to + i)),
				 most);
	*label = (struct subgoal_label){quest->search->stamp, NO_SUBGOAL, INFINITY,
					lanes_most(most), INFINITY};
	return label;
}

/* The best successor is mostly the next to be expanded, so it is kept out of the heap. */
INLINE void
enqueue(struct quest *quest, struct heap_item item)
{
	const bool leads = item.key < quest->leader.key;
	const struct heap_item other = leads ? quest->leader : item;

	quest->leader = leads ? item : quest->leader;
	if (!isinf(other.key))
		heap_push(&quest->search->heap, other);
}

INLINE struct heap_item
dequeue(struct quest *quest)
{
	struct heap *heap = &quest->search->heap;
	const struct heap_item leader = quest->leader;

	if (heap->count > 0 && heap->at->key < leader.key)
		return heap_pop(heap);
	quest->leader.key = INFINITY;
	return leader;
}

INLINE void
offer(struct quest *quest, uint32_t parent, struct subgoal_edge edge, float before)
{
	struct subgoal_label *label = label_of(quest, edge.to);
	const float cost = before + edge.length;

	if (cost * ROUNDING >= label->cost)
		return;
	label->cost = cost;
	label->parent = parent;
	if (cost + label->rest < quest->best) {
		quest->best = cost + label->rest;
		quest->last = edge.to;
	}
	if ((cost + label->estimate) * ROUNDING < quest->best)
		enqueue(quest, (struct heap_item){cost + label->estimate * HASTE, cost, edge.to});
}

INLINE void
pursue_body(struct quest *quest)
{
	const struct subgoals *subgoals = quest->subgoals;
	struct subgoal_search *search = quest->search;

	for (int i = 0; i < LANDMARKS; i += LANE_COUNT) {
		lanes least = lanes_of(INFINITY);

		EACH (end, search->ends[BACKWARD])
			least = lanes_min(lanes_load(subgoals->bearings[end->to].to + i) +
						  end->length,
					  least);
		lanes_store(quest->bearings.to + i, least, LANE_COUNT);
	}
	EACH (end, search->ends[BACKWARD])
		label_of(quest, end->to)->rest = end->length;
	EACH (end, search->ends[FORWARD])
		offer(quest, NO_SUBGOAL, *end, 0);
	for (struct heap_item item; (item = dequeue(quest)).key < quest->best * HASTE;) {

		if (item.cost != search->labels.at[item.id].cost ||
		    (item.cost + search->labels.at[item.id].estimate) * ROUNDING >= quest->best)
			continue;
		quest->expanded++;
		for (uint32_t i = subgoals->first_edges[item.id];
		     i < subgoals->first_edges[item.id + 1]; i++)
			offer(quest, item.id, subgoals->edges.at[i], item.cost);
	}
}

DISPATCHED(pursue, (struct quest * quest), pursue_body, (quest))

/* Whether the way that takes its diagonals first is clear. */
static bool
is_in_reach(const struct bit_map *map, struct spot at, struct spot to)
{
	while (spot_distance(at, to) > 0) {
		const int across = (to.at[ACROSS] > at.at[ACROSS]) -
				   (to.at[ACROSS] < at.at[ACROSS]);
		const int down = (to.at[DOWN] > at.at[DOWN]) - (to.at[DOWN] < at.at[DOWN]);

		if (!spot_may_slant(map, at, across, down))
			return false;
		at = spot_moved(spot_moved(at, ACROSS, across), DOWN, down);
	}
	return true;
}

static void
begin(const struct subgoals *subgoals, struct subgoal_search *search, const struct spot ends[2])
{
	if (search->labels.count < subgoals->count || search->stamp == UINT32_MAX) {
		ARRAY_RESERVE(search->labels, subgoals->count + 1);
		search->labels.count = search->labels.capacity;
		memset(search->labels.at, 0, search->labels.count * sizeof(*search->labels.at));
		search->stamp = 0;
	}
	search->stamp++;
	search->heap.count = 0;
	for (int end = FORWARD; end <= BACKWARD; end++) {
		search->ends[end].count = 0;
		if (!add_edge(subgoals, ends[end], ends[end], &search->ends[end]))
			connect(subgoals, ends[end], &search->ends[end]);
	}
}

bool
subgoals_find(const struct subgoals *subgoals, struct subgoal_search *search, node_id from,
	      node_id to, struct node_path *path, size_t *expanded)
{
	const struct bit_map *map = &subgoals->map;
	const struct spot ends[] = {spot_of(map, from), spot_of(map, to)};
	struct quest quest = {subgoals,		search,
			      ends[BACKWARD],	.leader.key = INFINITY,
			      .best = INFINITY, .last = NO_SUBGOAL};

	if (!is_in_reach(map, ends[BACKWARD], ends[FORWARD])) {
		begin(subgoals, search, ends);
		if (search->ends[BACKWARD].count > 0)
			pursue(&quest);
		*expanded += quest.expanded;
		if (quest.last == NO_SUBGOAL)
			return false;
	}
	node_path_clear(path);
	ARRAY_PUSH(path->nodes, to);
	/* Each jump is walked as it was scanned: those to the goal from the goal, the rest towards
	 * it. */
	for (uint32_t index = quest.last; index != NO_SUBGOAL;
	     index = search->labels.at[index].parent)
		bit_map_walk(map, subgoals->spots[index], index == quest.last, path);
	bit_map_walk(map, ends[FORWARD], quest.last == NO_SUBGOAL, path);
	node_path_reverse(path, 0);
	return true;
}
