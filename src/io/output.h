/*
 * output.h - writing files whole or not at all.
 *
 * A file is written under its own name in a new folder beside its target, with
 * any side files that its format has, and moved into place only when complete.
 */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include "base/arena.h"
#include "settings/settings.h"

struct output {
	const char *target;
	const char *draft; /* write here */
	const char *folder;
	word_list inputs;
	struct arena arena;
};

/* Refuses to replace any of inputs, which it borrows. */
int output_begin(struct output *output, const char *target, word_list inputs, struct error *err);

/* Writes its draft, or a side file in the same folder. */
int output_add(const struct output *output, const char *draft, const struct text *text,
	       struct error *err);

/*
 * Moves the draft into place if rc is 0, and cleans up in any case. Returns rc,
 * or -1. If durable, the file is on the disk before the old one is gone.
 */
int output_end(struct output *output, int rc, bool durable, struct error *err);

/* All three steps, durably. */
int output_text(const char *target, const struct text *text, word_list inputs, struct error *err);

/* Whether two names lead to one existing file. */
bool same_file(const char *a, const char *b);

#endif
