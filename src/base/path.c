#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

bool
path_is_built_in(const char *path)
{
	return text_starts(path, PATH_BUILT_IN);
}

/* Follows links in the folders, so that ".." means what the system means. */
static const char *
in_real_folder(struct arena *arena, const char *path)
{
	char *copy = arena_text(arena, path);
	char real[PATH_MAX];
	size_t length = strlen(copy);
	char *slash;

	while (length > 1 && copy[length - 1] == '/')
		copy[--length] = '\0';
	slash = strrchr(copy, '/');
	if (slash == NULL || slash == copy)
		return copy;
	*slash = '\0';
	if (realpath(copy, real) == NULL)
		return path;
	return arena_format(arena, "%s/%s", real[1] != '\0' ? real : "", slash + 1);
}

const char *
path_resolve(struct arena *arena, const char *folder, const char *path)
{
	const char *home = getenv("HOME");
	char working[PATH_MAX];

	if (path_is_built_in(path))
		return arena_text(arena, path);
	if (text_starts(path, "~/") && home != NULL)
		return in_real_folder(arena, arena_format(arena, "%s%s", home, path + 1));
	if (*path == '/')
		return in_real_folder(arena, arena_text(arena, path));
	if (folder != NULL && path_is_built_in(folder))
		return arena_format(arena, PATH_BUILT_IN "%s", path);
	if (folder == NULL)
		folder = realpath(".", working) != NULL ? working : ".";
	return in_real_folder(arena, arena_format(arena, "%s/%s", folder, path));
}

const char *
path_folder(struct arena *arena, const char *path)
{
	const char *whole = path_resolve(arena, NULL, path);
	const int length = (int)(path_name(whole) - whole);

	if (path_is_built_in(whole))
		return PATH_BUILT_IN;
	return arena_format(arena, "%.*s", length > 1 ? length - 1 : length, whole);
}

const char *
path_relative(struct arena *arena, const char *folder, const char *path)
{
	const char *inside = arena_format(arena, "%s/", folder[1] != '\0' ? folder : "");
	size_t shared = 0;

	if (*path != '/')
		return path;
	for (size_t i = 0; inside[i] != '\0' && inside[i] == path[i]; i++)
		if (path[i] == '/')
			shared = i + 1;
	path += shared;
	for (inside += shared; *inside != '\0'; inside++)
		if (*inside == '/')
			path = arena_format(arena, "../%s", path);
	return *path == '~' || path_is_built_in(path) ? arena_format(arena, "./%s", path) : path;
}

const char *
path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	if (path_is_built_in(path))
		return path + strlen(PATH_BUILT_IN);
	return slash != NULL ? slash + 1 : path;
}
