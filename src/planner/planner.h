/*
 * planner.h - all that the planner knows.
 *
 * One thread has it at a time. Its worker only reads the world, and any change first calls the
 * worker off and waits for it.
 */
#ifndef PLANNER_PLANNER_H
#define PLANNER_PLANNER_H

#include "engine/preview.h"
#include "engine/tactics.h"
#include "plan/track.h"
#include "planner/prompt.h"
#include "planner/screen.h"
#include "planner/worker.h"
#include "scene/overlay.h"
#include "session/recovery.h"
#include "session/session.h"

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

/* The commands and screens that plug into it. */
struct repertoire {
	const struct command *commands; /* ends with a NULL name */
	const struct screen *home;
};

/* Told of each piece of work that may be slow, just before it starts. */
typedef void planner_watcher(void *context, const struct planner *planner, const char *work);

struct planner {
	const struct repertoire *repertoire;
	planner_watcher *watcher; /* or NULL */
	void *watcher_context;

	struct session session;
	struct network network; /* the strategic one, always up to date */
	struct tactics tactics;
	struct text *out; /* what a script prints; NULL at a terminal */
	bool out_is_json; /* as it was last added to */

	struct pyramid pyramid;
	struct regions *regions; /* for their overlay, which builds those in view */
	unsigned pyramid_of; /* the load that it was made for */
	struct viewport viewport;
	enum framing framing;
	struct box framed; /* the bounds, and the size of a cell, that it was last opened on */
	double framed_cell;
	struct cell cursor;
	struct vec pointed; /* the very point that it was last sent to */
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

/* As put on the point that was typed, or on a mapped place, if its cell holds one. */
struct stop planner_cursor_stop(const struct planner *planner);

/* The time that the map is shown at. */
double planner_time(const struct planner *planner);

static inline struct plan *
planner_plan(const struct planner *planner)
{
	return document_plan(&planner->session.document);
}

static inline const struct world *
planner_world(const struct planner *planner)
{
	return map_world(planner->session.map);
}

static inline const struct rules *
planner_rules(const struct planner *planner)
{
	return graph_rules(planner->network.graph);
}

/* The cells that have been read. */
static inline struct box
planner_bounds(const struct planner *planner)
{
	return planner_world(planner)->raster.lattice.box;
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

void planner_say(struct planner *planner, const char *format, ...) PRINTF_LIKE(2, 3);
void planner_complain(struct planner *planner, const struct error *err);
/* work is NULL if the session is about to go. */
void planner_announce(const struct planner *planner, const char *work);
void planner_set_alarm(struct planner *planner, enum alarm alarm, double milliseconds);
#endif
