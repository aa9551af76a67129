#include "io/library.h"

#include <dlfcn.h>
#include <string.h>

int
library_load(const char *title, const char *file, const struct library_symbol *symbols,
	     size_t count, struct error *err)
{
	void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);

	for (size_t i = 0; i < count; i++) {
		void *address = library != NULL ? dlsym(library, symbols[i].name) : NULL;

		if (address == NULL)
			return error_set(err,
					 "%s cannot be loaded (%s); install it, or rebuild Fellway",
					 title, dlerror());
		memcpy(symbols[i].slot, &address, sizeof(address));
	}
	return 0;
}
