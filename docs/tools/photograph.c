#include "photograph.h"

#include <stdlib.h>

#include "export/picture.h"
#include "rasters/image.h"

enum { ACROSS = 10, DOWN = 20, BRAILLE = 0x2800, EIGHTHS = 0x2580 };

/* Blocks and Braille are drawn, as many terminals draw them, so that they meet exactly. */
static bool
draw_shape(cairo_t *pen, uint32_t character)
{
	static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
	static const int dots[] = {0, 2, 4, 1, 3, 5, 6, 7};

	if (character > EIGHTHS && character <= EIGHTHS + 8) {
		cairo->rectangle(pen, 0, DOWN, ACROSS, -round((character - EIGHTHS) * DOWN / 8.0));
		return true;
	}
	if (character >> 8 == BRAILLE >> 8) {
		for (int bit = 0; bit < 8; bit++)
			if ((character >> bit & 1) != 0)
				cairo->rectangle(pen, 1 + 5 * (dots[bit] & 1),
						 1 + 5 * (dots[bit] >> 1), 3, 3);
		return true;
	}
	for (unsigned filled = 0; filled < 16; filled++) {
		for (int i = 0; quadrants[filled] == character && i < 4; i++)
			if ((filled >> i & 1) != 0)
				cairo->rectangle(pen, (i & 1) * ACROSS / 2.0, (i >> 1) * DOWN / 2.0,
						 ACROSS / 2.0, DOWN / 2.0);
		if (quadrants[filled] == character)
			return true;
	}
	return character == 0;
}

static void
draw_glyph(cairo_t *pen, const struct glyph *glyph)
{
	struct text text = {0};

	cairo->rectangle(pen, 0, 0, ACROSS, DOWN);
	pen_colour(pen, palette_colour(glyph->style.paper), 1);
	cairo->fill(pen);
	pen_colour(pen, palette_colour(glyph->style.ink), 1);
	if (draw_shape(pen, glyph->character)) {
		cairo->fill(pen);
		return;
	}
	cairo->select_font_face(pen, "DejaVu Sans Mono", CAIRO_FONT_SLANT_NORMAL,
				(glyph->style.emphasis & BOLD) != 0 ? CAIRO_FONT_WEIGHT_BOLD
								    : CAIRO_FONT_WEIGHT_NORMAL);
	cairo->set_font_size(pen, 16);
	cairo->move_to(pen, 0, 15);
	text_add_character(&text, glyph->character);
	cairo->show_text(pen, text.at);
	text_free(&text);
}

int
photograph(const struct canvas *canvas, const char *path, struct error *err)
{
	const int width = ACROSS * canvas->width, height = DOWN * canvas->height;
	cairo_surface_t *surface;
	uint32_t *pixels;
	cairo_t *pen;
	int rc;

	if (cairo_load(err) < 0)
		return -1;
	pixels = memory_new((size_t)width * (size_t)height, sizeof(*pixels));
	surface = cairo->image_surface_create_for_data((uint8_t *)pixels, CAIRO_FORMAT_RGB24, width,
						       height, width * (int)sizeof(*pixels));
	pen = cairo->create(surface);
	for (int y = 0; y < canvas->height; y++) {
		for (int x = 0; x < canvas->width; x++) {
			cairo->save(pen);
			cairo->translate(pen, ACROSS * x, DOWN * y);
			draw_glyph(pen, &canvas->glyphs[y * canvas->width + x]);
			cairo->restore(pen);
		}
	}
	cairo->destroy(pen);
	cairo->surface_destroy(surface);
	rc = image_write_png(path, pixels, width, height, (word_list){0}, err);
	free(pixels);
	return rc;
}
