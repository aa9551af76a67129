#include "export/cairo.h"

#include <stdbool.h>

#include "base/memory.h"
#include "io/library.h"

static struct cairo functions;

const struct cairo *const cairo = &functions;

int
cairo_load(struct error *err)
{
	static const struct library_symbol symbols[] = {
#define SYMBOL(name) {"cairo_" #name, &functions.name},
		CAIRO_FUNCTIONS(SYMBOL)
#undef SYMBOL
	};
	static bool loaded;

	loaded = loaded ||
		 library_load("Cairo", CAIRO_LIBRARY, symbols, COUNT_OF(symbols), err) == 0;
	return loaded ? 0 : -1;
}
