#include "world/viewshed.h"

#include <stdlib.h>

/* The fall of the ground for each square metre of distance, less the seventh that air gives back.
 */
#define CURVATURE (6.0 / 7 / (2 * 6378137))
#define NO_HORIZON (-1e30F)

enum { QUARTERS = 4, SHARED_CELLS = 1 << 17 };

struct view {
	const struct raster *raster;
	struct lookout lookout;
	struct sightings seen;
	struct box offsets; /* of the cells that may be seen, from the lookout's */
	struct metric metric;
	node_id node;
	float eye; /* above the datum */
};

/* A gap between shadows: the open interval of the tangents, across over depth, that pass it. */
struct gap {
	double low, high;
};

typedef ARRAY(struct gap) gap_array;

struct quarter {
	const struct view *view;
	struct cell forward, sideways;
	int deepest, leftmost, rightmost;
	ptrdiff_t depth_step, side_step; /* between nodes */
	/* By distance across, from leftmost: the steepest rise for each step of depth so far. */
	float *horizons;
	bool *clear; /* likewise: whether a target on the line in hand shows above that */
	gap_array gaps, next_gaps;
};

/* The square of the distance to a cell of the line in hand, as a polynomial in how far across. */
struct squares {
	float constant, linear, square;
};

static struct squares
squares_at(const struct quarter *quarter, int depth)
{
	const struct metric metric = quarter->view->metric;
	const bool upright = quarter->forward.y != 0;
	const double signed_depth = depth * (quarter->forward.x + quarter->forward.y);

	return (struct squares){(float)((upright ? metric.yy : metric.xx) * depth * depth),
				(float)(2 * metric.xy * signed_depth),
				(float)(upright ? metric.xx : metric.yy)};
}

static float
square_distance(struct squares squares, int across)
{
	return squares.constant + (squares.linear + squares.square * (float)across) * (float)across;
}

/* From the edge inward, so that each cell still finds the two horizons behind it. */
static void
raise_horizons(struct quarter *quarter, int depth, int edge, int middle)
{
	const struct view *view = quarter->view;
	const float *heights = view->raster->layers[LAYER_HEIGHT] + view->node +
			       depth * quarter->depth_step;
	const struct squares squares = squares_at(quarter, depth);
	const float share = 1 / (float)depth, target = (float)view->lookout.target * share;
	const float lowest = view->raster->lowest, eye = view->eye;
	const int inward = edge < 0 ? 1 : -1;
	const ptrdiff_t step = quarter->side_step;
	float *horizons = quarter->horizons;
	bool *clear = quarter->clear;

	for (int across = edge; across != middle + inward; across += inward) {
		const float inner = (float)abs(across) * share, height = heights[across * step];
		const float behind =
			across == edge && abs(edge) == depth
				? horizons[across + inward]
				: horizons[across] +
					  inner * (horizons[across + inward] - horizons[across]);
		const float rise = ((height > lowest ? height : lowest) - eye -
				    (float)CURVATURE * square_distance(squares, across)) *
				   share;

		clear[across] = rise + target >= behind;
		horizons[across] = rise > behind ? rise : behind;
	}
}

/* The tangents that a cell of some line covers. */
static struct gap
tangents_of(int depth, int across)
{
	return (struct gap){(across - 0.5) / (depth + (across > 0 ? 0.5 : -0.5)),
			    (across + 0.5) / (depth + (across < 0 ? 0.5 : -0.5))};
}

/* Marks what shows through a gap on one line, and keeps the parts of it that no wall there shuts.
 */
static void
look_through(struct quarter *quarter, int depth, struct gap gap)
{
	const struct view *view = quarter->view;
	const uint8_t *surface = view->raster->surface + view->node + depth * quarter->depth_step;
	const struct squares squares = squares_at(quarter, depth);
	const float furthest = (float)(view->lookout.range * view->lookout.range * (1 + 1e-6));
	const ptrdiff_t seen_step = quarter->sideways.x + quarter->sideways.y * view->seen.stride;
	float *seen = view->seen.own +
		      depth * (quarter->forward.x + quarter->forward.y * view->seen.stride);
	/* The diagonals are marked by the quarters above and below. */
	const int own = depth - (quarter->forward.y == 0);
	const int first = int_floor(gap.low * depth + 1e-9) + 1,
		  last = -int_floor(1e-9 - gap.high * depth) - 1;
	const int until = int_min(last + 2, quarter->rightmost);
	double low = gap.low;

	for (int across = int_max(first - 2, quarter->leftmost); across <= until; across++) {
		bool shows = across >= first && across <= last;

		if (surface[across * quarter->side_step] == SURFACE_WALL) {
			const struct gap shadow = tangents_of(depth, across);

			shows = shadow.high > gap.low && shadow.low < gap.high;
			if (shows && shadow.low > low)
				ARRAY_PUSH(quarter->next_gaps, (struct gap){low, shadow.low});
			low = shows ? fmax(low, shadow.high) : low;
		} else if (abs(across) == depth) {
			shows &= surface[(across - across / depth) * quarter->side_step] !=
				 SURFACE_WALL;
		}
		if (shows && quarter->clear[across] && abs(across) <= own &&
		    square_distance(squares, across) <= furthest)
			seen[across * seen_step] = 1;
	}
	if (low < gap.high)
		ARRAY_PUSH(quarter->next_gaps, (struct gap){low, gap.high});
}

