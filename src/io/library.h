/* library.h - shared libraries that are loaded when first needed, so that start-up pays nothing. */
#ifndef IO_LIBRARY_H
#define IO_LIBRARY_H

#include <stddef.h>

#include "base/error.h"

struct library_symbol {
	const char *name;
	void *slot; /* a pointer to a function, which gets its address */
};

/* title is what users know it as. It stays loaded. */
int library_load(const char *title, const char *file, const struct library_symbol *symbols,
		 size_t count, struct error *err);

#endif
