/* chart.h - heights along a route, routes side by side, and cost against the time of departure. */
#ifndef VIEW_CHART_H
#define VIEW_CHART_H

#include "plan/route_request.h"
#include "view/canvas.h"

/* In profile.c. Routes laid end to end, and what to point out along them. */
struct section {
	const struct route *planned, *preview; /* either may be NULL */
	const uint32_t *symbols; /* one for the end of each leg of planned; or NULL */
	double focus; /* metres along planned, or NaN */
};

/* False, having drawn nothing, if it is level. */
bool draw_profile(struct pane pane, const struct section *section);
void draw_profile_key(struct pane pane);

struct chart_focus {
	size_t selected; /* past the last route for none */
	double moment; /* seconds after departure; negative for none */
};

/* In comparison.c. Rows that the charts need, at some rows for each route's bars. */
int compare_height(size_t routes, int bar_rows);
int compare_table_height(const struct route_result *result);
/* Whether the bars are of minutes a kilometre, and not of cost an hour. */
bool compare_shows_pace(const struct route_result *result);
/* A stack of bars for each route, all on the same two scales. */
void draw_compare_bars(struct pane pane, const struct route_result *result,
		       const struct rules *rules, struct chart_focus focus);
/* What each route's terms add up to. It is also the key to the bars. */
void draw_compare_table(struct pane pane, const struct route_result *result,
			const struct rules *rules, struct chart_focus focus);

/* In departures.c. selected is negative for none. */
void draw_sweep(struct pane pane, const struct sweep *sweep, const struct clock *clock,
		int selected);

/* In chart.c. A bar from the foot of a pane, so many rows high, in eighths where it can be. */
void chart_bar(struct pane pane, int x, double rows, char ascii, struct style style);
/* Two rows: a rule with ticks, and the times. */
void chart_time_axis(struct pane pane, double depart, double seconds_a_column);

#endif
