/* journey.h - from a list of stops to the routes through them. */
#ifndef PLAN_JOURNEY_H
#define PLAN_JOURNEY_H

#include "plan/route.h"
#include "plan/stop.h"
#include "search/tour.h"

struct journey {
	const struct stop *stops;
	size_t count;
	size_t alternatives; /* how many routes are wanted; 0 means 1 */
	bool snap, reorder;
	enum tour_end end;
	double depart;
	double range; /* metres from each leg's start; infinite for no limit */
	enum method method;
	int threads; /* for reordering */
};

/* With the stops given, and all else as the network's settings have it. */
struct journey journey_between(struct network network, const struct stop *stops, size_t count);

/* Zeroed, it is empty. */
struct answer {
	struct route *routes[LIMIT_ALTERNATIVES]; /* cheapest first */
	size_t count;
	ARRAY(struct stop) stops; /* as visited, after snapping */
	ARRAY(size_t) order; /* each one's index as given */
	char caveat[128]; /* why the first route is not exact, or empty */
	double search_ms;
	size_t expanded;
};

void answer_release(struct answer *answer);

/* Only reads the network, so any thread may call it with its own searcher. */
int journey_find(struct network network, struct searcher *searcher, const struct journey *journey,
		 struct answer *answer, struct error *err);

/*
 * The same; but where there is no way, the route that crosses the least blocked
 * ground. A stop that is itself blocked is still refused.
 */
int journey_breach(struct network network, struct network breach, struct searcher *searcher,
		   const struct journey *journey, struct answer *answer, struct error *err);

/* As journey_find(), giving only the best route's measure, which is much quicker. */
int journey_measure(struct network network, struct searcher *searcher,
		    const struct journey *journey, struct measure *measure, bool *exact,
		    struct error *err);

/* The costs between a journey's stops, which are settled or else have no node. */
struct matrix;

/* Borrows all three; progress may be NULL. */
struct matrix *matrix_new(struct network network, const struct journey *journey,
			  struct progress *progress);
/* Fills some rows, each with the cost to every stop; infinite for no route. */
void matrix_fill(struct matrix *matrix, size_t first, size_t count, double *costs);
/* Adds the nodes that it expanded to *expanded, if that is not NULL. */
void matrix_free(struct matrix *matrix, size_t *expanded);

/* Fills order with the best order of settled stops; *exact if none is better. */
int journey_order(struct network network, struct searcher *searcher, const struct journey *journey,
		  size_t *order, bool *exact, struct error *err);

/* When a stop must be reached; untimed for any time. */
struct window stop_window(const struct world *world, const struct stop *stop);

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

int journey_sweep(struct network network, struct searcher *searcher, const struct journey *journey,
		  struct sweep *sweep, struct error *err);

#endif
