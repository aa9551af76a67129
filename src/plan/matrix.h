/* matrix.h - the costs between all pairs of stops. */
#ifndef PLAN_MATRIX_H
#define PLAN_MATRIX_H

#include "plan/field_trees.h"
#include "plan/route_request.h"

/* The costs between a journey's stops, which are settled or else have no node. */
struct matrix;

/* Borrows all three; progress may be NULL. It uses fewer threads if memory is short. */
struct matrix *matrix_new(struct network network, const struct route_request *request,
			  struct progress *progress);
/* Fills some rows, each with the cost to every stop; infinite for no route. */
int matrix_fill(struct matrix *matrix, size_t first, size_t count, double *costs,
		struct error *err);

struct traced_way {
	size_t from, to; /* stops */
	struct measure measure;
	way_point_array points;
};

/* On any of its threads, which are counted from 0. */
typedef void way_visitor(void *context, const struct traced_way *way, int thread);

/* Visits the route of each pair that has one and is wanted[from * count + to]. */
int matrix_trace(struct matrix *matrix, const bool *wanted, way_visitor *visit, void *context,
		 struct error *err);
/* Adds the nodes that it expanded to *expanded, if that is not NULL. */
void matrix_free(struct matrix *matrix, size_t *expanded);

/* How many of the threads that are wanted have the memory to search at once; at least one. */
int network_threads(struct network network, int wanted);

#endif
