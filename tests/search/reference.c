#include "search/reference.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

static double
given_or(double given, double otherwise)
{
	return isnan(given) ? otherwise : given;
}

static bool
walks(const struct land *land)
{
	const enum model model = land->rules.model;

	return model == MODEL_SWISS || model == MODEL_HIKING || model == MODEL_TOBLER ||
	       model == MODEL_PACE;
}

static bool
in_seconds(const struct land *land)
{
	return walks(land) || land->rules.model == MODEL_TIME;
}

static double
max_slope(const struct land *land)
{
	return given_or(land->settings.cost.max_slope, in_seconds(land) ? 45 : 90);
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
	const double usual = land->rules.model == MODEL_RISK
				     ? 15 / 3.6
				     : given_or(land->rules.mode->speed, 5 / 3.6);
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
swiss(double gradient)
{
	static const double terms[] = {14.271,	  3.6991,    2.5922,	  -1.4384,
				       0.32105,	  0.81542,   -0.090261,	  -0.20757,
				       0.010192,  0.028588,  -0.00057466, -0.0021842,
				       1.5176e-5, 8.6894e-5, -1.3584e-7,  -1.4026e-6};
	double minutes = 0; /* a kilometre */

	for (size_t i = COUNT_OF(terms); i-- > 0;)
		minutes = minutes * 10 * gradient + terms[i];
	return 0.06 * (fabs(gradient) < 0.4 ? minutes : fmax(170 * gradient, -90 * gradient));
}

static double
pace(const struct land *land, double gradient)
{
	const struct pace_settings *row = land->settings.cost.pace.at;

	if (land->rules.model == MODEL_SWISS)
		return swiss(gradient);
	if (land->rules.model == MODEL_HIKING)
		return 0.72 + gradient * (gradient > 0 ? 6 : gradient < -0.2125 ? -1.9998 : 1.9998);
	if (land->rules.model == MODEL_TIME)
		return 3.6 / 5;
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
	node_id crossed[2]; /* by a knight's move; 0 for any other */
	double length, rise;
	double first_rise; /* of half a knight's move */
	double friction;
	double cells; /* of the map, in one step of the grid that it is on */
	bool on_way; /* where the footing is good */
};

static bool
is_afloat(const struct land *land, node_id node)
{
	return land->rules.enters[SURFACE_WATER] &&
	       surface_is_water(land->world->raster.surface[node]);
}

static double
footing_at(const struct land *land, node_id node)
{
	if (!is_plain(land))
		return land->graph->drags != NULL ? 1 + land->graph->drags[node] : 1;
	if (land->rules.model != MODEL_SWISS || is_afloat(land, node))
		return 1;
	return 1 + pow(fmax(layer_at(land, LAYER_SLOPE, node) - 30, 0) / 5, 2);
}

static double
penalty_at(const struct land *land, node_id node)
{
	const enum model model = land->rules.model;
	const double *given = land->settings.cost.weights;
	const double slope = given_or(given[WEIGHT_SLOPE], model == MODEL_TERRAIN ? 1.8 : 0);

	return (slope > 0 ? slope * layer_at(land, LAYER_SLOPE, node) / 90 : 0) +
	       given_or(given[WEIGHT_WATER], model == MODEL_RISK ? 0 : 10) *
		       layer_at(land, LAYER_WATER, node) +
	       given_or(given[WEIGHT_UNKNOWN], 2) * (1 - layer_at(land, LAYER_KNOWLEDGE, node)) +
	       risk_at(land, node);
}

static double
mean_entered(const struct land *land, struct stride step,
	     double (*value)(const struct land *, node_id))
{
	return step.crossed[0] == 0 ? value(land, step.to)
				    : (2 * value(land, step.to) + value(land, step.crossed[0]) +
				       value(land, step.crossed[1])) /
					      4;
}

static double
mean_friction(const struct land *land, struct stride step)
{
	const node_id nodes[] = {step.from, step.to, step.crossed[0], step.crossed[1]};
	const int count = step.crossed[0] != 0 ? 4 : 2;
	double sum = 0;

	for (int i = 0; i < count; i++)
		sum += layer_at(land, LAYER_FRICTION, nodes[i]);
	return sum / count;
}

struct effort {
	double level, climb, flat;
};

static struct effort
effort_of(const struct land *land, struct stride step)
{
	const enum model model = land->rules.model;
	const double d = fmax(step.length, 1e-9), size = georef_cell_size(land->world->georef);
	const double up = fmax(step.rise, 0);

	if (walks(land)) {
		const double time = d * pace(land, step.rise / d), flat = d * pace(land, 0);
		const double level = up > 0 ? fmin(time, flat) : time;

		return (struct effort){level, time - level, flat};
	}
	if (model == MODEL_TIME)
		return (struct effort){d * pace(land, 0), up * pace(land, 0), d * pace(land, 0)};
	if (model == MODEL_TERRAIN)
		return (struct effort){d / size, d / size / step.cells * up / land->world->relief,
				       d / size};
	if (model == MODEL_FRICTION)
		return (struct effort){0, 0, d * step.friction};
	return model == MODEL_RISK ? (struct effort){d / 1000, up / 1000, d / 1000}
				   : (struct effort){d, up, d};
}

/* A knight's move is two halves, each with its own gradient, in all models but r.walk's. */
static struct effort
whole_effort(const struct land *land, struct stride step)
{
	struct stride half = step;
	struct effort first, second;

	if (step.crossed[0] == 0 || land->rules.model == MODEL_HIKING)
		return effort_of(land, step);
	half.length /= 2;
	half.cells /= 2;
	half.rise = step.first_rise;
	first = effort_of(land, half);
	half.rise = step.rise - step.first_rise;
	second = effort_of(land, half);
	return (struct effort){first.level + second.level, first.climb + second.climb,
			       first.flat + second.flat};
}

static double
price(const struct land *land, struct stride step)
{
	const double *given = land->settings.cost.weights;
	const double height = land->rules.model == MODEL_TERRAIN ? 3 : walks(land);
	const struct effort effort = whole_effort(land, step);
	const double speed = given_or(land->settings.journey.speed.quantity.value,
				      land->rules.mode->speed);
	const double slowdown = (step.on_way ? 1 : mean_entered(land, step, footing_at)) *
				(in_seconds(land) ? given_or(1 / pace(land, 0) / speed, 1) : 1);

	return given_or(given[WEIGHT_FRICTION], 1) * step.length * step.friction +
	       slowdown * (given_or(given[WEIGHT_BASE], 1) * effort.level +
			   given_or(given[WEIGHT_HEIGHT], height) * effort.climb +
			   effort.flat * mean_entered(land, step, penalty_at));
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
stride_between(const struct land *land, struct cell a, struct cell b, bool is_move)
{
	const struct vec sides = georef_cell_sides(land->world->georef);
	const int x = b.x - a.x, y = b.y - a.y;
	struct stride step = {node_of(land, a),
			      node_of(land, b),
			      .length = hypot(x * sides.x, y * sides.y),
			      .rise = height_at(land, b) - height_at(land, a),
			      .cells = 1,
			      .on_way = !is_move};
	double afloat = is_afloat(land, step.from) && is_afloat(land, step.to);

	if (is_move && abs(x * y) == 2) {
		const struct cell crossed[] = {moved(a, x / 2, y / 2), moved(b, -x / 2, -y / 2)};

		step.crossed[0] = node_of(land, crossed[0]);
		step.crossed[1] = node_of(land, crossed[1]);
		step.first_rise = (height_at(land, crossed[0]) + height_at(land, crossed[1])) / 2 -
				  height_at(land, a);
		afloat *= (is_afloat(land, step.crossed[0]) + is_afloat(land, step.crossed[1])) /
			  2.0;
	}
	step.rise *= 1 - afloat;
	step.first_rise *= 1 - afloat;
	step.friction = mean_friction(land, step);
	return step;
}

static bool
may_step(const struct plot *plot, struct cell a, struct cell b)
{
	const struct land *land = plot->land;
	const struct stride step = stride_between(land, a, b, true);
	const int x = b.x - a.x, y = b.y - a.y;

	if (!is_open(plot, a) || !is_open(plot, b) ||
	    (in_seconds(land) && DEGREES(atan2(fabs(step.rise), step.length)) > max_slope(land)))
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
		step = stride_between(plot->land, cell, moved(cell, x, y), true);
		add_edge(plot->reference, step.from, step.to, price(plot->land, step));
	}
}

static void
add_link(const struct plot *plot, struct cell from, struct cell to, double cost)
{
	struct stride step = stride_between(plot->land, from, to, false);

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

/* The mean along a road's step, from one edge of a cell to the next. */
static double
friction_along(const struct land *land, const struct step *step)
{
	int level;
	const struct vec a = graph_position(land->graph, step->from, &level),
			 b = graph_position(land->graph, step->to, &level);
	double sum = 0, next = 0;

	while (next < 1) {
		const double t = next;
		const struct vec at = vec_between(a, b, t + 1e-7);
		const double line_x = b.x > a.x ? ceil(at.x) : floor(at.x),
			     line_y = b.y > a.y ? ceil(at.y) : floor(at.y);

		next = fmin(1, fmin(fabs(b.x - a.x) > 1e-9 ? (line_x - a.x) / (b.x - a.x) : 1,
				    fabs(b.y - a.y) > 1e-9 ? (line_y - a.y) / (b.y - a.y) : 1));
		sum += (next - t) *
		       raster_value(
			       &land->world->raster, LAYER_FRICTION,
			       node_of(land, cell_under(vec_between(a, b, (t + next) / 2), level)));
	}
	return sum;
}

/* A block of a coarse grid is level for the share of it that is water. */
static double
first_rise(const struct graph *graph, struct stride step)
{
	const float *afloat = graph->afloat;
	const double wet = afloat != NULL
				   ? afloat[step.from] * afloat[step.to] *
					     (afloat[step.crossed[0]] + afloat[step.crossed[1]]) / 2
				   : 0;

	return (1 - wet) *
	       ((graph_height(graph, step.crossed[0]) + graph_height(graph, step.crossed[1])) / 2 -
		graph_height(graph, step.from));
}

/* Prices afresh a step that the graph has. */
static void
add_step(struct reference *reference, const struct step *step)
{
	const struct land *land = reference->land;
	const struct graph *graph = land->graph;
	const bool on_road = step->kind == STEP_ROAD;
	const double road_factor = given_or(land->settings.roads.factor,
					    land->rules.model == MODEL_TIME ? 1 : 0.6);
	struct stride stride = {step->kind == STEP_ACCESS ? step->price.ground
							  : graph_ground(graph, step->from),
				step->price.ground,
				.length = step->length,
				.rise = step->rise,
				.cells = step->kind == STEP_OPEN ? graph->grid.stride : 1,
				.on_way = on_road};

	if (step_crosses(graph, step, stride.crossed))
		stride.first_rise = first_rise(graph, stride);
	stride.friction = on_road ? friction_along(land, step) : mean_friction(land, stride);
	add_edge(reference, step->from, step->to,
		 step->kind == STEP_LINK ? step_total(step)
					 : (on_road ? road_factor : 1) * price(land, stride));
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
