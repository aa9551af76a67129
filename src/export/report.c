/* report.c - routes and plans as tables. */
#include "export/report.h"

#include <stdlib.h>

#include "plan/itinerary.h"
#include "plan/warnings.h"

static double
blurred(const struct rules *rules, double value, double unit)
{
	const double step = unit * round_down_neatly(value / unit * rules->precision);

	return step > 0 ? step * round(value / step) : value;
}

struct label
estimate_cost(const struct rules *rules, double cost)
{
	if (rules->precision == 0 || cost == 0)
		return label_number(cost);
	return label_format("~%s", label_number(blurred(rules, cost, 1)).text);
}

struct label
estimate_duration(const struct rules *rules, double seconds)
{
	if (rules->precision == 0 || seconds == 0)
		return label_duration(seconds);
	return label_format(
		"~%s", label_duration(blurred(rules, seconds,
					      seconds * rules->precision > HOUR ? HOUR : MINUTE))
			       .text);
}

struct label
measure_length(const struct rules *rules, double metres)
{
	return rules->in_tiles ? label_format("%.12s tile%s", label_number(metres).text,
					      metres == 1 ? "" : "s")
			       : label_length(metres);
}

static struct label
turns_label(const struct rules *rules, const struct route *route)
{
	const size_t turns = route_turn_count(route, rules->budget);

	return label_format("%zu turn%s", turns, turns == 1 ? "" : "s");
}

struct label
measure_time(const struct rules *rules, const struct route *route)
{
	if (!rules->in_tiles || route->timed)
		return estimate_duration(rules, totals_travelling(&route->totals));
	return isinf(rules->budget.most)
		       ? label_format("cost %.16s", estimate_cost(rules, route->totals.cost).text)
		       : turns_label(rules, route);
}

/* A longer name has a line to itself, so that a row fits in 80 columns. */
enum { WIDEST_NAME = 22 };

struct table {
	struct text *out;
	struct rules rules; /* with no doubt in it, unless estimates are wanted */
	int name_width;
	bool plain; /* it has only lengths and costs */
};

static void
add_row(const struct table *table, const char *name, const struct totals *totals, double arrive)
{
	if (text_width(name) > table->name_width)
		text_add(table->out, "%s\n%*s", name, table->name_width, "");
	else
		text_add_padded(table->out, name, table->name_width);
	if (table->plain) {
		text_add(table->out, " %8s %8s\n", label_number(totals->length).text,
			 estimate_cost(&table->rules, totals->cost).text);
		return;
	}
	text_add(table->out, " %8s %7s %6.0f %6.0f %6.0f%% %8s  %s\n",
		 label_length(totals->length).text,
		 estimate_duration(&table->rules, totals_travelling(totals)).text, totals->ascent,
		 totals->descent, totals->length > 0 ? 100 * totals->unknown / totals->length : 0,
		 estimate_cost(&table->rules, totals->cost).text,
		 table->rules.precision == 0 ? label_time(arrive).text : "");
}

static void
add_terms(struct text *out, const struct totals *totals, const struct rules *rules)
{
	struct text terms = {0};

	for (int term = 0; term < TERM_COUNT; term++)
		if (totals->terms[term] > 0)
			text_add_item(&terms,
				      label_format("%s %.14s", term_name(rules->settings, term),
						   estimate_cost(rules, totals->terms[term]).text)
					      .text);
	text_add(out, "%s", terms.count > 0 ? terms.at : "nothing");
	text_free(&terms);
}

void
report_totals(struct text *out, const struct totals *totals, const struct rules *rules)
{
	text_add(out, "%s, %s", measure_length(rules, totals->length).text,
		 label_duration(totals_travelling(totals)).text);
	if (totals->ascent + totals->descent > 0)
		text_add(out, ", %.0f m up and %.0f m down", totals->ascent, totals->descent);
}

void
report_day(struct text *out, const struct route *route, const struct day *day,
	   const struct graph *graph)
{
	const struct calendar calendar = graph_calendar(graph);
	const struct daylight light = day_light(day, route, &calendar);

	report_totals(out, &day->totals, graph_rules(graph));
	text_add(out, "; %s to %s", label_clock(day->depart).text,
		 label_time(day->arrive - DAY * floor(day->depart / DAY)).text);
	if (isinf(light.set))
		text_add(out, "; no sunset");
	else if (light.set - light.rise >= MINUTE)
		text_add(out, "; sunset %s UTC%+g", label_clock(light.set).text,
			 calendar.utc_offset / HOUR + 0);
}

