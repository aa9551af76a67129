/* schedule.c - what the planner does between keys: the worker's chores, and alarms. */
#include <stdlib.h>

#include "app/command.h"

enum {
	NOTICEABLE_MS = 150, /* work shorter than this is not worth a mention */
	REDRAW_MS = 250, /* of progress */
};

void
planner_set_alarm(struct planner *planner, enum alarm alarm, double milliseconds)
{
	planner->alarms[alarm] = work_now_ms() + milliseconds;
}

void
planner_files_changed(struct planner *planner)
{
	/* An editor may save in several steps. */
	planner_set_alarm(planner, ALARM_REREAD, 80);
}

const char *
planner_busy_with(const struct planner *planner)
{
	const bool shading = planner->task == TASK_FIELD &&
			     planner->preview.wanted.overlay != OVERLAY_NONE;

	if (work_now_ms() - planner->task_began < NOTICEABLE_MS)
		return NULL;
	if (planner->task == TASK_JOB)
		return planner->job->title;
	return planner->task == TASK_PREVIEW || shading ? "Searching" : NULL;
}

int
planner_timeout_ms(const struct planner *planner)
{
	const bool unseen = planner->task == TASK_FIELD &&
			    planner->preview.wanted.overlay == OVERLAY_NONE;
	double soonest = planner->task != TASK_NONE && !unseen ? REDRAW_MS : INFINITY;

	for (int alarm = 0; alarm < ALARM_COUNT; alarm++)
		if (planner->alarms[alarm] > 0 && (planner->job == NULL || alarm == ALARM_SAVE))
			soonest = fmin(soonest, planner->alarms[alarm] - work_now_ms());
	return isinf(soonest) ? -1 : (int)ceil(fmax(soonest, 0));
}

static void
take_preview(struct planner *planner)
{
	struct previewer *previewer = &planner->previewer;
	struct preview *preview = &planner->preview;

	if (previewer->done && planner->task == TASK_PREVIEW) {
		route_free(preview->route);
		preview->route = previewer->route;
		preview->why_not = previewer->why_not;
		preview->answered = previewer->request;
		previewer->route = NULL;
		screens_refresh(planner, false);
	} else if (previewer->done) {
		pages_free(preview->shading.values);
		preview->shading = previewer->shading;
		previewer->shading.values = NULL;
		if (preview->shading.refused)
			planner_complain(planner, &previewer->why_not);
	}
	planner->task = TASK_NONE;
}

void
planner_quiesce(struct planner *planner)
{
	if (planner->task != TASK_PREVIEW && planner->task != TASK_FIELD)
		return;
	worker_cancel(planner->worker);
	worker_collect(planner->worker, -1);
	take_preview(planner);
}

void
planner_drop_preview(struct planner *planner)
{
	planner_quiesce(planner);
	previewer_release(&planner->previewer);
	previewer_init(&planner->previewer);
	pages_free(planner->preview.shading.values);
	planner->preview.shading = (struct shading){0};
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
		take_preview(planner);
		return;
	}
	if (job_finish(planner, &err) < 0)
		planner_complain(planner, &err);
	run_typed_ahead(planner);
	if (!planner_holds_keys(planner))
		press_held_keys(planner);
}

static void
want_path(struct planner *planner)
{
	struct preview *preview = &planner->preview;
	const struct document *document = &planner->session.document;
	struct error err;

	/* The worker may be reading what this would change. */
	if (planner->tactics.network.graph != preview->wanted.network.graph)
		planner_quiesce(planner);
	if (tactics_prepare(&planner->tactics, &planner->session, &err) < 0) {
		screen_open(planner, &route_screen, NULL);
		planner_complain(planner, &err);
		return;
	}
	preview->wanted.network = planner->tactics.network;
	preview->wanted.from = document->units.at->cell;
	preview->wanted.from_name = "you";
	preview->wanted.from_offset = (struct vec){0, 0};
	preview->wanted.range = planner->tactics.radius;
	preview->wanted.depart = document->settings->journey.depart + document->elapsed;
	preview->active = !(planner->playing && document->units.at->state == UNIT_MOVING);
}

static enum previewing
previewing_of(const struct planner *planner)
{
	const struct open_screen *open = &ARRAY_LAST(planner->screens);

	while (open->screen->previewing == PREVIEW_AS_BENEATH)
		open--;
	return open->screen->previewing;
}

