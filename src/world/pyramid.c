#include "world/pyramid.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 4 << 20 }; /* in the finest tier */

/* Samples being added up. Means are weighted by the share that has data. */
struct blend {
	struct sample sum;
	float count;
};

static float
present(struct sample sample)
{
	return sample.ground + sample.wall + sample.water;
}

static void
blend_add(struct blend *blend, struct sample sample)
{
	const float weight = present(sample);

	blend->sum.value += sample.value * weight;
	blend->sum.knowledge += sample.knowledge * weight;
	blend->sum.wetness += sample.wetness * weight;
	blend->sum.ground += sample.ground;
	blend->sum.wall += sample.wall;
	blend->sum.water += sample.water;
	blend->count++;
}

static struct sample
blend_mean(struct blend blend)
{
	const struct sample sum = blend.sum;
	float weight = present(sum), share;

	if (weight == 0)
		return (struct sample){0};
	weight = 1 / weight;
	share = 1 / blend.count;
	return (struct sample){sum.value * weight, sum.ground * share,	   sum.wall * share,
			       sum.water * share,  sum.knowledge * weight, sum.wetness * weight};
}

static struct sample
sample_at_cells(const struct pyramid *pyramid, const struct raster *raster, struct box cells,
		int level)
{
	const float *values = raster->layers[pyramid->layer];
	struct blend blend = {.count = (float)box_area(cells)};
	int counts[SURFACE_COUNT] = {0};
	struct sample sample;

	for (int y = cells.y0; y < cells.y1; y++) {
		const node_id first = lattice_node(&raster->lattice,
						   (struct cell){cells.x0, y, level});

		for (node_id node = first; node < first + (node_id)(cells.x1 - cells.x0); node++) {
			if (raster->surface[node] == SURFACE_VOID)
				continue;
			counts[raster->surface[node]]++;
			blend.sum.value += values != NULL ? values[node] : 0;
			blend.sum.knowledge += raster_value(raster, LAYER_KNOWLEDGE, node);
			blend.sum.wetness += raster_value(raster, LAYER_WATER, node);
		}
	}
	blend.sum.ground = (float)counts[SURFACE_GROUND];
	blend.sum.wall = (float)counts[SURFACE_WALL];
	blend.sum.water =
		(float)(counts[SURFACE_WATER] + counts[SURFACE_SEA] + counts[SURFACE_LAKE]);
	sample = blend_mean(blend);
	if (pyramid->layer == LAYER_FRICTION)
		sample.value = logf(sample.value + 1e-3F);
	return sample;
}

static struct sample *
sample_in(const struct tier *tier, int x, int y, int level)
{
	return &tier->samples[((size_t)level * (size_t)tier->height + (size_t)y) *
				      (size_t)tier->width +
			      (size_t)x];
}

static struct sample
sample_at_tier(const struct tier *tier, struct box part, int level)
{
	struct blend blend = {0};

	part = box_overlap(part, (struct box){0, 0, tier->width, tier->height});
	for (int y = part.y0; y < part.y1; y++)
		for (int x = part.x0; x < part.x1; x++)
			blend_add(&blend, *sample_in(tier, x, y, level));
	return blend_mean(blend);
}

/* The samples, 2^shift cells a side, that hold any of some map cells. */
static struct box
part_over(const struct pyramid *pyramid, struct box cells, int shift)
{
	const struct box extent = pyramid->world->raster.lattice.box;

	return (struct box){(cells.x0 - extent.x0) >> shift, (cells.y0 - extent.y0) >> shift,
			    ((cells.x1 - 1 - extent.x0) >> shift) + 1,
			    ((cells.y1 - 1 - extent.y0) >> shift) + 1};
}

struct sampling {
	struct pyramid *pyramid;
	const struct raster *raster;
	struct box part;
	int level;
};

static void
sample_row(void *context, size_t row, int thread)
{
	const struct sampling *job = context;
	const struct box extent = job->pyramid->world->raster.lattice.box;
	const int side = 1 << job->pyramid->first_shift, y = job->part.y0 + (int)row;

	(void)thread;
	for (int x = job->part.x0; x < job->part.x1; x++) {
		const struct box square = {extent.x0 + x * side, extent.y0 + y * side,
					   extent.x0 + (x + 1) * side, extent.y0 + (y + 1) * side};

		*sample_in(job->pyramid->tiers.at, x, y, job->level) =
			sample_at_cells(job->pyramid, job->raster,
					box_overlap(square, job->raster->lattice.box), job->level);
	}
}

static void
resample(struct pyramid *pyramid, const struct raster *raster, struct box cells, int level)
{
	struct sampling job = {pyramid, raster, part_over(pyramid, cells, pyramid->first_shift),
			       level};

	work_share(box_area(cells) > 1e5 ? pyramid->world->threads : 1,
		   (size_t)(job.part.y1 - job.part.y0), sample_row, &job);
	for (size_t i = 1; i < pyramid->tiers.count; i++) {
		const struct box part = part_over(pyramid, cells, pyramid->first_shift + (int)i);

		for (int y = part.y0; y < part.y1; y++)
			for (int x = part.x0; x < part.x1; x++)
				*sample_in(&pyramid->tiers.at[i], x, y, level) = sample_at_tier(
					&pyramid->tiers.at[i - 1],
					(struct box){2 * x, 2 * y, 2 * x + 2, 2 * y + 2}, level);
	}
}