static void
add_days(struct text *out, const struct route *route, const struct graph *graph)
{
	day_array days = {0};

	route_days(route, &days);
	for (size_t i = 0; i < days.count &&
			   (days.count > 1 || graph_rules(graph)->settings->journey.date != NULL);
	     i++) {
		text_add(out, "%sDay %zu: ", i == 0 ? "\n" : "", i + 1);
		report_day(out, route, &days.at[i], graph);
		text_add(out, "\n");
	}
	free(days.at);
}

static void
add_warnings(struct text *out, const struct route *route, const struct graph *graph)
{
	const struct calendar calendar = graph_calendar(graph);
	warning_array warnings = {0};

	route_warnings(route, &calendar, &warnings);
	if (warnings.count > 0)
		text_add(out, "\nTake care:\n");
	EACH (warning, warnings)
		text_add(out, "%9s %8s  %s\n", warning->kind, label_length(warning->distance).text,
			 warning->text);
	free(warnings.at);
}

static void
add_directions(struct text *out, const struct route *route, const struct stop *stops,
	       struct network network)
{
	itinerary lines = {0};

	itinerary_add(&lines, route, stops, network);
	text_add(out, "\n");
	EACH (line, lines)
		text_add(out, "%9s %8s  %s\n", label_time(line->time).text,
			 label_length(line->distance).text, line->text);
	free(lines.at);
}

static bool
stop_is_coordinates(const struct stop *stop)
{
	struct point point;
	struct error unread;

	return stop->name != NULL && point_parse(stop->name, &point, &unread) == 0 &&
	       point.form != POINT_NAME && point.form != POINT_CELL;
}

/* Coordinates are too long for a table, so a stop known only by them goes by its number. */
static struct label
short_name(const struct stop *stops, size_t index)
{
	const struct label label = stop_label(&stops[index]);

	return stop_is_coordinates(&stops[index]) ? label_format("stop %zu", index + 1) : label;
}

static const char *
leg_name(struct arena *arena, const struct stop *stops, size_t leg)
{
	return arena_format(arena, "%s to %s", short_name(stops, leg).text,
			    short_name(stops, leg + 1).text);
}

static void
add_turns(struct text *out, const struct route *route, const struct rules *rules)
{
	enum { LISTED = 12 };
	turn_array ends = {0};

	route_turns(route, rules->budget, &ends);
	if (ends.count > 0)
		text_add(out, "At %s a turn, it takes %s",
			 budget_label(rules->budget, rules->budget.most).text,
			 turns_label(rules, route).text);
	for (size_t i = 0; ends.count > 1 && i < ends.count && i < LISTED; i++)
		text_add(out, "%s%s", i == 0 ? ", to " : "; ",
			 cell_label(route_point_cell(&route->points.at[ends.at[i]])).text);
	text_add(out, "%s", ends.count > LISTED ? "; and on.\n" : ends.count > 0 ? ".\n" : "");
	free(ends.at);
}

static void
add_remarks(const struct table *table, const struct route *route, struct network network)
{
	struct text *out = table->out;

	text_add(out, "\nCost, by the %s model: ", model_names[table->rules.model]);
	add_terms(out, &route->totals, &table->rules);
	text_add(out, ".\n");
	add_turns(out, route, &table->rules);
	if (route->totals.steepest > 0 && !table->plain)
		text_add(out, "The steepest step is %.0f degrees.\n", route->totals.steepest);
	if (graph_world(network.graph)->roads.ways.count > 0 && route->totals.off_path > 0)
		text_add(out, "It is off roads and paths for %s.\n",
			 measure_length(&table->rules, route->totals.off_path).text);
	if (route->totals.blocked > 0)
		text_add(out, "This route crosses %s of BLOCKED ground.\n",
			 measure_length(&table->rules, route->totals.blocked).text);
}

