#include "search/reference.h"

#include <stdlib.h>

static double
given_or(double given, double otherwise)
{
	return isnan(given) ? otherwise : given;
}

static bool
walks(const struct land *land)
{
	const enum model model = land->rules.model;

	return model == MODEL_HIKING || model == MODEL_TOBLER || model == MODEL_PACE;
}

static double
max_slope(const struct land *land)
{
	return given_or(land->settings.cost.max_slope, walks(land) ? 45 : 90);
}

/* Whether its steps can be worked out from nothing but its cells. */
static bool
is_plain(const struct land *land)
{
	return land->graph->grid.full && land->world->georef->samples == NULL;
}

static node_id
node_of(const struct land *land, struct cell cell)
{
	return lattice_node(&land->world->raster.lattice, cell);
}

static enum surface
surface_at(const struct land *land, struct cell cell)
{
	const struct raster *raster = &land->world->raster;

	return lattice_holds(&raster->lattice, cell) ? raster->surface[node_of(land, cell)]
						     : SURFACE_VOID;
}

static double
height_at(const struct land *land, struct cell cell)
{
	return surface_at(land, cell) == SURFACE_VOID
		       ? NAN
		       : raster_value(&land->world->raster, LAYER_HEIGHT, node_of(land, cell));
}

static struct cell
moved(struct cell cell, int x, int y)
{
	return (struct cell){cell.x + x, cell.y + y, cell.level};
}

/* Horn's change in height for each cell along x,y; one-sided where it must be. */
static double
horn(const struct land *land, struct cell cell, int x, int y)
{
	double sum = 0, weights = 0;

	for (int line = -1; line <= 1; line++) {
		const struct cell middle = moved(cell, line * y, line * x);
		const double before = height_at(land, moved(middle, -x, -y));
		const double here = height_at(land, middle);
		const double after = height_at(land, moved(middle, x, y));
		const double change = given_or((after - before) / 2,
					       given_or(after - here, here - before));

		if (!isnan(change)) {
			sum += (2 - abs(line)) * change;
			weights += 2 - abs(line);
		}
	}
	return weights > 0 ? sum / weights : 0;
}

static double
slope_at(const struct land *land, struct cell cell)
{
	const struct vec sides = georef_cell_sides(land->world->georef);

	return DEGREES(
		atan(hypot(horn(land, cell, 1, 0) / sides.x, horn(land, cell, 0, 1) / sides.y)));
}

static double
layer_at(const struct land *land, enum layer layer, node_id node)
{
	const struct raster *raster = &land->world->raster;

	if (!is_plain(land))
		return graph_layer(land->graph, layer, node);
	return layer == LAYER_SLOPE ? slope_at(land, lattice_cell(&raster->lattice, node))
				    : raster_value(raster, layer, node);
}

static double
risk_at(const struct land *land, node_id node)
{
	const struct settings *settings = &land->settings;
	const double usual = land->rules.model == MODEL_RISK ? 15 / 3.6 : land->rules.mode->speed;
	const double kmh = walks(land)
				   ? 5
				   : 3.6 * given_or(settings->journey.speed.quantity.value, usual);
	const double factors[CHANNEL_COUNT] = {3 / kmh + 0.4, 1 + (kmh - 5) / 25, 1, 1,
					       3 / kmh + 0.4};
	const node_id home = graph_home(land->graph, node);
	double sum = 0;

	for (int i = 0; i < CHANNEL_COUNT; i++) {
		const double risk = land->source->generator != NULL
					    ? graph_risk(land->graph, i, home)
					    : layer_at(land, LAYER_CHANNEL + i, home);

		sum += fmin(1, factors[i] * risk) * (1 - settings->risk.appetite[i]);
	}
	return settings->risk.weight / 4.157 * sum;
}

static double
pace(const struct land *land, double gradient)
{
	const struct pace_settings *row = land->settings.cost.pace.at;

	if (land->rules.model == MODEL_TOBLER)
		return 3.6 / (6 * exp(-3.5 * fabs(gradient + 0.05)));
	for (size_t left = land->settings.cost.pace.count; left > 2 && gradient > row[1].gradient;
	     left--)
		row++;
	return 1 / row->speed +
	       (1 / row[1].speed - 1 / row->speed) *
		       clamp((gradient - row->gradient) / (row[1].gradient - row->gradient), 0, 1);
}

struct stride {
	node_id from, to; /* whose ground it is on */
	double length, rise;
	double cells; /* of the map, in one step of the grid that it is on */
};

