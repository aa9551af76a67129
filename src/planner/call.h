/* call.h - one use of a command, and taking its arguments. */
#ifndef PLANNER_CALL_H
#define PLANNER_CALL_H

#include "planner/command.h"

struct call {
	struct planner *planner;
	struct session *session;
	const struct command *command;
	struct arena *arena; /* for the text of its points: by default the session's */
	char *rest; /* the arguments not yet taken */
	int count; /* typed before the key; at least 1 */
	bool forced; /* by a ! after the name */
	struct error *err;
};

bool call_has_more(const struct call *call);
/* Refuses arguments that are left over, or says that some are missing. */
int call_finish(struct call *call);
int call_usage(struct call *call);
/* With no more arguments, it is the cursor at a terminal, and an error in a script. */
int call_take_stop(struct call *call, struct stop *stop);
/* All the rest as one name, kept for the session; NULL if there is none. */
const char *call_take_rest(struct call *call);
const char *call_take_path(struct call *call);
/* A file that may be written. It leaves path NULL if it fails, or has asked for one instead. */
int call_take_output(struct call *call, const char **path);
/* A name as one argument, with a space after it. */
const char *as_word(struct arena *arena, const char *name);
/* Opens the prompt on this command for want of arguments; in a script, fails. */
int call_ask(struct call *call, const char *start);

/* The one named; or at a terminal the one under the cursor, or else the anchor. */
int call_take_waypoint(struct call *call, int *waypoint);

#endif
