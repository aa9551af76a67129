#include "planner/worker.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

struct worker {
	pthread_t thread;
	pthread_mutex_t lock;
	pthread_cond_t wanted;
	worker_function *function; /* NULL once it has been done */
	void *context;
	bool closing;
	bool busy; /* started and not yet collected; the owner's alone */
	int bell[2];
	struct progress progress;
};

static void *
serve(void *shared)
{
	struct worker *worker = shared;

	pthread_mutex_lock(&worker->lock);
	while (!worker->closing) {
		if (worker->function == NULL) {
			pthread_cond_wait(&worker->wanted, &worker->lock);
			continue;
		}
		worker->function(worker->context, &worker->progress);
		worker->function = NULL;
		while (write(worker->bell[1], "", 1) < 0 && errno == EINTR)
			continue;
	}
	pthread_mutex_unlock(&worker->lock);
	return NULL;
}

struct worker *
worker_new(void)
{
	struct worker *worker = memory_new(1, sizeof(*worker));
	sigset_t all, before;
	bool started;

	if (pipe(worker->bell) < 0) {
		free(worker);
		return NULL;
	}
	pthread_mutex_init(&worker->lock, NULL);
	pthread_cond_init(&worker->wanted, NULL);
	/* Signals are for the thread that owns the terminal. */
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	started = pthread_create(&worker->thread, NULL, serve, worker) == 0;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (started)
		return worker;
	close(worker->bell[0]);
	close(worker->bell[1]);
	free(worker);
	return NULL;
}

void
worker_free(struct worker *worker)
{
	if (worker == NULL)
		return;
	worker_collect(worker, -1);
	pthread_mutex_lock(&worker->lock);
	worker->closing = true;
	pthread_cond_signal(&worker->wanted);
	pthread_mutex_unlock(&worker->lock);
	pthread_join(worker->thread, NULL);
	close(worker->bell[0]);
	close(worker->bell[1]);
	free(worker);
}

void
worker_start(struct worker *worker, worker_function *function, void *context)
{
	if (worker == NULL) {
		function(context, NULL);
		return;
	}
	pthread_mutex_lock(&worker->lock);
	atomic_store(&worker->progress.cancelled, false);
	progress_report(&worker->progress, 0);
	worker->function = function;
	worker->context = context;
	worker->busy = true;
	pthread_mutex_unlock(&worker->lock);
	pthread_cond_signal(&worker->wanted);
}

void
worker_cancel(struct worker *worker)
{
	if (worker != NULL)
		atomic_store(&worker->progress.cancelled, true);
}

bool
worker_collect(struct worker *worker, int timeout_ms)
{
	while (worker != NULL && worker->busy) {
		struct pollfd bell = {.fd = worker->bell[0], .events = POLLIN};
		char ring;

		if (poll(&bell, 1, timeout_ms) > 0 && read(bell.fd, &ring, 1) == 1) {
			/* Passing through the lock makes all that it wrote visible. */
			pthread_mutex_lock(&worker->lock);
			worker->busy = false;
			pthread_mutex_unlock(&worker->lock);
		} else if (timeout_ms >= 0) {
			return false;
		}
	}
	return true;
}

int
worker_descriptor(const struct worker *worker)
{
	return worker != NULL ? worker->bell[0] : -1;
}

double
worker_share_done(const struct worker *worker)
{
	return worker != NULL ? atomic_load_explicit(&worker->progress.share, memory_order_relaxed)
			      : 0;
}
