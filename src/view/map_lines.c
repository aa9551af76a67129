/* map_lines.c - a scene's lines as characters. The highest line in a character takes it whole. */
#include <stdlib.h>

#include "view/map.h"

enum { BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4 };

static bool
is_bold(enum line_style style)
{
	return style >= LINE_STALE;
}

/* With few colours, only its width tells the preview from a path. */
static bool
is_thick(const struct canvas *canvas, enum line_style style)
{
	return (style == LINE_PREVIEW && canvas->depth != DEPTH_FULL) || style == LINE_OTHER ||
	       style >= LINE_WALK;
}

/* NULL if it is off the sheet, or a higher line has it. */
static struct stroke *
take(struct sheet *sheet, struct cell spot, const struct line *line)
{
	struct stroke *stroke = sheet_holds(sheet, spot) ? &sheet->strokes[sheet_index(sheet, spot)]
							 : NULL;

	if (stroke == NULL || (stroke->taken && stroke->style > line->style))
		return NULL;
	if (!stroke->taken || stroke->style < line->style || stroke->number != line->number)
		*stroke = (struct stroke){true, (uint8_t)line->style, line->number, 0, 0};
	return stroke;
}

static void
put_dot(struct sheet *sheet, int x, int y, const struct line *line)
{
	struct stroke *stroke =
		x >= 0 && y >= 0
			? take(sheet, (struct cell){x / DOTS_ACROSS, y / DOTS_DOWN, 0}, line)
			: NULL;

	if (stroke != NULL)
		stroke->dots |= (uint8_t)(1U << (y % DOTS_DOWN * DOTS_ACROSS + x % DOTS_ACROSS));
}

/* along counts the dots, or the characters, since the line began. */
static bool
is_inked(const struct line *line, int along)
{
	const struct line_look *look = &line_looks[line->style];

	if (line->broken)
		return is_bold(line->style) ? along % 8 < 4 : along % 4 == 0;
	return look->period == 0 || along % look->period < look->on;
}

static void
put_brush(struct sheet *sheet, struct vec at, const struct line *line)
{
	const int x = int_floor(2 * at.x - 1e-6), y = int_floor(2 * at.y - 1e-6);
	const int beside = int_floor(2 * at.x - 0.5), below = int_floor(2 * at.y - 0.5);

	if (!is_thick(sheet->pane.canvas, line->style)) {
		put_dot(sheet, x, y, line);
		return;
	}
	for (int i = 0; i < 4; i++)
		put_dot(sheet, beside + i % 2, is_bold(line->style) ? y : below + i / 2, line);
}

/* A run of dots or characters, each touching the last, with none to spare at a corner. */
struct chain {
	struct sheet *sheet;
	const struct line *line;
	struct vec size; /* of a link, in pixels */
	ARRAY(struct vec) points;
	ARRAY(struct cell) links;
};

