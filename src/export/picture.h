/* picture.h - what the parts of a briefing map share. Lengths are in the picture's pixels. */
#ifndef EXPORT_PICTURE_H
#define EXPORT_PICTURE_H

#include "export/cairo.h"
#include "export/export.h"
#include "scene/looks.h"

enum {
	SCENE_PIXEL = 2, /* the side of one */
	LETTER = 7, /* the width of a column of text */
	PAGE_MARGIN = 28,
	PAGE_ROW = 22, /* of the text below the map */
	INK = 0x1c1c1c,
	FAINT_INK = 0x626262,
	PAPER = 0xffffff,
};

struct picture {
	const struct export *export;
	int width, tallest; /* of the page; of the map on it */
	struct pyramid own;
	struct scene scene;
	legend_array legend;
	cairo_t *pen;
	struct vec origin; /* of the map on the page */
	struct vec size; /* of the map */
};

struct type {
	double size;
	bool bold;
	uint32_t ink;
	double align; /* 0 to start at a point, 0.5 to be centred on it, 1 to end at it */
	bool halo;
};

/* One of several routes has a colour and a number of its own. */
static inline struct line
picture_route_look(const struct export *export, size_t index)
{
	return (struct line){LINE_ROUTE, .number = export->lines.count > 1
							   ? (uint8_t)(index % UINT8_MAX + 1)
							   : 0};
}

/* In picture.c. Set the first three, and zero the rest. Release it even if this fails. */
int picture_compose(struct picture *picture, struct error *err);
/* With its pen. Returns the height that it took. */
double picture_draw(struct picture *picture);
/* Fails if the pen has, or the work has been called off. */
int picture_check(const struct picture *picture, const char *path, struct error *err);
void picture_release(struct picture *picture);

/* In picture_map.c. */
double type_width(cairo_t *pen, struct type type, const char *text);
void pen_colour(cairo_t *pen, uint32_t colour, double opacity);
/* at.y is the middle of the letters. Returns the x at which they end. */
double type_show(cairo_t *pen, struct type type, struct vec at, const char *text);
/* Strokes the pen's path as a line of that look. */
void picture_stroke(cairo_t *pen, struct line look);
void picture_symbol(cairo_t *pen, const struct mark *mark, struct vec at);
/* A label_measure, whose context is a pen. */
int picture_measure(void *pen, const struct mark *mark);
/* With the pen's origin at the map's corner. */
void picture_draw_ground(const struct picture *picture);
void picture_draw_lines(const struct picture *picture);
void picture_draw_marks(const struct picture *picture);

/* In picture_margins.c. The grid is drawn as the map is. */
void picture_draw_grid(const struct picture *picture, bool labels);
void picture_draw_title(const struct picture *picture);
/* All that is below the map. Returns the y at which it ends. */
double picture_draw_footer(const struct picture *picture);

#endif
