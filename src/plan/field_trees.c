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
