#include "view/column.h"

enum { INDENT = 2 };

/* Marks a row whose text went on past its end. */
static void
mark_cut(const struct column *column, int width)
{
	if (width > column->pane.width)
		pane_put(column->pane, column->pane.width - 1, column->y,
			 EITHER(column->pane.canvas, U'…', '~'), ROLE_FAINT);
}

void
column_heading(struct column *column, enum role role, const char *heading, const char *rest)
{
	pane_print(column->pane, pane_print(column->pane, 0, column->y, role, "%s", heading),
		   column->y, ROLE_PLAIN, " %s", rest);
	mark_cut(column, text_width(heading) + 1 + text_width(rest));
	column->y++;
}

void
column_pair(struct column *column, const char *name, const char *value)
{
	const int taken = *value != '\0' ? 1 + text_width(value) : 0;

	pane_print(column->pane, INDENT, column->y, ROLE_PLAIN, "%s", name);
	mark_cut(&(struct column){pane_part(column->pane, 0, 0, column->pane.width - taken,
					    column->pane.height),
				  column->y},
		 INDENT + text_width(name));
	if (taken > 0)
		pane_print(column->pane, column->pane.width - taken, column->y, ROLE_PLAIN, " %s",
			   value);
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
