#include "stress/mishap.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>

#include "support/support.h"

/* Begins wrapped_NAME, which the linker puts in the place of NAME, and declares real_NAME. */
#define WRAP(type, name, ...) \
	type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
	type wrapped_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
	type wrapped_##name(__VA_ARGS__)

static struct mishap arranged, active; /* the second only in a child */
static atomic_int *calls; /* shared with the children */

void
mishap_arrange(struct mishap mishap)
{
	if (calls == NULL)
		calls = mmap(NULL, sizeof(*calls), PROT_READ | PROT_WRITE,
			     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	require(calls != MAP_FAILED);
	*calls = 0;
	arranged = mishap;
}

int
mishap_calls(void)
{
	return *calls;
}

static bool
is_due(enum mishap_kind kind)
{
	return active.kind == kind && atomic_fetch_add(calls, 1) == active.after;
}

static void
die(int signal_number)
{
	(void)signal_number;
	raise(SIGKILL);
}

static bool
disk_fails(void)
{
	if (is_due(MISHAP_KILL)) {
		signal(SIGALRM, die);
		setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = active.microseconds},
			  NULL);
	}
	if (!is_due(MISHAP_DISK))
		return false;
	errno = ENOSPC;
	return true;
}

WRAP(int, cli_main, int count, char **words)
{
	const struct rlimit size = {(rlim_t)arranged.after, (rlim_t)arranged.after};
	int status;

	active = arranged;
	if (active.kind == MISHAP_FULL)
		setrlimit(RLIMIT_FSIZE, &size);
	status = real_cli_main(count, words);
	if (active.kind == MISHAP_KILL && *calls > active.after)
		die(0);
	return status;
}

WRAP(void *, calloc, size_t count, size_t size)
{
	return is_due(MISHAP_MEMORY) ? NULL : real_calloc(count, size);
}

WRAP(void *, realloc, void *block, size_t size)
{
	return is_due(MISHAP_MEMORY) ? NULL : real_realloc(block, size);
}

WRAP(char *, mkdtemp, char *pattern)
{
	return disk_fails() ? NULL : real_mkdtemp(pattern);
}

WRAP(FILE *, fopen, const char *path, const char *mode)
{
	return *mode == 'w' && disk_fails() ? NULL : real_fopen(path, mode);
}

/* Half gets through, as when a disk fills. */
WRAP(size_t, fwrite, const void *items, size_t size, size_t count, FILE *file)
{
	const bool fails = file != stdout && file != stderr && disk_fails();

	return real_fwrite(items, size, fails ? count / 2 : count, file);
}

/* What was still in the buffer is lost. */
WRAP(int, fclose, FILE *file)
{
	if (__fwriting(file) == 0 || !disk_fails())
		return real_fclose(file);
	__fpurge(file);
	real_fclose(file);
	return EOF;
}

WRAP(DIR *, opendir, const char *path)
{
	return disk_fails() ? NULL : real_opendir(path);
}

WRAP(int, fsync, int descriptor)
{
	return disk_fails() ? -1 : real_fsync(descriptor);
}

WRAP(int, rename, const char *from, const char *to)
{
	return disk_fails() ? -1 : real_rename(from, to);
}
