/* canvas.h - a screenful of characters, and rectangles of it to draw in. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "base/geometry.h"
#include "base/text.h"

enum depth { DEPTH_MONO, DEPTH_EIGHT, DEPTH_FULL };

/* Otherwise a colour is an index into the terminal's 8, or its 256. */
enum { COLOUR_DEFAULT = -1, COLOUR_KEEP = -2 };

enum emphasis { BOLD = 1, DIM = 2, REVERSE = 4 };

struct style {
	int16_t ink, paper;
	uint8_t emphasis;
};

/* What something is; style.c says how that looks at each depth. */
enum role {
	ROLE_PLAIN,
	ROLE_FAINT,
	ROLE_HEADING,
	ROLE_BAR,
	ROLE_SELECTED,
	ROLE_ERROR,
	ROLE_WATER,
	ROLE_STREAM,
	ROLE_WALL,
	ROLE_RUBBLE,
	ROLE_FLOOR,
	ROLE_ROAD,
	ROLE_EDGE,
	ROLE_RING,
	ROLE_HAZARD,
	ROLE_WEATHER,
	ROLE_LINK,
	ROLE_PLACE,
	ROLE_PREVIEW,
	ROLE_PATH,
	ROLE_ARROW,
	ROLE_ARROW_FAINT,
	ROLE_ARROW_STALE,
	ROLE_ARROW_OTHER,
	ROLE_WAYPOINT,
	ROLE_UNIT,
	ROLE_TRAVELLER,
	ROLE_CURSOR,
	ROLE_EXPLORED,
	ROLE_FRONTIER,
	ROLE_COUNT,
};

struct style style_of(enum role role, enum depth depth);
/* Fills in a paper of COLOUR_KEEP, with an ink that shows on it. */
struct style style_over(struct style style, struct style under, enum depth depth);

enum { GLYPH_MARKS = 2 };

struct glyph {
	uint32_t character; /* 0 for the right half of a wide one */
	struct style style;
	uint32_t marks[GLYPH_MARKS]; /* accents and the like, which take no column; or 0 */
};

struct canvas {
	int width, height;
	enum depth depth;
	bool unicode; /* or else letters lose their accents, and all else beyond ASCII is a ? */
	struct glyph *glyphs;
	struct cell caret; /* where typing goes; x is -1 for nowhere */
};

/* Blanks it at a new size. Zeroed but for depth and unicode, it is ready for this. */
void canvas_reset(struct canvas *canvas, int width, int height);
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
/* Returns the column after it. */
int pane_print(struct pane pane, int x, int y, enum role role, const char *format, ...)
	PRINTF_LIKE(5, 6);
/* Breaks text at spaces and line feeds. Returns the rows that it needs; y may be negative. */
int pane_wrap(struct pane pane, int y, enum role role, const char *text);

#endif
