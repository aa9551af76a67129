/*
 * recovery.h - where unsaved work is kept, in case the planner is cut off.
 *
 * Each planner has a file of its own, and holds a lock for as long as it lives,
 * so that another can tell whose work has been left behind.
 */
#ifndef IO_RECOVERY_H
#define IO_RECOVERY_H

#include "base/arena.h"
#include "base/text.h"

/* Zeroed, it has no file yet. */
struct recovery {
	const char *path, *lock_path;
	int lock;
};

/* The newest work that no running planner holds, or NULL. */
const char *recovery_find(struct arena *arena);
/* Takes over a file that recovery_find() gave. */
int recovery_adopt(struct recovery *recovery, struct arena *arena, const char *path,
		   struct error *err);

int recovery_save(struct recovery *recovery, struct arena *arena, const struct text *text,
		  struct error *err);
/* Lets go of the file; and removes it, unless the work is to be kept. */
void recovery_close(struct recovery *recovery, bool keep);

#endif
