/* relief.c - hill shading and contours, from heights that are interpolated at each pixel. */
#include <stdlib.h>

#include "base/contour.h"
#include "scene/scene.h"

struct relief {
	struct scene *scene;
	int border; /* pixels of heights beyond each side, over which slopes are measured */
	struct samples heights;
	double gain; /* that turns a slope into light */
};

static void
sample_row(void *context, size_t row, int thread)
{
	const struct relief *relief = context;
	const struct scene *scene = relief->scene;
	const struct box extent = scene->pyramid->world->raster.lattice.box;
	float *heights = (float *)relief->heights.at + row * (size_t)relief->heights.width;

	(void)thread;
	for (int x = 0; x < relief->heights.width; x++) {
		const struct vec at = scene_position(scene, x - relief->border,
						     (int)row - relief->border);

		heights[x] = box_holds(extent, int_floor(at.x), int_floor(at.y))
				     ? pyramid_value_at(scene->pyramid, at, scene->viewport.step.x,
							scene->level)
				     : NAN;
	}
}

/* Metres of rise a pixel, by central differences; one-sided at the edge of the data. */
static double
rise_along(const float *here, ptrdiff_t along, int pixels)
{
	const float before = here[-along * pixels], after = here[along * pixels];
	const float rise = isnan(before) || isnan(after)
				   ? (isnan(before) ? after - *here : *here - before)
				   : (after - before) / 2;

	return isnan(rise) ? 0 : rise / (float)pixels;
}

static struct vec
rise_at(const struct relief *relief, int x, int y)
{
	const float *here = relief->heights.at +
			    (ptrdiff_t)(y + relief->border) * relief->heights.width + x +
			    relief->border;

	return (struct vec){rise_along(here, 1, relief->border),
			    rise_along(here, relief->heights.width, relief->border)};
}

static bool
is_land(const struct pixel *pixel)
{
	return pixel->paint > PAINT_GAP && pixel->paint < PAINT_WATER;
}

/* In metres a pixel, over the land in view. */
static double
mean_rise(const struct relief *relief)
{
	const struct scene *scene = relief->scene;
	const int stride = 1 + scene->width / 100;
	double sum = 0, count = 0;

	for (int y = 0; y < scene->height; y += stride) {
		for (int x = 0; x < scene->width; x += stride) {
			if (!is_land(scene_at(scene, x, y)))
				continue;
			sum += vec_distance(rise_at(relief, x, y), (struct vec){0, 0});
			count++;
		}
	}
	return sum / fmax(count, 1);
}

static void
light_row(void *context, size_t row, int thread)
{
	const struct relief *relief = context;

	(void)thread;
	for (int x = 0; x < relief->scene->width; x++) {
		const struct vec slope = vec_scale(rise_at(relief, x, (int)row), relief->gain);
		struct pixel *pixel = scene_at(relief->scene, x, (int)row);

		if (is_land(pixel))
			pixel->light = (int8_t)clamp(127 * M_SQRT1_2 * (slope.x + slope.y) /
							     sqrt(1 + vec_dot(slope, slope)),
						     -127, 127);
	}
}

void
scene_label_line(struct scene *scene, enum mark_kind kind, const char *text)
{
	const struct line line = ARRAY_LAST(scene->lines);
	const struct vec *at = scene->points.at + line.first;
	const size_t reach = (size_t)(3 * scene->letter);

	for (size_t i = 2 * reach; i + 2 * reach < line.count; i += 2 * reach) {
		const struct vec way = vec_sub(at[i + reach], at[i - reach]);

		scene_mark(scene, (struct mark){kind, at[i], .text = text,
						.rank = fabs(way.y) - fabs(way.x)});
	}
}

static void
add_contour(void *context, double level, const struct polygon *line)
{
	const struct relief *relief = context;
	struct scene *scene = relief->scene;

	/* A short line is noise, where it cannot be drawn finely. */
	if ((double)line->count < (scene->printed ? 10 : 1.5 * scene->contour_gap))
		return;
	scene_line(scene, (struct line){.style = LINE_CONTOUR});
	EACH (at, *line)
		scene_line_to(scene, vec_sub(*at, (struct vec){relief->border, relief->border}));
	scene_label_line(scene, MARK_HEIGHT, arena_format(&scene->arena, "%.0f", level));
}

/* No line is drawn on water, where heights mean nothing. */
static void
add_contours(struct relief *relief, double rise)
{
	struct scene *scene = relief->scene;

	for (int y = 0; y < scene->height; y++)
		for (int x = 0; x < scene->width; x++)
			if (!is_land(scene_at(scene, x, y)))
				((float *)relief->heights.at)[(ptrdiff_t)(y + relief->border) *
								      relief->heights.width +
							      x + relief->border] = NAN;
	scene->interval = round_down_neatly(fmax(1, scene->contour_gap * rise));
	contours_trace(relief->heights, scene->interval, add_contour, relief);
}

void
scene_shade(struct scene *scene)
{
	/* Close in, slopes are measured across a whole cell, or they would show its edges. */
	const int border = int_clamp((int)lround(0.6 / scene->viewport.step.x), 1, 32);
	const int width = scene->width + 2 * border, height = scene->height + 2 * border;
	float *heights = memory_new((size_t)width * (size_t)height, sizeof(*heights));
	struct relief relief = {scene, border, {heights, width, height}, 0};
	double rise;

	scene_share_rows(scene, height, sample_row, &relief);
	/* Slopes flatten as the view widens, so all is relative to the view; but a plain is plain.
	 */
	rise = fmax(mean_rise(&relief), 0.01 * scene->viewport.metres);
	/* In steps, so that a pan seldom changes either. */
	rise = exp2(round(2 * log2(rise)) / 2);
	relief.gain = 0.9 / rise;
	scene_share_rows(scene, scene->height, light_row, &relief);
	if (scene->contour_gap > 0 && !scene->brief &&
	    (scene->printed || !scene_shows_hexes(scene)))
		add_contours(&relief, rise);
	free(heights);
}
