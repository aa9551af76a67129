/*
 * timed.h - the cheapest way when costs depend on the time.
 *
 * The search runs over node and time. For each node and time slot it keeps the
 * cheapest arrival and the earliest, each with its true time. It may wait, and
 * choose its speed. A backward field over the least that each node could ever
 * cost is its heuristic.
 */
#ifndef SEARCH_TIMED_H
#define SEARCH_TIMED_H

#include "cost/clock.h"
#include "search/query.h"

struct timed_leg {
	struct query query;
	struct time_window arrival; /* untimed for any time */
};

struct timed_request {
	const struct timed_leg *legs;
	size_t leg_count;
	double depart;
	const struct node_path *along; /* or NULL: keep to these nodes, leg by leg */
};

struct timed_result {
	double cost;
	double slot; /* seconds; wider than was asked for if memory ran short */
	bool exact;
};

/* Holds what searches at different times can share. */
struct timed_search;

/* Borrows both. No search may leave before earliest. */
struct timed_search *timed_search_new(const struct clock *clock, struct searcher *searcher,
				      double earliest);
/* Accepts NULL. */
void timed_search_free(struct timed_search *timed);

/* Overwrites path, departures included. */
enum finding timed_search_find(struct timed_search *timed, const struct timed_request *request,
			       struct node_path *path, struct timed_result *result);

#endif
