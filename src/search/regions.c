#include "search/regions.h"

#include <stdlib.h>

#include "grid/components.h"
#include "search/heap.h"
#include "search/heuristic.h"

enum {
	SMALL_POND = 64, /* components beyond which a goal is taken not to be shut in */
	BUOY_SPACING = 4,
};

/* Open sea has countless equal ways, and an estimate that is a little high tries only one. */
#define HASTE 1.06F

/* To another component, by its first node. */
struct exit {
	node_id to;
	float cost;
};

struct component {
	node_id first, middle; /* the second is near its centre */
	struct vec centre; /* in map cells */
	float rate; /* what a metre of it costs, on average */
	ARRAY(struct exit) exits;
	bool has_exits;
	/* For the search whose number is in visit. */
	uint32_t visit;
	bool closed;
	float cost;
	struct component *parent;
};

struct region {
	uint8_t labels[REGION_SIDE][REGION_SIDE]; /* an index into components */
	size_t count;
	struct component components[];
};

struct regions {
	const struct graph *graph;
	uint64_t identity, version;
	size_t changes_seen;
	bool had_arcs;
	int across, down;
	struct vec sides; /* of a cell, in metres */
	size_t count, extra_count;
	struct region **all;
	struct component *extras; /* for the nodes that are not blocks */
	uint32_t visit;
	struct heap heap;
};

struct regions *
regions_new(void)
{
	return memory_new(1, sizeof(struct regions));
}

static void
forget_region(struct region **region)
{
	for (size_t i = 0; *region != NULL && i < (*region)->count; i++)
		free((*region)->components[i].exits.at);
	free(*region);
	*region = NULL;
}

static void
forget_all(struct regions *regions)
{
	for (size_t i = 0; i < regions->count; i++)
		forget_region(&regions->all[i]);
	for (size_t i = 0; i < regions->extra_count; i++)
		free(regions->extras[i].exits.at);
	free(regions->all);
	free(regions->extras);
}

void
regions_free(struct regions *regions)
{
	if (regions == NULL)
		return;
	forget_all(regions);
	free(regions->heap.at);
	free(regions);
}

struct box
region_around(const struct lattice *lattice, struct cell block)
{
	const int x = block.x - (block.x - lattice->box.x0) % REGION_SIDE;
	const int y = block.y - (block.y - lattice->box.y0) % REGION_SIDE;

	return box_overlap((struct box){x, y, x + REGION_SIDE, y + REGION_SIDE}, lattice->box);
}

static struct region **
slot_of(const struct regions *regions, struct cell block)
{
	const struct box box = regions->graph->grid.lattice.box;

	return &regions->all[((size_t)block.level * (size_t)regions->down +
			      (size_t)(block.y - box.y0) / REGION_SIDE) *
				     (size_t)regions->across +
			     (size_t)(block.x - box.x0) / REGION_SIDE];
}

static void
forget_around(struct regions *regions, const struct change *change)
{
	const struct box all = regions->graph->grid.lattice.box;
	/* Moves change a cell further out, and neighbours hold the old labels. */
	const struct box box = box_overlap(box_grow(change->box, REGION_SIDE + 1), all);

	for (int y = box.y0 - (box.y0 - all.y0) % REGION_SIDE; y < box.y1; y += REGION_SIDE)
		for (int x = box.x0 - (box.x0 - all.x0) % REGION_SIDE; x < box.x1; x += REGION_SIDE)
			forget_region(slot_of(regions, (struct cell){x, y, change->level}));
}

/* A component with an arc may lead anywhere, so any edit puts its exits in doubt. */
static void
forget_arcs(struct regions *regions)
{
	const struct graph *graph = regions->graph;

	for (size_t i = 0; i < regions->extra_count; i++)
		free(regions->extras[i].exits.at);
	free(regions->extras);
	regions->extra_count = graph->count - graph->grid.lattice.count;
	regions->extras = memory_new(regions->extra_count, sizeof(*regions->extras));
	for (size_t i = 0; i < regions->count && (regions->had_arcs || graph->arcs.count > 0); i++)
		for (size_t p = 0; regions->all[i] != NULL && p < regions->all[i]->count; p++)
			regions->all[i]->components[p].has_exits = false;
	regions->had_arcs = graph->arcs.count > 0;
}

void
regions_follow(struct regions *regions, const struct graph *graph)
{
	const struct lattice *lattice = &graph->grid.lattice;

	regions->graph = graph;
	if (regions->version == graph->version)
		return;
	if (regions->identity != graph->identity || !graph->grid.full) {
		forget_all(regions);
		regions->across = (lattice->box.x1 - lattice->box.x0 - 1) / REGION_SIDE + 1;
		regions->down = (lattice->box.y1 - lattice->box.y0 - 1) / REGION_SIDE + 1;
		regions->count = (size_t)regions->across * (size_t)regions->down *
				 (size_t)lattice->levels;
		regions->all = memory_new(regions->count, sizeof(struct region *));
		regions->sides = georef_cell_sides(graph->grid.georef);
		regions->extras = NULL;
		regions->extra_count = 0;
		regions->changes_seen = graph->changes_seen;
	}
	for (; regions->changes_seen < graph->changes_seen; regions->changes_seen++)
		if (!box_is_empty(graph->world->changes.at[regions->changes_seen].box))
			forget_around(regions, &graph->world->changes.at[regions->changes_seen]);
	forget_arcs(regions);
	regions->identity = graph->identity;
	regions->version = graph->version;
}

