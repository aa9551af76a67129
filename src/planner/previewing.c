#include "planner/previewing.h"

#include "planner/job.h"

enum { NOTICEABLE_MS = 150 }; /* work shorter than this is not worth a mention */

const char *
planner_busy_with(const struct planner *planner)
{
	const bool shading = planner->task == TASK_FIELD &&
			     preview_shades(&planner->preview.wanted);

	if (work_now_ms() - planner->task_began < NOTICEABLE_MS)
		return NULL;
	if (planner->task == TASK_JOB)
		return planner->job->title;
	return planner->task == TASK_PREVIEW || shading ? "Searching" : NULL;
}

void
planner_take_preview(struct planner *planner)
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
		shading_release(&preview->shading);
		preview->shading = previewer->shading;
		previewer->shading = (struct shading){0};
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
	planner_take_preview(planner);
}

void
planner_drop_preview(struct planner *planner)
{
	planner_quiesce(planner);
	previewer_release(&planner->previewer);
	previewer_init(&planner->previewer);
	shading_release(&planner->preview.shading);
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
	if (tactics_prepare(&planner->tactics, planner->session.map, document, &err) < 0) {
		screen_open(planner, planner->repertoire->home, NULL);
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
						    planner_world(planner)),
			.from_offset = waypoint_stop(&plan->waypoints.at[from]).offset,
			.range = planner_rules(planner)->range,
			.depart = plan_departure(plan, from, planner->network.graph),
		};
	preview->wanted.version = graph_version(preview->wanted.network.graph);
	preview->wanted.steered = preview->wanted.network.surcharge != NULL ? planner->tactics.made
									    : 0;
	preview->wanted.to = planner->cursor;
	preview->wanted.shade = overlay_shade(planner->overlay);
	preview->wanted.budget = preview->active ? planner_rules(planner)->budget : budget_none();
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
	const struct shading *shading = &preview->shading;
	const enum shade shade = overlay_shade(planner->overlay);
	const bool same = preview_same_field(&shading->request, &preview->wanted);
	const bool fresh = same && shading->request.shade == shade;

	return (struct overlay_source){
		planner->overlay,
		shade != SHADE_NONE || planner->overlay == OVERLAY_NONE ? preview->wanted.network
									: planner->network,
		fresh ? shading->values : NULL,
		fresh ? shading->nexts : NULL,
		same && isnormal(preview->wanted.budget.most) ? shading->reached : NULL,
		planner->regions,
		preview->wanted.from_name};
}

struct overlay_source
planner_finish_overlay(struct planner *planner)
{
	struct preview *preview = &planner->preview;

	planner_quiesce(planner);
	planner_aim_preview(planner);
	if (preview_shades(&preview->wanted) &&
	    !preview_same_shading(&preview->wanted, &preview->shading.request)) {
		planner->previewer.request = preview->wanted;
		planner->task = TASK_FIELD;
		worker_start(planner->worker, previewer_finish, &planner->previewer);
		while (!worker_collect(planner->worker, 20))
			if (progress_cancelled(planner->session.progress))
				worker_cancel(planner->worker);
		planner_take_preview(planner);
	}
	return planner_overlay(planner);
}

static enum task
next_task(const struct preview *preview)
{
	if (preview->active && !preview_same_route(&preview->wanted, &preview->answered))
		return TASK_PREVIEW;
	if ((preview->active || preview_shades(&preview->wanted)) &&
	    !preview_same_shading(&preview->wanted, &preview->shading.request))
		return TASK_FIELD;
	return TASK_NONE;
}

/*
 * An old answer is never waited for: the worker is called off, and asked again once it has stopped.
 */
void
planner_pursue_preview(struct planner *planner)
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

bool
planner_works_unseen(const struct planner *planner)
{
	return planner->task == TASK_FIELD && !preview_shades(&planner->preview.wanted) &&
	       next_task(&planner->preview) == TASK_FIELD;
}
