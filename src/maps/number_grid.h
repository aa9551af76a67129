/* number_grid.h - a CSV file that has a number for each cell of a map. */
#ifndef MAPS_NUMBER_GRID_H
#define MAPS_NUMBER_GRID_H

#include <stddef.h>

#include "base/error.h"

struct number_grid {
	int width, height;
	double *cells; /* row by row; NaN for an empty one. Release with free(). */
};

/* How many cells its first row has; 0 unless it is named as such a file, and they are numbers. */
size_t number_grid_columns(const char *path);
int number_grid_read(const char *path, struct number_grid *grid, struct error *err);

#endif