static double
price(const struct land *land, struct stride step)
{
	const enum model model = land->rules.model;
	const double *given = land->settings.cost.weights, d = fmax(step.length, 1e-9);
	const double up = fmax(step.rise, 0), down = fmin(step.rise, 0);
	const double friction = (layer_at(land, LAYER_FRICTION, step.from) +
				 layer_at(land, LAYER_FRICTION, step.to)) /
				2;
	const double slope = given_or(given[WEIGHT_SLOPE], model == MODEL_TERRAIN ? 1.8 : 0);
	double level = 0, climb = 0, flat = d * friction, height = walks(land);

	if (model == MODEL_HIKING) {
		flat = 0.72 * d;
		level = flat + (down / d < -0.2125 ? -1.9998 : 1.9998) * down;
		climb = 6 * up;
	} else if (walks(land)) {
		flat = d * pace(land, 0);
		level = d * pace(land, down / d);
		climb = d * pace(land, step.rise / d) - level;
	} else if (model == MODEL_TERRAIN) {
		flat = level = d / georef_cell_size(land->world->georef);
		climb = level / step.cells * up / land->world->relief;
		height = 3;
	} else if (model != MODEL_FRICTION) {
		flat = level = model == MODEL_RISK ? d / 1000 : d;
		climb = model == MODEL_RISK ? up / 1000 : up;
	}
	return given_or(given[WEIGHT_BASE], 1) * level +
	       given_or(given[WEIGHT_HEIGHT], height) * climb +
	       given_or(given[WEIGHT_FRICTION], 1) * d * friction +
	       flat * ((slope > 0 ? slope * layer_at(land, LAYER_SLOPE, step.to) / 90 : 0) +
		       given_or(given[WEIGHT_WATER], model == MODEL_RISK ? 0 : 10) *
			       layer_at(land, LAYER_WATER, step.to) +
		       given_or(given[WEIGHT_UNKNOWN], 2) *
			       (1 - layer_at(land, LAYER_KNOWLEDGE, step.to)) +
		       risk_at(land, step.to));
}

static void
add_edge(struct reference *reference, node_id from, node_id to, double cost)
{
	size_t *out = &reference->first[FORWARD][from], *in = &reference->first[BACKWARD][to];

	ARRAY_PUSH(reference->edges, (struct edge){from, to, cost, {*out, *in}});
	*out = *in = reference->edges.count;
}

/* What the steps of a full grid are worked out from. */
struct plot {
	struct reference *reference;
	const struct land *land;
	bool *open; /* by node */
};

static bool
is_open(const struct plot *plot, struct cell cell)
{
	return plot->open[node_of(plot->land, cell)];
}

static struct stride
stride_between(const struct land *land, struct cell a, struct cell b)
{
	const struct vec sides = georef_cell_sides(land->world->georef);

	return (struct stride){node_of(land, a), node_of(land, b),
			       hypot((b.x - a.x) * sides.x, (b.y - a.y) * sides.y),
			       height_at(land, b) - height_at(land, a), 1};
}

static bool
may_step(const struct plot *plot, struct cell a, struct cell b)
{
	const struct land *land = plot->land;
	const struct stride step = stride_between(land, a, b);
	const int x = b.x - a.x, y = b.y - a.y;

	if (!is_open(plot, a) || !is_open(plot, b) ||
	    (walks(land) && DEGREES(atan2(fabs(step.rise), step.length)) > max_slope(land)))
		return false;
	/* A knight's move needs the straight steps through both cells that it crosses. */
	if (abs(x * y) == 2)
		return may_step(plot, a, moved(a, x / 2, y / 2)) &&
		       may_step(plot, moved(a, x / 2, y / 2), moved(b, -x / 2, -y / 2)) &&
		       may_step(plot, moved(b, -x / 2, -y / 2), b);
	return x * y == 0 || !is_open(plot, moved(a, x, 0)) + !is_open(plot, moved(a, 0, y)) <=
				     (int)land->settings.grid.corners;
}

static void
add_neighbours(const struct plot *plot, struct cell cell)
{
	static const int furthest[] = {1, 2, 5}; /* squared */

	for (int i = 0; i < 25; i++) {
		const int x = i % 5 - 2, y = i / 5 - 2, square = x * x + y * y;
		struct stride step;

		if (square == 0 || square == 4 ||
		    square > furthest[plot->land->settings.grid.neighbours] ||
		    !may_step(plot, cell, moved(cell, x, y)))
			continue;
		step = stride_between(plot->land, cell, moved(cell, x, y));
		add_edge(plot->reference, step.from, step.to, price(plot->land, step));
	}
}

static void
add_link(const struct plot *plot, struct cell from, struct cell to, double cost)
{
	struct stride step = stride_between(plot->land, from, to);

	step.length = fmax(step.length, georef_cell_size(plot->land->world->georef));
	if (is_open(plot, from) && is_open(plot, to))
		add_edge(plot->reference, step.from, step.to,
			 given_or(cost, price(plot->land, step)));
}

static void
add_cells(struct reference *reference)
{
	const struct land *land = reference->land;
	const struct lattice *lattice = &land->world->raster.lattice;
	const struct plot plot = {reference, land, memory_new(lattice->count, sizeof(bool))};

	for (node_id node = 0; node < lattice->count; node++) {
		const struct cell cell = lattice_cell(lattice, node);
		const enum surface surface = surface_at(land, cell);

		plot.open[node] = land->rules.enters[surface] &&
				  (surface_is_water(surface) ||
				   slope_at(land, cell) <= max_slope(land));
	}
	for (node_id node = 0; node < lattice->count; node++)
		if (plot.open[node])
			add_neighbours(&plot, lattice_cell(lattice, node));
	EACH (link, land->world->features.links) {
		/* A link may end on a road, so with roads it is taken from the graph. */
		if (land->world->roads.edges.count > 0)
			break;
		add_link(&plot, link->from, link->to, link->cost);
		if (!link->one_way)
			add_link(&plot, link->to, link->from, link->cost);
	}
	free(plot.open);
}

