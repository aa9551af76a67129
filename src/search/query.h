/* query.h - the cheapest way from one node to another, by the best means. */
#ifndef SEARCH_QUERY_H
#define SEARCH_QUERY_H

#include "search/field.h"
#include "search/jump.h"
#include "search/landmarks.h"
#include "search/regions.h"
#include "search/subgoals.h"

/* All that one thread needs to search. It keeps its memory between queries. */
struct searcher {
	struct field *fields[2]; /* by direction */
	struct jumper *jumper;
	const struct subgoals
		*subgoals; /* or NULL; borrowed, and of the graph that is asked about */
	struct subgoal_search subgoal_search;
	struct regions *regions;
	const struct landmarks *landmarks; /* borrowed, for the graph in use; or NULL */
	struct progress *progress; /* or NULL */
	int threads; /* that a wide field may use; 0 for one */
	size_t expanded; /* only grows */
};

void searcher_init(struct searcher *searcher);
void searcher_release(struct searcher *searcher);

/* As field_bytes_wanted(), for any query. */
static inline double
searcher_bytes_wanted(const struct searcher *searcher, const struct graph *graph)
{
	return field_bytes_wanted(searcher->fields[FORWARD], graph) +
	       field_bytes_wanted(searcher->fields[BACKWARD], graph);
}

struct query {
	const struct graph *graph;
	node_id from, to;
	struct disc range;
	enum method method;
	const struct surcharge *surcharge; /* or NULL */
};

enum finding { FOUND, NOT_FOUND, CANCELLED };

/* Overwrites path. It is the optimum: regions are only for those who go a stretch at a time. */
enum finding query_find(struct searcher *searcher, const struct query *query,
			struct node_path *path);

/* Starts one of the searcher's fields from a query's end, or takes it up again, and runs it so far.
 */
bool query_flood(struct searcher *searcher, const struct query *query,
		 enum search_direction direction, node_id goal, float limit);

#endif
