#include "world/raster.h"

void
raster_init(struct raster *raster, struct box box, int levels)
{
	*raster = (struct raster){.lattice = lattice_over(box, levels)};
	raster->surface = pages_new(raster->lattice.count, 1);
}

void
raster_release(struct raster *raster)
{
	pages_free(raster->surface);
	pages_free(raster->biome);
	pages_free(raster->cover);
	pages_free(raster->tiles);
	for (int i = 0; i < LAYER_COUNT; i++)
		pages_free(raster->layers[i]);
	*raster = (struct raster){0};
}

static void
fill(float *values, size_t from, size_t until, float value)
{
	for (size_t i = from; i < until; i++)
		values[i] = value;
}

/* The border has no height, so that slopes beside it are one-sided. */
static void
blank_border(const struct lattice *lattice, float *heights)
{
	const struct box box = lattice->box;
	size_t done = 0;

	for (int level = 0; level < lattice->levels; level++) {
		for (int y = box.y0; y < box.y1; y++) {
			const node_id first = lattice_node(lattice,
							   (struct cell){box.x0, y, level});

			fill(heights, done, first, NAN);
			done = first + (size_t)(box.x1 - box.x0);
		}
	}
	fill(heights, done, lattice->count, NAN);
}

float *
raster_add_layer(struct raster *raster, enum layer layer)
{
	float *values = raster->layers[layer];

	if (values != NULL)
		return values;
	values = pages_new(raster->lattice.count, sizeof(*values));
	if (layer == LAYER_HEIGHT)
		blank_border(&raster->lattice, values);
	if (layer_default(layer) != 0)
		fill(values, 0, raster->lattice.count, layer_default(layer));
	raster->layers[layer] = values;
	return values;
}

INLINE void
measure_body(struct raster *raster)
{
	const float *heights = raster->layers[LAYER_HEIGHT];
	lanes low = lanes_of(INFINITY), high = lanes_of(-INFINITY);

	for (size_t i = 0; i + LANE_COUNT <= raster->lattice.count; i += LANE_COUNT) {
		low = lanes_min(lanes_load(heights + i), low);
		high = lanes_max(lanes_load(heights + i), high);
	}
	raster->lowest = lanes_least(low);
	raster->highest = lanes_most(high);
}

DISPATCHED(measure, (struct raster * raster), measure_body, (raster))

void
raster_measure(struct raster *raster)
{
	if (raster->layers[LAYER_HEIGHT] != NULL)
		measure(raster);
	if (raster->lowest > raster->highest)
		raster->lowest = raster->highest = 0;
}

float
raster_height_at(const struct raster *raster, struct vec at, int level)
{
	const struct cell corner = cell_under(vec_sub(at, (struct vec){0.5, 0.5}), level);
	const struct vec share = vec_sub(at, cell_centre(corner));
	double sum = 0, weights = 0;

	for (int i = 0; i < 4; i++) {
		const struct cell cell = {corner.x + i % 2, corner.y + i / 2, level};
		const double weight = (i % 2 == 1 ? share.x : 1 - share.x) *
				      (i / 2 == 1 ? share.y : 1 - share.y);
		float height;

		if (!lattice_holds(&raster->lattice, cell))
			continue;
		height = raster_value(raster, LAYER_HEIGHT, lattice_node(&raster->lattice, cell));
		if (!isnan(height)) {
			sum += weight * height;
			weights += weight;
		}
	}
	return weights > 0 ? (float)(sum / weights) : NAN;
}

/* The change a cell along a line of three, from whichever have heights. */
INLINE lanes
difference(const float *middle, ptrdiff_t along)
{
	const lanes before = lanes_load(middle - along), here = lanes_load(middle);
	const lanes after = lanes_load(middle + along);
	const lanes central = (after - before) * 0.5F;

	return lanes_pick(lanes_known(central), central,
			  lanes_pick(lanes_known(after), after - here, here - before));
}

