/* keys.h - keys, as codes and as names. */
#ifndef PLANNER_KEYS_H
#define PLANNER_KEYS_H

#include <stdint.h>

#include "base/quantity.h"

/* A character is its own code. */
typedef uint32_t key_code;

#define CONTROL(letter) ((key_code)(letter)&0x1f)

enum {
	NO_KEY = 0,
	PRESS_TAB = '\t',
	PRESS_ENTER = '\r',
	PRESS_ESCAPE = 0x1b,
	PRESS_BACKSPACE = 0x7f,
	PRESS_LEFT = 0x110000,
	PRESS_RIGHT,
	PRESS_UP,
	PRESS_DOWN,
	PRESS_SHIFT_LEFT,
	PRESS_SHIFT_RIGHT,
	PRESS_SHIFT_UP,
	PRESS_SHIFT_DOWN,
	PRESS_BACK_TAB,
	PRESS_HOME,
	PRESS_END,
	PRESS_PAGE_UP,
	PRESS_PAGE_DOWN,
	PRESS_DELETE,
	PRESS_F1, /* and on to F12 */
	PRESS_LIMIT = PRESS_F1 + 12,
};

/* Reads "x", "C-r", "Enter", "S-Left" or "F5". NO_KEY if it is none. */
key_code key_parse(const char *name);

#endif
