#include "world/taut_string.h"

#include "base/line.h"

/*
 * A tolerance is this many times the median difference between a cell and the mean of its four
 * neighbours. For white noise that is 1.9 standard deviations; on a plane or a ridge it is nothing.
 */
#define TOLERANCE 2.5F

enum { REACH = 2, SIDE = 2 * REACH + 1 }; /* of the square of cells that is looked at */

static float
median(const float *values, int count)
{
	for (int i = 0; i < count; i++) {
		int below = 0, above = 0;

		for (int j = 0; j < count; j++) {
			below += values[j] < values[i];
			above += values[j] > values[i];
		}
		if (below <= count / 2 && above < count - count / 2)
			return values[i];
	}
	return 0;
}

static float
roughness(const struct raster *raster, struct cell cell)
{
	const struct box near = box_overlap(box_grow(box_spanning(cell, cell), REACH),
					    raster->lattice.box);
	const ptrdiff_t row = raster->lattice.stride;
	float bumps[SIDE * SIDE];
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
	return median(bumps, count);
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
