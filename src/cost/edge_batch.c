/* edge_batch.c - gathering what the clock needs to know of some steps. */
#include <stdlib.h>

#include "cost/clock.h"
#include "cost/strides_around.h"

static struct vec
plane_of(const struct graph *graph, node_id node)
{
	int level;

	return georef_to_plane(graph->grid.georef, graph_position(graph, node, &level));
}

static void
add_share(struct batch_blocks *blocks, const struct zone_settings *zone, int lane, float share)
{
	EACH (known, blocks->zones) {
		if (known->zone == zone) {
			known->shares[lane] = share;
			return;
		}
	}
	ARRAY_PUSH(blocks->zones, (struct zone_shares){.zone = zone});
	ARRAY_LAST(blocks->zones).shares[lane] = share;
}

static void
add_block(struct batch_blocks *blocks, const struct clock *clock, int lane, node_id ground)
{
	const struct graph *graph = clock->graph;
	const node_id home = graph_home(graph, ground);
	const struct cell block = lattice_cell(&graph->grid.lattice, home);

	blocks->towns[lane] = graph->towns != NULL && graph->towns[home] != 0 ? -1 : 0;
	for (int channel = 0; channel < CHANNEL_COUNT; channel++)
		blocks->risks[channel][lane] = graph_risk(graph, channel, home);
	EACH (zone, clock->zones)
		if (coverage_at(&zone->coverage, block) > 0)
			add_share(blocks, zone->settings, lane,
				  coverage_at(&zone->coverage, block));
	if (clock->weather.storm.enabled || clock->weather.cyclone.enabled) {
		const struct vec centre = georef_to_plane(graph->grid.georef,
							  grid_centre(&graph->grid, block));

		blocks->x[lane] = (float)centre.x;
		blocks->y[lane] = (float)centre.y;
	}
}

static void
add_closure(struct edge_batch *batch, struct batch_closure closure)
{
	batch->guarded |= closure.steps;
	EACH (known, batch->closures) {
		if (known->windows[0] == closure.windows[0] &&
		    known->windows[1] == closure.windows[1]) {
			known->steps |= closure.steps;
			known->passing |= closure.passing;
			return;
		}
	}
	ARRAY_PUSH(batch->closures, closure);
}

/* No step needs a cell more than two from its ends, so most are soon done with. */
static bool
is_near_closure(const struct clock *clock, const struct step *step)
{
	int level;
	const struct cell end = cell_under(graph_position(clock->graph, step->to, &level), 0);

	EACH (zone, clock->closures)
		if (!clock->graph->grid.full ||
		    box_holds(box_grow((*zone)->cells.bounds, 2), end.x, end.y))
			return true;
	return false;
}

static void
add_closures(struct edge_batch *batch, const struct clock *clock, const struct step *step, int lane)
{
	struct step_cells cells;

	step_cells(clock->graph, step, &cells);
	for (int i = 0; i < cells.count; i++) {
		const struct cell *pair = cells.pairs[i];
		const bool single = cell_equal(pair[0], pair[1]);
		const unsigned bit = 1U << lane,
			       passing = i > 0 && step->kind == STEP_OPEN ? bit : 0;

		EACH (one, clock->closures) {
			if (!zone_touches(*one, pair[0]))
				continue;
			EACH (other, clock->closures)
				if (single ? other == one : zone_touches(*other, pair[1]))
					add_closure(batch, (struct batch_closure){
								   {&(*one)->settings->window,
								    &(*other)->settings->window},
								   bit,
								   passing});
		}
	}
}

void
edge_batch_add(struct edge_batch *batch, const struct clock *clock, const struct step *step)
{
	const struct graph *graph = clock->graph;
	const int lane = batch->count++;
	node_id crossed[2];

	batch->run[lane] = step->run;
	batch->least_seconds[lane] = step->least_seconds;
	if (clock->risky || clock->weather.cyclone.enabled)
		add_block(&batch->entered, clock, lane, step->price.ground);
	if (clock->risky && step_crosses(graph, step, crossed)) {
		if (batch->crossed == NULL)
			batch->crossed = memory_new(2, sizeof(*batch->crossed));
		batch->crossed_share[lane] = CROSSED_SHARE;
		for (int i = 0; i < 2; i++) {
			add_block(&batch->crossed[i], clock, lane, crossed[i]);
			batch->zoned |= batch->crossed[i].zones.count > 0;
		}
	}
	if (clock->closures.count > 0 && is_near_closure(clock, step))
		add_closures(batch, clock, step, lane);
	batch->zoned |= batch->entered.zones.count > 0 || batch->guarded != 0;
	if (clock->weather.cyclone.enabled && step->kind != STEP_LINK &&
	    step->spared != TERMS_ALL && step->from != step->to) {
		const struct vec way = vec_sub(plane_of(graph, step->to),
					       plane_of(graph, step->from));
		const double length = fmax(sqrt(vec_dot(way, way)), 1e-9);

		batch->east[lane] = (float)(way.x / length);
		batch->north[lane] = (float)(way.y / length);
	}
}

void
edge_batch_release(struct edge_batch *batch)
{
	for (int i = 0; i < 2 && batch->crossed != NULL; i++)
		free(batch->crossed[i].zones.at);
	free(batch->crossed);
	free(batch->entered.zones.at);
	free(batch->closures.at);
	*batch = (struct edge_batch){0};
}
