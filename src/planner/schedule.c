#include "planner/schedule.h"

#include <stdlib.h>

#include "planner/autosave.h"
#include "planner/dispatch.h"
#include "planner/framing.h"
#include "planner/job.h"
#include "planner/play.h"
#include "planner/previewing.h"

enum { REDRAW_MS = 250 }; /* of progress */

void
planner_files_changed(struct planner *planner)
{
	/* An editor may save in several steps. */
	planner_set_alarm(planner, ALARM_REREAD, 80);
}

int
planner_timeout_ms(const struct planner *planner)
{

	double soonest = planner->task != TASK_NONE && !planner_works_unseen(planner) ? REDRAW_MS
										      : INFINITY;

	for (int alarm = 0; alarm < ALARM_COUNT; alarm++)
		if (planner->alarms[alarm] > 0 && (planner->job == NULL || alarm == ALARM_SAVE))
			soonest = fmin(soonest, planner->alarms[alarm] - work_now_ms());
	return isinf(soonest) ? -1 : (int)ceil(fmax(soonest, 0));
}

/*
 * Each runs with the cursor where it was typed, which then goes back unless the command moved it.
 */
static void
run_typed_ahead(struct planner *planner)
{
	while (planner->job == NULL && planner->typed_ahead.count > 0) {
		const struct typed_ahead typed = planner->typed_ahead.at[0];
		const struct cell cursor = planner->cursor;

		memmove(planner->typed_ahead.at, planner->typed_ahead.at + 1,
			--planner->typed_ahead.count * sizeof(typed));
		planner->cursor = typed.cursor;
		planner_run_line(planner, typed.line, typed.count);
		if (cell_equal(planner->cursor, typed.cursor))
			planner_move_cursor(planner, cursor);
		free(typed.line);
	}
}

/* Those meant for a screen are dropped if it did not open. */
static void
press_held_keys(struct planner *planner)
{
	const key_array keys = planner->held_keys;
	const bool stranded = planner->screen_coming && planner_shows_map_keys(planner);

	planner->held_keys = (key_array){0};
	planner->screen_coming = false;
	if (!stranded)
		EACH (key, keys)
			planner_key(planner, *key);
	free(keys.at);
}

static void
collect(struct planner *planner, int timeout_ms)
{
	struct error err;

	if (planner->task == TASK_NONE || !worker_collect(planner->worker, timeout_ms))
		return;
	if (planner->task != TASK_JOB) {
		planner_take_preview(planner);
		return;
	}
	if (job_finish(planner, &err) < 0)
		planner_complain(planner, &err);
	run_typed_ahead(planner);
	if (!planner_holds_keys(planner))
		press_held_keys(planner);
}

static void
ring_screens(struct planner *planner)
{
	for (size_t i = 0; i < planner->screens.count; i++)
		if (planner->screens.at[i].screen->ring != NULL)
			planner->screens.at[i].screen->ring(planner, planner->screens.at[i].state);
}

static void
ring_alarms(struct planner *planner)
{
	for (enum alarm alarm = 0; alarm < ALARM_COUNT; alarm++) {
		if (planner->alarms[alarm] == 0 || planner->alarms[alarm] > work_now_ms() ||
		    (planner->job != NULL && alarm != ALARM_SAVE))
			continue;
		planner->alarms[alarm] = 0;
		if (alarm == ALARM_PLAY)
			play_tick(planner);
		else if (alarm == ALARM_SCREEN)
			ring_screens(planner);
		else if (alarm == ALARM_SAVE)
			autosave_write(planner);
		else
			planner_run_line(planner, "reload!", 1);
	}
}

void
planner_update(struct planner *planner, int timeout_ms)
{
	const double deadline = work_now_ms() + timeout_ms;

	collect(planner, 0);
	ring_alarms(planner);
	while (!planner->quitting) {
		const int left = (int)ceil(deadline - work_now_ms());

		if (planner->job == NULL)
			planner_pursue_preview(planner);
		if (left <= 0 || planner->task == TASK_NONE || planner_works_unseen(planner))
			return;
		collect(planner, left);
	}
}
