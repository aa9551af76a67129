/*
 * Each window is transposed into one lane, so that the code reads as scalar code. Its steps are
 * priced once. Then rows are relaxed downward and upward in turn, as in the fast sweeping method,
 * until none changes.
 */
#include "search/tile_kernel.h"

#include <math.h>

#ifndef TILE_KERNEL
#define TILE_KERNEL tile_kernel_plain
#endif

enum { REACH = 2, PADDED = WINDOW + 2 * REACH, DIRECTIONS = 16, LEAPS = 8, WEST = 3, EAST = 4 };

/* As direction_offsets, here so that loops over them unroll. */
static const int8_t across[DIRECTIONS] = {-1, 0, 1, -1, 1, -1, 0, 1, -1, 1, -2, 2, -2, 2, -1, 1};
static const int8_t down[DIRECTIONS] = {-1, -1, -1, 0, 0, 1, 1, 1, -2, -2, -1, -1, 1, 1, 2, 2};

typedef lanes square[WINDOW][WINDOW];

struct scratch {
	lanes costs[PADDED][PADDED]; /* infinite beyond the window */
	square before, layers[STEP_LAYERS];
	lanes moves[2][WINDOW / 4][WINDOW]; /* the bytes of four rows in each; then the leaps */
	/* Of the step into each block. The spare row keeps them from sharing cache sets. */
	lanes steps[DIRECTIONS][WINDOW + 1][WINDOW];
};

_Static_assert(sizeof(struct scratch) <= TILE_SCRATCH_BYTES, "the scratch space is too small");

/* A lane for each window. Those to spare repeat the first. */
struct group {
	const struct tile_job *job;
	struct scratch *scratch;
	struct tile_visit *visits[LANE_COUNT];
	int count;
	/* The first node of each; beyond the grid, its last row's. */
	ptrdiff_t rows[WINDOW][LANE_COUNT];
	const struct tile_visit *next; /* to be fetched */
	int following;
};

INLINE lanes
flip(lanes costs)
{
	return (lanes)((lane_ints)costs ^ FIELD_INFINITY);
}

INLINE void
put_transposed(lanes *from, lanes *to)
{
	lanes_transpose(from);
#pragma GCC unroll 16
	for (int i = 0; i < LANE_COUNT; i++)
		to[i] = from[i];
}

static void
load_layer(const struct group *group, const float *values, square out)
{
	for (int y = 0; y < WINDOW; y++) {
		for (int x = 0; x < WINDOW; x += LANE_COUNT) {
			lanes rows[LANE_COUNT];

#pragma GCC unroll 16
			for (int i = 0; i < LANE_COUNT; i++)
				rows[i] = lanes_load(values + group->rows[y][i] + x);
			put_transposed(rows, &out[y][x]);
		}
	}
}

static void
load_moves(const struct group *group, const uint8_t *moves, lanes out[WINDOW / 4][WINDOW])
{
	for (int y = 0; y < WINDOW; y += 4) {
		for (int x = 0; x < WINDOW; x += LANE_COUNT) {
			lanes rows[LANE_COUNT];

#pragma GCC unroll 16
			for (int i = 0; i < LANE_COUNT; i++) {
				lane_ints packed = {0};

#pragma GCC unroll 4
				for (int row = 0; row < 4; row++)
					packed |= lanes_widen(moves + group->rows[y + row][i] + x)
						  << 8 * row;
				rows[i] = (lanes)packed;
			}
			put_transposed(rows, &out[y / 4][x]);
		}
	}
}

/* What lies beyond the grid is fenced off, and not read: it may be another thread's. */
static __attribute__((noinline)) lanes
load_ragged(const float *costs, const struct tile_visit *visit, int x, int y)
{
	lanes row = flip(lanes_of(NAN));

	if (y < visit->rows && x < visit->columns)
		memcpy(&row, costs,
		       sizeof(float) * (size_t)(visit->columns - x < LANE_COUNT ? visit->columns - x
										: LANE_COUNT));
	return row;
}

INLINE lanes
load_row(const struct group *group, const float *costs, int lane, int x, int y)
{
	const struct tile_visit *visit = group->visits[lane];

	costs += group->rows[y][lane] + x;
	return flip(visit->columns + visit->rows == 2 * WINDOW ? lanes_load(costs)
							       : load_ragged(costs, visit, x, y));
}

