/* command.h - the one table of commands, and what their handlers share. */
#ifndef APP_COMMAND_H
#define APP_COMMAND_H

#include "app/planner.h"
#include "app/report.h"

#define ON(keymap) (1U << KEYMAP_##keymap)
#define ON_MAP (ON(ROUTE) | ON(TRAVEL) | ON(BUILD))

enum command_effect {
	EFFECT_VIEW, /* runs at once, whatever the worker is doing */
	EFFECT_READS, /* waits its turn, and has the world to itself */
	EFFECT_OPENS, /* likewise, and ends on another screen */
	EFFECT_WRITES, /* likewise, and writes a file that its arguments name */
	EFFECT_CHANGES, /* likewise, and can be undone */
};

struct call {
	struct planner *planner;
	struct session *session;
	const struct command *command;
	char *rest; /* the arguments not yet taken */
	int count; /* typed before the key; at least 1 */
	bool forced; /* by a ! after the name */
	struct error *err;
};

typedef int command_function(struct call *call);

struct command {
	const char *name;
	const char *usage; /* of its arguments */
	const char *keys; /* names between spaces, or NULL */
	unsigned screens; /* where those keys work */
	enum command_effect effect;
	command_function *run;
	const char *help;
	int argument; /* lets rows share a handler */
	const char *heading; /* starts a section of the help */
};

/* Ends with a NULL name. */
extern const struct command commands[];

/* NULL, with err naming the nearest, if there is none. */
const struct command *command_named(const char *name, struct error *err);
/* The line that a key runs on a screen, or NULL. */
const char *command_for_key(const struct settings *settings, enum keymap keymap, key_code key);
/* Adds the keys that run a command, the user's own first, or just the first. */
void command_keys(const struct settings *settings, const struct command *command, bool all,
		  struct text *keys);
int command_check_bindings(const struct settings *settings, struct error *err);

struct hint {
	struct label keys, label;
};

typedef ARRAY(struct hint) hint_array;

/* Appends those of a screen's hints that have keys. */
void command_hints(const struct settings *settings, const struct screen *screen, hint_array *hints);

/* Completes the word before the prompt's caret. */
void command_complete(struct planner *planner);

bool call_has_more(const struct call *call);
/* Refuses arguments that are left over, or says that some are missing. */
int call_finish(struct call *call);
int call_usage(struct call *call);
/* With no more arguments, it is the cursor at a terminal, and an error in a script. */
int call_take_stop(struct call *call, struct stop *stop);
/* All the rest as one name, kept for the session; NULL if there is none. */
const char *call_take_rest(struct call *call);
/* A file that may be written. It leaves path NULL if it fails, or has asked for one instead. */
int call_take_output(struct call *call, const char **path);
/* A name as one argument, with a space after it. */
const char *as_word(struct arena *arena, const char *name);
/* Opens the prompt on this command for want of arguments; in a script, fails. */
int call_ask(struct call *call, const char *start);

/* Work too slow for the keys to wait for. */
struct job {
	const char *title;
	/* On the worker, where it may only read the world. */
	int (*run)(struct job *job, struct searcher *searcher, struct error *err);
	/* Back on the owner's thread, as a change if that is named. */
	int (*finish)(struct planner *planner, struct job *job, struct error *err);
	const char *remark; /* to add to what it says when done, or NULL */
	const char *change;

	struct network network, breach;
	ARRAY(struct stop) stops;
	struct route_request request;
	struct route_result result;
	struct plan plan;

	struct arena arena;
	const char *name;
	int number;
	void *payload; /* whatever else it needs */
	void (*release)(void *payload); /* called before free(); may be NULL */

	struct searcher *searcher;
	int rc;
	struct error err;
};

/* One that will find a journey through its stops, on the strategic network. */
struct job *job_new(struct planner *planner, const char *title);
void job_free(struct job *job);
/* Takes the job. In a script it is done at once, and this is its result. */
int job_start(struct planner *planner, struct job *job, struct error *err);
/* Finishes the job that the worker has handed back. */
int job_finish(struct planner *planner, struct error *err);

