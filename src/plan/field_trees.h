/* field_trees.h - what follows from the tree of a field's own ways. */
#ifndef PLAN_FIELD_TREES_H
#define PLAN_FIELD_TREES_H

#include "plan/stop.h"

struct field;

/* Seconds along them, for each node that it has reached. Release them with pages_free(). */
float *field_durations(struct field *field);
/* Gives each node that it has reached one more than the index of its source. */
void field_sources(struct field *field, const struct stop *sources, size_t count,
		   uint32_t *nearest);
/*
 * The cell next to a node's on its way to a source, in eighths of a turn clockwise from north. NaN
 * at a source, or where that way is by a link, a bridge or a tunnel.
 */
float field_heading(struct field *field, node_id node);

#endif