static void
load_costs(const struct group *group)
{
	struct scratch *scratch = group->scratch;

	for (int y = 0; y < WINDOW; y++) {
		for (int x = 0; x < WINDOW; x += LANE_COUNT) {
			lanes rows[LANE_COUNT];

#pragma GCC unroll 16
			for (int i = 0; i < LANE_COUNT; i++)
				rows[i] = load_row(group, group->job->costs, i, x, y);
			put_transposed(rows, &scratch->before[y][x]);
		}
		memcpy(&scratch->costs[REACH + y][REACH], scratch->before[y],
		       sizeof(scratch->before[y]));
	}
}

/* Of the sixteen steps out of one block of each window. */
static void
load_lengths(const struct group *group, int x, int y, lanes *lengths)
{
	const struct tile_job *job = group->job;

	for (int dir = 0; dir < (job->leaps != NULL ? DIRECTIONS : LEAPS); dir += LANE_COUNT) {
		lanes rows[LANE_COUNT];

		for (int i = 0; i < LANE_COUNT; i++) {
			const struct tile_visit *visit = group->visits[i];
			const ptrdiff_t row = (visit->y + (y < visit->rows ? y : 0)) >>
					      job->row_shift;
			const int column = (visit->x + (x < visit->columns ? x : 0)) >>
					   job->column_shift;

			rows[i] = lanes_load(job->lengths +
					     DIRECTIONS * (row * job->tiles_across + column) + dir);
		}
		put_transposed(rows, lengths + dir);
	}
}

/* One step out of one block of each window. */
struct step_place {
	const struct scratch *scratch;
	int x, y, dir;
};

INLINE struct under
read_window(const void *context, enum step_layer layer)
{
	const struct step_place *step = context;
	const lanes *here = &step->scratch->layers[layer][step->y][step->x];
	const int far = down[step->dir] * WINDOW + across[step->dir];
	const int half = down[step->dir] / 2 * WINDOW + across[step->dir] / 2;
	struct under under = {*here, here[far], {0}};

	if (step->dir >= LEAPS)
		under.crossed = (here[half] + here[far - half]) * 0.5F;
	return under;
}

/* The steps in one direction out of some blocks of a row. A barred one costs infinity. */
INLINE void
price_run(const struct tile_job *job, struct scratch *scratch, struct step_place step, int end,
	  lanes length, enum formula_shape shape, struct step_set set)
{
	const struct step_layers layers = job->layers;
	const struct formula formula = job->formula;
	const lanes *moves = scratch->moves[set.knights][step.y / 4];
	const int32_t bit = (int32_t)(1U << (step.y % 4 * 8 + step.dir % LEAPS));
	lanes *out = &scratch->steps[step.dir][step.y + down[step.dir]][0] + across[step.dir];

	if (end > WINDOW - across[step.dir])
		end = WINDOW - across[step.dir];
	for (step.x = step.x > -across[step.dir] ? step.x : -across[step.dir]; step.x < end;
	     step.x++) {
		const lanes cost = formula_cost(
			&formula, shape, strides_of(&layers, read_window, &step, length, set),
			penalties_of(&layers, read_window, &step, set));

		out[step.x] = lanes_pick(((lane_ints)moves[step.x] & bit) != 0, cost,
					 lanes_of(INFINITY));
	}
}

static void
price_direction(const struct tile_job *job, struct scratch *scratch, struct step_place step,
		int end, const lanes *length)
{
	if (step.dir >= LEAPS)
		WITH_SHAPE(job->formula.shape, shape,
			   price_run(job, scratch, step, end, *length, shape,
				     (struct step_set){true, job->backward}));
	else if (job->backward)
		WITH_SHAPE(job->formula.shape, shape,
			   price_run(job, scratch, step, end, *length, shape,
				     (struct step_set){false, true}));
	else
		WITH_SHAPE(job->formula.shape, shape,
			   price_run(job, scratch, step, end, *length, shape,
				     (struct step_set){false, false}));
}

INLINE void
prefetch_row(const struct tile_job *job, const struct tile_visit *visit, int y)
{
	const ptrdiff_t node = visit->first + (y < visit->rows ? y : 0) * job->stride;

	__builtin_prefetch(job->costs + node, 0, 2);
	__builtin_prefetch(job->costs + node + WINDOW - 1, 0, 2);
	__builtin_prefetch(job->moves + node, 0, 2);
	for (int layer = 0; layer < STEP_LAYERS; layer++) {
		if (job->layers.values[layer] == NULL)
			continue;
		__builtin_prefetch(job->layers.values[layer] + node, 0, 2);
		__builtin_prefetch(job->layers.values[layer] + node + WINDOW - 1, 0, 2);
	}
}

