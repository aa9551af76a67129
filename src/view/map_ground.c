/* map_ground.c - a scene's pixels as characters: two to a half block, or else one. */
#include <stdlib.h>

#include "view/map.h"

enum { ONE_GREY = 24 }; /* the light between two of the palette's greys */
enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, LIGHT_SHADE = 0x2591, MIDDLE_DOT = 0xb7 };

static bool
is_tiled(const struct scene *scene)
{
	return pyramid_is_tiled(scene->pyramid);
}

/*
 * Quantises light, with hysteresis: a change of colour costs ten bytes to send, so a pixel takes
 * either of the lights that are in hand if that is nearly right.
 */
static struct pixel
banded(struct pixel pixel, int step, const int8_t held[2])
{
	const int8_t nearer = held[abs(held[1] - pixel.light) < abs(held[0] - pixel.light)];

	if (pixel.light != 0)
		pixel.light =
			abs(nearer - pixel.light) <= step
				? nearer
				: (int8_t)(step * int_clamp((int)lround((double)pixel.light / step),
							    -INT8_MAX / step, INT8_MAX / step));
	return pixel;
}

/* The one pixel that stands for two. */
static struct pixel
merged(struct pixel upper, struct pixel lower)
{
	struct pixel pixel = upper.paint >= lower.paint ? upper : lower;
	const enum paint lesser = upper.paint >= lower.paint ? lower.paint : upper.paint;

	if (pixel.paint < PAINT_WATER)
		pixel.light = (int8_t)((upper.light + lower.light) / 2);
	pixel.veil = upper.veil > lower.veil ? upper.veil : lower.veil;
	pixel.reached = upper.reached || lower.reached;
	pixel.tint = upper.tint != 0 ? upper.tint : lower.tint;
	if (pixel.paint == PAINT_WALL && lesser > PAINT_GAP && lesser < PAINT_WALL)
		pixel.paint = PAINT_RUBBLE;
	return pixel;
}

/* What is written on a pixel, and how thickly. */
static struct area_look
look_of(const struct scene *scene, struct pixel pixel, uint32_t *character)
{
	struct area_look look = paint_looks[pixel.paint];
	const uint32_t own =
		pixel.tile != 0
			? scene->pyramid->world->source->tile_kinds.at[pixel.tile - 1].character
			: 0;

	if (pixel.veil != VEIL_NONE && (pixel.paint < PAINT_WATER || pixel.veil == VEIL_FRONTIER) &&
	    (pixel.tint == 0 || pixel.veil > VEIL_UNKNOWN)) {
		look = veil_looks[pixel.veil];
	} else if (pixel.tint != 0) {
		look.character = scene->key.swatches[pixel.tint - 1].character;
		look.scatter = scene->key.thin ? SCATTER_SOLID : SCATTER_DOTTED;
	} else if (own != 0 && character_width(own) == 1 && !text_is_control(own)) {
		*character = own;
		return look;
	} else if (pixel.reached) {
		look = (struct area_look){.character = ':', .scatter = SCATTER_DOTTED};
	} else if (pixel.paint == PAINT_TILE) {
		look = paint_looks[PAINT_FLOOR];
	} else if (scene->key.count > 0 && pixel.paint < PAINT_WATER) {
		look.scatter = SCATTER_NONE;
	}
	*character = (uint32_t)look.character;
	return look;
}

/* The palette has no dark tint, so on dark ground woods are a stipple over the greys. */
static bool
is_stippled(const struct canvas *canvas, const struct scene *scene, struct pixel pixel)
{
	return pixel.paint == PAINT_WOODS && pixel.veil == VEIL_NONE && !pixel.reached &&
	       scene->key.count == 0 && canvas->depth == DEPTH_FULL && canvas->theme == THEME_DARK;
}

