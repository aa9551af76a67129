#include "plan/track.h"

#include <stdlib.h>

#include "base/line.h"
#include "cost/graph_parts.h"
#include "cost/passability.h"
#include "world/taut_string.h"

/* Slower than this, over a stretch or the minute round it, a receiver is only drifting. */
#define RESTING_SPEED 0.1 /* metres a second */
#define DRIFT_SECONDS 30.0

/* The track within the map, cut wherever it passes from one cell to another. */
struct tracer {
	const struct world *world;
	fix_array points;
	ARRAY(struct gate) gates;
	double moving;
};

static double
metres_between(const struct tracer *tracer, const struct fix *a, const struct fix *b)
{
	return georef_distance(tracer->world->georef, a->at, b->at);
}

static void
add_point(struct tracer *tracer, struct vec at, bool resumes)
{
	const struct fix point = {at, NAN, resumes};
	const double run = resumes ? 0
				   : metres_between(tracer, &ARRAY_LAST(tracer->points), &point);
	struct gate gate = gate_on_ground(&tracer->world->raster, at, 0);

	if (!resumes && run < 1e-3)
		return;
	gate.distance = resumes ? 0 : ARRAY_LAST(tracer->gates).distance + run;
	ARRAY_PUSH(tracer->points, point);
	ARRAY_PUSH(tracer->gates, gate);
}

/* Returns the share of it that is on the map. */
static double
add_stretch(struct tracer *tracer, const struct fix *to)
{
	const struct box box = tracer->world->raster.lattice.box;
	struct vec ends[] = {to[-1].at, to->at};
	struct line_piece piece;

	if (!segment_clip(box, &ends[0], &ends[1]))
		return 0;
	for (int i = 0; i < 2; i++)
		ends[i] = (struct vec){fmin(ends[i].x, box.x1 - 1e-4),
				       fmin(ends[i].y, box.y1 - 1e-4)};
	if (tracer->points.count == 0 ||
	    vec_distance(ARRAY_LAST(tracer->points).at, ends[0]) >
		    1e-3 + 1e-3 / georef_cell_size(tracer->world->georef))
		add_point(tracer, ends[0], true);
	for (struct line_walk walk = line_walk(ends[0], ends[1]); line_next(&walk, &piece);) {
		/* The heights have their peaks at the cells' centres. */
		if ((piece.to - piece.from) * vec_distance(ends[0], ends[1]) > 0.75)
			add_point(tracer, piece.middle, false);
		add_point(tracer, vec_between(ends[0], ends[1], piece.to), false);
	}
	return fmin(1, vec_distance(ends[0], ends[1]) / vec_distance(to[-1].at, to->at));
}

/* How many of the seconds that led up to a fix were spent on the move. */
static double
seconds_moving(const struct tracer *tracer, const fix_array *fixes, const struct fix *to)
{
	const struct fix *first = to - 1, *last = to;

	while (!first->resumes && to - first < 1000 && to->time - first->time < DRIFT_SECONDS)
		first--;
	while (last < &ARRAY_LAST(*fixes) && !last[1].resumes && last - to < 1000 &&
	       last->time - to[-1].time < DRIFT_SECONDS)
		last++;
	if (!(to->time > to[-1].time) ||
	    metres_between(tracer, to - 1, to) < RESTING_SPEED * (to->time - to[-1].time) ||
	    metres_between(tracer, first, last) < RESTING_SPEED * (last->time - first->time))
		return 0;
	return to->time - to[-1].time;
}

/* Each segment's ends are on the ground, as a road's are. */
static float *
find_heights(const struct tracer *tracer)
{
	float *heights = memory_new(tracer->gates.count, sizeof(*heights));

	for (size_t first = 0, end; first < tracer->gates.count; first = end) {
		struct gate *gates = tracer->gates.at;
		size_t known = first;

		for (end = first + 1; end < tracer->gates.count && !tracer->points.at[end].resumes;)
			end++;
		while (known + 1 < end && isinf(gates[known].low))
			known++;
		heights[first] = isinf(gates[known].low)
					 ? 0
					 : (gates[known].low + gates[known].high) / 2;
		if (!isinf(gates[end - 1].low))
			gates[end - 1].low = gates[end - 1].high =
				(gates[end - 1].low + gates[end - 1].high) / 2;
		taut_string(gates + first, end - first, heights + first);
	}
	return heights;
}

/* A path may cross steep ground, and gaps in the data. */
static bool
is_blocked(const struct graph *graph, struct vec at)
{
	const uint8_t barrier =
		graph->passability.barriers[lattice_node(&graph->grid.lattice, cell_under(at, 0))];

	return barrier == BARRIER_SURFACE || barrier == BARRIER_ZONE;
}

static struct route *
price(struct network network, const struct tracer *tracer, double depart, double *friction_seconds)
{
	const struct graph *graph = network.graph;
	const struct rules *rules = graph->rules;
	/* Where no roads are mapped, the open ground stands for the paths. */
	const struct profile path = {rules->open.speed, INFINITY, 1,
				     rules->settings->roads.file != NULL ? rules->road_factor : 1};
	struct route_builder builder = {.network = network};
	float *heights = find_heights(tracer);
	const size_t last = tracer->points.count - 1;

	for (size_t i = 0; i <= last; i++) {
		const struct fix *to = &tracer->points.at[i];
		struct route_point point = {.at = to->at, .height = heights[i], .arrive = depart};
		struct step step = {.kind = STEP_LINK,
				    .name = "gap",
				    .price.ground = graph_ground_at(graph, cell_under(to->at, 0))};

		if (!to->resumes) {
			step = step_over(graph, &path,
					 (struct segment){to[-1].at, to->at, 0,
							  rules_float(rules)
								  ? 0
								  : heights[i] - heights[i - 1],
							  STRUCTURE_NONE});
			point.blocked = is_blocked(graph, vec_between(to[-1].at, to->at, 0.5));
		}
		step.from = i > 0 ? graph_ground_at(graph, cell_under(to[-1].at, 0)) : 0;
		step.to = step.price.ground;
		*friction_seconds += rules->in_seconds
					     ? step.length *
						       graph_layer(graph, LAYER_FRICTION, step.to)
					     : 0;
		route_builder_add(&builder, point, i > 0 ? &step : NULL, (float)rules->speed);
	}
	free(heights);
	return route_builder_finish(&builder, &last, 1);
}

struct track
track_price(struct network network, const fix_array *fixes, double depart)
{
	struct tracer tracer = {.world = network.graph->world};
	struct track track = {.moving = NAN, .matching_speed = NAN};
	double friction_seconds = 0; /* no speed changes these */

	EACH (fix, *fixes) {
		const double share = fix->resumes ? 0 : add_stretch(&tracer, fix);

		tracer.moving += share > 0 ? share * seconds_moving(&tracer, fixes, fix) : 0;
	}
	if (tracer.points.count > 1)
		track.route = price(network, &tracer, depart, &friction_seconds);
	if (track.route != NULL && tracer.moving > 0) {
		track.moving = tracer.moving;
		if (track.moving > friction_seconds)
			track.matching_speed = network.graph->rules->speed *
					       (track.route->totals.duration - friction_seconds) /
					       (track.moving - friction_seconds);
	}
	free(tracer.points.at);
	free(tracer.gates.at);
	return track;
}
