/* rasters.h - making and reading rasters of every kind, for tests that have GDAL. */
#ifndef TESTS_RASTERS_H
#define TESTS_RASTERS_H

#include "support/drive.h"

/* 10 m cells in UTM, near the middle of zone 31. */
#define IN_UTM .crs = "EPSG:32631", .transform = "500000,10,0,4700000,0,-10"

/* Seconds for 10 m by the Swiss formula: rising 1 m, level, and falling 1 m. */
#define STEP_UP 11.999196
#define STEP_LEVEL 8.5626
#define STEP_DOWN 8.525

struct raster_spec {
	const char *rows; /* as write_grid() takes them */
	const char *crs; /* or NULL */
	const char *transform; /* GDAL's six terms, between commas */
	const char *type; /* Float32 if NULL */
	const char *band; /* further elements of a VRT's band, or NULL */
};

/* A VRT, with its values in a grid beside it. */
void write_raster(const char *path, struct raster_spec spec);
/* Through one of GDAL's drivers; to may begin /vsizip/ or /vsigzip/. */
void copy_raster(const char *from, const char *driver, const char *to);
/* Every layer of a vector file, through one of GDAL's drivers. False if it has no such driver. */
bool copy_vector(const char *from, const char *driver, const char *to);
/* Level ground in degrees: 40 by 30 cells of 0.001, east and south of 42.53 N, 1.5 E. */
void write_valley(const char *path);

/* The same cells, with heights that a function gives. */
void write_hills(const char *path, double (*height)(int x, int y));

/* Its first band as write_grid() takes it, to four figures. */
const char *raster_rows(const char *path);

#endif
