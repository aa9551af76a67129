/* reference.c - prints one of the program's tables, so that the manual needs no copy of it. */
#include "reference.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "commands/table.h"
#include "planner/command.h"

/* Where a command's keys work, with one word for all of the map and one for all the lists. */
static void
add_screens(struct text *text, unsigned screens)
{
	static const char *const names[] = {
		[KEYMAP_ROUTE] = "route",     [KEYMAP_TRAVEL] = "travel",
		[KEYMAP_BUILD] = "build",     [KEYMAP_TUNE] = "tune",
		[KEYMAP_INSPECT] = "inspect", [KEYMAP_WATCH] = "watch",
		[KEYMAP_COMPARE] = "compare", [KEYMAP_SWEEP] = "sweep",
		[KEYMAP_TEXT] = "text",	      [KEYMAP_QUIT] = "quit",
	};
	const unsigned lists = ON(QUIT) - 1 - ON_MAP;

	if ((screens & ON_MAP) == ON_MAP) {
		text_add_item(text, "map");
		screens &= ~ON_MAP;
	}
	if ((screens & lists) == lists) {
		text_add_item(text, "lists");
		screens &= ~lists;
	}
	for (size_t screen = 0; screen < COUNT_OF(names); screen++)
		if ((screens >> screen & 1) != 0)
			text_add_item(text, names[screen]);
}

static void
add_command(enum markup markup, const struct command *command)
{
	struct text form = {0}, keys = {0}, screens = {0};

	text_add(&form, "`:%s%s%s`", command->name, *command->usage != '\0' ? " " : "",
		 command->usage);
	for (const char *key = command->keys; key != NULL && *key != '\0';) {
		const int length = (int)strcspn(key, " ");

		text_add(&keys, "%s`%.*s`", keys.count > 0 ? " " : "", length, key);
		key += length + (key[length] != '\0');
	}
	add_screens(&screens, command->screens);
	table_add(markup, (struct row){{form.at, text_string(&keys), text_string(&screens),
					command->help}});
	text_free(&form);
	text_free(&keys);
	text_free(&screens);
}

static void
print_commands(enum markup markup)
{
	for (const struct command *command = commands; command->name != NULL; command++) {
		if (command->heading != NULL)
			table_begin(markup, command->heading,
				    (struct row){{"Command", "Keys", "Screens", "Effect"}});
		add_command(markup, command);
	}
}

static struct label
label_grouped(int number)
{
	struct label text = {""};

	for (; number >= 1000; number /= 1000)
		text = label_format(",%03d%s", number % 1000, text.text);
	return label_format("%d%s", number, text.text);
}

/* tools.test checks that none of base/limits.h is left out. */
static void
print_limits(enum markup markup)
{
	static const struct {
		int most;
		const char *of;
	} limits[] = {
		{LIMIT_MAP_SIDE, "cells along a side of a map"},
		{LIMIT_MAP_CELLS, "cells held in memory at once"},
		{LIMIT_LEVELS, "levels"},
		{LIMIT_YAML_BYTES, "bytes in a settings file, a plan file or a CSV of points"},
		{LIMIT_YAML_DEPTH, "levels of nesting in YAML"},
		{LIMIT_YAML_VALUES, "values in a YAML file, with its aliases expanded"},
		{LIMIT_LIST,
		 "items in a list, such as zones, links, places or a polygon's corners"},
		{LIMIT_WAYPOINTS, "waypoints in one plan or one route"},
		{LIMIT_REORDER, "stops to put in order"},
		{LIMIT_PACE_ROWS, "rows in `cost.pace`"},
		{LIMIT_TAG_GROUPS, "kinds of land cover, of grade or of place in `define.osm`"},
		{LIMIT_TERMS, "terms in `cost.terms`"},
		{LIMIT_TERM_NAME, "bytes in a term's name"},
		{LIMIT_TERM_LAYERS, "layers for one formula"},
		{LIMIT_FORMULA, "bytes in a formula"},
		{LIMIT_TILE_KINDS, "kinds of tile that differ in what they mean"},
		{LIMIT_TILESETS, "tilesets in a Tiled map"},
		{LIMIT_UNIT_SIZE, "cells along a side of a wide unit"},
		{LIMIT_BANDS, "bands of time"},
		{LIMIT_ALTERNATIVES, "routes to compare"},
		{LIMIT_PLANS, "plans"},
		{LIMIT_UNITS, "units"},
		{LIMIT_SAVED_STEPS, "steps of legs, paths and trails in a plan file"},
		{LIMIT_LINE, "bytes in a line of a script or a batch"},
		{LIMIT_NAME, "bytes in a name"},
		{LIMIT_THREADS, "threads"},
	};

	table_begin(markup, NULL, (struct row){{"At most", "Of"}});
	for (size_t i = 0; i < COUNT_OF(limits); i++)
		table_add(markup, (struct row){{label_grouped(limits[i].most).text, limits[i].of}});
}

int
main(int count, char **words)
{
	static const char *const markups[MARKUP_COUNT + 1] = {"markdown", "roff", NULL};
	static const struct {
		const char *name;
		void (*print)(enum markup markup);
	} tables[] = {
		{"subcommands", print_subcommands}, {"options", print_options},
		{"commands", print_commands},	    {"settings", print_settings},
		{"limits", print_limits},
	};
	const int markup = count == 3 ? word_index(markups, words[1]) : -1;

	if (count == 2 && strcmp(words[1], "bash") == 0) {
		print_bash_options();
		print_bash_settings();
		return fflush(stdout) != 0;
	}
	for (size_t i = 0; markup >= 0 && i < COUNT_OF(tables); i++) {
		if (strcmp(words[2], tables[i].name) == 0) {
			tables[i].print((enum markup)markup);
			return fflush(stdout) != 0;
		}
	}
	fputs("usage: reference markdown|roff subcommands|options|commands|settings|limits\n"
	      "       reference bash\n",
	      stderr);
	return 2;
}