/* What a metre costs on one of the steps out of a node; turn says which. */
static float
rate_at(const struct graph *graph, node_id node, unsigned turn)
{
	unsigned moves = graph_moves(graph, node);
	struct step step;

	if (moves >> turn % LANE_COUNT != 0)
		moves &= 0xffU << turn % LANE_COUNT;
	if (moves != 0)
		step = step_along(graph, node, __builtin_ctz(moves));
	else if (graph_first_arc(graph, node, FORWARD) != 0)
		step = step_of_arc(graph, graph_arc(graph, graph_first_arc(graph, node, FORWARD)));
	else
		return graph->least_rate;
	return step.length > 0 ? step_total(&step) / step.length : graph->least_rate;
}

static void
label_blocks(const struct graph *graph, struct box box, int level, struct components *components)
{
	const uint64_t one_block[REGION_SIDE] = {0};
	uint8_t open[REGION_SIDE];

	components_init(components, box.x1 - box.x0);
	for (int y = box.y0; y < box.y1; y++) {
		const node_id first = lattice_node(&graph->grid.lattice,
						   (struct cell){box.x0, y, level});

		for (int x = 0; x < components->width; x++)
			open[x] = graph_block_is_open(graph, first + (node_id)x) ? BARRIER_NONE
										 : BARRIER_VOID;
		components_add_row(components,
				   (struct component_row){open, graph->moves + first, one_block});
	}
	components_finish(components);
}

static void
find_middles(const struct graph *graph, struct box box, int level,
	     const struct components *components, struct region *region)
{
	double misses[REGION_SIDE * REGION_SIDE];
	size_t next = 0;

	for (size_t i = 0; i < region->count; i++)
		misses[i] = INFINITY;
	for (int row = 0; row < box.y1 - box.y0; row++) {
		for (; next < components->row_ends.at[row]; next++) {
			const struct run run = components->runs.at[next];
			const struct cell middle = {box.x0 + (run.x0 + run.x1) / 2, box.y0 + row,
						    level};
			struct component *component = &region->components[run.component];
			const struct vec off = vec_sub(grid_centre(&graph->grid, middle),
						       component->centre);

			if (vec_dot(off, off) < misses[run.component]) {
				misses[run.component] = vec_dot(off, off);
				component->middle = lattice_node(&graph->grid.lattice, middle);
			}
		}
	}
}

static struct region *
build_region(const struct graph *graph, struct box box, int level)
{
	double sizes[REGION_SIDE * REGION_SIDE] = {0};
	struct components components;
	struct region *region;
	size_t next = 0;

	label_blocks(graph, box, level, &components);
	region = memory_new(1, sizeof(*region) + components.count * sizeof(struct component));
	region->count = components.count;
	for (int row = 0; row < box.y1 - box.y0; row++) {
		for (; next < components.row_ends.at[row]; next++) {
			const struct run run = components.runs.at[next];
			const struct cell first = {box.x0 + run.x0, box.y0 + row, level};
			const node_id node = lattice_node(&graph->grid.lattice, first);
			const int length = run.x1 - run.x0;
			const double share = length / (sizes[run.component] + length);
			const struct vec middle =
				vec_add(grid_centre(&graph->grid, first),
					vec_scale(graph->grid.across, (length - 1) / 2.0));
			const float rate = graph->uniform
						   ? graph->least_rate
						   : rate_at(graph,
							     node + (node_id)(row * 7 % length),
							     (unsigned)row);
			struct component *component = &region->components[run.component];

			if (sizes[run.component] == 0)
				component->first = node;
			sizes[run.component] += length;
			component->centre = vec_between(component->centre, middle, share);
			component->rate += (rate - component->rate) * (float)share;
			memset(&region->labels[row][run.x0], (int)run.component, (size_t)length);
		}
	}
	find_middles(graph, box, level, &components, region);
	components_release(&components);
	return region;
}

/* node must be open. */
static struct component *
component_of(struct regions *regions, node_id node)
{
	const struct graph *graph = regions->graph;
	const struct lattice *lattice = &graph->grid.lattice;
	struct region **region;
	struct cell block;
	struct box box;

	if (node >= lattice->count) {
		struct component *extra = &regions->extras[node - lattice->count];

		if (extra->first != node) {
			extra->first = extra->middle = node;
			extra->centre = graph_position(graph, node, &block.level);
			extra->rate = rate_at(graph, node, 0);
		}
		return extra;
	}
	block = lattice_cell(lattice, node);
	box = region_around(lattice, block);
	region = slot_of(regions, block);
	if (*region == NULL)
		*region = build_region(graph, box, block.level);
	return &(*region)->components[(*region)->labels[block.y - box.y0][block.x - box.x0]];
}