static void
sample_strip(void *context, const struct raster *raster, struct box rows)
{
	struct pyramid *pyramid = context;

	pyramid->layer = raster->layers[LAYER_HEIGHT] != NULL ? LAYER_HEIGHT : LAYER_FRICTION;
	pyramid->has_values = raster->layers[pyramid->layer] != NULL;
	for (int level = 0; level < raster->lattice.levels; level++)
		resample(pyramid, raster, rows, level);
}

static void
find_extremes(struct pyramid *pyramid)
{
	const struct tier *finest = pyramid->tiers.at;
	const struct sample *end = sample_in(finest, 0, 0, pyramid->world->raster.lattice.levels);

	pyramid->lowest = INFINITY;
	pyramid->highest = -INFINITY;
	for (const struct sample *sample = finest->samples; sample < end; sample++) {
		if (sample->ground > 0 && sample->value < pyramid->lowest)
			pyramid->lowest = sample->value;
		if (sample->ground > 0 && sample->value > pyramid->highest)
			pyramid->highest = sample->value;
	}
	if (pyramid->lowest > pyramid->highest)
		pyramid->lowest = pyramid->highest = 0;
}

int
pyramid_init(struct pyramid *pyramid, const struct world *world, struct progress *progress,
	     struct error *err)
{
	const struct lattice *lattice = &world->raster.lattice;
	/* A blurred picture is better than none. */
	const double most = clamp(memory_available() / 8 / sizeof(struct sample) / lattice->levels,
				  1024, MOST_SAMPLES);

	*pyramid = (struct pyramid){
		.world = world, .first_shift = 2, .changes_seen = world->changes.count};
	while (box_area(part_over(pyramid, lattice->box, pyramid->first_shift)) > most)
		pyramid->first_shift++;

	for (int shift = pyramid->first_shift;; shift++) {
		const struct box all = part_over(pyramid, lattice->box, shift);

		ARRAY_PUSH(pyramid->tiers,
			   (struct tier){all.x1, all.y1,
					 pages_new((size_t)box_area(all) * (size_t)lattice->levels,
						   sizeof(struct sample))});
		if (box_area(all) == 1)
			break;
	}
	if (world_visit_strips(world, sample_strip, pyramid, progress, err) < 0)
		return -1;
	find_extremes(pyramid);
	return 0;
}

void
pyramid_release(struct pyramid *pyramid)
{
	EACH (tier, pyramid->tiers)
		pages_free(tier->samples);
	free(pyramid->tiers.at);
	*pyramid = (struct pyramid){0};
}

void
pyramid_refresh(struct pyramid *pyramid)
{
	const struct world *world = pyramid->world;

	for (; pyramid->changes_seen < world->changes.count; pyramid->changes_seen++) {
		const struct change *change = &world->changes.at[pyramid->changes_seen];

		if (change->cause == BY_EDIT && !box_is_empty(change->box))
			resample(pyramid, &world->raster, change->box, change->level);
	}
}

struct sample
pyramid_sample(const struct pyramid *pyramid, struct box cells, int level)
{
	const struct world *world = pyramid->world;
	const struct box extent = world->raster.lattice.box;
	/* Before clipping, so that a sample at the edge uses the same tier as the one beside it. */
	const int narrow = int_min(cells.x1 - cells.x0, cells.y1 - cells.y0);
	int tier = 0, shift = pyramid->first_shift, half;
	struct box part;

	cells = box_overlap(cells, extent);
	if (box_is_empty(cells))
		return (struct sample){0};
	if (world_is_resident(world) && narrow < 2 << shift && box_area(cells) < 4096)
		return sample_at_cells(pyramid, &world->raster, cells, level);
	for (; narrow >= 4 << shift && (size_t)tier + 1 < pyramid->tiers.count; tier++)
		shift++;
	/* Rounded alike at every edge, so that each sample is seen exactly once. */
	half = 1 << shift >> 1;
	part = (struct box){
		(cells.x0 - extent.x0 + half) >> shift, (cells.y0 - extent.y0 + half) >> shift,
		(cells.x1 - extent.x0 + (cells.x1 == extent.x1 ? 2 * half - 1 : half)) >> shift,
		(cells.y1 - extent.y0 + (cells.y1 == extent.y1 ? 2 * half - 1 : half)) >> shift};
	return sample_at_tier(&pyramid->tiers.at[tier],
			      box_is_empty(part) ? part_over(pyramid, cells, shift) : part, level);
}

float
pyramid_value_at(const struct pyramid *pyramid, struct vec at, double span, int level)
{
	const struct world *world = pyramid->world;
	const struct box extent = world->raster.lattice.box;
	const struct tier *tier = pyramid->tiers.at;
	double side = 1 << pyramid->first_shift, sum = 0, weights = 0;
	struct cell corner;

	if (span < side && world_is_resident(world))
		return raster_height_at(&world->raster, at, level);
	for (; span >= 2 * side && tier < &ARRAY_LAST(pyramid->tiers); tier++)
		side *= 2;
	at = (struct vec){(at.x - extent.x0) / side - 0.5, (at.y - extent.y0) / side - 0.5};
	corner = cell_under(at, level);
	for (int i = 0; i < 4; i++) {
		const int x = corner.x + i % 2, y = corner.y + i / 2;
		const struct sample *sample;
		double weight;

		if (!box_holds((struct box){0, 0, tier->width, tier->height}, x, y))
			continue;
		sample = sample_in(tier, x, y, level);
		weight = (1 - fabs(at.x - x)) * (1 - fabs(at.y - y)) * present(*sample);
		sum += weight * sample->value;
		weights += weight;
	}
	return weights > 0 ? (float)(sum / weights) : NAN;
}
