/* document.h - all of a user's work. */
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

#endif