/* The one named; or at a terminal the one under the cursor, or else the anchor. */
int call_take_waypoint(struct call *call, int *waypoint);

/* Runs change, on a copy that is put back if it fails. */
typedef int change_function(void *context, struct error *err);
int planner_change(struct planner *planner, const char *name, change_function *change,
		   void *context, struct error *err);

/* Handlers, by the file that they are in. */
/* clang-format off */
command_function /* cmd_view.c */
	cmd_move, cmd_move_far, cmd_pan, cmd_zoom, cmd_fit, cmd_centre, cmd_level, cmd_goto, cmd_home,
	cmd_find, cmd_find_next, cmd_select;
command_function /* cmd_screen.c */
	cmd_overlay, cmd_flip, cmd_screen, cmd_prompt, cmd_cancel, cmd_list;
command_function /* cmd_waypoint.c */
	cmd_origin, cmd_clear, cmd_waypoint, cmd_breach, cmd_anchor, cmd_name, cmd_delete;
command_function /* cmd_replan.c */
	cmd_replan, cmd_move_waypoint, cmd_reorder;
command_function /* cmd_plan.c */
	cmd_plan, cmd_next_plan, cmd_hide, cmd_drop, cmd_undo;
command_function /* cmd_world.c */
	cmd_edit, cmd_scout, cmd_zone, cmd_unzone, cmd_link, cmd_override;
command_function /* cmd_unit.c */
	cmd_travel, cmd_unit, cmd_next_unit, cmd_order, cmd_guard, cmd_duty, cmd_dismiss;
command_function /* cmd_clock.c */
	cmd_step, cmd_play, cmd_scrub, cmd_time;
command_function /* cmd_settings.c */
	cmd_set, cmd_reread, cmd_knowledge, cmd_mode, cmd_grain, cmd_write_settings;
command_function /* cmd_file.c */
	cmd_write, cmd_export, cmd_import, cmd_track, cmd_quit, cmd_leave;
command_function /* cmd_open.c */
	cmd_open;
command_function /* cmd_report.c */
	cmd_route, cmd_print, cmd_info, cmd_legs;
command_function /* in screens/ */
	cmd_mark, cmd_help, cmd_tune, cmd_inspect, cmd_watch, cmd_compare, cmd_sweep;
/* clang-format on */

/* What cmd_flip() turns on and off. */
enum flip { FLIP_PANEL, FLIP_GLYPHS, FLIP_ROUTES, FLIP_KEYS };

/* From the anchor to a point; or to the waypoint under the cursor, which is then its number. */
struct job *job_for_choice(struct call *call, const char *title);

enum { TICK_MS = 100 };

void play_start(struct planner *planner);
void play_tick(struct planner *planner);

void autosave_note_change(struct planner *planner);
void autosave_write(struct planner *planner);
void autosave_close(struct planner *planner, bool keep);

/* Reads another part of a huge map, if a leg from this cell needs it. */
int planner_cover(struct planner *planner, struct cell cell, struct error *err);
/* Takes session in place of its own, with all that goes with that. */
int planner_adopt(struct planner *planner, struct session *session, struct error *err);

/* In framing.c. The first zooms to some cells, with a margin. */
void planner_frame(struct planner *planner, struct box cells);

void planner_reframe(struct planner *planner, enum framing framing);
void planner_say_difference(struct planner *planner, const char *what, const struct totals *was,
			    const struct totals *now);

/* These four are parts of a change. */
int planner_set_origin(struct planner *planner, struct stop stop, struct error *err);
int planner_edit(struct planner *planner, struct edit edit, struct error *err);
int planner_set(struct planner *planner, const char *key, struct value value, struct error *err);
/*
 * Adds the legs of a route to the plan, from its anchor, with the stops' names where they will do.
 */
int planner_extend(struct planner *planner, const struct route *route, const struct stop *stops,
		   struct error *err);

#endif
