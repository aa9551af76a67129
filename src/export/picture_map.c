/* picture_map.c - a scene, drawn with Cairo. */
#include <stdlib.h>

#include "export/picture.h"

enum { PLATE_RADIUS = 9 };

void
pen_colour(cairo_t *pen, uint32_t colour, double opacity)
{
	cairo->set_source_rgba(pen, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
			       (colour & 0xff) / 255.0, opacity);
}

double
type_width(cairo_t *pen, struct type type, const char *text)
{
	cairo_text_extents_t extents;

	cairo->select_font_face(pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
				type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
	cairo->set_font_size(pen, type.size);
	cairo->text_extents(pen, text, &extents);
	return extents.x_advance;
}

double
type_show(cairo_t *pen, struct type type, struct vec at, const char *text)
{
	const double width = type_width(pen, type, text);
	const struct vec start = {round(at.x - type.align * width), round(at.y + 0.36 * type.size)};

	cairo->new_path(pen);
	if (type.halo) {
		cairo->move_to(pen, start.x, start.y);
		cairo->text_path(pen, text);
		pen_colour(pen, PAPER, 0.85);
		cairo->set_line_width(pen, 3);
		cairo->stroke(pen);
	}
	cairo->move_to(pen, start.x, start.y);
	pen_colour(pen, type.ink, 1);
	cairo->show_text(pen, text);
	cairo->new_path(pen);
	return start.x + width;
}

struct colouring {
	const struct scene *scene;
	uint32_t *colours;
};

static void
paint_row(void *context, size_t row, int thread)
{
	const struct colouring *job = context;
	const struct scene *scene = job->scene;

	(void)thread;
	for (int x = 0; x < scene->width; x++)
		job->colours[row * (size_t)scene->width + (size_t)x] =
			pixel_colour(scene, *scene_at(scene, x, (int)row), THEME_LIGHT);
}

void
picture_draw_ground(const struct picture *picture)
{
	const struct scene *scene = &picture->scene;
	struct colouring job = {
		scene, memory_new((size_t)scene->width * (size_t)scene->height, sizeof(uint32_t))};
	cairo_t *pen = picture->pen;
	cairo_surface_t *ground;

	scene_share_rows(scene, scene->height, paint_row, &job);
	ground = cairo->image_surface_create_for_data((uint8_t *)job.colours, CAIRO_FORMAT_RGB24,
						      scene->width, scene->height,
						      scene->width * (int)sizeof(uint32_t));
	cairo->save(pen);
	cairo->scale(pen, SCENE_PIXEL, SCENE_PIXEL);
	cairo->set_source_surface(pen, ground, 0, 0);
	cairo->pattern_set_extend(cairo->get_source(pen), CAIRO_EXTEND_PAD);
	cairo->pattern_set_filter(cairo->get_source(pen), !pyramid_is_tiled(scene->pyramid)
								  ? CAIRO_FILTER_BILINEAR
								  : CAIRO_FILTER_NEAREST);
	cairo->paint(pen);
	cairo->restore(pen);
	cairo->surface_destroy(ground);
	free(job.colours);
}

void
picture_stroke(cairo_t *pen, struct line look)
{
	const struct line_look *style = &line_looks[look.style];
	const double unit = 2 * style->width;
	const double dashes[] = {unit * (look.broken ? 1 : style->on),
				 unit * (look.broken ? 1 : style->period - style->on)};

	cairo->save(pen);
	if (look.broken || style->period > 0) {
		cairo->set_dash(pen, dashes, COUNT_OF(dashes), 0);
		cairo->set_line_cap(pen, CAIRO_LINE_CAP_BUTT);
	}
	/* A casing parts a route from all that is under it. */
	if (look.style >= LINE_RECORDED) {
		pen_colour(pen, PAPER, 0.9);
		cairo->set_line_width(pen, style->width + 3);
		cairo->stroke_preserve(pen);
	}
	/* A hairline needs a deeper ink than a terminal's dots do. */
	pen_colour(pen,
		   colour_mix(line_colour(look.style, look.number, THEME_LIGHT), 0x5f2f00,
			      look.style == LINE_CONTOUR ? 0.5 : 0),
		   1);
	cairo->set_line_width(pen, style->width);
	cairo->stroke(pen);
	cairo->restore(pen);
}

/* Cairo's coordinates overflow far beyond the page, so each segment is clipped first. */
static void
trace(const struct picture *picture, const struct line *line)
{
	const struct scene *scene = &picture->scene;
	const struct box near = box_grow((struct box){0, 0, scene->width, scene->height}, 8);
	const struct vec *at = scene->points.at + line->first;
	struct vec last = {NAN, NAN};

	for (size_t i = 1; i < line->count; i++) {
		struct vec a = at[i - 1], b = at[i];

		if (!segment_clip(near, &a, &b))
			continue;
		if (!(vec_distance(a, last) < 1e-6))
			cairo->move_to(picture->pen, SCENE_PIXEL * a.x, SCENE_PIXEL * a.y);
		cairo->line_to(picture->pen, SCENE_PIXEL * b.x, SCENE_PIXEL * b.y);
		last = b;
	}
}

void
picture_draw_lines(const struct picture *picture)
{
	const struct scene *scene = &picture->scene;

	for (enum line_style style = 0; style < LINE_STYLES; style++) {
		EACH (line, scene->lines) {
			if (line->style != style)
				continue;
			trace(picture, line);
			picture_stroke(picture->pen, *line);
		}
	}
}

static void
draw_arrowhead(cairo_t *pen, const struct mark *mark, struct vec at)
{
	const bool wind = mark->kind != MARK_ARROW;

	cairo->save(pen);
	cairo->translate(pen, at.x, at.y);
	cairo->rotate(pen, atan2(mark->heading.y, mark->heading.x));
	cairo->move_to(pen, 8, 0);
	cairo->line_to(pen, -6, wind ? 4 : 7);
	cairo->line_to(pen, -3, 0);
	cairo->line_to(pen, -6, wind ? -4 : -7);
	cairo->close_path(pen);
	pen_colour(pen,
		   wind ? mark_looks[MARK_WIND].ink[THEME_LIGHT]
			: line_colour(mark->style, mark->number, THEME_LIGHT),
		   1);
	cairo->fill_preserve(pen);
	pen_colour(pen, PAPER, 1);
	cairo->set_line_width(pen, 1);
	cairo->stroke(pen);
	cairo->restore(pen);
}

void
picture_symbol(cairo_t *pen, const struct mark *mark, struct vec at)
{
	const struct mark_look *look = &mark_looks[mark->kind];
	struct text symbol = {0};

	if (mark->kind == MARK_ARROW || mark->kind == MARK_WIND || mark->kind == MARK_FLOW) {
		draw_arrowhead(pen, mark, at);
		return;
	}
	if (look->plate != 0) {
		cairo->arc(pen, at.x, at.y, PLATE_RADIUS, 0, 2 * M_PI);
		pen_colour(pen,
			   mark->kind == MARK_NUMBER
				   ? line_colour(mark->style, mark->number, THEME_LIGHT)
				   : look->plate,
			   1);
		cairo->fill_preserve(pen);
		pen_colour(pen, INK, 1);
		cairo->set_line_width(pen, 1.5);
		cairo->stroke(pen);
	}
	text_add_character(&symbol, mark->symbol != 0 ? mark->symbol : look->symbol);
	type_show(pen, (struct type){12, true, look->ink[THEME_LIGHT], 0.5, look->plate == 0}, at,
		  symbol.at);
	text_free(&symbol);
}

static struct type
type_of(const struct mark *mark)
{
	const struct mark_look *look = &mark_looks[mark->kind];
	struct type type = {mark->kind >= MARK_PLACE ? 10 : 12, look->bold, look->ink[THEME_LIGHT],
			    0.5, true};

	if (look->plate != 0)
		type.ink = mark->kind < MARK_WARNING ? INK : colour_mix(look->plate, 0xaf0000, 0.4);
	type.bold |= mark->kind == MARK_WARNING;
	return type;
}

int
picture_measure(void *pen, const struct mark *mark)
{
	/* A plate is wider than a column. */
	return (int)ceil(type_width(pen, type_of(mark), mark->text) / LETTER) +
	       (mark->kind < MARK_WARNING ? 3 : 0);
}

void
picture_draw_marks(const struct picture *picture)
{
	const struct scene *scene = &picture->scene;

	for (size_t i = scene->marks.count; i-- > 0;) {
		const struct mark *mark = &scene->marks.at[i];
		const struct box box = mark->label;

		if (!box_is_empty(box))
			type_show(picture->pen, type_of(mark),
				  (struct vec){LETTER * (box.x0 + box.x1) / 2.0,
					       LETTER * CELL_ASPECT * (box.y0 + 0.5)},
				  mark->text);
		if (mark->shown)
			picture_symbol(picture->pen, mark, vec_scale(mark->at, SCENE_PIXEL));
	}
}
