#include "plan/stop.h"

#include <stdlib.h>

struct label
stop_label(const struct stop *stop)
{
	return stop->name != NULL ? label_format("%s", stop->name) : cell_label(stop->cell);
}

const struct zone *
closing_zone(const struct world *world, struct cell cell)
{
	EACH (zone, world->features.zones)
		if (zone->settings->block && !window_is_timed(zone->settings->window) &&
		    zone_touches(zone, cell))
			return zone;
	return NULL;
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
	const struct zone *zone = closing_zone(world, cell);
	enum surface surface;

	if (!lattice_holds(&world->raster.lattice, cell)) {
		text_add(why, "outside map.window");
		return;
	}
	if (zone != NULL || !world_is_resident(world)) {
		text_add(why, zone != NULL ? "closed by %s" : "blocked%s",
			 zone != NULL ? zone->name : "");
		return;
	}
	surface = world->raster.surface[lattice_node(&world->raster.lattice, cell)];
	if (graph->rules->enters[surface])
		text_add(why, "too steep (%.0f deg, over cost.max_slope of %.0f)",
			 raster_slope(&world->raster, world->georef, cell),
			 graph->rules->max_slope);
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

static void
move_stop(const struct graph *graph, struct stop *stop, node_id node, struct vec to)
{
	if (!cell_equal(cell_under(to, stop->cell.level), stop->cell))
		stop->moved = georef_distance(graph->grid.georef, cell_centre(stop->cell), to);
	stop->cell = cell_under(to, stop->cell.level);
	stop->node = node;
}

static int
refuse(const struct graph *graph, const struct stop *stop, struct error *err)
{
	struct text why = {0};

	explain_barrier(graph, stop->cell, &why);
	error_write(err, ERROR_NO_ROUTE, "%s is %s; choose another point", stop_label(stop).text,
		    text_string(&why));
	text_free(&why);
	return -1;
}

int
stop_settle(const struct graph *graph, struct stop *stop, bool snap, struct error *err)
{
	const struct rules *rules = graph->rules;
	const bool afloat = rules->enters[SURFACE_WATER] && !rules->enters[SURFACE_GROUND];
	const bool roads_only = rules->settings->roads.only && rules->mode->roads;
	struct cell open = stop->cell;
	node_id road;
	int level;

	stop->node = roads_only ? NO_NODE : graph_node_at(graph, stop->cell);
	if (stop->node != NO_NODE)
		return 0;
	/* A road may cross a cell that is otherwise blocked. */
	road = graph_road_near(graph, cell_centre(stop->cell), stop->cell.level,
			       roads_only ? INFINITY : 0.5);
	if (road != NO_NODE) {
		move_stop(graph, stop, road, graph_position(graph, road, &level));
		return 0;
	}
	if (roads_only)
		return error_no_route(err,
				      "roads.only is set, but no road here is open to %s; add "
				      "roads.file or roads.lines",
				      rules->mode->entry.name);
	if (!nearest_open_cell(graph, stop->cell, snap ? LIMIT_MAP_SIDE : afloat, &open))
		return refuse(graph, stop, err);
	move_stop(graph, stop, graph_node_at(graph, open), cell_centre(open));
	return 0;
}
