/* profile.c - the heights along a route, coloured by gradient, over a distance axis. */
#include "view/chart.h"

enum { AXIS = 8 }; /* columns to the left of the chart */

static const struct {
	double below; /* rise over run, up or down */
	uint32_t colour, muted;
	char ascii;
	const char *bound;
} gradients[] = {{0.1, 0x5faf5f, 0x5f875f, ':', " 10%"},
		 {0.25, 0xd7af5f, 0xaf875f, '=', " 25%"},
		 {INFINITY, 0xd75f5f, 0xaf5f5f, '#', ""}};

struct scales {
	double planned, length; /* metres */
	double span; /* metres across the chart */
	double lowest, highest;
	bool level;
};

static double
length_of(const struct route *route)
{
	return route != NULL ? ARRAY_LAST(route->points).distance : 0;
}

/* The first point at or beyond a distance, but never the route's first if it has another. */
static const struct route_point *
point_after(const struct route *route, double distance)
{
	const struct route_point *low = route->points.at, *high = &ARRAY_LAST(route->points);

	while (high - low > 1) {
		const struct route_point *middle = low + (high - low) / 2;

		if (middle->distance < distance)
			low = middle;
		else
			high = middle;
	}
	return high;
}

static double
height_at(const struct section *section, const struct scales *scales, double distance)
{
	const bool ahead = section->preview != NULL && distance >= scales->planned;
	const struct route *route = ahead ? section->preview : section->planned;
	const struct route_point *from, *to;

	if (route == NULL)
		return NAN;
	distance -= ahead ? scales->planned : 0;
	to = point_after(route, distance);
	from = to - (to > route->points.at);

	return from->height +
	       (to->height - from->height) *
		       clamp((distance - from->distance) / (to->distance - from->distance), 0, 1);
}

static double
time_at(const struct route *route, double distance)
{
	const struct route_point *to = point_after(route, distance);
	const struct route_point *from = to - (to > route->points.at);

	return from->leave +
	       (to->arrive - from->leave) *
		       clamp((distance - from->distance) / (to->distance - from->distance), 0, 1);
}

/* Over one column. */
static double
gradient_at(const struct section *section, const struct scales *scales, double distance, double run)
{
	const double from = fmax(0, distance - run / 2),
		     to = fmin(scales->length, distance + run / 2);

	return to > from ? (height_at(section, scales, to) - height_at(section, scales, from)) /
				   (to - from)
			 : 0;
}

/* With round bounds, a preview that grows a little redraws only its end. */
static struct scales
scales_of(const struct section *section)
{
	const struct route *const routes[] = {section->planned, section->preview};
	struct scales scales = {length_of(section->planned), .lowest = INFINITY,
				.highest = -INFINITY};
	double step;

	scales.span = scales.length = scales.planned + length_of(section->preview);
	for (size_t i = 0; i < COUNT_OF(routes); i++) {
		for (size_t k = 0; routes[i] != NULL && k < routes[i]->points.count; k++) {
			scales.lowest = fmin(scales.lowest, routes[i]->points.at[k].height);
			scales.highest = fmax(scales.highest, routes[i]->points.at[k].height);
		}
	}
	scales.level = !(scales.highest - scales.lowest >= 0.5);
	step = round_down_neatly(scales.length / 4);
	if (section->preview != NULL && step > 0)
		scales.span = step * ceil(scales.length / step);
	step = round_down_neatly(fmax(scales.highest - scales.lowest, 5) / 5);
	scales.lowest = step * floor(scales.lowest / step);
	scales.highest = fmax(step * ceil(scales.highest / step), scales.lowest + step);
	return scales;
}

