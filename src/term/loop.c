/*
 * loop.c - the planner at a terminal.
 *
 * This thread has the terminal, and lends the planner to another for each turn: taking input,
 * catching up, and drawing. While a turn is slow it keeps the last frame alive by itself.
 */
#include "term/loop.h"

#include <stdio.h>
#include <stdlib.h>

#include "commands/table.h"
#include "planner/dispatch.h"
#include "planner/framing.h"
#include "planner/life.h"
#include "planner/schedule.h"
#include "screens/frame.h"
#include "term/desk.h"
#include "term/events.h"
#include "view/map.h"

enum {
	/* A frame waits this long for its preview, so that one frame can carry both. */
	PREVIEW_MS = 4,
	GRACE_MS = 1000,
	TURN_MS = 20, /* after which a turn counts as slow */
	PROGRESS_MS = 100,
};

/* During a turn, all of this is the other thread's. */
struct turn {
	struct launch launch;
	word_list first; /* commands yet to be run */
	struct planner planner;
	struct desk *desk;
	unsigned happened;
	bool behind, slow; /* as the link was when it began */
	struct canvas canvas;
	struct viewport drawn; /* as that last showed it */
	bool withheld; /* the frame, as the link has yet to carry the last */
	int rc;
	struct error *err;
};

struct loop {
	struct turn turn;
	struct worker *deputy;
	struct desk desk;
	struct terminal *terminal;
	struct events events;
	unsigned happened; /* and not yet passed on */
	bool resized;
	struct canvas shown;
	struct viewport viewport; /* of that */
};

static void
load(void *context, struct progress *progress)
{
	struct turn *turn = context;
	struct planner *planner = &turn->planner;

	(void)progress;
	turn->launch.progress = &turn->desk->progress;
	planner->watcher = desk_note;
	planner->watcher_context = turn->desk;
	turn->rc = session_open(&planner->session, &turn->launch, turn->err);
	if (turn->rc == 0)
		turn->rc = session_begin(&planner->session, NULL, turn->err);
	if (turn->rc == 0)
		turn->rc = planner_start(planner, &repertoire, true, turn->err);
}

static void
take_input(struct turn *turn, struct input input)
{
	struct planner *planner = &turn->planner;
	const struct pane map = frame_map_pane(&turn->canvas, planner);

	if (input.kind == INPUT_KEY && input.key != NO_KEY) {
		planner_key(planner, input.key);
	} else if (input.kind == INPUT_PASTE) {
		planner_paste(planner, input.text);
	} else if (input.kind != INPUT_KEY && planner_shows_map_keys(planner) &&
		   box_holds((struct box){0, 0, map.width, map.height}, input.x - map.x,
			     input.y - map.y)) {
		planner_click(planner, input.x - map.x, input.y - map.y);
		if (input.kind == INPUT_WHEEL)
			planner_run_line(planner, input.inward ? "zoom-in" : "zoom-out", 1);
	}
	free((void *)input.text);
	/* It may have opened a panel, and the next key moves within what is left. */
	if (!planner->quitting)
		frame_arrange(&turn->canvas, planner);
}

static void
draw(struct turn *turn)
{
	struct planner *planner = &turn->planner;
	const bool moved = planner->viewport.metres != turn->drawn.metres ||
			   vec_distance(planner->viewport.corner, turn->drawn.corner) > 0;

	/* A pan or a zoom sends the whole map, and a slow link would queue every one. */
	turn->withheld = moved && turn->behind;
	if (turn->withheld)
		return;
	/* Detail changes only with a frame that is sent whole anyway. */
	if (moved)
		turn->canvas.slow = turn->slow;
	frame_arrange(&turn->canvas, planner);
	frame_draw(&turn->canvas, planner);
	turn->drawn = planner->viewport;
}

/* All that has been typed is taken before anything is drawn, so a held key never overshoots. */
static void
take_turn(void *context, struct progress *progress)
{
	struct turn *turn = context;
	struct planner *planner = &turn->planner;

	(void)progress;
	frame_arrange(&turn->canvas, planner);
	for (; turn->first.count > 0; turn->first.count--)
		planner_run_line(planner, *turn->first.at++, 1);
	for (struct input input;
	     !planner->quitting && (input = desk_take(turn->desk)).kind != INPUT_NONE;)
		take_input(turn, input);
	if ((turn->happened & EVENT_FILES) != 0)
		planner_files_changed(planner);
	if ((turn->happened & EVENT_ENDED) == 0)
		planner_update(planner, PREVIEW_MS);
	if ((turn->happened & EVENT_ENDED) == 0 && !planner->quitting)
		draw(turn);
}

/* Returns whether there was an Esc. */
static bool
read_input(struct loop *loop)
{
	bool escaped = false;

	for (struct input input; (input = terminal_read(loop->terminal)).kind != INPUT_NONE;) {
		escaped |= input.kind == INPUT_KEY && input.key == PRESS_ESCAPE;
		loop->resized |= input.kind == INPUT_RESIZE;
		if (input.kind != INPUT_RESIZE && (input.kind != INPUT_KEY || input.key != NO_KEY))
			desk_put(&loop->desk, input);
	}
	return escaped;
}

/* Returns whether the user asked for the work in hand to stop. */
static bool
wait_for_input(struct loop *loop, int descriptor, int timeout_ms, bool *escaped)
{
	const unsigned happened = events_wait(&loop->events, descriptor, timeout_ms);

	/* The next frame takes the screen again. */
	if ((happened & EVENT_SUSPEND) != 0) {
		terminal_leave(loop->terminal);
		events_suspend();
	}
	*escaped = read_input(loop);
	if ((happened & EVENT_INTERRUPT) != 0)
		desk_put(&loop->desk, (struct input){INPUT_KEY, .key = CONTROL('c')});
	loop->happened |= happened;
	return (happened & EVENT_INTERRUPT) != 0;
}

