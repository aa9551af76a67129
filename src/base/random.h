/* random.h - the mulberry32 generator: the same numbers on every machine. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

static inline uint32_t
random_next(uint32_t *state)
{
	uint32_t a = *state += 0x6D2B79F5U;

	a = (a ^ a >> 15) * (a | 1);
	a ^= a + (a ^ a >> 7) * (a | 61);
	return a ^ a >> 14;
}

/* From low up to, but not including, high. */
static inline double
random_between(uint32_t *state, double low, double high)
{
	return low + (high - low) * (random_next(state) / 4294967296.0);
}

static inline int
random_below(uint32_t *state, int limit)
{
	return (int)random_between(state, 0, limit);
}

#endif
