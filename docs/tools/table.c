#include "table.h"

#include <stdbool.h>
#include <stdio.h>

static void
print_markdown_row(struct row row)
{
	for (const char *const *cell = row.cells; *cell != NULL; cell++) {
		printf("| ");
		for (const char *at = *cell; *at != '\0'; at++)
			printf(*at == '|' ? "\\%c" : "%c", *at);
		printf(" ");
	}
	printf("|\n");
}

static void
print_roff(const char *text)
{
	bool in_code = false;

	for (const char *at = text; *at != '\0'; at++) {
		if (*at == '`')
			printf((in_code = !in_code) ? "\\fB" : "\\fR");
		else if (*at == '\\')
			printf("\\e");
		else if (*at == '\'' && in_code)
			printf("\\(aq");
		else
			printf(*at == '-' && in_code ? "\\%c" : "%c", *at);
	}
}

/* \& keeps a line that starts with a dot from being taken for a request. */
static void
print_roff_row(struct row row)
{
	const char *const *cell = row.cells;

	printf(".TP\n\\&");
	for (const char *gap = ""; cell[1] != NULL; cell++) {
		if (**cell != '\0') {
			printf("%s", gap);
			print_roff(*cell);
			gap = "  ";
		}
	}
	printf("\n\\&");
	print_roff(*cell);
	printf("\n");
}

void
table_begin(enum markup markup, const char *title, struct row headings)
{
	if (title != NULL)
		printf(markup == MARKUP_ROFF ? ".SS %s\n" : "\n### %s\n", title);
	if (markup == MARKUP_ROFF)
		return;
	printf("\n");
	print_markdown_row(headings);
	for (const char *const *cell = headings.cells; *cell != NULL; cell++)
		printf("|---");
	printf("|\n");
}

void
table_add(enum markup markup, struct row row)
{
	if (markup == MARKUP_ROFF)
		print_roff_row(row);
	else
		print_markdown_row(row);
}
