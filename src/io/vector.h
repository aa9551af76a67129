/* vector.h - points, tracks, polygons and roads, from any vector file. */
#ifndef IO_VECTOR_H
#define IO_VECTOR_H

#include "plan/track.h"
#include "world/source.h"

typedef ARRAY(struct point) point_array;

/* Appends a file's points; or, if it has none, the corners of its first line. */
int vector_read_points(const char *path, const struct georef *georef, struct arena *arena,
		       point_array *points, struct error *err);

/* Appends a recorded track, or failing that any lines. */
int vector_read_track(const char *path, const struct georef *georef, fix_array *fixes,
		      struct error *err);

int vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit,
		      void *context, struct error *err);

/*
 * Fills an atlas that has been begun with all that may touch some cells. *unclosed counts the lakes
 * and rivers that the file holds only part of.
 */
int vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, size_t *unclosed,
		      struct error *err);

#endif
