/* bounds.h - the least that the rest of a journey can cost, at any time. */
#ifndef SEARCH_BOUNDS_H
#define SEARCH_BOUNDS_H

#include "search/timed.h"

/* The speeds on offer. A journey keeps to one option, which may hold several. */
struct speed_options {
	int options, paces_each;
	struct pace paces[SPEED_CHOICES];
};

struct speed_options speed_options_for(const struct rules *rules);

/* For each option, what takes each node's penalty to the least that it can be; or NULL. */
struct least_penalties {
	float *of_option[SPEED_CHOICES];
};

struct least_penalties least_penalties_of(const struct clock *clock,
					  const struct speed_options *speeds, double earliest);
void least_penalties_release(struct least_penalties *penalties);

/*
 * Fills bounds, which is zeroed and laid out by leg, then node, with costs to
 * the last leg's end as field_flip() holds them. False if cancelled.
 */
bool bounds_fill(struct searcher *searcher, const struct surcharge *least,
		 const struct timed_request *request, float *bounds);

#endif
