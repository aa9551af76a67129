#include "view/chart.h"

#include <stdlib.h>

enum { AXIS = 6 }; /* columns to the left of the bars */

/* Letters keep the terms apart without colour. */
static const struct {
	char letter;
	int16_t eight, full;
} marks[TERM_COUNT] = {
	{'.', COLOUR_DEFAULT, COLOUR_DEFAULT},
	{'U', 3, 179},
	{'F', 2, 107},
	{'S', 1, 173},
	{'D', 4, 74},
	{'?', 7, 247},
	{'A', 2, 114},
	{'C', 6, 117},
	{'H', 1, 203},
	{'W', 3, 221},
	{'P', 5, 176},
	{'L', 5, 140},
	{'Z', 4, 110},
};

static void
put_term(struct pane pane, int x, int y, int term)
{
	const enum depth depth = pane.canvas->depth;
	struct style style = {depth == DEPTH_EIGHT ? marks[term].eight : COLOUR_DEFAULT,
			      COLOUR_DEFAULT, 0};

	if (depth == DEPTH_FULL && term != WEIGHT_BASE)
		style = (struct style){16, marks[term].full, 0};
	pane_paint(pane, x, y, (uint32_t)marks[term].letter, style);
}

int
compare_height(size_t routes, int bar_rows)
{
	return (int)routes * (bar_rows + 1) + 2;
}

struct bar {
	double terms[TERM_COUNT];
	double covered; /* the share of the column's time that the route lasts for */
};

/* Shares each point's cost among the columns that its time falls in. */
static void
fill_bars(const struct route *route, double seconds_a_column, struct bar *bars, int count)
{
	const struct route_point *first = route->points.at;

	EACH (point, route->points) {
		const double from =
			((point > first ? point[-1].leave : first->arrive) - first->arrive) /
			seconds_a_column;
		const double until = fmax((point->leave - first->arrive) / seconds_a_column,
					  from + 1e-9);

		for (int x = int_clamp(int_floor(from), 0, count - 1); x < count && x < until;
		     x++) {
			const double overlap = fmin(until, x + 1) - fmax(from, x);

			bars[x].covered += overlap;
			for (int term = 0; term < TERM_COUNT; term++)
				bars[x].terms[term] += point->terms[term] * overlap /
						       (until - from);
		}
	}
}

/* All but the base, which has a row of its own. */
static double
bar_height(const struct bar *bar)
{
	double sum = 0;

	for (int term = WEIGHT_BASE + 1; term < TERM_COUNT; term++)
		sum += bar->terms[term];
	return sum;
}

/* Rows go to the largest terms in proportion, and are stacked in the terms' own order. */
static void
draw_bar(struct pane pane, int x, const struct bar *bar, double cost_a_row)
{
	int rows[TERM_COUNT] = {0}, y = pane.height - 1;

	if (bar->covered < 0.01)
		return;
	put_term(pane, x, y, WEIGHT_BASE);
	for (long left = lround(clamp(bar_height(bar) / cost_a_row, 0, y)); left > 0; left--) {
		int neediest = WEIGHT_BASE + 1;

		for (int term = neediest + 1; term < TERM_COUNT; term++)
			if (bar->terms[term] - rows[term] * cost_a_row >
			    bar->terms[neediest] - rows[neediest] * cost_a_row)
				neediest = term;
		rows[neediest]++;
	}
	for (int term = 0; term < TERM_COUNT; term++)
		while (rows[term]-- > 0)
			put_term(pane, x, --y, term);
}

static void
draw_header(struct pane pane, int y, const struct route_result *result, size_t index, bool selected)
{
	const struct route *route = result->routes[index];
	const double best = result->routes[0]->totals.cost;
	const struct label over =
		label_format(" (+%.0f%%)", best > 0 ? 100 * (route->totals.cost / best - 1) : 0);

	pane_print(pane, 0, y, selected ? ROLE_SELECTED : ROLE_HEADING, "%c%zu %s  cost %s%s  %s",
		   selected ? '>' : ' ', index + 1, route->label,
		   label_number(route->totals.cost).text, index > 0 ? over.text : "",
		   label_length(route->totals.length).text);
}

