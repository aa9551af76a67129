/* lettering.h - just enough of a typeface to label a picture. */
#ifndef IO_LETTERING_H
#define IO_LETTERING_H

#include <stdbool.h>
#include <stdint.h>

enum { LETTER_WIDTH = 3, LETTER_HEIGHT = 5 };

/* Capitals, digits and a few marks. Accents are dropped; the rest are blank. */
bool letter_has_dot(uint32_t character, int x, int y);

#endif
