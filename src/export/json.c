#include "export/json.h"

#include <stdlib.h>

#include "plan/itinerary.h"
#include "plan/warnings.h"

static int
collect(const char *bytes, size_t count, void *text)
{
	text_add_bytes(text, bytes, count);
	return 0;
}

static void
add_line(struct text *out, json_t *value, size_t digits)
{
	json_dump_callback(value, collect, out, JSON_REAL_PRECISION(digits));
	text_add_bytes(out, "\n", 1);
	json_decref(value);
}

void
json_add_line(struct text *out, json_t *value)
{
	add_line(out, value, 10);
}

void
json_add_precisely(struct text *out, json_t *value)
{
	add_line(out, value, 15);
}

json_t *
json_measure(double number)
{
	return isfinite(number) ? json_real(number) : json_null();
}

json_t *
json_words(const char *text)
{
	char *plain = memory_copy(text, strlen(text) + 1, 1);
	json_t *string;

	text_disarm(plain);
	string = json_string(plain);
	free(plain);
	return string;
}

static double
thousandths(double number)
{
	return round(number * 1000) / 1000;
}

json_t *
json_stats(struct timings timings)
{
	return json_pack("{sfsfsfsI}", "load_ms", thousandths(timings.map.load_ms), "prepare_ms",
			 thousandths(timings.map.prepare_ms), "search_ms",
			 thousandths(timings.search_ms), "expanded", (json_int_t)timings.expanded);
}

static json_t *
json_cell(struct cell cell, const struct world *world)
{
	return json_pack(world->source->levels > 1 ? "[iii]" : "[ii]", cell.x, cell.y, cell.level);
}

json_t *
json_route_line(const struct route *route, const struct world *world)
{
	json_t *list = json_array();

	for (size_t i = 0; i < route->points.count; i++) {
		const struct route_point *point = &route->points.at[i];
		const struct vec at = route_point_corner(point);

		if (route_turns_at(route, i))
			json_array_append_new(
				list, json_pack(world->source->levels > 1 ? "[ffi]" : "[ff]",
						thousandths(at.x - 0.5), thousandths(at.y - 0.5),
						point->level));
	}
	return list;
}

json_t *
json_route_cells(const struct route *route, const struct world *world)
{
	json_t *list = json_array();
	passing_array cells = {0};

	route_cells(route, &cells);
	EACH (passing, cells)
		json_array_append_new(list, json_cell(passing->cell, world));
	free(cells.at);
	return list;
}

/* The base and the user's own are always given, and every channel if any counts. */
static json_t *
breakdown_of(const struct totals *totals, const struct settings *settings)
{
	json_t *terms = json_object();
	double risk = 0;

	for (int term = TERM_CHANNEL; term < TERM_LINKS; term++)
		risk += totals->terms[term];
	for (int term = 0; term < TERM_COUNT; term++)
		if (term == WEIGHT_BASE || totals->terms[term] != 0 ||
		    (term >= TERM_OWN && term < TERM_OWN + (int)settings->cost.terms.count) ||
		    (risk > 0 && term >= TERM_CHANNEL && term < TERM_LINKS))
			json_object_set_new(terms, term_name(settings, term),
					    json_measure(totals->terms[term]));
	return terms;
}

static json_t *
totals_of(const struct totals *totals)
{
	json_t *object =
		json_pack("{sosososososososososo}", "cost", json_measure(totals->cost), "length_m",
			  json_measure(totals->length), "duration_s",
			  json_measure(totals->duration), "ascent_m", json_measure(totals->ascent),
			  "descent_m", json_measure(totals->descent), "steepest_deg",
			  json_measure(totals->steepest), "unknown_share",
			  json_measure(totals->length > 0 ? totals->unknown / totals->length : 0),
			  "off_path_m", json_measure(totals->off_path), "blocked_m",
			  json_measure(totals->blocked), "wait_s", json_measure(totals->waited));

	if (totals->stayed > 0)
		json_object_set_new(object, "stay_s", json_measure(totals->stayed));
	return object;
}

static json_t *
directions_of(const struct route *route, const struct route_result *result, struct network network)
{
	json_t *list = json_array();
	itinerary lines = {0};

	itinerary_add(&lines, route, result->stops.at, network);
	EACH (line, lines)
		json_array_append_new(
			list, json_pack("{sssososs}", "time", label_time(line->time).text,
					"distance_m", json_measure(thousandths(line->distance)),
					"cell", json_cell(line->cell, graph_world(network.graph)),
					"text", line->text));
	free(lines.at);
	return list;
}

