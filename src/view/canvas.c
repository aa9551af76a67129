#include "view/canvas.h"

#include <stdlib.h>
#include <string.h>

void
canvas_reset(struct canvas *canvas, int width, int height)
{
	canvas->width = int_max(width, 1);
	canvas->height = int_max(height, 1);
	canvas->glyphs = memory_resize(canvas->glyphs,
				       (size_t)canvas->width * (size_t)canvas->height,
				       sizeof(struct glyph));
	canvas->caret.x = -1;
	canvas->cursor.map = (struct box){0};
	for (int i = 0; i < canvas->width * canvas->height; i++)
		canvas->glyphs[i] = (struct glyph){' ',
						   .style = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0}};
}

void
canvas_dress(struct canvas *canvas, const struct settings *settings, bool flipped)
{
	const bool wanted = settings->view.glyphs == GLYPHS_AUTO
				    ? canvas->has_blocks
				    : settings->view.glyphs == GLYPHS_UNICODE;

	canvas->graphics = canvas->unicode && wanted != flipped;
	canvas->brief = settings->view.detail == DETAIL_AUTO ? canvas->slow
							     : settings->view.detail == DETAIL_LOW;
	canvas->theme = settings->view.theme;
}

void
canvas_copy(struct canvas *canvas, const struct canvas *from)
{
	const size_t count = (size_t)from->width * (size_t)from->height;
	struct glyph *glyphs = memory_resize(canvas->glyphs, count, sizeof(*glyphs));

	*canvas = *from;
	canvas->glyphs = memcpy(glyphs, from->glyphs, count * sizeof(*glyphs));
}

void
canvas_release(struct canvas *canvas)
{
	free(canvas->glyphs);
	canvas->glyphs = NULL;
}

void
canvas_text(const struct canvas *canvas, struct text *out)
{
	for (int y = 0; y < canvas->height; y++) {
		const struct glyph *row = canvas->glyphs + (ptrdiff_t)y * canvas->width;
		int end = canvas->width;

		while (end > 0 && row[end - 1].character == ' ')
			end--;
		for (int x = 0; x < end; x++) {
			if (row[x].character != 0)
				text_add_character(out, row[x].character);
			for (int i = 0; i < GLYPH_MARKS && row[x].marks[i] != 0; i++)
				text_add_character(out, row[x].marks[i]);
		}
		text_add_character(out, '\n');
	}
}

struct pane
pane_whole(struct canvas *canvas)
{
	return (struct pane){canvas, 0, 0, canvas->width, canvas->height};
}

struct pane
pane_part(struct pane pane, int x, int y, int width, int height)
{
	const struct box part = box_overlap((struct box){x, y, x + width, y + height},
					    (struct box){0, 0, pane.width, pane.height});

	return (struct pane){pane.canvas, pane.x + part.x0, pane.y + part.y0,
			     int_max(0, part.x1 - part.x0), int_max(0, part.y1 - part.y0)};
}

void
pane_paint(struct pane pane, int x, int y, uint32_t character, struct style style)
{
	struct canvas *canvas = pane.canvas;
	struct glyph *glyph;

	if (x < 0 || y < 0 || x >= pane.width || y >= pane.height)
		return;
	glyph = &canvas->glyphs[(ptrdiff_t)(pane.y + y) * canvas->width + pane.x + x];
	/* Half a wide character is none. */
	if (glyph->character == 0 && character != 0)
		glyph[-1].character = ' ';
	if (pane.x + x + 1 < canvas->width && glyph[1].character == 0)
		glyph[1].character = ' ';
	*glyph = (struct glyph){character, .style = style};
}

void
pane_put(struct pane pane, int x, int y, uint32_t character, enum role role)
{
	pane_paint(pane, x, y, character, style_of(role, pane.canvas));
}

void
pane_fill(struct pane pane, uint32_t character, enum role role)
{
	for (int y = 0; y < pane.height; y++)
		for (int x = 0; x < pane.width; x++)
			pane_put(pane, x, y, character, role);
}

/* To the character that ends just before a column. */
static void
add_mark(struct pane pane, int x, int y, uint32_t mark)
{
	struct glyph *glyph;

	if (x <= 0 || y < 0 || x > pane.width || y >= pane.height || !pane.canvas->unicode)
		return;
	glyph = &pane.canvas->glyphs[(ptrdiff_t)(pane.y + y) * pane.canvas->width + pane.x + x - 1];
	glyph -= glyph->character == 0;
	glyph->marks[glyph->marks[0] != 0] = mark;
}

/* Half a wide character, at the edge of a pane, is a space. */
static int
put_character(struct pane pane, int x, int y, uint32_t character, struct style style)
{
	const int width = character_width(character);
	const bool whole = pane.canvas->unicode && x >= 0 && x + width <= pane.width;

	if (text_is_control(character))
		character = '?';
	else if (character >= 0x80 && !whole)
		character = pane.canvas->unicode ? ' ' : (uint32_t)character_in_ascii(character);
	if (width == 0 && whole)
		add_mark(pane, x, y, character);
	for (int i = 0; i < width; i++)
		pane_paint(pane, x + i, y, i == 0 || !whole ? character : 0, style);
	return x + width;
}

int
pane_write(struct pane pane, int x, int y, struct style style, const char *text)
{
	while (*text != '\0')
		x = put_character(pane, x, y, text_next(&text), style);
	return x;
}

int
pane_print(struct pane pane, int x, int y, enum role role, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	x = pane_write(pane, x, y, style_of(role, pane.canvas), text_string(&text));
	text_free(&text);
	return x;
}

int
pane_print_right(struct pane pane, int y, enum role role, const char *text)
{
	const int x = pane.width - text_width(text) - 1;

	pane_print(pane, x, y, role, " %s", text);
	return x;
}

static int
word_width(const char *text)
{
	int width = 0;

	while (*text != '\0' && *text != ' ' && *text != '\n')
		width += character_width(text_next(&text));
	return width;
}

/* In a line that is laid out in columns, the one that its last begins at; or else 0. */
static int
hanging_indent(const char *line, int width)
{
	int indent = 0;

	for (int x = 2; x <= width / 2 && line[x - 2] != '\0' && line[x - 2] != '\n'; x++)
		if (line[x - 2] == ' ' && line[x - 1] == ' ' && line[x] != ' ')
			indent = x;
	return indent;
}

int
pane_wrap(struct pane pane, int y, enum role role, const char *text)
{
	int x = 0, rows = *text != '\0', indent = hanging_indent(text, pane.width);

	while (*text != '\0') {
		const uint32_t character = text_next(&text);
		const int word = character == ' ' ? word_width(text) : 0;

		if (character == '\n') {
			indent = hanging_indent(text, pane.width);
			x = 0;
			rows += *text != '\0';
		} else if (character != ' ' ||
			   x + 1 + (word < pane.width - indent ? word : 0) <= pane.width) {
			if (x + character_width(character) > pane.width) {
				x = indent;
				rows++;
			}
			x = put_character(pane, x, y + rows - 1, character,
					  style_of(role, pane.canvas));
		} else if (*text != '\0') {
			x = indent;
			rows++;
		}
	}
	return rows;
}