static void
price_steps(const struct group *group)
{
	const struct tile_job *job = group->job;
	const int run = job->by_column ? 1 : WINDOW;
	lanes lengths[DIRECTIONS];

	for (int dir = 0; dir < DIRECTIONS; dir++)
		lengths[dir] = lanes_of(job->lengths[dir]);
	for (int y = 0; y < WINDOW; y++) {
		for (int x = 0; x < WINDOW; x += run) {
			if (job->by_row)
				load_lengths(group, x, y, lengths);
			for (int dir = 0; dir < (job->leaps != NULL ? DIRECTIONS : LEAPS); dir++) {
				for (int i = dir; x == 0 && dir < LEAPS && i < group->following;
				     i += LEAPS)
					prefetch_row(job, &group->next[i], y);
				if (y + down[dir] >= 0 && y + down[dir] < WINDOW)
					price_direction(
						job, group->scratch,
						(struct step_place){group->scratch, x, y, dir},
						x + run, &lengths[dir]);
			}
		}
	}
}

/* A fence is NaN, which stays so, and offers nothing. */
INLINE lanes
relax(const struct scratch *scratch, int x, int y, int dir, lanes cost)
{
	return lanes_min(scratch->costs[REACH + y - down[dir]][REACH + x - across[dir]] +
				 scratch->steps[dir][y][x],
			 cost);
}

/* By steps that go this way down, and then along the row both ways. Returns whether it changed. */
INLINE bool
relax_row(struct scratch *scratch, int y, int way, bool knights, bool fresh)
{
	const int step = way > 0 ? EAST + 1 : 0, leap = LEAPS + (way > 0 ? 4 : 0);
	lanes *row = &scratch->costs[REACH + y][REACH], last = lanes_of(INFINITY);
	lane_ints changed = {0};

	for (int x = 0; x < WINDOW; x++) {
		lanes cost = row[x];

#pragma GCC unroll 4
		for (int i = 0; i < 3; i++)
			cost = relax(scratch, x, y, step + i, cost);
#pragma GCC unroll 4
		for (int i = 0; knights && i < 4; i++)
			cost = relax(scratch, x, y, leap + i, cost);
		last = lanes_min(last + scratch->steps[EAST][y][x], cost);
		changed |= (lane_ints)last ^ (lane_ints)row[x];
		row[x] = last;
	}
	if (!fresh && lanes_bits(changed != 0) == 0)
		return false;
	for (int x = WINDOW - 1; x-- > 0;)
		row[x] = last = lanes_min(last + scratch->steps[WEST][y][x], row[x]);
	return true;
}

INLINE void
sweep_rows(struct scratch *scratch, bool knights)
{
	const unsigned all = (1U << WINDOW) - 1;
	unsigned from_above = all, from_below = 0; /* a bit for each row that has had news */

	for (bool fresh = true; from_above != 0; fresh = false) {
		for (; from_above != 0; from_above &= all) {
			const int y = __builtin_ctz(from_above);

			from_above &= from_above - 1;
			if (!relax_row(scratch, y, 1, knights, fresh))
				continue;
			from_above |= (knights ? 6U : 2U) << y;
			from_below |= (knights ? 3U : 2U) << y >> 2;
		}
		while (from_below != 0) {
			const int y = 31 - __builtin_clz(from_below);

			from_below &= ~(1U << y);
			if (!relax_row(scratch, y, -1, knights, false))
				continue;
			from_above |= (knights ? 6U : 2U) << y & all;
			from_below |= (knights ? 3U : 2U) << y >> 2;
		}
	}
}