static json_t *
warnings_of(const struct route *route, const struct graph *graph)
{
	const struct calendar calendar = graph_calendar(graph);
	const struct world *world = graph_world(graph);
	json_t *list = json_array();
	warning_array warnings = {0};

	route_warnings(route, &calendar, &warnings);
	EACH (warning, warnings)
		json_array_append_new(
			list, json_pack("{sssososs}", "kind", warning->kind, "distance_m",
					json_measure(thousandths(warning->distance)), "cell",
					json_cell(warning->cell, world), "text", warning->text));
	free(warnings.at);
	return list;
}

static json_t *
days_of(const struct route *route, const struct graph *graph)
{
	const struct calendar calendar = graph_calendar(graph);
	json_t *list = json_array();
	day_array days = {0};

	route_days(route, &days);
	EACH (day, days) {
		const double sunset = day_light(day, route, &calendar).set;
		json_t *object = totals_of(&day->totals);

		json_object_set_new(object, "depart", json_string(label_time(day->depart).text));
		json_object_set_new(object, "arrive", json_string(label_time(day->arrive).text));
		if (!isnan(calendar.midnight))
			json_object_set_new(
				object, "date",
				json_string(
					calendar_date(&calendar, day->depart, DATE_PLAIN).text));
		if (isfinite(sunset))
			json_object_set_new(object, "sunset",
					    json_string(label_clock(sunset).text));
		json_array_append_new(list, object);
	}
	free(days.at);
	return list;
}

static json_t *
turns_of(const struct route *route, struct network network)
{
	json_t *list = json_array();
	turn_array ends = {0};

	route_turns(route, graph_rules(network.graph)->budget, &ends);
	EACH (end, ends)
		json_array_append_new(list, json_cell(route_point_cell(&route->points.at[*end]),
						      graph_world(network.graph)));
	free(ends.at);
	return list;
}

static json_t *
route_of(const struct route *route, const struct route_result *result, struct network network)
{
	const struct rules *rules = graph_rules(network.graph);
	json_t *object = totals_of(&route->totals), *order = json_array(), *legs = json_array();

	EACH (index, result->order)
		json_array_append_new(order, json_integer((json_int_t)*index));
	for (size_t leg = 0; leg < route->arrivals.count; leg++) {
		const struct totals totals = route_leg_totals(route, leg);

		json_array_append_new(legs, totals_of(&totals));
	}
	json_object_set_new(object, "exact", json_boolean(route->exact));
	if (result->caveat[0] != '\0')
		json_object_set_new(object, "inexact_because", json_string(result->caveat));
	if (route->label[0] != '\0')
		json_object_set_new(object, "label", json_string(route->label));
	json_object_set_new(object, "order", order);
	json_object_set_new(object, "breakdown", breakdown_of(&route->totals, rules->settings));
	json_object_set_new(object, "legs", legs);
	json_object_set_new(object, "warnings", warnings_of(route, network.graph));
	if (route->totals.stayed > 0 || rules->settings->journey.date != NULL)
		json_object_set_new(object, "days", days_of(route, network.graph));
	if (route_has_directions(route))
		json_object_set_new(object, "itinerary", directions_of(route, result, network));
	if (!isinf(rules->budget.most))
		json_object_set_new(object, "turns", turns_of(route, network));
	if (rules->settings->grid.neighbours == NEIGHBOURS_ANY)
		json_object_set_new(object, "line",
				    json_route_line(route, graph_world(network.graph)));
	json_object_set_new(object, "cells", json_route_cells(route, graph_world(network.graph)));
	return object;
}

json_t *
json_result(const struct route_result *result, struct network network, struct timings timings)
{
	json_t *routes = json_array(), *snapped = json_array(), *object;

	for (size_t i = 0; i < result->count; i++)
		json_array_append_new(routes, route_of(result->routes[i], result, network));
	for (size_t i = 0; i < result->stops.count; i++)
		if (result->stops.at[i].moved > 0)
			json_array_append_new(snapped,
					      json_pack("{sIsosf}", "point",
							(json_int_t)result->order.at[i], "cell",
							json_cell(result->stops.at[i].cell,
								  graph_world(network.graph)),
							"moved_m", result->stops.at[i].moved));
	object = json_pack("{ssssso}", "status", "ok", "unit",
			   model_unit(graph_rules(network.graph)->model), "routes", routes);
	if (json_array_size(snapped) > 0)
		json_object_set(object, "snapped", snapped);
	json_decref(snapped);
	json_object_set_new(object, "stats", json_stats(timings));
	return object;
}

