/* watch.c - the product's own search, a node at a time. */
#include "screens/screens.h"

enum { TICKS = 10000 / TICK_MS }; /* that a whole search is to take */

struct watch {
	struct field *field;
	struct heuristic heuristic;
	struct stop ends[2];
	double weight;
	double efforts[2]; /* the nodes that it expands with a weight of 0, and of 1 */
	int haste; /* doublings of its speed */
	bool timeless; /* there is a clock, which it leaves out */
	struct route *route; /* once it has arrived */
	double optimum;
};

/* Between the two weights that were tried, the effort falls about geometrically. */
static int
nodes_a_tick(const struct watch *watch)
{
	const double share = fmin(watch->weight, 1);

	return (int)clamp(ceil(ldexp(pow(watch->efforts[0], 1 - share) *
					     pow(watch->efforts[1], share) / TICKS,
				     watch->haste)),
			  1, 1e7);
}

static void
start(struct watch *watch, const struct graph *graph, bool stepwise)
{
	route_free(watch->route);
	watch->route = NULL;
	watch->heuristic = heuristic_by_distance(graph, watch->ends[1].node, watch->weight);
	field_start(watch->field, graph,
		    (struct field_setup){
			    .range = {cell_centre(watch->ends[0].cell), graph->rules->range},
			    .heuristic = &watch->heuristic,
			    .stepwise = stepwise});
	field_add_source(watch->field, watch->ends[0].node);
}

/* False once it has arrived. */
static bool
advance(struct watch *watch, int nodes)
{
	const node_id goal = watch->ends[1].node;
	struct node_path path = {0};

	for (const size_t enough = watch->field->expanded + (size_t)nodes;
	     watch->field->expanded < enough && !field_is_final(watch->field, goal);)
		field_advance(watch->field);
	if (!field_is_final(watch->field, goal))
		return true;
	if (watch->route != NULL || isinf(field_cost(watch->field, goal)))
		return false;
	field_trace(watch->field, goal, &path);
	watch->route = route_price((struct network){.graph = watch->field->graph}, &path,
				   (struct cell[]){watch->ends[0].cell, watch->ends[1].cell}, 0);
	node_path_release(&path);
	return false;
}

static bool
tick(struct planner *planner, void *state)
{
	struct watch *watch = state;

	if (watch->route != NULL)
		start(watch, planner->network.graph, true);
	return advance(watch, nodes_a_tick(watch));
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct watch *watch = state;

	if (action == LIST_SELECT) {
		watch->haste = int_clamp(watch->haste - by, -20, 8);
	} else if (action == LIST_APPLY) {
		call->planner->playing = false;
		advance(watch, call->count);
	} else {
		watch->weight = clamp(watch->weight + 0.25 * by, 0, 3);
		start(watch, call->planner->network.graph, true);
	}
	return 0;
}

static void
release(void *payload)
{
	struct watch *watch = payload;

	if (watch == NULL)
		return;
	field_free(watch->field);
	route_free(watch->route);
}

static void
close_watch(struct planner *planner, void *state)
{
	(void)planner;
	release(state);
}

static void
add_search(struct scene *scene, const struct planner *planner, const void *state)
{
	const struct watch *watch = state;
	const struct field *field = watch->field;

	(void)planner;
	for (int y = 0; y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			const node_id node = graph_node_at(
				field->graph,
				cell_under(scene_position(scene, x, y), scene->level));

			if (node != NO_NODE && !isinf(field_cost(field, node)))
				scene_at(scene, x, y)->veil = field->explored[node] != 0
								      ? VEIL_EXPLORED
								      : VEIL_FRONTIER;
		}
	}
	/* Far out, a pixel's middle would seldom be on the frontier. */
	EACH (item, field->queue.heap) {
		int level;
		const struct cell at = cell_under(
			scene_pixel(scene, graph_position(field->graph, item->id, &level)), 0);

		if (item->cost == field_cost(field, item->id) && level == scene->level &&
		    box_holds((struct box){0, 0, scene->width, scene->height}, at.x, at.y))
			scene_at(scene, at.x, at.y)->veil = VEIL_FRONTIER;
	}
	if (watch->route == NULL)
		return;
	scene_add_route(scene, watch->route, (struct line){.style = LINE_ROUTE});
	scene_add_arrows(scene, watch->route, (struct line){.style = LINE_ROUTE});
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
	size_t frontier = 0;

	EACH (item, watch->field->queue.heap)
		frontier += item->cost == field_cost(watch->field, item->id);
	column_heading(&column, ROLE_KEY,
		       watch->weight == 0   ? "DIJKSTRA"
		       : watch->weight <= 1 ? "A*"
					    : "WEIGHTED A*",
		       "");
	column_pair(&column, "weight", label_format("%.2f", watch->weight).text);
	column_pair(&column, "nodes a second",
		    label_format("%d", nodes_a_tick(watch) * (1000 / TICK_MS)).text);
	column.y++;
	add_count(&column, planner, VEIL_EXPLORED, watch->field->expanded);
	add_count(&column, planner, VEIL_FRONTIER, frontier);
	column.y++;
	column_pair(&column, "optimum", label_number(watch->optimum).text);
	if (watch->route != NULL) {
		column_pair(&column, "found", label_number(watch->route->totals.cost).text);
		column_pair(&column, "over by",
			    label_format(
				    "%.1f%%",
				    fmax(0, 100 * (watch->route->totals.cost / watch->optimum - 1)))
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

/* The optimum comes first, to measure a hasty search against, and then how long each will be. */
static int
rehearse(struct job *job, struct searcher *searcher, struct error *err)
{
	const struct graph *graph = job->network.graph;
	struct watch *watch = job->payload;

	/* Its field also marks each node that it has explored. */
	if (route_find(job->network, searcher, &job->request, &job->result, err) < 0 ||
	    graph_check_memory(graph, (double)graph->count * (FIELD_BYTES + 1), "watching", err) <
		    0)
		return -1;
	watch->field = field_new();
	watch->optimum = job->result.routes[0]->totals.cost;
	memcpy(watch->ends, job->result.stops.at, sizeof(watch->ends));
	for (int weight = 0; weight <= 1; weight++) {
		watch->weight = weight;
		start(watch, graph, false);
		if (!field_run(watch->field, watch->ends[1].node, INFINITY, searcher->progress))
			return error_cancelled(err);
		watch->efforts[weight] = (double)watch->field->expanded + 1;
	}
	start(watch, graph, true);
	return 0;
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
	job->network.clock = NULL;
	job->request.method = METHOD_AUTO;
	job->run = rehearse;
	job->finish = show;
	ARRAY_PUSH(job->stops, waypoint_stop(&plan->waypoints.at[plan->anchor]));
	ARRAY_PUSH(job->stops, to);
	return job_start(call->planner, job, call->err);
}
