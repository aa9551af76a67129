/* report.h - text for people, the same in the planner and on the command line. */
#ifndef EXPORT_REPORT_H
#define EXPORT_REPORT_H

#include "engine/map.h"
#include "plan/days.h"
#include "plan/plan.h"
#include "plan/race.h"

/* Rounded, and marked with ~, as far as the traveller's skill leaves it in doubt. */
struct label estimate_cost(const struct rules *rules, double cost);
struct label estimate_duration(const struct rules *rules, double seconds);

/* On a map with no metres, these are in tiles; and in turns, or else cost, unless there is a clock.
 */
struct label measure_length(const struct rules *rules, double metres);
struct label measure_time(const struct rules *rules, const struct route *route);

/* Parts of a line: length, time and climb; and for a day, its hours and its sunset too. */
void report_totals(struct text *out, const struct totals *totals, const struct rules *rules);
void report_day(struct text *out, const struct route *route, const struct day *day,
		const struct graph *graph);
/* A table of legs, the terms of the cost, and any directions. */
void report_route(struct text *out, const struct route *route, const struct stop *stops,
		  struct network network, bool estimated);
/* Each leg term by term, then the branch in hand as a route. */
void report_plan(struct text *out, const struct plan *plan, struct network network);
void report_race(struct text *out, const struct race *race);
void report_map(struct text *out, const struct map *map, const struct rules *rules);

#endif
