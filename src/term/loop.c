#include "term/loop.h"

#include <stdio.h>
#include <stdlib.h>

#include "screens/frame.h"
#include "term/events.h"
#include "term/terminal.h"

enum {
	/* A frame waits this long for its preview, so that one frame can carry both. */
	PREVIEW_MS = 4,
	PROGRESS_MS = 100,
};

struct loop {
	struct launch launch;
	struct planner planner;
	struct terminal *terminal;
	struct events events;
	struct canvas canvas;
	ARRAY(key_code) early; /* keys typed while the map was loading */
	struct viewport shown;
	int rc;
	struct error *err;
};

static unsigned
wait_for_events(struct loop *loop, int descriptor, int timeout_ms)
{
	const unsigned happened = events_wait(&loop->events, descriptor, timeout_ms);

	/* The next frame takes the screen again. */
	if ((happened & EVENT_SUSPEND) != 0) {
		terminal_leave(loop->terminal);
		events_suspend();
	}
	return happened & ~(unsigned)EVENT_SUSPEND;
}

/* Until this is collected, the session and GDAL belong to the thread that runs it. */
static void
load(void *context, struct progress *progress)
{
	struct loop *loop = context;
	struct session *session = &loop->planner.session;

	loop->launch.progress = progress;
	loop->rc = session_open(session, &loop->launch, loop->err);
	if (loop->rc == 0)
		loop->rc = session_begin(session, NULL, loop->err);
	session->map.progress = progress;
	if (loop->rc == 0)
		loop->rc = planner_start(&loop->planner, true, loop->err);
	session->map.progress = NULL;
}

static void
load_with_progress(struct loop *loop)
{
	struct worker *loader = worker_new();
	const double began = work_now_ms();

	worker_start(loader, load, loop);
	while (!worker_collect(loader, 0)) {
		const bool stopped = wait_for_events(loop, worker_descriptor(loader),
						     PROGRESS_MS) != 0;

		for (struct input input;
		     (input = terminal_read(loop->terminal)).kind != INPUT_NONE;) {
			if (input.key == PRESS_ESCAPE && loop->early.count == 0)
				worker_cancel(loader);
			ARRAY_PUSH(loop->early, input.key);
		}
		if (stopped)
			worker_cancel(loader);
		if (work_now_ms() - began < PROGRESS_MS)
			continue;
		terminal_fit(loop->terminal, &loop->canvas);
		frame_draw_loading(&loop->canvas, worker_share_done(loader),
				   (work_now_ms() - began) / 1000);
		terminal_show(loop->terminal, &loop->canvas);
	}
	worker_free(loader);
}

static void
press(struct loop *loop, key_code key)
{
	if (key == NO_KEY || loop->planner.quitting)
		return;
	planner_key(&loop->planner, key);
	/* The key may have opened a panel, and the next one moves within what is left. */
	frame_arrange(&loop->canvas, &loop->planner);
}

/* All that has been typed is taken before anything is drawn, so a held key never overshoots. */
static void
take_input(struct loop *loop)
{
	struct planner *planner = &loop->planner;

	for (struct input input;
	     !planner->quitting && (input = terminal_read(loop->terminal)).kind != INPUT_NONE;) {
		const struct pane map = frame_map_pane(&loop->canvas, planner);
		const bool on_map = box_holds((struct box){0, 0, map.width, map.height},
					      input.x - map.x, input.y - map.y);

		if (input.kind == INPUT_RESIZE) {
			terminal_fit(loop->terminal, &loop->canvas);
			frame_arrange(&loop->canvas, planner);
		} else if (input.kind == INPUT_KEY) {
			press(loop, input.key);
		} else if (input.kind == INPUT_PASTE) {
			planner_paste(planner, input.text);
		} else if (on_map && planner_shows_map_keys(planner)) {
			planner_click(planner, input.x - map.x, input.y - map.y);
			if (input.kind == INPUT_WHEEL)
				planner_run_line(planner, input.inward ? "zoom-in" : "zoom-out", 1);
		}
	}
}

static bool
map_has_moved(const struct loop *loop)
{
	const struct viewport *viewport = &loop->planner.viewport;

	return viewport->metres != loop->shown.metres ||
	       vec_distance(viewport->corner, loop->shown.corner) > 0;
}

static void
show_frame(struct loop *loop)
{
	struct planner *planner = &loop->planner;

	/* Detail changes only with a frame that is sent whole anyway. */
	if (map_has_moved(loop))
		loop->canvas.slow = terminal_is_slow(loop->terminal);
	frame_arrange(&loop->canvas, planner);
	frame_draw(&loop->canvas, planner);
	terminal_use_mouse(loop->terminal, planner->session.document.settings->view.mouse);
	terminal_show(loop->terminal, &loop->canvas);

	loop->shown = planner->viewport;
}

static void
converse(struct loop *loop, word_list first)
{
	struct planner *planner = &loop->planner;
	unsigned happened = 0;

	terminal_fit(loop->terminal, &loop->canvas);
	frame_arrange(&loop->canvas, planner);
	EACH (line, first)
		planner_run_line(planner, *line, 1);
	EACH (key, loop->early)
		press(loop, *key);
	for (;;) {
		bool waiting;

		take_input(loop);
		if ((happened & EVENT_INTERRUPT) != 0)
			press(loop, CONTROL('c'));
		if ((happened & EVENT_FILES) != 0)
			planner_files_changed(planner);
		if ((happened & EVENT_ENDED) == 0)
			planner_update(planner, PREVIEW_MS);
		if ((happened & EVENT_ENDED) != 0 || planner->quitting)
			return;
		if (planner->watched.at != loop->events.files.at)
			events_watch(&loop->events, planner->watched);
		/* A pan or a zoom sends the whole map, and a slow link would queue every one. */
		waiting = map_has_moved(loop) && terminal_is_behind(loop->terminal);
		if (!waiting)
			show_frame(loop);
		happened = wait_for_events(loop, worker_descriptor(planner->worker),
					   waiting ? PROGRESS_MS : planner_timeout_ms(planner));
	}
}

int
loop_run(const struct launch *launch, word_list first, struct error *err)
{
	struct loop *loop = memory_new(1, sizeof(*loop));
	bool kept;
	int rc;

	loop->launch = *launch;
	loop->err = err;
	events_begin(&loop->events);
	if (terminal_open(&loop->terminal, err) < 0) {
		free(loop);
		return -1;
	}
	load_with_progress(loop);
	if (loop->rc == 0)
		converse(loop, first);
	if (loop->planner.broken)
		*err = loop->planner.message;
	rc = loop->planner.broken ? -1 : loop->rc;
	kept = loop->rc == 0 && session_is_unsaved(&loop->planner.session) &&
	       !loop->planner.discarding;
	/* The work first: on a dropped line, putting the terminal back may block. */
	planner_release(&loop->planner);
	terminal_close(loop->terminal);
	if (kept && loop->planner.autosave.failed)
		rc = error_set(err, "unsaved work could not be kept: %s",
			       loop->planner.autosave.err.text);
	else if (kept)
		fputs("Unsaved work has been kept; fellway --resume opens it.\n", stderr);
	events_end(&loop->events);
	canvas_release(&loop->canvas);
	free(loop->early.at);
	free(loop);
	return rc;
}
