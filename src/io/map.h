/* map.h - opening whatever map the settings name. */
#ifndef IO_MAP_H
#define IO_MAP_H

#include "world/source.h"

/* Borrows the settings. Close the source with its own close(). */
int map_open(const struct settings *settings, struct source **out, struct error *err);

/* Whether going from one to the other means that the map must be read again. */
bool map_settings_differ(const struct settings *a, const struct settings *b);

/* Of the files that the map is made of. */
uint64_t map_digest(const struct source *source);

#endif