static void
load_with_progress(struct loop *loop)
{
	const double began = work_now_ms();

	worker_start(loop->deputy, load, &loop->turn);
	while (!worker_collect(loop->deputy, 0)) {
		const bool untouched = loop->desk.inputs.count == 0;
		bool escaped;

		if (wait_for_input(loop, worker_descriptor(loop->deputy), PROGRESS_MS, &escaped) ||
		    (escaped && untouched) || (loop->happened & EVENT_ENDED) != 0)
			desk_cancel(&loop->desk);
		if (work_now_ms() - began < PROGRESS_MS)
			continue;
		terminal_fit(loop->terminal, &loop->shown);
		frame_draw_loading(&loop->shown, loop->desk.progress.share,
				   (work_now_ms() - began) / 1000);
		terminal_show(loop->terminal, &loop->shown);
	}
}

/* Moves the cursor over the last frame; and once the wait is worth a mention, says what it is for.
 */
static void
stand_in(struct loop *loop, double waited_ms)
{
	const bool noticeable = waited_ms >= PROGRESS_MS;
	const struct forecast forecast = desk_forecast(&loop->desk, &loop->viewport, noticeable);

	if (loop->resized || loop->shown.glyphs == NULL)
		return;
	if (forecast.knows_cursor)
		map_cursor_move(&loop->shown, viewport_spot(&loop->viewport, forecast.cursor));
	if (noticeable && forecast.work.text[0] != '\0')
		frame_draw_waiting(
			&loop->shown, label_format("Working on %.20s", forecast.work.text).text,
			loop->desk.progress.share, waited_ms / 1000, forecast.typed.text);
	palette_finish(&loop->shown);
	terminal_show(loop->terminal, &loop->shown);
}

static void
lend_planner(struct loop *loop)
{
	struct turn *turn = &loop->turn;
	const double began = work_now_ms();

	bool escaped;

	if (loop->resized)
		terminal_fit(loop->terminal, &turn->canvas);
	turn->happened = loop->happened;
	turn->behind = terminal_is_behind(loop->terminal);
	turn->slow = terminal_is_slow(loop->terminal);
	loop->happened &= EVENT_ENDED;
	loop->resized = false;
	worker_start(loop->deputy, take_turn, turn);
	for (int patience = TURN_MS; !worker_collect(loop->deputy, patience); patience = 0) {
		stand_in(loop, work_now_ms() - began);
		if (wait_for_input(loop, worker_descriptor(loop->deputy), PROGRESS_MS / 2,
				   &escaped))
			desk_cancel(&loop->desk);
		/* Once the line has dropped, a change has a little while to finish and be kept. */
		if ((loop->happened & EVENT_ENDED) != 0) {
			if (worker_collect(loop->deputy, GRACE_MS))
				return;
			desk_cancel(&loop->desk);
		}
	}
}

static void
converse(struct loop *loop)
{
	const struct turn *turn = &loop->turn;
	const struct planner *planner = &turn->planner;
	bool escaped;

	loop->resized = true;
	read_input(loop);
	for (;;) {
		lend_planner(loop);
		if ((turn->happened & EVENT_ENDED) != 0 || planner->quitting)
			return;
		events_watch(&loop->events, planner->watched);
		if (!turn->withheld && !loop->resized) {
			canvas_copy(&loop->shown, &turn->canvas);
			loop->viewport = turn->drawn;
			terminal_use_mouse(loop->terminal,
					   planner->session.document.settings->view.mouse);
			terminal_show(loop->terminal, &loop->shown);
		}
		if (loop->desk.taken == loop->desk.inputs.count && !loop->resized &&
		    loop->happened == 0)
			wait_for_input(loop, worker_descriptor(planner->worker),
				       turn->withheld ? PROGRESS_MS : planner_timeout_ms(planner),
				       &escaped);
	}
}

static int
finish(struct loop *loop, struct error *err)
{
	struct planner *planner = &loop->turn.planner;
	const bool kept = loop->turn.rc == 0 && session_is_unsaved(&planner->session) &&
			  !planner->discarding;
	int rc = planner->broken ? -1 : loop->turn.rc;

	if (planner->broken)
		*err = planner->message;
	/* The work first: on a dropped line, putting the terminal back may block. */
	session_watch(&planner->session, NULL);
	planner_release(planner);
	terminal_close(loop->terminal);
	if (kept && planner->autosave.failed)
		rc = error_set(err, "unsaved work could not be kept: %s",
			       planner->autosave.err.text);
	else if (kept)
		fputs("Unsaved work has been kept; fellway --resume opens it.\n", stderr);
	return rc;
}

int
loop_run(const struct launch *launch, word_list first, struct error *err)
{
	struct loop *loop = memory_new(1, sizeof(*loop));
	int rc;

	loop->turn.launch = *launch;
	loop->turn.first = first;
	loop->turn.desk = &loop->desk;
	loop->turn.err = err;
	desk_init(&loop->desk);
	events_begin(&loop->events);
	rc = terminal_open(&loop->terminal, err);
	if (rc == 0) {
		loop->deputy = worker_new();
		load_with_progress(loop);
		if (loop->turn.rc == 0)
			converse(loop);
		worker_free(loop->deputy);
		rc = finish(loop, err);
	}
	events_end(&loop->events);
	desk_release(&loop->desk);
	canvas_release(&loop->shown);
	canvas_release(&loop->turn.canvas);
	free(loop);
	return rc;
}
