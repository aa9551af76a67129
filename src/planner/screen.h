/*
 * screen.h - what fills the window, and so what keys mean.
 *
 * A screen is a table of operations, with state that only its own file in screens/ knows. Those
 * that are open form a stack, at the foot of which is one of the three map screens.
 */
#ifndef PLANNER_SCREEN_H
#define PLANNER_SCREEN_H

#include "plan/unit.h"
#include "scene/scene.h"
#include "view/canvas.h"

struct call;
struct planner;

/* A command's row says on which of these its keys work. The first three are the map's. */
enum keymap {
	KEYMAP_ROUTE,
	KEYMAP_TRAVEL,
	KEYMAP_BUILD,
	KEYMAP_TUNE,
	KEYMAP_INSPECT,
	KEYMAP_WATCH,
	KEYMAP_COMPARE,
	KEYMAP_SWEEP,
	KEYMAP_TEXT,
	KEYMAP_QUIT,
};

enum previewing {
	PREVIEW_AS_BENEATH,
	PREVIEW_NONE,
	PREVIEW_LEG, /* unless the plan is finished */
	PREVIEW_ALWAYS, /* and on a waypoint, the leg that leads to it */
	PREVIEW_PATH,
};

/* What the keys of a list do. */
enum list_action { LIST_SELECT, LIST_ADJUST, LIST_APPLY, LIST_RESET, LIST_FIND };

/* It must have a title, a keymap and hints; and act, if its keymap is a list's. */
struct screen {
	const char *title;
	enum keymap keymap;
	/*
	 * Its commands, most wanted first, as NAME:LABEL between commas; + joins names with one
	 * label. The hint line has as many as fit, and always the last two. The pop-up has all.
	 */
	const char *hints;
	enum previewing previewing;
	bool covers; /* it opens over any other, which comes back when it closes */
	bool passing; /* it closes when the work changes */
	int panel; /* the columns that draw_panel needs */

	/* by is signed; it is 0 to apply. The screen may have closed by the time that it returns.
	 */
	int (*act)(struct call *call, void *state, enum list_action action, int by);
	/* The work has changed, or a preview has come. */
	void (*refresh)(struct planner *planner, void *state);
	/* For ALARM_SCREEN. */
	void (*ring)(struct planner *planner, void *state);
	/* Plays on, if it has anything to play. False once it is at its end. */
	bool (*tick)(struct planner *planner, void *state);
	/* Before its state is freed. */
	void (*close)(struct planner *planner, void *state);

	/* It has either the whole window, or the map with additions and a panel beside that. */
	void (*draw)(struct pane pane, const struct planner *planner, void *state);
	void (*add_to_scene)(struct scene *scene, const struct planner *planner, const void *state);
	void (*draw_panel)(struct pane pane, const struct planner *planner, const void *state);
	/* What it has to say when nothing else has. */
	void (*status)(struct text *text, const struct planner *planner, const void *state);
};

struct open_screen {
	const struct screen *screen;
	void *state;
};

/* Takes state, which free() can release. */
void screen_open(struct planner *planner, const struct screen *screen, void *state);
/* Closes all but so many. */
void screens_close(struct planner *planner, size_t kept);
void screens_refresh(struct planner *planner, bool changed);
/* NULL if that screen is not open. */
void *screen_state(const struct planner *planner, const struct screen *screen);

#endif
