/* photograph.h - a canvas as a terminal would show it. */
#ifndef DOCS_TOOLS_PHOTOGRAPH_H
#define DOCS_TOOLS_PHOTOGRAPH_H

#include "base/error.h"
#include "view/canvas.h"

/* Writes a PNG. The canvas has all 256 colours. */
int photograph(const struct canvas *canvas, const char *path, struct error *err);

#endif
