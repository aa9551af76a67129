/* help.c - the subcommands and options, read from the two-column lines of --help. */
#include <stdio.h>
#include <string.h>

#include "cli/options.h"
#include "io/config.h"
#include "reference.h"

/* form is the left column, with single spaces. */
typedef void line_visitor(void *context, const char *form, const char *meaning);

static void
squeeze_spaces(char *text)
{
	char *out = text;

	for (const char *at = text; *at != '\0'; at++)
		if (at[0] != ' ' || at[1] != ' ')
			*out++ = *at;
	*out = '\0';
}

/* Visits the lines that start so, and are split by a gap of two spaces or more. */
static void
visit_help(const char *start, line_visitor *visit, void *context)
{
	struct text help = {0};
	char *rest;

	options_help(&help);
	rest = help.at;
	for (char *line; (line = text_take_line(&rest)) != NULL;) {
		char *gap = NULL;

		line = text_trim(line);
		for (char *at = line; (at = strstr(at, "  ")) != NULL; at++)
			gap = at;
		if (gap == NULL || !text_starts(line, start))
			continue;
		*gap = '\0';
		squeeze_spaces(line);
		visit(context, text_trim(line), text_trim(gap + 1));
	}
	text_free(&help);
}

static void
add_row(void *markup, const char *form, const char *meaning)
{
	struct text code = {0};

	text_add(&code, "`%s`", form);
	table_add(*(const enum markup *)markup, (struct row){{code.at, meaning}});
	text_free(&code);
}

void
print_subcommands(enum markup markup)
{
	table_begin(markup, NULL, (struct row){{"Command", "Gives"}});
	visit_help("fellway ", add_row, &markup);
}

void
print_options(enum markup markup)
{
	table_begin(markup, NULL, (struct row){{"Option", "Meaning"}});
	visit_help("-", add_row, &markup);
}

static void
add_subcommand(void *context, const char *form, const char *meaning)
{
	const char *name = form + strlen("fellway ");

	(void)context, (void)meaning;
	if (*name != '[')
		printf(" %.*s", (int)strcspn(name, " "), name);
}

/* Turns "-m, --map FILE" into [-m]='FILE' [--map]='FILE'. */
static void
add_option(void *context, const char *form, const char *meaning)
{
	const char *last = strrchr(form, ' ');
	const char *argument = last != NULL && last[1] != '-' ? last + 1 : "";

	(void)context, (void)meaning;
	for (; *form == '-'; form += strspn(form, ", ")) {
		const int length = (int)strcspn(form, ", ");

		printf("\t\t[%.*s]='%s'\n", length, form, argument);
		form += length;
	}
}

void
print_bash_options(void)
{
	struct text scenarios = {0};

	config_list_scenarios(&scenarios);
	for (char *comma; (comma = strchr(scenarios.at, ',')) != NULL;)
		*comma = ' ';
	squeeze_spaces(scenarios.at);
	printf("\tlocal scenarios='%s'\n\tlocal subcommands='", scenarios.at);
	visit_help("fellway ", add_subcommand, NULL);
	printf("'\n\tlocal -A options=(\n");
	visit_help("-", add_option, NULL);
	printf("\t)\n");
	text_free(&scenarios);
}
