/* map.c - a scene's marks and labels as characters, with the cursor and the scale. */
#include "view/map.h"

#include <stdlib.h>

enum { LONGEST_LABEL = 34 };

void
map_prepare(struct scene *scene, const struct canvas *canvas)
{
	scene->letter = scene->arrow_gap = 1;
	/* Without shading, contours are all that shows the relief. */
	scene->contour_gap = EITHER(canvas, canvas->depth == DEPTH_FULL ? 13 : 9, 18);
	scene->least_hex = EITHER(canvas, 4, 9);
	scene->brief = canvas->brief && canvas->depth == DEPTH_FULL;
	scene->plain_names = !canvas->graphics;
}

/* Eighths of a turn clockwise from north. */
static int
octant(struct vec heading)
{
	return (int)lround(atan2(heading.x, -heading.y) / M_PI_4 + 8) % 8;
}

static uint32_t
arrowhead(const struct sheet *sheet, struct vec heading, bool eight)
{
	if (eight && sheet->pane.canvas->unicode)
		return U"↑↗→↘↓↙←↖"[octant(heading)];
	if (fabs(heading.x) >= fabs(heading.y) * 0.99)
		return heading.x > 0 ? '>' : '<';
	return heading.y > 0 ? 'v' : '^';
}

struct glyph
mark_glyph(const struct sheet *sheet, struct cell spot, const struct mark *mark)
{
	const struct canvas *canvas = sheet->pane.canvas;
	const struct mark_look *look = &mark_looks[mark->kind];
	const uint32_t ink = look->ink[sheet_theme(sheet, spot)];
	struct glyph glyph = {EITHER(canvas, look->symbol, (uint32_t)look->ascii),
			      .style = sheet_style(sheet, spot, ink)};

	if (mark->symbol != 0)
		glyph.character = mark->symbol;
	if (mark->kind == MARK_ARROW || mark->kind == MARK_FLOW ||
	    (mark->kind == MARK_WIND && canvas->graphics))
		glyph.character = arrowhead(sheet, mark->heading,
					    (mark->kind != MARK_ARROW && canvas->graphics) ||
						    sheet->scene->settings->view.arrows ==
							    ARROWS_UNICODE);
	if (mark->kind == MARK_ARROW || mark->kind == MARK_NUMBER)
		glyph.style = style_plated(canvas, ink, plate_colour(mark->style, mark->number));
	else if (look->plate != 0)
		glyph.style = style_plated(canvas, ink, look->plate);
	else
		glyph.style.emphasis = look->bold ? BOLD : 0;
	return glyph;
}

static int
measure(void *context, const struct mark *mark)
{
	(void)context;
	return int_min(text_width(mark->text), LONGEST_LABEL);
}

/* The character of its own line that is nearest to an arrowhead. Its x is -1 if there is none. */
static struct cell
spot_on_line(const struct sheet *sheet, const struct mark *mark)
{
	const struct cell own = scene_spot(sheet->scene, mark->at);
	struct cell best = {-1, 0, 0};
	double least = INFINITY;

	for (int i = 0; i < 9; i++) {
		const struct cell spot = {own.x + i % 3 - 1, own.y + i / 3 - 1, 0};
		const struct stroke *stroke = sheet_holds(sheet, spot)
						      ? &sheet->strokes[sheet_index(sheet, spot)]
						      : NULL;
		const double away =
			cell_equal(spot, own)
				? 0
				: vec_distance(
					  (struct vec){spot.x + 0.5, CELL_ASPECT * (spot.y + 0.5)},
					  mark->at);

		if (stroke != NULL && stroke->taken && stroke->style == mark->style &&
		    stroke->number == mark->number && away < least) {
			least = away;
			best = spot;
		}
	}
	return best;
}

static void
draw_symbol(const struct sheet *sheet, const struct mark *mark)
{
	static const char *const compass[] = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
	const struct cell spot = mark->kind == MARK_ARROW ? spot_on_line(sheet, mark)
							  : scene_spot(sheet->scene, mark->at);
	const struct glyph glyph = mark_glyph(sheet, spot, mark);

	if (mark->kind == MARK_WIND && !sheet->pane.canvas->graphics)
		pane_write(sheet->pane, spot.x, spot.y, glyph.style,
			   compass[octant(mark->heading)]);
	else
		pane_paint(sheet->pane, spot.x, spot.y, glyph.character, glyph.style);
}

/* On the ground's own colours, in an ink that shows on most of them. */
static void
write_on_ground(const struct sheet *sheet, struct box box, const uint32_t *inks, uint8_t emphasis,
		const char *text)
{
	const struct pane pane = pane_part(sheet->pane, box.x0, box.y0, box.x1 - box.x0, 1);
	struct glyph *glyphs = pane.canvas->glyphs + (ptrdiff_t)pane.y * pane.canvas->width +
			       pane.x;
	int light = 0;

	for (int x = box.x0; x < box.x1; x++)
		light += sheet_theme(sheet, (struct cell){x, box.y0, 0}) == THEME_LIGHT;
	pane_write(pane, 0, 0, (struct style){0}, text);
	for (int x = 0; x < pane.width && pane.height > 0; x++) {
		const enum theme theme = 2 * light > pane.width ? THEME_LIGHT : THEME_DARK;
		const struct cell spot = {box.x0 + x, box.y0, 0};

		glyphs[x].style = sheet_style(sheet, spot, inks[theme]);
		glyphs[x].style.emphasis = emphasis;
		if (sheet_theme(sheet, spot) != theme && glyphs[x].style.paper != COLOUR_DEFAULT)
			glyphs[x].style.paper = palette_shade(
				colour_mix(palette_colour(glyphs[x].style.paper),
					   theme == THEME_LIGHT ? 0xffffff : 0, 0.35));
		else if (sheet_theme(sheet, spot) != theme)
			glyphs[x].style.ink = palette_ink(pane.canvas, inks[pane.canvas->theme]);
	}
}

