/* path.h - file names, as text; nothing here opens a file. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

#include "base/arena.h"

/* Files from conf/ that are built into the program have names under this. */
#define PATH_BUILT_IN "builtin:"

bool path_is_built_in(const char *path);
/* path from the root. folder may be NULL, for the working directory. */
const char *path_resolve(struct arena *arena, const char *folder, const char *path);
/* The folder that holds path, from the root. */
const char *path_folder(struct arena *arena, const char *path);
/* The way to path from folder. Both start from the root. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);
/* What follows the last slash. */
const char *path_name(const char *path);

#endif
