/* heap.h - a binary heap, lowest key first. */
#ifndef SEARCH_HEAP_H
#define SEARCH_HEAP_H

#include <stdint.h>

#include "base/memory.h"

struct heap_item {
	float key;
	float cost; /* so far; lets the owner notice an item that is out of date */
	uint32_t id;
};

/* Zeroed, it is empty; free(heap.at) releases it. */
struct heap {
	struct heap_item *at;
	size_t count, capacity;
};

static inline void
heap_rise(struct heap *heap, size_t hole, struct heap_item item)
{
	while (hole > 0 && item.key < heap->at[(hole - 1) / 2].key) {
		heap->at[hole] = heap->at[(hole - 1) / 2];
		hole = (hole - 1) / 2;
	}
	heap->at[hole] = item;
}

static inline void
heap_push(struct heap *heap, struct heap_item item)
{
	ARRAY_RESERVE(*heap, heap->count + 1);
	heap_rise(heap, heap->count++, item);
}

/* Sinks the hole to the bottom first, which needs no unpredictable branch. */
static inline struct heap_item
heap_pop(struct heap *heap)
{
	struct heap_item *at = heap->at;
	const size_t count = --heap->count;
	const struct heap_item top = at[0], last = at[count];
	size_t hole = 0;

	for (size_t child = 1; child + 1 < count; child = 2 * hole + 1) {
		child += at[child + 1].key < at[child].key;
		at[hole] = at[child];
		hole = child;
	}
	if (2 * hole + 2 == count) {
		at[hole] = at[count - 1];
		hole = count - 1;
	}
	heap_rise(heap, hole, last);
	return top;
}

#endif
