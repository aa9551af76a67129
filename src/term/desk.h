/*
 * desk.h - what passes between the terminal's thread and the planner's while that takes its turn.
 *
 * Input is left here, and the planner notes each piece of work that it starts. If one is slow, the
 * terminal's thread works out from these alone where the cursor will have got to.
 */
#ifndef TERM_DESK_H
#define TERM_DESK_H

#include <pthread.h>

#include "planner/planner.h"
#include "term/terminal.h"

struct desk {
	pthread_mutex_t lock;
	ARRAY(struct input) inputs; /* their texts are its own */
	size_t taken;
	struct progress progress;

	struct label work; /* empty for none */
	const struct command *commands;
	const struct settings *settings; /* NULL if they may not be read */
	enum keymap keymap;
	struct cell cursor;
};

void desk_init(struct desk *desk);
void desk_release(struct desk *desk);

void desk_put(struct desk *desk, struct input input);
/* INPUT_NONE if there is none. Free its text. */
struct input desk_take(struct desk *desk);
/* A planner_watcher. */
void desk_note(void *context, const struct planner *planner, const char *work);

/* What the input that is waiting will do. */
struct forecast {
	struct label work;
	bool knows_cursor;
	struct cell cursor;
	struct label typed; /* the last of the characters that are not moves */
};

/* If may_cancel, an Esc among it calls off the work in hand, and all that was typed before that. */
struct forecast desk_forecast(struct desk *desk, const struct viewport *viewport, bool may_cancel);
void desk_cancel(struct desk *desk);

#endif