/* With all its colours, a canvas needs a character only to say what a colour cannot. */
static enum scatter
scatter_in_colour(const struct canvas *canvas, const struct scene *scene, struct pixel pixel,
		  enum scatter scatter)
{
	if (pixel.veil == VEIL_UNKNOWN && pixel.tint == 0 && pixel.paint < PAINT_WATER)
		return SCATTER_SPARSE;
	if (is_stippled(canvas, scene, pixel))
		return scatter;
	if (pixel.veil == VEIL_CLOSED || pixel.veil == VEIL_RISK)
		return pixel.paint < PAINT_WATER ? scatter - 1 : SCATTER_NONE;
	if (pixel.tint != 0 || pixel.veil > VEIL_UNKNOWN || !is_tiled(scene))
		return SCATTER_NONE;
	if (!canvas->graphics)
		return scatter;
	return scene->viewport.step.x > 0.6 || (pixel.paint >= PAINT_RUBBLE && pixel.tile == 0)
		       ? SCATTER_NONE
		       : SCATTER_DOTTED;
}

static int16_t
paper_of(const struct canvas *canvas, const struct scene *scene, struct pixel pixel)
{
	if (pixel.paint == PAINT_NONE)
		return COLOUR_DEFAULT;
	if (is_stippled(canvas, scene, pixel))
		pixel.paint = PAINT_GROUND;
	return palette_shade(pixel_colour(scene, pixel, canvas->theme));
}

struct glyph
ground_glyph(const struct canvas *canvas, const struct scene *scene, struct pixel pixel,
	     enum scatter falls)
{
	struct glyph glyph = {' ', .style = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0}};
	uint32_t character, colour;
	enum scatter scatter = look_of(scene, pixel, &character).scatter;

	if (character >= 0x80 && !canvas->unicode)
		character = (uint32_t)character_in_ascii(character);
	if (canvas->depth == DEPTH_FULL) {
		scatter = scatter_in_colour(canvas, scene, pixel, scatter);
		glyph.style.paper = paper_of(canvas, scene, pixel);
	}
	if (is_stippled(canvas, scene, pixel)) {
		glyph.style.ink = palette_ink(canvas, paint_looks[PAINT_WOODS].colour[THEME_DARK]);
		glyph.character = scatter >= falls ? character : ' ';
		if (canvas->graphics && !canvas->brief)
			glyph.character = LIGHT_SHADE;
		return glyph;
	}
	if (scatter < falls || pixel.paint == PAINT_NONE)
		return glyph;
	glyph.character = character == '.' && canvas->graphics ? MIDDLE_DOT : character;
	pixel.light = 0;
	colour = pixel_colour(scene, pixel, canvas->theme);
	if (canvas->depth == DEPTH_FULL)
		glyph.style.ink = palette_shade(
			colour_mix(colour, theme_over(colour) == THEME_DARK ? 0xffffff : 0,
				   pixel.tile != 0 ? 0.6 : 0.3));
	else
		glyph.style = (struct style){palette_ink(canvas, colour), COLOUR_DEFAULT,
					     scatter < SCATTER_SOLID && pixel.tint == 0 ? DIM : 0};
	return glyph;
}

/* Fixed to the map, so that a pan moves it along. Close in, a dot is a tile's middle. */
static enum scatter
scatter_at(const struct scene *scene, struct cell spot)
{
	const struct viewport *viewport = &scene->viewport;
	const int x = spot.x + int_floor(viewport->corner.x / viewport->step.x + 0.5),
		  y = spot.y + int_floor(viewport->corner.y / viewport->step.y + 0.5);
	const struct cell cell = viewport_cell_at(viewport, spot);

	if (is_tiled(scene) && viewport->step.x < 0.6 &&
	    !cell_equal(viewport_spot(viewport, cell), spot))
		return SCATTER_SOLID;
	if (is_tiled(scene) && viewport->step.x < 0.6)
		return (cell.x + 2 * cell.y) % 4 == 0 ? SCATTER_SPARSE : SCATTER_DOTTED;
	if (y % 2 == 0 && (x + 2 * y) % 8 == 0)
		return SCATTER_SPARSE;
	return (x + y) % 2 == 0 ? SCATTER_DOTTED : SCATTER_SOLID;
}

static struct glyph
halves(int16_t upper, int16_t lower)
{
	if (upper == COLOUR_DEFAULT)
		return (struct glyph){LOWER_HALF, .style = {lower, upper, 0}};
	return (struct glyph){UPPER_HALF, .style = {upper, lower, 0}};
}

static bool
is_halved(const struct sheet *sheet)
{
	const struct canvas *canvas = sheet->pane.canvas;

	return canvas->depth == DEPTH_FULL && canvas->graphics &&
	       (!canvas->brief || is_tiled(sheet->scene));
}

