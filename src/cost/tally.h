/* tally.h - what the cells of each component of a coarse grid add up to. */
#ifndef COST_TALLY_H
#define COST_TALLY_H

#include "cost/graph_parts.h"

/* What is averaged besides the layers. Speeds, unlike times, favour the easy ground. */
enum { SUM_SPEED = LAYER_COUNT, SUM_AFLOAT, SUM_COUNT };

/* The point of some cells that is nearest to a centre. Start it with nearest_to(). */
struct nearest_point {
	struct vec centre, at;
	double square; /* of the distance between them */
};

struct tally {
	double cells, sums[SUM_COUNT];
	struct nearest_point site;
	node_id block, node; /* node is NO_NODE until its block is whole */
	bool closes; /* a timed closure covers it */
};

/* The values to be averaged, along one row of the map. */
struct tally_row {
	const struct graph *graph;
	struct cell first;
	const float *values[SUM_COUNT]; /* NULL for one that the map lacks */
	float *slopes, *speeds, *afloat, *frictions;
	int sums; /* how many have values */
	int summed[SUM_COUNT];
};

static inline struct nearest_point
nearest_to(struct vec centre)
{
	return (struct nearest_point){centre, centre, INFINITY};
}

/* Offers the cells from x0 up to x1 of a row. The point stays a little inside them. */
void nearest_point_offer(struct nearest_point *nearest, int x0, int x1, int y);

void tally_row_init(struct tally_row *row, const struct graph *graph);
void tally_row_release(struct tally_row *row);
/* Borrows raster until the next call. */
void tally_row_read(struct tally_row *row, const struct raster *raster, struct cell first);

/* x0 and x1 count from the row's start. */
void tally_add_run(struct tally *tally, const struct tally_row *row, int x0, int x1);
void tally_merge(struct tally *whole, const struct tally *part);
float tally_mean(const struct tally *tally, int sum);

#endif
