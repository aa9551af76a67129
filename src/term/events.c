#include "term/events.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/select.h>
#endif

#include "base/path.h"

static volatile sig_atomic_t interrupted, ended, suspended;

static void
note_signal(int number)
{
	if (number == SIGINT)
		interrupted = 1;
	else if (number == SIGTSTP)
		suspended = 1;
	else
		ended = 1;
}

/* These are let through only while waiting, so that none can slip in just before. */
static sigset_t
held_signals(void)
{
	static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP};
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(&set, numbers[i]);
	return set;
}

void
events_begin(struct events *events)
{
	const struct sigaction action = {.sa_handler = note_signal};
	const sigset_t held = held_signals();

	*events = (struct events){.watcher = -1};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	sigaction(SIGHUP, &action, NULL);
	sigaction(SIGQUIT, &action, NULL);
	/* Left to curses, one that came while it was drawing would be lost. */
	sigaction(SIGTSTP, &action, NULL);
	pthread_sigmask(SIG_BLOCK, &held, NULL);
}

void
events_end(struct events *events)
{
	if (events->watcher >= 0)
		close(events->watcher);
	arena_free(&events->arena);
}

#ifdef __linux__

static bool
is_watching(const struct events *events, word_list files)
{
	for (size_t i = 0; i < files.count && files.count == events->files.count; i++)
		if (strcmp(files.at[i], events->files.at[i]) != 0)
			return false;
	return files.count == events->files.count;
}

/* Editors replace a file rather than write to it, so it is its folder that is watched. */
void
events_watch(struct events *events, word_list files)
{
	const char **copies;

	if (is_watching(events, files))
		return;
	events_end(events);
	copies = arena_new(&events->arena, files.count, sizeof(*copies));
	for (size_t i = 0; i < files.count; i++)
		copies[i] = arena_text(&events->arena, files.at[i]);
	events->files = (word_list){copies, files.count};
	events->watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	EACH (file, files) {
		char real[PATH_MAX];

		if (!path_is_built_in(*file) && realpath(*file, real) != NULL)
			inotify_add_watch(events->watcher, path_folder(&events->arena, real),
					  IN_CLOSE_WRITE | IN_MOVED_TO);
	}
}

static bool
a_file_changed(const struct events *events)
{
	alignas(struct inotify_event) char buffer[4096];
	const ssize_t got = read(events->watcher, buffer, sizeof(buffer));
	bool changed = false;

	for (ssize_t at = 0; at < got;) {
		const struct inotify_event *event = (const void *)(buffer + at);
		char real[PATH_MAX];

		EACH (file, events->files)
			changed |= event->len > 0 && realpath(*file, real) != NULL &&
				   strcmp(event->name, path_name(real)) == 0;
		at += (ssize_t)(sizeof(*event) + event->len);
	}
	return changed;
}

#else

void
events_watch(struct events *events, word_list files)
{
	(void)events, (void)files;
}

static bool
a_file_changed(const struct events *events)
{
	return events->watcher >= 0;
}

#endif

void
events_suspend(void)
{
	struct sigaction ours;
	sigset_t stop;

	sigemptyset(&stop);
	sigaddset(&stop, SIGTSTP);
	sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
	raise(SIGTSTP);
	pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
	pthread_sigmask(SIG_BLOCK, &stop, NULL);
	sigaction(SIGTSTP, &ours, NULL);
}

unsigned
events_wait(struct events *events, int descriptor, int timeout_ms)
{
	struct pollfd watched[] = {
		{STDIN_FILENO, POLLIN, 0}, {descriptor, POLLIN, 0}, {events->watcher, POLLIN, 0}};
	const struct timespec limit = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
	unsigned happened = 0;
	sigset_t none;
	fd_set readable;
	int highest = 0;

	sigemptyset(&none);
	FD_ZERO(&readable);
	for (size_t i = 0; i < COUNT_OF(watched); i++) {
		if (watched[i].fd >= 0)
			FD_SET(watched[i].fd, &readable);
		highest = watched[i].fd > highest ? watched[i].fd : highest;
	}
	/* Only pselect() lets signals in as it waits, and only poll() tells a hang-up from a key.
	 */
	pselect(highest + 1, &readable, NULL, NULL, timeout_ms >= 0 ? &limit : NULL, &none);
	poll(watched, COUNT_OF(watched), 0);
	if (suspended != 0)
		happened |= EVENT_SUSPEND;
	/* With the line gone, curses would report no key, at once and for ever. */
	if (ended != 0 || (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0)
		happened |= EVENT_ENDED;
	if (interrupted != 0)
		happened |= EVENT_INTERRUPT;
	interrupted = suspended = 0;
	if ((watched[2].revents & POLLIN) != 0 && a_file_changed(events))
		happened |= EVENT_FILES;
	return happened;
}
