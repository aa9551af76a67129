#include "io/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

bool
same_file(const char *a, const char *b)
{
	struct stat one, other;

	return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
	       one.st_ino == other.st_ino;
}

static int
check_target(const struct output *output, const char *path, struct error *err)
{
	struct stat status;

	if (lstat(path, &status) != 0)
		return 0;
	if (!S_ISREG(status.st_mode))
		return error_set(err, "%s is not an ordinary file; choose another name", path);
	if (access(path, W_OK) != 0)
		return error_set(err, "%s: %s", path, strerror(errno));
	EACH (input, output->inputs)
		if (same_file(*input, path))
			return error_set(err, "%s is one of the inputs; choose another name", path);
	return 0;
}

/* Beside a new file, one that is there already belongs to something else, as a .prj may. */
static int
check_side_file(const struct output *output, const char *path, struct error *err)
{
	if (access(output->target, F_OK) != 0 && access(path, F_OK) == 0)
		return error_set(err, "%s would replace %s as well; choose another name",
				 path_name(output->target), path);
	return check_target(output, path, err);
}

/* Through a link it is the file linked to that is written, whether or not it exists yet. */
static const char *
follow_links(struct arena *arena, const char *path)
{
	enum { MOST_LINKS = 40 };
	char linked[PATH_MAX];
	ssize_t length;

	for (int i = 0; i < MOST_LINKS && (length = readlink(path, linked, sizeof(linked))) > 0;
	     i++)
		path = path_resolve(arena, path_folder(arena, path),
				    arena_format(arena, "%s%.*s", *linked == '/' ? "" : "./",
						 (int)length, linked));
	return path;
}

int
output_begin(struct output *output, const char *target, word_list inputs, struct error *err)
{
	char *folder;

	*output = (struct output){.inputs = inputs};
	output->target = follow_links(&output->arena, path_resolve(&output->arena, NULL, target));
	folder = arena_format(&output->arena, "%s/.fellway-XXXXXX",
			      path_folder(&output->arena, output->target));
	if (check_target(output, output->target, err) == 0) {
		output->folder = mkdtemp(folder);
		if (output->folder != NULL) {
			output->draft = arena_format(&output->arena, "%s/%s", folder,
						     path_name(output->target));
			return 0;
		}
		error_write(err, ERROR_INPUT, "%s cannot be written: %s", target, strerror(errno));
	}
	arena_free(&output->arena);
	return -1;
}

static int
sync_path(const char *path)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	const int rc = descriptor >= 0 ? fsync(descriptor) : -1;

	if (descriptor >= 0)
		close(descriptor);
	return rc;
}

static int
move_in(const char *draft, const char *target, bool durable, struct error *err)
{
	struct stat old;

	if (stat(target, &old) == 0)
		chmod(draft, old.st_mode & 0777);
	if ((durable && sync_path(draft) < 0) || rename(draft, target) < 0)
		return error_set(err, "%s cannot be written: %s", target, strerror(errno));
	return 0;
}

/* What other programs keep beside a file would be untrue of its successor: an index, a CRS. */
static void
drop_side_files(struct output *output, const char *path)
{
	static const struct {
		const char *extension, *side;
	} sides[] = {{"", ".aux.xml"}, {"", ".ovr"},	 {".asc", ".prj"}, {".shp", ".prj"},
		     {".shp", ".qix"}, {".shp", ".sbn"}, {".shp", ".sbx"}};
	struct error spared;

	for (size_t i = 0; i < COUNT_OF(sides) && access(path, F_OK) == 0; i++) {
		const char *side =
			text_ends(path, sides[i].extension)
				? arena_format(&output->arena, "%.*s%s",
					       (int)(strlen(path) - strlen(sides[i].extension)),
					       path, sides[i].side)
				: NULL;

		if (side != NULL && check_target(output, side, &spared) == 0)
			unlink(side);
	}
}

int
output_end(struct output *output, int rc, bool durable, struct error *err)
{
	struct arena *arena = &output->arena;
	const char *home = path_folder(arena, output->target);
	DIR *drafts = opendir(output->folder);
	ARRAY(const char *) names = {0};

	if (drafts == NULL && rc == 0)
		rc = error_set(err, "%s cannot be written: %s", output->target, strerror(errno));
	for (const struct dirent *entry; drafts != NULL && (entry = readdir(drafts)) != NULL;)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			ARRAY_PUSH(names, arena_text(arena, entry->d_name));
	if (drafts != NULL)
		closedir(drafts);
	EACH (name, names)
		if (rc == 0)
			rc = check_side_file(output, arena_format(arena, "%s/%s", home, *name),
					     err);
	EACH (name, names)
		if (rc == 0)
			drop_side_files(output, arena_format(arena, "%s/%s", home, *name));
	EACH (name, names) {
		const char *draft = arena_format(arena, "%s/%s", output->folder, *name);

		if (rc == 0)
			rc = move_in(draft, arena_format(arena, "%s/%s", home, *name), durable,
				     err);
		unlink(draft);
	}
	if (drafts == NULL)
		unlink(output->draft);
	rmdir(output->folder);
	if (rc == 0 && durable)
		sync_path(home);
	free(names.at);
	arena_free(arena);
	return rc;
}

int
output_add(const struct output *output, const char *draft, const struct text *text,
	   struct error *err)
{
	FILE *file = fopen(draft, "w");
	bool written = file != NULL &&
		       fwrite(text_string(text), 1, text->count, file) == text->count;

	written &= file != NULL && fclose(file) == 0;
	return written ? 0
		       : error_set(err, "%s cannot be written: %s; any earlier file is unchanged",
				   output->target, strerror(errno));
}

int
output_text(const char *target, const struct text *text, word_list inputs, struct error *err)
{
	struct output output;

	if (output_begin(&output, target, inputs, err) < 0)
		return -1;
	return output_end(&output, output_add(&output, output.draft, text, err), true, err);
}
