#include "grid/coverage.h"

#include <stdlib.h>

struct painter {
	const struct grid *grid;
	struct coverage *coverage;
	float sign;
	struct polygon outline, scratch;
};

struct rectangle {
	struct vec low, high;
};

/* The upright rectangle round some blocks, in map cells. */
static struct rectangle
rectangle_round(struct painter *painter, struct box blocks)
{
	struct rectangle rectangle = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
	const struct cell ends[] = {{blocks.x0, blocks.y0, 0}, {blocks.x1 - 1, blocks.y1 - 1, 0}};

	for (size_t i = 0; i < COUNT_OF(ends); i++) {
		grid_outline(painter->grid, ends[i], &painter->outline);
		EACH (corner, painter->outline) {
			rectangle.low = (struct vec){fmin(rectangle.low.x, corner->x),
						     fmin(rectangle.low.y, corner->y)};
			rectangle.high = (struct vec){fmax(rectangle.high.x, corner->x),
						      fmax(rectangle.high.y, corner->y)};
		}
	}
	return rectangle;
}

static void
add_share(struct painter *painter, struct box blocks, double share)
{
	for (int y = blocks.y0; y < blocks.y1; y++)
		for (int x = blocks.x0; x < blocks.x1; x++)
			*coverage_slot(painter->coverage, x, y) += painter->sign * (float)share;
}

/* Halves the blocks until they are all in, all out, or one. */
static void
paint(struct painter *painter, const struct polygon *shape, struct box blocks)
{
	const struct rectangle rectangle = rectangle_round(painter, blocks);
	const struct vec size = vec_sub(rectangle.high, rectangle.low);
	struct box first = blocks, second = blocks;
	struct polygon part = {0};

	if (box_area(blocks) == 1) {
		add_share(painter, blocks,
			  polygon_overlap(shape, &painter->outline) /
				  polygon_area(&painter->outline));
		return;
	}
	polygon_clip(shape, (struct vec){1, 0}, rectangle.high.x, &painter->scratch);
	polygon_clip(&painter->scratch, (struct vec){-1, 0}, -rectangle.low.x, &part);
	polygon_clip(&part, (struct vec){0, 1}, rectangle.high.y, &painter->scratch);
	polygon_clip(&painter->scratch, (struct vec){0, -1}, -rectangle.low.y, &part);
	if (blocks.x1 - blocks.x0 > blocks.y1 - blocks.y0)
		first.x1 = second.x0 = blocks.x0 + (blocks.x1 - blocks.x0) / 2;
	else
		first.y1 = second.y0 = blocks.y0 + (blocks.y1 - blocks.y0) / 2;
	if (fabs(polygon_area(&part) - size.x * size.y) < 1e-6) {
		add_share(painter, blocks, 1);
	} else if (part.count >= 3) {
		paint(painter, &part, first);
		paint(painter, &part, second);
	}
	free(part.at);
}

struct coverage
coverage_of(const struct grid *grid, const struct zone *zone, struct box within)
{
	struct coverage coverage = {
		.blocks = box_overlap(grid_blocks_over(grid, zone->bounds), within),
		.level = zone->level,
	};
	struct painter painter = {.grid = grid, .coverage = &coverage};

	coverage.shares = memory_new((size_t)box_area(coverage.blocks), sizeof(float));
	EACH (ring, zone->rings) {
		const struct box blocks = box_overlap(
			grid_blocks_over(grid, polygon_bounds(&ring->polygon)), coverage.blocks);

		painter.sign = ring->hole ? -1 : 1;
		if (!box_is_empty(blocks))
			paint(&painter, &ring->polygon, blocks);
	}
	free(painter.outline.at);
	free(painter.scratch.at);
	return coverage;
}