static struct quarter
quarter_of(const struct view *view, size_t index)
{
	const struct box box = view->offsets;
	const int sign = index % 2 == 0 ? -1 : 1;
	const ptrdiff_t stride = view->raster->lattice.stride;

	if (index < 2)
		return (struct quarter){
			view,	{sign, 0, 0}, {0, 1, 0}, sign < 0 ? -box.x0 : box.x1 - 1,
			box.y0, box.y1 - 1,   sign,	 .side_step = stride};
	return (struct quarter){
		view,	{0, sign, 0}, {1, 0, 0},     sign < 0 ? -box.y0 : box.y1 - 1,
		box.x0, box.x1 - 1,   sign * stride, .side_step = 1};
}

/* Just past the diagonal on one side, unless a wall beside the lookout cuts that off. */
static double
widest(const struct quarter *quarter, int side)
{
	const uint8_t *surface = quarter->view->raster->surface + quarter->view->node;

	return surface[side * quarter->side_step] == SURFACE_WALL ? 1 : 1 + 1e-8;
}

static void
sweep_quarter(void *context, size_t index, int thread)
{
	struct quarter quarter = quarter_of(context, index);
	const size_t width = (size_t)(quarter.rightmost - quarter.leftmost) + 3;
	float *horizons = memory_new(width, sizeof(*horizons));
	bool *clear = memory_new(width, sizeof(*clear));

	(void)thread;
	for (size_t i = 0; i < width; i++) {
		horizons[i] = NO_HORIZON;
		clear[i] = true;
	}
	quarter.horizons = horizons + 1 - quarter.leftmost;
	quarter.clear = clear + 1 - quarter.leftmost;
	ARRAY_PUSH(quarter.gaps, (struct gap){-widest(&quarter, -1), widest(&quarter, 1)});
	for (int depth = 1; depth <= quarter.deepest && quarter.gaps.count > 0; depth++) {
		const gap_array passed = quarter.gaps;

		if (quarter.view->raster->layers[LAYER_HEIGHT] != NULL) {
			if (quarter.leftmost < 0)
				raise_horizons(&quarter, depth, int_max(-depth, quarter.leftmost),
					       -1);
			raise_horizons(&quarter, depth, int_min(depth, quarter.rightmost), 0);
		}
		quarter.next_gaps.count = 0;
		EACH (gap, passed)
			look_through(&quarter, depth, *gap);
		quarter.gaps = quarter.next_gaps;
		quarter.next_gaps = passed;
	}
	free(quarter.gaps.at);
	free(quarter.next_gaps.at);
	free(horizons);
	free(clear);
}

void
viewshed_mark(const struct raster *raster, const struct georef *georef, struct lookout lookout,
	      int threads, struct sightings seen)
{
	const struct cell cell = lookout.cell;
	const node_id node = lattice_node(&raster->lattice, cell);
	const struct box box =
		isinf(lookout.range)
			? raster->lattice.box
			: box_overlap(raster->lattice.box,
				      georef_around(georef, cell_centre(cell), lookout.range));
	struct view view = {
		raster,
		lookout,
		seen,
		{box.x0 - cell.x, box.y0 - cell.y, box.x1 - cell.x, box.y1 - cell.y},
		georef_metric(georef, cell_centre(cell)),
		node,
		fmaxf(raster_value(raster, LAYER_HEIGHT, node), raster->lowest) +
			(float)lookout.eye,
	};

	*seen.own = 1;
	work_share(box_area(box) < SHARED_CELLS ? 1 : threads, QUARTERS, sweep_quarter, &view);
}
