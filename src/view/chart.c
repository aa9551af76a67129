/* chart.c - what the charts share. */
#include "view/chart.h"

enum { BELOW_ONE_EIGHTH = 0x2580 };

void
chart_bar(struct pane pane, int x, double rows, char ascii, struct style style)
{
	const int eighths = (int)lround(clamp(8 * rows, 1, 8 * pane.height));

	for (int y = 0; 8 * y < eighths; y++) {
		const int left = int_min(eighths - 8 * y, 8);

		if (left > 5 && !pane.canvas->graphics && style.ink != COLOUR_DEFAULT)
			pane_paint(pane, x, pane.height - 1 - y, ' ',
				   (struct style){COLOUR_DEFAULT, style.ink, 0});
		else
			pane_paint(pane, x, pane.height - 1 - y,
				   EITHER(pane.canvas, BELOW_ONE_EIGHTH + (uint32_t)left,
					  left > 5   ? (uint32_t)ascii
					  : left > 2 ? 'm'
						     : '_'),
				   style);
	}
}

void
chart_time_axis(struct pane pane, double depart, double seconds_a_column)
{
	static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440};
	double step = round_down_neatly(seconds_a_column * 20 / DAY) * DAY;

	for (size_t i = COUNT_OF(steps); i-- > 0 && steps[i] * MINUTE >= 8 * seconds_a_column;)
		step = steps[i] * MINUTE;
	pane_fill(pane_part(pane, 0, 0, pane.width, 1), EITHER(pane.canvas, U'─', '-'), ROLE_FAINT);
	for (int tick = 0; step > 0 && tick < pane.width; tick++) {
		const double time = (ceil(depart / step) + tick) * step;
		const int x = (int)clamp((time - depart) / seconds_a_column + 1e-6, 0, pane.width);

		pane_put(pane, x, 0, EITHER(pane.canvas, U'┬', '+'), ROLE_FAINT);
		if (x + 5 <= pane.width)
			pane_print(pane, x, 1, ROLE_FAINT, "%s",
				   step >= DAY ? label_format("+%.0fd", time / DAY).text
					       : label_time(fmod(time, DAY)).text);
	}
}
