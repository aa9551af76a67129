/* popup.c - the keys that apply, and the legend, in a corner over whatever is shown. */
#include <stdlib.h>

#include "screens/screens.h"

enum { KEYS = 6, COLUMN = 19, MOST_COLUMNS = 4 };

static void
draw_border(struct pane pane, const char *title, const char *foot)
{
	const uint32_t *lines = EITHER(pane.canvas, U"─│╭╮╰╯", U"-|++++");

	pane_fill(pane, lines[0], ROLE_FAINT);
	pane_fill(pane_part(pane, 0, 1, pane.width, pane.height - 2), lines[1], ROLE_FAINT);
	pane_fill(pane_part(pane, 1, 1, pane.width - 2, pane.height - 2), ' ', ROLE_PLAIN);
	for (int i = 0; i < 4; i++)
		pane_put(pane, i % 2 * (pane.width - 1), i / 2 * (pane.height - 1), lines[2 + i],
			 ROLE_FAINT);
	pane_print(pane, 2, 0, ROLE_HEADING, " %s ", title);
	pane_print(pane, 2, pane.height - 1, ROLE_PLAIN, " %s ", foot);
}

void
draw_popup(struct pane body, const struct planner *planner, const struct scene *scene,
	   const legend_array *legend)
{
	hint_array hints = {0};
	int columns, rows, width, explained;
	struct pane pane;

	command_hints(planner->repertoire->commands, planner->session.document.settings,
		      planner_screen(planner), &hints);
	columns = int_clamp(int_min((int)hints.count / 4, (body.width - 4) / COLUMN), 1,
			    MOST_COLUMNS);
	rows = ((int)hints.count + columns - 1) / columns;
	width = int_min(int_max(columns * COLUMN, 40), body.width - 4);
	explained = legend_draw(pane_part(body, 0, 0, width, 0), scene, legend);
	explained += explained > 0;
	pane = pane_part(body, body.width - width - 4, body.height - rows - explained - 2,
			 width + 4, body.height);
	draw_border(pane, "Keys", "? for all the help; any other key acts");
	pane = pane_part(pane, 2, 1, width, pane.height - 2);
	for (int i = 0; i < (int)hints.count; i++) {
		const int x = pane_print(pane, i / rows * COLUMN, i % rows, ROLE_KEY, "%-*s",
					 KEYS - 1, hints.at[i].keys.text);

		pane_print(pane, x + 1, i % rows, ROLE_PLAIN, "%s", hints.at[i].label.text);
	}
	legend_draw(pane_part(pane, 0, rows + 1, width, explained), scene, legend);
	free(hints.at);
}