static void
draw_label(const struct sheet *sheet, const struct mark *mark)
{
	const struct mark_look *look = &mark_looks[mark->kind];
	const struct box box = mark->label;

	/* With few colours, an hour's plate would pass for part of the route. */
	if (mark->kind == MARK_HOUR && sheet->pane.canvas->depth != DEPTH_FULL)
		pane_print(sheet->pane, box.x0, box.y0, ROLE_PLAN, "%s", mark->text);
	else if (look->plate != 0 && mark->kind != MARK_LINK)
		pane_write(pane_part(sheet->pane, box.x0, box.y0, box.x1 - box.x0, 1), 0, 0,
			   mark_glyph(sheet, (struct cell){box.x0, box.y0, 0}, mark).style,
			   mark->text);
	else
		write_on_ground(sheet, box,
				mark->kind == MARK_LINK ? line_looks[LINE_OTHER].colour : look->ink,
				look->bold ? BOLD : 0, mark->text);
}

/* A name gives way, whole, to the preview and to the cursor. */
static bool
gives_way(const struct sheet *sheet, const struct mark *mark, const struct cell *cursor)
{
	const struct box box = mark->label;

	for (struct cell spot = {box.x0, box.y0, 0};
	     mark->kind >= MARK_OWN_PLACE && spot.x < box.x1; spot.x++) {
		const struct stroke *stroke = &sheet->strokes[sheet_index(sheet, spot)];

		if ((stroke->taken && stroke->style == LINE_PREVIEW) ||
		    (cursor != NULL && cursor->y == spot.y && abs(cursor->x - spot.x) <= 1))
			return true;
	}
	return false;
}

struct scale_bar {
	struct box box;
	struct text text;
};

static struct scale_bar
scale_bar_of(struct pane pane, const struct scene *scene)
{
	const double metres = round_down_neatly(scene->viewport.metres * 14);
	const bool tiles = scene->viewport.tiled && scene->viewport.step.x < 0.6;
	struct scale_bar bar = {{0}, {0}};

	if (pane.width < 30 || pane.height < 6 || tiles)
		return bar;
	text_add(&bar.text, "%s", EITHER(pane.canvas, "├", "["));
	for (long i = lround(metres / scene->viewport.metres); --i > 0;)
		text_add(&bar.text, "%s", EITHER(pane.canvas, "─", "_"));
	text_add(&bar.text, "%s %s", EITHER(pane.canvas, "┤", "]"),
		 scene->pyramid->world->source->in_tiles ? label_format("%g tiles", metres).text
							 : label_round_length(metres).text);
	bar.box = (struct box){1, pane.height - 1, 1 + text_width(bar.text.at), pane.height};
	return bar;
}

static bool
hides_route(const struct sheet *sheet, struct box box)
{
	for (struct cell spot = {box.x0, box.y0, 0}; spot.x < box.x1; spot.x++)
		if (sheet->strokes[sheet_index(sheet, spot)].taken &&
		    sheet->strokes[sheet_index(sheet, spot)].style >= LINE_OTHER)
			return true;
	return false;
}

/* Where the ground is written in characters too, a space keeps them from running into a label. */
static void
pad_label(const struct sheet *sheet, struct box box)
{
	for (struct cell spot = {box.x0 - 1, box.y0, 0}; spot.x <= box.x1;
	     spot.x += box.x1 - box.x0 + 1)
		if (sheet_holds(sheet, spot) &&
		    sheet->strokes[sheet_index(sheet, spot)].style < LINE_RECORDED)
			pane_paint(sheet->pane, spot.x, spot.y, ' ', sheet_style(sheet, spot, 0));
}

static void
draw_marks(const struct sheet *sheet, const struct cell *cursor)
{
	const struct scene *scene = sheet->scene;

	EACH (mark, scene->marks)
		if (!(sheet->pane.canvas->graphics && sheet->pane.canvas->depth == DEPTH_FULL) &&
		    !box_is_empty(mark->label) && !gives_way(sheet, mark, cursor))
			pad_label(sheet, mark->label);
	for (size_t i = scene->marks.count; i-- > 0;) {
		const struct mark *mark = &scene->marks.at[i];

		if (!box_is_empty(mark->label) && !gives_way(sheet, mark, cursor))
			draw_label(sheet, mark);
		if (mark->shown && mark->kind >= MARK_BLOCKED)
			draw_symbol(sheet, mark);
	}
	if (cursor != NULL)
		map_cursor_draw(sheet->pane, *cursor);
	for (size_t i = scene->marks.count; i-- > 0;)
		if (scene->marks.at[i].kind < MARK_BLOCKED)
			draw_symbol(sheet, &scene->marks.at[i]);
}

void
map_draw(struct pane pane, int spare, struct scene *scene, const struct cell *cursor)
{
	const size_t count = (size_t)pane.width * (size_t)pane.height;
	struct sheet sheet = {pane, scene, memory_new(count, sizeof(*sheet.papers)),
			      memory_new(count, sizeof(*sheet.strokes))};
	struct scale_bar bar = scale_bar_of(pane_part(pane, 0, 0, pane.width, pane.height - spare),
					    scene);

	scene_place_labels(scene, bar.box, measure, NULL);
	draw_ground(&sheet);
	draw_lines(&sheet);
	if (bar.text.count > 0 && !hides_route(&sheet, bar.box))
		write_on_ground(&sheet, bar.box, mark_looks[MARK_TOWN].ink, 0, bar.text.at);
	draw_marks(&sheet, cursor);
	text_free(&bar.text);
	free(sheet.papers);
	free(sheet.strokes);
}
