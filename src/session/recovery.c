#include "session/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "io/config.h"
#include "io/output.h"

#define PREFIX "unsaved-"

static const char *
state_folder(struct arena *arena)
{
	return user_folder(arena, "XDG_STATE_HOME", ".local/state");
}

/* The descriptor that holds the lock, or -1 if another process does. */
static int
take_lock(const char *lock_path, int flags)
{
	const int lock = open(lock_path, O_RDWR | O_CLOEXEC | flags, 0600);

	if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
		close(lock);
		errno = EWOULDBLOCK;
		return -1;
	}
	return lock;
}

static bool
is_abandoned(struct arena *arena, const char *path)
{
	const int lock = take_lock(arena_format(arena, "%s.lock", path), 0);

	if (lock < 0)
		return errno != EWOULDBLOCK;
	close(lock);
	return true;
}

/* Of two from the same second, the name of the one begun later sorts later. */
static int
compare_ages(const void *one, const void *other)
{
	const struct kept_work *a = one, *b = other;

	return a->saved != b->saved ? (a->saved < b->saved) - (a->saved > b->saved)
				    : strcmp(b->path, a->path);
}

kept_work_list
recovery_list(struct arena *arena)
{
	const char *folder = state_folder(arena);
	DIR *listing = folder != NULL ? opendir(folder) : NULL;
	ARRAY(struct kept_work) all = {0};
	kept_work_list list;

	if (listing == NULL)
		return (kept_work_list){0};
	for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
		const char *path = arena_format(arena, "%s/%s", folder, entry->d_name);
		struct stat status;

		if (text_starts(entry->d_name, PREFIX) && text_ends(path, ".yaml") &&
		    stat(path, &status) == 0 && is_abandoned(arena, path))
			ARRAY_PUSH(all, (struct kept_work){path, status.st_mtime});
	}
	closedir(listing);
	if (all.count > 0)
		qsort(all.at, all.count, sizeof(*all.at), compare_ages);
	list = (kept_work_list){arena_copy(arena, all.at, all.count, sizeof(*all.at)), all.count};
	free(all.at);
	return list;
}

int
recovery_adopt(struct recovery *recovery, struct arena *arena, const char *path, struct error *err)
{
	const char *lock_path = arena_format(arena, "%s.lock", path);
	const int lock = take_lock(lock_path, O_CREAT);

	if (lock < 0)
		return error_set(err, "%s: %s", lock_path, strerror(errno));
	*recovery = (struct recovery){path, lock_path, lock};
	return 0;
}

static void
make_folders(char *path)
{
	for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
		*slash = '\0';
		mkdir(path, 0700);
		*slash = '/';
	}
}

static int
begin(struct recovery *recovery, struct arena *arena, struct error *err)
{
	const char *folder = state_folder(arena);
	struct timespec now;
	char *path;

	if (folder == NULL)
		return error_set(err, "there is no HOME or XDG_STATE_HOME");
	clock_gettime(CLOCK_REALTIME, &now);
	path = arena_format(arena, "%s/" PREFIX "%lld-%06ld-%ld.yaml", folder,
			    (long long)now.tv_sec, now.tv_nsec / 1000, (long)getpid());
	make_folders(path);
	return recovery_adopt(recovery, arena, path, err);
}

int
recovery_save(struct recovery *recovery, struct arena *arena, const struct text *text,
	      struct error *err)
{
	if (recovery->path == NULL && begin(recovery, arena, err) < 0)
		return -1;
	return output_text(recovery->path, text, (word_list){0}, err);
}

void
recovery_close(struct recovery *recovery, bool keep)
{
	if (recovery->path == NULL)
		return;
	if (!keep)
		unlink(recovery->path);
	unlink(recovery->lock_path);
	close(recovery->lock);
	*recovery = (struct recovery){0};
}
