/*
 * painter.h - sending a canvas to the terminal, in as few bytes as it can.
 *
 * It goes by terminfo, but not through curses's windows. Those send both colours whenever either
 * changes, and have too few pairs, which for shaded relief more than doubles every frame.
 */
#ifndef TERM_PAINTER_H
#define TERM_PAINTER_H

#include "view/canvas.h"

/* Zeroed, it knows nothing of the screen. */
struct painter {
	struct glyph *shown;
	int width, height;
	struct style style; /* in force */
	struct cell at; /* the terminal's own cursor; x is -1 if that is in doubt */
};

/* The screen has just been cleared, with plain text in force. */
void painter_reset(struct painter *painter, int width, int height);
void painter_release(struct painter *painter);
/* Sends only what differs from the last canvas. Returns how many bytes that took. */
size_t painter_show(struct painter *painter, const struct canvas *canvas);
/* Leaves the terminal as a reset found it. */
void painter_park(struct painter *painter);

#endif
