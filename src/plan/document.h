/* document.h - all of a user's work, and its history. */
#ifndef PLAN_DOCUMENT_H
#define PLAN_DOCUMENT_H

#include "plan/plan.h"
#include "plan/unit.h"

/* The name of the first unit. */
#define TRAVELLER "you"

/* It owns its arrays. All that they point to lives in an arena. */
struct document {
	struct value chosen; /* the settings, less those that are built in */
	const struct settings *settings;
	const struct edit *edits;
	ARRAY(struct plan) plans;
	size_t active;
	ARRAY(struct unit) units;
	double elapsed; /* seconds that the units' clock has run */
	uint64_t revision; /* the same only for the same work */
};

struct document document_copy(const struct document *document);
void document_release(struct document *document);

static inline struct plan *
document_plan(const struct document *document)
{
	return &document->plans.at[document->active];
}

/* These return NULL for an unknown name. */
struct plan *document_find_plan(const struct document *document, const char *name);
struct unit *document_find_unit(const struct document *document, const char *name);

/* Refuses a new unit's name that is taken or unfit, or one unit too many. */
int document_check_unit(const struct document *document, const char *name, struct error *err);

/* Adds an edit to the document, but not yet to any world. */
void document_add_edit(struct document *document, struct arena *arena, struct edit edit);

struct snapshot {
	struct document document;
	const char *change; /* what was done next, or what was undone */
};

typedef ARRAY(struct snapshot) snapshot_array;

/* Zeroed, it is empty. Past 256 MB, the oldest steps are forgotten. */
struct history {
	snapshot_array past, future;
	size_t bytes;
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
