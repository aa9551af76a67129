/* help.c - the planner's help, from the tables of commands and of settings. */
#include "commands/handlers.h"

static const char introduction[] =
	"Move the cursor, and the best route to it follows: that is the preview. w commits\n"
	"it as a leg to a waypoint, Enter as the last leg, and u undoes anything. The next\n"
	"leg starts from the newest waypoint, the anchor; a moves that, to make a branch.\n"
	"A route is a plan, and moves nobody; a path (p) is exact, short and walked.\n"
	"\n"
	"On any screen, ? lists the keys that apply and says what the marks in view mean.\n"
	"Here, / searches. :help COMMAND and :help SETTING explain just one.\n";

static void
add_command(struct text *out, const struct settings *settings, const struct command *command)
{
	struct text keys = {0}, form = {0};

	command_keys(settings, command, true, &keys);
	text_add(&form, ":%s %s", command->name, command->usage);
	text_add(out, "  %-12s %-22s", text_string(&keys), form.at);
	text_add(out,
		 form.count > 22 || keys.count > 12 || strlen(command->help) > 41 ? "\n%17s%s\n"
										  : " %.0s%s\n",
		 "", command->help);
	text_free(&keys);
	text_free(&form);
}

void
help_write(struct text *out, const struct command *table, const struct settings *settings)
{
	text_add(out, "%s", introduction);
	for (const struct command *command = table; command->name != NULL; command++) {
		if (command->heading != NULL)
			text_add(out, "\n%s\n", command->heading);
		add_command(out, settings, command);
	}
}

static void
explain_command(struct text *out, const struct settings *settings, const struct command *command)
{
	struct text keys = {0}, where = {0};
	const char *overlays[OVERLAY_COUNT + 1];

	text_add(out, ":%s %s\n\n%s.\n", command->name, command->usage, command->help);
	command_keys(settings, command, true, &keys);
	for (const struct screen *const *screen = all_screens; *screen != NULL; screen++)
		if ((command->screens >> (*screen)->keymap & 1) != 0)
			text_add_item(&where,
				      (*screen)->title != NULL ? (*screen)->title : "a text");
	if (keys.count > 0)
		text_add(out, "\nKeys: %s%s%s\n", keys.at, where.count > 0 ? ", in " : "",
			 text_string(&where));
	overlay_list(&(struct settings){0}, overlays);
	for (int i = 0; strstr(command->usage, "OVERLAY") != NULL && overlays[i] != NULL; i++)
		text_add(out, "%s%s%s", i == 0 ? "\nThe overlays are " : ", ", overlays[i],
			 overlays[i + 1] == NULL ? ", and each of cost.terms by its name.\n" : "");
	if (strstr(command->usage, "POINT") != NULL)
		text_add(out, "\nA POINT is a name, a column and a row (120,45), a latitude and a "
			      "longitude (42.507,1.521), or xy:X,Y. Left out, it is the cursor.\n");
	text_free(&keys);
	text_free(&where);
}

static void
explain_setting(struct text *out, const struct settings *settings, const char *key,
		const struct setting *row)
{
	const struct value *now = value_find(&settings->tree, key);
	struct text words = {0};

	text_add(out, ":set %s VALUE\n\n%s.\n\n", key, row->help);
	for (const char *const *word = row->words; word != NULL && *word != NULL; word++)
		text_add_item(&words, *word);
	if (words.count > 0)
		text_add(out, "It can be: %s\n", words.at);
	if (row->fallback != NULL && *row->fallback != '\0')
		text_add(out, "By default: %s\n", row->fallback);
	if (now != NULL && now->kind == VALUE_TEXT)
		text_add(out, "Now: %s\n", now->text);
	text_free(&words);
}

int
cmd_help(struct call *call)
{
	const struct settings *settings = call->session->document.settings;
	const struct command *table = call->planner->repertoire->commands;
	const char *topic = call_take_rest(call);
	const struct command *command =
		topic != NULL ? command_named(table, topic + (*topic == ':'), call->err) : NULL;
	const struct setting *row = topic != NULL && command == NULL
					    ? schema_find(&settings_schema, topic)
					    : NULL;
	struct text text = {0};

	if (command != NULL)
		explain_command(&text, settings, command);
	else if (row != NULL)
		explain_setting(&text, settings, topic, row);
	else
		help_write(&text, table, settings);
	if (command != NULL || row != NULL)
		topic = NULL;
	if (topic != NULL && !text_contains(text.at, topic)) {
		text_free(&text);
		return -1;
	}
	if (topic != NULL) {
		call->planner->sought = topic;
		call->planner->match = 1;
	}
	planner_show_text(call->planner, "HELP", &text, topic);
	return 0;
}
