/* vector.h - points, tracks, polygons and roads, from any vector file. */
#ifndef VECTORS_VECTOR_H
#define VECTORS_VECTOR_H

#include "plan/track.h"
#include "vectors/point_table.h"
#include "world/source.h"

/* What a file is most likely meant for. */
enum vector_kind { VECTOR_NONE, VECTOR_POINTS, VECTOR_TRACK, VECTOR_ROADS };

enum vector_kind vector_kind_of(const char *path);

/* As point_file_read(), for all but CSV. */
int vector_read_points(const char *path, const struct georef *georef, struct point_file *out,
		       struct error *err);

/* Appends a recorded track, or failing that any lines. Each is a segment of its own. */
int vector_read_track(const char *path, const struct georef *georef, fix_array *fixes,
		      struct error *err);

/* Adds to notes a sentence on anything in the file that is not a polygon. */
int vector_read_rings(const char *path, const struct georef *georef, ring_visitor *visit,
		      void *context, struct text *notes, struct error *err);

/*
 * Fills an atlas that has been begun with all that may touch some cells. Adds to notes a line on
 * each thing that it leaves out.
 */
int vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, struct text *notes,
		      struct error *err);

#endif
