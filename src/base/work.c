#include "base/work.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

struct team {
	work_function *function;
	void *context;
	size_t count;
	atomic_size_t next_item;
	atomic_int next_thread;
};

double
work_now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int
work_cores(void)
{
	const long online = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
		return CPU_COUNT(&allowed);
#endif
	return online > 0 ? (int)online : 1;
}

static void *
take_items(void *shared)
{
	struct team *team = shared;
	const int thread = atomic_fetch_add(&team->next_thread, 1);
	size_t item;

	while ((item = atomic_fetch_add(&team->next_item, 1)) < team->count)
		team->function(team->context, item, thread);
	return NULL;
}

void
work_share(int threads, size_t count, work_function *function, void *context)
{
	struct team team = {.function = function, .context = context, .count = count};
	ARRAY(pthread_t) helpers = {0};
	pthread_t helper;

	/* If a thread cannot start, those that did take its share. */
	for (size_t i = 1; i < (size_t)threads && i < count; i++)
		if (pthread_create(&helper, NULL, take_items, &team) == 0)
			ARRAY_PUSH(helpers, helper);
	take_items(&team);
	EACH (started, helpers)
		pthread_join(*started, NULL);
	free(helpers.at);
}
