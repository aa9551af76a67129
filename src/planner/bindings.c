/* bindings.c - finding commands by name and by key. */

#include <stdlib.h>

#include "planner/command.h"

const struct command *
command_named(const struct command *table, const char *name, struct error *err)
{
	struct spelling spelling = {.typed = name};

	for (const struct command *command = table; command->name != NULL; command++)
		if (text_same(command->name, name))
			return command;
	/* What a hand used to vi will type. */
	if (strcmp(name, "q") == 0 || strcmp(name, "w") == 0)
		return command_named(table, *name == 'q' ? "quit" : "write", err);
	for (const struct command *command = table; command->name != NULL; command++)
		spelling_consider(&spelling, command->name);
	error_write(err, ERROR_INPUT, "there is no command \"%.*s\"; the nearest is %s",
		    CLIPPED(name, 40), spelling.nearest);
	return NULL;
}

/* Cuts the next name out of a row's keys. False at the end. */
static bool
next_key(const char **keys, struct label *name)
{
	const size_t length = *keys != NULL ? strcspn(*keys, " ") : 0;

	if (length == 0)
		return false;
	*name = label_format("%.*s", (int)length, *keys);
	*keys += length + ((*keys)[length] != '\0');
	return true;
}

static const struct key_settings *
binding_of(const struct settings *settings, key_code key)
{
	EACH (binding, settings->keys)
		if (key_parse(binding->entry.name) == key)
			return binding;
	return NULL;
}

const char *
command_for_key(const struct command *table, const struct settings *settings, enum keymap keymap,
		key_code key)
{
	const struct key_settings *binding = keymap <= KEYMAP_BUILD ? binding_of(settings, key)
								    : NULL;
	struct label name;

	if (binding != NULL)
		return text_same(binding->command, "none") ? NULL : binding->command;
	for (const struct command *command = table; command->name != NULL; command++)
		for (const char *keys = command->keys;
		     (command->screens >> keymap & 1) != 0 && next_key(&keys, &name);)
			if (key_parse(name.text) == key)
				return command->name;
	return NULL;
}

void
command_keys(const struct settings *settings, const struct command *command, bool all,
	     struct text *keys)
{
	const size_t before = keys->count;
	struct label name;

	EACH (binding, settings->keys)
		if (text_same(binding->command, command->name) && (all || keys->count == before))
			text_add(keys, "%s%s", keys->count > before ? " " : "",
				 binding->entry.name);
	for (const char *own = command->keys; next_key(&own, &name);)
		if ((all || keys->count == before) &&
		    ((command->screens & ON_MAP) == 0 ||
		     binding_of(settings, key_parse(name.text)) == NULL))
			text_add(keys, "%s%s", keys->count > before ? " " : "", name.text);
}

/* Or a stranger's settings could have ordinary keys write anywhere. */
static int
check_line(const struct command *table, const char *line, struct error *err)
{
	const size_t length = strcspn(line, " \t!");
	const char *rest = line + length + strspn(line + length, " \t!");
	const struct command *command =
		command_named(table, label_format("%.*s", (int)length, line).text, err);

	if (command == NULL)
		return -1;
	if (command->effect == EFFECT_WRITES && line[length] != '\0')
		return error_set(err, "a key may not name a file to write; bind it to plain %s",
				 command->name);
	return text_same(command->name, "prompt") && *rest != '\0' ? check_line(table, rest, err)
								   : 0;
}

int
command_check_bindings(const struct command *table, const struct settings *settings,
		       struct error *err)
{
	EACH (binding, settings->keys) {
		if (key_parse(binding->entry.name) == NO_KEY)
			return error_at(err, binding->entry.origin,
					"\"%s\" is not a key; write a character, or a name such as "
					"C-x, Enter, Tab, Left or F5",
					binding->entry.name);
		if (!text_same(binding->command, "none") &&
		    check_line(table, binding->command, err) < 0)
			return error_locate(err, binding->entry.origin);
	}
	return 0;
}

/* Turns "next+previous" into "j/k". */
static struct label
keys_of(const struct command *table, const struct settings *settings, char *names)
{
	const bool crowded = strchr(names, '+') != strrchr(names, '+');
	struct text keys = {0};
	struct label label;
	struct error tested;
	char *rest;

	for (const char *name = strtok_r(names, "+", &rest); name != NULL;
	     name = strtok_r(NULL, "+", &rest)) {
		if (keys.count > 0 && !crowded)
			text_add(&keys, "/");
		command_keys(settings, command_named(table, name, &tested), false, &keys);
	}
	label = label_format("%s", text_string(&keys));
	text_free(&keys);
	return label;
}

void
command_hints(const struct command *table, const struct settings *settings,
	      const struct screen *screen, hint_array *hints)
{
	char *copy = memory_copy(screen->hints, strlen(screen->hints) + 1, 1), *rest;

	for (char *names = strtok_r(copy, ",", &rest); names != NULL;
	     names = strtok_r(NULL, ",", &rest)) {
		char *label = strchr(names, ':');
		struct hint hint;

		*label++ = '\0';
		hint = (struct hint){keys_of(table, settings, text_trim(names)),
				     label_format("%s", label)};
		if (hint.keys.text[0] != '\0')
			ARRAY_PUSH(*hints, hint);
	}
	free(copy);
}
