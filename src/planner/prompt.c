#include "planner/prompt.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

void
prompt_replace(struct prompt *prompt, size_t from, const char *text)
{
	struct text line = {0};

	text_add(&line, "%.*s%s%s", (int)from, text_string(&prompt->line), text,
		 text_string(&prompt->line) + prompt->caret);
	text_free(&prompt->line);
	prompt->line = line;
	prompt->caret = from + strlen(text);
}

static void
show(struct prompt *prompt, const char *text)
{
	prompt->caret = prompt->line.count;
	prompt_replace(prompt, 0, text);
}

void
prompt_open(struct prompt *prompt, const char *start)
{
	prompt->open = true;
	prompt->recalled = prompt->history.count;
	prompt->choices.count = 0;
	show(prompt, start);
}

void
prompt_release(struct prompt *prompt)
{
	EACH (line, prompt->history)
		free(*line);
	free(prompt->history.at);
	text_free(&prompt->line);
	text_free(&prompt->choices);
}

/* Where the letter before, or after, the caret begins. */
static size_t
beside_caret(const struct prompt *prompt, bool after)
{
	const char *line = text_string(&prompt->line);

	if (after)
		return prompt->caret + text_letter(line + prompt->caret);
	return prompt->caret > 0 ? (size_t)text_fit(line, prompt->caret - 1) : 0;
}

static size_t
word_start(const struct prompt *prompt)
{
	size_t at = prompt->caret;

	while (at > 0 && prompt->line.at[at - 1] == ' ')
		at--;
	while (at > 0 && prompt->line.at[at - 1] != ' ')
		at--;
	return at;
}

static void
recall(struct prompt *prompt, bool older)
{
	if (prompt->recalled == (older ? 0 : prompt->history.count))
		return;
	prompt->recalled = older ? prompt->recalled - 1 : prompt->recalled + 1;
	show(prompt,
	     prompt->recalled < prompt->history.count ? prompt->history.at[prompt->recalled] : "");
}

static void
type(struct prompt *prompt, key_code key)
{
	struct text character = {0};

	if (key >= PRESS_LEFT || text_is_control(key) || prompt->line.count >= LIMIT_LINE)
		return;
	text_add_character(&character, key);
	prompt_replace(prompt, prompt->caret, character.at);
	text_free(&character);
}

static void
edit(struct prompt *prompt, key_code key)
{
	const size_t caret = prompt->caret;

	switch (key) {
	case PRESS_LEFT:
	case PRESS_RIGHT:
		prompt->caret = beside_caret(prompt, key == PRESS_RIGHT);
		break;
	case PRESS_HOME:
	case CONTROL('a'):
		prompt->caret = 0;
		break;
	case PRESS_END:
	case CONTROL('e'):
		prompt->caret = prompt->line.count;
		break;
	case PRESS_UP:
	case PRESS_DOWN:
		recall(prompt, key == PRESS_UP);
		break;
	case PRESS_DELETE:
		prompt->caret = beside_caret(prompt, true);
		prompt_replace(prompt, caret, "");
		break;
	case PRESS_BACKSPACE:
		prompt_replace(prompt, beside_caret(prompt, false), "");
		break;
	case CONTROL('w'):
	case CONTROL('u'):
		prompt_replace(prompt, key == CONTROL('w') ? word_start(prompt) : 0, "");
		break;
	default:
		type(prompt, key);
	}
}

enum prompt_event
prompt_key(struct prompt *prompt, key_code key)
{
	const char *line = text_string(&prompt->line);

	prompt->choices.count = 0;
	if (key == PRESS_TAB)
		return PROMPT_COMPLETE;
	if (key == PRESS_ENTER) {
		prompt->open = false;
		if (*line != '\0' &&
		    (prompt->history.count == 0 || strcmp(ARRAY_LAST(prompt->history), line) != 0))
			ARRAY_PUSH(prompt->history, memory_copy(line, strlen(line) + 1, 1));
		return PROMPT_ENTERED;
	}
	if (key == PRESS_ESCAPE || key == CONTROL('c') || key == CONTROL('g') ||
	    (key == PRESS_BACKSPACE && *line == '\0')) {
		prompt->open = false;
		return PROMPT_ABANDONED;
	}
	edit(prompt, key);
	return PROMPT_EDITED;
}
