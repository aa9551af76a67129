/* events.h - sleeping until something happens. */
#ifndef TERM_EVENTS_H
#define TERM_EVENTS_H

#include "settings/settings.h"

struct events {
	int watcher; /* of files, or -1 */
	word_list files;
	struct arena arena;
};

enum event {
	EVENT_INTERRUPT = 1, /* Ctrl-C */
	EVENT_ENDED = 2, /* the line dropped, or the process was told to stop */
	EVENT_FILES = 4,
	EVENT_SUSPEND = 8, /* Ctrl-Z */
};

/* Call before the terminal is opened, so that curses leaves these signals alone. */
void events_begin(struct events *events);
void events_end(struct events *events);
/* Does nothing if it is the list last given, or where the system cannot watch them. */
void events_watch(struct events *events, word_list files);

/*
 * Returns, with a bit for each event, once there may be a key, the descriptor
 * is readable, or timeout_ms milliseconds are up; -1 is for ever.
 */
unsigned events_wait(struct events *events, int descriptor, int timeout_ms);

/* Stops the process, until it is told to go on. */
void events_suspend(void);

#endif
