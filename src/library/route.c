/* route.c - a route as a host has it, which borrows nothing. */
#include <stdlib.h>

#include "library/handles.h"
#include "plan/budget.h"
#include "plan/warnings.h"

struct fellway_route {
	fellway_totals totals;
	double terms[TERM_COUNT];
	struct label term_names[TERM_COUNT];
	ARRAY(fellway_cell) cells, turns;
	ARRAY(fellway_point) line;
	warning_array warnings;
};

fellway_route *
route_export(const struct route *route, const struct graph *graph)
{
	const struct calendar calendar = graph_calendar(graph);
	const struct rules *rules = graph_rules(graph);
	fellway_route *own = memory_new(1, sizeof(*own));
	passing_array cells = {0};
	turn_array ends = {0};

	own->totals = (fellway_totals){route->totals.cost, route->totals.length,
				       route->totals.duration, route->exact};
	memcpy(own->terms, route->totals.terms, sizeof(own->terms));
	for (int term = 0; term < TERM_COUNT; term++)
		if (own->terms[term] != 0)
			own->term_names[term] = label_format("%s",
							     term_name(rules->settings, term));
	route_turns(route, rules->budget, &ends);
	EACH (end, ends) {
		const struct cell cell = route_point_cell(&route->points.at[*end]);

		ARRAY_PUSH(own->turns, (fellway_cell){cell.x, cell.y, cell.level});
	}
	free(ends.at);
	route_warnings(route, &calendar, &own->warnings);
	route_cells(route, &cells);
	ARRAY_RESERVE(own->cells, cells.count);
	EACH (passing, cells)
		ARRAY_PUSH(own->cells,
			   (fellway_cell){passing->cell.x, passing->cell.y, passing->cell.level});
	free(cells.at);
	for (size_t i = 0; i < route->points.count; i++) {
		const struct vec at = route_point_corner(&route->points.at[i]);

		if (route_turns_at(route, i))
			ARRAY_PUSH(own->line, (fellway_point){at.x - 0.5, at.y - 0.5,
							      route->points.at[i].level});
	}
	return own;
}

fellway_totals
fellway_route_totals(const fellway_route *route)
{
	return route->totals;
}

const fellway_cell *
fellway_route_cells(const fellway_route *route, size_t *count)
{
	*count = route->cells.count;
	return route->cells.at;
}

const fellway_point *
fellway_route_line(const fellway_route *route, size_t *count)
{
	*count = route->line.count;
	return route->line.at;
}

const fellway_cell *
fellway_route_turns(const fellway_route *route, size_t *count)
{
	*count = route->turns.count;
	return route->turns.at;
}

const char *
fellway_route_term(const fellway_route *route, size_t index, double *cost)
{
	for (int term = 0; term < TERM_COUNT; term++) {
		if (route->terms[term] != 0 && index-- == 0) {
			*cost = route->terms[term];
			return route->term_names[term].text;
		}
	}
	return NULL;
}

const char *
fellway_route_warning(const fellway_route *route, size_t index)
{
	return index < route->warnings.count ? route->warnings.at[index].text : NULL;
}

void
fellway_route_free(fellway_route *route)
{
	if (route == NULL)
		return;
	free(route->cells.at);
	free(route->turns.at);
	free(route->line.at);
	free(route->warnings.at);
	free(route);
}
