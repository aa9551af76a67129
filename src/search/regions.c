#include "search/regions.h"

#include <stdlib.h>

#include "grid/patches.h"
#include "search/guide.h"
#include "search/heap.h"

/* Patches beyond which a goal is taken not to be shut in. */
enum { SMALL_POND = 64 };

struct patch {
	node_id first;
	struct vec centre; /* in map cells */
	float rate; /* what a metre of it costs, on average */
	ARRAY(node_id) exits; /* the patches that it leads to */
	bool has_exits;
	/* For the search whose number is in visit. */
	uint32_t visit;
	float cost;
	struct patch *parent;
};

struct region {
	uint8_t labels[REGION_SIDE][REGION_SIDE]; /* an index into patches */
	size_t count;
	struct patch patches[];
};

struct regions {
	const struct graph *graph;
	uint64_t identity, version;
	size_t changes_seen;
	bool had_arcs;
	int across, down;
	size_t count, extra_count;
	struct region **all;
	struct patch *extras; /* for the nodes that are not blocks */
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
		free((*region)->patches[i].exits.at);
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

/* A patch with an arc may lead anywhere, so any edit puts its exits in doubt. */
static void
forget_arcs(struct regions *regions)
{
	const struct graph *graph = regions->graph;

	for (size_t i = 0; i < regions->extra_count; i++)
		free(regions->extras[i].exits.at);
	free(regions->extras);
	regions->extra_count = graph->count - graph->grid.lattice.count;
	regions->extras = memory_new(regions->extra_count, sizeof(*regions->extras));
	for (size_t i = 0; i < regions->count && (regions->had_arcs || graph->arcs.linked != NULL);
	     i++)
		for (size_t p = 0; regions->all[i] != NULL && p < regions->all[i]->count; p++)
			regions->all[i]->patches[p].has_exits = false;
	regions->had_arcs = graph->arcs.linked != NULL;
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
	else if (graph_has_arcs(graph, node) && graph->arcs.first[node][FORWARD] != 0)
		step = graph->arcs.all.at[graph->arcs.first[node][FORWARD] - 1].step;
	else
		return graph->least_rate;
	return step.length > 0 ? step_total(graph, &step) / step.length : graph->least_rate;
}

static void
label_blocks(const struct graph *graph, struct box box, int level, struct patches *patches)
{
	const node_id one_block[REGION_SIDE] = {0};
	uint8_t open[REGION_SIDE];

	patches_init(patches, box.x1 - box.x0);
	for (int y = box.y0; y < box.y1; y++) {
		const node_id first = lattice_node(&graph->grid.lattice,
						   (struct cell){box.x0, y, level});

		for (int x = 0; x < patches->width; x++)
			open[x] = graph_block_is_open(graph, first + (node_id)x) ? BARRIER_NONE
										 : BARRIER_VOID;
		patches_add_row(patches, (struct patch_row){open, graph->moves + first, one_block});
	}
	patches_finish(patches);
}

static struct region *
build_region(const struct graph *graph, struct box box, int level)
{
	double sizes[REGION_SIDE * REGION_SIDE] = {0};
	struct patches patches;
	struct region *region;
	size_t next = 0;

	label_blocks(graph, box, level, &patches);
	region = memory_new(1, sizeof(*region) + patches.count * sizeof(struct patch));
	region->count = patches.count;
	for (int row = 0; row < box.y1 - box.y0; row++) {
		for (; next < patches.row_ends.at[row]; next++) {
			const struct run run = patches.runs.at[next];
			const struct cell first = {box.x0 + run.x0, box.y0 + row, level};
			const node_id node = lattice_node(&graph->grid.lattice, first);
			const int length = run.x1 - run.x0;
			const double share = length / (sizes[run.patch] + length);
			const struct vec middle =
				vec_add(grid_centre(&graph->grid, first),
					vec_scale(graph->grid.across, (length - 1) / 2.0));
			const float rate = graph->uniform
						   ? graph->least_rate
						   : rate_at(graph,
							     node + (node_id)(row * 7 % length),
							     (unsigned)row);
			struct patch *patch = &region->patches[run.patch];

			if (sizes[run.patch] == 0)
				patch->first = node;
			sizes[run.patch] += length;
			patch->centre = vec_between(patch->centre, middle, share);
			patch->rate += (rate - patch->rate) * (float)share;
			memset(&region->labels[row][run.x0], (int)run.patch, (size_t)length);
		}
	}
	patches_release(&patches);
	return region;
}

/* node must be open. */
static struct patch *
patch_of(struct regions *regions, node_id node)
{
	const struct graph *graph = regions->graph;
	const struct lattice *lattice = &graph->grid.lattice;
	struct region **region;
	struct cell block;
	struct box box;

	if (node >= lattice->count) {
		struct patch *extra = &regions->extras[node - lattice->count];

		if (extra->first != node) {
			extra->first = node;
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
	return &(*region)->patches[(*region)->labels[block.y - box.y0][block.x - box.x0]];
}

bool
regions_is_first_patch(struct regions *regions, node_id node)
{
	const struct lattice *lattice = &regions->graph->grid.lattice;
	const struct patch *patch = patch_of(regions, node);

	return node < lattice->count &&
	       patch == (*slot_of(regions, lattice_cell(lattice, node)))->patches;
}

static void
add_exit(struct regions *regions, struct patch *patch, node_id to)
{
	const node_id other = patch_of(regions, to)->first;

	EACH (known, patch->exits)
		if (*known == other)
			return;
	if (other != patch->first)
		ARRAY_PUSH(patch->exits, other);
}

static void
add_arc_exits(struct regions *regions, struct patch *patch, node_id node)
{
	EACH_ARC (link, regions->graph, node, FORWARD)
		add_exit(regions, patch, regions->graph->arcs.all.at[link - 1].step.to);
}

static void
find_exits(struct regions *regions, struct patch *patch)
{
	const struct graph *graph = regions->graph;
	const struct lattice *lattice = &graph->grid.lattice;
	const struct cell first = lattice_cell(lattice, patch->first);
	const struct region *region;
	struct box box;

	patch->has_exits = true;
	patch->exits.count = 0;
	if (patch->first >= lattice->count) {
		add_arc_exits(regions, patch, patch->first);
		return;
	}
	box = region_around(lattice, first);
	region = *slot_of(regions, first);
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			const node_id node = lattice_node(lattice,
							  (struct cell){x, y, first.level});
			const bool edge = !box_holds(box_grow(box, -1), x, y);

			if (&region->patches[region->labels[y - box.y0][x - box.x0]] != patch)
				continue;
			for (int lane = 0; edge && lane < LANE_COUNT; lane++)
				if ((graph->moves[node] >> lane & 1) != 0 &&
				    !box_holds(box, x + lane_offsets[lane].x,
					       y + lane_offsets[lane].y))
					add_exit(regions, patch,
						 node + (node_id)graph->grid.offsets[lane]);
			add_arc_exits(regions, patch, node);
		}
	}
}

enum outcome { REACHED, SHUT_IN, GAVE_UP };

/* A* from patch to patch. Its estimate need not be a bound: it only picks a corridor. */
static enum outcome
explore(struct regions *regions, struct patch *seed, const struct patch *sought, size_t most,
	size_t *expanded)
{
	const struct metric metric = regions->graph->grid.ground->middle;
	const float least_rate = regions->graph->least_rate;

	regions->heap.count = 0;
	seed->visit = ++regions->visit;
	seed->cost = 0;
	seed->parent = NULL;
	heap_push(&regions->heap, (struct heap_item){0, 0, seed->first});
	while (regions->heap.count > 0) {
		const struct heap_item item = heap_pop(&regions->heap);
		struct patch *patch = patch_of(regions, item.id);

		if (patch == sought || most-- == 0)
			return patch == sought ? REACHED : GAVE_UP;
		if (item.cost != patch->cost)
			continue;
		++*expanded;
		if (!patch->has_exits)
			find_exits(regions, patch);
		EACH (exit, patch->exits) {
			struct patch *next = patch_of(regions, *exit);
			const float cost =
				patch->cost +
				(patch->rate + next->rate) / 2 *
					(float)metric_length(metric,
							     vec_sub(next->centre, patch->centre));

			if (next->visit == regions->visit && cost >= next->cost)
				continue;
			next->visit = regions->visit;
			next->cost = cost;
			next->parent = patch;
			heap_push(
				&regions->heap,
				(struct heap_item){
					cost + least_rate * (float)metric_length(
								    metric, vec_sub(sought->centre,
										    next->centre)),
					cost, *exit});
		}
	}
	return SHUT_IN;
}

bool
regions_find(struct regions *regions, node_id from, node_id to, struct trail *patches,
	     size_t *expanded)
{
	const struct graph *graph = regions->graph;
	struct patch *start = patch_of(regions, from), *goal = patch_of(regions, to);

	trail_clear(patches);
	/* With no arcs every step goes both ways, so a pond can be tried from within. */
	if (graph->arcs.linked == NULL &&
	    explore(regions, goal, start, SMALL_POND, expanded) == SHUT_IN)
		return false;
	if (explore(regions, start, goal, SIZE_MAX, expanded) != REACHED)
		return false;
	for (; goal != NULL; goal = goal->parent)
		ARRAY_PUSH(patches->nodes, goal->first);
	trail_reverse(patches, 0);
	return true;
}
