/*
 * timed.h - the cheapest way when costs depend on the time.
 *
 * The search runs over node and time. For each node and time slot it keeps the
 * cheapest arrival and the earliest, each with its true time. It may wait, and
 * choose its speed. A backward field over the least that each node could ever
 * cost is its guide.
 */
#ifndef SEARCH_TIMED_H
#define SEARCH_TIMED_H

#include "cost/clock.h"
#include "search/query.h"

struct timed_leg {
	struct query query;
	struct window arrival; /* untimed for any time */
};

struct timed_request {
	const struct timed_leg *legs;
	size_t leg_count;
	double depart;
	const struct trail *along; /* or NULL: keep to these nodes, leg by leg */
};

struct timed_result {
	double cost;
	double slot; /* seconds; wider than was asked for if memory ran short */
	bool exact;
};

/* Holds what searches at different times can share. */
struct timer;

/* Borrows both. No search may leave before earliest. */
struct timer *timer_new(const struct clock *clock, struct searcher *searcher, double earliest);
/* Accepts NULL. */
void timer_free(struct timer *timer);

/* Overwrites trail, departures included. */
enum finding timer_find(struct timer *timer, const struct timed_request *request,
			struct trail *trail, struct timed_result *result);

#endif
