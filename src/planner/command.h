/* command.h - what a command is, and finding one by its name or its key. */
#ifndef PLANNER_COMMAND_H
#define PLANNER_COMMAND_H

#include "planner/planner.h"

#define ON(keymap) (1U << KEYMAP_##keymap)
#define ON_MAP (ON(ROUTE) | ON(TRAVEL) | ON(BUILD))

enum command_effect {
	EFFECT_VIEW, /* runs at once, whatever the worker is doing */
	EFFECT_READS, /* waits its turn, and has the world to itself */
	EFFECT_OPENS, /* likewise, and ends on another screen */
	EFFECT_WRITES, /* likewise, and writes a file that its arguments name */
	EFFECT_CHANGES, /* likewise, and can be undone */
};

struct call;

typedef int command_function(struct call *call);

struct command {
	const char *name;
	const char *usage; /* of its arguments */
	const char *keys; /* names between spaces, or NULL */
	unsigned screens; /* where those keys work */
	enum command_effect effect;
	command_function *run;
	const char *help;
	int argument; /* lets rows share a handler */
	struct cell moves; /* the cursor, in columns and rows, if that is all that it does */
	const char *heading; /* starts a section of the help */
};

/* NULL, with err naming the nearest, if there is none. */
const struct command *command_named(const struct command *table, const char *name,
				    struct error *err);
/* The line that a key runs on a screen, or NULL. */
const char *command_for_key(const struct command *table, const struct settings *settings,
			    enum keymap keymap, key_code key);
/* Adds the keys that run a command, the user's own first, or just the first. */
void command_keys(const struct settings *settings, const struct command *command, bool all,
		  struct text *keys);
int command_check_bindings(const struct command *table, const struct settings *settings,
			   struct error *err);

struct hint {
	struct label keys, label;
};

typedef ARRAY(struct hint) hint_array;

/* Appends those of a screen's hints that have keys. */
void command_hints(const struct command *table, const struct settings *settings,
		   const struct screen *screen, hint_array *hints);

/* Completes the word before the prompt's caret. */
void command_complete(struct planner *planner);

#endif
