#include "base/work.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"

struct sharing {
	work_function *function;
	void *context;
	size_t count;
	pthread_t caller;
	atomic_size_t next_item;
	atomic_int next_thread;
	atomic_bool exhausted;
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

static void
take_items(void *shared)
{
	struct sharing *sharing = shared;
	const bool is_caller = pthread_equal(pthread_self(), sharing->caller) != 0;
	const int thread = is_caller ? 0 : atomic_fetch_add(&sharing->next_thread, 1);

	for (size_t item = is_caller ? 0 : atomic_fetch_add(&sharing->next_item, 1);
	     item < sharing->count; item = atomic_fetch_add(&sharing->next_item, 1))
		sharing->function(sharing->context, item, thread);
}

static void *
join_in(void *shared)
{
	struct sharing *sharing = shared;

	if (!memory_guard(take_items, sharing))
		sharing->exhausted = true;
	return NULL;
}

void
work_share(int threads, size_t count, work_function *function, void *context)
{
	struct sharing sharing = {.function = function,
				  .context = context,
				  .count = count,
				  .caller = pthread_self(),
				  .next_item = 1,
				  .next_thread = 1};
	pthread_t helpers[LIMIT_THREADS];
	size_t started = 0;

	/* If a thread cannot start, those that did take its share. */
	for (size_t i = 1; i < (size_t)threads && i < count && i < LIMIT_THREADS; i++)
		started += pthread_create(&helpers[started], NULL, join_in, &sharing) == 0;
	join_in(&sharing);
	while (started > 0)
		pthread_join(helpers[--started], NULL);
	if (sharing.exhausted)
		memory_exhausted();
}
