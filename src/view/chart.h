/* chart.h - routes side by side, and cost against the time of departure. */
#ifndef VIEW_CHART_H
#define VIEW_CHART_H

#include "plan/route_request.h"
#include "view/canvas.h"

struct chart_focus {
	size_t selected; /* past the last route for none */
	double moment; /* seconds after departure; negative for none */
};

/* Rows that the charts need, at some rows for each route's bars. */
int compare_height(size_t routes, int bar_rows);
int compare_table_height(const struct route_result *result);

/* A stack of bars for each route, all on the same two scales. */
void draw_compare_bars(struct pane pane, const struct route_result *result,
		       struct chart_focus focus);
/* What each route's terms add up to. It is also the key to the bars' letters. */
void draw_compare_table(struct pane pane, const struct route_result *result,
			struct chart_focus focus);

/* selected is negative for none. */
void draw_sweep(struct pane pane, const struct sweep *sweep, int selected);

#endif