static void
draw_time_axis(struct pane pane, double depart, double seconds_a_column)
{
	static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440};
	double step = round_down_neatly(seconds_a_column * 20 / DAY) * DAY;

	for (size_t i = COUNT_OF(steps); i-- > 0 && steps[i] * MINUTE >= 8 * seconds_a_column;)
		step = steps[i] * MINUTE;
	pane_fill(pane_part(pane, 0, 0, pane.width, 1), '-', ROLE_PLAIN);
	for (int tick = 0; step > 0 && tick < pane.width; tick++) {
		const double time = (ceil(depart / step) + tick) * step;
		const int x = (int)clamp((time - depart) / seconds_a_column, 0, pane.width);

		pane_put(pane, x, 0, '+', ROLE_PLAIN);
		if (x + 5 <= pane.width)
			pane_print(pane, x, 1, ROLE_PLAIN, "%s",
				   step >= DAY ? label_format("+%.0fd", time / DAY).text
					       : label_time(fmod(time, DAY)).text);
	}
}

void
draw_compare_bars(struct pane pane, const struct route_result *result, struct chart_focus focus)
{
	const int count = int_max(1, pane.width - AXIS),
		  rows = int_clamp((pane.height - 2) / (int)result->count - 1, 1, 12);
	const int bottom = compare_height(result->count, rows) - 2;
	struct bar *bars = memory_new(result->count * (size_t)count, sizeof(*bars));
	double seconds = 1e-3, tallest = 1e-30;
	int marked;

	for (size_t i = 0; i < result->count; i++)
		seconds = fmax(seconds, result->routes[i]->totals.duration / count);
	for (size_t i = 0; i < result->count; i++)
		fill_bars(result->routes[i], seconds, bars + i * (size_t)count, count);
	for (size_t i = 0; i < result->count * (size_t)count; i++)
		tallest = fmax(tallest, bar_height(&bars[i]));
	marked = (int)clamp(focus.moment / seconds, 0, count - 1);
	for (size_t i = 0; i < result->count; i++) {
		const int top = (int)i * (rows + 1);
		const struct pane chart = pane_part(pane, AXIS, top + 1, count, rows);

		draw_header(pane, top, result, i, i == focus.selected);
		pane_fill(pane_part(pane, AXIS - 1, top + 1, 1, rows), '|', ROLE_PLAIN);
		if (tallest > 1e-30)
			pane_print(pane, 0, top + 1, ROLE_FAINT, "%5.5s",
				   label_number(tallest * HOUR / seconds).text);
		pane_print(pane, 0, top + 2, ROLE_FAINT, "%5s",
			   tallest > 1e-30 && rows > 1 ? "/h" : "");
		if (focus.moment >= 0)
			pane_fill(pane_part(chart, marked, 0, 1, rows), ':', ROLE_FAINT);
		for (int x = 0; x < count; x++)
			draw_bar(chart, x, &bars[i * (size_t)count + (size_t)x],
				 tallest / int_max(1, rows - 1));
	}
	draw_time_axis(pane_part(pane, AXIS, bottom, count, 2),
		       result->routes[0]->points.at->arrive, seconds);
	if (focus.moment >= 0)
		pane_put(pane, AXIS + marked, bottom, '^', ROLE_SELECTED);
	free(bars);
}

static double
most_of(const struct route_result *result, int term)
{
	double most = 0;

	for (size_t i = 0; i < result->count; i++)
		most = fmax(most, result->routes[i]->totals.terms[term]);
	return most;
}

int
compare_table_height(const struct route_result *result)
{
	int rows = 2;

	for (int term = 0; term < TERM_COUNT; term++)
		rows += most_of(result, term) > 0;
	return rows;
}

