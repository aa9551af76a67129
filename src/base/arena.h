/* arena.h - many small allocations that are all released together. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

#include "base/error.h"

/* Zeroed, it is empty. */
struct arena {
	struct arena_block *newest;
	size_t used, size;
	size_t held; /* bytes, in all its blocks */
};

/* Zeroed. */
void *arena_new(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
	__attribute__((returns_nonnull));
char *arena_text(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Takes over all that other holds, leaving it empty. */
void arena_absorb(struct arena *arena, struct arena *other);
void arena_free(struct arena *arena);

#endif
