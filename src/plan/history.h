/*
 * history.h - undo and redo, by snapshots of the document.
 *
 * Only the newest snapshot each way is whole. The others are reverse deltas: of each array, they
 * keep the one stretch that differs from the next snapshot's.
 */
#ifndef PLAN_HISTORY_H
#define PLAN_HISTORY_H

#include "plan/document.h"

struct snapshot {
	struct document document;
	const char *change; /* what was done next, or what was undone */
	/* NULL if it is whole; else for its units, and then for each plan's waypoints. */
	struct stretch_kept *kept;
	size_t bytes;
};

typedef ARRAY(struct snapshot) snapshot_array;

/* Zeroed, it is empty. Past 256 MB, the oldest steps are forgotten. */
struct history {
	snapshot_array past, future;
	size_t bytes; /* of the deltas */
};

/* Takes before, as the state to go back to, and forgets what was undone. */
void history_record(struct history *history, struct document before, const char *change);
/* Makes the last change part of the one before. */
void history_merge(struct history *history);
/* Swaps *document with the one before or after. NULL if there is none. */
const char *history_undo(struct history *history, struct document *document);
const char *history_redo(struct history *history, struct document *document);
void history_release(struct history *history);

#endif
