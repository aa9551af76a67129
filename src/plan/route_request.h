/* route_request.h - from a list of stops to the routes through them. */
#ifndef PLAN_ROUTE_REQUEST_H
#define PLAN_ROUTE_REQUEST_H

#include "plan/budget.h"
#include "search/tour.h"

struct route_request {
	const struct stop *stops;
	size_t count;
	size_t alternatives; /* how many routes are wanted; 0 means 1 */
	bool snap, reorder;
	bool any_time; /* the stops' windows do not bind it */
	enum tour_end end;
	double depart;
	double max_wait; /* on each leg */
	double range; /* metres from each leg's start; infinite for no limit */
	struct budget budget; /* of each leg */
	enum method method;
	int threads; /* for reordering */
};

/* With the stops given, and all else as the network's settings have it. */
struct route_request route_request_for(struct network network, const struct stop *stops,
				       size_t count);

/* Zeroed, it is empty. */
struct route_result {
	struct route *routes[LIMIT_ALTERNATIVES]; /* cheapest first */
	size_t count;
	ARRAY(struct stop) stops; /* as visited, after snapping */
	ARRAY(size_t) order; /* each one's index as given */
	char caveat[128]; /* why the first route is not exact, or empty */
	double search_ms;
	size_t expanded;
};

void route_result_release(struct route_result *result);

/* Only reads the network, so any thread may call it with its own searcher. */
int route_find(struct network network, struct searcher *searcher,
	       const struct route_request *request, struct route_result *result, struct error *err);

/*
 * The same; but where there is no way, the route that crosses the least blocked
 * ground. A stop that is itself blocked is still refused.
 */
int route_find_breach(struct network network, struct network breach, struct searcher *searcher,
		      const struct route_request *request, struct route_result *result,
		      struct error *err);

/* As route_find(), for one route with the stops in their order. The result must be empty. */
int route_find_in_order(struct network network, struct searcher *searcher,
			const struct route_request *request, struct route_result *result,
			struct error *err);
/* The same, giving only a measure. It is quicker. */
int route_measure(struct network network, struct searcher *searcher,
		  const struct route_request *request, struct measure *measure, bool *exact,
		  struct error *err);

enum { SWEEP_TIMES = 48 }; /* every half hour of the day */

struct sweep {
	double costs[SWEEP_TIMES], durations[SWEEP_TIMES]; /* infinite for no route */
	int best;
};

static inline double
sweep_time(int index)
{
	return (double)index * DAY / SWEEP_TIMES;
}

int route_sweep(struct network network, struct searcher *searcher,
		const struct route_request *request, struct sweep *sweep, struct error *err);

#endif
