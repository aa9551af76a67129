#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { BLOCK_BYTES = 32 << 10 };

struct arena_block {
	struct arena_block *older;
	alignas(max_align_t) char bytes[];
};

void *
arena_new(struct arena *arena, size_t count, size_t size)
{
	const size_t align = alignof(max_align_t);
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		memory_exhausted();
	bytes = (bytes + align - 1) / align * align;
	if (arena->newest == NULL || bytes > arena->size - arena->used) {
		const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
		struct arena_block *block = memory_new(1, sizeof(*block) + room);

		block->older = arena->newest;
		*arena = (struct arena){.newest = block, .size = room, .held = arena->held + room};
	}
	arena->used += bytes;
	return arena->newest->bytes + arena->used - bytes;
}

void *
arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
	void *copy = arena_new(arena, count, size);

	if (count > 0)
		memcpy(copy, items, count * size);
	return copy;
}

char *
arena_text(struct arena *arena, const char *text)
{
	return arena_copy(arena, text, strlen(text) + 1, 1);
}

char *
arena_format(struct arena *arena, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;
	char *copy;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	copy = arena_text(arena, text_string(&text));
	text_free(&text);
	return copy;
}

void
arena_absorb(struct arena *arena, struct arena *other)
{
	struct arena_block **oldest = &other->newest;

	if (other->newest == NULL)
		return;
	while (*oldest != NULL)
		oldest = &(*oldest)->older;
	*oldest = arena->newest;
	other->held += arena->held;
	*arena = *other;
	*other = (struct arena){0};
}

void
arena_free(struct arena *arena)
{
	while (arena->newest != NULL) {
		struct arena_block *block = arena->newest;

		arena->newest = block->older;
		free(block);
	}
	*arena = (struct arena){0};
}
