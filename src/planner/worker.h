/* worker.h - a thread that does one piece of work at a time. */
#ifndef PLANNER_WORKER_H
#define PLANNER_WORKER_H

#include "base/work.h"

struct worker;

/* Work is handed its progress, and should stop soon after that is cancelled. */
typedef void worker_function(void *context, struct progress *progress);

/* NULL if no thread can be had; the rest then do their work at once. */
struct worker *worker_new(void);
/* Waits for any work first. */
void worker_free(struct worker *worker);

/* The last work must have been collected. */
void worker_start(struct worker *worker, worker_function *function, void *context);
void worker_cancel(struct worker *worker);
/* Waits up to some milliseconds, or for ever if negative. True once it is idle. */
bool worker_collect(struct worker *worker, int timeout_ms);

/* Becomes readable when there is work to collect; -1 with no thread. */
int worker_descriptor(const struct worker *worker);
double worker_share_done(const struct worker *worker);

#endif