/* A character's two pixels, and the one that stands for both. */
struct shaded {
	struct pixel upper, lower, both;
};

/* Returns how many of the lights that it needs were not in hand. */
static int
shade_spot(const struct sheet *sheet, struct cell spot, int step, int8_t held[2],
	   struct shaded *shaded)
{
	const struct pixel upper = *scene_at(sheet->scene, spot.x, 2 * spot.y),
			   lower = *scene_at(sheet->scene, spot.x, 2 * spot.y + 1);
	int8_t lights[2];
	int changes = 0;

	*shaded = (struct shaded){banded(upper, step, held), banded(lower, step, held),
				  banded(merged(upper, lower), step, held)};
	lights[0] = is_halved(sheet) ? shaded->upper.light : shaded->both.light;
	lights[1] = is_halved(sheet) ? shaded->lower.light : shaded->both.light;
	for (int i = 0; i < 1 + (lights[0] != lights[1]); i++)
		changes += lights[i] != held[0] && lights[i] != held[1];
	memcpy(held, lights, sizeof(lights));
	return changes;
}

/* The finest step of light that keeps a frame within its budget, however rough the ground is. */
static int
light_step(const struct sheet *sheet)
{
	const double most = (sheet->pane.canvas->brief ? 0.27 : 0.6) * sheet->pane.width *
			    sheet->pane.height;
	int step = sheet->pane.canvas->brief ? 2 * ONE_GREY : ONE_GREY;

	for (; step < 4 * ONE_GREY; step += ONE_GREY / 2) {
		int changes = 0;

		for (struct cell spot = {0, 0, 0}; spot.y < sheet->pane.height; spot.y++) {
			int8_t held[2] = {0, 0};

			for (spot.x = 0; spot.x < sheet->pane.width; spot.x++)
				changes += shade_spot(sheet, spot, step, held, &(struct shaded){0});
		}
		if (changes <= most)
			break;
	}
	return step;
}

static void
draw_spot(struct sheet *sheet, struct cell spot, const struct shaded *shaded)
{
	const struct scene *scene = sheet->scene;
	const struct canvas *canvas = sheet->pane.canvas;
	struct glyph glyph = ground_glyph(canvas, scene, shaded->both, scatter_at(scene, spot));

	sheet->papers[sheet_index(sheet, spot)] = shaded->upper.paint == PAINT_NONE ||
								  shaded->lower.paint == PAINT_NONE
							  ? COLOUR_DEFAULT
							  : glyph.style.paper;
	if (is_halved(sheet) && glyph.character != LIGHT_SHADE &&
	    (shaded->upper.paint != shaded->lower.paint || glyph.character == ' ')) {
		const int16_t top = paper_of(canvas, scene, shaded->upper),
			      bottom = paper_of(canvas, scene, shaded->lower);

		glyph = top != bottom ? halves(top, bottom)
				      : (struct glyph){' ', .style = {COLOUR_DEFAULT, top, 0}};
	}
	pane_paint(sheet->pane, spot.x, spot.y, glyph.character, glyph.style);
}

void
draw_ground(struct sheet *sheet)
{
	const int step = light_step(sheet);

	for (struct cell spot = {0, 0, 0}; spot.y < sheet->pane.height; spot.y++) {
		int8_t held[2] = {0, 0};

		for (spot.x = 0; spot.x < sheet->pane.width; spot.x++) {
			struct shaded shaded;

			shade_spot(sheet, spot, step, held, &shaded);
			draw_spot(sheet, spot, &shaded);
		}
	}
}

static int16_t
paper_at(const struct sheet *sheet, struct cell spot)
{
	return sheet_holds(sheet, spot) ? sheet->papers[sheet_index(sheet, spot)] : COLOUR_DEFAULT;
}

enum theme
sheet_theme(const struct sheet *sheet, struct cell spot)
{
	const int16_t paper = paper_at(sheet, spot);

	return paper == COLOUR_DEFAULT ? sheet->pane.canvas->theme
				       : theme_over(palette_colour(paper));
}

struct style
sheet_style(const struct sheet *sheet, struct cell spot, uint32_t ink)
{
	return (struct style){palette_ink(sheet->pane.canvas, ink), paper_at(sheet, spot), 0};
}
