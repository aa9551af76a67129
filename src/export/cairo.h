/* cairo.h - Cairo, loaded when first needed. */
#ifndef EXPORT_CAIRO_H
#define EXPORT_CAIRO_H

#include <cairo-pdf.h>
#include <cairo.h>

#include "base/error.h"

/* clang-format off */
#define CAIRO_FUNCTIONS(X) \
	X(arc) X(clip) X(close_path) X(create) X(destroy) X(fill) X(fill_preserve) \
	X(get_source) X(image_surface_create_for_data) X(line_to) X(move_to) X(new_path) \
	X(paint) X(pattern_set_extend) X(pattern_set_filter) X(rectangle) X(restore) X(rotate) \
	X(save) X(scale) X(select_font_face) X(set_antialias) X(set_dash) X(set_font_size) \
	X(set_line_cap) X(set_line_join) X(set_line_width) X(set_source_rgba) \
	X(set_source_surface) X(show_text) X(status) X(status_to_string) X(stroke) \
	X(stroke_preserve) X(pdf_surface_create_for_stream) X(show_page) X(surface_finish) \
	X(surface_destroy) X(surface_flush) X(text_extents) X(text_path) X(translate)
/* clang-format on */

struct cairo {
#define DECLARE(name) __typeof__(cairo_##name) *(name);
	CAIRO_FUNCTIONS(DECLARE)
#undef DECLARE
};

/* Valid once cairo_load() has succeeded. */
extern const struct cairo *const cairo;

int cairo_load(struct error *err);

#endif
