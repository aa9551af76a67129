/*
 * planner.h - all that the planner knows, and the ways in which it is driven.
 *
 * One thread owns it. While the worker runs it only reads the world, and any
 * change first calls the worker off and waits for it.
 */
#ifndef APP_PLANNER_H
#define APP_PLANNER_H

#include "app/preview.h"
#include "app/prompt.h"
#include "app/screen.h"
#include "app/tactics.h"
#include "app/worker.h"
#include "io/recovery.h"
#include "plan/track.h"
#include "scene/overlay.h"

struct preview {
	struct preview_request wanted, answered;
	bool active; /* whether one is wanted at all */
	struct route *route; /* to answered.to; NULL, with why_not, if there is none */
	struct error why_not;
	struct shading shading;
};

/* How the view came to be as it is, and so what a resize does. */
enum framing { FRAMED_OPENING, FRAMED_WHOLE, FRAMED_PLAN, FRAMED_BY_HAND };

struct autosave {
	bool enabled;
	struct worker *worker;
	struct recovery recovery;
	struct arena arena;
	uint64_t revision; /* that was last handed over */
	struct text text;
	bool failed;
	struct error err;
};

/* A command that is waiting its turn, with the cursor as it was. */
struct typed_ahead {
	char *line;
	struct cell cursor;
	int count;
};

typedef ARRAY(key_code) key_array;

enum task { TASK_NONE, TASK_PREVIEW, TASK_FIELD, TASK_JOB };

/* Moments, by work_now_ms(), at which something is due; 0 for never. */
enum alarm { ALARM_PLAY, ALARM_SCREEN, ALARM_SAVE, ALARM_REREAD, ALARM_COUNT };

struct planner {
	struct session session;
	struct network network; /* the strategic one, always up to date */
	struct tactics tactics;
	struct text *out; /* what a script prints; NULL at a terminal */

	struct pyramid pyramid;
	struct regions *regions; /* for their overlay, which builds those in view */
	unsigned pyramid_of; /* the load that it was made for */
	struct viewport viewport;
	enum framing framing;
	struct box framed; /* the bounds, and the size of a cell, that it was last opened on */
	double framed_cell;
	struct cell cursor;
	ARRAY(struct open_screen) screens;
	enum overlay overlay;
	bool panel_flipped, glyphs_flipped; /* from what the window would have */
	bool routes_hidden, keys_shown;
	bool untouched; /* no key has been pressed */
	word_list watched; /* the files that are read again when they change */
	const char *selected_waypoint, *selected_unit; /* names, or NULL */

	const char *sought;
	size_t match;
	struct track track;
	struct route *track_best;
	bool playing;
	uint64_t played, replanned; /* the revisions that these last made */
	bool quitting, discarding; /* the second, if unsaved work is not wanted */
	bool broken; /* the map can no longer be read; message says why */
	double scrub; /* seconds that the clock shown is ahead of the units' */

	struct preview preview;

	struct prompt prompt;
	int count; /* typed before a key */
	struct error message; /* its text, whether or not it is an error */
	bool message_is_error;
	const char *notice; /* what a script must be told of its last command, or NULL */
	const char *unused; /* which settings have no effect, and why; or NULL */

	struct worker *worker;
	enum task task;
	double task_began;
	struct previewer previewer;
	struct job *job;
	ARRAY(struct typed_ahead) typed_ahead;
	bool screen_coming; /* when the job is done */
	key_array held_keys;
	struct autosave autosave;
	double alarms[ALARM_COUNT];
};

/*
 * Call once its session has been begun, with out set if it runs a script. Only
 * an interactive one has a worker, and keeps unsaved work.
 */
int planner_start(struct planner *planner, bool interactive, struct error *err);
/* Finishes what was typed, and keeps unsaved work unless the user declined to. */
void planner_release(struct planner *planner);

/* Runs one line of the : prompt. */
int planner_command(struct planner *planner, const char *line, struct error *err);
void planner_key(struct planner *planner, key_code key);
/* Pasted text is never run: it goes into the prompt, or on the map is a point to go to. */
void planner_paste(struct planner *planner, const char *text);
/* In screen cells of the map. */
void planner_resize(struct planner *planner, int columns, int rows);
void planner_click(struct planner *planner, int column, int row);
void planner_files_changed(struct planner *planner);

/*
 * Collects finished work, starts more, and does whatever is due. It waits up to
 * timeout_ms milliseconds for a preview, so that one frame can show both.
 */
void planner_update(struct planner *planner, int timeout_ms);
/* Works out what the preview should be of, without starting on it. */
void planner_aim_preview(struct planner *planner);
/* Milliseconds until planner_update() has something to do; -1 for never. */
int planner_timeout_ms(const struct planner *planner);

/* What the worker has been at for long enough to mention, or NULL. */
const char *planner_busy_with(const struct planner *planner);
/* The time that the map is shown at. */
double planner_time(const struct planner *planner);

/* The route to the cursor as things are now, or one to where it just was; or NULL. */
const struct route *planner_preview(const struct planner *planner);
/* Why there is none, or NULL. */
const char *planner_why_no_preview(const struct planner *planner);
struct overlay_source planner_overlay(const struct planner *planner);
/* The same, having waited for any field that it needs. */
struct overlay_source planner_finish_overlay(struct planner *planner);

/* The override on the block that holds a cell, or NULL. */
const struct override *planner_override_at(const struct planner *planner, struct cell cell);

static inline struct plan *
planner_plan(const struct planner *planner)
{
	return document_plan(&planner->session.document);
}

/* The cells that have been read. */
static inline struct box
planner_bounds(const struct planner *planner)
{
	return planner->session.map.world->raster.lattice.box;
}

/* The one on top. */
static inline const struct screen *
planner_screen(const struct planner *planner)
{
	return ARRAY_LAST(planner->screens).screen;
}

static inline bool
planner_shows_map_keys(const struct planner *planner)
{
	return planner->screens.count == 1;
}

/* For app/ and screens/ alone. */
void planner_say(struct planner *planner, const char *format, ...) PRINTF_LIKE(2, 3);
void planner_complain(struct planner *planner, const struct error *err);
void planner_move_cursor(struct planner *planner, struct cell cell);

void planner_set_alarm(struct planner *planner, enum alarm alarm, double milliseconds);
/* Whether work in hand may yet open a screen or a prompt, and so change what keys mean. */
bool planner_holds_keys(const struct planner *planner);
/* Calls off a preview, and waits until the worker has let go of the world. */
void planner_quiesce(struct planner *planner);
/* The same, and gives back the memory of its fields. */
void planner_drop_preview(struct planner *planner);
/* Catches up with the session after it has changed. */
int planner_refresh(struct planner *planner, struct error *err);
void planner_run_line(struct planner *planner, const char *line, int count);

#endif
