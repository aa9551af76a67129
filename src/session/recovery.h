/*
 * recovery.h - where unsaved work is kept, in case the planner is cut off.
 *
 * Each planner has a file of its own, and holds a lock for as long as it lives,
 * so that another can tell whose work has been left behind.
 */
#ifndef SESSION_RECOVERY_H
#define SESSION_RECOVERY_H

#include <time.h>

#include "base/arena.h"
#include "base/memory.h"
#include "base/text.h"

/* Zeroed, it has no file yet. */
struct recovery {
	const char *path, *lock_path;
	int lock;
};

struct kept_work {
	const char *path;
	time_t saved;
};

typedef LIST(struct kept_work) kept_work_list;

/* All that no running planner holds, the newest first. */
kept_work_list recovery_list(struct arena *arena);
/* Takes over one of those files. */
int recovery_adopt(struct recovery *recovery, struct arena *arena, const char *path,
		   struct error *err);

int recovery_save(struct recovery *recovery, struct arena *arena, const struct text *text,
		  struct error *err);
/* Lets go of the file; and removes it, unless the work is to be kept. */
void recovery_close(struct recovery *recovery, bool keep);

#endif
