/* comparison.c - routes side by side: what each costs as it goes, and in all. */
#include <stdlib.h>

#include "export/report.h"
#include "scene/looks.h"
#include "view/chart.h"

enum { AXIS = 6, NO_TERM = -1, SLOWEST = 60 /* minutes a kilometre, on the axis */ };

/* Letters keep the terms apart without colour. */
static const struct {
	char letter;
	uint32_t colour;
} term_looks[TERM_COUNT] = {
	{'.', 0x767676}, {'U', 0xd7af5f}, {'F', 0x87af5f}, {'S', 0xd7875f}, {'D', 0x5f87d7},
	{'?', 0xafafd7}, {'A', 0x5faf5f}, {'C', 0x87d7ff}, {'H', 0xff5f5f}, {'W', 0xffd75f},
	{'P', 0xd787d7}, {'L', 0x875fd7}, {'Z', 0x5fafaf}, {'a', 0xff87af}, {'b', 0x00d7af},
	{'c', 0xffaf00}, {'d', 0xaf87ff}, {'e', 0xafff5f}, {'f', 0x00afff}, {'g', 0xd75f00},
	{'h', 0xffffaf},
};

/* A character, of which each half is a term or NO_TERM. */
static void
put_terms(struct pane pane, int x, int y, int upper, int lower)
{
	const struct canvas *canvas = pane.canvas;
	const int16_t above = upper != NO_TERM ? palette_ink(canvas, term_looks[upper].colour)
					       : COLOUR_DEFAULT;
	const int16_t below = palette_ink(canvas, term_looks[lower].colour);

	if (canvas->depth == DEPTH_FULL && canvas->graphics)
		pane_paint(pane, x, y, U'▄', (struct style){below, above, 0});
	else if (canvas->depth == DEPTH_FULL)
		pane_paint(pane, x, y, ' ', (struct style){COLOUR_DEFAULT, below, 0});
	else
		pane_paint(pane, x, y, (uint32_t)term_looks[lower].letter,
			   (struct style){below, COLOUR_DEFAULT, 0});
}

int
compare_height(size_t routes, int bar_rows)
{
	return (int)routes * (bar_rows + 1) + 2;
}

struct bar {
	double terms[TERM_COUNT];
	double metres;
};

/* Then each hour costs the same, and it is the pace that tells routes apart. */
bool
compare_shows_pace(const struct route_result *result)
{
	for (size_t i = 0; i < result->count; i++) {
		const struct totals *totals = &result->routes[i]->totals;

		if (fabs(totals->cost - totals_travelling(totals)) > 1e-3 * totals->cost)
			return false;
	}
	return true;
}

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
			const double share = (fmin(until, x + 1) - fmax(from, x)) / (until - from);

			for (int term = 0; term < TERM_COUNT; term++)
				bars[x].terms[term] += point->terms[term] * share;
			bars[x].metres += point > first
						  ? (point->distance - point[-1].distance) * share
						  : 0;
		}
	}
}

/* To cost for so many seconds, or minutes a kilometre. A wait has no pace, and is left as a gap. */
static void
scale_bar(struct bar *bar, bool pace, double per, double seconds_a_column)
{
	const double factor = !pace		? per / seconds_a_column
			      : bar->metres > 0 ? 1000.0 / MINUTE / bar->metres
						: 0;

	for (int term = 0; term < TERM_COUNT; term++)
		bar->terms[term] *= pace && term == TERM_WAIT ? 0 : factor;
}

static double
bar_height(const struct bar *bar)
{
	double sum = 0;

	for (int term = 0; term < TERM_COUNT; term++)
		sum += bar->terms[term];
	return sum;
}

/* The term at some height in a stack of them. */
static int
term_at(const struct bar *bar, double height)
{
	for (int term = 0; term < TERM_COUNT; term++)
		if ((height -= bar->terms[term]) < 0)
			return term;
	return NO_TERM;
}

