#include "plan/stop.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

struct label
stop_label(const struct stop *stop)
{
	return stop->name != NULL ? label_format("%s", stop->name) : cell_label(stop->cell);
}

void
explain_barrier(const struct graph *graph, struct cell cell, struct text *why)
{
	static const char *const surfaces[SURFACE_COUNT] = {
		[SURFACE_VOID] = "a cell with no data",
		[SURFACE_GROUND] = "dry land",
		[SURFACE_WALL] = "a wall",
		[SURFACE_WATER] = "open water",
		[SURFACE_SEA] = "taken for sea (map.sea changes that)",
		[SURFACE_LAKE] = "taken for a lake (map.lakes changes that)",
	};
	const struct world *world = graph->world;
	const struct zone *zone = closing_zone(graph_features(graph), cell);
	const struct rules *rules = graph->rules;
	enum surface surface;
	node_id node;
	uint8_t tile;

	if (!lattice_holds(&world->raster.lattice, cell)) {
		text_add(why, "outside map.window");
		return;
	}
	if (zone != NULL || !world_is_resident(world)) {
		text_add(why, zone != NULL ? "closed by %s" : "blocked%s",
			 zone != NULL ? zone->name : "");
		return;
	}
	node = lattice_node(&world->raster.lattice, cell);
	surface = world->raster.surface[node];
	tile = raster_tile(&world->raster, node);
	if (tile != 0 && !rules_enter(rules, &world->raster, node) &&
	    *world->source->tile_kinds.at[tile - 1].name != '\0')
		text_add(why, "%s, which %s cannot enter",
			 world->source->tile_kinds.at[tile - 1].name, rules->mode->entry.name);
	else if (rules_enter(rules, &world->raster, node) && rules->mode->size > 1 &&
		 raster_slope(&world->raster, world->georef, cell) <= rules->max_slope)
		text_add(why, "too tight for %s, which fills %d by %d cells",
			 rules->mode->entry.name, rules->mode->size, rules->mode->size);
	else if (rules_enter(rules, &world->raster, node))
		text_add(why, "too steep (%.0f deg, over cost.max_slope of %.0f)",
			 raster_slope(&world->raster, world->georef, cell), rules->max_slope);
	else if (surface == SURFACE_VOID && world->source->is_plan)
		text_add(why, "a cell with no tile");
	else
		text_add(why, "%s", surfaces[surface]);
}

bool
nearest_open_cell(const struct graph *graph, struct cell cell, int reach, struct cell *open)
{
	const struct georef *georef = graph->grid.georef;
	const struct metric metric = georef_metric(georef, cell_centre(cell));
	const double narrowest = sqrt(metric_determinant(metric) / fmax(metric.xx, metric.yy));
	const struct box extent = graph->grid.extent;
	double least = INFINITY;

	/* Square rings outward, until none can hold a nearer cell. */
	for (int ring = 0; ring <= reach && ring * narrowest < least; ring++) {
		const struct box square = box_grow(box_spanning(cell, cell), ring);
		const struct box part = box_overlap(square, extent);

		for (int y = part.y0; y < part.y1; y++) {
			const bool edge = y == square.y0 || y == square.y1 - 1;

			for (int x = edge ? part.x0 : square.x0; x < part.x1;
			     x += edge ? 1 : 2 * ring) {
				const struct cell tried = {x, y, cell.level};
				const double away =
					metric_length(metric, (struct vec){x - cell.x, y - cell.y});

				if (away < least && graph_node_at(graph, tried) != NO_NODE) {
					least = away;
					*open = tried;
				}
			}
		}
		if (box_covers(square, extent))
			break;
	}
	return !isinf(least);
}

void
stop_move(const struct graph *graph, struct stop *stop, node_id node, struct vec to)
{
	if (!cell_equal(cell_under(to, stop->cell.level), stop->cell))
		stop->moved += georef_distance(graph->grid.georef, stop_position(stop), to);
	stop->back = vec_sub(stop_origin(stop), to);
	stop->cell = cell_under(to, stop->cell.level);
	stop->offset = vec_sub(to, cell_centre(stop->cell));
	stop->node = node;
}

