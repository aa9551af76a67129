/* table.h - a reference table, printed as Markdown or as a man page's list. */
#ifndef DOCS_TABLE_H
#define DOCS_TABLE_H

enum markup { MARKUP_MARKDOWN, MARKUP_ROFF, MARKUP_COUNT };

enum { TABLE_COLUMNS = 4 };

/*
 * Cells are plain text, with `code` between backticks, and the first NULL ends
 * a row. The last cell of a row describes the thing that the others name.
 */
struct row {
	const char *cells[TABLE_COLUMNS + 1];
};

/* title may be NULL. */
void table_begin(enum markup markup, const char *title, struct row headings);
void table_add(enum markup markup, struct row row);

#endif
