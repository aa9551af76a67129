#include "world/noise.h"

#include "base/geometry.h"
#include "base/lanes.h"

/* Four corners of a square, or four points in a row. */
typedef double quad __attribute__((vector_size(32), aligned(8)));
typedef uint32_t quad_bits __attribute__((vector_size(16)));
typedef int32_t quad_ints __attribute__((vector_size(16)));

INLINE quad_bits
hash_four(quad_ints i, quad_ints j, uint32_t seed)
{
	quad_bits a = (((seed ^ (quad_bits)i) * 0x85EBCA6BU) ^ (quad_bits)j) * 0xC2B2AE35U;

	a = (a ^ a >> 13) * 0x27D4EB2FU;
	return a ^ a >> 16;
}

uint32_t
noise_hash(int32_t i, int32_t j, uint32_t seed)
{
	return hash_four((quad_ints){i}, (quad_ints){j}, seed)[0];
}

INLINE quad
smootherstep(quad t)
{
	return t * t * t * (t * (t * 6 - 15) + 10);
}

struct gradients {
	quad x, y;
};

/* Unit vectors, within 1e-11: the series for a quarter of each angle, which is then doubled twice.
 */
INLINE struct gradients
gradients_of(quad_bits turns)
{
	const quad t = __builtin_convertvector((quad_ints)turns, quad) * (M_PI_2 / 4294967296.0);
	const quad t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
	const quad cosine = (1 - t2 * (1.0 / 2)) + t4 * (1.0 / 24 - t2 * (1.0 / 720)) +
			    t8 * (1.0 / 40320 - t2 * (1.0 / 3628800) + t4 * (1.0 / 479001600));
	const quad sine = t *
			  ((1 - t2 * (1.0 / 6)) + t4 * (1.0 / 120 - t2 * (1.0 / 5040)) +
			   t8 * (1.0 / 362880 - t2 * (1.0 / 39916800) + t4 * (1.0 / 6227020800)));
	const quad x = cosine * cosine - sine * sine, y = 2 * sine * cosine;

	return (struct gradients){x * x - y * y, 2 * x * y};
}

/* Perlin noise, about zero, a square of the lattice at a time. out needs three to spare. */
INLINE void
one_octave(struct noise_row row, uint32_t seed, double *out)
{
	const int j = int_floor(row.y);
	const quad up = row.y - j - (quad){0, 1, 0, 1};
	/* What share each corner has in the side of the square that it is on. */
	const quad share = smootherstep((quad){1 - up[0], up[0], 1 - up[0], up[0]});
	const double per_step = 1 / fmax(row.step, 1e-100);
	const int count = (int)row.count;

	for (int first = 0, end; first < count; first = end) {
		const int i = int_floor(row.x + row.step * first);
		const struct gradients corners = gradients_of(
			hash_four(i + (quad_ints){0, 0, 1, 1}, j + (quad_ints){0, 1, 0, 1}, seed));
		const quad slope = corners.x * share, offset = corners.y * up * share;

		end = (int)clamp((i + 1 - row.x) * per_step + 1, first + 1, count);
		for (int k = first; k < end; k += 4) {
			const quad rest = row.x + row.step * (k + (quad){0, 1, 2, 3}) - i;
			const quad left = (slope[0] + slope[1]) * rest + (offset[0] + offset[1]);
			const quad right = (slope[2] + slope[3]) * (rest - 1) +
					   (offset[2] + offset[3]);

			*(quad *)(out + k) = left + (right - left) * smootherstep(rest);
		}
	}
}

INLINE void
fractal_body(struct noise_row row, uint32_t seed, int octaves, double *out)
{
	double sum[NOISE_MOST + 3] = {0}, octave[NOISE_MOST + 3] = {0};
	/* In two dimensions, this keeps the sum within a half of its middle. */
	double weight = M_SQRT1_2 / (2 - ldexp(2, -int_max(octaves, 1)));

	for (int done = 0; done < octaves; done++) {
		one_octave(row, seed + 1013U * (uint32_t)done, octave);
		for (size_t k = 0; k < row.count; k += 4)
			*(quad *)(sum + k) += weight * *(quad *)(octave + k);
		row = (struct noise_row){2 * row.x, 2 * row.step, 2 * row.y, row.count};
		weight /= 2;
	}
	for (size_t k = 0; k < row.count; k++)
		out[k] = 0.5 + sum[k];
}

DISPATCHED(fractal, (struct noise_row row, uint32_t seed, int octaves, double *out), fractal_body,
	   (row, seed, octaves, out))

void
noise_fractal(struct noise_row row, uint32_t seed, int octaves, double *out)
{
	fractal(row, seed, octaves, out);
}