static void
draw_heights(struct pane chart, const struct section *section, const struct scales *scales)
{
	const double run = scales->span / chart.width;

	for (int x = 0; (x + 0.5) * run < scales->length; x++) {
		const double distance = (x + 0.5) * run;
		const double gradient = fabs(gradient_at(section, scales, distance, run));
		const int class = (gradient >= gradients[0].below) +
				  (gradient >= gradients[1].below);
		const bool ahead = section->planned != NULL && distance >= scales->planned;
		struct style style = style_inked(chart.canvas, ahead ? gradients[class].muted
								     : gradients[class].colour);

		if (chart.canvas->depth != DEPTH_FULL && ahead)
			style.emphasis = DIM;
		if (int_floor(section->focus / run) == x && !isnan(section->focus))
			style = style_of(ROLE_PREVIEW, chart.canvas);
		chart_bar(chart, x,
			  chart.height * (height_at(section, scales, distance) - scales->lowest) /
				  (scales->highest - scales->lowest),
			  gradients[class].ascii, style);
	}
}

/* Only where it would touch nothing, as part of a number would mislead. */
static void
print_if_clear(struct pane line, int x, const char *text)
{
	const struct glyph *row = line.canvas->glyphs + (ptrdiff_t)line.y * line.canvas->width +
				  line.x;

	for (int i = int_max(x - 1, 0); i <= x + text_width(text) && i < line.width; i++)
		if (row[i].character != ' ')
			return;
	pane_print(line, x, 0, ROLE_FAINT, "%s", text);
}

static void
draw_distances(struct pane line, const struct scales *scales)
{
	const double run = scales->span / line.width, step = round_down_neatly(22 * run);

	for (int i = 0; i * step <= scales->span - 6 * run; i++)
		print_if_clear(line, (int)(i * step / run),
			       i > 0 ? label_round_length(i * step).text : "0");
}

static void
draw_waypoints(struct pane line, const struct section *section, const struct scales *scales)
{
	const struct route *route = section->planned;

	for (size_t i = 0; section->symbols != NULL && route != NULL && i < route->arrivals.count;
	     i++)
		pane_paint(line,
			   int_min((int)(route->points.at[route->arrivals.at[i]].distance /
					 scales->span * line.width),
				   line.width - 1),
			   0, section->symbols[i], style_plated(line.canvas, 0, 0xffffff));
}

/* The figures at the cursor take the axis's place beside it. */
static void
draw_focus(struct pane line, const struct section *section, const struct scales *scales)
{
	const double run = scales->span / line.width;

	const int x = int_min(int_floor(section->focus / run), line.width - 1);
	struct text text = {0};

	text_add(&text, " %s  %.0f m  %+.0f%%  %s ", label_length(section->focus).text,
		 height_at(section, scales, section->focus),
		 100 * gradient_at(section, scales, section->focus, run),
		 label_time(time_at(section->planned, section->focus)).text);
	pane_print(line, x + (int)text.count < line.width ? x + 1 : x - (int)text.count, 0,
		   ROLE_PREVIEW, "%s", text.at);
	pane_put(line, x, 0, EITHER(line.canvas, U'▲', '*'), ROLE_PREVIEW);
	text_free(&text);
}

bool
draw_profile(struct pane pane, const struct section *section)
{
	const struct pane chart = pane_part(pane, AXIS, 0, pane.width - AXIS - 1, pane.height - 1);
	const struct pane axis = pane_part(pane, AXIS, pane.height - 1, chart.width, 1);
	const struct scales scales = scales_of(section);

	if (!(scales.length > 0) || scales.level || chart.width < 1 || chart.height < 1)
		return false;
	pane_fill(pane, ' ', ROLE_PLAIN);
	pane_print(pane, 0, 0, ROLE_FAINT, "%5.0f m", scales.highest);
	pane_print(pane, 0, chart.height - 1, ROLE_FAINT, "%5.0f m", scales.lowest);
	draw_heights(chart, section, &scales);
	draw_waypoints(axis, section, &scales);
	if (!isnan(section->focus))
		draw_focus(axis, section, &scales);
	draw_distances(axis, &scales);
	return true;
}

void
draw_profile_key(struct pane pane)
{
	int x = pane_print(pane, 0, 0, ROLE_PLAIN, "gradient");

	for (size_t i = 0; i < COUNT_OF(gradients); i++) {
		chart_bar(pane_part(pane, x + 1, 0, 1, 1), 0, 1, gradients[i].ascii,
			  style_inked(pane.canvas, gradients[i].colour));
		x = pane_print(pane, x + 2, 0, ROLE_PLAIN, "%s", gradients[i].bound);
	}
}