static bool
touch(struct cell a, struct cell b)
{
	return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

static char
stroke_between(struct cell from, struct cell to)
{
	if (from.x == to.x || from.y == to.y)
		return from.y == to.y ? '-' : '|';
	return (to.x > from.x) == (to.y > from.y) ? '\\' : '/';
}

static void
put_character(const struct chain *chain, size_t i)
{
	const struct line *line = chain->line;
	const struct cell *links = chain->links.at;
	const size_t next = i + 1 < chain->links.count ? i + 1 : i;
	const bool gap = line->broken ? i % 3 == 2 : line->style == LINE_RANGE && i % 2 == 1;
	struct stroke *stroke = gap ? NULL : take(chain->sheet, links[i], line);

	if (stroke == NULL)
		return;
	stroke->character = line_looks[line->style].character;
	if (line->number > 0 && !is_bold(line->style))
		stroke->character = (char)('0' + line->number);
	if (stroke->character == 0)
		stroke->character = stroke_between(links[next > 0 ? next - 1 : 0], links[next]);
}

static void
end_chain(struct chain *chain)
{
	for (size_t i = 0; i < chain->links.count; i++) {
		if (!chain->sheet->pane.canvas->graphics)
			put_character(chain, i);
		else if (is_inked(chain->line, (int)i))
			put_brush(chain->sheet, chain->points.at[i], chain->line);
	}
	chain->links.count = chain->points.count = 0;
}

static void
add_link(struct chain *chain, struct vec at)
{
	const struct cell link = cell_under(
		(struct vec){at.x / chain->size.x - 1e-6, at.y / chain->size.y - 1e-6}, 0);

	if (chain->links.count > 0 && cell_equal(ARRAY_LAST(chain->links), link))
		return;
	if (chain->links.count > 1 && touch(chain->links.at[chain->links.count - 2], link) &&
	    !cell_equal(chain->links.at[chain->links.count - 2], link))
		chain->points.count = --chain->links.count;
	ARRAY_PUSH(chain->links, link);
	ARRAY_PUSH(chain->points, at);
}

static void
draw_line(struct chain *chain)
{
	const struct scene *scene = chain->sheet->scene;
	const struct box near = {-4, -4, scene->width + 4, scene->height + 4};
	const struct vec *at = scene->points.at + chain->line->first;

	for (size_t i = 1; i < chain->line->count; i++) {
		struct vec a = at[i - 1], b = at[i];
		int steps;

		if (!(scene_holds(scene, a) && scene_holds(scene, b)) &&
		    !segment_clip(near, &a, &b))
			continue;
		steps = 1 +
			(int)fmax(fabs(b.x - a.x) / chain->size.x, fabs(b.y - a.y) / chain->size.y);
		if (vec_distance(a, at[i - 1]) > 0.01)
			end_chain(chain);
		for (int step = chain->links.count > 0; step <= steps; step++)
			add_link(chain, vec_between(a, b, (double)step / steps));
	}
	end_chain(chain);
}

static uint32_t
braille_of(unsigned dots)
{
	static const uint8_t bits[] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
	uint32_t character = BRAILLE;

	for (size_t i = 0; i < COUNT_OF(bits); i++)
		character |= (dots >> i & 1) * bits[i];
	return character;
}

static uint32_t
quadrants_of(unsigned dots)
{
	const unsigned rows = dots | dots >> DOTS_ACROSS;

	return U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[(rows & 3) | (rows >> 4 & 3) << 2];
}

/* A contour is part of the relief, so it keeps a short way from its ground in tone. */
static int16_t
contour_ink(struct style style)
{
	const uint32_t ground = style.paper != COLOUR_DEFAULT ? palette_colour(style.paper)
							      : 0x4e4e4e;
	const bool grey = (ground >> 16) == (ground & 0xff) &&
			  (ground >> 8 & 0xff) == (ground & 0xff);

	if (theme_over(ground) == THEME_LIGHT && grey)
		return style.ink;
	return palette_shade(grey ? colour_mix(ground, 0xffffff, 0.22)
				  : colour_mix(ground, 0, 0.3));
}

struct glyph
stroke_glyph(const struct sheet *sheet, struct cell spot, struct stroke stroke)
{
	const struct canvas *canvas = sheet->pane.canvas;
	const enum line_style style = stroke.style;
	struct glyph glyph = {
		(uint32_t)stroke.character,
		.style = sheet_style(sheet, spot,
				     line_colour(style, stroke.number, sheet_theme(sheet, spot)))};

	if (canvas->graphics)
		glyph.character = is_bold(style) ? quadrants_of(stroke.dots)
						 : braille_of(stroke.dots);
	if (is_bold(style) && canvas->graphics)
		glyph.style.ink = palette_ink(canvas, plate_colour(style, stroke.number));
	else if (is_bold(style))
		glyph.style = style_plated(canvas, 0xffffff, plate_colour(style, stroke.number));
	else if (style >= LINE_PREVIEW && (!canvas->graphics || canvas->depth != DEPTH_FULL))
		glyph.style.emphasis = BOLD;
	else if (style <= LINE_HEX && canvas->depth != DEPTH_FULL)
		glyph.style = (struct style){COLOUR_DEFAULT, COLOUR_DEFAULT, DIM};
	else if (style == LINE_CONTOUR)
		glyph.style.ink = contour_ink(glyph.style);
	return glyph;
}

uint8_t
stroke_sample(const struct canvas *canvas, enum line_style style)
{
	if (is_thick(canvas, style))
		return is_bold(style) ? 0x0f : 0x3c;
	return line_looks[style].period == 0 || 2 * line_looks[style].on > line_looks[style].period
		       ? 0x0c
		       : 0x04;
}

void
draw_lines(struct sheet *sheet)
{
	struct chain chain = {sheet, .size = EITHER(sheet->pane.canvas, ((struct vec){0.5, 0.5}),
						    ((struct vec){1, CELL_ASPECT}))};

	EACH (line, sheet->scene->lines) {
		chain.line = line;
		draw_line(&chain);
	}
	free(chain.links.at);
	free(chain.points.at);
	for (struct cell spot = {0, 0, 0}; spot.y < sheet->pane.height; spot.y++) {
		for (spot.x = 0; spot.x < sheet->pane.width; spot.x++) {
			const struct stroke stroke = sheet->strokes[sheet_index(sheet, spot)];
			struct glyph glyph;

			if (!stroke.taken)
				continue;
			glyph = stroke_glyph(sheet, spot, stroke);
			pane_paint(sheet->pane, spot.x, spot.y, glyph.character, glyph.style);
		}
	}
}
