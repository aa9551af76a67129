/* query_line.h - one line of a batch: points between spaces, or a Moving AI scenario. */
#ifndef VECTORS_QUERY_LINE_H
#define VECTORS_QUERY_LINE_H

#include "vectors/vector.h"

/*
 * Overwrites points, which borrow from line and so change it. A scenario file's
 * version line gives none, and nor does an empty row of a spreadsheet. ground is the map that the
 * line must be for.
 */
int query_line_parse(char *line, const struct georef *georef, point_array *points,
		     struct error *err);

#endif
