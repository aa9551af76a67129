#include "base/memory.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
	HUGE_PAGE = 2 << 20,
	CACHE_LINE = 64,
};

/* Sits just before the bytes that pages_new() returns. */
struct mapping {
	void *start;
	size_t length;
};

static void (*last_resort)(void);
static _Thread_local jmp_buf *innermost_guard;

void
memory_on_exhaustion(void (*end_process)(void))
{
	last_resort = end_process;
}

bool
memory_guard(void (*function)(void *context), void *context)
{
	jmp_buf *const outer = innermost_guard;
	jmp_buf guard;

	if (setjmp(guard) != 0) {
		innermost_guard = outer;
		return false;
	}
	innermost_guard = &guard;
	function(context);
	innermost_guard = outer;
	return true;
}

void
memory_exhausted(void)
{
	if (last_resort != NULL)
		last_resort();
	if (innermost_guard != NULL)
		longjmp(*innermost_guard, 1);
	__builtin_trap();
}

static size_t
bytes_for(size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
		memory_exhausted();
	return bytes > 0 ? bytes : 1;
}

static void *
checked(void *block)
{
	if (block == NULL)
		memory_exhausted();
	return block;
}

void *
memory_new(size_t count, size_t size)
{
	return checked(calloc(1, bytes_for(count, size)));
}

void *
memory_resize(void *block, size_t count, size_t size)
{
	return checked(realloc(block, bytes_for(count, size)));
}

void *
memory_copy(const void *block, size_t count, size_t size)
{
	void *copy = memory_resize(NULL, count, size);

	if (count > 0)
		memcpy(copy, block, count * size);
	return copy;
}

void *
array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
	*capacity = *capacity * 2 + 8 > wanted ? *capacity * 2 + 8 : wanted;
	return memory_resize(items, *capacity, size);
}

void *
pages_new(size_t count, size_t size)
{
	const size_t bytes = bytes_for(count, size) + CACHE_LINE;
	struct mapping mapping = {0};
	char *first;

	if (bytes < HUGE_PAGE / 2) {
		first = mapping.start = memory_new(bytes, 1);
	} else {
		mapping.length = bytes + 2 * (size_t)HUGE_PAGE;
		mapping.start = mmap(NULL, mapping.length, PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		if (mapping.start == MAP_FAILED)
			memory_exhausted();
#ifdef MADV_HUGEPAGE
		madvise(mapping.start, mapping.length, MADV_HUGEPAGE);
#endif
		first = (char *)mapping.start + (-(uintptr_t)mapping.start & (HUGE_PAGE - 1));
	}
	memcpy(first, &mapping, sizeof(mapping));
	return first + CACHE_LINE;
}

void
pages_trim(void *pages)
{
	enum { RUN = 1 << 16 }; /* bytes; no system's pages are larger */
	char *first = pages != NULL ? (char *)pages - CACHE_LINE : NULL;
	struct mapping mapping = {0};

	if (first != NULL)
		memcpy(&mapping, first, sizeof(mapping));
	for (size_t at = RUN; at + RUN + 2 * (size_t)HUGE_PAGE <= mapping.length; at += RUN)
		if (first[at] == 0 && memcmp(first + at, first + at + 1, RUN - 1) == 0)
			madvise(first + at, RUN, MADV_DONTNEED);
}

void
pages_free(void *pages)
{
	struct mapping mapping;

	if (pages == NULL)
		return;
	memcpy(&mapping, (char *)pages - CACHE_LINE, sizeof(mapping));
	if (mapping.length > 0)
		munmap(mapping.start, mapping.length);
	else
		free(mapping.start);
}