/* Horn's weights, 1 2 1, over whichever of the three lines give a change. */
INLINE lanes
ragged_gradient(const float *middle, ptrdiff_t along, ptrdiff_t across)
{
	lanes sum = lanes_of(0), weights = lanes_of(0);

	for (ptrdiff_t line = -1; line <= 1; line++) {
		const lanes change = difference(middle + line * across, along);
		const float weight = line == 0 ? 2 : 1;

		sum += lanes_keep(lanes_known(change), change * weight);
		weights += lanes_keep(lanes_known(change), lanes_of(weight));
	}
	return sum / lanes_max(weights, lanes_of(1));
}

INLINE lanes
central(const float *middle, ptrdiff_t along)
{
	return lanes_load(middle + along) - lanes_load(middle - along);
}

INLINE lanes
gradient(const float *middle, ptrdiff_t along, ptrdiff_t across)
{
	const lanes whole = (central(middle - across, along) + central(middle, along) * 2 +
			     central(middle + across, along)) *
			    0.125F;

	return lanes_bits(lanes_known(whole)) == 0xff ? whole
						      : ragged_gradient(middle, along, across);
}

INLINE void
horn_body(const float *heights, ptrdiff_t stride, struct metric metric, int count, float *out)
{
	const double determinant = metric_determinant(metric);
	const float xx = (float)(metric.yy / determinant);
	const float xy = (float)(-2 * metric.xy / determinant);
	const float yy = (float)(metric.xx / determinant);

	for (int i = 0; i < count; i += LANE_COUNT) {
		const lanes x = gradient(heights + i, 1, stride);
		const lanes y = gradient(heights + i, stride, 1);
		const lanes square = x * x * xx + x * y * xy + y * y * yy;

		lanes_store(out + i, lanes_atan_degrees(lanes_sqrt(lanes_max(square, lanes_of(0)))),
			    LANE_COUNT);
	}
}

DISPATCHED(horn,
	   (const float *heights, ptrdiff_t stride, struct metric metric, int count, float *out),
	   horn_body, (heights, stride, metric, count, out))

void
raster_slopes(const struct raster *raster, const struct georef *georef, struct cell first,
	      int count, float *out)
{
	const node_id node = lattice_node(&raster->lattice, first);
	/* Cells share a metric in fixed groups, wherever the call starts. */
	const int group = georef->varies_by_column ? 16 : georef->width;

	if (raster->layers[LAYER_SLOPE] != NULL) {
		memcpy(out, raster->layers[LAYER_SLOPE] + node, (size_t)count * sizeof(*out));
		return;
	}
	if (raster->layers[LAYER_HEIGHT] == NULL) {
		memset(out, 0, (size_t)count * sizeof(*out));
		return;
	}
	for (int done = 0; done < count;) {
		const int start = (first.x + done) / group * group;
		const int until = int_min(count, start + group - first.x);
		const struct vec middle = {start + group / 2.0, first.y + 0.5};

		horn(raster->layers[LAYER_HEIGHT] + node + done, raster->lattice.stride,
		     georef_metric(georef, middle), until - done, out + done);
		done = until;
	}
}

float
raster_slope(const struct raster *raster, const struct georef *georef, struct cell cell)
{
	float slopes[LANE_COUNT] = {0};

	raster_slopes(raster, georef, cell, 1, slopes);
	return slopes[0];
}

void
raster_aspects(const struct raster *raster, const struct georef *georef, struct cell first,
	       int count, float *out)
{
	const float *heights = raster->layers[LAYER_HEIGHT];
	const node_id node = lattice_node(&raster->lattice, first);
	const struct metric metric = georef_metric(georef, cell_centre(first));
	const float east = (float)(-1 / sqrt(metric.xx));
	const float north = (float)((georef_is_south_up(georef) ? -1 : 1) / sqrt(metric.yy));

	memset(out, 0, (size_t)count * sizeof(*out));
	for (int i = 0; heights != NULL && i < count; i += LANE_COUNT) {
		const lanes x = east * gradient(heights + node + i, 1, raster->lattice.stride);
		const lanes y = north * gradient(heights + node + i, raster->lattice.stride, 1);
		const lanes acute = lanes_atan_degrees(lanes_abs(x) /
						       lanes_max(lanes_abs(y), lanes_of(1e-20F)));
		const lanes half = lanes_pick(y < 0, 180 - acute, acute);

		lanes_store(out + i, lanes_pick(x < 0, 360 - half, half), count - i);
	}
}
