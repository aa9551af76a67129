/* prompt.h - editing a line of text, with history. */
#ifndef PLANNER_PROMPT_H
#define PLANNER_PROMPT_H

#include "base/memory.h"
#include "base/text.h"
#include "planner/keys.h"

/* Zeroed, it is closed. */
struct prompt {
	bool open;
	struct text line;
	size_t caret; /* in bytes */
	ARRAY(char *) history;
	size_t recalled;
	struct text choices; /* what Tab last had to offer, if it could not decide */
};

enum prompt_event { PROMPT_EDITED, PROMPT_ENTERED, PROMPT_ABANDONED, PROMPT_COMPLETE };

void prompt_open(struct prompt *prompt, const char *start);
enum prompt_event prompt_key(struct prompt *prompt, key_code key);
/* Replaces the bytes from one up to the caret. */
void prompt_replace(struct prompt *prompt, size_t from, const char *text);
void prompt_release(struct prompt *prompt);

#endif
