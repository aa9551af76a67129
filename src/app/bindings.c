/* bindings.c - finding commands by name and by key. */
#include <stdio.h>

#include "app/command.h"

const struct command *
command_named(const char *name, struct error *err)
{
	struct spelling spelling = {.typed = name};

	for (const struct command *command = commands; command->name != NULL; command++)
		if (text_same(command->name, name))
			return command;
	/* What a hand used to vi will type. */
	if (strcmp(name, "q") == 0 || strcmp(name, "w") == 0)
		return command_named(*name == 'q' ? "quit" : "write", err);
	for (const struct command *command = commands; command->name != NULL; command++)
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
command_for_key(const struct settings *settings, enum screen screen, key_code key)
{
	const struct key_settings *binding = screen <= SCREEN_BUILD ? binding_of(settings, key)
								    : NULL;
	struct label name;

	if (binding != NULL)
		return text_same(binding->command, "none") ? NULL : binding->command;
	for (const struct command *command = commands; command->name != NULL; command++)
		for (const char *keys = command->keys;
		     (command->screens >> screen & 1) != 0 && next_key(&keys, &name);)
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
check_line(const char *line, struct error *err)
{
	const size_t length = strcspn(line, " \t!");
	const char *rest = line + length + strspn(line + length, " \t!");
	const struct command *command = command_named(label_format("%.*s", (int)length, line).text,
						      err);

	if (command == NULL)
		return -1;
	if (command->effect == EFFECT_WRITES && line[length] != '\0')
		return error_set(err, "a key may not name a file to write; bind it to plain %s",
				 command->name);
	return command->run == cmd_prompt && *rest != '\0' ? check_line(rest, err) : 0;
}

int
command_check_bindings(const struct settings *settings, struct error *err)
{
	EACH (binding, settings->keys) {
		if (key_parse(binding->entry.name) == NO_KEY)
			return error_at(err, binding->entry.origin,
					"\"%s\" is not a key; write a character, or a name such as "
					"C-x, Enter, Tab, Left or F5",
					binding->entry.name);
		if (!text_same(binding->command, "none") && check_line(binding->command, err) < 0)
			return error_locate(err, binding->entry.origin);
	}
	return 0;
}

/* Turns "next+previous:select" into "j/k:select". */
static void
add_hint(const struct settings *settings, char *hint, struct text *out)
{
	char *label = strchr(hint, ':'), *rest;
	const bool crowded = strchr(hint, '+') != strrchr(hint, '+');
	const size_t before = out->count;
	struct error tested;

	*label++ = '\0';
	for (const char *name = strtok_r(hint, "+", &rest); name != NULL;
	     name = strtok_r(NULL, "+", &rest)) {
		if (out->count > before && !crowded)
			text_add(out, "/");
		command_keys(settings, command_named(name, &tested), false, out);
	}
	if (out->count > before)
		text_add(out, ":%s  ", label);
}

void
command_hint_line(const struct settings *settings, enum screen screen, int width, struct text *line)
{
	enum { ALWAYS = 2, MOST = 16 };
	char copy[400], *rest = copy, *hints[MOST];
	struct text tail = {0};
	size_t count = 0;

	snprintf(copy, sizeof(copy), "%s", command_hints(screen));
	while (count < MOST && (hints[count] = text_take_word(&rest)) != NULL)
		count++;
	for (size_t i = count > ALWAYS ? count - ALWAYS : 0; i < count; i++)
		add_hint(settings, hints[i], &tail);
	for (size_t i = 0; i + ALWAYS < count; i++) {
		const size_t before = line->count;

		add_hint(settings, hints[i], line);
		if ((int)(line->count + tail.count) - 2 > width) {
			line->count = before;
			break;
		}
	}
	text_add(line, "%s", text_string(&tail));
	text_free(&tail);
}
