#include "base/crew.h"

#include <sched.h>
#include <stdint.h>

#include "base/memory.h"

enum { SPINS = 2000 }; /* before a thread that waits lets another run */

struct crew {
	void (*lead)(void *context);
	void *lead_context;
	work_function *function;
	void *context;
	size_t count;
	atomic_long left; /* items that nobody has taken; it may go below 0 */
	atomic_size_t done;
	atomic_bool dismissed;
	bool exhausted;
};

static void
wait_a_little(unsigned *spins)
{
	if (++*spins % SPINS == 0)
		sched_yield();
}

/* The leader never waits for a thread that has taken nothing, so a busy machine costs little. */
static void
take_items(struct crew *crew, int thread)
{
	for (long left; atomic_load_explicit(&crew->left, memory_order_relaxed) > 0 &&
			(left = atomic_fetch_sub(&crew->left, 1)) > 0;) {
		crew->function(crew->context, crew->count - (size_t)left, thread);
		crew->done++;
	}
}

static void
serve(void *context, size_t item, int thread)
{
	struct crew *crew = context;

	if (item == 0) {
		crew->exhausted = !memory_guard(crew->lead, crew->lead_context);
		crew->dismissed = true;
	}
	for (unsigned spins = 0; !atomic_load_explicit(&crew->dismissed, memory_order_relaxed);
	     wait_a_little(&spins))
		take_items(crew, thread);
}

void
crew_run(int threads, struct crew **crew, void (*lead)(void *context), void *context)
{
	struct crew own = {.lead = lead, .lead_context = context};

	*crew = &own;
	work_share(threads, (size_t)threads, serve, &own);
	*crew = NULL;
	if (own.exhausted)
		memory_exhausted();
}

void
crew_share(struct crew *crew, size_t count, work_function *function, void *context)
{
	if (crew == NULL || count < 2) {
		for (size_t item = 0; item < count; item++)
			function(context, item, 0);
		return;
	}
	crew->function = function;
	crew->context = context;
	crew->count = count;
	crew->done = 0;
	crew->left = (long)count;
	take_items(crew, 0);
	for (unsigned spins = 0; crew->done < count;)
		wait_a_little(&spins);
}
