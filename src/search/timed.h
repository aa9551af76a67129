/*
 * timed.h - the cheapest way when costs depend on the time.
 *
 * It is a label-setting A* over node and time. For each node and time slot it keeps the cheapest
 * arrival and the earliest, each with its true time. It may wait, and choose its speed, but it
 * never passes time on the move. Its heuristic is a backward field over the least that each node
 * could ever cost.
 */
#ifndef SEARCH_TIMED_H
#define SEARCH_TIMED_H

#include "cost/clock.h"
#include "search/query.h"

struct timed_leg {
	struct query query;
	struct time_window arrival; /* untimed for any time */
	struct stay stay; /* after that, at no cost */
};

struct timed_request {
	const struct timed_leg *legs;
	size_t leg_count;
	double depart;
	double max_wait; /* on each leg */
	double ceiling; /* only a cheaper journey is wanted; 0 for any */
	const struct node_path *along; /* or NULL: keep to these nodes, leg by leg */
};

struct timed_result {
	double cost;
	double slot; /* seconds; wider than was asked for if memory ran short */
	bool exact;
	bool overflowed; /* the labels ran out, so finding nothing proves nothing */
	bool impatient; /* some wait was refused for being too long */
	size_t legs_done; /* with no journey: the most legs that could be finished */
};

/* Holds what searches at different times, or between other stops, can share. */
struct timed_search;

/* Borrows all three; surcharge may be NULL. No search may leave before earliest. */
struct timed_search *timed_search_new(const struct clock *clock, const struct surcharge *surcharge,
				      struct searcher *searcher, double earliest);
/* Accepts NULL. */
void timed_search_free(struct timed_search *timed);

/* Overwrites path, departures included. */
enum finding timed_search_find(struct timed_search *timed, const struct timed_request *request,
			       struct node_path *path, struct timed_result *result);
/* Sets the error for a search that overflowed with nothing found, and returns -1. */
int timed_search_refuse(struct error *err);
/* No more than a leg can cost at any time. Infinite for no way, or if cancelled. */
double timed_search_bound(struct timed_search *timed, const struct query *query);

/* About the most memory that a journey of so many legs needs, beyond its searcher's. */
double timed_search_bytes(const struct clock *clock, size_t legs);

#endif