/* Fills in each visit's account, but for meetings. */
static void
take_stock(const struct group *group)
{
	const struct scratch *scratch = group->scratch;
	const int shared = group->job->leaps != NULL ? 2 : 1;
	lanes lowered[3][3];
	lane_ints improved[WINDOW], reached = {0}, all = {0};

	for (int i = 0; i < 9; i++)
		lowered[i / 3][i % 3] = lanes_of(INFINITY);
	for (int y = 0; y < WINDOW; y++) {
		lanes *least = lowered[(y >= shared) + (y >= WINDOW - shared)];
		lane_ints bits = {0};

		for (int x = 0; x < WINDOW; x++) {
			const lanes cost = scratch->costs[REACH + y][REACH + x],
				    before = scratch->before[y][x];
			const lane_ints better = cost < before;
			const int side = (x >= shared) + (x >= WINDOW - shared);

			bits |= better & 1 << x;
			all -= better;
			reached -= better & (before == INFINITY);
			if (side != 1 || least != lowered[1])
				least[side] = lanes_min(lanes_pick(better, cost, least[side]),
							least[side]);
		}
		improved[y] = bits;
	}
	for (int i = 0; i < 3; i += 2) {
		lowered[i][1] = lanes_min(lanes_min(lowered[i][0], lowered[i][2]), lowered[i][1]);
		lowered[1][i] = lanes_min(lanes_min(lowered[0][i], lowered[2][i]), lowered[1][i]);
	}
	for (int i = 0; i < group->count; i++) {
		struct tile_visit *visit = group->visits[i];

		for (int side = 0; side < SIDE_COUNT; side++)
			visit->lowered[side] = lowered[1 + down[side]][1 + across[side]][i];
		for (int y = 0; y < WINDOW; y++)
			visit->improved[y] = (uint16_t)improved[y][i];
		visit->reached = reached[i];
		visit->bettered = all[i] - reached[i];
	}
}

INLINE void
note_meetings(const struct group *group, int lane, int x, int y, lanes costs)
{
	struct tile_visit *visit = group->visits[lane];
	const lanes through = costs + load_row(group, group->job->rival, lane, x, y);

	for (unsigned bits = lanes_bits(through < visit->meeting_cost); bits != 0;
	     bits &= bits - 1) {
		const int i = __builtin_ctz(bits);

		if (through[i] < visit->meeting_cost) {
			visit->meeting_cost = through[i];
			visit->meeting = (uint32_t)(group->rows[y][lane] + x + i);
		}
	}
}

static void
store_costs(const struct group *group)
{
	for (int y = 0; y < WINDOW; y++) {
		for (int x = 0; x < WINDOW; x += LANE_COUNT) {
			lanes rows[LANE_COUNT], columns[LANE_COUNT];

			memcpy(columns, &group->scratch->costs[REACH + y][REACH + x],
			       sizeof(columns));
			put_transposed(columns, rows);
			for (int i = 0; i < group->count; i++) {
				const struct tile_visit *visit = group->visits[i];

				if (visit->improved[y] == 0 || x >= visit->columns)
					continue;
				lanes_store(group->job->costs + group->rows[y][i] + x,
					    flip(rows[i]), visit->columns - x);
				if (group->job->rival != NULL)
					note_meetings(group, i, x, y, rows[i]);
			}
		}
	}
}

static void
visit_group(struct group *group, struct tile_visit *visits)
{
	const struct tile_job *job = group->job;
	struct scratch *scratch = group->scratch;

	for (int i = 0; i < LANE_COUNT; i++) {
		const struct tile_visit *visit = group->visits[i] =
			&visits[i < group->count ? i : 0];

		for (int y = 0; y < WINDOW; y++)
			group->rows[y][i] = visit->first +
					    (y < visit->rows ? y : visit->rows - 1) * job->stride;
	}
	load_costs(group);
	for (int layer = 0; layer < STEP_LAYERS; layer++)
		if (job->layers.values[layer] != NULL)
			load_layer(group, job->layers.values[layer], scratch->layers[layer]);
	load_moves(group, job->moves, scratch->moves[0]);
	if (job->leaps != NULL)
		load_moves(group, job->leaps, scratch->moves[1]);
	price_steps(group);
	if (job->leaps != NULL)
		sweep_rows(scratch, true);
	else
		sweep_rows(scratch, false);
	take_stock(group);
	store_costs(group);
}

void
TILE_KERNEL(const struct tile_job *job, struct tile_visit *visits, int count, int following,
	    void *scratch)
{
	struct group group = {.job = job, .scratch = scratch};

	if (group.scratch->costs[0][0][0] == 0)
		for (int i = 0; i < PADDED * PADDED; i++)
			group.scratch->costs[i / PADDED][i % PADDED] = lanes_of(INFINITY);
	for (int done = 0; done < count; done += LANE_COUNT) {
		group.count = count - done < LANE_COUNT ? count - done : LANE_COUNT;
		group.next = visits + done + group.count;
		group.following = count + following - done - group.count;
		group.following = group.following < LANE_COUNT ? group.following : LANE_COUNT;
		visit_group(&group, visits + done);
	}
}
