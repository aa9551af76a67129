/*
 * lanes.h - eight floats at a time; or sixteen, in a file that is built with LANE_WIDTH so.
 *
 * Only plain IEEE operations are used, and the build turns contraction off, so
 * every CPU computes the same bits.
 */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX__
#include <immintrin.h>
#elif defined(__SSE__)
#include <xmmintrin.h>
#endif

#ifndef LANE_WIDTH
#define LANE_WIDTH 8
#endif

enum { LANE_COUNT = LANE_WIDTH };

typedef float lanes __attribute__((vector_size(4 * LANE_WIDTH), aligned(4)));
/* Comparisons give these: all ones for true, zero for false. */
typedef int32_t lane_ints __attribute__((vector_size(4 * LANE_WIDTH), aligned(4)));

#define INLINE static inline __attribute__((always_inline))

/*
 * Defines name(parameters) to run the INLINE call, compiled for the widest
 * vectors that this CPU turns out to have.
 */
#if defined(__x86_64__) && !defined(FELLWAY_PLAIN_CPU)
#define DISPATCHED(name, parameters, body, arguments) \
	__attribute__((target("avx2,bmi,bmi2"))) static void name##_wide parameters \
	{ \
		body arguments; \
	} \
	__attribute__((noinline)) static void name##_plain parameters \
	{ \
		body arguments; \
	} \
	static void name parameters \
	{ \
		if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) \
			name##_wide arguments; \
		else \
			name##_plain arguments; \
	}
#else
#define DISPATCHED(name, parameters, body, arguments) \
	static void name parameters \
	{ \
		body arguments; \
	}
#endif

#if LANE_WIDTH == 8
typedef float half_lanes __attribute__((vector_size(16), aligned(4)));

/*
 * These two are shuffles where the compiler has them between widths, as Clang does and GCC from
 * 12. GCC builds a list of eight piece by piece, through memory.
 */
#if __has_builtin(__builtin_shufflevector)
INLINE lanes
lanes_of(float value)
{
	const half_lanes first = {value};

	return __builtin_shufflevector(first, first, 0, 0, 0, 0, 0, 0, 0, 0);
}

INLINE lanes
lanes_join(half_lanes first, half_lanes second)
{
	return __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
}
#else
INLINE lanes
lanes_of(float value)
{
	return __builtin_shuffle((lanes){value}, (lane_ints){0});
}

INLINE lanes
lanes_join(half_lanes first, half_lanes second)
{
	return (lanes){first[0],  first[1],  first[2],	first[3],
		       second[0], second[1], second[2], second[3]};
}
#endif

/* The first, for 0, or the second. */
INLINE half_lanes
lanes_half(lanes value, int which)
{
	return (half_lanes){value[4 * which], value[4 * which + 1], value[4 * which + 2],
			    value[4 * which + 3]};
}

/* The eight cells round *centre, in reading order. */
INLINE lanes
lanes_around(const float *centre, ptrdiff_t stride)
{
	half_lanes upper, lower;

	memcpy(&upper, centre - stride - 1, sizeof(upper));
	memcpy(&lower, centre + stride - 2, sizeof(lower));
	upper[3] = centre[-1];
	lower[0] = centre[1];
	return lanes_join(upper, lower);
}

INLINE lanes
lanes_gather(const float *centre, const int32_t *offsets)
{
	return (lanes){centre[offsets[0]], centre[offsets[1]], centre[offsets[2]],
		       centre[offsets[3]], centre[offsets[4]], centre[offsets[5]],
		       centre[offsets[6]], centre[offsets[7]]};
}

/* Bit i is set where lane i passed the test. */
INLINE unsigned
lanes_bits(lane_ints test)
{
#ifdef __SSE__
	const lanes signs = (lanes)test;

	return (unsigned)(_mm_movemask_ps(lanes_half(signs, 0)) |
			  _mm_movemask_ps(lanes_half(signs, 1)) << 4);
#else
	unsigned bits = 0;

	for (int i = 0; i < LANE_COUNT; i++)
		bits |= (unsigned)(test[i] & (1 << i));
	return bits;
#endif
}

INLINE lanes
lanes_sqrt(lanes value)
{
#ifdef __SSE__
	return lanes_join(_mm_sqrt_ps(lanes_half(value, 0)), _mm_sqrt_ps(lanes_half(value, 1)));
#else
	for (int i = 0; i < LANE_COUNT; i++)
		value[i] = __builtin_sqrtf(value[i]);
	return value;
#endif
}

#else
INLINE lanes
lanes_of(float value)
{
	return _mm512_set1_ps(value);
}

INLINE unsigned
lanes_bits(lane_ints test)
{
	return _mm512_movepi32_mask((__m512i)test);
}
#endif

INLINE lanes
lanes_load(const float *first)
{
	lanes loaded;

	memcpy(&loaded, first, sizeof(loaded));
	return loaded;
}

/* A byte into each lane. */
INLINE lane_ints
lanes_widen(const uint8_t *first)
{
#if LANE_WIDTH == 16
	return (lane_ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)first));
#elif defined(__AVX2__)
	return (lane_ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)first));
#else
	return (lane_ints){first[0], first[1], first[2], first[3],
			   first[4], first[5], first[6], first[7]};
#endif
}

/* Stores no more than count lanes. */
INLINE void
lanes_store(float *first, lanes value, int count)
{
	if (count >= LANE_COUNT)
		memcpy(first, &value, sizeof(value));
	else
		memcpy(first, &value, (size_t)count * sizeof(float));
}

INLINE lanes
lanes_pick(lane_ints test, lanes yes, lanes no)
{
	return (lanes)((test & (lane_ints)yes) | (~test & (lane_ints)no));
}

