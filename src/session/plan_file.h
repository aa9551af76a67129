/* plan_file.h - a document saved as YAML. docs/formats.md describes it. */
#ifndef SESSION_PLAN_FILE_H
#define SESSION_PLAN_FILE_H

#include "plan/document.h"

enum { PLAN_FORMAT = 1 };

/* What a plan file holds besides its document. */
struct plan_notes {
	uint64_t map_digest;
	/* In unsaved work: the plan file that it came from, or NULL; and what that held then. */
	const char *file;
	uint64_t file_digest;
};

/* Paths are written relative to folder, or in full if that is NULL. */
int plan_file_format(const struct document *document, struct plan_notes notes, const char *folder,
		     struct text *out, struct error *err);

/*
 * Fills all of a document but its decoded settings. Its legs are outlines until
 * plan_restore(). Release it even if this fails.
 */
int plan_file_parse(struct arena *arena, const struct value *tree, const char *folder,
		    struct document *document, struct plan_notes *notes, struct error *err);

#endif
