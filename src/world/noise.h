/* noise.h - Perlin noise and its fractal sum. */
#ifndef WORLD_NOISE_H
#define WORLD_NOISE_H

#include <stddef.h>
#include <stdint.h>

uint32_t noise_hash(int32_t i, int32_t j, uint32_t seed);

enum { NOISE_MOST = 512 };

/* Up to that many points at one y, from x in even steps that are not negative. */
struct noise_row {
	double x, step, y;
	size_t count;
};

/* Each value runs from 0 to 1. One octave is plain Perlin noise. */
void noise_fractal(struct noise_row row, uint32_t seed, int octaves, double *out);

#endif
