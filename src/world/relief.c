#include "world/relief.h"

#include <stdlib.h>

enum { MOST_GLANCES = 4 << 20 }; /* in the finest tier */

/* Glances being added up. Means are weighted by the share that has data. */
struct blend {
	struct glance sum;
	float count;
};

static float
present(struct glance glance)
{
	return glance.ground + glance.wall + glance.water;
}

static void
blend_add(struct blend *blend, struct glance glance)
{
	const float weight = present(glance);

	blend->sum.value += glance.value * weight;
	blend->sum.knowledge += glance.knowledge * weight;
	blend->sum.wetness += glance.wetness * weight;
	blend->sum.ground += glance.ground;
	blend->sum.wall += glance.wall;
	blend->sum.water += glance.water;
	blend->count++;
}

static struct glance
blend_mean(struct blend blend)
{
	const struct glance sum = blend.sum;
	float weight = present(sum), share;

	if (weight == 0)
		return (struct glance){0};
	weight = 1 / weight;
	share = 1 / blend.count;
	return (struct glance){sum.value * weight, sum.ground * share,	   sum.wall * share,
			       sum.water * share,  sum.knowledge * weight, sum.wetness * weight};
}

static struct glance
glance_at_cells(const struct relief *relief, const struct raster *raster, struct box cells,
		int level)
{
	const float *values = raster->layers[relief->layer];
	struct blend blend = {.count = (float)box_area(cells)};
	int counts[SURFACE_COUNT] = {0};
	struct glance glance;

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
	glance = blend_mean(blend);
	if (relief->layer == LAYER_FRICTION)
		glance.value = logf(glance.value + 1e-3F);
	return glance;
}

static struct glance *
glance_in(const struct tier *tier, int x, int y, int level)
{
	return &tier->glances[((size_t)level * (size_t)tier->height + (size_t)y) *
				      (size_t)tier->width +
			      (size_t)x];
}

static struct glance
glance_at_tier(const struct tier *tier, struct box part, int level)
{
	struct blend blend = {0};

	part = box_overlap(part, (struct box){0, 0, tier->width, tier->height});
	for (int y = part.y0; y < part.y1; y++)
		for (int x = part.x0; x < part.x1; x++)
			blend_add(&blend, *glance_in(tier, x, y, level));
	return blend_mean(blend);
}

/* The glances, 2^shift cells a side, that hold any of some map cells. */
static struct box
part_over(const struct relief *relief, struct box cells, int shift)
{
	const struct box window = relief->world->raster.lattice.box;

	return (struct box){(cells.x0 - window.x0) >> shift, (cells.y0 - window.y0) >> shift,
			    ((cells.x1 - 1 - window.x0) >> shift) + 1,
			    ((cells.y1 - 1 - window.y0) >> shift) + 1};
}

struct sampling {
	struct relief *relief;
	const struct raster *raster;
	struct box cells, part;
	int level;
};

static void
sample_row(void *context, size_t row, int thread)
{
	const struct sampling *job = context;
	const struct box window = job->relief->world->raster.lattice.box;
	const int side = 1 << job->relief->first_shift, y = job->part.y0 + (int)row;

	(void)thread;
	for (int x = job->part.x0; x < job->part.x1; x++) {
		const struct box square = {window.x0 + x * side, window.y0 + y * side,
					   window.x0 + (x + 1) * side, window.y0 + (y + 1) * side};

		*glance_in(job->relief->tiers.at, x, y, job->level) =
			glance_at_cells(job->relief, job->raster,
					box_overlap(square, job->raster->lattice.box), job->level);
	}
}

static void
resample(struct relief *relief, const struct raster *raster, struct box cells, int level)
{
	struct sampling job = {relief, raster, cells, part_over(relief, cells, relief->first_shift),
			       level};

	work_share(box_area(cells) > 1e5 ? relief->world->threads : 1,
		   (size_t)(job.part.y1 - job.part.y0), sample_row, &job);
	for (size_t i = 1; i < relief->tiers.count; i++) {
		const struct box part = part_over(relief, cells, relief->first_shift + (int)i);

		for (int y = part.y0; y < part.y1; y++)
			for (int x = part.x0; x < part.x1; x++)
				*glance_in(&relief->tiers.at[i], x, y, level) = glance_at_tier(
					&relief->tiers.at[i - 1],
					(struct box){2 * x, 2 * y, 2 * x + 2, 2 * y + 2}, level);
	}
}