bool
regions_is_first_component(struct regions *regions, node_id node)
{
	const struct lattice *lattice = &regions->graph->grid.lattice;
	const struct component *component = component_of(regions, node);

	return node < lattice->count &&
	       component == (*slot_of(regions, lattice_cell(lattice, node)))->components;
}

/* In metres, by eight directions, as the steps within them go. */
static float
distance_between(const struct regions *regions, const struct component *a,
		 const struct component *b)
{
	return octile_distance((float)((a->centre.x - b->centre.x) * regions->sides.x),
			       (float)((a->centre.y - b->centre.y) * regions->sides.y));
}

static void
add_exit(struct regions *regions, struct component *component, node_id to)
{
	const struct component *other = component_of(regions, to);

	EACH (known, component->exits)
		if (known->to == other->first)
			return;
	if (other != component)
		ARRAY_PUSH(component->exits,
			   (struct exit){other->first,
					 (component->rate + other->rate) / 2 *
						 distance_between(regions, component, other)});
}

static void
add_arc_exits(struct regions *regions, struct component *component, node_id node)
{
	EACH_ARC (arc, regions->graph, node, FORWARD)
		add_exit(regions, component, arc->to);
}

static void
find_exits(struct regions *regions, struct component *component)
{
	const struct graph *graph = regions->graph;
	const struct lattice *lattice = &graph->grid.lattice;
	const struct cell first = lattice_cell(lattice, component->first);
	const struct region *region;
	struct box box;

	component->has_exits = true;
	component->exits.count = 0;
	if (component->first >= lattice->count) {
		add_arc_exits(regions, component, component->first);
		return;
	}
	box = region_around(lattice, first);
	region = *slot_of(regions, first);
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			const node_id node = lattice_node(lattice,
							  (struct cell){x, y, first.level});
			const bool edge = !box_holds(box_grow(box, -1), x, y);

			if (&region->components[region->labels[y - box.y0][x - box.x0]] !=
			    component)
				continue;
			for (int dir = 0; edge && dir < LANE_COUNT; dir++)
				if ((graph->moves[node] >> dir & 1) != 0 &&
				    !box_holds(box, x + direction_offsets[dir].x,
					       y + direction_offsets[dir].y))
					add_exit(regions, component,
						 node + (node_id)graph->grid.offsets[dir]);
			add_arc_exits(regions, component, node);
		}
	}
}

enum outcome { REACHED, SHUT_IN, GAVE_UP };

/* A* from component to component. Its estimate need not be a bound: it only picks a corridor. */
static enum outcome
explore(struct regions *regions, struct component *seed, const struct component *sought,
	size_t most, size_t *expanded)
{
	const float rate = HASTE * regions->graph->least_rate;

	regions->heap.count = 0;
	seed->visit = ++regions->visit;
	seed->cost = 0;
	seed->closed = false;
	seed->parent = NULL;
	heap_push(&regions->heap, (struct heap_item){0, 0, seed->first});
	while (regions->heap.count > 0) {
		const struct heap_item item = heap_pop(&regions->heap);
		struct component *component = component_of(regions, item.id);

		if (component == sought || most-- == 0)
			return component == sought ? REACHED : GAVE_UP;
		if (component->closed)
			continue;
		component->closed = true;
		++*expanded;
		if (!component->has_exits)
			find_exits(regions, component);
		EACH (exit, component->exits) {
			struct component *next = component_of(regions, exit->to);
			const float cost = component->cost + exit->cost;

			if (next->visit == regions->visit && (next->closed || cost >= next->cost))
				continue;
			next->visit = regions->visit;
			next->closed = false;
			next->cost = cost;
			next->parent = component;
			heap_push(&regions->heap,
				  (struct heap_item){
					  cost + rate * distance_between(regions, next, sought),
					  cost, exit->to});
		}
	}
	return SHUT_IN;
}

bool
regions_lay_buoys(struct regions *regions, node_id from, node_id to, struct node_path *buoys,
		  size_t *expanded)
{
	const struct graph *graph = regions->graph;
	struct component *start = component_of(regions, from), *goal = component_of(regions, to);

	node_path_clear(buoys);
	/* With no arcs every step goes both ways, so a pond can be tried from within. */
	if (graph->arcs.count == 0 &&
	    explore(regions, goal, start, SMALL_POND, expanded) == SHUT_IN)
		return false;
	if (explore(regions, start, goal, SIZE_MAX, expanded) != REACHED)
		return false;
	ARRAY_PUSH(buoys->nodes, to);
	for (int passed = 0; goal != start; goal = goal->parent)
		if (goal->middle < graph->grid.lattice.count && passed++ % BUOY_SPACING == 0 &&
		    passed > 1)
			ARRAY_PUSH(buoys->nodes, goal->middle);
	node_path_reverse(buoys, 0);
	return true;
}
