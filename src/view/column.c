#include "view/column.h"

enum { INDENT = 2 };

void
column_heading(struct column *column, enum role role, const char *heading, const char *rest)
{
	pane_print(column->pane, pane_print(column->pane, 0, column->y, role, "%s", heading),
		   column->y, ROLE_PLAIN, " %s", rest);
	column->y++;
}

void
column_pair(struct column *column, const char *name, const char *value)
{
	pane_print(column->pane, INDENT, column->y, ROLE_PLAIN, "%s", name);
	if (*value != '\0')
		pane_print_right(column->pane, column->y, ROLE_PLAIN, value);
	column->y++;
}

void
column_text(struct column *column, enum role role, const char *text)
{
	column->y += pane_wrap(pane_part(column->pane, INDENT, 0, column->pane.width - INDENT,
					 column->pane.height),
			       column->y, role, text);
}

void
column_choice(struct column *column, bool selected, bool marked, const char *name,
	      const char *value)
{
	const enum role role = selected ? ROLE_SELECTED : marked ? ROLE_HEADING : ROLE_PLAIN;
	const struct pane line = pane_part(column->pane, 0, column->y++, column->pane.width, 1);

	pane_fill(line, ' ', role);
	pane_put(line, 0, 0, selected ? '>' : ' ', role);
	pane_print(line, INDENT, 0, role, "%s", name);
	pane_print_right(pane_part(line, 0, 0, line.width - 1, 1), 0, role, value);
	pane_put(line, line.width - 1, 0, marked ? '*' : ' ', role);
}
