/* canvas.h - a screenful of characters, and rectangles of it to draw in. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "base/geometry.h"
#include "base/text.h"
#include "settings/settings.h"

enum depth { DEPTH_MONO, DEPTH_EIGHT, DEPTH_FULL };

/* Otherwise a colour is an index into the terminal's 8, or its 256. */
enum { COLOUR_DEFAULT = -1 };

enum emphasis { BOLD = 1, DIM = 2, REVERSE = 4 };

struct style {
	int16_t ink, paper;
	uint8_t emphasis;
};

/* What some text is; palette.c says how that looks. */
enum role {
	ROLE_PLAIN,
	ROLE_FAINT,
	ROLE_HEADING,
	ROLE_BAR,
	ROLE_BADGE,
	ROLE_SELECTED,
	ROLE_KEY,
	ROLE_ERROR,
	ROLE_CARE,
	ROLE_PLAN,
	ROLE_PREVIEW,
	ROLE_COUNT,
};

enum { GLYPH_MARKS = 2 };

struct glyph {
	uint32_t character; /* 0 for the right half of a wide one */
	struct style style;
	uint32_t marks[GLYPH_MARKS]; /* accents and the like, which take no column; or 0 */
};

struct canvas {
	int width, height;
	/* What the device is like. */
	enum depth depth;
	bool unicode; /* or else letters lose their accents, and all else beyond ASCII is a ? */
	bool has_blocks; /* it can be trusted with block elements and Braille */
	bool slow;
	/* What canvas_dress() makes of that, and of the settings. */
	bool graphics, brief;
	enum theme theme;

	struct glyph *glyphs;
	/* The map's cursor, so that it can be moved without the map being drawn again. */
	struct canvas_cursor {
		struct box map; /* empty if there is none */
		struct cell at; /* within that */
		struct glyph beneath[3];
	} cursor;
	struct cell caret; /* where typing goes; x is -1 for nowhere */
};

/* With flipped, it takes the other of Unicode and ASCII. */
void canvas_dress(struct canvas *canvas, const struct settings *settings, bool flipped);

/* One or the other, as the canvas has graphics or not. */
#define EITHER(canvas, rich, plain) ((canvas)->graphics ? (rich) : (plain))

/* In palette.c. Colours are 0xRRGGBB, and come back as the nearest that the canvas has. */
struct style style_of(enum role role, const struct canvas *canvas);
int16_t palette_ink(const struct canvas *canvas, uint32_t colour);
/* Of the 256. It keeps to one hue as a colour gets lighter or darker. */
int16_t palette_shade(uint32_t colour);
/* One of the 256 as 0xRRGGBB. */
uint32_t palette_colour(int index);
struct style style_inked(const struct canvas *canvas, uint32_t ink);
/* Bold on a plate, or without colour, reversed. */
struct style style_plated(const struct canvas *canvas, uint32_t ink, uint32_t plate);

/* With all colours, gives the theme's to all that has none, as the terminal's may not suit it. */
void palette_finish(struct canvas *canvas);

/* Blanks it at a new size. Zeroed but for its device, it is ready for this. */
void canvas_reset(struct canvas *canvas, int width, int height);
/* Overwrites one that has been reset, or is zeroed. */
void canvas_copy(struct canvas *canvas, const struct canvas *from);
void canvas_release(struct canvas *canvas);
/* Appends its characters, a line for each row. */
void canvas_text(const struct canvas *canvas, struct text *out);

/* Drawing outside a pane does nothing. */
struct pane {
	struct canvas *canvas;
	int x, y, width, height;
};

struct pane pane_whole(struct canvas *canvas);
struct pane pane_part(struct pane pane, int x, int y, int width, int height);

void pane_paint(struct pane pane, int x, int y, uint32_t character, struct style style);
void pane_put(struct pane pane, int x, int y, uint32_t character, enum role role);
void pane_fill(struct pane pane, uint32_t character, enum role role);
/* These return the column after it. */
int pane_write(struct pane pane, int x, int y, struct style style, const char *text);
int pane_print(struct pane pane, int x, int y, enum role role, const char *format, ...)
	PRINTF_LIKE(5, 6);
/* Ends at the right edge, with a space before it. Returns the column of that. */
int pane_print_right(struct pane pane, int y, enum role role, const char *text);
/* Breaks text at spaces and line feeds. Returns the rows that it needs; y may be negative. */
int pane_wrap(struct pane pane, int y, enum role role, const char *text);

#endif
