/* race.h - who gets to one place first, each from their own start, in their own mode and time. */
#ifndef PLAN_RACE_H
#define PLAN_RACE_H

#include "plan/route_request.h"

struct runner {
	struct stop start;
	const char *mode; /* NULL for the settings' own */
	double depart;
	struct network network; /* of that mode */

	struct route *route; /* NULL if it has none, as why_not says */
	struct stop ends[2]; /* as they were settled */
	const char *why_not;
	double short_by; /* metres, of the way at either end that its mode cannot go */
	size_t index; /* as they were given */
};

/* Zeroed, it is empty. */
struct race {
	struct stop goal;
	bool snap;
	ARRAY(struct runner) runners;
	struct arena arena;
};

/* Takes a word that names a mode, or is a time, for the newest runner. False for any other. */
bool race_take_word(struct race *race, const struct settings *settings, const char *word);
/* Sorts them by arrival: then those who fall short, and last those with no route. */
int race_run(struct race *race, struct searcher *searcher, struct error *err);
void race_release(struct race *race);

static inline double
runner_arrival(const struct runner *runner)
{
	return runner->route != NULL ? ARRAY_LAST(runner->route->points).arrive : INFINITY;
}

#endif
