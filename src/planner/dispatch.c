#include "planner/dispatch.h"

#include <stdlib.h>

#include "planner/call.h"
#include "planner/change.h"
#include "planner/previewing.h"

static int
run_call(void *context, struct error *err)
{
	struct call *call = context;

	call->err = err;
	if (*call->command->usage == '\0' && call_finish(call) < 0)
		return -1;
	return call->command->run(call) < 0 ? -1 : call_finish(call);
}

static int
run_words(struct planner *planner, char *words, const char *line, int count, struct error *err)
{
	char *name = text_take_word(&words);
	struct call call = {.planner = planner,
			    .session = &planner->session,
			    .arena = &planner->session.arena,
			    .rest = words,
			    .count = int_max(count, 1),
			    .err = err};

	if (name == NULL)
		return 0;
	if (text_ends(name, "!") && name[1] != '\0') {
		name[strlen(name) - 1] = '\0';
		call.forced = true;
	}
	call.command = command_named(planner->repertoire->commands, name, err);
	if (call.command == NULL)
		return -1;
	if (call.command->effect == EFFECT_VIEW)
		return run_call(&call, err);
	if (planner->job != NULL) {
		ARRAY_PUSH(planner->typed_ahead,
			   (struct typed_ahead){memory_copy(line, strlen(line) + 1, 1),
						planner->cursor, count});
		return 0;
	}
	planner->screen_coming = call.command->effect == EFFECT_OPENS;
	if (call.command->effect == EFFECT_CHANGES)
		return planner_change(planner, call.command->name, run_call, &call, err);
	planner_announce(planner, call.command->name);
	planner_quiesce(planner);
	return run_call(&call, err);
}

static int
run_counted(struct planner *planner, const char *line, int count, struct error *err)
{
	char *words = memory_copy(line, strlen(line) + 1, 1);
	const int rc = run_words(planner, words, line, count, err);

	free(words);
	return rc;
}

int
planner_command(struct planner *planner, const char *line, struct error *err)
{
	return run_counted(planner, line, 1, err);
}

void
planner_run_line(struct planner *planner, const char *line, int count)
{
	struct error err;

	if (run_counted(planner, line, count, &err) < 0)
		planner_complain(planner, &err);
}

static void
key_at_prompt(struct planner *planner, key_code key)
{
	const bool asked = planner_screen(planner)->keymap == KEYMAP_QUIT;
	const enum prompt_event event = prompt_key(&planner->prompt, key);

	if (event == PROMPT_COMPLETE)
		command_complete(planner);
	if (event == PROMPT_ENTERED)
		planner_run_line(planner, text_string(&planner->prompt.line), 1);
	if (event != PROMPT_EDITED && event != PROMPT_COMPLETE &&
	    planner_screen(planner)->keymap == KEYMAP_QUIT && !planner->prompt.open && asked)
		screens_close(planner, planner->screens.count - 1);
}

/* The first Ctrl-C asks about unsaved work, and a second leaves it for --resume. */
static void
interrupt(struct planner *planner)
{
	const bool asked = planner_screen(planner)->keymap == KEYMAP_QUIT;

	if (planner->job != NULL)
		planner_run_line(planner, "cancel", 1);
	planner_run_line(planner, asked ? "quit-keeping" : "quit", 1);
}

bool
planner_holds_keys(const struct planner *planner)
{
	return planner->job != NULL && (planner->screen_coming || planner->typed_ahead.count > 0);
}

void
planner_key(struct planner *planner, key_code key)
{
	const char *line = command_for_key(planner->repertoire->commands,
					   planner->session.document.settings,
					   planner_screen(planner)->keymap, key);
	const int count = planner->count;

	if (planner->prompt.open) {
		key_at_prompt(planner, key);
		return;
	}
	if (planner_holds_keys(planner) && key != CONTROL('c') &&
	    (line == NULL || strcmp(line, "cancel") != 0)) {
		ARRAY_PUSH(planner->held_keys, key);
		return;
	}
	planner->count = 0;
	planner->message.text[0] = '\0';
	planner->untouched = false;
	if (planner->keys_shown && line != NULL &&
	    (strcmp(line, "keys") == 0 || strcmp(line, "cancel") == 0))
		line = strcmp(line, "keys") == 0 ? "help" : NULL;
	planner->keys_shown = false;
	if (key == CONTROL('c'))
		interrupt(planner);
	else if (line != NULL)
		planner_run_line(planner, line, count);
	else if (planner_screen(planner)->keymap ==
		 KEYMAP_QUIT) /* or a stray letter might discard */
		screens_close(planner, planner->screens.count - 1);
	else if (key >= '0' && key <= '9')
		planner->count = int_min(10 * count + (int)(key - '0'), 9999);
}

void
planner_paste(struct planner *planner, const char *text)
{
	char *copy = memory_copy(text, strlen(text) + 1, 1), *line;
	struct text command = {0};

	for (char *blank = copy; (blank = strpbrk(blank, "\t\r\n")) != NULL;)
		*blank = ' ';
	copy[text_fit(copy, LIMIT_LINE)] = '\0';
	text_disarm(copy);
	if (planner->prompt.open) {
		if (planner->prompt.line.count < LIMIT_LINE)
			prompt_replace(&planner->prompt, planner->prompt.caret, copy);
	} else if (!planner_shows_map_keys(planner) || *(line = text_trim(copy)) == '\0') {
		planner_say(planner, "Nothing here takes pasted text; press : to paste a command.");
	} else {
		planner->message.text[0] = '\0';
		text_add(&command, strchr(line, '"') != NULL ? "goto %s" : "goto \"%s\"", line);
		planner_run_line(planner, command.at, 1);
	}
	text_free(&command);
	free(copy);
}
