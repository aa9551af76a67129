/*
 * subgoals.h - tables that answer many queries on a graph whose open cells all cost the same.
 *
 * It is Uras and Koenig's simple subgoal graph: its nodes are the cells at walls' corners, which
 * are the only jump points, and its edges the jumps between them. Landmarks over it guide an A*.
 */
#ifndef SEARCH_SUBGOALS_H
#define SEARCH_SUBGOALS_H

#include "search/heap.h"
#include "search/node_path.h"

/* Read-only once made, so threads may share it. */
struct subgoals;

/* NULL if cancelled, or if queries that would expand so many jump points could not repay it. */
struct subgoals *subgoals_new(const struct graph *graph, node_id seed, double effort,
			      struct progress *progress);
/* Accepts NULL. */
void subgoals_free(struct subgoals *subgoals);

struct subgoal_edge {
	uint32_t to;
	float length;
};

typedef ARRAY(struct subgoal_edge) subgoal_edge_array;

/* One thread's working space. Zeroed, it is empty. */
struct subgoal_search {
	ARRAY(struct subgoal_label) labels;
	uint32_t stamp; /* of the labels that belong to this query */
	struct heap heap;
	subgoal_edge_array ends[2];
};

void subgoal_search_release(struct subgoal_search *search);

/* Overwrites path, or returns false for no way. */
bool subgoals_find(const struct subgoals *subgoals, struct subgoal_search *search, node_id from,
		   node_id to, struct node_path *path, size_t *expanded);

#endif
