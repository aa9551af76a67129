#include "plan/budget.h"

#include <stdlib.h>

struct label
budget_label(struct budget budget, double amount)
{
	return budget.of_time ? label_duration(amount) : label_number(amount);
}

static double
spent_on(const struct route_point *to, struct budget budget)
{
	return budget.of_time ? to->arrive - to[-1].arrive - to[-1].stay : route_point_cost(to);
}

void
route_turns(const struct route *route, struct budget budget, turn_array *ends)
{
	double spent = 0;

	ends->count = 0;
	if (isinf(budget.most) || route->points.count < 2)
		return;
	for (size_t i = 1; i < route->points.count; i++) {
		const double step = spent_on(&route->points.at[i], budget);

		if (spent > 0 && step > 0 && spent + step > budget_limit(budget)) {
			ARRAY_PUSH(*ends, i - 1);
			spent = 0;
		}
		spent += step;
	}
	ARRAY_PUSH(*ends, route->points.count - 1);
}

size_t
route_turn_count(const struct route *route, struct budget budget)
{
	turn_array ends = {0};

	route_turns(route, budget, &ends);
	free(ends.at);
	return ends.count;
}

int
route_check_budget(const struct route *route, const struct stop *stops, struct budget budget,
		   struct error *err)
{
	for (size_t leg = 0; budget_binds(budget) && leg < route->arrivals.count; leg++) {
		const struct route_point *end = &route->points.at[route->arrivals.at[leg]];
		const double spent =
			budget.of_time
				? end->arrive - route->points.at[route_leg_start(route, leg)].leave
				: route_leg_totals(route, leg).cost;

		if (spent > budget_limit(budget))
			return error_as(
				err, ERROR_OUT_OF_RANGE,
				"%s is out of range: it %s %s from %s, and the budget is %s; add a "
				"waypoint between, or set range.turns",
				stop_label(&stops[leg + 1]).text,
				budget.of_time ? "takes" : "costs",
				budget_label(budget, spent).text, stop_label(&stops[leg]).text,
				budget_label(budget, budget.most).text);
	}
	return 0;
}
