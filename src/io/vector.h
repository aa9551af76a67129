/* vector.h - points, tracks, polygons and roads, from any vector file. */
#ifndef IO_VECTOR_H
#define IO_VECTOR_H

#include "world/source.h"

typedef ARRAY(struct point) point_array;

/* Appends a file's points; or, if it has none, the corners of its first line. */
int vector_read_points(const char *path, const struct georef *georef, struct arena *arena,
		       point_array *points, struct error *err);

/* Appends a recorded track, or failing that any lines, in map cells. */
int vector_read_track(const char *path, const struct georef *georef, struct polygon *track,
		      struct error *err);

int vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit,
		      void *context, struct error *err);

/* The roads borrow their names from arena. */
int vector_read_roads(const char *path, const struct georef *georef, struct box bounds,
		      struct arena *arena, struct roads *roads, struct error *err);

#endif