static bool
is_parted(const struct graph *graph, struct vec at, struct cell cell)
{
	const struct world *world = graph->world;

	return cell.level == 0 && obstacles_cross(&world->obstacles, &world->raster.lattice,
						  graph->rules->stopped_by, at, cell_centre(cell));
}

/* A cell stands for its centre, which may be over a river from the point, or in a lake. */
static void
keep_to_own_side(const struct graph *graph, struct stop *stop)
{
	const struct vec at = stop_position(stop);
	struct cell nearest = stop->cell;
	double least = INFINITY;

	for (int dir = 0; dir < LANE_COUNT && is_parted(graph, at, stop->cell); dir++) {
		const struct cell next = {stop->cell.x + direction_offsets[dir].x,
					  stop->cell.y + direction_offsets[dir].y, 0};
		const double away = georef_distance(graph->grid.georef, at, cell_centre(next));

		if (away < least && graph_node_at(graph, next) != NO_NODE &&
		    !is_parted(graph, at, next)) {
			least = away;
			nearest = next;
		}
	}
	if (!isinf(least))
		stop_move(graph, stop, graph_node_at(graph, nearest), cell_centre(nearest));
}

static int
refuse(const struct graph *graph, const struct stop *stop, struct error *err)
{
	struct text why = {0};

	explain_barrier(graph, stop->cell, &why);
	error_write(err, ERROR_BLOCKED, "%s is %s; choose another point", stop_label(stop).text,
		    text_string(&why));
	text_free(&why);
	return -1;
}

int
stop_settle(const struct graph *graph, struct stop *stop, bool snap, struct error *err)
{
	const struct rules *rules = graph->rules;
	const bool afloat = rules_float(rules), roads_only = rules->roads_only;
	struct cell open = stop->cell;
	node_id road;
	int level;

	if (!roads_only && (stop->offset.x != 0 || stop->offset.y != 0))
		keep_to_own_side(graph, stop);
	stop->node = roads_only ? NO_NODE : graph_node_at(graph, stop->cell);
	if (stop->node != NO_NODE)
		return 0;
	/* A road may cross a cell that is otherwise blocked. */
	road = graph_road_near(graph, roads_only ? stop_position(stop) : cell_centre(stop->cell),
			       stop->cell.level, roads_only ? INFINITY : 0.5);
	if (road != NO_NODE) {
		stop_move(graph, stop, road, graph_position(graph, road, &level));
		return 0;
	}
	if (roads_only)
		return error_as(err, ERROR_NO_ROADS,
				"%s keeps to roads, and none here is open to it; add "
				"roads.file or roads.lines, or set roads.only to false",
				rules->mode->entry.name);
	if (!nearest_open_cell(graph, stop->cell, snap ? LIMIT_MAP_SIDE : afloat, &open))
		return refuse(graph, stop, err);
	stop_move(graph, stop, graph_node_at(graph, open), cell_centre(open));
	return 0;
}

const struct appointment *
stop_appointment(const appointment_array *list, const struct stop *stop)
{
	EACH (appointment, *list)
		if (cell_equal(appointment->cell, stop->cell) ||
		    cell_equal(appointment->cell,
			       cell_under(stop_origin(stop), stop->cell.level)) ||
		    (stop->name != NULL && text_same(appointment->name, stop->name)))
			return appointment;
	return NULL;
}

struct time_window
stop_window(const struct world *world, const struct stop *stop)
{
	const struct appointment *found = stop_appointment(&world->features.appointments, stop);

	return found != NULL ? found->window : (struct time_window){NAN, NAN, false};
}

struct stay
stop_stay(const struct world *world, const struct stop *stop)
{
	const struct appointment *found = stop_appointment(&world->features.stays, stop);

	return found != NULL && !stay_is_given(stop->stay) ? found->stay : stop->stay;
}

double
stop_astray(const struct stop *stop, const struct georef *georef)
{
	enum { NEAR_ENOUGH = 100 }; /* metres, or two cells */
	const double away = georef_distance(georef, stop_origin(stop), stop_position(stop));

	return away > fmax(NEAR_ENOUGH, 2 * georef_cell_size(georef)) ? away : 0;
}
