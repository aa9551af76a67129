/* watch.c - watching a search spread. */
#include "engine/replay.h"
#include "screens/screens.h"

enum { TICKS = 10000 / TICK_MS }; /* that a whole search is to take */

struct watch {
	struct replay *replay;
	int haste; /* doublings of its speed */
	bool timeless; /* there is a clock, which it leaves out */
};

static int
nodes_a_tick(const struct watch *watch)
{
	return (int)clamp(ceil(ldexp(replay_state(watch->replay).effort / TICKS, watch->haste)), 1,
			  1e5);
}

static bool
tick(struct planner *planner, void *state)
{
	struct watch *watch = state;
	const struct replay_state now = replay_state(watch->replay);

	(void)planner;
	if (now.route != NULL)
		replay_restart(watch->replay, now.weight);
	return replay_advance(watch->replay, (size_t)nodes_a_tick(watch));
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct watch *watch = state;

	if (action == LIST_SELECT) {
		watch->haste = int_clamp(watch->haste - by, -20, 8);
	} else if (action == LIST_APPLY) {
		call->planner->playing = false;
		replay_advance(watch->replay, (size_t)call->count);
	} else {
		replay_restart(watch->replay,
			       clamp(replay_state(watch->replay).weight + 0.25 * by, 0, 3));
	}
	return 0;
}

static void
release(void *payload)
{
	const struct watch *watch = payload;

	if (watch != NULL)
		replay_free(watch->replay);
}

static void
close_watch(struct planner *planner, void *state)
{
	(void)planner;
	release(state);
}

static void
mark_frontier(void *context, struct vec at, int level)
{
	struct scene *scene = context;
	const struct cell pixel = cell_under(scene_pixel(scene, at), 0);

	if (level == scene->level &&
	    box_holds((struct box){0, 0, scene->width, scene->height}, pixel.x, pixel.y))
		scene_at(scene, pixel.x, pixel.y)->veil = VEIL_FRONTIER;
}

static void
mark_buoy(void *context, struct vec at, int level)
{
	scene_mark_cell(context, cell_under(at, level), (struct mark){.kind = MARK_BUOY});
}

static void
draw_wake(void *context, struct vec at, int level)
{
	struct scene *scene = context;

	if (level == scene->level)
		scene_line_to(scene, scene_pixel(scene, at));
	else
		scene_line(scene, (struct line){.style = LINE_WALK});
}

static void
add_search(struct scene *scene, const struct planner *planner, const void *state)
{
	const struct watch *watch = state;
	const struct route *route = replay_state(watch->replay).route;

	(void)planner;
	for (int y = 0; y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			const enum reached reached =
				replay_at(watch->replay,
					  cell_under(scene_position(scene, x, y), scene->level));

			if (reached != UNREACHED)
				scene_at(scene, x, y)->veil = reached == EXPLORED ? VEIL_EXPLORED
										  : VEIL_FRONTIER;
		}
	}
	/* Far out, a pixel's middle would seldom be on the frontier. */
	replay_visit_frontier(watch->replay, mark_frontier, scene);
	if (route == NULL && replay_state(watch->replay).stretches > 1) {
		replay_visit_buoys(watch->replay, mark_buoy, scene);
		scene_line(scene, (struct line){.style = LINE_WALK});
		replay_visit_sailed(watch->replay, draw_wake, scene);
	}
	if (route == NULL)
		return;
	scene_add_route(scene, route, (struct line){.style = LINE_ROUTE});
	scene_add_arrows(scene, route, (struct line){.style = LINE_ROUTE});
}

static void
add_count(struct column *column, const struct planner *planner, enum veil veil, size_t count)
{
	const struct glyph glyph = ground_glyph(
		column->pane.canvas, &(struct scene){.pyramid = &planner->pyramid},
		(struct pixel){.paint = PAINT_GROUND, .veil = (uint8_t)veil}, SCATTER_SPARSE);

	pane_paint(column->pane, 0, column->y, glyph.character, glyph.style);
	column_pair(column, veil_looks[veil].name, label_format("%zu", count).text);
}

static void
draw_counts(struct pane pane, const struct planner *planner, const void *state)
{
	const struct watch *watch = state;
	struct column column = {pane, 0};
	const struct replay_state now = replay_state(watch->replay);

	column_heading(&column, ROLE_KEY,
		       now.weight == 0	 ? "DIJKSTRA"
		       : now.weight <= 1 ? "A*"
					 : "WEIGHTED A*",
		       "");
	column_pair(&column, "weight", label_format("%.2f", now.weight).text);
	column_pair(&column, "nodes a second",
		    label_format("%d", nodes_a_tick(watch) * (1000 / TICK_MS)).text);
	if (now.stretches > 1)
		column_pair(&column, "stretch",
			    label_format("%zu of %zu", now.stretch, now.stretches).text);
	column.y++;
	add_count(&column, planner, VEIL_EXPLORED, now.explored);
	add_count(&column, planner, VEIL_FRONTIER, now.frontier);
	column.y++;
	column_pair(&column, "optimum", label_number(now.optimum).text);
	if (now.route != NULL) {
		column_pair(&column, "found", label_number(now.route->totals.cost).text);
		column_pair(&column, "over by",
			    label_format("%.1f%%",
					 fmax(0, 100 * (now.route->totals.cost / now.optimum - 1)))
				    .text);
	}
	column.y++;
	if (watch->timeless)
		column_text(&column, ROLE_CARE,
			    "This search leaves out the clock: night, weather and timed zones.");
}

const struct screen watch_screen = {
	.title = "WATCH",
	.keymap = KEYMAP_WATCH,
	.hints = "play:play, apply:step, next+previous:speed, less+more:weight, reset:restart, "
		 "zoom-in+zoom-out:zoom, keys:help, back:back",
	.previewing = PREVIEW_NONE,
	.passing = true,
	.panel = 29,
	.act = act,
	.tick = tick,
	.close = close_watch,
	.add_to_scene = add_search,
	.draw_panel = draw_counts,
};

static int
rehearse(struct job *job, struct searcher *searcher, struct error *err)
{
	struct watch *watch = job->payload;

	return replay_new(job->network.graph, searcher, &job->request, &watch->replay, err);
}

static int
show(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	screen_open(planner, &watch_screen, job->payload);
	job->payload = NULL;
	planner_say(planner, "Space plays the search, and Enter takes one step.");
	return 0;
}

int
cmd_watch(struct call *call)
{
	const struct plan *plan = planner_plan(call->planner);
	struct job *job;
	struct stop to;

	if (call_take_stop(call, &to) < 0 || call_finish(call) < 0)
		return -1;
	if (cell_equal(to.cell, plan->waypoints.at[plan->anchor].cell))
		return error_set(call->err, "move the cursor to where the search should end first");
	job = job_new(call->planner, "Finding the optimum");
	job->payload = memory_copy(&(struct watch){.timeless = job->network.clock != NULL}, 1,
				   sizeof(struct watch));
	job->release = release;

	job->run = rehearse;
	job->finish = show;
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	ARRAY_PUSH(job->stops, to);
	return job_start(call->planner, job, call->err);
}
