#include "cost/chord.h"

#include "base/line.h"
#include "cost/graph_parts.h"

/* A walk along a chord, eight pieces at a time. */
struct cutter {
	const struct graph *graph;
	struct chord chord;
	struct line_walk walk;
	node_id origin; /* what the cell at 0,0 on its level would be */
	ptrdiff_t aside; /* to the other cell, if it runs along an edge; or else 0 */
	const float *heights; /* NULL where it is level */
	float height, steepest;

	int count;
	struct strides strides;
	lanes penalties, ends_height;
	node_id nodes[LANE_COUNT];
	struct vec ends[LANE_COUNT];
};

INLINE bool
is_open(const struct cutter *cutter, node_id node)
{
	return cutter->graph->passability.barriers[node] == BARRIER_NONE;
}

INLINE node_id
node_under(const struct cutter *cutter, struct vec at)
{
	return cutter->origin +
	       (node_id)(int_floor(at.y) * cutter->graph->grid.lattice.stride + int_floor(at.x));
}

/* Whether a position is a corner at which two blocked cells meet, and two open ones. */
INLINE bool
is_pinched(const struct cutter *cutter, struct vec at)
{
	const struct vec corner = {int_floor(at.x + 0.5), int_floor(at.y + 0.5)};
	const node_id node = node_under(cutter, corner),
		      above = node - (node_id)cutter->graph->grid.lattice.stride;

	return fabs(at.x - corner.x) + fabs(at.y - corner.y) < 8 * LINE_SLACK &&
	       is_open(cutter, node) == is_open(cutter, above - 1) &&
	       is_open(cutter, above) == is_open(cutter, node - 1) &&
	       is_open(cutter, node) != is_open(cutter, above);
}

INLINE float
value_at(const float *layer, node_id node, float usual)
{
	return layer != NULL ? layer[node] : usual;
}

INLINE float
hardship(const struct graph *graph, node_id node)
{
	return (1 + value_at(graph->friction, node, 0)) * (1 + value_at(graph->penalty, node, 0)) *
	       (1 + value_at(graph->drags, node, 0));
}

/* Along an edge it is in the worse of the two cells that are open. */
INLINE node_id
node_of(const struct cutter *cutter, struct vec middle)
{
	const node_id node = node_under(cutter, middle), other = node + (node_id)cutter->aside;

	if (other == node || !is_open(cutter, other))
		return node;
	return !is_open(cutter, node) ||
			       hardship(cutter->graph, other) > hardship(cutter->graph, node)
		       ? other
		       : node;
}

/* Bilinear. Beside a gap in the heights, the raster knows what to do. */
INLINE float
height_at(const struct cutter *cutter, struct vec at)
{
	const struct vec from = {at.x - 0.5, at.y - 0.5};
	const float *top = cutter->heights + node_under(cutter, from),
		    *bottom = top + cutter->graph->grid.lattice.stride;
	const float x = (float)(from.x - int_floor(from.x)),
		    y = (float)(from.y - int_floor(from.y));
	const float height = (1 - y) * (top[0] + x * (top[1] - top[0])) +
			     y * (bottom[0] + x * (bottom[1] - bottom[0]));

	return isnan(height)
		       ? raster_height_at(&cutter->graph->world->raster, at, cutter->chord.level)
		       : height;
}

INLINE struct cutter
cutter_for(const struct graph *graph, struct chord chord, bool wants_heights)
{
	const struct lattice *lattice = &graph->grid.lattice;
	const struct cell first = {lattice->box.x0, lattice->box.y0, chord.level};
	struct cutter cutter = {graph, chord, line_walk(chord.from, chord.to),
				lattice_node(lattice, first) -
					(node_id)(first.y * lattice->stride + first.x),
				.steepest = passability_steepest(graph->rules)};

	if (chord.from.x == chord.to.x && chord.from.x == floor(chord.from.x))
		cutter.aside = -1;
	else if (chord.from.y == chord.to.y && chord.from.y == floor(chord.from.y))
		cutter.aside = -lattice->stride;
	if (!rules_float(graph->rules) &&
	    (wants_heights || graph->height != NULL || !isinf(cutter.steepest)))
		cutter.heights = graph->layers[LAYER_HEIGHT];
	cutter.height = cutter.heights != NULL ? height_at(&cutter, chord.from) : 0;
	return cutter;
}

