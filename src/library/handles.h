/* handles.h - the insides of the library's handles, and the one way into the engine from outside.
 */
#ifndef LIBRARY_HANDLES_H
#define LIBRARY_HANDLES_H

#include <pthread.h>

#pragma GCC visibility push(default)
#include "library/fellway.h"
#pragma GCC visibility pop

#include "engine/router.h"

/* A host's callback, as the engine's progress. */
struct listener {
	struct progress progress; /* first, so that each leads to the other */
	fellway_progress *function;
	void *context;
	pthread_t thread; /* that made the call in hand */
	double due_ms;
};

/* Readies it for a call on this thread. NULL if the host is not listening. */
struct progress *listener_begin(struct listener *listener);

struct fellway_map {
	pthread_rwlock_t lock; /* shared by queries, and held alone for a change */
	pthread_mutex_t engine_lock; /* for a query, while it calls on the engine's map */
	atomic_bool broken; /* it was left in the middle of a change */
	struct listener listener;
	struct map *map;

	struct arena lasting; /* the arrays, and the built-in settings */
	struct cell_arrays arrays;
	struct value built_in;
	/* The settings and the edits, with all their earlier versions since it was last tidied. */
	struct arena recent;
	struct value chosen;
	const struct edit *edits;
	struct arena pinned; /* the settings that the cells were read under, if those are older */
	unsigned pinned_loads;
	size_t tidy_size; /* of recent, just after that */
};

struct fellway_router {
	fellway_map *map;
	struct router *router; /* NULL after memory has run out */
	char *mode;
	struct listener listener;
};

enum access { ACCESS_NONE, ACCESS_SHARED, ACCESS_ALONE };

struct host_call {
	fellway_map *map; /* or NULL, with ACCESS_NONE */
	enum access access;
	int (*function)(struct host_call *call, struct error *err);
	void *context;
	bool in_engine; /* it holds engine_lock */
	bool exhausted; /* it was cut short for want of memory */
};

/* Runs it under its lock and in the C locale, and leaves the thread as it found it. */
fellway_status host_call_run(struct host_call *call, fellway_error *out);
void host_call_enter_engine(struct host_call *call);
void host_call_leave_engine(struct host_call *call);

/* Refuses one that is off the map. */
int stop_at(const fellway_map *map, fellway_point point, struct stop *stop, struct error *err);
/* In route.c. */
fellway_route *route_export(const struct route *route, const struct graph *graph);

#endif
