/*
 * memory.h - checked allocation and growing arrays.
 *
 * Jobs too large for the machine are refused before they start, by giving
 * memory_check() an estimate. An allocation that fails all the same does not return, so nothing
 * here gives NULL: the program ends, and the library leaves for the guard round the call in hand.
 */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <string.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Call before any thread starts. It then takes the place of every guard. */
void memory_on_exhaustion(void (*end_process)(void));
/* False if function was cut short for want of memory; whatever it was building is then lost. */
bool memory_guard(void (*function)(void *context), void *context);
_Noreturn void memory_exhausted(void);

/* Zeroed; release with free(). */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/*
 * For arrays the size of a map: zeroed, on huge pages where the system has
 * them, and costing nothing until touched. Release with pages_free().
 */
void *pages_new(size_t count, size_t size) __attribute__((returns_nonnull));
/* Gives back the memory of long runs of zeros, which stay zeros. Accepts NULL. */
void pages_trim(void *pages);
void pages_free(void *pages);

/* Bytes that this process can hope to get, beyond those that it has. */
double memory_available(void);
/* The least limit on this process's control groups, or infinity. root goes before /proc and /sys.
 */
double memory_cgroup_limit(const char *root);
/* Fails, naming the job, unless so many more bytes can be had. The caller adds the way out. */
int memory_check(double bytes, const char *job, struct error *err);

/* A growing array. Zeroed, it is empty; free(array.at) releases it. */
#define ARRAY(type) \
	struct { \
		type *at; \
		size_t count, capacity; \
	}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
	__attribute__((returns_nonnull));

#define ARRAY_RESERVE(array, wanted) \
	((array).at != NULL && (wanted) <= (array).capacity \
		 ? (void)0 \
		 : (void)((array).at = array_grow((array).at, &(array).capacity, wanted, \
						  sizeof(__typeof__(*(array).at)))))

#define ARRAY_PUSH(array, ...) \
	do { \
		ARRAY_RESERVE(array, (array).count + 1); \
		(array).at[(array).count] = (__VA_ARGS__); \
		(array).count++; \
	} while (0)

/* Removes the first n items. */
#define ARRAY_DROP(array, n) \
	do { \
		const size_t dropped_ = (n); \
		if (dropped_ > 0) \
			memmove((array).at, (array).at + dropped_, \
				((array).count - dropped_) * sizeof(*(array).at)); \
		(array).count -= dropped_; \
	} while (0)

#define ARRAY_LAST(array) ((array).at[(array).count - 1])

/* A view of items that belong to someone else. */
#define LIST(type) \
	struct { \
		type const *at; \
		size_t count; \
	}

/* Points item at each element of an ARRAY or a LIST in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): __auto_type takes only a bare name. */
#define EACH(item, array) \
	for (__auto_type item = (array).at; (item) != NULL && (item) < (array).at + (array).count; \
	     (item)++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