static void
draw_bar(struct pane pane, int x, const struct bar *bar, double cost_a_row)
{
	const bool halved = pane.canvas->depth == DEPTH_FULL && pane.canvas->graphics;

	for (int y = 0; y < pane.height; y++) {
		/* However low it is, it shows that the route is still going. */
		const double foot = y == 0 && bar_height(bar) < cost_a_row
					    ? 0
					    : y + (halved ? 0.25 : 0.5);
		const int lower = term_at(bar, foot * cost_a_row);

		if (lower != NO_TERM)
			put_terms(pane, x, pane.height - 1 - y,
				  term_at(bar, (y + 0.75) * cost_a_row), lower);
	}
}

static int
put_number(struct pane pane, int x, int y, size_t index)
{
	return pane_write(
		pane, x, y,
		style_plated(pane.canvas, 0xffffff, plate_colour(LINE_ROUTE, (int)index + 1)),
		label_format("%zu", index + 1).text);
}

static void
draw_header(struct pane pane, int y, const struct route_result *result, const struct rules *rules,
	    size_t index, bool selected)
{
	const struct route *route = result->routes[index];
	const double best = result->routes[0]->totals.cost;
	int x;

	pane_put(pane, 0, y, selected ? EITHER(pane.canvas, U'▶', '>') : ' ', ROLE_KEY);
	x = put_number(pane, 1, y, index);
	x = pane_print(pane, x + 1, y, selected ? ROLE_SELECTED : ROLE_HEADING, "%s", route->label);
	if (compare_shows_pace(result))
		x = pane_print(pane, x, y, ROLE_PLAIN, "  takes %s",
			       label_duration(totals_travelling(&route->totals)).text);
	else
		x = pane_print(pane, x, y, ROLE_PLAIN, "  cost %s",
			       label_number(route->totals.cost).text);
	if (index > 0)
		x = pane_print(pane, x, y, ROLE_PLAIN, " (+%.0f%%)",
			       best > 0 ? 100 * (route->totals.cost / best - 1) : 0);
	if (x + 2 + text_width(measure_length(rules, route->totals.length).text) <= pane.width)
		pane_print(pane, x, y, ROLE_PLAIN, "  %s",
			   measure_length(rules, route->totals.length).text);
}

static bool
is_in_tiles(const struct route_result *result, const struct rules *rules)
{
	return rules->in_tiles && !rules->in_seconds && !result->routes[0]->timed;
}

static void
draw_tile_axis(struct pane pane, struct label end)
{
	pane_fill(pane_part(pane, 0, 0, pane.width, 1), EITHER(pane.canvas, U'─', '-'), ROLE_FAINT);
	pane_print(pane, 0, 1, ROLE_FAINT, "0");
	pane_print_right(pane, 1, ROLE_FAINT, end.text);
}

void
draw_compare_bars(struct pane pane, const struct route_result *result, const struct rules *rules,
		  struct chart_focus focus)
{
	const int count = int_max(1, pane.width - AXIS),
		  rows = int_clamp((pane.height - 2) / (int)result->count - 1, 1, 12);
	const int bottom = compare_height(result->count, rows) - 2;
	struct bar *bars = memory_new(result->count * (size_t)count, sizeof(*bars));
	const bool pace = compare_shows_pace(result), tiles = is_in_tiles(result, rules);
	double seconds = 1e-3, tallest = 1e-30;
	int marked;

