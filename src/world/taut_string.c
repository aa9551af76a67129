#include "world/taut_string.h"

#include "base/lanes.h"
#include "base/line.h"

/*
 * A tolerance is this many times the median difference between a cell and the mean of its four
 * neighbours. For white noise that is 1.9 standard deviations; on a plane or a ridge it is nothing.
 */
#define TOLERANCE 2.5F

enum { REACH = 2, PADDED = 32 }; /* of the square of cells that is looked at; and room for those */

/* values is padded with NaN. Each is ranked against all the others at once. */
INLINE void
median_body(const float values[PADDED], int count, float *middle)
{
	lanes least = lanes_of(INFINITY);

	for (int i = 0; i < PADDED; i += LANE_COUNT) {
		const lanes some = lanes_load(values + i);
		lane_ints no_more = {0};

		for (int j = 0; j < count; j++)
			no_more -= values[j] <= some;
		least = lanes_min(lanes_pick(no_more > count / 2, some, least), least);
	}
	*middle = count > 0 ? lanes_least(least) : 0;
}

DISPATCHED(median, (const float *values, int count, float *middle), median_body,
	   (values, count, middle))

static float
roughness(const struct raster *raster, struct cell cell)
{
	const struct box near = box_overlap(box_grow(box_spanning(cell, cell), REACH),
					    raster->lattice.box);
	const ptrdiff_t row = raster->lattice.stride;
	float bumps[PADDED], middle;
	int count = 0;

	for (int y = near.y0; y < near.y1; y++) {
		const float *at = raster->layers[LAYER_HEIGHT] +
				  lattice_node(&raster->lattice,
					       (struct cell){near.x0, y, cell.level});

		for (int x = near.x0; x < near.x1; x++, at++) {
			bumps[count] = fabsf(*at - ((at[-1] + at[1]) + (at[-row] + at[row])) / 4);
			count += !isnan(bumps[count]);
		}
	}
	for (int i = count; i < PADDED; i++)
		bumps[i] = NAN;
	median(bumps, count, &middle);
	return middle;
}

struct gate
gate_on_ground(const struct raster *raster, struct vec at, int level)
{
	const float height = raster_height_at(raster, at, level);
	const struct box cells = cells_touching(at);
	float tolerance = 0;

	if (isnan(height))
		return (struct gate){0, -INFINITY, INFINITY};
	for (int y = cells.y0; y < cells.y1 && raster->layers[LAYER_HEIGHT] != NULL; y++)
		for (int x = cells.x0; x < cells.x1; x++)
			tolerance =
				fmaxf(tolerance,
				      TOLERANCE * roughness(raster, (struct cell){x, y, level}));
	return (struct gate){0, height - tolerance, height + tolerance};
}

/* The funnel of gradients that pass every gate so far narrows until a gate lies outside it. */
struct bend
taut_string_bend(const struct gate *gates, struct bend from, size_t to)
{
	double least = -INFINITY, most = INFINITY, run = 0;
	size_t floor = to, ceiling = to; /* the gates that set those */

	for (size_t i = from.index; i != to;) {
		double low, high;

		i = to > i ? i + 1 : i - 1;
		run = fabs(gates[i].distance - gates[from.index].distance);
		low = (gates[i].low - from.height) / run;
		high = (gates[i].high - from.height) / run;
		if (low > most)
			return (struct bend){ceiling, gates[ceiling].high};
		if (high < least)
			return (struct bend){floor, gates[floor].low};
		if (low >= least) {
			least = low;
			floor = i;
		}
		if (high <= most) {
			most = high;
			ceiling = i;
		}
	}
	if (least > 0)
		return (struct bend){floor, gates[floor].low};
	return most < 0 ? (struct bend){ceiling, gates[ceiling].high}
			: (struct bend){to, from.height};
}

void
taut_string(const struct gate *gates, size_t count, float *heights)
{
	for (struct bend from = {0, heights[0]}; from.index + 1 < count;) {
		const struct bend to = taut_string_bend(gates, from, count - 1);
		const double start = gates[from.index].distance;
		const double gradient = (to.height - from.height) /
					(gates[to.index].distance - start);

		for (size_t i = from.index + 1; i <= to.index; i++)
			heights[i] = (float)(from.height + gradient * (gates[i].distance - start));
		from = to;
	}
}