void
report_route(struct text *out, const struct route *route, const struct stop *stops,
	     struct network network, bool estimated)
{
	struct table table = {out, *graph_rules(network.graph), (int)strlen("total"),
			      graph_rules(network.graph)->in_tiles && !route->timed};
	const size_t legs = route->arrivals.count;
	struct arena arena = {0};

	if (!estimated)
		table.rules.precision = 0;
	for (size_t leg = 0; leg < legs; leg++)
		table.name_width = int_clamp(text_width(leg_name(&arena, stops, leg)),
					     table.name_width, WIDEST_NAME);
	text_add_padded(out, "leg", table.name_width);
	if (table.plain)
		text_add(out, " %8s %8s\n", "tiles", "cost");
	else
		text_add(out, " %8s %7s %6s %6s %7s %8s  %s\n", "length", "time", "up m", "down m",
			 "unknown", "cost", table.rules.precision == 0 ? "arrive" : "");
	for (size_t leg = 0; leg < legs; leg++) {
		const struct totals totals = route_leg_totals(route, leg);

		add_row(&table, leg_name(&arena, stops, leg), &totals,
			route->points.at[route->arrivals.at[leg]].arrive);
	}
	if (legs > 1)
		add_row(&table, "total", &route->totals, ARRAY_LAST(route->points).arrive);
	add_days(out, route, network.graph);
	add_remarks(&table, route, network);
	if (route_has_directions(route) && !table.plain)
		add_directions(out, route, stops, network);
	add_warnings(out, route, network.graph);
	arena_free(&arena);
}

void
report_plan(struct text *out, const struct plan *plan, struct network network)
{
	const struct rules *rules = graph_rules(network.graph);
	struct route *route = plan_route(plan, plan_tip(plan), network.graph);
	stop_array stops = {0};

	plan_stops(plan, plan_tip(plan), graph_world(network.graph), &stops);
	if (route != NULL)
		report_route(out, route, stops.at, network, true);
	if (plan->waypoints.count > 2)
		text_add(out, "\nEvery leg of %s, term by term:\n", plan->name);
	EACH (waypoint, plan->waypoints) {
		if (waypoint->leg == NULL || plan->waypoints.count == 2)
			continue;
		text_add(out, "  %s to %s%s: ",
			 waypoint_title(&plan->waypoints.at[waypoint->parent],
					graph_world(network.graph)),
			 waypoint->name, waypoint->stale ? " (stale)" : "");
		add_terms(out, &waypoint->leg->totals, rules);
		text_add(out, "\n");
	}
	route_free(route);
	free(stops.at);
}

static void
add_runner(struct text *out, const struct runner *runner)
{
	const struct graph *graph = runner->network.graph;
	struct text notes = {0};

	text_add(out, " %-10s %s", graph_rules(graph)->mode->entry.name,
		 label_time(runner->depart).text);
	if (runner->route == NULL) {
		text_add(out, "  no route: %s\n", runner->why_not);
		return;
	}
	for (int end = 0; end < 2; end++) {
		const double away = stop_astray(&runner->ends[end], graph_world(graph)->georef);

		if (away > 0)
			text_add_item(&notes, label_format(end == 0 ? "starts %.12s away"
								    : "stops %.12s short",
							   label_length(away).text)
						      .text);
	}
	route_list_hazards(runner->route, graph, &notes);
	text_add(out, " %7s %10s  %s%s%s\n", label_duration(runner->route->totals.duration).text,
		 measure_length(graph_rules(graph), runner->route->totals.length).text,
		 label_time(runner_arrival(runner)).text, notes.count > 0 ? "  " : "",
		 text_string(&notes));
	text_free(&notes);
}

void
report_race(struct text *out, const struct race *race)
{
	int width = (int)strlen("from");

	EACH (runner, race->runners)
		width = int_max(width, text_width(runner->start.name));
	text_add(out, "   %-*s %-10s %s %7s %10s  %s\n", width, "from", "mode", "leave", "time",
		 "length", "arrive");
	EACH (runner, race->runners) {
		text_add(out, "%-2zu ", (size_t)(runner - race->runners.at) + 1);
		text_add_padded(out, runner->start.name, width);
		add_runner(out, runner);
	}
}
