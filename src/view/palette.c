/* palette.c - a terminal's colours, and the look of each kind of text. */
#include <stdlib.h>

#include "scene/looks.h"
#include "view/canvas.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, ANY = COLOUR_DEFAULT };
/* After the first sixteen come a cube of six steps a side, and then 24 greys. */
enum { CUBE = 16, GREYS = 232, CUBE_STEP = 40, LEAST_CHROMA = 20 };

/* clang-format off */
static const struct {
	uint8_t mono;
	struct style eight, full[2]; /* by theme */
} styles[ROLE_COUNT] = {
	[ROLE_PLAIN]    = {0,       {ANY, ANY, 0},       {{ANY, ANY, 0},       {ANY, ANY, 0}}},
	[ROLE_FAINT]    = {DIM,     {ANY, ANY, DIM},     {{245, ANY, 0},       {243, ANY, 0}}},
	[ROLE_HEADING]  = {BOLD,    {ANY, ANY, BOLD},    {{ANY, ANY, BOLD},    {ANY, ANY, BOLD}}},
	[ROLE_BAR]      = {REVERSE, {ANY, ANY, REVERSE}, {{253, 237, 0},       {235, 252, 0}}},
	[ROLE_BADGE]    = {BOLD,    {BLACK, CYAN, 0},    {{16, 110, BOLD},     {231, 25, BOLD}}},
	[ROLE_SELECTED] = {REVERSE, {ANY, ANY, REVERSE}, {{231, 24, 0},        {16, 153, 0}}},
	[ROLE_KEY]      = {BOLD,    {CYAN, ANY, BOLD},   {{110, ANY, BOLD},    {32, ANY, BOLD}}},
	[ROLE_ERROR]    = {BOLD,    {RED, ANY, BOLD},    {{203, ANY, BOLD},    {196, ANY, BOLD}}},
	[ROLE_CARE]     = {BOLD,    {YELLOW, ANY, 0},    {{214, ANY, 0},       {166, ANY, 0}}},
	[ROLE_PLAN]     = {BOLD,    {RED, ANY, BOLD},    {{203, ANY, BOLD},    {196, ANY, BOLD}}},
	[ROLE_PREVIEW]  = {BOLD,    {YELLOW, ANY, BOLD}, {{226, ANY, BOLD},    {27, ANY, BOLD}}},
};
/* clang-format on */

struct style
style_of(enum role role, const struct canvas *canvas)
{
	if (canvas->depth == DEPTH_MONO)
		return (struct style){ANY, ANY, styles[role].mono};
	return canvas->depth == DEPTH_EIGHT ? styles[role].eight : styles[role].full[canvas->theme];
}

struct channels {
	int of[3]; /* red, green and blue */
	int least, most;
};

static struct channels
channels_of(uint32_t colour)
{
	const int red = (int)(colour >> 16 & 0xff), green = (int)(colour >> 8 & 0xff),
		  blue = (int)(colour & 0xff);

	return (struct channels){{red, green, blue},
				 int_min(red, int_min(green, blue)),
				 int_max(red, int_max(green, blue))};
}

static uint32_t
step_value(int step)
{
	return step > 0 ? (uint32_t)(55 + CUBE_STEP * step) : 0;
}

uint32_t
palette_colour(int index)
{
	if (index >= GREYS)
		return 0x010101U * (uint32_t)(8 + 10 * (index - GREYS));
	index -= CUBE;
	return step_value(index / 36) << 16 | step_value(index / 6 % 6) << 8 |
	       step_value(index % 6);
}

static int16_t
grey_of(uint32_t colour)
{
	const double luminance = colour_luminance(colour);

	if (luminance < 4 || luminance > 246)
		return luminance < 4 ? CUBE : GREYS - 1;
	return (int16_t)(GREYS + int_clamp((int)lround((luminance - 8) / 10), 0, 23));
}

static int16_t
nearest_in_cube(struct channels channels)
{
	int index = 0;

	for (int i = 0; i < 3; i++)
		index = 6 * index +
			(channels.of[i] < 48 ? 0 : int_max(1, (channels.of[i] - 35) / CUBE_STEP));
	return (int16_t)(CUBE + index);
}

/* The darkest in the cube with a colour's hue, and so many steps between its channels. */
static int
darkest_of(struct channels channels, int span)
{
	const int chroma = channels.most - channels.least;
	int index = 0;

	for (int i = 0; i < 3; i++)
		index = 6 * index +
			(2 * (channels.of[i] - channels.least) * span + chroma) / (2 * chroma);
	return CUBE + index;
}

int16_t
palette_shade(uint32_t colour)
{
	enum { LIGHTER = 36 + 6 + 1, PALER = 10, GREYER = 44 };
	const struct channels channels = channels_of(colour);
	const int chroma = channels.most - channels.least;
	const int span = int_clamp((chroma + CUBE_STEP / 2) / CUBE_STEP, 1, 5);
	const double luminance = colour_luminance(colour);
	int best = grey_of(colour);
	double least = GREYER;

	if (chroma < LEAST_CHROMA)
		return (int16_t)best;
	if (palette_colour(nearest_in_cube(channels)) == colour)
		return nearest_in_cube(channels);
	/* The cube's first step is a long one, which would make a mild colour garish in shadow. */
	for (int lost = 0; lost < span; lost++) {
		for (int step = channels.least > 0 && span < 5; step + span - lost <= 5; step++) {
			const int index = darkest_of(channels, span - lost) + step * LIGHTER;
			const double error =
				fabs(colour_luminance(palette_colour(index)) - luminance) +
				lost * PALER;

			if (error < least) {
				least = error;
				best = index;
			}
		}
	}
	return (int16_t)best;
}

int16_t
palette_ink(const struct canvas *canvas, uint32_t colour)
{
	const struct channels channels = channels_of(colour);
	const bool grey = channels.most - channels.least < LEAST_CHROMA;
	int index = 0;

	if (canvas->depth == DEPTH_FULL)
		return grey ? grey_of(colour) : nearest_in_cube(channels);
	if (canvas->depth == DEPTH_MONO || grey)
		return ANY;
	for (int i = 0; i < 3; i++)
		index |= (5 * (channels.of[i] - channels.least) >
			  2 * (channels.most - channels.least))
			 << i;
	return (int16_t)index;
}

struct style
style_inked(const struct canvas *canvas, uint32_t ink)
{
	return (struct style){palette_ink(canvas, ink), ANY, 0};
}

struct style
style_plated(const struct canvas *canvas, uint32_t ink, uint32_t plate)
{
	const int16_t paper = palette_ink(canvas, plate);
	const bool pale = colour_luminance(ink) > 128;

	if (paper == ANY)
		return (struct style){ANY, ANY, BOLD | REVERSE};
	if (canvas->depth == DEPTH_FULL)
		return (struct style){palette_ink(canvas, ink), paper, BOLD};
	/* Bold black is grey. */
	return pale ? (struct style){WHITE, paper, BOLD} : (struct style){BLACK, paper, 0};
}

void
palette_finish(struct canvas *canvas)
{
	static const struct style plain[] = {
		[THEME_DARK] = {252, CUBE, 0}, [THEME_LIGHT] = {235, GREYS - 1, 0}};

	for (int i = 0; canvas->depth == DEPTH_FULL && i < canvas->width * canvas->height; i++) {
		struct style *style = &canvas->glyphs[i].style;

		if (style->ink == ANY)
			style->ink = plain[canvas->theme].ink;
		if (style->paper == ANY)
			style->paper = plain[canvas->theme].paper;
	}
}