	for (size_t i = 0; i < result->count; i++)
		seconds = fmax(seconds, result->routes[i]->totals.duration / count);
	for (size_t i = 0; i < result->count; i++)
		fill_bars(result->routes[i], seconds, bars + i * (size_t)count, count);
	for (size_t i = 0; i < result->count * (size_t)count; i++) {
		scale_bar(&bars[i], pace, tiles ? 1 / rules->speed : HOUR, seconds);
		tallest = fmin(fmax(tallest, bar_height(&bars[i])), pace ? SLOWEST : INFINITY);
	}
	marked = (int)clamp(focus.moment / seconds, 0, count - 1);
	for (size_t i = 0; i < result->count; i++) {
		const int top = (int)i * (rows + 1);
		const struct pane chart = pane_part(pane, AXIS, top + 1, count, rows);

		draw_header(pane, top, result, rules, i, i == focus.selected);
		pane_fill(pane_part(pane, AXIS - 1, top + 1, 1, rows),
			  EITHER(pane.canvas, U'│', '|'), ROLE_FAINT);
		pane_print(pane, 0, top + 1, ROLE_FAINT, "%5.5s", label_number(tallest).text);
		if (rows > 1)
			pane_print(pane, 0, top + 2, ROLE_FAINT, "%5s",
				   pace	   ? "min/"
				   : tiles ? "/tile"
					   : "/h");
		if (rows > 2 && pace)
			pane_print(pane, 0, top + 3, ROLE_FAINT, "%5s", "km");
		if (focus.moment > 0)
			pane_fill(pane_part(chart, marked, 0, 1, rows), ':', ROLE_PREVIEW);
		for (int x = 0; x < count; x++)
			draw_bar(chart, x, &bars[i * (size_t)count + (size_t)x], tallest / rows);
	}
	if (tiles)
		draw_tile_axis(pane_part(pane, AXIS, bottom, count, 2),
			       measure_length(rules, seconds * count * rules->speed));
	else
		chart_time_axis(pane_part(pane, AXIS, bottom, count, 2),
				result->routes[0]->points.at->arrive, seconds);
	if (focus.moment >= 0)
		pane_put(pane, AXIS + marked, bottom, EITHER(pane.canvas, U'▲', '^'), ROLE_PREVIEW);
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
	int rows = 3;

	for (int term = 0; term < TERM_COUNT; term++)
		rows += most_of(result, term) > 0;
	return rows;
}

void
draw_compare_table(struct pane pane, const struct route_result *result, const struct rules *rules,
		   struct chart_focus focus)
{
	enum { NAMES = 10, FIGURE = 6 };
	const bool tiles = is_in_tiles(result, rules), turns = !isinf(rules->budget.most);
	int y = 3;

	pane_print(pane, 2, 1, ROLE_PLAIN, !tiles ? "arrive" : turns ? "turns" : "steps");
	pane_print(pane, 2, 2, ROLE_PLAIN, tiles ? "tiles" : "km/h");
	for (size_t i = 0; i < result->count; i++) {
		const struct totals *totals = &result->routes[i]->totals;
		const enum role role = i == focus.selected ? ROLE_HEADING : ROLE_PLAIN;
		const int x = NAMES + FIGURE * (int)i;

		put_number(pane, x + FIGURE - 1, 0, i);
		if (tiles) {
			pane_print(pane, x, 1, role, "%6zu",
				   turns ? route_turn_count(result->routes[i], rules->budget)
					 : result->routes[i]->points.count - 1);
			pane_print(pane, x, 2, role, "%6s", label_number(totals->length).text);
			continue;
		}
		pane_print(
			pane, x, 1, role, "%6s",
			label_time(fmod(ARRAY_LAST(result->routes[i]->points).arrive, DAY)).text);
		pane_print(pane, x, 2, role, "%6.1f",
			   3.6 * totals->length /
				   fmax(totals_travelling(totals) - totals->waited, 1e-9));
	}
	/* From the top of the stack down, as in the bars. */
	for (int term = TERM_COUNT; term-- > 0;) {
		const double most = most_of(result, term);

		if (most == 0)
			continue;
		put_terms(pane, 0, y, term, term);
		pane_print(pane_part(pane, 0, 0, NAMES + 1, pane.height), 2, y, ROLE_PLAIN, "%s",
			   term_name(rules->settings, term));
		for (size_t i = 0; i < result->count; i++)
			pane_print(pane, NAMES + FIGURE * (int)i, y,
				   i == focus.selected ? ROLE_HEADING : ROLE_PLAIN,
				   most >= 1e5	 ? "%6.0e"
				   : most >= 100 ? "%6.0f"
						 : "%6.1f",
				   result->routes[i]->totals.terms[term]);
		y++;
	}
}
