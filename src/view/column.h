/* column.h - a panel, written downward a line at a time. */
#ifndef VIEW_COLUMN_H
#define VIEW_COLUMN_H

#include "view/canvas.h"

struct column {
	struct pane pane;
	int y;
};

void column_heading(struct column *column, enum role role, const char *heading, const char *rest);
/* Indented, with a name at the left and a value at the right. */
void column_pair(struct column *column, const char *name, const char *value);
/* Indented, and wrapped. */
void column_text(struct column *column, enum role role, const char *text);
/* One of a list to choose from. A marked one has been changed. */
void column_choice(struct column *column, bool selected, bool marked, const char *name,
		   const char *value);

#endif