void
planner_aim_preview(struct planner *planner)
{
	struct preview *preview = &planner->preview;
	const struct document *document = &planner->session.document;
	const struct plan *plan = document_plan(document);
	const int under = plan_find_at(plan, planner->cursor);
	const enum previewing previewing = previewing_of(planner);
	int from = plan->anchor;

	if (previewing == PREVIEW_ALWAYS && under > 0)
		from = plan->waypoints.at[under].parent;
	/* On one of the sample's waypoints, it is the sample that is being looked at. */
	preview->active = previewing == PREVIEW_ALWAYS ||
			  (previewing == PREVIEW_LEG && !plan->finished &&
			   !(plan->sample && under > 0));
	if (planner->screens.at->screen->previewing == PREVIEW_PATH)
		want_path(planner);
	if (planner->screens.at->screen->previewing != PREVIEW_PATH)
		preview->wanted = (struct preview_request){
			.network = planner->network,
			.from = plan->waypoints.at[from].cell,
			.from_name = waypoint_title(&plan->waypoints.at[from],
						    planner->session.map.world),
			.from_offset = waypoint_stop(&plan->waypoints.at[from]).offset,
			.range = planner->network.graph->rules->range,
			.depart = plan_departure(plan, from, document->settings),
		};
	preview->wanted.version = preview->wanted.network.graph->version;
	preview->wanted.steered = preview->wanted.network.surcharge != NULL ? planner->tactics.made
									    : 0;
	preview->wanted.to = planner->cursor;
	preview->wanted.overlay = planner->overlay <= OVERLAY_CORRIDOR ? planner->overlay
								       : OVERLAY_NONE;
}

const struct route *
planner_preview(const struct planner *planner)
{
	const struct preview *preview = &planner->preview;

	return preview->active && preview_same_field(&preview->wanted, &preview->answered) &&
			       preview->route != NULL && preview->route->points.count > 1
		       ? preview->route
		       : NULL;
}

const char *
planner_why_no_preview(const struct planner *planner)
{
	const struct preview *preview = &planner->preview;

	return preview->active && preview->route == NULL &&
			       preview_same_field(&preview->wanted, &preview->answered)
		       ? preview->why_not.text
		       : NULL;
}

struct overlay_source
planner_overlay(const struct planner *planner)
{
	const struct preview *preview = &planner->preview;
	const bool fresh = preview->shading.request.overlay == planner->overlay &&
			   preview_same_field(&preview->shading.request, &preview->wanted);

	return (struct overlay_source){
		planner->overlay,
		planner->overlay <= OVERLAY_CORRIDOR ? preview->wanted.network : planner->network,
		fresh ? preview->shading.values : NULL, planner->regions,
		preview->wanted.from_name};
}

struct overlay_source
planner_finish_overlay(struct planner *planner)
{
	struct preview *preview = &planner->preview;

	planner_quiesce(planner);
	planner_aim_preview(planner);
	if (preview->wanted.overlay != OVERLAY_NONE &&
	    !preview_same_shading(&preview->wanted, &preview->shading.request)) {
		planner->previewer.request = preview->wanted;
		planner->task = TASK_FIELD;
		worker_start(planner->worker, previewer_finish, &planner->previewer);
		worker_collect(planner->worker, -1);
		take_preview(planner);
	}
	return planner_overlay(planner);
}

static enum task
next_task(const struct preview *preview)
{
	if (preview->active && !preview_same_route(&preview->wanted, &preview->answered))
		return TASK_PREVIEW;
	if ((preview->active || preview->wanted.overlay != OVERLAY_NONE) &&
	    !preview_same_shading(&preview->wanted, &preview->shading.request))
		return TASK_FIELD;
	return TASK_NONE;
}

/*
 * An old answer is never waited for: the worker is called off, and asked again once it has stopped.
 */
static void
pursue_preview(struct planner *planner)
{
	const struct preview_request *wanted = &planner->preview.wanted,
				     *asked = &planner->previewer.request;
	enum task task;

	planner_aim_preview(planner);
	task = next_task(&planner->preview);
	if (planner->task != TASK_NONE) {
		if (task != planner->task ||
		    !(task == TASK_PREVIEW ? preview_same_route(wanted, asked)
					   : preview_same_shading(wanted, asked)))
			worker_cancel(planner->worker);
		return;
	}
	if (task == TASK_NONE)
		return;
	if (!preview_same_field(wanted, asked) || planner->previewer.done)
		planner->task_began = work_now_ms();
	planner->previewer.request = *wanted;
	planner->task = task;
	worker_start(planner->worker,
		     task == TASK_PREVIEW ? previewer_find_route : previewer_finish,
		     &planner->previewer);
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
			pursue_preview(planner);
		if (left <= 0 || planner->task == TASK_NONE ||
		    (planner->task == TASK_FIELD && next_task(&planner->preview) == TASK_FIELD &&
		     planner->preview.wanted.overlay == OVERLAY_NONE))
			return;
		collect(planner, left);
	}
}
