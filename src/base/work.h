/* work.h - timing long work, sharing it among threads, and calling it off. */
#ifndef BASE_WORK_H
#define BASE_WORK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Shared between a job and whoever waits for it. A job may be given NULL. */
struct progress {
	atomic_bool cancelled;
	_Atomic float share; /* done so far, from 0 to 1 */
	/* If not NULL, it is called at each report, on whichever thread makes that. */
	void (*listener)(struct progress *progress);
	/* Or NULL: a larger job, which calls this one off with it, and keeps its own share. */
	struct progress *whole;
};

static inline bool
progress_cancelled(const struct progress *progress)
{
	while (progress != NULL &&
	       !atomic_load_explicit(&progress->cancelled, memory_order_relaxed))
		progress = progress->whole;
	return progress != NULL;
}

static inline void
progress_report(struct progress *progress, double share)
{
	if (progress == NULL)
		return;
	atomic_store_explicit(&progress->share, (float)share, memory_order_relaxed);
	for (; progress != NULL; progress = progress->whole)
		if (progress->listener != NULL)
			progress->listener(progress);
}

/* Milliseconds from some fixed moment. */
double work_now_ms(void);
int work_cores(void);

/* thread counts from 0, and no two calls at once have the same one. */
typedef void work_function(void *context, size_t item, int thread);

/* Calls function for every item below count, and returns when all are done. The caller
 * is thread 0, and takes item 0. */
void work_share(int threads, size_t count, work_function *function, void *context);

#endif