/* Prices afresh a step that the graph has. */
static void
add_step(struct reference *reference, const struct step *step)
{
	const struct land *land = reference->land;
	const struct graph *graph = land->graph;
	const struct stride stride = {
		graph_ground(graph, step->from), graph_ground(graph, step->to), step->length,
		graph_height(graph, step->to) - graph_height(graph, step->from),
		step->kind == STEP_OPEN ? graph->grid.stride : 1};
	const double factor = step->kind == STEP_ROAD ? land->settings.roads.factor : 1;

	add_edge(reference, step->from, step->to,
		 step->kind == STEP_LINK ? step_total(step) : factor * price(land, stride));
}

void
reference_init(struct reference *reference, const struct land *land)
{
	const struct graph *graph = land->graph;
	step_array steps = {0};

	*reference = (struct reference){
		.land = land,
		.first = {memory_new(graph->count, sizeof(size_t)),
			  memory_new(graph->count, sizeof(size_t))},
		.costs = memory_new(graph->count, sizeof(double)),
	};
	if (is_plain(land))
		add_cells(reference);
	for (node_id node = 0; !is_plain(land) && node < graph->count; node++) {
		steps_from(graph, node, &steps);
		EACH (step, steps)
			add_step(reference, step);
	}
	if (is_plain(land) && land->world->roads.edges.count > 0)
		EACH (arc, graph->arcs.all)
			if (arc->kind != ARC_SPARE)
				add_step(reference, (struct step[]){step_of_arc(graph, arc)});
	free(steps.at);
}

void
reference_release(struct reference *reference)
{
	free(reference->edges.at);
	free(reference->first[FORWARD]);
	free(reference->first[BACKWARD]);
	free(reference->costs);
}

struct candidate {
	double cost;
	node_id node;
};

typedef ARRAY(struct candidate) candidates;

static void
push(candidates *heap, struct candidate item)
{
	size_t hole = heap->count;

	ARRAY_PUSH(*heap, item);
	for (; hole > 0 && heap->at[(hole - 1) / 2].cost > item.cost; hole = (hole - 1) / 2)
		heap->at[hole] = heap->at[(hole - 1) / 2];
	heap->at[hole] = item;
}

static struct candidate
pop(candidates *heap)
{
	const struct candidate top = heap->at[0], last = heap->at[--heap->count];
	size_t hole = 0;

	for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
		if (child + 1 < heap->count && heap->at[child + 1].cost < heap->at[child].cost)
			child++;
		if (last.cost <= heap->at[child].cost)
			break;
		heap->at[hole] = heap->at[child];
		hole = child;
	}
	heap->at[hole] = last;
	return top;
}

static bool
is_in_range(const struct graph *graph, struct disc range, node_id node)
{
	return range.radius == 0 ||
	       georef_distance(graph->grid.georef, range.centre,
			       graph_nominal_position(graph, node)) <= range.radius * (1 + 1e-12);
}

void
reference_flood(struct reference *reference, struct flood flood)
{
	const struct graph *graph = reference->land->graph;
	double *costs = reference->costs;
	candidates heap = {0};

	for (node_id node = 0; node < graph->count; node++)
		costs[node] = INFINITY;
	for (size_t i = 0; i < flood.count; i++) {
		costs[flood.sources[i]] = 0;
		push(&heap, (struct candidate){0, flood.sources[i]});
	}
	while (heap.count > 0) {
		const struct candidate top = pop(&heap);
		size_t link = reference->first[flood.direction][top.node];

		while (link != 0 && top.cost == costs[top.node]) {
			const struct edge *edge = &reference->edges.at[link - 1];
			const node_id next = flood.direction == FORWARD ? edge->to : edge->from;

			if (top.cost + edge->cost < costs[next] &&
			    is_in_range(graph, flood.range, next)) {
				costs[next] = top.cost + edge->cost;
				push(&heap, (struct candidate){costs[next], next});
			}
			link = edge->next[flood.direction];
		}
	}
	free(heap.at);
}

double
reference_price(const struct reference *reference, const struct node_path *path)
{
	double sum = 0;

	for (size_t i = 1; i < path->nodes.count; i++) {
		double least = INFINITY;

		for (size_t link = reference->first[FORWARD][path->nodes.at[i - 1]]; link != 0;
		     link = reference->edges.at[link - 1].next[FORWARD])
			if (reference->edges.at[link - 1].to == path->nodes.at[i])
				least = fmin(least, reference->edges.at[link - 1].cost);
		sum += least;
	}
	return sum;
}
