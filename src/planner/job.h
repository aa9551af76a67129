/* job.h - searches that the worker does while the screen stays live. */
#ifndef PLANNER_JOB_H
#define PLANNER_JOB_H

#include "planner/call.h"

struct job {
	const char *title;
	/* On the worker, where it may only read the world. */
	int (*run)(struct job *job, struct searcher *searcher, struct error *err);
	/* Back on the owner's thread, as a change if that is named. */
	int (*finish)(struct planner *planner, struct job *job, struct error *err);
	const char *remark; /* to add to what it says when done, or NULL */
	const char *change;

	struct network network, breach;
	stop_array stops;
	struct route_request request;
	struct route_result result;
	struct plan plan;

	struct arena arena;
	const char *name;
	int number;
	void *payload; /* whatever else it needs */
	void (*release)(void *payload); /* called before free(); may be NULL */

	struct session *session;
	struct searcher *searcher;
	struct progress *progress; /* while it runs */
	int rc;
	struct error err;
};

/* One that will find a journey through its stops, on the strategic network. */
struct job *job_new(struct planner *planner, const char *title);
void job_free(struct job *job);
/* Adds all the rest of the arguments to its stops, and reads the map round the first. */
int job_take_stops(struct job *job, struct call *call, size_t least);
/* From the anchor to a point; or to the waypoint under the cursor, which is then its number. */
struct job *job_for_choice(struct call *call, const char *title);

/* Takes the job. In a script it is done at once, and this is its result. */
int job_start(struct planner *planner, struct job *job, struct error *err);
/* Finishes the job that the worker has handed back. */
int job_finish(struct planner *planner, struct error *err);

#endif
