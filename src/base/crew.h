/* crew.h - threads that stand by, for rounds of work too short to start one for. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include "base/work.h"

struct crew;

/* Runs lead on this thread. Meanwhile *crew stands for it and the others; then it is NULL. */
void crew_run(int threads, struct crew **crew, void (*lead)(void *context), void *context);
/* As work_share(), from the leader; with no crew, it does all itself. function may not allocate. */
void crew_share(struct crew *crew, size_t count, work_function *function, void *context);

#endif
