/* crs.h - a map's coordinate system, and what it makes of ground distances. */
#ifndef IO_CRS_H
#define IO_CRS_H

#include "base/error.h"
#include "world/georef.h"

struct crs;

/* definition is WKT, or a code such as EPSG:31254. */
int crs_open(const char *definition, struct crs **out, struct error *err);
/* Accepts NULL. */
void crs_close(struct crs *crs);

/* Given a ground's size and transform, fills in the rest. It borrows from crs. */
int crs_measure(struct crs *crs, struct georef *georef, struct error *err);

/*
 * Turns WGS 84 longitudes and latitudes into the cells of a map that crs_measure() gave a
 * projection. One that has no place there is put far off it.
 */
void crs_place(const struct georef *georef, struct vec *at, size_t count);

/* Metres in the unit that heights are likeliest to be in, and its name. */
double crs_height_unit(const struct crs *crs, const char **name, bool *declared);

#endif
