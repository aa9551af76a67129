/* departures.c - cost against the time of departure, from zero, over the night and the weather. */
#include "view/chart.h"

enum { AXIS = 8, MOST_BANDS = 4 };

/* A time of day when something holds. */
struct band {
	const char *name;
	uint32_t colour;
	struct time_window window;
};

static int
find_bands(const struct clock *clock, struct band *bands)
{
	int count = 0;

	if (clock->day_night)
		bands[count++] =
			(struct band){"night", 0x5f5faf, {NIGHT_FALLS, DAY + DAY_BREAKS, true}};
	if (clock->weather.storm.enabled)
		bands[count++] = (struct band){"storm", 0x87afd7, clock->weather.storm.window};
	if (clock->weather.cyclone.enabled)
		bands[count++] = (struct band){"cyclone", 0x5fd7af, clock->weather.cyclone.window};
	if (clock->closures.count > 0)
		bands[count++] = (struct band){"closed", 0xd787af, {NAN, NAN, false}};
	return count;
}

static bool
band_holds(const struct band *band, const struct clock *clock, double time)
{
	if (window_is_timed(band->window))
		return window_holds(band->window, time);
	EACH (zone, clock->closures)
		if (window_holds((*zone)->settings->window, time))
			return true;
	return false;
}

static void
draw_band(struct pane line, const struct band *band, const struct clock *clock, int columns)
{
	pane_print(line, 0, 0, ROLE_FAINT, "%7s", band->name);
	for (int x = 0; x < columns; x++)
		if (band_holds(band, clock, (x + 0.5) * DAY / columns))
			pane_paint(line, AXIS + x, 0, EITHER(line.canvas, U'▀', '='),
				   style_inked(line.canvas, band->colour));
}

static void
draw_costs(struct pane pane, const struct sweep *sweep, int selected, int columns)
{
	const struct pane chart = pane_part(pane, AXIS, 0, columns, pane.height);
	double most = 1e-3, step;

	for (int i = 0; i < SWEEP_TIMES; i++)
		most = isinf(sweep->costs[i]) ? most : fmax(most, sweep->costs[i]);
	step = round_down_neatly(most / fmax(1, pane.height / 6.0));
	most = step * ceil(most / step * 2) / 2;
	for (int i = 0; i * step <= most; i++)
		pane_print(pane, 0,
			   int_max(0, pane.height - 1 - (int)(pane.height * i * step / most)),
			   ROLE_FAINT, "%6.6g", i * step);
	pane_fill(pane_part(pane, AXIS - 1, 0, 1, pane.height), EITHER(pane.canvas, U'│', '|'),
		  ROLE_FAINT);
	for (int x = 0; x < chart.width; x++) {
		const int i = x * SWEEP_TIMES / columns;
		const uint32_t colour = i == sweep->best ? 0x5fd75f : 0x5f87af;

		if (isinf(sweep->costs[i]))
			pane_put(chart, x, chart.height - 1, 'x', ROLE_ERROR);
		else
			chart_bar(chart, x, chart.height * sweep->costs[i] / most,
				  i == sweep->best ? '*' : '#',
				  i == selected && i != sweep->best
					  ? style_of(ROLE_PREVIEW, pane.canvas)
					  : style_inked(pane.canvas, colour));
	}
}

static void
draw_verdict(struct pane pane, const struct sweep *sweep, int shown)
{
	const double least = sweep->costs[sweep->best];

	pane_print(pane, 1, 0, ROLE_HEADING, "Best: leave at %s, for a cost of %s in %s.",
		   label_time(sweep_time(sweep->best)).text, label_number(least).text,
		   label_duration(sweep->durations[sweep->best]).text);
	if (shown != sweep->best && isinf(sweep->costs[shown]))
		pane_print(pane, 1, 1, ROLE_PLAIN, "At %s there is no route.",
			   label_time(sweep_time(shown)).text);
	else if (shown != sweep->best)
		pane_print(pane, 1, 1, ROLE_PLAIN, "At %s it costs %s (+%.1f%%), in %s.",
			   label_time(sweep_time(shown)).text,
			   label_number(sweep->costs[shown]).text,
			   least > 0 ? 100 * (sweep->costs[shown] / least - 1) : 0,
			   label_duration(sweep->durations[shown]).text);
}

void
draw_sweep(struct pane pane, const struct sweep *sweep, const struct clock *clock, int selected)
{
	struct band bands[MOST_BANDS];
	const int count = find_bands(clock, bands), rows = int_max(1, pane.height - count - 4);
	const int columns = int_max(SWEEP_TIMES, pane.width - AXIS - 1),
		  shown = selected >= 0 ? selected : sweep->best;

	draw_costs(pane_part(pane, 0, 0, pane.width, rows), sweep, selected, columns);
	chart_time_axis(pane_part(pane, AXIS, rows, columns, 2), 0, (double)DAY / columns);
	pane_put(pane, AXIS + (shown * columns + SWEEP_TIMES - 1) / SWEEP_TIMES, rows,
		 EITHER(pane.canvas, U'▲', '^'), ROLE_PREVIEW);
	for (int i = 0; i < count; i++)
		draw_band(pane_part(pane, 0, rows + 2 + i, pane.width, 1), &bands[i], clock,
			  columns);
	draw_verdict(pane_part(pane, 0, rows + count + 2, pane.width, 2), sweep, shown);
}
