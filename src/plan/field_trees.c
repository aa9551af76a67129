#include "plan/field_trees.h"

#include <stdlib.h>

#include "search/field.h"

typedef ARRAY(node_id) node_array;

/* Stacks a node's ancestors, nearest first, until one that is known already. */
static node_id
climb(struct field *field, node_id node, const void *known, node_array *stack)
{
	static const uint32_t unknown;

	stack->count = 0;
	for (; node != NO_NODE &&
	       memcmp((const uint32_t *)known + node, &unknown, sizeof(unknown)) == 0;
	     node = field_parent(field, node))
		ARRAY_PUSH(*stack, node);
	return node;
}

void
field_sources(struct field *field, const struct stop *sources, size_t count, uint32_t *nearest)
{
	node_array stack = {0};

	for (size_t i = count; i-- > 0;)
		nearest[sources[i].node] = (uint32_t)i + 1;
	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + 1)) {
		const uint32_t source = nearest[climb(field, node, nearest, &stack)];

		EACH (below, stack)
			nearest[*below] = source;
	}
	free(stack.at);
}

float *
field_durations(struct field *field)
{
	const struct graph *graph = field->graph;
	const bool outward = field->setup.direction == FORWARD;
	float *seconds = pages_new(graph->count, sizeof(*seconds));
	node_array stack = {0};

	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + 1)) {
		node_id above = climb(field, node, seconds, &stack);

		while (stack.count > 0) {
			const node_id below = stack.at[--stack.count];
			struct step step;

			/* Never quite zero, which stands for unknown. */
			seconds[below] = 1e-6F;
			if (above != NO_NODE && step_between(graph, outward ? above : below,
							     outward ? below : above, &step))
				seconds[below] = seconds[above] +
						 step_seconds(&step, graph->rules->speed);
			above = below;
		}
	}
	free(stack.at);
	return seconds;
}

static struct cell
cell_of(const struct graph *graph, node_id node)
{
	int level;
	const struct vec at = graph_position(graph, node, &level);

	return cell_under(at, level);
}

/* The direction from a node's cell to the next on its way, whatever nodes that takes; or -1. */
static int
direction_on(struct field *field, node_id node, node_id next)
{
	const struct graph *graph = field->graph;
	const struct cell from = cell_of(graph, node);
	struct cell to = from;

	for (; next != NO_NODE && cell_equal(to = cell_of(graph, next), from);)
		next = field_parent(field, next);
	if (next == NO_NODE || to.level != from.level ||
	    (next >= graph->first_road &&
	     graph->world->roads.nodes.at[next - graph->first_road].sealed))
		return -1;
	for (int dir = 0; dir < DIR_KNIGHT; dir++)
		if (to.x - from.x == direction_offsets[dir].x &&
		    to.y - from.y == direction_offsets[dir].y)
			return dir;
	return -1;
}

float
field_heading(struct field *field, node_id node)
{
	static const int eighths[DIR_KNIGHT] = {7, 0, 1, 6, 2, 5, 4, 3};
	const struct graph *graph = field->graph;
	const node_id next = field_parent(field, node);
	int dir = grid_direction(&graph->grid, graph_moves(graph, node) & 0xff, node, next);

	if (dir < 0)
		dir = direction_on(field, node, next);
	if (dir < 0)
		return NAN;
	return (float)(georef_is_south_up(graph->grid.georef) ? (12 - eighths[dir]) % 8
							      : eighths[dir]);
}

struct way_branch {
	struct way_point point;
	double length, seconds;
	node_id node;
	uint32_t parent; /* its slot, or 0 */
	uint32_t depth;
};

static void
add_branch(struct way_tree *tree, const struct graph *graph, node_id above, node_id node)
{
	struct way_branch branch = {0};
	struct step step;

	if (above != NO_NODE) {
		branch = tree->branches.at[tree->slots[above] - 1];
		branch.parent = tree->slots[above];
	}
	if (above != NO_NODE && step_between(graph, above, node, &step)) {
		branch.length += step.length;
		branch.seconds += step_seconds(&step, graph->rules->speed);
		branch.point.linked = step.kind == STEP_LINK;
	}
	branch.node = node;
	branch.depth++;
	branch.point.at = graph_position(graph, node, &branch.point.level);
	ARRAY_PUSH(tree->branches, branch);
	tree->slots[node] = (uint32_t)tree->branches.count;
}

struct measure
way_tree_trace(struct way_tree *tree, struct field *field, node_id node, way_point_array *points)
{
	const struct way_branch *end;
	node_array stack = {0};

	if (tree->slots == NULL)
		tree->slots = pages_new(field->graph->count, sizeof(*tree->slots));
	for (node_id above = climb(field, node, tree->slots, &stack); stack.count > 0;
	     above = stack.at[stack.count])
		add_branch(tree, field->graph, above, stack.at[--stack.count]);
	free(stack.at);
	end = &tree->branches.at[tree->slots[node] - 1];
	ARRAY_RESERVE(*points, end->depth);
	points->count = end->depth;
	for (uint32_t slot = tree->slots[node]; slot != 0;
	     slot = tree->branches.at[slot - 1].parent)
		points->at[tree->branches.at[slot - 1].depth - 1] =
			tree->branches.at[slot - 1].point;
	return (struct measure){field_cost(field, node), end->length, .seconds = end->seconds};
}

void
way_tree_clear(struct way_tree *tree)
{
	EACH (branch, tree->branches)
		tree->slots[branch->node] = 0;
	tree->branches.count = 0;
}

void
way_tree_release(struct way_tree *tree)
{
	pages_free(tree->slots);
	free(tree->branches.at);
}
