/* field_trees.h - what follows from the tree of a field's own ways. */
#ifndef PLAN_FIELD_TREES_H
#define PLAN_FIELD_TREES_H

#include "plan/stop.h"
#include "search/node_path.h"

struct field;
struct way_branch;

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

/* A point on a way, with no more than a line needs. */
struct way_point {
	struct vec at;
	int level;
	bool linked; /* it is reached by a link, and not over the cells between */
};

typedef ARRAY(struct way_point) way_point_array;

/* The ways that have been traced in a forward field, so that the next can share their steps. */
struct way_tree {
	uint32_t *slots; /* by node: one more than the index of its branch */
	ARRAY(struct way_branch) branches;
};

/* Overwrites points with the way to a node whose cost is final. Zeroed, the tree is empty. */
struct measure way_tree_trace(struct way_tree *tree, struct field *field, node_id node,
			      way_point_array *points);
/* For another field on the same graph. */
void way_tree_clear(struct way_tree *tree);
void way_tree_release(struct way_tree *tree);

#endif
