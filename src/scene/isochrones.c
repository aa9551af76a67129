/* isochrones.c - labelled lines of equal time, at an interval that suits the view. */
#include <stdlib.h>

#include "base/contour.h"
#include "scene/overlay.h"

enum { BANDS = 8 };

/* A box filter along one axis, over the values that are known. */
static void
blur_along(const float *in, float *out, int count, ptrdiff_t stride, int radius)
{
	double sum = 0;
	int known = 0;

	for (int i = -radius; i < count; i++) {
		const float gained = i + radius < count ? in[(i + radius) * stride] : NAN;
		const float lost = i > radius ? in[(i - radius - 1) * stride] : NAN;

		sum += (isfinite(gained) ? gained : 0) - (isfinite(lost) ? lost : 0);
		known += (isfinite(gained) != 0) - (isfinite(lost) != 0);
		if (i >= 0)
			out[i * stride] = known > 0 ? (float)(sum / known) : NAN;
	}
}

/* Takes the steps of the grid out of the lines, and closes small holes. */
static void
smooth(const struct scene *scene, float *seconds, int radius)
{
	float *across = memory_new((size_t)scene->width * (size_t)scene->height, sizeof(*across));

	for (ptrdiff_t y = 0; y < scene->height; y++)
		blur_along(seconds + y * scene->width, across + y * scene->width, scene->width, 1,
			   radius);
	for (int x = 0; x < scene->width; x++)
		blur_along(across + x, seconds + x, scene->height, scene->width, radius);
	free(across);
}

/* From the spread of the times in view, which a far corner does not sway as it would their range.
 */
static double
choose_interval(const float *seconds, ptrdiff_t count)
{
	static const double steps[] = {
		1,	2,	    5,		10,	     15,	  30,
		MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
		HOUR,	2 * HOUR,   3 * HOUR,	6 * HOUR,    12 * HOUR};
	double sum = 0, squares = 0, known = 0, wanted;

	for (const float *value = seconds; value < seconds + count; value++) {
		if (!isfinite(*value))
			continue;
		sum += *value;
		squares += (double)*value * *value;
		known++;
	}
	wanted = sqrt(fmax(0, squares / known - sum * sum / known / known)) * 3.5 / BANDS;
	for (size_t i = 0; i < COUNT_OF(steps); i++)
		if (!(steps[i] < wanted))
			return steps[i];
	return DAY * ceil(wanted / DAY);
}

static struct label
time_label(double seconds)
{
	return fmod(seconds, HOUR) == 0 ? label_format("%.0fh", seconds / HOUR)
					: label_duration(seconds);
}

static void
add_isochrone(void *context, double level, const struct polygon *line)
{
	struct scene *scene = context;

	if (line->count < 8)
		return;
	scene_line(scene, (struct line){.style = LINE_ISOCHRONE});
	EACH (at, *line)
		scene_line_to(scene, *at);
	scene_label_line(scene, MARK_ISOCHRONE, arena_text(&scene->arena, time_label(level).text));
}

/* Two kinds of line of equal value would be read as one. */
static void
drop_contours(struct scene *scene)
{
	EACH (line, scene->lines)
		if (line->style == LINE_CONTOUR)
			line->count = 0;
	EACH (mark, scene->marks)
		if (mark->kind == MARK_HEIGHT)
			mark->text = NULL;
}

void
scene_add_isochrones(struct scene *scene, float *seconds, double blur)
{
	const double interval = choose_interval(seconds, (ptrdiff_t)scene->width * scene->height);

	smooth(scene, seconds, (int)clamp(blur / 2 + 0.5, 1, 40));
	for (ptrdiff_t i = 0; i < (ptrdiff_t)scene->width * scene->height; i++)
		if (scene->pixels[i].paint <= PAINT_GAP ||
		    (scene->pixels[i].paint == PAINT_WALL && blur > 0.9))
			seconds[i] = NAN;
	drop_contours(scene);
	contours_trace((struct samples){seconds, scene->width, scene->height}, interval,
		       add_isochrone, scene);
	scene->key.note = label_format("every %s", time_label(interval).text);
}