void
draw_compare_table(struct pane pane, const struct route_result *result, struct chart_focus focus)
{
	enum { NAMES = 10, FIGURE = 6 };
	int y = 2;

	pane_print(pane, 0, 1, ROLE_PLAIN, "  arrive");
	for (size_t i = 0; i < result->count; i++) {
		pane_print(pane, NAMES + FIGURE * (int)i + FIGURE - 1, 0,
			   i == focus.selected ? ROLE_SELECTED : ROLE_HEADING, "%zu", i + 1);
		pane_print(
			pane, NAMES + FIGURE * (int)i, 1, ROLE_PLAIN, "%6s",
			label_time(fmod(ARRAY_LAST(result->routes[i]->points).arrive, DAY)).text);
	}
	/* From the top of the stack down, as in the bars. */
	for (int term = TERM_COUNT; term-- > 0;) {
		const double most = most_of(result, term);

		if (most == 0)
			continue;
		put_term(pane, 0, y, term);
		pane_print(pane, 2, y, ROLE_PLAIN, "%s", term_names[term]);
		for (size_t i = 0; i < result->count; i++) {
			const double cost = result->routes[i]->totals.terms[term];

			pane_print(pane, NAMES + FIGURE * (int)i, y, ROLE_PLAIN,
				   most >= 1e5	 ? "%6.0e"
				   : most >= 100 ? "%6.0f"
						 : "%6.1f",
				   cost);
		}
		y++;
	}
}

void
draw_sweep(struct pane pane, const struct sweep *sweep, int selected)
{
	enum { LABELS = 8 };
	const int rows = int_max(1, pane.height - 4),
		  wide = int_max(1, (pane.width - LABELS) / SWEEP_TIMES);
	const double least = sweep->costs[sweep->best];
	const int shown = selected >= 0 ? selected : sweep->best;
	double most = least;

	for (int i = 0; i < SWEEP_TIMES; i++)
		most = isinf(sweep->costs[i]) ? most : fmax(most, sweep->costs[i]);
	pane_print(pane, 0, 0, ROLE_PLAIN, "%6s", label_number(most).text);
	pane_print(pane, 0, rows - 1, ROLE_PLAIN, "%6s", label_number(least).text);
	pane_fill(pane_part(pane, LABELS - 1, 0, 1, rows), '|', ROLE_PLAIN);
	for (int i = 0; i < SWEEP_TIMES; i++) {
		const int height =
			1 + (int)lround(clamp((sweep->costs[i] - least) / (most - least), 0, 1) *
					(rows - 1));

		pane_fill(pane_part(pane, LABELS + i * wide, rows - height, wide, height),
			  isinf(sweep->costs[i]) ? 'x'
			  : i == sweep->best	 ? '*'
						 : '#',
			  i == selected ? ROLE_SELECTED : ROLE_PLAIN);
	}
	draw_time_axis(pane_part(pane, LABELS, rows, SWEEP_TIMES * wide, 2), 0,
		       (double)DAY / SWEEP_TIMES / wide);
	pane_put(pane, LABELS + shown * wide, rows, '^', ROLE_SELECTED);
	pane_print(pane, 1, rows + 2, ROLE_HEADING, "Best: leave at %s, for a cost of %s in %s.",
		   label_time(sweep_time(sweep->best)).text, label_number(least).text,
		   label_duration(sweep->durations[sweep->best]).text);
	if (shown != sweep->best && isinf(sweep->costs[shown]))
		pane_print(pane, 1, rows + 3, ROLE_PLAIN, "At %s there is no route.",
			   label_time(sweep_time(shown)).text);
	else if (shown != sweep->best)
		pane_print(pane, 1, rows + 3, ROLE_PLAIN, "At %s it costs %s (+%.1f%%), in %s.",
			   label_time(sweep_time(shown)).text,
			   label_number(sweep->costs[shown]).text,
			   100 * (sweep->costs[shown] / least - 1),
			   label_duration(sweep->durations[shown]).text);
}