/* Zero where the test fails. */
INLINE lanes
lanes_keep(lane_ints test, lanes value)
{
	return (lanes)(test & (lane_ints)value);
}

/* These three give b where either is NaN. */
INLINE lanes
lanes_min(lanes a, lanes b)
{
#if LANE_WIDTH == 16
	return _mm512_min_ps(a, b);
#elif defined(__AVX__)
	return _mm256_min_ps(a, b);
#else
	return lanes_pick(a < b, a, b);
#endif
}

INLINE lanes
lanes_max(lanes a, lanes b)
{
#if LANE_WIDTH == 16
	return _mm512_max_ps(a, b);
#elif defined(__AVX__)
	return _mm256_max_ps(a, b);
#else
	return lanes_pick(a > b, a, b);
#endif
}

INLINE lanes
lanes_clamp(lanes a, float b, float most)
{
	return lanes_min(lanes_max(a, lanes_of(b)), lanes_of(most));
}

INLINE float
lanes_least(lanes value)
{
#pragma GCC unroll 4
	for (int half = LANE_COUNT / 2; half > 0; half /= 2) {
		lanes other;

#pragma GCC unroll 16
		for (int i = 0; i < LANE_COUNT; i++)
			other[i] = value[i ^ half];
		value = lanes_min(other, value);
	}
	return value[0];
}

INLINE float
lanes_most(lanes value)
{
	return -lanes_least(-value);
}

INLINE lanes
lanes_abs(lanes value)
{
	return (lanes)((lane_ints)value & INT32_MAX);
}

/* The remainder, from 0 up to period, of values no lower than -1000 periods. */
INLINE lanes
lanes_wrap(lanes value, float period)
{
	const lane_ints turns = __builtin_convertvector(value / period + 1000, lane_ints);
	const lanes rest = value - __builtin_convertvector(turns - 1000, lanes) * period;

	return rest + lanes_keep(rest < 0, lanes_of(period));
}

/* False for NaN. */
INLINE lane_ints
lanes_known(lanes value)
{
	return lanes_abs(value) >= 0;
}

#if LANE_WIDTH == 8
#define EACH_LANE(f, span) \
	f(0, span), f(1, span), f(2, span), f(3, span), f(4, span), f(5, span), f(6, span), \
		f(7, span)
#else
#define EACH_LANE(f, span) \
	f(0, span), f(1, span), f(2, span), f(3, span), f(4, span), f(5, span), f(6, span), \
		f(7, span), f(8, span), f(9, span), f(10, span), f(11, span), f(12, span), \
		f(13, span), f(14, span), f(15, span)
#endif
#if __has_builtin(__builtin_shufflevector)
#define LANES_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lane_ints){__VA_ARGS__})
#endif
#define FIRST_OF_PAIR(lane, span) (((lane) & (span)) == 0 ? (lane) : LANE_WIDTH + (lane) - (span))
#define SECOND_OF_PAIR(lane, span) (((lane) & (span)) == 0 ? (lane) + (span) : LANE_WIDTH + (lane))
#define SWAP_BLOCKS(square, span) \
	_Pragma("GCC unroll 16") for (int i = 0; i < LANE_COUNT; i++) if ((i & (span)) == 0) \
	{ \
		const lanes a = (square)[i], b = (square)[i | (span)]; \
		(square)[i] = LANES_SHUFFLE(a, b, EACH_LANE(FIRST_OF_PAIR, span)); \
		(square)[i | (span)] = LANES_SHUFFLE(a, b, EACH_LANE(SECOND_OF_PAIR, span)); \
	}

/* Eklundh's method: swaps the blocks off the diagonal, at each size in turn. */
INLINE void
lanes_transpose(lanes square[LANE_COUNT])
{
	SWAP_BLOCKS(square, 1)
	SWAP_BLOCKS(square, 2)
	SWAP_BLOCKS(square, 4)
#if LANE_WIDTH == 16
	SWAP_BLOCKS(square, 8)
#endif
}

/* e to the x, for x from 0 to 80, within three parts in ten million. */
INLINE lanes
lanes_exp(lanes x)
{
	const lane_ints twos = __builtin_convertvector(x * 1.442695041F + 0.5F, lane_ints);
	const lanes whole = __builtin_convertvector(twos, lanes);
	/* ln 2 in two parts, the first short enough to multiply exactly. */
	const lanes r = x - whole * 0.693359375F + whole * 2.12194440e-4F;
	const lanes square = r * r;
	const lanes series = (1 + r) + square * ((0.5F + r * (1.0F / 6)) +
						 square * ((1.0F / 24 + r * (1.0F / 120)) +
							   square * (1.0F / 720)));

	return (lanes)((lane_ints)series + (twos << 23));
}

/* The angle in degrees whose tangent is t, for t of 0 or more. */
INLINE lanes
lanes_atan_degrees(lanes t)
{
	const lane_ints steep = t > 2.414213562F, middling = t > 0.414213562F;
	/* Turned back by 90 or 45 degrees, to where the series is quick. */
	const lanes r = lanes_pick(steep, lanes_of(-1), lanes_pick(middling, t - 1, t)) /
			lanes_pick(steep, t, lanes_pick(middling, t + 1, lanes_of(1)));
	const lanes s = r * r;
	const lanes series =
		1 +
		s * (-1.0F / 3 +
		     s * (1.0F / 5 +
			  s * (-1.0F / 7 + s * (1.0F / 9 + s * (-1.0F / 11 + s * (1.0F / 14))))));

	return r * series * 57.29577951F + lanes_keep(steep, lanes_of(45)) +
	       lanes_keep(middling, lanes_of(45));
}

#endif
