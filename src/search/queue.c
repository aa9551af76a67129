#include "search/queue.h"

#include <stdlib.h>

enum {
	FIRST_CAPACITY = 256,
	/* Entries that may be taken again, beyond half of all, before a heap is. */
	RETAKE_ALLOWANCE = 2048,
};

static void
set_aside(struct queue *queue, struct bucket *bucket)
{
	if (bucket->first != NULL)
		ARRAY_PUSH(queue->spare,
			   (struct bucket){bucket->first, bucket->first, bucket->limit});
	*bucket = (struct bucket){0};
}

static void
enter_bucket(struct queue *queue, int bucket)
{
	queue->taken_in_run += queue->taken;
	queue->current = bucket;
	queue->crowded = queue->ordered;
	queue->scale.lowest = queue->ordered ? QUEUE_BUCKETS : (float)bucket;
	queue->taken = queue->retaken = 0;
}

static void
start_run(struct queue *queue, float base, float width)
{
	queue->width = (float)clamp(width, 1e-30, 1e30);
	queue->scale.base = base;
	queue->scale.inverse_width = 1 / queue->width;
	enter_bucket(queue, 0);
	queue->taken_in_run = 0;
	queue->was_crowded = false;
}

void
queue_reset(struct queue *queue, float least, float width, bool ordered)
{
	for (int i = queue->current; i < QUEUE_BUCKETS; i++)
		if (queue->buckets[i].first != NULL)
			set_aside(queue, &queue->buckets[i]);
	queue->heap.count = 0;
	queue->ordered = ordered;
	start_run(queue, least, width);
}

void
queue_release(struct queue *queue)
{
	queue_reset(queue, 0, 1, false);
	set_aside(queue, &queue->draining);
	EACH (bucket, queue->spare)
		free(bucket->first);
	free(queue->spare.at);
	free(queue->heap.at);
}

void
queue_grow(struct queue *queue, struct bucket *bucket)
{
	const size_t count = bucket->first != NULL ? (size_t)(bucket->end - bucket->first) : 0;
	const size_t capacity = count > 0 ? 2 * count : FIRST_CAPACITY;
	struct queued *first;

	if (count == 0 && queue->spare.count > 0) {
		*bucket = queue->spare.at[--queue->spare.count];
		return;
	}
	first = memory_resize(bucket->first, capacity, sizeof(*first));
	*bucket = (struct bucket){first, first + count, first + capacity};
}

static float
place_of(const struct queue *queue, float key)
{
	return (key - queue->scale.base) * queue->scale.inverse_width;
}

void
queue_push_slowly(struct queue *queue, float key, struct queued entry)
{
	struct bucket *bucket = &queue->buckets[queue->current];

	if (isinf(key))
		return;
	if (queue->crowded || place_of(queue, key) >= QUEUE_BUCKETS) {
		heap_push(&queue->heap, (struct heap_item){key, entry.cost, entry.node});
		return;
	}
	/* An overeager heuristic gave a key that has been passed already. */
	if (bucket->end == bucket->limit)
		queue_grow(queue, bucket);
	*bucket->end++ = entry;
}

size_t
queue_take(struct queue *queue, const struct queued **entries)
{
	struct bucket *bucket = &queue->buckets[queue->current];
	struct heap_item item;

	if (!queue->crowded && queue->retaken > queue->taken / 2 + RETAKE_ALLOWANCE) {
		queue->crowded = queue->was_crowded = true;
		queue->scale.lowest = (float)queue->current + 1;
	}
	if (bucket->end != bucket->first) {
		const size_t count = (size_t)(bucket->end - bucket->first);

		set_aside(queue, &queue->draining);
		queue->draining = *bucket;
		*bucket = (struct bucket){0};
		*entries = queue->draining.first;
		queue->taken += count;
		return count;
	}
	if (queue->heap.count == 0 ||
	    place_of(queue, queue->heap.at[0].key) >= (float)queue->current + 1)
		return 0;
	item = heap_pop(&queue->heap);
	queue->popped = (struct queued){item.id, item.cost};
	*entries = &queue->popped;
	queue->taken++;
	return 1;
}

/* Lays the buckets out afresh from the lowest key, at a width that suits. */
static void
refill(struct queue *queue)
{
	float width = queue->width;

	if (queue->was_crowded)
		width /= 4;
	else if (!queue->ordered && queue->taken_in_run + queue->taken < QUEUE_BUCKETS / 4)
		width *= 2;
	start_run(queue, queue->heap.at[0].key, width);
	while (!queue->ordered && queue->heap.count > 0 &&
	       place_of(queue, queue->heap.at[0].key) < QUEUE_BUCKETS) {
		const struct heap_item item = heap_pop(&queue->heap);

		queue_push(queue, queue->scale, item.key, (struct queued){item.id, item.cost}, 1);
	}
}

bool
queue_advance(struct queue *queue)
{
	for (int i = queue->current; i < QUEUE_BUCKETS; i++) {
		if (queue->buckets[i].end != queue->buckets[i].first) {
			enter_bucket(queue, i);
			return true;
		}
		if (queue->buckets[i].first != NULL)
			set_aside(queue, &queue->buckets[i]);
	}
	if (queue->heap.count == 0)
		return false;
	refill(queue);
	return true;
}

void
queue_visit(const struct queue *queue, void (*visit)(void *context, struct queued entry),
	    void *context)
{
	for (int i = queue->current; i < QUEUE_BUCKETS; i++)
		for (const struct queued *entry = queue->buckets[i].first;
		     entry != queue->buckets[i].end; entry++)
			visit(context, *entry);
	EACH (item, queue->heap)
		visit(context, (struct queued){item->id, item->cost});
}
