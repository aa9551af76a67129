/* The heap and the bucket queue hand back all that they are given, in order. */
#include <stdlib.h>

#include "search/land.h"
#include "search/queue.h"

static void
the_heap_sorts_any_number_of_items(void **state)
{
	struct heap heap = {0};
	uint32_t random = 1;

	(void)state;
	for (uint32_t count = 0; count < 64; count++) {
		uint64_t seen = 0;
		float last = 0;

		for (uint32_t id = 0; id < count; id++)
			heap_push(&heap,
				  (struct heap_item){(float)random_below(&random, 20), 0, id});
		while (heap.count > 0) {
			const struct heap_item item = heap_pop(&heap);

			assert_true(item.key >= last);
			last = item.key;
			seen |= UINT64_C(1) << item.id;
		}
		assert_int_equal(seen, (UINT64_C(1) << count) - 1);
	}
	free(heap.at);
}

static void
push(struct queue *queue, float key)
{
	queue_push(queue, queue->scale, key, (struct queued){0, key}, 1);
}

/* Each entry taken pushes others that are no lower, as in a search. */
static void
drain(struct queue *queue, uint32_t seed, double decades)
{
	size_t pushed = 1, taken = 0, count;
	float passed = 0, highest = 0; /* in earlier buckets, and in all */
	const struct queued *entries;

	push(queue, 0);
	do {
		while ((count = queue_take(queue, &entries)) > 0) {
			for (size_t i = 0; i < count; i++, taken++) {
				const float key = entries[i].cost;

				assert_true(key >= (queue->ordered ? highest : passed));
				assert_true(key >= queue_floor(queue) * (1 - 1e-6F));
				assert_false(queue_has_passed(queue, key));
				highest = fmaxf(highest, key);
				for (int j = 0; j < 3 && pushed < 5000; j++, pushed++)
					push(queue,
					     key +
						     (float)pow(10,
								random_between(&seed, 0, decades)) -
						     1);
			}
		}
		passed = highest;
	} while (queue_advance(queue));
	assert_int_equal(taken, pushed);
}

static void
buckets_of_any_width_drain_in_order(void **state)
{
	static const float widths[] = {1e-9F, 0.01F, 1, 1e9F};
	struct queue *queue = memory_new(1, sizeof(*queue));

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		/* What an abandoned search left must not come out. */
		queue_reset(queue, 0, 1, false);
		push(queue, 7);
		push(queue, 1e7F);
		queue_reset(queue, 0, widths[seed % COUNT_OF(widths)], seed % 5 == 0);
		drain(queue, seed, seed % 3 * 4.5);
	}
	queue_release(queue);
	free(queue);
}

static void
unwanted_and_infinite_keys_are_dropped(void **state)
{
	struct queue *queue = memory_new(1, sizeof(*queue));
	const struct queued *entries;

	(void)state;
	queue_reset(queue, 0, 1, false);
	queue_push(queue, queue->scale, 0, (struct queued){1, 0}, 0);
	queue_push(queue, queue->scale, 1e6F, (struct queued){1, 0}, 0);
	push(queue, INFINITY);
	assert_int_equal(queue_take(queue, &entries), 0);
	assert_false(queue_advance(queue));
	queue_release(queue);
	free(queue);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_heap_sorts_any_number_of_items),
		cmocka_unit_test(buckets_of_any_width_drain_in_order),
		cmocka_unit_test(unwanted_and_infinite_keys_are_dropped),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
