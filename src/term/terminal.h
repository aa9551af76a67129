/* terminal.h - the only door to curses: keys in, a canvas out. */
#ifndef TERM_TERMINAL_H
#define TERM_TERMINAL_H

#include "planner/keys.h"
#include "view/canvas.h"

struct terminal;

/* Whatever way the process then exits, the terminal is put back as it was. */
int terminal_open(struct terminal **out, struct error *err);
void terminal_close(struct terminal *terminal);
/* Gives the screen back, until the next frame is shown. */
void terminal_leave(struct terminal *terminal);

/* Whether the link is still carrying a large frame, and is slow. Never, if it does not say. */
bool terminal_is_behind(const struct terminal *terminal);
bool terminal_is_slow(const struct terminal *terminal);

/* Blanks a canvas, at the terminal's size and with its colours. */
void terminal_fit(const struct terminal *terminal, struct canvas *canvas);
/* Sends only what differs from the last canvas. */
void terminal_show(struct terminal *terminal, const struct canvas *canvas);
void terminal_use_mouse(struct terminal *terminal, bool wanted);

enum input_kind { INPUT_NONE, INPUT_KEY, INPUT_PASTE, INPUT_CLICK, INPUT_WHEEL, INPUT_RESIZE };

struct input {
	enum input_kind kind;
	key_code key;
	int x, y; /* of the mouse */
	bool inward; /* the wheel's direction */
	const char *text; /* that was pasted; it lasts until the next read */
};

/* Waits only for the rest of a key or a paste that has begun. */
struct input terminal_read(struct terminal *terminal);

#endif
