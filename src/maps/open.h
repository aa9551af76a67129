/* open.h - opening whatever map the settings name. */
#ifndef MAPS_OPEN_H
#define MAPS_OPEN_H

#include "maps/arrays.h"

/* Borrows the settings, and arrays if they are given in place of a file. Close the source with its
 * own close(). */
int source_open(const struct settings *settings, const struct cell_arrays *arrays,
		struct source **out, struct error *err);

/* Whether going from one to the other means that the map must be read again. */
bool source_settings_differ(const struct settings *a, const struct settings *b);

/* Of the files that the map is made of. */
uint64_t source_digest(const struct source *source);

#endif