/* Takes the next few pieces. False if one of them is barred. */
INLINE bool
cut_more(struct cutter *cutter)
{
	const struct graph *graph = cutter->graph;
	const struct chord chord = cutter->chord;
	const float metres = (float)metric_length(
		georef_metric(graph->grid.georef,
			      vec_between(chord.from, chord.to, cutter->walk.done)),
		vec_sub(chord.to, chord.from));
	struct strides *strides = &cutter->strides;
	struct line_piece piece;
	int i = 0;

	*strides = (struct strides){.length = lanes_of(1), .slowdown = lanes_of(graph->slowdown)};
	for (; i < LANE_COUNT && line_next(&cutter->walk, &piece); i++) {
		const node_id node = cutter->nodes[i] = node_of(cutter, piece.middle);
		const struct vec end = cutter->ends[i] = vec_between(chord.from, chord.to,
								     piece.to);
		const float height = cutter->heights != NULL ? height_at(cutter, end) : 0;

		if (!is_open(cutter, node) || is_pinched(cutter, end))
			return false;
		strides->length[i] = metres * (float)(piece.to - piece.from);
		strides->rise[i] = (height - cutter->height) *
				   (1 - value_at(graph->afloat, node, 0));
		strides->friction[i] = value_at(graph->friction, node, 0);
		strides->slowdown[i] *= 1 + value_at(graph->drags, node, 0);
		cutter->penalties[i] = value_at(graph->penalty, node, 0);
		cutter->ends_height[i] = cutter->height = height;
	}
	cutter->count = i;
	return lanes_bits(lanes_abs(strides->rise) > cutter->steepest * strides->length) == 0;
}

INLINE void
cost_body(const struct graph *graph, const struct chord *chord, double most, double *cost)
{
	struct cutter cutter = cutter_for(graph, *chord, false);

	for (*cost = is_pinched(&cutter, chord->from) ? INFINITY : 0;
	     cutter.walk.done < 1 && *cost <= most;) {
		lanes costs;

		if (!cut_more(&cutter)) {
			*cost = INFINITY;
			return;
		}
		costs = formula_cost(&graph->formula, graph->formula.shape, cutter.strides,
				     cutter.penalties);
		for (int i = 0; i < cutter.count; i++)
			*cost += costs[i];
	}
}

DISPATCHED(sum_costs,
	   (const struct graph *graph, const struct chord *chord, double most, double *cost),
	   cost_body, (graph, chord, most, cost))

static bool
lies_within(struct box box, struct vec at)
{
	return at.x >= box.x0 && at.y >= box.y0 && at.x <= box.x1 && at.y <= box.y1;
}

double
chord_cost(const struct graph *graph, struct chord chord, double most)
{
	const struct world *world = graph->world;
	double cost;

	if (!lies_within(graph->grid.extent, chord.from) ||
	    !lies_within(graph->grid.extent, chord.to) || vec_distance(chord.from, chord.to) == 0)
		return INFINITY;
	sum_costs(graph, &chord, most, &cost);
	return cost <= most && (chord.level > 0 ||
				!obstacles_cross(&world->obstacles, &world->raster.lattice,
						 graph->rules->stopped_by, chord.from, chord.to))
		       ? cost
		       : INFINITY;
}

void
chord_cut(const struct graph *graph, struct chord chord, chord_piece_array *pieces)
{
	struct cutter cutter = cutter_for(graph, chord, true);

	for (pieces->count = 0; cutter.walk.done < 1 && cut_more(&cutter);) {
		struct step steps[LANE_COUNT] = {0};

		steps_price(graph, &cutter.strides, steps, cutter.count);
		for (int i = 0; i < cutter.count; i++) {
			steps[i].from = steps[i].to = steps[i].price.ground = cutter.nodes[i];
			steps[i].price.penalty = cutter.penalties[i];
			ARRAY_PUSH(*pieces,
				   (struct chord_piece){
					   steps[i], cutter.ends[i],
					   cutter.heights != NULL
						   ? cutter.ends_height[i]
						   : graph_height(graph, cutter.nodes[i])});
		}
	}
}