static void
sample_strip(void *context, const struct raster *raster, struct box rows)
{
	struct relief *relief = context;

	relief->layer = raster->layers[LAYER_HEIGHT] != NULL ? LAYER_HEIGHT : LAYER_FRICTION;
	relief->has_values = raster->layers[relief->layer] != NULL;
	for (int level = 0; level < raster->lattice.levels; level++)
		resample(relief, raster, rows, level);
}

static void
find_extremes(struct relief *relief)
{
	const struct tier *finest = relief->tiers.at;
	const struct glance *end = glance_in(finest, 0, 0, relief->world->raster.lattice.levels);

	relief->lowest = INFINITY;
	relief->highest = -INFINITY;
	for (const struct glance *glance = finest->glances; glance < end; glance++) {
		if (glance->ground > 0 && glance->value < relief->lowest)
			relief->lowest = glance->value;
		if (glance->ground > 0 && glance->value > relief->highest)
			relief->highest = glance->value;
	}
	if (relief->lowest > relief->highest)
		relief->lowest = relief->highest = 0;
}

int
relief_init(struct relief *relief, const struct world *world, struct progress *progress,
	    struct error *err)
{
	const struct lattice *lattice = &world->raster.lattice;

	*relief = (struct relief){
		.world = world, .first_shift = 2, .changes_seen = world->changes.count};
	while (box_area(part_over(relief, lattice->box, relief->first_shift)) > MOST_GLANCES)
		relief->first_shift++;
	for (int shift = relief->first_shift;; shift++) {
		const struct box all = part_over(relief, lattice->box, shift);

		ARRAY_PUSH(relief->tiers,
			   (struct tier){all.x1, all.y1,
					 pages_new((size_t)box_area(all) * (size_t)lattice->levels,
						   sizeof(struct glance))});
		if (box_area(all) == 1)
			break;
	}
	if (world_visit_strips(world, sample_strip, relief, progress, err) < 0)
		return -1;
	find_extremes(relief);
	return 0;
}

void
relief_release(struct relief *relief)
{
	EACH (tier, relief->tiers)
		pages_free(tier->glances);
	free(relief->tiers.at);
	*relief = (struct relief){0};
}

void
relief_refresh(struct relief *relief)
{
	const struct world *world = relief->world;

	for (; relief->changes_seen < world->changes.count; relief->changes_seen++) {
		const struct change *change = &world->changes.at[relief->changes_seen];

		if (!box_is_empty(change->box))
			resample(relief, &world->raster, change->box, change->level);
	}
}

struct glance
relief_glance(const struct relief *relief, struct box cells, int level)
{
	const struct world *world = relief->world;
	const struct box window = world->raster.lattice.box;
	/* Before clipping, so that a glance at the edge uses the same tier as the one beside it. */
	const int narrow = int_min(cells.x1 - cells.x0, cells.y1 - cells.y0);
	int tier = 0, shift = relief->first_shift, half;
	struct box part;

	cells = box_overlap(cells, window);
	if (box_is_empty(cells))
		return (struct glance){0};
	if (world_is_resident(world) && narrow < 2 << shift && box_area(cells) < 4096)
		return glance_at_cells(relief, &world->raster, cells, level);
	for (; narrow >= 4 << shift && (size_t)tier + 1 < relief->tiers.count; tier++)
		shift++;
	/* Rounded alike at every edge, so that each glance is seen exactly once. */
	half = 1 << shift >> 1;
	part = (struct box){
		(cells.x0 - window.x0 + half) >> shift, (cells.y0 - window.y0 + half) >> shift,
		(cells.x1 - window.x0 + (cells.x1 == window.x1 ? 2 * half - 1 : half)) >> shift,
		(cells.y1 - window.y0 + (cells.y1 == window.y1 ? 2 * half - 1 : half)) >> shift};
	return glance_at_tier(&relief->tiers.at[tier],
			      box_is_empty(part) ? part_over(relief, cells, shift) : part, level);
}