json_t *
json_race(const struct race *race)
{
	json_t *list = json_array();

	EACH (runner, race->runners) {
		const struct graph *graph = runner->network.graph;
		json_t *object = runner->route != NULL
					 ? totals_of(&runner->route->totals)
					 : json_pack("{so}", "reason", json_words(runner->why_not));

		json_object_set_new(object, "start", json_integer((json_int_t)runner->index));
		json_object_set_new(object, "name", json_words(runner->start.name));
		json_object_set_new(object, "mode",
				    json_words(graph_rules(graph)->mode->entry.name));
		json_object_set_new(object, "depart", json_string(label_time(runner->depart).text));
		if (runner->route != NULL) {
			json_object_set_new(object, "arrive",
					    json_string(label_time(runner_arrival(runner)).text));
			json_object_set_new(object, "short_m", json_measure(runner->short_by));
			json_object_set_new(object, "warnings", warnings_of(runner->route, graph));
		}
		json_array_append_new(list, object);
	}
	return json_pack("{ssso}", "status", "ok", "arrivals", list);
}

json_t *
json_sweep(const struct sweep *sweep, const struct rules *rules)
{
	json_t *departures = json_array();

	for (int i = 0; i < SWEEP_TIMES; i++)
		json_array_append_new(
			departures, json_pack("{sssoso}", "depart", label_time(sweep_time(i)).text,
					      "cost", json_measure(sweep->costs[i]), "duration_s",
					      json_measure(sweep->durations[i])));
	return json_pack("{ssssssso}", "status", "ok", "unit", model_unit(rules->model), "best",
			 label_time(sweep_time(sweep->best)).text, "departures", departures);
}

json_t *
json_failure(const struct error *err)
{
	return json_pack("{ssssss}", "status", error_is_no_route(err) ? "no_route" : "error",
			 "code", error_codes[err->kind], "reason", err->text);
}

json_t *
json_plan(const struct plan *plan, const struct world *world)
{
	json_t *waypoints = json_array();

	EACH (waypoint, plan->waypoints)
		json_array_append_new(waypoints,
				      json_pack("{sssoss?}", "name", waypoint->name, "cell",
						json_cell(waypoint->cell, world), "parent",
						waypoint->parent != NO_WAYPOINT
							? plan->waypoints.at[waypoint->parent].name
							: NULL));
	return json_pack("{sosbso}", "cost", json_measure(plan_totals(plan).cost), "stale",
			 plan_is_stale(plan), "waypoints", waypoints);
}

json_t *
json_track(const struct track *track, const struct route *best)
{
	json_t *own = track->route != NULL ? totals_of(&track->route->totals) : NULL;

	if (own != NULL && !isnan(track->moving))
		json_object_set_new(own, "moving_s", json_measure(thousandths(track->moving)));
	if (own != NULL && !isnan(track->matching_speed))
		json_object_set_new(own, "matching_speed",
				    json_string(track_speed_label(track).text));
	return json_pack("{so?so?}", "track", own, "best",
			 best != NULL ? totals_of(&best->totals) : NULL);
}

json_t *
json_units(const struct document *document, const struct world *world)
{
	json_t *units = json_array();
	cell_array cells = {0};

	EACH (unit, document->units) {
		json_t *trail = json_array();

		unit_trail(unit, &cells);
		EACH (cell, cells)
			json_array_append_new(trail, json_cell(*cell, world));
		json_array_append_new(units,
				      json_pack("{sssossso}", "name", unit->name, "cell",
						json_cell(unit->cell, world), "state",
						unit_state_names[unit->state], "trail", trail));
	}
	free(cells.at);
	return json_pack("{so}", "units", units);
}

json_t *
json_surface(const struct cost_surface *surface, enum surface_layer layer)
{
	const struct world *world = graph_world(surface->graph);
	const struct box box = world->raster.lattice.box;
	float *row = memory_new((size_t)(box.x1 - box.x0), sizeof(*row));
	json_t *cells = json_array(), *values = json_array();

	for (struct cell cell = {0}; cell.level < world->source->levels; cell.level++) {
		for (cell.y = box.y0; cell.y < box.y1; cell.y++) {
			cost_surface_row(surface, cell.y, cell.level, layer, row);
			for (cell.x = box.x0; cell.x < box.x1; cell.x++) {
				const float value = row[cell.x - box.x0];

				if (isnan(value))
					continue;
				json_array_append_new(cells, json_cell(cell, world));
				json_array_append_new(values,
						      layer == SURFACE_COSTS
							      ? json_real(value)
							      : json_integer((json_int_t)value));
			}
		}
	}
	free(row);
	return json_pack("{sssoso}", "status", "ok", "cells", cells,
			 layer == SURFACE_COSTS ? "costs" : "directions", values);
}
