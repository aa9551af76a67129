#include "world/noise.h"

#include <string.h>

#include "base/geometry.h"

uint32_t
noise_hash(int32_t i, int32_t j, uint32_t seed)
{
	uint32_t a = (((seed ^ (uint32_t)i) * 0x85EBCA6BU) ^ (uint32_t)j) * 0xC2B2AE35U;

	a = (a ^ a >> 13) * 0x27D4EB2FU;
	return a ^ a >> 16;
}

static double
smootherstep(double t)
{
	return t * t * t * (t * (t * 6 - 15) + 10);
}

static struct vec
gradient(int i, int j, uint32_t seed)
{
	const double angle = noise_hash(i, j, seed) * (2 * M_PI / 4294967296.0);

	return (struct vec){cos(angle), sin(angle)};
}

/* What lattice column i gives along one row: slope * (x - i) + offset. */
struct ramp {
	double slope, offset;
};

static struct ramp
ramp_at(int i, double y, uint32_t seed)
{
	const int j = int_floor(y);
	const double rest = y - j, blend = smootherstep(rest);
	const struct vec low = gradient(i, j, seed), high = gradient(i, j + 1, seed);

	return (struct ramp){low.x + (high.x - low.x) * blend,
			     low.y * rest * (1 - blend) + high.y * (rest - 1) * blend};
}

static void
add_octave(struct noise_row row, uint32_t seed, double weight, double *out)
{
	struct ramp left = {0}, right = {0};
	int column = INT32_MIN;

	for (size_t k = 0; k < row.count; k++) {
		const double x = row.x + row.step * (double)k;
		double rest = x - column, a, b;

		if (rest >= 1) {
			const int next = int_floor(x);

			left = next == column + 1 ? right : ramp_at(next, row.y, seed);
			right = ramp_at(next + 1, row.y, seed);
			column = next;
			rest = x - column;
		}
		a = left.slope * rest + left.offset;
		b = right.slope * (rest - 1) + right.offset;
		/* In two dimensions this never leaves 0 to 1. */
		out[k] += weight * (0.5 + (a + (b - a) * smootherstep(rest)) * M_SQRT1_2);
	}
}

void
noise_fractal(struct noise_row row, uint32_t seed, int octaves, double *out)
{
	double weight = octaves > 0 ? 1 / (2 - ldexp(2, -octaves)) : 0;

	memset(out, 0, row.count * sizeof(*out));
	for (int octave = 0; octave < octaves; octave++) {
		add_octave(row, seed + 1013U * (uint32_t)octave, weight, out);
		row = (struct noise_row){2 * row.x, 2 * row.step, 2 * row.y, row.count};
		weight /= 2;
	}
}
