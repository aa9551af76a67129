/*
 * timed_field.h - the cost of getting to every node, when that depends on the time.
 *
 * It is Dijkstra's search with one label for each node, which may wait for a zone to end. A node
 * that closes has a label for each time that it reopens, as in safe-interval path planning. Where
 * cost is time, as when it goes by time alone, that is exact.
 */
#ifndef SEARCH_TIMED_FIELD_H
#define SEARCH_TIMED_FIELD_H

#include "search/bounds.h"

struct timed_field_request {
	const struct clock *clock;
	const node_id *sources;
	size_t count;
	struct disc range;
	double depart, max_wait;
	float most; /* no dearer node is wanted */
	bool by_time; /* the cost is the seconds taken, whatever the model */
	int option; /* of speed_options_for() */
};

struct timed_reach {
	float cost; /* as field_flip() holds it */
	float seconds, waited;
	uint32_t source; /* its index */
};

/* One for each node. Release them with pages_free(). They are unfinished if it is cancelled. */
struct timed_reach *timed_field_find(struct searcher *searcher,
				     const struct timed_field_request *request);

#endif
