/*
 * queue.h - the bucket queue.
 *
 * Keys fall into a run of equal buckets, which are emptied in turn with no
 * order inside them. Any width gives exact answers, since a step cheaper than
 * the width merely lands in the current bucket and is taken again. A heap holds
 * keys beyond the last bucket, and takes over a bucket in which too much is
 * being taken again, so that the work never grows faster than n log n.
 */
#ifndef SEARCH_QUEUE_H
#define SEARCH_QUEUE_H

#include "base/lanes.h"
#include "search/heap.h"
#include "world/lattice.h"

enum { QUEUE_BUCKETS = 1024 };

struct queued {
	node_id node;
	float cost;
};

struct bucket {
	struct queued *first, *end, *limit;
};

/* What a push needs, to be held in registers through a run of them. */
struct queue_scale {
	float base, inverse_width;
	float lowest; /* the first bucket that takes pushes */
};

struct queue {
	struct queue_scale scale;
	float width;
	int current;
	bool ordered; /* hand out single entries in strict order, always */
	bool crowded, was_crowded; /* this bucket; any in this run */
	size_t taken, retaken; /* in this bucket; the searcher counts retaken */
	size_t taken_in_run;
	struct heap heap;
	struct queued popped;
	struct bucket draining;
	ARRAY(struct bucket) spare; /* newest last, so likeliest to be cached */
	struct bucket buckets[QUEUE_BUCKETS];
};

/* Empties a queue, which may be zeroed memory, for keys from least up. */
void queue_reset(struct queue *queue, float least, float width, bool ordered);
void queue_release(struct queue *queue);

void queue_push_slowly(struct queue *queue, float key, struct queued entry);
void queue_grow(struct queue *queue, struct bucket *bucket);

/* wanted is 0 or 1; taking it spares the caller a branch that it would miss. */
INLINE void
queue_push(struct queue *queue, struct queue_scale scale, float key, struct queued entry,
	   unsigned wanted)
{
	const float place = (key - scale.base) * scale.inverse_width;
	struct bucket *bucket;

	if (__builtin_expect(!(place >= scale.lowest && place < QUEUE_BUCKETS), 0)) {
		if (wanted != 0)
			queue_push_slowly(queue, key, entry);
		return;
	}
	bucket = &queue->buckets[(int)place];
	if (__builtin_expect(bucket->end == bucket->limit, 0))
		queue_grow(queue, bucket);
	*bucket->end = entry;
	bucket->end += wanted;
}

/*
 * Hands over what is in the current bucket; valid until the next take. Returns
 * 0 once the bucket has drained.
 */
size_t queue_take(struct queue *queue, const struct queued **entries);
/* Moves on from a drained bucket. False if the queue is empty. */
bool queue_advance(struct queue *queue);

/* Shows each entry that has not been taken. */
void queue_visit(const struct queue *queue, void (*visit)(void *context, struct queued entry),
		 void *context);

/* Whether every bucket that could hold this key has drained. */
static inline bool
queue_has_passed(const struct queue *queue, float key)
{
	return (key - queue->scale.base) * queue->scale.inverse_width < (float)queue->current;
}

/* No key in the queue is below this. */
static inline float
queue_floor(const struct queue *queue)
{
	return queue->scale.base + queue->width * (float)queue->current * 0.999999F;
}

#endif
